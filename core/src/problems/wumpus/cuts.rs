//! The coins that stand between the entrance and another coin, in linear time and 4 bits a cell.
//!
//! In a depth-first tree, every way that is not a branch joins a cell to one of its ancestors. So
//! removing a cell cuts off the subtree of its child unless some way leads from that subtree to
//! above the cell. We say that such a child *bypasses* its parent:
//!
//! ```text
//!   a --- b --- c --- d --- e      the way from d back to a makes c and d bypass
//!    \_______________/             their parents; e does not, so d cuts it off
//! ```
//!
//! The textbook method finds these with two numbers a cell and a stack. Here the same walk is
//! made twice. The first only leaves in each cell the heading of its parent, which also stands in
//! for the stack. The second, on entering a cell, follows each way down to a descendant and climbs
//! back, marking as it goes. A climb ends at the first marked cell, because whichever climb marked
//! it went at least as high, so each cell is climbed once.

use super::CaveRef;
use crate::machine::room::Room;
use crate::machine::word::WORD_BITS;
use crate::{Cell, Col, Heading, NoRoom, Row, Size, Word};

/// The heading from a cell to its parent.
const PARENT: u8 = 0b0011;
/// Flipped when a walk enters the cell: set by the first, cleared by the second.
const ENTERED: u8 = 0b0100;
const BYPASSES: u8 = 0b1000;

/// The scratch words that [`find`] needs.
pub(super) const fn words(size: Size) -> usize {
    size.words().saturating_mul(4)
}

/// Reports, perhaps more than once, each coin but the entrance's whose removal cuts another
/// reachable coin off from the entrance.
pub(super) fn find(
    cave: CaveRef<'_>,
    mut room: Room<'_>,
    mut report: impl FnMut(Cell),
) -> Result<(), NoRoom> {
    let size = cave.size();
    let bits = size.words().checked_mul(WORD_BITS).ok_or(NoRoom)?;
    let [west, north] = cave.maze.into_planes().map(|plane| plane.into_words());
    let coins = cave.coins.into_words();
    let mut tree = Tree {
        west,
        north,
        cols: size.cols() as usize,
        stride: size.row_words() * WORD_BITS,
        bits,
        marks: room.filled(bits / 2, 0)?,
    };
    for second in [false, true] {
        // The cells from the entrance down to depth `laden` have a coin in what has been walked
        // of their subtrees, and those below do not.
        let (mut depth, mut laden) = (0u32, 0);
        let mut at = ENTRANCE;
        let mut ways = tree.enter(at, 0, second);
        while ways != 0 || depth > 0 {
            if ways != 0 {
                let heading = first_of(ways);
                at = tree.beside(at, heading);
                ways = tree.enter(at, heading.reverse() as u8, second);
                depth += 1;
                laden = if is_set(coins, at) { depth } else { laden };
            } else {
                let cut_off = second & (laden == depth) & (tree.mark(at) & BYPASSES == 0);
                at = tree.parent(at);
                ways = tree.ways_on(at, second);
                depth -= 1;
                laden = laden.min(depth);
                if cut_off & is_set(coins, at) && depth > 0 {
                    report(tree.cell(at));
                }
            }
        }
    }
    Ok(())
}

/// A cell, by the number of its bit in a plane. Its column is kept beside that to spare a division.
#[derive(Clone, Copy)]
struct Spot {
    bit: usize,
    col: usize,
}

const ENTRANCE: Spot = Spot { bit: 0, col: 0 };

#[inline]
fn is_set(plane: &[Word], spot: Spot) -> bool {
    let word = plane.get(spot.bit / WORD_BITS).copied().unwrap_or(0);
    word >> (spot.bit % WORD_BITS) & 1 == 1
}

/// The first heading of a set that has a bit for each.
#[inline]
fn first_of(ways: u8) -> Heading {
    Heading::from_quarters(ways.trailing_zeros() as u8)
}

/// A depth-first tree from the entrance.
struct Tree<'a> {
    west: &'a [Word],
    north: &'a [Word],
    cols: usize,
    /// The bits in a row of a plane, and in the whole of one.
    stride: usize,
    bits: usize,
    /// Four bits for each bit of a plane.
    marks: &'a mut [u8],
}

impl Tree<'_> {
    /// Enters `spot`, whose parent is at heading `back`, and gives its [`ways_on`](Self::ways_on).
    #[inline]
    fn enter(&mut self, spot: Spot, back: u8, second: bool) -> u8 {
        self.flip(spot, if second { ENTERED } else { ENTERED | back });
        let ways = self.ways_on(spot, second);
        if second {
            // The first way is about to become a branch. The others lead to descendants too.
            self.mark_bypasses(spot, ways & ways.wrapping_sub(1));
        }
        ways
    }

    /// Marks the cells that bypass their parents by one of `ways` between `top` and a descendant.
    #[inline]
    fn mark_bypasses(&mut self, top: Spot, mut ways: u8) {
        while ways != 0 {
            let mut spot = self.beside(top, first_of(ways));
            ways &= ways - 1;
            while self.mark(spot) & BYPASSES == 0 && self.parent(spot).bit != top.bit {
                self.flip(spot, BYPASSES);
                spot = self.parent(spot);
            }
        }
    }

    /// A bit for each heading that leads from `spot` to a cell which this walk has not entered.
    /// Walls are as good as random, so all four are looked at without a branch.
    #[inline]
    fn ways_on(&self, spot: Spot, second: bool) -> u8 {
        let [north, east, south, west] = self.around(spot);
        let way = |open: bool, next| u8::from(open & ((self.mark(next) & ENTERED != 0) == second));
        way(is_set(self.north, spot), north)
            | way(is_set(self.west, east), east) << 1
            | way(is_set(self.north, south), south) << 2
            | way(is_set(self.west, spot), west) << 3
    }

    /// The cells beside `spot`, clockwise from north.
    #[inline]
    fn around(&self, Spot { bit, col }: Spot) -> [Spot; 4] {
        let back =
            |at: usize, step, whole| at.checked_sub(step).unwrap_or_else(|| whole - step + at);
        let on = |at: usize, step, whole| at.checked_sub(whole - step).unwrap_or_else(|| at + step);
        let in_column = |bit| Spot { bit, col };
        let in_row = |to| Spot {
            bit: bit - col + to,
            col: to,
        };
        [
            in_column(back(bit, self.stride, self.bits)),
            in_row(on(col, 1, self.cols)),
            in_column(on(bit, self.stride, self.bits)),
            in_row(back(col, 1, self.cols)),
        ]
    }

    #[inline]
    fn beside(&self, spot: Spot, heading: Heading) -> Spot {
        self.around(spot)[heading as usize]
    }

    #[inline]
    fn parent(&self, spot: Spot) -> Spot {
        self.beside(spot, Heading::from_quarters(self.mark(spot) & PARENT))
    }

    fn cell(&self, spot: Spot) -> Cell {
        let row = spot.bit.checked_div(self.stride).unwrap_or(0);
        Cell::new(Row(row as u32), Col(spot.col as u32))
    }

    /// The marks of `spot` in the low four bits. The high four mean nothing.
    #[inline]
    fn mark(&self, spot: Spot) -> u8 {
        self.marks.get(spot.bit / 2).copied().unwrap_or(0) >> (spot.bit % 2 * 4)
    }

    #[inline]
    fn flip(&mut self, spot: Spot, bits: u8) {
        if let Some(marks) = self.marks.get_mut(spot.bit / 2) {
            *marks ^= bits << (spot.bit % 2 * 4);
        }
    }
}
