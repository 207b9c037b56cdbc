//! The travelling salesman's problem, solved exactly. [`tour`](crate::tour) is its public face.

mod ascent;
mod branch;
pub(crate) mod circuit;
mod costs;
mod cutsets;
mod distances;
mod forks;
mod improve;
mod legs;
mod peel;
mod ring;
mod splits;
mod swaps;
#[cfg(test)]
mod tests;
mod tree;
mod watch;

use core::ops::ControlFlow;

pub(crate) use distances::Stop;
pub use distances::{Distances, MAX_DISTANCE, MAX_STOPS, TableError};
pub use watch::Estimate;
pub(crate) use watch::{Span, latched};

use crate::machine::room::{Room, words_for};
use crate::{NoRoom, Word};
use circuit::Window;

/// The best walk that [`shortest`] found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Walk<'w> {
    /// The stops in visiting order, each once, by their rows in the table. It starts with stop 0,
    /// and the way back there is implied.
    pub order: &'w [u16],
    /// Its length, and how much shorter another could be.
    pub estimate: Estimate,
}

/// The words of scratch that [`shortest`] needs: about 15 bytes for each entry of the table.
pub const fn shortest_words(stops: usize) -> usize {
    2 * words_for::<Stop>(capped(stops)) + circuit::words(capped(stops))
}

/// Keeps the sizes of workspaces from overflowing. More stops than this are refused anyway.
pub(crate) const fn capped(stops: usize) -> usize {
    if stops < MAX_STOPS { stops } else { MAX_STOPS }
}

/// Finds the shortest closed walk from stop 0 that visits every stop that is not optional and, if
/// any are, at least one of those. Stop 0 may be that one.
///
/// `watch` is called now and then with what is known, thousands of times a second on a desktop. If it
/// breaks, the search ends with its best walk. Otherwise the walk is proved shortest.
///
/// ```
/// use core::ops::ControlFlow;
/// use grelha_core::tour::{self, Distances};
///
/// let mut table = [
///     0, 2, 9, 4,
///     2, 0, 3, 7,
///     9, 3, 0, 8,
///     4, 7, 8, 0,
/// ];
/// let distances = Distances::close(4, &mut table)?;
/// let mut scratch = [0; tour::shortest_words(4)];
/// let is_optional = |stop| stop >= 2;
/// let walk = tour::shortest(distances, is_optional, &mut scratch, |_| ControlFlow::Continue(()))?;
/// assert_eq!((walk.order.len(), walk.estimate.length), (3, 10));
/// assert!(walk.estimate.is_proved());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If `scratch` is shorter than [`shortest_words`] asks.
pub fn shortest<'w>(
    distances: Distances<'_>,
    mut is_optional: impl FnMut(usize) -> bool,
    scratch: &'w mut [Word],
    watch: impl FnMut(Estimate) -> ControlFlow<()>,
) -> Result<Walk<'w>, NoRoom> {
    let stops = distances.stops();
    let mut room = Room::new(scratch.get_mut(..shortest_words(stops)).ok_or(NoRoom)?);
    let (order, choices) = (room.filled(stops, 0)?, room.take(stops)?);
    let is_choice_made = is_optional(0);
    let (mut fixed, mut optional) = (1, 0);
    for stop in 1..stops as Stop {
        if !is_optional(stop.into()) {
            order[fixed] = stop;
            fixed += 1;
        } else if !is_choice_made {
            choices[optional] = stop;
            optional += 1;
        }
    }
    let (order, choices) = (&mut order[..fixed + optional.min(1)], &choices[..optional]);
    circuit::nearest_first(distances, &mut order[..fixed]);
    let mut watch = latched(watch);
    let watch = &mut |known: Span| watch(known.estimate());
    let known = if choices.is_empty() {
        circuit::through_all(distances, order, Window::ANY, room, watch)?
    } else {
        circuit::through_one_more(distances, order, choices, Window::ANY, room, watch)?
    };
    Ok(Walk {
        order,
        estimate: known.estimate(),
    })
}
