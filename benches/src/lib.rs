//! Workloads, baselines and peers for grelha's benchmarks.
