//! Settles the costs within one tile of 8 by 8 cells by the Bellman-Ford algorithm.
//!
//! In a round every cell takes the best offer of its neighbours. There is no queue and no branch, so
//! the compiler makes vector code of it, and a dozen rounds cost less than queueing each cell once.

use crate::machine::vector;
use crate::weighted::lane::Lane;
use crate::weighted::{Corners, Direction, Moves, Spread};

pub(super) const SIDE: usize = 8;
pub(super) const AREA: usize = SIDE * SIDE;
/// Spare entries before and after the cells, so that every cell has eight neighbours to read.
const MARGIN: usize = 2 * SIDE;
const PADDED: usize = AREA + 2 * MARGIN;

/// The diagonal neighbours: whether each is below, and whether it is to the right.
const DIAGONALS: [(bool, bool); 4] = [(false, false), (false, true), (true, false), (true, true)];

/// Room for the work. Every array runs row after row.
#[derive(Debug)]
#[repr(C, align(64))]
pub(super) struct BellmanFord<L> {
    /// A round reads one and writes the other. Going inward, a value includes its cell's own cost,
    /// so that in either sense a straight move pays for the cell that it lowers.
    values: [[L; PADDED]; 2],
    /// What a straight move pays for each cell, or `FAR` if it is blocked.
    straight: [L; AREA],
    /// How much more a diagonal one pays.
    extra: [L; PADDED],
    /// The better of the diagonal offers that pass each cell on their way up or down.
    slanting: [L; PADDED],
    /// `FAR` where the corner rule bars the move from each of the [`DIAGONALS`].
    bars: [[L; AREA]; 4],
    /// `FAR` in the first column, and in the last: they have no neighbour on that side.
    edges: [[L; AREA]; 2],
}

/// The diagonal moves of a round. Each kind is compiled apart.
#[derive(Clone, Copy, Debug)]
enum Diagonals {
    None,
    Free { is_inward: bool },
    Barred { is_inward: bool },
}

impl<L: Lane> BellmanFord<L> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let mut edges = [[L::ZERO; AREA]; 2];
        for row in 0..SIDE {
            (edges[0][row * SIDE], edges[1][row * SIDE + SIDE - 1]) = (L::FAR, L::FAR);
        }
        Self {
            values: [[L::FAR; PADDED]; 2],
            straight: [L::FAR; AREA],
            extra: [L::ZERO; PADDED],
            slanting: [L::FAR; PADDED],
            bars: [[L::ZERO; AREA]; 4],
            edges,
        }
    }

    /// Lowers `values` as far as moves within the tile can. An unreached cell's is `FAR`.
    #[inline(never)]
    pub(super) fn settle(&mut self, spread: Spread, costs: &[u8; AREA], values: &mut [L; AREA]) {
        vector::run(
            #[inline(always)]
            || {
                let (rules, costs) = (spread.rules, *costs);
                let straight = rules.unit(Direction::North) as u32;
                let extra = rules.unit(Direction::NorthEast) as u32 - straight;
                let own = |at: usize| L::paid(costs[at], straight).only_if(!spread.is_outward);
                let mut has_walls = false;
                for (at, &cost) in costs.iter().enumerate() {
                    has_walls |= cost == 0;
                    self.straight[at] = L::paid(cost, straight) | L::FAR.only_if(cost == 0);
                    if !L::IS_WHOLE {
                        self.extra[MARGIN + at] = L::paid(cost, extra);
                    }
                }
                let mut lifted = *values;
                (0..AREA).for_each(|at| lifted[at] = lifted[at] + own(at));
                self.values[0][MARGIN..][..AREA].copy_from_slice(&lifted);

                let is_barred = has_walls && rules.corners != Corners::Squeeze;
                if is_barred && rules.moves != Moves::Four {
                    self.bar(&costs, rules.corners);
                }
                match (rules.moves, is_barred, !spread.is_outward && !L::IS_WHOLE) {
                    (Moves::Four, ..) => self.rounds(Diagonals::None),
                    (_, false, false) => self.rounds(Diagonals::Free { is_inward: false }),
                    (_, false, true) => self.rounds(Diagonals::Free { is_inward: true }),
                    (_, true, false) => self.rounds(Diagonals::Barred { is_inward: false }),
                    (_, true, true) => self.rounds(Diagonals::Barred { is_inward: true }),
                }
                (0..AREA).for_each(|at| lifted[at] = self.values[0][MARGIN + at] - own(at));
                *values = lifted;
            },
        );
    }

    #[inline(always)]
    fn bar(&mut self, costs: &[u8; AREA], corners: Corners) {
        let mut padded = [0; PADDED];
        padded[MARGIN..][..AREA].copy_from_slice(costs);
        for (bars, (is_below, is_right)) in self.bars.iter_mut().zip(DIAGONALS) {
            let in_column = &padded[if is_below {
                MARGIN + SIDE
            } else {
                MARGIN - SIDE
            }..][..AREA];
            let in_row = &padded[if is_right { MARGIN + 1 } else { MARGIN - 1 }..][..AREA];
            for at in 0..AREA {
                let (one, other) = (in_column[at] == 0, in_row[at] == 0);
                let is_barred = one & other | (one | other) & (corners == Corners::Strict);
                bars[at] = L::FAR.only_if(is_barred) | self.edges[usize::from(is_right)][at];
            }
        }
    }

    #[inline(always)]
    fn rounds(&mut self, diagonals: Diagonals) {
        while self.round(0, diagonals) && self.round(1, diagonals) {}
    }

    /// Says whether any value fell.
    #[inline(always)]
    fn round(&mut self, from: usize, diagonals: Diagonals) -> bool {
        let (Diagonals::Free { is_inward } | Diagonals::Barred { is_inward }) = diagonals else {
            return self.offer(from, |this, at| this.beside(from, at, false));
        };
        let extra =
            |this: &Self, at: usize| this.extra[MARGIN + at].only_if(!is_inward && !L::IS_WHOLE);
        if let Diagonals::Free { .. } = diagonals {
            for at in 0..AREA {
                self.slanting[MARGIN + at] = self.beside(from, at, is_inward);
            }
            self.offer(
                from,
                #[inline(always)]
                |this, at| {
                    let place = MARGIN + at;
                    let diagonal = this.slanting[place - SIDE].least(this.slanting[place + SIDE]);
                    let beside = if is_inward {
                        this.beside(from, at, false)
                    } else {
                        this.slanting[place]
                    };
                    beside.least(diagonal + extra(this, at))
                },
            )
        } else {
            self.offer(
                from,
                #[inline(always)]
                |this, at| {
                    let corner = |which: usize, place| {
                        this.value(from, place, is_inward) | this.bars[which][at]
                    };
                    let (above, below) = (MARGIN + at - SIDE, MARGIN + at + SIDE);
                    let diagonal = (corner(0, above - 1).least(corner(1, above + 1)))
                        .least(corner(2, below - 1).least(corner(3, below + 1)));
                    this.beside(from, at, false)
                        .least(diagonal + extra(this, at))
                },
            )
        }
    }

    /// Offers each cell the values above and below it, and the best of the `others`.
    #[inline(always)]
    fn offer(&mut self, from: usize, others: impl Fn(&Self, usize) -> L) -> bool {
        let mut fallen = L::ZERO;
        for at in 0..AREA {
            let (place, old) = (MARGIN + at, &self.values[from]);
            let best = (old[place - SIDE].least(old[place + SIDE])).least(others(self, at));
            let new = old[place].least(best + self.straight[at]);
            fallen = fallen | (old[place] - new);
            self.values[1 - from][place] = new;
        }
        fallen != L::ZERO
    }

    /// The lesser of the values to the left and to the right of a cell.
    #[inline(always)]
    fn beside(&self, from: usize, at: usize, with_extra: bool) -> L {
        let left = self.value(from, MARGIN + at - 1, with_extra) | self.edges[0][at];
        left.least(self.value(from, MARGIN + at + 1, with_extra) | self.edges[1][at])
    }

    #[inline(always)]
    fn value(&self, from: usize, place: usize, with_extra: bool) -> L {
        self.values[from][place] + self.extra[place].only_if(with_extra)
    }
}
