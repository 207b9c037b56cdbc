//! Workloads, baselines and peers for grelha's benchmarks.
//!
//! `cargo bench` runs them under criterion, and `cargo run --release --example table` prints the
//! ratios. To race your own BFS, see [`search::CONTENDERS`].

mod clock;
mod plan;
mod scenario;
mod table;

pub mod kernels;
pub mod prepared;
pub mod process;
pub mod search;
pub mod tour;
pub mod weighted;

pub use clock::Clock;
pub use plan::{Plan, Scale};
pub use scenario::Scenario;
pub use table::{Table, ratio, time};

/// Each makes one or more tables, with the rows that the plan wants.
pub const REPORTS: [fn(&Plan) -> Vec<Table>; 6] = [
    search::tables,
    weighted::tables,
    prepared::tables,
    process::tables,
    kernels::tables,
    tour::tables,
];

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_filter_leaves_only_the_rows_that_have_all_its_words() {
        let plan = Plan {
            filter: vec!["main/".into(), "field/perfect".into()],
            clock: Clock::Wall,
            scale: Scale::Small,
            peers: true,
        };
        let text: String = (REPORTS.iter().flat_map(|report| report(&plan)))
            .map(|table| table.to_string())
            .collect();
        let lines: Vec<_> = text.lines().filter(|line| line.starts_with('|')).collect();
        assert_eq!(lines.len(), 3, "{text}");
        assert!(lines[2].starts_with("| field/perfect |"), "{text}");
    }
}
