//! Criterion benchmarks of proofs. One iteration proves twelve caves, two at each openness.

use std::time::Duration;

use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};
use grelha_benches::tour::{LIMIT, OPENNESS, Outcome, Workload};
use grelha_benches::{Clock, Scale};

fn proofs(criterion: &mut Criterion, name: &str, job: fn(&mut Workload) -> Outcome) {
    let mut group = criterion.benchmark_group(name);
    group
        .sample_size(10)
        .measurement_time(Duration::from_secs(3));
    for &positions in Scale::of_this_run().pick(&[20, 40, 60][..], &[12]) {
        let series = (0..).zip(OPENNESS.repeat(2));
        let mut caves: Vec<_> = series
            .map(|(number, open)| Workload::new(40, open, positions, number))
            .collect();
        let mut prove_all = || -> Duration {
            let outcomes = caves.iter_mut().map(job);
            let proved =
                outcomes.inspect(|outcome| assert_eq!(outcome.gap, 0.0, "no proof in time"));
            proved.map(|outcome| outcome.time).sum()
        };
        group.bench_function(BenchmarkId::from_parameter(positions), |bencher| {
            bencher.iter_custom(|iterations| (0..iterations).map(|_| prove_all()).sum());
        });
    }
    group.finish();
}

fn tours_and_scores(criterion: &mut Criterion) {
    proofs(criterion, "tour/shortest", |cave| {
        cave.tour(LIMIT, Clock::Wall)
    });
    proofs(criterion, "tour/score", |cave| {
        cave.score(LIMIT, Clock::Wall)
    });
}

criterion_group!(benches, tours_and_scores);
criterion_main!(benches);
