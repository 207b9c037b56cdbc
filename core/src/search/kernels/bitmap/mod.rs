//! Breadth-first search a cell at a time, on a bitmap of the cells that are still to be found.
//!
//! The bitmap starts as a copy of the passable cells, so one test of a bit tells whether to enter a
//! neighbour. It has a blank row above and below, so one bounds check serves all four. Only the
//! part that the search may come to is copied.
//!
//! [`bfs`](super::bfs) is slower, but takes over on a torus, and where the words are too few for
//! the bitmap or for a front.

pub(in crate::search) mod field;
pub(in crate::search) mod nearest;

use core::cell::Cell as Shared;
use core::mem;
use core::ops::Range;

use crate::machine::word::{WORD_BITS, low_bits};
use crate::search::Terrain;
use crate::search::frame::Frame;
use crate::search::terrain::Source;
use crate::{Cell, Topology, Word};

/// The bit of the last cell in a word.
const TOP: Word = 1 << (Word::BITS - 1);

/// A word of cells: first those still to be found, and then any bits that a [`Record`] keeps.
type Planes<const N: usize> = [Shared<Word>; N];

/// What a search makes of the cells that it finds.
///
/// A cell waits on a front as a place: the number of its bit in a grid's words, and above that
/// whatever the record wants to know of it.
trait Record<const N: usize> {
    /// How many of the low bits of a place are that number.
    const NUMBER_BITS: u32;

    /// What a move east, and one south, add to the rest.
    fn steps(&self) -> [Word; 2];

    /// Takes a `front` that is `moves` from the sources, before the next is looked for.
    fn leave(&mut self, front: &[Word], moves: u32);

    /// Takes a cell as it is found, as a `bit` of `planes`. Says whether to stop there.
    #[inline(always)]
    fn enter(&mut self, _planes: &Planes<N>, _bit: Word) -> bool {
        false
    }
}

/// The terrain is a torus, or the search does not fit in its words.
pub(in crate::search) struct Unfit;

struct Bitmap<'a, const N: usize> {
    terrain: &'a Terrain<'a>,
    pitch: usize,
    /// In a grid's order. The other two are the same words, a row earlier and a row later.
    words: &'a [Planes<N>],
    above: &'a [Planes<N>],
    below: &'a [Planes<N>],
    /// The rows, and the words of each, that hold no rubbish.
    loaded: [Range<usize>; 2],
    /// The first `len` of these are the front, `moves` from the sources.
    front: &'a mut [Word],
    len: usize,
    moves: u32,
    next: &'a mut [Word],
}

/// The word and the bit of the cell at `place`.
#[inline(always)]
fn locate(place: Word, number_bits: u32) -> (usize, Word) {
    let number = place & low_bits(number_bits as usize);
    (
        (number / WORD_BITS as Word) as usize,
        1 << (place % WORD_BITS as Word),
    )
}

impl<'a, const N: usize> Bitmap<'a, N> {
    /// A search with nothing loaded, for an `R`.
    #[inline(always)]
    fn new<R: Record<N>>(terrain: &'a Terrain<'a>, words: &'a mut [Word]) -> Result<Self, Unfit> {
        let (len, pitch) = (terrain.size().words(), terrain.size().row_words());
        if terrain.topology() == Topology::Torus || len > locate(Word::MAX, R::NUMBER_BITS).0 {
            return Err(Unfit);
        }
        let (planes, lists) = words
            .split_at_mut_checked(N * (len + 2 * pitch))
            .ok_or(Unfit)?;
        let planes = Shared::from_mut(planes).as_slice_of_cells().as_chunks().0;
        let from = |start: usize| planes.get(start..start + len).ok_or(Unfit);
        let (front, next) = lists.split_at_mut(lists.len() / 2);
        Ok(Self {
            terrain,
            pitch,
            above: from(0)?,
            words: from(pitch)?,
            below: from(2 * pitch)?,
            loaded: [0..0, 0..0],
            front,
            len: 0,
            moves: 0,
            next,
        })
    }

    /// Lets the search go anywhere in `frame`, which holds all that was loaded before. The bits
    /// that are kept start as the words of `kept`, or clear if it is empty.
    #[inline(never)]
    fn load(&mut self, Frame { rows, cols }: &Frame, kept: &[Word]) {
        let rows = rows.start as usize..(rows.start + rows.len) as usize;
        let end = ((cols.start + cols.len) as usize).div_ceil(WORD_BITS);
        let words = cols.start as usize / WORD_BITS..end;
        let [old_rows, old_words] = mem::replace(&mut self.loaded, [rows.clone(), words.clone()]);
        for word in words {
            if old_words.contains(&word) {
                self.load_column(word, rows.start..old_rows.start, kept);
                self.load_column(word, old_rows.end..rows.end, kept);
                continue;
            }
            self.load_column(word, rows.clone(), kept);
            let last = self.words.len() - self.pitch + word;
            if let (Some(above), Some(below)) = (self.above.get(word), self.below.get(last)) {
                above[0].set(0);
                below[0].set(0);
            }
        }
    }

    #[inline(always)]
    fn load_column(&self, word: usize, rows: Range<usize>, kept: &[Word]) {
        let (start, end) = (rows.start * self.pitch + word, rows.end * self.pitch);
        let words = self.words.get(start..end).unwrap_or_default();
        let from = |plane: &'_ [Word], layer, blank| {
            copy_column(
                words,
                layer,
                self.pitch,
                plane.get(start..).unwrap_or_default(),
                blank,
            );
        };
        match self.terrain.source {
            Source::Passable(cells) => from(cells, 0, 0),
            Source::Walls { .. } => {
                let cols = self.terrain.size().cols() as usize;
                from(&[], 0, low_bits(cols - word * WORD_BITS));
            }
        }
        if N > 1 {
            from(kept, 1, 0);
        }
    }

    /// The planes and the bit of `cell`, which is loaded.
    #[inline(always)]
    fn at(&self, cell: Cell) -> Option<(&'a Planes<N>, Word)> {
        let (word, bit) = self.terrain.size().locate(cell);
        Some((self.words.get(word)?, bit))
    }

    /// Puts a source, which is loaded, on the front, unless it is blocked. Its place gets `rest`.
    /// Says whether the record stops there.
    #[inline(always)]
    fn seed(&mut self, cell: Cell, rest: Word, record: &mut impl Record<N>) -> Result<bool, Unfit> {
        let Some((planes, bit)) = self
            .at(cell)
            .filter(|(planes, bit)| planes[0].get() & bit != 0)
        else {
            return Ok(false);
        };
        planes[0].set(planes[0].get() ^ bit);
        let row_bits = (self.pitch * WORD_BITS) as Word;
        let place = rest + Word::from(cell.row.0) * row_bits + Word::from(cell.col.0);
        *self.front.get_mut(self.len).ok_or(Unfit)? = place;
        self.len += 1;
        Ok(record.enter(planes, bit))
    }

    /// Finds the cells up to `limit` moves from a source, all of which are loaded.
    /// It gives the place at which the record has stopped it, if any.
    #[inline(always)]
    fn spread(&mut self, limit: u32, record: &mut impl Record<N>) -> Result<Option<Word>, Unfit> {
        match self.terrain.planes() {
            Some(planes) => self.spread_on::<true, _>(&planes, limit, record),
            None => self.spread_on::<false, _>(&[&[]; 2], limit, record),
        }
    }

    #[inline(never)]
    fn spread_on<const WALLS: bool, R: Record<N>>(
        &mut self,
        [west, north]: &[&[Word]; 2],
        limit: u32,
        record: &mut R,
    ) -> Result<Option<Word>, Unfit> {
        let (words, pitch) = (self.words, self.pitch);
        let (Some(above), Some(below)) =
            (self.above.get(..words.len()), self.below.get(..words.len()))
        else {
            return Err(Unfit);
        };
        let [east, south] = record.steps();
        let (east, south) = (
            east + 1,
            south.wrapping_add(pitch as Word * WORD_BITS as Word),
        );
        while self.len > 0 && self.moves < limit {
            let front = self.front.get(..self.len).ok_or(Unfit)?;
            record.leave(front, self.moves);
            self.moves += 1;
            let mut free = self.next.iter_mut();
            for &place in front {
                // A macro, because a build for size would neither unroll a loop nor inline a closure.
                macro_rules! go {
                    ($to:expr, $planes:expr, $bit:expr, $ways:ident[$word:expr] & $way:expr $(, $also:expr)?) => {
                        let (planes, bit): (&Planes<N>, _) = ($planes, $bit);
                        if planes[0].get() & bit != 0
                            && (!WALLS || $ways.get($word).ok_or(Unfit)? & $way != 0)
                            $(&& $also)?
                        {
                            planes[0].set(planes[0].get() ^ bit);
                            if record.enter(planes, bit) {
                                return Ok(Some($to));
                            }
                            *free.next().ok_or(Unfit)? = $to;
                        }
                    };
                }
                let (word, bit) = locate(place, R::NUMBER_BITS);
                let beside = words.get(word).ok_or(Unfit)?;
                go!(place - south, &above[word], bit, north[word] & bit);
                go!(place + south, &below[word], bit, north[word + pitch] & bit);
                go!(place - east, beside, bit >> 1, west[word] & bit);
                go!(place + east, beside, bit << 1, west[word] & bit << 1);
                if bit & (1 | TOP) == 0 {
                    continue;
                }
                // The next word may be in another row, and then not even loaded.
                let (to, other, way) = match bit {
                    1 => (place.wrapping_sub(east), word.wrapping_sub(1), word),
                    _ => (place + east, word + 1, word + 1),
                };
                if let Some(other) = words.get(other) {
                    go!(
                        to,
                        other,
                        bit ^ (1 | TOP),
                        west[way] & 1,
                        !starts_row(way, pitch)
                    );
                }
            }
            let unused = free.len();
            self.len = self.next.len() - unused;
            mem::swap(&mut self.front, &mut self.next);
        }
        Ok(None)
    }
}

#[cold]
fn starts_row(word: usize, pitch: usize) -> bool {
    word.checked_rem(pitch) == Some(0)
}

/// Sets a `layer` of every `pitch`th of `words` from `plane`, or to `blank` if that is too short.
#[inline(never)]
fn copy_column<const N: usize>(
    words: &[Planes<N>],
    layer: usize,
    pitch: usize,
    plane: &[Word],
    blank: Word,
) {
    let mut index = 0;
    if let Some(plane) = plane.get(..words.len()) {
        while index < words.len() {
            words[index][layer % N].set(plane[index]);
            index += pitch;
        }
    }
    while index < words.len() {
        words[index][layer % N].set(blank);
        index += pitch;
    }
}
