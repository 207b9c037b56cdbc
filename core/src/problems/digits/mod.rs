//! Reads seven-segment digits among the lit edges of an unbounded square grid.
//!
//! x grows to the right and y upward. A digit is one unit wide and two tall, and is present if all
//! its segments are lit somewhere, in any of the four rotations. Other lit edges do not matter.
//!
//! ```
//! use grelha_core::digits::{Digit, Lights, Line, Point};
//!
//! let mut scratch = [0; Lights::words(2)];
//! let mut lights = Lights::new(&mut scratch, 0);
//! lights.light(Line::between(Point::new(1, 0), Point::new(1, 2))?)?;
//! lights.light(Line::between(Point::new(0, 2), Point::new(1, 2))?)?;
//! assert!(lights.read().digits().map(Digit::value).eq([1, 7]));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod extent;
mod glyph;
mod lights;
mod line;
mod messages;
mod reading;
#[cfg(test)]
mod tests;
mod tile;

pub use extent::Extent;
pub use glyph::{Digit, Place, Rotation};
pub use lights::Lights;
pub use line::{Axis, Line, LineError, Point};
pub use messages::{Answer, Digits, Request};

use crate::{NoRoom, Word};

/// Answers `request` with the least code. [`Extent`] gives the same answer faster.
/// `seed` is that of [`Lights::new`].
///
/// # Errors
/// If `scratch` cannot hold the tiles that the lines touch: see [`Lights::words`].
pub fn solve(request: Request<'_>, scratch: &mut [Word], seed: u64) -> Result<Answer, NoRoom> {
    let mut lights = Lights::new(scratch, seed);
    for line in request.lines {
        lights.light(line)?;
    }
    Ok(lights.read())
}
