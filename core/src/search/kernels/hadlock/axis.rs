//! The rows, or the columns, as seen from a source.

use crate::Topology;

/// One axis of a terrain, with the source's place on it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Axis {
    side: usize,
    source: usize,
    wraps: bool,
}

/// The two ways to leave the source along an axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sense {
    /// South, or east.
    Rising = 0,
    /// North, or west.
    Falling = 1,
}

pub(super) const SENSES: [Sense; 2] = [Sense::Rising, Sense::Falling];

impl Axis {
    pub(super) fn new(side: u32, source: u32, topology: Topology) -> Self {
        Self {
            side: side as usize,
            source: source as usize,
            wraps: topology == Topology::Torus,
        }
    }

    /// The shorter way to `place` if there were no walls, and its length.
    #[inline(always)]
    pub(super) fn offset(self, place: u32) -> (Sense, usize) {
        let gap = self.source.abs_diff(place as usize);
        let goes_round = self.wraps && self.side - gap < gap;
        let falls = ((place as usize) < self.source) != goes_round;
        let sense = if falls { Sense::Falling } else { Sense::Rising };
        (sense, if goes_round { self.side - gap } else { gap })
    }

    /// The last offset that way. On a torus both senses end halfway round, or just past it.
    #[inline(always)]
    pub(super) fn limit(self, sense: Sense) -> usize {
        match sense {
            _ if self.wraps => self.side.div_ceil(2),
            Sense::Rising => self.side - 1 - self.source,
            Sense::Falling => self.source,
        }
    }

    /// The offset up to which the two senses cover the whole axis.
    pub(super) fn span(self) -> usize {
        self.limit(Sense::Rising).max(self.limit(Sense::Falling))
    }

    /// If the senses meet at offset `last`, the offset at which the other sense has the same place.
    pub(super) fn meeting(self, last: usize) -> Option<usize> {
        (self.wraps && last == self.span()).then(|| self.side - last)
    }

    /// The place at `offset`, which is within the limit.
    #[inline(always)]
    pub(super) fn place(self, sense: Sense, offset: usize) -> usize {
        let place = match sense {
            Sense::Rising => self.source + offset,
            Sense::Falling => self.source + self.side - offset,
        };
        if place < self.side {
            place
        } else {
            place - self.side
        }
    }

    /// The place that owns the way from `offset - 1` to `offset`: the eastern or southern one.
    #[inline(always)]
    pub(super) fn way(self, sense: Sense, offset: usize) -> usize {
        self.place(sense, offset - sense as usize)
    }
}
