//! Criterion benchmarks of every search, beside the baseline and the peers.

use std::cell::LazyCell;
use std::time::{Duration, Instant};

use criterion::{Criterion, SamplingMode, criterion_group, criterion_main};
use grelha_benches::search::{Entrant, Ours, contenders, sections};
use grelha_benches::{Clock, Scale};

/// A contender that needs longer for a workload is timed on a sample of its searches, scaled up.
const SAMPLE: Duration = Duration::from_millis(100);

fn searches(criterion: &mut Criterion) {
    for section in sections(Scale::of_this_run()) {
        for row in &section.rows {
            let mut group = criterion.benchmark_group(format!("{}/{}", section.name, row.name));
            group.sampling_mode(SamplingMode::Flat);
            // Nothing is made for a benchmark that the filter leaves out.
            let workload = LazyCell::new(|| (row.make)(1));
            let mut ours = None;
            group.bench_function("grelha", |bencher| {
                let ours = ours.get_or_insert_with(|| {
                    let mut ours = Ours::new(&workload);
                    let mut plain = Entrant::baseline(&workload);
                    plain.check(&mut ours, Clock::Wall, SAMPLE);
                    ours
                });
                bencher.iter(|| ours.run());
            });
            for contender in contenders(row.job).take(if section.peers { usize::MAX } else { 1 }) {
                let mut ready = None;
                group.bench_function(
                    format!("{}/{}", contender.name, contender.form),
                    |bencher| {
                        let (entrant, sample) = ready.get_or_insert_with(|| {
                            let mut entrant = Entrant::new(contender, &workload);
                            let ours = ours.get_or_insert_with(|| Ours::new(&workload));
                            let (sample, _) = entrant.check(ours, Clock::Wall, SAMPLE);
                            (entrant, sample)
                        });
                        bencher.iter_custom(|runs| {
                            let start = Instant::now();
                            (0..runs).for_each(|_| entrant.run(sample));
                            start
                                .elapsed()
                                .mul_f64(workload.searches() as f64 / sample.len() as f64)
                        });
                    },
                );
            }
        }
    }
}

criterion_group! {
    name = benches;
    config = Criterion::default()
        .sample_size(10)
        .warm_up_time(Duration::from_millis(200))
        .measurement_time(Duration::from_secs(1));
    targets = searches
}
criterion_main!(benches);
