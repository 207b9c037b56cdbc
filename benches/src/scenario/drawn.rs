//! Seeded maps of the four kinds that route searches are usually tried on.

use grelha_core::rand_core::{Rng, SeedableRng};
use grelha_core::weighted::{Field, Roomy, Rules, Search, Spread};
use grelha_core::{Cell, Col, Grid, Heading, Row, Size, Topology, Word, mazes};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::Scale;

type Floor = Grid<Vec<Word>>;
type Dice = Xoshiro128PlusPlus;

/// A way to draw a map.
#[derive(Clone, Copy, Debug)]
pub(super) struct Kind {
    pub(super) name: &'static str,
    floor: fn(Size, &mut Dice) -> Floor,
}

pub(super) const KINDS: [Kind; 4] = [
    Kind {
        name: "city",
        floor: city,
    },
    Kind {
        name: "maze",
        floor: maze,
    },
    Kind {
        name: "rooms",
        floor: rooms,
    },
    Kind {
        name: "scatter",
        floor: scatter,
    },
];

impl Kind {
    /// The map, and pairs whose lengths are spread evenly from the shortest to the longest.
    pub(super) fn draw(self, scale: Scale) -> (Floor, Vec<[Cell; 2]>) {
        let (side, starts, goals_a_start) = scale.pick((511, 50, 40), (47, 4, 10));
        let size = Size::new(side, side).expect("it is a size");
        let rng = &mut Dice::seed_from_u64(1);
        let floor = (self.floor)(size, rng);

        let open: Vec<_> = floor.ones().collect();
        let mut words = vec![0; Roomy::words(size)];
        let mut search = Roomy::new(&mut words);
        let mut field = Field::new(size, vec![0u64; size.area()]).expect("it has its room");
        let mut pairs = Vec::new();
        for _ in 0..starts {
            let start = open[rng.next_u32() as usize % open.len()];
            let spread = Spread::from_sources(Rules::OCTILE);
            (search.field(&floor, spread, [start], &mut field)).expect("the costs fit");
            let mut rings = Vec::new();
            for (cell, cost) in field.reached() {
                let ring = cost.floor() as usize / 2;
                rings.resize(rings.len().max(ring + 1), Vec::new());
                rings[ring].push(cell);
            }
            for _ in 0..goals_a_start {
                let ring = &rings[rng.next_u32() as usize % rings.len()];
                pairs.push([start, ring[rng.next_u32() as usize % ring.len()]]);
            }
        }
        (floor, pairs)
    }
}

fn floor(size: Size, mut is_open: impl FnMut(u32, u32) -> bool) -> Floor {
    let is_open = |cell: Cell| is_open(cell.row.0, cell.col.0);
    Grid::from_fn(size, vec![0; size.words()], is_open).expect("it has its room")
}

/// Buildings of many sizes, along streets that run at a slant.
fn city(size: Size, rng: &mut Dice) -> Floor {
    /// The side of a building's lot, in fifths of a cell.
    const LOT: u32 = 160;
    let lots = 7 * size.rows() / LOT + 1;
    let sides: Vec<_> = (0..lots * lots)
        .map(|_| [(); 2].map(|()| LOT / 4 + rng.next_u32() % (LOT * 5 / 8)))
        .collect();
    floor(size, |row, col| {
        let (down, across) = (4 * row + 3 * col, 4 * col + 3 * (size.rows() - row));
        let [depth, width] = sides[(down / LOT * lots + across / LOT) as usize];
        down % LOT >= depth || across % LOT >= width
    })
}

/// A perfect maze, whose corridors and walls are one cell wide.
fn maze(size: Size, rng: &mut Dice) -> Floor {
    let nodes = Size::new(size.rows() / 2 + 1, size.cols() / 2 + 1).expect("it is a size");
    let planes = [(); 2].map(|()| vec![0; nodes.words()]);
    let scratch = &mut vec![0; mazes::perfect_words(nodes)];
    let maze = mazes::perfect(nodes, Topology::Bounded, planes, scratch, rng).expect("they fit");
    floor(size, |row, col| {
        let node = Cell::new(Row(row / 2), Col(col / 2));
        match (row % 2, col % 2) {
            (0, 0) => true,
            (0, _) => maze.is_open(node, Heading::East),
            (_, 0) => maze.is_open(node, Heading::South),
            _ => false,
        }
    })
}

/// Rooms of 7 by 7 cells. Four walls in five have a door.
fn rooms(size: Size, rng: &mut Dice) -> Floor {
    let across = size.cols().div_ceil(8);
    let doors: Vec<_> = (0..across * across)
        .map(|_| [(); 2].map(|()| (rng.next_u32() % 5 < 4).then(|| rng.next_u32() % 7)))
        .collect();
    floor(size, |row, col| {
        let [east, south] = doors[(row / 8 * across + col / 8) as usize];
        match (row % 8, col % 8) {
            (along, 7) => east == Some(along),
            (7, along) => south == Some(along),
            _ => true,
        }
    })
}

/// A quarter of the cells are blocked.
fn scatter(size: Size, rng: &mut Dice) -> Floor {
    floor(size, |_, _| rng.next_u32() % 4 < 3)
}
