//! The definitions, followed word for word.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::vec::Vec;

use super::OwnedCave;
use crate::wumpus::{Aim, ENTRANCE, Kill, Listing, Position, Role};
use crate::{Cell, Heading, Topology};

#[derive(Debug, PartialEq)]
pub(super) struct Chart {
    pub(super) positions: Vec<Position>,
    pub(super) left_out: Vec<Position>,
    pub(super) kill: Kill,
    pub(super) distances: Vec<u32>,
}

fn moves_from(cave: &OwnedCave, start: Cell, removed: &[Cell]) -> BTreeMap<Cell, u32> {
    let mut moves = BTreeMap::from([(start, 0)]);
    let mut queue = VecDeque::from([start]);
    while let Some(cell) = queue.pop_front() {
        for heading in Heading::ALL {
            let next = cave.maze.step(cell, heading).unwrap_or(cell);
            if !removed.contains(&next) && !moves.contains_key(&next) {
                moves.insert(next, moves[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    moves
}

fn cuts_a_coin_off(cave: &OwnedCave, removed: &[Cell]) -> bool {
    let after = moves_from(cave, ENTRANCE, removed);
    moves_from(cave, ENTRANCE, &[])
        .into_keys()
        .any(|cell| cave.coins.get(cell) && !removed.contains(&cell) && !after.contains_key(&cell))
}

pub(super) fn is_on_the_way(cave: &OwnedCave, cell: Cell) -> bool {
    cell != ENTRANCE && cave.coins.get(cell) && cuts_a_coin_off(cave, &[cell])
}

pub(super) fn regions(cave: &OwnedCave) -> usize {
    let mut seen = BTreeSet::new();
    let mut regions = 0;
    for cell in cave.size().cells() {
        if !seen.contains(&cell) {
            seen.extend(moves_from(cave, cell, &[]).into_keys());
            regions += 1;
        }
    }
    regions
}

pub(super) fn chart(cave: &OwnedCave, aim: Aim, listing: Listing) -> Chart {
    let reached: Vec<Cell> = moves_from(cave, ENTRANCE, &[]).into_keys().collect();
    let mandatory = |cell| cell == ENTRANCE || cave.coins.get(cell);
    let faces_the_wumpus = |cell, heading| {
        (aim == Aim::ThroughWalls || cave.maze.is_open(cell, heading))
            && cave.size().neighbour(cell, heading, Topology::Torus) == cave.wumpus
            && Some(cell) != cave.wumpus
    };
    let mut neighbours = reached.clone();
    neighbours.retain(|&cell| {
        Heading::ALL
            .iter()
            .any(|&heading| faces_the_wumpus(cell, heading))
    });

    let kill = if neighbours.is_empty() {
        Kill::Impossible
    } else if neighbours.iter().any(|&cell| mandatory(cell)) || cuts_a_coin_off(cave, &neighbours) {
        Kill::Free
    } else {
        Kill::Detour
    };
    let (left_out, positions): (Vec<_>, Vec<_>) = reached
        .into_iter()
        .filter(|&cell| mandatory(cell) || neighbours.contains(&cell))
        .map(|cell| Position {
            cell,
            role: if mandatory(cell) {
                Role::Mandatory
            } else {
                Role::Neighbour
            },
        })
        .partition(|position| {
            listing == Listing::Pruned
                && match position.role {
                    Role::Mandatory => is_on_the_way(cave, position.cell),
                    Role::Neighbour => kill == Kill::Free,
                }
        });
    let mut distances = Vec::new();
    for from in &positions {
        let moves = moves_from(cave, from.cell, &[]);
        distances.extend(positions.iter().map(|to| moves[&to.cell]));
    }
    Chart {
        positions,
        left_out,
        kill,
        distances,
    }
}
