//! What is wrong with a maze's file, and where.

use core::ops::Range;

use crate::{Size, SizeError};

/// A fault, and the bytes of the file that show it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[error("{fault}")]
#[non_exhaustive]
pub struct ReadError {
    /// What is wrong.
    pub fault: Fault,
    /// Where. It is empty for something that is missing.
    pub span: Range<usize>,
}

/// What is wrong with a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Fault {
    /// It is in none of the formats.
    #[error("this is not a micromouse maze")]
    UnknownFormat,
    /// Something else should stand here.
    #[error("expected {0}")]
    Expected(&'static str),
    /// The maze has no cells, or too many.
    #[error(transparent)]
    Size(SizeError),
    /// A second cell is marked as the start.
    #[error("a maze has one start, and this is a second `S`")]
    SecondStart,
    /// A numeric file lists a cell again.
    #[error("this cell has been listed already")]
    Repeated,
    /// A numeric file leaves out the cell at `x`, `y`.
    #[error("the cell at X {x}, Y {y} is missing")]
    Missing {
        /// Its column.
        x: u32,
        /// Its row, from the bottom.
        y: u32,
    },
    /// A numeric file leaves out most of its cells.
    #[error("this makes the maze {size}, but most of those cells are missing")]
    MostlyMissing {
        /// The size that its farthest cells imply.
        size: Size,
    },
    /// A binary file is of a length that no maze has.
    #[error("a binary maze has 256 or 1024 bytes, not {0}")]
    Length(usize),
    /// A store is too short.
    #[error("the storage given is too small")]
    NoRoom,
}

/// A fault, and the slice of the file that shows it.
pub(super) struct Blame<'f>(Fault, &'f [u8]);

impl Fault {
    pub(super) fn at(self, piece: &[u8]) -> Blame<'_> {
        Blame(self, piece)
    }

    /// Blames the end of `piece`, for what should have followed.
    pub(super) fn after(self, piece: &[u8]) -> Blame<'_> {
        Blame(self, piece.get(piece.len()..).unwrap_or_default())
    }
}

impl Blame<'_> {
    pub(super) fn within(self, file: &[u8]) -> ReadError {
        let Self(fault, piece) = self;
        let start = piece.as_ptr().addr().wrapping_sub(file.as_ptr().addr());
        let span = if start <= file.len() {
            start..start + piece.len()
        } else {
            0..0
        };
        ReadError { fault, span }
    }
}
