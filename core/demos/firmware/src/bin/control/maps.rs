//! Seeded terrains of the kinds that firmware searches.

use firmware::{Fault, seeded};
use grelha_core::rand_core::Rng;
use grelha_core::search::Terrain;
use grelha_core::{Cell, Col, Grid, Heading, Maze, Row, Size, Topology, Word, mazes};

/// Every map fits in planes of this size.
const LARGEST: Size = Size::of::<80, 100>();

type Plane = [Word; LARGEST.words()];
pub type Floor = Grid<Plane>;

const BLANK: Plane = [0; LARGEST.words()];

#[allow(clippy::large_enum_variant, reason = "there is no heap")]
pub enum Map {
    Walls(Maze<Plane>),
    Cells(Floor),
}

/// A kind of map, by size and seed.
pub type Family = fn(Size, u64) -> Result<Map, Fault>;

impl Map {
    pub fn terrain(&self) -> Terrain<'_> {
        match self {
            Self::Walls(maze) => maze.into(),
            Self::Cells(grid) => grid.into(),
        }
    }

    /// A passable cell, at random.
    pub fn place(&self, seed: u64) -> Cell {
        let (terrain, mut rng) = (self.terrain(), seeded(!seed));
        loop {
            let cell = any_cell(terrain.size(), &mut rng);
            if terrain.is_passable(cell) {
                return cell;
            }
        }
    }
}

pub const fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

pub fn blank(size: Size) -> Result<Floor, Fault> {
    Ok(Grid::new(size, BLANK)?)
}

fn any_cell(size: Size, rng: &mut impl Rng) -> Cell {
    at(rng.next_u32() % size.rows(), rng.next_u32() % size.cols())
}

/// Sets the cells of a rectangle, as far as it is inside.
fn paint(floor: &mut Floor, corner: Cell, [rows, cols]: [u32; 2], value: bool) {
    for (row, col) in (0..rows).flat_map(|row| (0..cols).map(move |col| (row, col))) {
        let _ = floor.set(at(corner.row.0 + row, corner.col.0 + col), value);
    }
}

/// A maze from a depth-first backtracker.
pub fn perfect(size: Size, seed: u64) -> Result<Map, Fault> {
    let scratch = &mut [0; mazes::perfect_words(LARGEST)];
    let maze = mazes::perfect(
        size,
        Topology::Bounded,
        [BLANK; 2],
        scratch,
        &mut seeded(seed),
    )?;
    Ok(Map::Walls(maze))
}

/// A maze with each way open with chance 0.7.
pub fn cave(size: Size, seed: u64) -> Result<Map, Fault> {
    let (mut maze, mut rng) = (
        Maze::open(size, Topology::Bounded, [BLANK; 2])?,
        seeded(seed),
    );
    for cell in size.cells() {
        for heading in [Heading::West, Heading::North] {
            if maze.is_open(cell, heading) && rng.next_u32() % 10 >= 7 {
                maze.set_open(cell, heading, false)?;
            }
        }
    }
    Ok(Map::Walls(maze))
}

/// Open ground: a grid with one cell in twenty blocked.
pub fn open(size: Size, seed: u64) -> Result<Map, Fault> {
    let (mut floor, mut rng) = (blank(size)?, seeded(seed));
    floor.fill(true);
    for _ in 0..size.area() / 20 {
        floor.set(any_cell(size, &mut rng), false)?;
    }
    Ok(Map::Cells(floor))
}

/// Rooms in solid rock, each joined to the one before by a corridor. About 40% is passable.
pub fn dungeon(size: Size, seed: u64) -> Result<Map, Fault> {
    let (mut floor, mut rng) = (blank(size)?, seeded(seed));
    let mut last = any_cell(size, &mut rng);
    while 5 * floor.count() < 2 * size.area() {
        let Cell { row, col } = any_cell(size, &mut rng);
        let sides = [size.rows(), size.cols()].map(|side| 3 + rng.next_u32() % (side / 4).min(9));
        paint(&mut floor, Cell { row, col }, sides, true);
        let across = [1, col.0.abs_diff(last.col.0) + 1];
        paint(&mut floor, Cell::new(row, col.min(last.col)), across, true);
        let down = [row.0.abs_diff(last.row.0) + 1, 1];
        paint(
            &mut floor,
            Cell::new(row.min(last.row), last.col),
            down,
            true,
        );
        last = Cell { row, col };
    }
    Ok(Map::Cells(floor))
}

/// A building: rooms of 20 by 20 cells with a door in each wall, and some furniture.
pub fn building(size: Size, seed: u64) -> Result<Map, Fault> {
    const ROOM: u32 = 20;
    let (mut floor, mut rng) = (blank(size)?, seeded(seed));
    floor.fill(true);
    for _ in 0..size.area() / 200 {
        paint(&mut floor, any_cell(size, &mut rng), [2, 3], false);
    }
    for corner in size
        .cells()
        .filter(|cell| cell.row.0 % ROOM + cell.col.0 % ROOM == 0)
    {
        paint(&mut floor, corner, [1, ROOM], false);
        paint(&mut floor, corner, [ROOM, 1], false);
        let [down, across] = [(); 2].map(|()| 2 + rng.next_u32() % (ROOM - 6));
        paint(
            &mut floor,
            at(corner.row.0, corner.col.0 + across),
            [1, 3],
            true,
        );
        paint(
            &mut floor,
            at(corner.row.0 + down, corner.col.0),
            [3, 1],
            true,
        );
    }
    Ok(Map::Cells(floor))
}
