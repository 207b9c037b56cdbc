//! The index itself: building it, and opening its bytes again.

use core::fmt;

use super::error::IndexError;
use super::format::{self, Parts};
use super::{build, queries::Queries};
use crate::machine::room::Room;
use crate::machine::vector;
use crate::machine::word::WORD_BYTES;
use crate::search::Terrain;
use crate::weighted::{Moves, Rules};
use crate::{Cell, NoRoom, Outside, Size, Topology, Word};

/// All the shortest routes of one map whose passable cells cost 1, in bytes that the caller owns.
///
/// It borrows the map, so the map cannot change under it. Threads may share it, each with
/// [`Queries`] of its own.
#[derive(Clone, Copy)]
pub struct Index<'a> {
    terrain: Terrain<'a>,
    parts: Parts<'a>,
}

impl<'a> Index<'a> {
    /// The version of the bytes that [`Index::build`] writes.
    pub const VERSION: u32 = format::VERSION;

    /// The most cells that an indexed map may have: 4096 by 4096.
    pub const MAX_CELLS: usize = 1 << 24;

    /// The bytes that do for most maps of `size`: 32 a cell.
    ///
    /// Rooms, streets and mazes also fit in 12 to 20, and are then a few times slower to ask. Open
    /// ground strewn with single obstacles can need up to four times as much, and likewise of
    /// [`Index::build_words`]: after [`IndexError::NoRoom`], double both.
    pub const fn bytes(size: Size) -> usize {
        size.area().saturating_add(8).saturating_mul(32)
    }

    /// The scratch words that do for building such an index: 128 bytes a cell, of which most maps
    /// touch a small part.
    pub const fn build_words(size: Size) -> usize {
        Self::bytes(size).saturating_mul(4) / WORD_BYTES
    }

    /// Prepares `terrain`, a grid or a bounded maze, and writes its index at the start of `bytes`.
    ///
    /// # Errors
    /// If `bytes` or `scratch` is too small, or the map is too large or a torus, or `rules` have
    /// diagonal moves and the map has thin walls.
    pub fn build(
        terrain: impl Into<Terrain<'a>>,
        rules: Rules,
        bytes: &'a mut [u8],
        scratch: &mut [Word],
    ) -> Result<Self, IndexError> {
        let terrain = terrain.into();
        write(&terrain, rules, bytes, scratch)?;
        Ok(Self {
            terrain,
            parts: Parts::of(bytes)?,
        })
    }

    /// Uses in place the index at the start of `bytes`, after reading it through once.
    ///
    /// # Errors
    /// If the bytes are damaged or of a later version, or were built for another map.
    pub fn open(terrain: impl Into<Terrain<'a>>, bytes: &'a [u8]) -> Result<Self, IndexError> {
        let (terrain, parts) = (terrain.into(), Parts::of(bytes)?);
        if !parts.is_whole() {
            return Err(IndexError::Damaged);
        }
        check(&terrain, parts.header.rules)?;
        if (parts.header.size, parts.header.map) != (terrain.size(), format::digest(&terrain)) {
            return Err(IndexError::OtherMap);
        }
        Ok(Self { terrain, parts })
    }

    /// The bytes to save. They are the same on every machine.
    pub const fn as_bytes(&self) -> &'a [u8] {
        self.parts.bytes
    }

    /// The rules that it was built for.
    pub const fn rules(&self) -> Rules {
        self.parts.header.rules
    }

    /// Whether there is a route between two cells. It needs no scratch, and makes no search.
    ///
    /// # Errors
    /// If a cell lies outside the map.
    pub fn connects(&self, from: Cell, to: Cell) -> Result<bool, Outside> {
        let Parts {
            jumps, hierarchy, ..
        } = &self.parts;
        let component = |cell| {
            let mut link = None;
            jumps.links(jumps.size.index(cell)?, |corner, _| link = Some(corner));
            Ok(link.map(|corner| hierarchy.component(hierarchy.rank(corner))))
        };
        Ok(match (component(from)?, component(to)?) {
            (Some(first), Some(second)) => first == second,
            // A cell with no link sees its whole component.
            (None, _) => self.terrain.is_passable(from) && jumps.is_direct(from, to),
            (_, None) => jumps.is_direct(to, from),
        })
    }

    /// The scratch words that [`Index::queries`] needs: 8 bytes for each corner of the map, or
    /// up to 56 where some have no label.
    pub fn query_words(&self) -> usize {
        Queries::words(&self.parts)
    }

    /// A way to ask for costs and routes, over `words`, whatever they hold.
    ///
    /// # Errors
    /// If there are fewer than [`Index::query_words`].
    pub fn queries<'w>(&self, words: &'w mut [Word]) -> Result<Queries<'w>, NoRoom>
    where
        'a: 'w,
    {
        Queries::new(self.terrain, self.parts, words)
    }
}

impl fmt::Debug for Index<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Index").field(&self.parts.header).finish()
    }
}

fn check(terrain: &Terrain<'_>, rules: Rules) -> Result<(), IndexError> {
    if terrain.size().area() > Index::MAX_CELLS {
        Err(IndexError::TooLarge)
    } else if terrain.topology() == Topology::Torus {
        Err(IndexError::Torus)
    } else if terrain.planes().is_some() && rules.moves != Moves::Four {
        Err(IndexError::ThinWalls)
    } else {
        Ok(())
    }
}

fn write(
    terrain: &Terrain<'_>,
    rules: Rules,
    bytes: &mut [u8],
    scratch: &mut [Word],
) -> Result<(), IndexError> {
    check(terrain, rules)?;
    let ample = Index::bytes(terrain.size());
    Ok(vector::run(
        #[inline(always)]
        || build::write(terrain, rules, bytes, ample, Room::new(scratch)),
    )?)
}
