//! The walls in the form that frames are loaded from: columns of words, and their mirror images.

use core::ops::Range;

use super::axis::{Axis, SENSES, Sense};
use super::quad::{Quad, lane};
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::{WORD_BITS, low_bits};
use crate::search::terrain::Ways;
use crate::{NoRoom, Size, Word};

/// A plane, with the first word of every row, then the second, and so on. It is held once for each
/// [`Sense`] across: to the west, the bits of each word are in reverse.
type Plane<'w> = [&'w [Word]; 2];

#[derive(Debug)]
pub(super) struct Walls<'w> {
    pub(super) size: Size,
    west: Plane<'w>,
    north: Plane<'w>,
}

impl<'w> Walls<'w> {
    /// Copies the `ways` of each row and word.
    pub(super) fn new(
        size: Size,
        ways: impl Fn(usize, usize) -> Ways,
        room: &mut Room<'w>,
    ) -> Result<Self, NoRoom> {
        let (len, rows) = (size.words(), size.rows() as usize);
        let (planes, mirrors) = (room.take::<Word>(2 * len)?, room.take::<Word>(2 * len)?);
        let (west, north) = planes.split_at_mut(len);
        for (word, (west, north)) in west
            .chunks_mut(rows)
            .zip(north.chunks_mut(rows))
            .enumerate()
        {
            for (row, (west, north)) in west.iter_mut().zip(north).enumerate() {
                Ways {
                    west: *west,
                    north: *north,
                } = ways(row, word);
            }
        }
        vector::run(
            #[inline(always)]
            || {
                for (mirror, word) in mirrors.iter_mut().zip(&*planes) {
                    *mirror = word.reverse_bits();
                }
            },
        );
        Ok(Self {
            size,
            west: [&planes[..len], &mirrors[..len]],
            north: [&planes[len..], &mirrors[len..]],
        })
    }

    /// Fills a blank strip of a frame: the ways into its cells from the row before, and from the
    /// column before. It is the `word`th, and the frame ends at column offset `last`.
    #[inline(always)]
    pub(super) fn load(
        &self,
        [rows, cols]: [Axis; 2],
        (word, last): (usize, usize),
        [down, across]: [&mut [Quad]; 2],
    ) {
        let (height, width) = (self.size.rows() as usize, self.size.cols() as usize);
        for sideways in SENSES {
            let offsets =
                word * WORD_BITS..(last.min(cols.limit(sideways)) + 1).min((word + 1) * WORD_BITS);
            let cells = pieces(offsets.clone(), sideways, width, |offset| {
                cols.place(sideways, offset)
            });
            let ways = pieces(
                offsets.start.max(1)..offsets.end,
                sideways,
                width,
                |offset| cols.way(sideways, offset),
            );
            for sense in SENSES {
                let end = down.len().min(rows.limit(sense) + 1);
                let lane = lane(sense, sideways);
                read(
                    (self.west[sideways as usize], height),
                    ways,
                    (rows.place(sense, 0), sense),
                    (&mut across[..end], lane),
                );
                read(
                    (self.north[sideways as usize], height),
                    cells,
                    (rows.way(sense, 1), sense),
                    (&mut down[1..end], lane),
                );
            }
        }
    }
}

/// The part of a strip that lies in one word of the terrain.
#[derive(Clone, Copy, Default)]
struct Piece {
    word: usize,
    /// The turn to the left that brings its bits into place.
    rotation: u32,
    /// Its bits after that.
    mask: Word,
}

/// The `offsets` lie within one word, and `column` gives the column at each, out of `cols`. They may
/// start in one word, cover a short last word, and go on round a torus.
#[inline(always)]
fn pieces(
    offsets: Range<usize>,
    sense: Sense,
    cols: usize,
    column: impl Fn(usize) -> usize,
) -> [Piece; 3] {
    let (mut pieces, mut offset) = ([Piece::default(); 3], offsets.start);
    for piece in &mut pieces {
        if offset >= offsets.end {
            break;
        }
        let col = column(offset);
        let (word, bit) = (col / WORD_BITS, col % WORD_BITS);
        let (bit, run) = match sense {
            Sense::Rising => (bit, (WORD_BITS - bit).min(cols - col)),
            Sense::Falling => (WORD_BITS - 1 - bit, bit + 1),
        };
        let count = run.min(offsets.end - offset);
        *piece = Piece {
            word,
            rotation: (offset.wrapping_sub(bit) % WORD_BITS) as u32,
            mask: low_bits(count) << (offset % WORD_BITS),
        };
        offset += count;
    }
    pieces
}

/// Fills a lane of `quads` with `pieces` of the rows from `first` on, going round if need be.
#[inline(always)]
fn read(
    (plane, rows): (&[Word], usize),
    pieces: [Piece; 3],
    (mut first, sense): (usize, Sense),
    (mut quads, lane): (&mut [Quad], usize),
) {
    while !quads.is_empty() && pieces[0].mask != 0 {
        let len = quads.len().min(if sense == Sense::Rising {
            rows - first
        } else {
            first + 1
        });
        let (run, top);
        (run, quads) = quads.split_at_mut(len);
        (top, first) = if sense == Sense::Rising {
            (first, 0)
        } else {
            (first + 1 - len, rows - 1)
        };
        let words = |piece: usize| &plane[pieces[piece].word * rows + top..][..len];
        let (a, b, c) = (words(0), words(1), words(2));
        let bits = |piece: usize, word: Word| {
            word.rotate_left(pieces[piece].rotation) & pieces[piece].mask
        };
        let two = a.iter().zip(b).map(|(&a, &b)| bits(0, a) | bits(1, b));
        match sense {
            Sense::Rising => run
                .iter_mut()
                .zip(two)
                .for_each(|(quad, ways)| quad.0[lane % 4] = ways),
            Sense::Falling => run
                .iter_mut()
                .rev()
                .zip(two)
                .for_each(|(quad, ways)| quad.0[lane % 4] = ways),
        }
        for (row, &word) in c.iter().enumerate().take_while(|_| pieces[2].mask != 0) {
            run[if sense == Sense::Rising {
                row
            } else {
                len - 1 - row
            }]
            .0[lane % 4] |= bits(2, word);
        }
    }
}
