//! The memory for the core's searches: as much as helps, or as much as can be had.

use std::iter;

use grelha_core::search::{Lean, Roomy};
use grelha_core::{Queue, Size, Word};

use crate::{Result, reserved, zeroed};

/// Enough for the front of a square terrain of 2^26 cells. Beyond it a search is only slower.
const LONG_QUEUE: usize = 1 << 14;

/// A small job takes less time than mapping the stack for a long queue does.
const SHORT_QUEUE: usize = 512;

/// Lends `act` a workspace for a terrain of `size`: a roomy one, or failing that half of one, a
/// quarter and so on, down to a lean one.
///
/// ```
/// use grelha_core::search::{Distance, Search};
/// use grelha_core::{Cell, Col, Row, grid};
/// use grelha_plugin::{Error, searching};
///
/// let (floor, goal) = (grid!('.'; ".#.", "..."), Cell::new(Row(0), Col(2)));
/// let distance = searching(floor.size(), |search| {
///     search.distance(&floor, Cell::ORIGIN, goal).map_err(Error::failed)
/// })?;
/// assert_eq!(distance, Some(Distance::new(4)));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If not even a lean one can be had, or `act` fails.
pub fn searching<T>(size: Size, act: impl FnOnce(&mut Roomy<'_>) -> Result<T>) -> Result<T> {
    within(size, &mut largest(size)?, act)
}

/// [`searching`] in 4 bits a cell, for floods and waves, which more room does not speed up.
///
/// # Errors
/// If that cannot be had, or `act` fails.
pub fn searching_lean<T>(size: Size, act: impl FnOnce(&mut Roomy<'_>) -> Result<T>) -> Result<T> {
    within(size, &mut zeroed(Lean::words(size))?, act)
}

fn within<T>(size: Size, words: &mut [Word], act: impl FnOnce(&mut Roomy<'_>) -> T) -> T {
    if (size.rows() + size.cols()) as usize <= SHORT_QUEUE {
        with_queue::<SHORT_QUEUE, T>(words, act)
    } else {
        with_queue::<LONG_QUEUE, T>(words, act)
    }
}

/// Never inlined, so that only the queue in use is on the stack.
#[inline(never)]
fn with_queue<const N: usize, T>(words: &mut [Word], act: impl FnOnce(&mut Roomy<'_>) -> T) -> T {
    act(&mut Roomy::new(words, &mut Queue::<_, N>::new()))
}

fn largest(size: Size) -> Result<Vec<Word>> {
    // The answer needs memory too: up to a byte a cell, in a vector that grows by doubling.
    let roomy = reserved::<u8>(2 * size.area()).ok().and_then(|spare| {
        // An optimiser may drop an allocation that nothing uses.
        let _spare = std::hint::black_box(spare);
        iter::successors(Some(Roomy::words(size)), |words| Some(words / 2))
            .take_while(|&words| words > Lean::words(size))
            .find_map(|words| zeroed(words).ok())
    });
    roomy.map_or_else(|| zeroed(Lean::words(size)), Ok)
}
