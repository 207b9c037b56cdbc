//! A bit plane as it travels: the same bytes whatever the word size at either end.

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Bytes, Contradiction, Sink, start_run};
use crate::machine::word::WORD_BYTES;
use crate::{Cell, Grid, GridRef, NoRoom, PixelOrder, Size, Word};

/// A borrowed grid. It travels as its rows, its columns, the number of bytes, and the bytes:
/// row after row, lowest bit first, each row padded with zeros to a whole byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Plane<'a> {
    size: Size,
    bytes: &'a [u8],
}

impl<'a> Plane<'a> {
    /// The plane that `bytes` hold.
    ///
    /// # Errors
    /// If they are too few or too many for `size`, or a padding bit is set.
    pub fn new(size: Size, bytes: &'a [u8]) -> Result<Self, Contradiction> {
        if bytes.len() != PixelOrder::RowsLowBitFirst.bytes(size) {
            return Err(Contradiction("a plane's length does not match its size"));
        }
        let padding = 0xfe << ((size.cols() - 1) % 8);
        if bytes
            .chunks(size.row_bytes().max(1))
            .filter_map(<[u8]>::last)
            .any(|last| last & padding != 0)
        {
            return Err(Contradiction("a plane has bits beyond its last column"));
        }
        Ok(Self { size, bytes })
    }

    /// A copy of `grid`, kept in `sink`.
    ///
    /// # Errors
    /// If the sink runs out of room.
    pub fn pack(grid: GridRef<'_>, mut sink: impl Sink<'a>) -> Result<Self, NoRoom> {
        start_run(&mut sink);
        let size = grid.size();
        let written = grid.word_rows().try_for_each(|words| {
            let Some((last, whole)) = words.split_last() else {
                return Ok(());
            };
            whole
                .iter()
                .try_for_each(|word| sink.append(&word.to_le_bytes()))?;
            sink.append(&last.to_le_bytes()[..=(size.row_bytes() - 1) % WORD_BYTES])
        });
        let bytes = sink.seal();
        written.map(|()| Self { size, bytes })
    }

    /// Copies the plane into the first [`Size::words`] words of `storage`.
    ///
    /// # Errors
    /// If the storage is shorter than that.
    pub fn unpack<S: AsRef<[Word]> + AsMut<[Word]>>(self, storage: S) -> Result<Grid<S>, NoRoom> {
        let mut grid = Grid::new(self.size, storage)?;
        grid.view_mut()
            .load(self.bytes, PixelOrder::RowsLowBitFirst)?;
        Ok(grid)
    }

    /// Its rows and columns.
    pub const fn size(self) -> Size {
        self.size
    }

    /// Its bytes.
    pub const fn bytes(self) -> &'a [u8] {
        self.bytes
    }

    /// Whether `cell` is set. A cell outside the plane is not.
    #[inline]
    pub fn get(self, cell: Cell) -> bool {
        let (row, col) = (cell.row.0 as usize, cell.col.0 as usize);
        self.size.contains(cell)
            && self
                .bytes
                .get(row * self.size.row_bytes() + col / 8)
                .is_some_and(|byte| byte >> (col % 8) & 1 == 1)
    }

    /// How many cells are set.
    pub fn count(self) -> usize {
        self.bytes
            .iter()
            .map(|byte| byte.count_ones() as usize)
            .sum()
    }
}

impl Serialize for Plane<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.size, Bytes(self.bytes)).serialize(serializer)
    }
}

impl<'de: 'a, 'a> Deserialize<'de> for Plane<'a> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (size, bytes) = Deserialize::deserialize(deserializer)?;
        Self::new(size, bytes).map_err(D::Error::custom)
    }
}
