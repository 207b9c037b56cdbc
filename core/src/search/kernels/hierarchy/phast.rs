//! Reads distances off a hierarchy, many at a time in the lanes of a vector. The rows of a matrix
//! come by PHAST: one sweep up the ranks, and one down.

use core::mem;

use super::edge::{Edge, FAR};
use super::{BLOCKED, Hierarchy};
use crate::machine::room::{Room, words_for};
use crate::machine::vector;
use crate::machine::word::WORD_BITS;
use crate::search::Distance;
use crate::{NoRoom, Word};

/// How many sources climb and descend together.
pub(in crate::search) const LANES: usize = 16;

/// How many pairs do.
const PAIRS: usize = LANES / 2;

/// A node's distance from each of those sources.
type Lanes = [u32; LANES];

impl Hierarchy<'_> {
    fn nodes(&self) -> usize {
        self.starts.len() - 1
    }

    #[inline(always)]
    fn up(&self, rank: usize) -> &[Edge] {
        &self.edges[self.starts[rank] as usize..self.starts[rank + 1] as usize]
    }

    /// The scratch that [`Hierarchy::fill`] needs.
    pub(in crate::search) fn words(&self) -> usize {
        words_for::<Lanes>(self.nodes())
    }

    /// The vector operations that the whole matrix takes, roughly.
    pub(in crate::search) fn steps(&self) -> u64 {
        let (side, steps) = (
            self.ranks.len() as u64,
            (self.edges.len() + 4 * self.nodes()) as u64,
        );
        side.div_ceil(LANES as u64)
            .saturating_mul(2 * steps)
            .saturating_add(side.saturating_mul(side))
    }

    /// Fills whole rows of the cells' matrix from row `first` on, each from the diagonal to its end.
    pub(in crate::search) fn fill(
        &self,
        first: usize,
        rows: &mut [Option<Distance>],
        mut room: Room<'_>,
    ) -> Result<(), NoRoom> {
        let side = self.ranks.len();
        let distances = room.take::<Lanes>(self.nodes())?;
        vector::run(
            #[inline(always)]
            || {
                for (first, rows) in (first..)
                    .step_by(LANES)
                    .zip(rows.chunks_mut(side.saturating_mul(LANES)))
                {
                    self.sweep(&self.ranks[first..][..rows.len() / side], distances);
                    for (lane, row) in rows.chunks_exact_mut(side).enumerate() {
                        for (entry, &rank) in row.iter_mut().zip(self.ranks).skip(first) {
                            *entry = distances
                                .get(rank as usize)
                                .and_then(|moves| finite(moves[lane]));
                        }
                    }
                }
            },
        );
        Ok(())
    }

    /// Finds every node's distance from each of `sources`.
    #[inline(always)]
    fn sweep(&self, sources: &[u32], distances: &mut [Lanes]) {
        distances.fill([FAR; LANES]);
        for (lane, &rank) in sources.iter().enumerate() {
            if let Some(moves) = distances.get_mut(rank as usize) {
                moves[lane] = 0;
            }
        }
        for rank in 0..distances.len() {
            let here = distances[rank];
            if here.iter().fold(FAR, |all, moves| all & moves) == 0 {
                for edge in self.up(rank) {
                    relax(&mut distances[edge.to as usize], &here, edge.moves);
                }
            }
        }
        for rank in (0..distances.len()).rev() {
            let mut here = distances[rank];
            for edge in self.up(rank) {
                relax(&mut here, &distances[edge.to as usize], edge.moves);
            }
            distances[rank] = here;
        }
    }

    /// Finds the distance between the first two cells, the next two, and so on.
    pub(in crate::search) fn pairs(
        &self,
        answers: &mut [Option<Distance>],
        mut room: Room<'_>,
    ) -> Result<(), NoRoom> {
        let distances = room.filled(self.nodes(), [FAR; LANES])?;
        let waiting = room.filled::<Word>(self.nodes().div_ceil(WORD_BITS), 0)?;
        vector::run(
            #[inline(always)]
            || {
                for (answers, ends) in answers.chunks_mut(PAIRS).zip(self.ranks.chunks(LANES)) {
                    for (answer, moves) in
                        answers.iter_mut().zip(self.meet(ends, distances, waiting))
                    {
                        *answer = finite(moves);
                    }
                }
            },
        );
        Ok(())
    }

    /// Climbs from all the `ends`, lowest rank first. It leaves the scratch as it found it.
    #[inline(always)]
    fn meet(&self, ends: &[u32], distances: &mut [Lanes], waiting: &mut [Word]) -> [u32; PAIRS] {
        let wake = |waiting: &mut [Word], rank: usize| {
            waiting[rank / WORD_BITS] |= 1 << (rank % WORD_BITS)
        };
        for (end, &rank) in ends
            .iter()
            .enumerate()
            .filter(|&(_, &rank)| rank != BLOCKED)
        {
            distances[rank as usize][end / 2 + end % 2 * PAIRS] = 0;
            wake(waiting, rank as usize);
        }
        let mut best = [FAR; PAIRS];
        for word in 0..waiting.len() {
            while let bits @ 1.. = waiting[word] {
                waiting[word] = bits & (bits - 1);
                let rank = word * WORD_BITS + bits.trailing_zeros() as usize;
                let here = mem::replace(&mut distances[rank], [FAR; LANES]);
                for (pair, best) in best.iter_mut().enumerate() {
                    *best = (*best).min(here[pair] + here[pair + PAIRS]);
                }
                for edge in self.up(rank) {
                    relax(&mut distances[edge.to as usize], &here, edge.moves);
                    wake(waiting, edge.to as usize);
                }
            }
        }
        best
    }
}

#[inline(always)]
fn relax(known: &mut Lanes, from: &Lanes, moves: u32) {
    for (known, from) in known.iter_mut().zip(from) {
        *known = (*known).min(from + moves);
    }
}

#[inline(always)]
fn finite(moves: u32) -> Option<Distance> {
    Distance::from_count(if moves < FAR { moves + 1 } else { 0 })
}
