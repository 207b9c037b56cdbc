//! The bytes of an index. Every number is little-endian and nothing is aligned, so the same bytes
//! serve any machine, from anywhere in memory.
//!
//! ```text
//! header | jumps | blocks | ranks | nodes | edges | tops | labels | ends of labels
//! ```

use core::ops::Range;

use bytemuck::Pod;
use crc::{CRC_32_ISO_HDLC, Crc, Table};

use super::error::IndexError;
use super::hierarchy::Hierarchy;
use super::jumps::Jumps;
use super::key;
use super::labels::Labels;
use crate::machine::word::{WORD_BITS, WORD_BYTES};
use crate::search::Terrain;
use crate::weighted::{Corners, Moves, Rules};
use crate::{NoRoom, Size};

pub(super) const VERSION: u32 = 1;

const MAGIC: [u8; 4] = *b"grlx";
const MOVES: [Moves; 3] = [Moves::Octile, Moves::King, Moves::Four];
const CORNERS: [Corners; 3] = [Corners::Strict, Corners::Cut, Corners::Squeeze];

/// Sixteen tables are five times as fast as one, but too much flash for a board.
static CRC: Crc<u32, Table<TABLES>> = Crc::<u32, Table<TABLES>>::new(&CRC_32_ISO_HDLC);
const TABLES: usize = if WORD_BITS == 64 { 16 } else { 1 };

/// The magic, the version, the checksum of all that follows it, and a [`Header`].
pub(super) type Preamble = [[u8; 4]; 15];
const CHECKSUM: Range<usize> = 8..12;

/// What an index is of, and how long its parts are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) size: Size,
    pub(super) rules: Rules,
    /// The [`digest`] of the map.
    pub(super) map: u32,
    pub(super) corners: usize,
    pub(super) edges: usize,
    pub(super) edge_bytes: usize,
    pub(super) components: usize,
    /// The most corners on any way up the hierarchy.
    pub(super) height: usize,
    /// How many corners have labels, from the highest down, and the entries in all of those.
    pub(super) labelled: usize,
    pub(super) entries: usize,
}

/// A checksum of what can be walked on `terrain`, whatever the size of a word.
pub(super) fn digest(terrain: &Terrain<'_>) -> u32 {
    let (size, mut digest) = (terrain.size(), CRC.digest());
    for row in 0..size.rows() as usize {
        for word in 0..size.row_words() {
            let ways = terrain.ways(row, word);
            let planes =
                [terrain.cells(row, word), ways.west, ways.north].map(|bits| bits.to_le_bytes());
            for byte in 0..WORD_BYTES.min(size.row_bytes() - word * WORD_BYTES) {
                digest.update(&planes.map(|bytes| bytes[byte]));
            }
        }
    }
    digest.finalize()
}

/// Cuts `count` items off the front of the bytes that are being written.
pub(super) fn carve<'a, T: Pod>(
    bytes: &mut &'a mut [u8],
    count: usize,
) -> Result<&'a mut [T], NoRoom> {
    let items = bytes
        .split_off_mut(..count.saturating_mul(size_of::<T>()))
        .ok_or(NoRoom)?;
    bytemuck::try_cast_slice_mut(items).map_err(|_| NoRoom)
}

fn take<'a, T: Pod>(bytes: &mut &'a [u8], count: usize) -> Result<&'a [T], IndexError> {
    let items = bytes.split_off(..count.saturating_mul(size_of::<T>()));
    items
        .and_then(|items| bytemuck::try_cast_slice(items).ok())
        .ok_or(IndexError::Damaged)
}

/// Writes the preamble of an index whose parts are in place.
pub(super) fn seal(header: Header, bytes: &mut [u8]) -> Result<(), NoRoom> {
    let Header { size, rules, .. } = header;
    let numbers = [
        size.rows() as usize,
        size.cols() as usize,
        MOVES
            .iter()
            .take_while(|&&moves| moves != rules.moves)
            .count(),
        CORNERS
            .iter()
            .take_while(|&&corners| corners != rules.corners)
            .count(),
        header.map as usize,
        header.corners,
        header.edges,
        header.edge_bytes,
        header.components,
        header.height,
        header.labelled,
        header.entries,
    ];
    let start = [MAGIC, VERSION.to_le_bytes(), [0; 4]];
    let fields = start
        .into_iter()
        .chain(numbers.map(|number| (number as u32).to_le_bytes()));
    fields
        .zip(bytes.as_chunks_mut().0)
        .for_each(|(field, place)| *place = field);
    let checksum = Parts::of(bytes).map_err(|_| NoRoom)?.checksum();
    bytes[CHECKSUM].copy_from_slice(&checksum);
    Ok(())
}

/// Views of an index's bytes.
#[derive(Clone, Copy)]
pub(super) struct Parts<'a> {
    pub(super) header: Header,
    pub(super) jumps: Jumps<'a>,
    pub(super) hierarchy: Hierarchy<'a>,
    pub(super) labels: Labels<'a>,
    /// All of it, without whatever followed.
    pub(super) bytes: &'a [u8],
}

impl<'a> Parts<'a> {
    /// Finds the parts of the index at the start of `whole`, and reads none of them.
    pub(super) fn of(whole: &'a [u8]) -> Result<Self, IndexError> {
        let bytes = &mut &*whole;
        let &[MAGIC, version] = take(bytes, 2)? else {
            return Err(IndexError::Damaged);
        };
        if version != VERSION.to_le_bytes() {
            return Err(IndexError::Version(u32::from_le_bytes(version)));
        }
        let header = take(bytes, 13)?
            .first_chunk()
            .and_then(Header::read)
            .ok_or(IndexError::Damaged)?;
        let Header { size, corners, .. } = header;
        let jumps = Jumps {
            size,
            diagonal: key::diagonal(header.rules.moves),
            jumps: take(bytes, size.area())?,
            blocks: take(bytes, size.area().div_ceil(32))?,
        };
        let hierarchy = Hierarchy {
            size,
            ranks: take(bytes, corners)?,
            nodes: take(bytes, corners + 1)?,
            edges: take(bytes, header.edges.saturating_mul(header.edge_bytes))?,
            edge_bytes: header.edge_bytes,
            tops: take(bytes, header.components)?,
        };
        let labels = Labels {
            corners,
            entries: take(bytes, header.entries)?,
            ends: take(bytes, header.labelled)?,
        };
        let bytes = whole.get(..whole.len() - bytes.len()).unwrap_or_default();
        Ok(Self {
            header,
            jumps,
            hierarchy,
            labels,
            bytes,
        })
    }

    /// Whether the bytes are as they were sealed.
    pub(super) fn is_whole(&self) -> bool {
        self.bytes.get(CHECKSUM) == Some(&self.checksum()) && self.hierarchy.is_ordered()
    }

    fn checksum(&self) -> [u8; 4] {
        CRC.checksum(self.bytes.get(CHECKSUM.end..).unwrap_or_default())
            .to_le_bytes()
    }
}

impl Header {
    fn read(numbers: &[[u8; 4]; 13]) -> Option<Self> {
        let [_checksum, rows, cols, moves, corners, map, counts @ ..] =
            numbers.map(u32::from_le_bytes);
        let rules = Rules::new(*MOVES.get(moves as usize)?, *CORNERS.get(corners as usize)?);
        let size = Size::new(rows, cols).ok()?;
        let [
            corners,
            edges,
            edge_bytes,
            components,
            height,
            labelled,
            entries,
        ] = counts.map(|count| count as usize);
        (height.max(labelled) <= corners && corners <= size.area()).then_some(Self {
            size,
            rules,
            map,
            corners,
            edges,
            edge_bytes,
            components,
            height,
            labelled,
            entries,
        })
    }
}
