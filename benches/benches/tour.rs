//! Criterion benchmarks of tour.

fn main() {}
