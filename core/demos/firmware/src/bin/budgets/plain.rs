//! The baseline: BFS on an array queue, a cell at a time.
//!
//! It has every advantage that plain code can have. It is compiled for one size and one topology,
//! the side is a power of two, so that masks replace all bounds checks, and it is handed its
//! input as a byte a cell.

use grelha_core::{Heading, MazeRef};

/// The open ways of each cell of a square maze: a bit a heading.
pub struct Plain<const CELLS: usize, const TORUS: bool> {
    ways: [u8; CELLS],
    queue: [u16; CELLS],
}

impl<const CELLS: usize, const TORUS: bool> Plain<CELLS, TORUS> {
    const SIDE: usize = CELLS.isqrt();

    pub fn new(maze: MazeRef<'_>) -> Self {
        let mut ways = [0; CELLS];
        for (ways, cell) in ways.iter_mut().zip(maze.size().cells()) {
            for heading in Heading::ALL {
                *ways |= u8::from(maze.is_open(cell, heading)) << heading as u8;
            }
        }
        Self {
            ways,
            queue: [0; CELLS],
        }
    }

    /// The moves from `start` to each cell, or `u16::MAX`.
    #[inline(never)]
    pub fn field(&mut self, start: usize, distances: &mut [u16; CELLS]) {
        distances.fill(u16::MAX);
        distances[start] = 0;
        self.spread(start, distances, u16::MAX, |moves| moves + 1);
    }

    /// Whether each cell can be reached from `start`.
    #[inline(never)]
    pub fn reachable(&mut self, start: usize, reached: &mut [bool; CELLS]) {
        reached.fill(false);
        reached[start] = true;
        self.spread(start, reached, false, |_| true);
    }

    #[inline(always)]
    fn spread<Mark: Copy + Eq>(
        &mut self,
        start: usize,
        marks: &mut [Mark; CELLS],
        unseen: Mark,
        after: impl Fn(Mark) -> Mark,
    ) {
        self.queue[0] = start as u16;
        let (mut head, mut tail) = (0, 1);
        while head != tail {
            let cell = usize::from(self.queue[head % CELLS]) % CELLS;
            head += 1;
            let (ways, mark) = (self.ways[cell], after(marks[cell]));
            // A macro, because a build for size would neither unroll a loop nor inline a closure.
            macro_rules! go {
                ($heading:expr, $next:expr) => {
                    if ways & 1 << $heading as u8 != 0 {
                        let next = $next % CELLS;
                        if marks[next] == unseen {
                            marks[next] = mark;
                            self.queue[tail % CELLS] = next as u16;
                            tail += 1;
                        }
                    }
                };
            }
            go!(Heading::North, cell.wrapping_sub(Self::SIDE));
            go!(Heading::East, Self::beside(cell, cell + 1));
            go!(Heading::South, cell + Self::SIDE);
            go!(Heading::West, Self::beside(cell, cell.wrapping_sub(1)));
        }
    }

    /// Keeps `next` in the row of `cell`. In a bounded maze, the walls do that.
    #[inline(always)]
    fn beside(cell: usize, next: usize) -> usize {
        if TORUS {
            cell - cell % Self::SIDE + next % Self::SIDE
        } else {
            next
        }
    }
}
