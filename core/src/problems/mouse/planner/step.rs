//! The ways through a cell.

use crate::Heading;
use crate::problems::mouse::index::beside;

/// Four sides to come in by, and three to leave by.
pub(super) const STEPS_A_CELL: usize = 12;

/// The crossing of one cell, between two moves. `leave` is not the reverse of `enter`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub(super) cell: usize,
    pub(super) enter: Heading,
    pub(super) leave: Heading,
}

impl Step {
    /// The step that enters `cell` so, and then bears left, goes on or bears right: `bend` 0 to 2.
    #[inline(always)]
    pub(super) const fn bending(cell: usize, enter: Heading, bend: u8) -> Self {
        let leave = Heading::from_quarters(enter as u8 + bend + 3);
        Self { cell, enter, leave }
    }

    /// The step whose label is at `place` among those of `cell`.
    #[inline(always)]
    pub(super) const fn numbered(cell: usize, place: usize) -> Self {
        Self::bending(cell, Heading::from_quarters(place as u8), place as u8 / 4)
    }

    /// Where its label is.
    #[inline(always)]
    pub(super) const fn label(self) -> usize {
        let bend = (self.leave as usize + 5 - self.enter as usize) % 4;
        let place = bend * 4 + self.enter as usize;
        self.cell.wrapping_mul(STEPS_A_CELL).wrapping_add(place)
    }

    /// The cell that it comes from.
    #[inline(always)]
    pub(super) const fn behind(self, cols: usize) -> usize {
        beside(self.cell, self.enter.reverse(), cols)
    }

    /// The step with the same direction in an adjacent `cell`. Along a leg, the moves alternate.
    #[inline(always)]
    pub(super) const fn continued(self, cell: usize) -> Self {
        Self {
            cell,
            enter: self.leave,
            leave: self.enter,
        }
    }
}
