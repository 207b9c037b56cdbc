//! Moving AI maps, each with its whole scenario.

use super::{Job, Map, Row, Workload};
use crate::Scenario;

/// A row for each scenario.
pub(super) fn rows() -> Vec<Row> {
    let row = |scenario: Scenario| Row {
        name: scenario.name(),
        job: Job::Scenario,
        target: Some(5.0),
        make: Box::new(move || load(&scenario)),
    };
    Scenario::given().into_iter().map(row).collect()
}

fn load(scenario: &Scenario) -> Workload {
    let (grid, pairs) = scenario.read();
    let size = grid.size();
    // The contenders know walls but not blocked cells, and would call such a pair 0 moves apart.
    let cells: Vec<_> = (pairs.into_iter())
        .filter(|&[from, to]| from != to || grid.get(from))
        .flatten()
        .map(|cell| size.index(cell).expect("the reader has checked it") as u32)
        .collect();
    Workload::new(Job::Scenario, Map::Passable(grid), cells)
}
