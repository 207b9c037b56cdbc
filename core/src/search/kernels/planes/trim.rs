//! Closes, a word at a time, ways that no shortest route between kept cells needs.
//!
//! ```text
//!   a dead end        a corner: whatever goes through v can go through u
//!
//!    --a--v                u--a           u--a
//!                          |  |    ->     |  |
//!    --a  v                b--v           b  v
//! ```

use super::{Planes, Seam, plane_of, squares};
use crate::machine::room::Room;
use crate::machine::vector;
use crate::{Cell, NoRoom, Word};

/// What a sweep closed.
#[derive(Clone, Copy, Default)]
pub(in crate::search) struct Closed {
    pub(in crate::search) dead_ends: u64,
    pub(in crate::search) corners: u64,
}

impl<'w> Planes<'w> {
    /// Closes ways that no route between the `kept` cells needs, and finds the crossings. It sweeps
    /// down and up in turn, for as long as `pays` says so of a sweep's number and what it closed.
    pub(in crate::search) fn trimmed(
        mut self,
        kept: &[Cell],
        pays: impl Fn(u64, Closed) -> bool,
        room: &mut Room<'w>,
    ) -> Result<Self, NoRoom> {
        let (size, rows) = (self.size, self.size.rows() as usize);
        self.kept = plane_of(size, kept, room)?;
        let crossings = room.filled(size.words(), 0)?;
        let inside = room.lend().filled(size.words(), 0)?;
        vector::run(
            #[inline(always)]
            || {
                for sweep in 0.. {
                    let (mut closed, downward) = (Closed::default(), sweep % 2 == 0);
                    for step in 0..rows {
                        let row = if downward { step } else { rows - 1 - step };
                        trim_row(&mut self, row, downward, &mut closed);
                    }
                    if sweep > 0 && !pays(sweep, closed) {
                        break;
                    }
                }
                squares::find(&self, crossings, inside);
            },
        );
        self.crossings = crossings;
        Ok(self)
    }
}

/// Closes the dead ends of a row, and its corners that face the row which the sweep does next.
#[inline(always)]
fn trim_row(planes: &mut Planes<'_>, row: usize, downward: bool, closed: &mut Closed) {
    let (rows, width) = (planes.size.rows() as usize, planes.size.row_words());
    let seam = Seam::new(planes);
    let here = row * width;
    let above = if row == 0 { rows - 1 } else { row - 1 } * width;
    let below = if row + 1 == rows { 0 } else { here + width };
    // The rows that hold the ways ahead of this row, those behind it, and the far sides of squares.
    let (ahead, behind, far) = if downward {
        (below, here, below)
    } else {
        (here, below, above)
    };
    let (west, north, kept) = (&mut *planes.west, &mut *planes.north, planes.kept);

    for word in 0..width {
        let (before, before_shift) = seam.before(word);
        let (after, after_shift) = seam.after(word);
        let from_west =
            |cells: Word, cells_before: Word| cells << 1 | cells_before >> before_shift & 1;
        let from_east =
            |cells: Word, cells_after: Word| cells >> 1 | (cells_after & 1) << after_shift;

        let (w, forward, back) = (west[here + word], north[ahead + word], north[behind + word]);
        let e = from_east(w, west[here + after]);
        let squares = w & west[far + word] & forward & from_west(forward, north[ahead + before]);
        let loose = !(kept[here + word] | back);
        let loose_before = !(kept[here + before] | north[behind + before] | west[here + before]);
        let cut = squares & (loose & !e | from_west(loose & !w, loose_before));

        let (w, e) = (w & !cut, e & !(cut >> 1));
        let dead = (w ^ e ^ forward ^ back) & !(w & e | forward & back | kept[here + word]);
        west[here + word] = w & !(dead | dead << 1);
        west[here + after] &= !(dead >> after_shift & 1);
        north[ahead + word] &= !dead;
        north[behind + word] &= !dead;
        closed.dead_ends += u64::from(dead.count_ones());
        closed.corners += u64::from(cut.count_ones());
    }
}
