//! The forms that a contender's search takes.

/// The answer for a cell that no route leads to.
pub const UNREACHED: u32 = u32::MAX;

/// One search: from a cell, to some targets, into an array of answers.
///
/// It writes the distance to each target, or [`UNREACHED`]. For a field or a reachable set there
/// are no targets, and it writes an answer for every cell; for the set, any number but
/// [`UNREACHED`] will do.
pub type Searcher<'a> = Box<dyn FnMut(u32, &[u32], &mut [u32]) + 'a>;

/// A search for a reachable set alone. It writes a byte for every cell.
pub type Flood<'a> = Box<dyn FnMut(u32, &mut [bool]) + 'a>;

/// Makes a [`Searcher`] for [`Job::PAIRS`](super::Job::PAIRS) from the distance between two cells.
pub fn pair_searcher<'a>(mut distance: impl FnMut(u32, u32) -> Option<u32> + 'a) -> Searcher<'a> {
    Box::new(move |from, targets, answers| {
        answers[0] = distance(from, targets[0]).unwrap_or(UNREACHED);
    })
}
