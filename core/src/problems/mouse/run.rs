//! Runs, and the legs that a mouse drives them in.

use core::{fmt, iter};

use crate::Heading;
use crate::weighted::Direction;

/// A way from the start to a goal.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Run<M> {
    /// The time that it takes. Under [`Aim::Shortest`](super::Aim::Shortest), its number of moves.
    pub cost: u64,
    /// Its moves. They are read off the plan one by one, so they need no buffer.
    pub moves: M,
}

/// Steps in a row that share a direction. It prints as `NE3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Leg {
    /// Where the mouse points.
    pub direction: Direction,
    /// How many cells it crosses.
    pub steps: u32,
}

impl fmt::Display for Leg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.direction, self.steps)
    }
}

/// The legs of a run. If `moves` go straight back, as no run does, the legs end there.
///
/// ```
/// use grelha_core::{Heading, mouse};
///
/// let moves = "NNNENEE".chars().filter_map(Heading::from_letter);
/// let legs: Vec<String> = mouse::legs(moves).map(|leg| leg.to_string()).collect();
/// assert_eq!(legs, ["N2", "NE3", "E1"]);
/// ```
pub fn legs(moves: impl IntoIterator<Item = Heading>) -> impl Iterator<Item = Leg> {
    let mut moves = moves.into_iter();
    let mut last = moves.next();
    let mut step = move || {
        let (enter, leave) = (last.take()?, moves.next()?);
        let direction = direction(enter, leave)?;
        last = Some(leave);
        Some(direction)
    };
    let mut ahead = step();
    iter::from_fn(move || {
        let (direction, mut steps) = (ahead?, 0u32);
        while ahead == Some(direction) {
            (ahead, steps) = (step(), steps.saturating_add(1));
        }
        Some(Leg { direction, steps })
    })
}

/// The direction of the step that two moves make, unless the second undoes the first.
fn direction(enter: Heading, leave: Heading) -> Option<Direction> {
    let eighths = match (leave as u8).wrapping_sub(enter as u8) % 4 {
        0 => 0,
        1 => 1,
        2 => return None,
        _ => 7,
    };
    Some(Direction::from_eighths(2 * enter as u8 + eighths))
}
