//! What every algorithm is written in: cells, sizes, bit planes and their operations, thin walls
//! and the queue.

// The manifest has the same condition, and says why.
#[cfg(any(
    grelha_bitvec,
    target_has_atomic = "64",
    target_arch = "powerpc",
    all(target_arch = "mips", target_has_atomic = "32")
))]
mod bit_slice;
mod bits;
mod build;
mod cell;
mod framebuffer;
#[cfg(feature = "embedded-graphics-08")]
mod graphics;
mod maze;
mod morphology;
mod moves;
mod pages;
mod parts;
mod picture;
mod queue;
mod rect;
mod sets;
mod shape;
mod size;
pub(crate) mod span;
#[cfg(test)]
mod tests;
pub(crate) mod transpose;
mod unroll;

pub use bits::{Grid, GridMut, GridRef};
pub use build::WordsError;
pub use cell::{Cell, Col, Heading, Row};
pub use framebuffer::PixelOrder;
pub use maze::{Maze, MazeMut, MazeRef};
pub use picture::PictureError;
pub use queue::Queue;
pub(crate) use queue::QueueView;
pub use rect::{Offset, Rect};
pub use shape::Shape;
pub use size::{Outside, Size, SizeError, SizeMismatch, Topology};
