//! Joins the links of two ends by climbing the hierarchy from both at once, lowest rank first.

use core::hint::select_unpredictable;
use core::mem;

use super::hierarchy::{Hierarchy, NONE};
use super::key::{self, FAR, Key};
use super::links::{Link, Stack};
use crate::machine::room::{Room, words_for};
use crate::machine::word::WORD_BITS;
use crate::{Cell, NoRoom, Word};

/// The scratch of a climb. Between climbs, no corner is waiting or has a key.
pub(super) struct Climb<'w> {
    /// The best key from each end to each corner.
    keys: &'w mut [[Key; 2]],
    /// The corner that each of those came from.
    parents: &'w mut [[u32; 2]],
    /// A bit a corner, and a bit for each word of those, so that a short climb is quick on any map.
    waiting: &'w mut [Word],
    waiting_words: &'w mut [Word],
}

impl<'w> Climb<'w> {
    pub(super) const fn words(corners: usize) -> usize {
        let waiting = corners.div_ceil(WORD_BITS);
        words_for::<[Key; 2]>(corners)
            + words_for::<[u32; 2]>(corners)
            + waiting
            + waiting.div_ceil(WORD_BITS)
    }

    pub(super) fn new(corners: usize, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let waiting = corners.div_ceil(WORD_BITS);
        Ok(Self {
            keys: room.filled(corners, [FAR; 2])?,
            parents: room.take(corners)?,
            waiting: room.filled(waiting, 0)?,
            waiting_words: room.filled(waiting.div_ceil(WORD_BITS), 0)?,
        })
    }

    /// The key of the best route through `links` if it is below `best`, and its highest corner.
    /// The climb stops at ranks from `floor` up, if there are any, and those become the new links.
    /// With `TRACED`, [`Climb::parent`] then leads down from any of these corners to an old link.
    #[inline(never)]
    pub(super) fn meet<const TRACED: bool>(
        &mut self,
        hierarchy: &Hierarchy<'_>,
        floor: usize,
        links: &mut [Stack<'_, Link>; 2],
        estimate: impl Fn(Cell) -> [Key; 2],
        mut best: Key,
    ) -> Option<(Key, u32)> {
        for (end, links) in links.iter_mut().enumerate() {
            for link in links.items() {
                let mut keys = [FAR; 2];
                keys[end] = link.key.min(key::MAX_KEY);
                self.offer::<TRACED>(link.rank, keys, NONE);
            }
            if floor < hierarchy.corners() {
                links.clear();
            }
        }
        let (mut top, mut group) = (None, 0);
        while let Some(rank) = self.next(&mut group) {
            let here = mem::replace(self.keys.get_mut(rank as usize)?, [FAR; 2]);
            if here[0] + here[1] < best {
                (best, top) = (here[0] + here[1], Some(rank));
            }
            let onwards = estimate(hierarchy.cell(rank));
            if rank as usize >= floor {
                for ((links, key), onwards) in links.iter_mut().zip(here).zip(onwards) {
                    links.extend((key + onwards < best).then_some(Link { key, rank }));
                }
                continue;
            }
            let here = [0, 1].map(|end| key_if(here[end] + onwards[end] < best, here[end]));
            if let Some(here) = self.unstalled(hierarchy, rank, here) {
                for edge in hierarchy.up(rank) {
                    self.offer::<TRACED>(edge.to, here.map(|key| key + edge.key), rank);
                }
            }
        }
        top.map(|top| (best, top))
    }

    /// Stall-on-demand: drops each of `keys` that a way down from above beats, since it is then on
    /// no shortest route. Returns them unless none is left.
    #[inline(always)]
    fn unstalled(&self, hierarchy: &Hierarchy<'_>, rank: u32, keys: [Key; 2]) -> Option<[Key; 2]> {
        let left = |keys: [Key; 2]| (keys[0].min(keys[1]) < FAR).then_some(keys);
        let keys = left(keys)?;
        let mut round = [FAR; 2];
        for edge in hierarchy.up(rank) {
            let above = self.keys.get(edge.to as usize)?;
            round = [0, 1].map(|end| round[end].min(above[end] + edge.key));
        }
        left([0, 1].map(|end| key_if(keys[end] <= round[end], keys[end])))
    }

    /// The corner below `rank` on the way to that `end`, unless `rank` is the end's link.
    #[inline(always)]
    pub(super) fn parent(&self, rank: u32, end: usize) -> Option<u32> {
        self.parents
            .get(rank as usize)?
            .get(end)
            .copied()
            .filter(|&parent| parent < rank)
    }

    #[inline(always)]
    fn offer<const TRACED: bool>(
        &mut self,
        rank: u32,
        offered: [Key; 2],
        parent: u32,
    ) -> Option<()> {
        let rank = rank as usize;
        let keys = self.keys.get_mut(rank)?;
        if TRACED {
            let parents = self.parents.get_mut(rank)?;
            for end in 0..2 {
                parents[end] = select_unpredictable(offered[end] < keys[end], parent, parents[end]);
            }
        }
        if keys[0].min(keys[1]) == FAR {
            let word = rank / WORD_BITS;
            *self.waiting.get_mut(word)? |= 1 << (rank % WORD_BITS);
            *self.waiting_words.get_mut(word / WORD_BITS)? |= 1 << (word % WORD_BITS);
        }
        *keys = [keys[0].min(offered[0]), keys[1].min(offered[1])];
        Some(())
    }

    /// Takes the lowest waiting corner, which is in no group of words before `group`.
    #[inline(always)]
    fn next(&mut self, group: &mut usize) -> Option<u32> {
        while *self.waiting_words.get(*group)? == 0 {
            *group += 1;
        }
        let words = self.waiting_words.get_mut(*group)?;
        let word = *group * WORD_BITS + words.trailing_zeros() as usize;
        let bits = self.waiting.get_mut(word)?;
        let rank = word as u32 * Word::BITS + bits.trailing_zeros();
        *bits &= bits.wrapping_sub(1);
        *words &= *words - Word::from(*bits == 0);
        Some(rank)
    }
}

#[inline(always)]
fn key_if(is_kept: bool, key: Key) -> Key {
    select_unpredictable(is_kept, key, FAR)
}
