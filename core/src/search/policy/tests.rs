//! The choices, as a table.

use super::{Choice, Job, lean, roomy};
use crate::samples::{random_maze, seeded};
use crate::search::Method::{self, Cells, Detours, Guided, Hierarchy, Rows, Tiles};
use crate::search::{Lean, Roomy, Terrain};
use crate::{Cell, Size, Topology};

const ONE: &[Cell] = &[Cell::ORIGIN];
const MANY: &[Cell] = &[Cell::ORIGIN; 20];

/// A job, the side of a cave and how open it is, what is forced, and the methods to try.
type Case = (Job<'static>, u32, f64, Option<Method>, &'static [Method]);

fn check(cases: &[Case], choose: impl Fn(Job<'_>, &Terrain<'_>, Option<Method>) -> Choice) {
    for case @ &(job, side, open, forced, expected) in cases {
        let size = Size::new(side, side).unwrap();
        let maze = random_maze(size, Topology::Torus, open, &mut seeded(1));
        let choice = choose(job, &(&maze).into(), forced);
        let mut methods = [Rows, Guided, Detours, Hierarchy, Cells, Tiles].to_vec();
        methods.retain(|&method| choice.has(method));
        assert_eq!(methods, expected, "{case:?}");
    }
}

#[test]
fn a_lean_workspace_goes_by_size() {
    let cases: &[Case] = &[
        (Job::Reachable, 32, 0.5, None, &[Rows, Tiles]),
        (Job::Reachable, 65, 0.5, None, &[Tiles]),
        (Job::Field(ONE), 16, 1.0, None, &[Rows, Cells, Tiles]),
        (Job::Field(ONE), 16, 0.1, None, &[Cells, Tiles]),
        (Job::Field(ONE), 16, 0.1, Some(Rows), &[Rows]),
        (Job::Field(ONE), 32, 1.0, None, &[Cells, Tiles]),
        (Job::Field(ONE), 181, 1.0, None, &[Cells, Tiles]),
        (Job::Field(ONE), 182, 1.0, Some(Cells), &[]),
        (Job::Pair, 16, 1.0, None, &[Rows, Guided, Tiles]),
        (Job::Pair, 100, 1.0, None, &[Guided, Tiles]),
        (Job::Pair, 16, 1.0, Some(Detours), &[]),
    ];
    check(cases, lean::choose);
}

#[test]
fn a_roomy_workspace_goes_by_the_job_and_the_openness() {
    let cases: &[Case] = &[
        (Job::Field(ONE), 100, 0.5, None, &[Cells, Tiles]),
        (Job::Field(ONE), 100, 0.7, None, &[Detours, Cells, Tiles]),
        (Job::Field(ONE), 100, 1.0, None, &[Detours, Tiles]),
        (Job::Field(MANY), 100, 1.0, None, &[Tiles]),
        (Job::Field(MANY), 100, 1.0, Some(Detours), &[]),
        (Job::Pair, 16, 0.5, None, &[Rows, Tiles]),
        (Job::Pair, 100, 0.5, None, &[Guided, Cells, Tiles]),
        (Job::Pair, 100, 1.0, Some(Cells), &[Cells]),
        (
            Job::Matrix(20),
            100,
            0.5,
            None,
            &[Guided, Detours, Hierarchy, Tiles],
        ),
        (Job::Matrix(20), 100, 0.5, Some(Hierarchy), &[Hierarchy]),
        (Job::Matrix(2), 100, 0.5, None, &[Guided, Tiles]),
        (Job::Matrix(2), 100, 0.5, Some(Detours), &[Detours]),
        (Job::Plan, 100, 0.5, Some(Tiles), &[]),
        (Job::Pairs, 100, 0.5, None, &[Guided, Hierarchy]),
        (Job::Tiled, 100, 0.5, None, &[Tiles]),
    ];
    check(cases, |job, terrain, forced| {
        roomy::choose(job, terrain, Roomy::words(terrain.size()), forced)
    });
}

#[test]
fn a_method_needs_its_room() {
    let cases: &[Case] = &[
        (Job::Field(ONE), 100, 0.5, None, &[Tiles]),
        (Job::Pair, 100, 0.5, Some(Guided), &[]),
    ];
    check(cases, |job, terrain, forced| {
        roomy::choose(job, terrain, Lean::words(terrain.size()), forced)
    });
}
