//! Cells as indices, row after row, which is cheaper on a chip than a row and a column.

use crate::Heading;

/// Whether `heading` is east or south. Arithmetic takes less flash here than a `match` would.
#[inline(always)]
pub(super) const fn is_forward(heading: Heading) -> bool {
    (heading as u8 + 1) & 2 != 0
}

#[inline(always)]
pub(super) const fn is_along_row(heading: Heading) -> bool {
    heading as u8 & 1 != 0
}

/// The index next to `cell` in a maze of `cols` columns. It means nothing beyond the outer wall.
#[inline(always)]
pub(super) const fn beside(cell: usize, heading: Heading, cols: usize) -> usize {
    let stride = if is_along_row(heading) { 1 } else { cols };
    if is_forward(heading) {
        cell.wrapping_add(stride)
    } else {
        cell.wrapping_sub(stride)
    }
}

/// The four headings. Counting takes no table, as `Heading::ALL` does.
#[inline(always)]
pub(super) fn headings() -> impl Iterator<Item = Heading> {
    (0..4).map(Heading::from_quarters)
}
