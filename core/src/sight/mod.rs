//! Lines, rays and fields of view.
//!
//! As in a search, a set cell is floor and a clear one is an obstacle, so one grid serves both.
//! Nothing here needs a workspace.
//!
//! ```
//! use grelha_core::{Cell, Col, Grid, Row, Shape, grid, sight};
//!
//! let floor = grid!('.';
//!     ".......",
//!     "..#....",
//!     ".......",
//! );
//! let mut seen = Grid::new(floor.size(), [0; 3])?;
//! sight::field_of_view(floor, Cell::new(Row(1), Col(0)), Shape::Square(5), seen.view_mut())?;
//! assert_eq!(seen, grid!('*';
//!     "*****..",
//!     "***....",
//!     "*****..",
//! ));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bresenham;
mod shadowcast;
#[cfg(test)]
mod tests;

pub use bresenham::{cast, line, ray};
pub use shadowcast::{SightError, field_of_view};
