//! Criterion benchmarks of kernels.

fn main() {}
