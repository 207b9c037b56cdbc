//! Cells, sizes, bit planes, thin walls and the queue: what every algorithm is written in.

mod bits;
mod cell;
mod framebuffer;
#[cfg(feature = "embedded-graphics-08")]
mod graphics;
mod maze;
mod picture;
mod queue;
mod size;
#[cfg(test)]
mod tests;

pub use bits::{Grid, GridMut, GridRef};
pub use cell::{Cell, Col, Heading, Row};
pub use framebuffer::PixelOrder;
pub use maze::{Maze, MazeMut, MazeRef, SizeMismatch};
pub use picture::PictureError;
pub use queue::Queue;
pub(crate) use queue::QueueView;
pub use size::{Outside, Size, SizeError, Topology};
