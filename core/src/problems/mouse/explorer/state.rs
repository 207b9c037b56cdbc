//! An explorer's state as plain bytes, to keep in flash or in RAM that a reset spares.
//!
//! ```text
//!   version   flags   rows    columns   walls             CRC-32 of the rest
//!   1 byte    1       4       4         4 bits a cell     4
//! ```
//!
//! Numbers have their lowest byte first. Distances are left out, since they follow from the walls.

use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use super::Explorer;
use super::chart::{Square, WALL_BITS, WALLS, unwanted};
use crate::{NoRoom, Size};

const VERSION: u8 = 1;
const HEADER_BYTES: usize = 10;
const ARRIVED: u8 = 1;
const STOPPED: u8 = 2;

const CHECKSUM: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

/// The bytes that [`Explorer::save`] writes: 142 for 16 by 16 cells, and 526 for 32 by 32.
pub const fn state_bytes(size: Size) -> usize {
    HEADER_BYTES + size.area().div_ceil(2) + size_of::<u32>()
}

/// Why bytes are not this explorer's state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RestoreError {
    /// They are blank, cut short or corrupt.
    #[error("the bytes are no explorer's state, or are damaged")]
    Damaged,
    /// A later release wrote them.
    #[error("the state is of version {0}, which this release cannot read")]
    Version(u8),
    /// They are of a maze with other rows or columns.
    #[error("the state is of a maze of another size")]
    OtherSize,
}

impl<Q: Square> Explorer<'_, Q> {
    /// Writes the walls, whether a goal was reached, and whether it was told to stop, to the first
    /// [`state_bytes`] of `bytes`. They are the same on every platform, and have a checksum.
    ///
    /// # Errors
    /// If `bytes` are fewer than that.
    pub fn save(&self, bytes: &mut [u8]) -> Result<(), NoRoom> {
        let bytes = bytes.get_mut(..state_bytes(self.size())).ok_or(NoRoom)?;
        let (body, checksum) = bytes.split_last_chunk_mut().ok_or(NoRoom)?;
        let (header, walls) = body.split_first_chunk_mut().ok_or(NoRoom)?;
        let flags = u8::from(self.has_arrived) * ARRIVED + u8::from(self.is_stopped) * STOPPED;
        *header = header_of(self.size(), flags);
        for (cell, square) in self.wave.chart.squares.iter().enumerate() {
            let own = unwanted(square.bits() & WALLS) as u8;
            if let Some(pair) = walls.get_mut(cell / 2) {
                *pair = if cell % 2 == 0 {
                    own
                } else {
                    *pair | own << WALL_BITS
                };
            }
        }
        *checksum = CHECKSUM.checksum(body).to_le_bytes();
        Ok(())
    }

    /// Takes up the state that [`Explorer::save`] wrote at the start of `bytes`. The start, the goals
    /// and the aim stay those that this explorer was given.
    ///
    /// # Errors
    /// If they are no such state. The explorer is then unchanged.
    pub fn restore(&mut self, bytes: &[u8]) -> Result<(), RestoreError> {
        let (flags, walls) = open(bytes, self.size())?;
        self.wave.chart.blank();
        for (cell, square) in self.wave.chart.squares.iter_mut().enumerate() {
            let pair = walls.get(cell / 2).copied().unwrap_or_default();
            let own = usize::from(pair) >> (cell as u32 % 2 * WALL_BITS) & WALLS;
            // On a blank chart only the outer wall has its low bit, and it stays closed.
            *square = Q::of(own | ((square.bits() & 0b0101) * 0b11));
        }
        self.wave.forget();
        self.proof.forget();
        (self.has_arrived, self.is_stopped) = (flags & ARRIVED != 0, flags & STOPPED != 0);
        Ok(())
    }
}

fn header_of(size: Size, flags: u8) -> [u8; HEADER_BYTES] {
    let ([a, b, c, d], [e, f, g, h]) = (size.rows().to_le_bytes(), size.cols().to_le_bytes());
    [VERSION, flags, a, b, c, d, e, f, g, h]
}

/// The flags and the walls of a sound state of a maze of `size`.
fn open(bytes: &[u8], size: Size) -> Result<(u8, &[u8]), RestoreError> {
    let &[version, flags, a, b, c, d, e, f, g, h, ..] = bytes else {
        return Err(RestoreError::Damaged);
    };
    let sound = || {
        let stated = Size::new(
            u32::from_le_bytes([a, b, c, d]),
            u32::from_le_bytes([e, f, g, h]),
        );
        let stated = stated.ok()?;
        let (body, checksum) = bytes.get(..state_bytes(stated))?.split_last_chunk()?;
        let is_sound = CHECKSUM.checksum(body) == u32::from_le_bytes(*checksum);
        Some((stated, body.get(HEADER_BYTES..)?)).filter(|_| is_sound)
    };
    match sound() {
        None => Err(RestoreError::Damaged),
        Some(_) if version != VERSION => Err(RestoreError::Version(version)),
        Some((stated, _)) if stated != size => Err(RestoreError::OtherSize),
        Some((_, walls)) => Ok((flags, walls)),
    }
}
