//! The crates that people would otherwise use, each in its best form.

use std::f64::consts::SQRT_2;

use grelha_core::weighted::{Map, Moves};
use grelha_core::{Cell, Grid, Word};
use grid_pathfinding::PathingGrid;
use grid_util::{Point, ValueGrid};
use pathfinding::directed::astar::astar;

use super::plain::{Padded, STRAIGHT, estimate, unit};

/// `pathfinding`'s A*, with strict corners. Its successors take no allocation.
pub(super) fn pathfinding(map: &impl Map, moves: Moves) -> impl FnMut(Cell, Cell) -> Option<f64> {
    let map = Padded::new(map);
    move |from, to| {
        let goal = map.at(to);
        let (goal_col, goal_row) = map.position(goal);
        let successors = |&at: &u32| {
            let (mut found, mut count) = ([(0, 0u64); 8], 0);
            map.successors(at, moves != Moves::Four, |way, next, cost| {
                found[count] = (next, (unit(moves, way) * u32::from(cost)).into());
                count += 1;
            });
            found.into_iter().take(count)
        };
        let heuristic = |&at: &u32| {
            let (col, row) = map.position(at);
            estimate(moves, col - goal_col, row - goal_row).into()
        };
        let (_, cost) = astar(&map.at(from), successors, heuristic, |&at| at == goal)?;
        Some(cost as f64 / f64::from(STRAIGHT))
    }
}

/// `grid_pathfinding`'s jump point search, which squeezes between corners. Its tables of neighbours
/// and its components are made for free.
///
/// Some of its routes are not the cheapest, with its improved pruning or without.
pub(super) fn grid_pathfinding(grid: &Grid<Vec<Word>>) -> impl FnMut(Cell, Cell) -> Option<f64> {
    let point = |cell: Cell| Point::new(cell.col.0 as i32, cell.row.0 as i32);
    let size = grid.size();
    let mut theirs = PathingGrid::new(size.cols() as usize, size.rows() as usize, true);
    grid.ones()
        .for_each(|cell| theirs.set_point(point(cell), false));
    theirs.initialize();
    theirs.generate_components();
    move |from, to| {
        let cells = theirs.get_path_single_goal(point(from), point(to), false)?;
        let diagonals = cells
            .windows(2)
            .filter(|step| step[0].manhattan_distance(&step[1]) == 2);
        Some((cells.len() - 1) as f64 + diagonals.count() as f64 * (SQRT_2 - 1.0))
    }
}
