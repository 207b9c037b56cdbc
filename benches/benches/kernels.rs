//! Criterion benchmarks of pattern search, the turtle and digit recognition.

use std::time::Duration;

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use grelha_benches::Scale;
use grelha_benches::kernels::sections;

fn kernels(criterion: &mut Criterion) {
    for section in sections() {
        for (index, row) in section.rows.iter().enumerate() {
            let mut group = criterion.benchmark_group(format!("{}/{row}", section.name));
            group.sampling_mode(SamplingMode::Flat);
            // Made only if the filter leaves one of the row's benchmarks in.
            let mut runs = None;
            for (entrant, name) in section.entrants.iter().enumerate() {
                group.bench_function(*name, |bencher| {
                    let prepare = || (section.prepare)(index, Scale::of_this_run(), 1);
                    bencher.iter(&mut runs.get_or_insert_with(prepare)[entrant]);
                });
            }
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(500));
    targets = kernels
}
criterion_main!(benches);
