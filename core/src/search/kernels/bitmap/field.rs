//! A field in entries of any width, by a search on a bitmap.

use super::{Bitmap, Record, Unfit};
use crate::search::frame::Frame;
use crate::search::{Entry, Terrain};
use crate::{Cell, Word};

/// A place has the index of its entry in the upper half of a word.
const HALF: u32 = Word::BITS / 2;

/// Fills the `entries` of `frame` with the distances of up to `limit` moves from `sources`, and
/// says whether any cell is that far.
#[inline(always)]
pub(in crate::search) fn fill<E: Entry>(
    terrain: &Terrain<'_>,
    words: &mut [Word],
    frame: &Frame,
    (sources, limit): (&[Cell], u32),
    entries: &mut [E],
) -> Result<bool, Unfit> {
    let mut bitmap = Bitmap::new::<Distances<'_, E>>(terrain, words)?;
    bitmap.load(frame, &[]);
    entries.fill(E::NONE);
    let mut record = Distances {
        entries,
        cols: frame.cols.len,
    };
    for &source in sources {
        bitmap.seed(source, (frame.place(source) as Word) << HALF, &mut record)?;
    }
    bitmap.spread(limit, &mut record)?;
    record.leave(bitmap.front.get(..bitmap.len).ok_or(Unfit)?, limit);
    Ok(bitmap.len > 0)
}

struct Distances<'a, E> {
    entries: &'a mut [E],
    cols: u32,
}

impl<E: Entry> Record<1> for Distances<'_, E> {
    const NUMBER_BITS: u32 = HALF;

    #[inline(always)]
    fn steps(&self) -> [Word; 2] {
        [1 << HALF, Word::from(self.cols) << HALF]
    }

    #[inline(never)]
    fn leave(&mut self, front: &[Word], moves: u32) {
        let (entries, distance) = (&mut *self.entries, E::of(moves));
        for &place in front {
            if let Some(entry) = entries.get_mut((place >> HALF) as usize) {
                *entry = distance;
            }
        }
    }
}
