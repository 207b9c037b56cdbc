//! The table of distances between stops, and its closure under shortest paths.

use crate::machine::vector;

/// The most stops that a tour may have.
pub const MAX_STOPS: usize = 2048;

/// The longest distance between two stops: no route in a grid is longer.
pub const MAX_DISTANCE: u32 = 1 << 30;

/// A stop, by its row in the table.
pub(crate) type Stop = u16;

/// A square table of distances that is symmetric, has a zero diagonal, and in which no detour is
/// shorter than the direct way. Every proof in this module rests on those three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Distances<'a> {
    stops: usize,
    entries: &'a [u32],
}

/// Why numbers are not a table of [`Distances`]. Rows and columns count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum TableError {
    /// There are no stops, or more than [`MAX_STOPS`].
    #[error("a tour has from 1 to {MAX_STOPS} stops")]
    Stops,
    /// There is not one entry for each ordered pair of stops.
    #[error("the table is not square")]
    NotSquare,
    /// A stop is not at distance 0 from itself.
    #[error("entry ({0},{0}) is not 0")]
    Diagonal(usize),
    /// The entry at this row and column differs from its mirror image.
    #[error("entry ({0},{1}) differs from entry ({1},{0})")]
    Asymmetric(usize, usize),
    /// The entry at this row and column is over [`MAX_DISTANCE`].
    #[error("entry ({0},{1}) is over 2^30")]
    TooFar(usize, usize),
}

impl<'a> Distances<'a> {
    /// Takes `stops` rows of `stops` entries, and lowers each entry to the shortest way through
    /// any other stops. The time is cubic in `stops`.
    ///
    /// # Errors
    /// With the first entry at fault, leaving all of them as they were.
    pub fn close(stops: usize, entries: &'a mut [u32]) -> Result<Self, TableError> {
        check(stops, entries)?;
        Ok(Self::close_checked(stops, entries))
    }

    /// As [`close`](Self::close), for entries that are known to have none of its faults.
    pub(crate) fn close_checked(stops: usize, entries: &'a mut [u32]) -> Self {
        vector::run(
            #[inline(always)]
            || shorten(stops, entries),
        );
        Self::of_closed(stops, entries)
    }

    /// Some rows and the same columns of a table that is closed already.
    pub(super) fn of_closed(stops: usize, entries: &'a [u32]) -> Self {
        Self { stops, entries }
    }

    /// The number of stops.
    pub const fn stops(self) -> usize {
        self.stops
    }

    /// The distance between two stops, or `None` if either is not in the table.
    pub fn get(self, from: usize, to: usize) -> Option<u32> {
        (from < self.stops && to < self.stops).then(|| self.entries[from * self.stops + to])
    }

    #[inline]
    pub(crate) fn between(self, from: Stop, to: Stop) -> i64 {
        self.entries[usize::from(from) * self.stops + usize::from(to)].into()
    }

    /// What the way from `from` to `to` gains in length by calling at `via`.
    #[inline]
    pub(crate) fn detour(self, via: Stop, from: Stop, to: Stop) -> i64 {
        self.between(via, from) + self.between(via, to) - self.between(from, to)
    }

    /// The length of the round trip through `order`.
    pub(crate) fn around(self, order: &[Stop]) -> i64 {
        legs(order).map(|(from, to)| self.between(from, to)).sum()
    }

    /// The least detour that adds `stop` to the round trip `order`, and the index that it would
    /// then have. That is never 0, so the first stop stays first.
    pub(crate) fn cheapest_insertion(self, stop: Stop, order: &[Stop]) -> (i64, usize) {
        legs(order)
            .map(|(from, to)| self.detour(stop, from, to))
            .zip(1..)
            .min()
            .unwrap_or((0, 0))
    }

    /// Moves the last stop of `order` to where it adds least to a round trip through the others.
    pub(crate) fn place_last(self, order: &mut [Stop]) {
        if let Some((&stop, others)) = order.split_last() {
            let (_, index) = self.cheapest_insertion(stop, others);
            order[index..].rotate_right(1);
        }
    }

    /// The least that `stop` can add to any round trip through `others`.
    pub(crate) fn least_detour(self, stop: Stop, others: &[Stop]) -> i64 {
        let mut least = i64::MAX;
        for (index, &from) in others.iter().enumerate() {
            for &to in &others[index..] {
                least = least.min(self.detour(stop, from, to));
            }
        }
        least
    }

    /// A number that divides the length of every round trip. It is even in a grid that can be
    /// coloured like a chessboard, which lets a bound be rounded up twice as far.
    pub(super) fn grain(self) -> i64 {
        // A round trip is a sum of triangles through stop 0, less some ways there and back.
        let mut grain = 0;
        for from in 0..self.stops as Stop {
            for to in 0..=from {
                let mut rest = self.between(0, from) + self.between(from, to) + self.between(to, 0);
                while rest != 0 {
                    (grain, rest) = (rest, grain % rest);
                }
            }
        }
        grain.max(1)
    }
}

/// Each stop of a round trip with the one after it.
fn legs(order: &[Stop]) -> impl Iterator<Item = (Stop, Stop)> {
    let next = order.iter().skip(1).chain(order.first());
    order.iter().copied().zip(next.copied())
}

fn check(stops: usize, entries: &[u32]) -> Result<(), TableError> {
    if !(1..=MAX_STOPS).contains(&stops) {
        return Err(TableError::Stops);
    }
    if entries.len() != stops * stops {
        return Err(TableError::NotSquare);
    }
    for row in 0..stops {
        for col in 0..row {
            let entry = entries[row * stops + col];
            if entry != entries[col * stops + row] {
                return Err(TableError::Asymmetric(row, col));
            }
            if entry > MAX_DISTANCE {
                return Err(TableError::TooFar(row, col));
            }
        }
        if entries[row * stops + row] != 0 {
            return Err(TableError::Diagonal(row));
        }
    }
    Ok(())
}

/// Floyd and Warshall's closure, a band of pivots at a time so that their rows stay in cache.
#[inline(always)]
fn shorten(stops: usize, entries: &mut [u32]) {
    const BAND: usize = 32;
    for first in (0..stops).step_by(BAND) {
        let band = first..stops.min(first + BAND);
        for pivot in band.clone() {
            for row in band.clone() {
                shorten_row(stops, entries, row, pivot);
            }
        }
        for row in (0..band.start).chain(band.end..stops) {
            for pivot in band.clone() {
                shorten_row(stops, entries, row, pivot);
            }
        }
    }
}

#[inline(always)]
fn shorten_row(stops: usize, entries: &mut [u32], row: usize, pivot: usize) {
    let span = |row| row * stops..(row + 1) * stops;
    // The rows overlap only if they are the same, and then there is nothing to gain.
    if let Ok([direct, onward]) = entries.get_disjoint_mut([span(row), span(pivot)]) {
        let to_pivot = direct[pivot];
        for (direct, onward) in direct.iter_mut().zip(onward) {
            *direct = (*direct).min(to_pivot + *onward);
        }
    }
}
