//! Generated grids of passable cells, each awkward for some method.

use std::fmt;

use grelha_core::rand_core::Rng;
use grelha_core::{Cell, Col, Grid, Heading, Row, Size, Topology, Word, mazes};

use crate::search::ground::below;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Floor {
    /// This many cells in a hundred are blocked.
    Specks(u32),
    /// One corridor this wide, running east and west in turn.
    Serpentine(u32),
    /// Dead ends this wide, running south from the first row.
    Comb(u32),
    /// A perfect maze of corridors this wide.
    Maze(u32),
    /// Rooms this wide, with a door in each wall.
    Rooms(u32),
    /// Open ground, with a sealed pocket this wide around the middle cell.
    Pocket(u32),
}

impl Floor {
    pub(super) fn lay(self, size: Size, rng: &mut impl Rng) -> Grid<Vec<Word>> {
        let (Self::Specks(width)
        | Self::Serpentine(width)
        | Self::Comb(width)
        | Self::Maze(width)
        | Self::Rooms(width)
        | Self::Pocket(width)) = self;
        let pitch = width + 1;
        let blocks = Size::new(size.rows().div_ceil(pitch), size.cols().div_ceil(pitch))
            .expect("it is smaller");
        let maze = (self == Self::Maze(width)).then(|| {
            let planes = [(); 2].map(|()| vec![0; blocks.words()]);
            let scratch = &mut vec![0; mazes::perfect_words(blocks)];
            mazes::perfect(blocks, Topology::Bounded, planes, scratch, rng).expect("the planes fit")
        });
        let doors: Vec<_> = (0..blocks.area())
            .map(|_| below(width.max(1) as usize, rng) as u32)
            .collect();
        let mut grid = Grid::new(size, vec![0; size.words()]).expect("the plane fits");
        for cell @ Cell {
            row: Row(row),
            col: Col(col),
        } in size.cells()
        {
            let block = Cell::new(Row(row / pitch), Col(col / pitch));
            let (south_wall, east_wall) = (row % pitch == width, col % pitch == width);
            let is_open = match self {
                Self::Specks(percent) => below(100, rng) >= percent as usize,
                Self::Serpentine(_) if block.row.0.is_multiple_of(2) => {
                    !south_wall || col + width >= size.cols()
                }
                Self::Serpentine(_) => !south_wall || col < width,
                Self::Comb(_) => !east_wall || row == 0,
                Self::Maze(_) => {
                    let opens = |heading| {
                        maze.as_ref()
                            .is_some_and(|maze| maze.is_open(block, heading))
                    };
                    match (south_wall, east_wall) {
                        (true, false) => opens(Heading::South),
                        (false, true) => opens(Heading::East),
                        (is_post, _) => !is_post,
                    }
                }
                Self::Rooms(_) => {
                    let door = doors[blocks.index(block).expect("it is inside")];
                    (!south_wall || col % pitch == door) && (!east_wall || row % pitch == door)
                }
                Self::Pocket(_) => {
                    row.abs_diff(size.rows() / 2)
                        .max(col.abs_diff(size.cols() / 2))
                        != width / 2 + 1
                }
            };
            grid.set(cell, is_open).expect("it is inside");
        }
        grid
    }
}

impl fmt::Display for Floor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(
            &format!("{self:?}")
                .to_lowercase()
                .replace('(', "-")
                .replace(')', ""),
        )
    }
}
