//! The rules, written out with no thought for speed or memory.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet, VecDeque};

use super::*;

/// Dijkstra's algorithm a step at a time, over the cell, the last move, the direction in eighths of a
/// turn, and the steps taken in it.
pub(super) fn fastest(course: &Course, times: &Times) -> Option<u64> {
    let Course { maze, start, goals } = course;
    if goals.contains(start) {
        return Some(0);
    }
    let lists: [Vec<u16>; 2] = [times.straight().collect(), times.diagonal().collect()];
    let ways =
        |cell| (0..4).filter_map(move |way| Some((way, maze.step(cell, Heading::ALL[way])?)));
    let first = ways(*start).map(|(way, cell)| Reverse((0, (cell, way, 2 * way, 0))));
    let (mut queue, mut settled) = (BinaryHeap::from_iter(first), HashSet::new());
    while let Some(Reverse((time, state))) = queue.pop() {
        let (cell, last, direction, steps) = state;
        if goals.contains(&cell) {
            return Some(time);
        }
        if !settled.insert(state) {
            continue;
        }
        for (way, next) in ways(cell).filter(|&(way, _)| way != (last + 2) % 4) {
            let onward = if way.abs_diff(last) == 3 {
                7
            } else {
                way + last
            };
            let (turn, steps) = match (onward + 8 - direction) % 8 {
                0 => (0, steps),
                1 | 7 => (times.turn45(), 0),
                _ => (times.turn90(), 0),
            };
            let list = &lists[onward % 2];
            let time = time + u64::from(turn) + u64::from(list[steps]);
            queue.push(Reverse((
                time,
                (next, way, onward, (steps + 1).min(list.len() - 1)),
            )));
        }
    }
    None
}

/// The moves from each cell to the nearest of `sources`.
pub(super) fn distances(maze: &Walls, sources: &[Cell]) -> Vec<Option<u32>> {
    let mut distances = vec![None; maze.size().area()];
    let mut queue = VecDeque::from_iter(sources.iter().map(|&cell| (cell, 0)));
    while let Some((cell, moves)) = queue.pop_front() {
        let distance = &mut distances[maze.size().index(cell).unwrap()];
        if distance.is_none() {
            *distance = Some(moves);
            let around = Heading::ALL.iter().filter_map(|&way| maze.step(cell, way));
            queue.extend(around.map(|next| (next, moves + 1)));
        }
    }
    distances
}

/// The cost of the fastest run, or with no times of the shortest.
pub(super) fn best(course: &Course, times: Option<&Times>) -> Option<u64> {
    let start = course.maze.size().index(course.start).unwrap();
    match times {
        Some(times) => fastest(course, times),
        None => distances(&course.maze, &course.goals)[start].map(u64::from),
    }
}
