//! Writes the moves of a route, a stretch at a time.

use crate::weighted::Direction;

pub(super) struct Pen<'m> {
    pub(super) blank: &'m mut [Direction],
    /// Whether a diagonal move is made as two straight ones.
    pub(super) is_four: bool,
}

impl Pen<'_> {
    /// Most stretches are no longer than this, and take one store whatever their length.
    const SHORT: usize = 16;

    #[inline(always)]
    pub(super) fn draw(&mut self, stretches: [(Direction, usize); 2]) -> Option<()> {
        for (way, count) in stretches {
            if self.is_four && way.is_diagonal() {
                let (pairs, _) = self.blank.split_off_mut(..2 * count)?.as_chunks_mut();
                pairs.fill([7, 1].map(|eighths| Direction::from_eighths(way as u8 + eighths)));
            } else if let Some(short) = self.blank.get_mut(..Self::SHORT)
                && count <= Self::SHORT
            {
                short.fill(way);
                self.blank.split_off_mut(..count)?;
            } else {
                self.blank.split_off_mut(..count)?.fill(way);
            }
        }
        Some(())
    }
}
