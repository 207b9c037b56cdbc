//! Kernels for the small mazes of firmware, where a row is one word.
//!
//! They are measured in instructions, on a CPU with eight registers and no divide or bit scan,
//! and have no tiles to load. The fields are compiled for the two sizes of micromouse contests:
//! with a side that is a constant power of two, no index needs a check or a test for wrapping.

mod classic;
mod folded;
mod linked;
mod reach;

pub(super) use classic::Classic;
pub(super) use reach::Rows;

use super::jobs::containing;
use super::{Distance, Field, Method, SearchError, Terrain};
use crate::{Cell, Maze, SizeMismatch, Topology, Word};

/// [`Search::field`](super::Search::field) for a maze of 16 by 16 or 32 by 32, the sizes of
/// micromouse contests.
///
/// It needs no workspace and no queue, and links only the kernels for that one size. The length of
/// `distances` says which; any other does not compile.
///
/// ```
/// use grelha_core::search::{Distance, contest_field};
/// use grelha_core::{Cell, Col, Maze, Row, Size, Topology};
///
/// const SIZE: Size = Size::of::<16, 16>();
/// let maze = Maze::open(SIZE, Topology::Bounded, [[0; SIZE.words()]; 2])?;
/// let mut distances = [None; SIZE.area()];
/// let field = contest_field(&maze, &[Cell::new(Row(7), Col(7))], &mut distances)?;
/// assert_eq!(field.get(Cell::ORIGIN), Some(Distance::new(14)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the maze is of another size, or a source is outside it.
#[inline]
pub fn contest_field<'a, const AREA: usize>(
    maze: &'a Maze<impl AsRef<[Word]>>,
    sources: &[Cell],
    distances: &'a mut [Option<Distance>; AREA],
) -> Result<Field<'a>, SearchError> {
    const {
        assert!(
            AREA == 256 || AREA == 1024,
            "a contest maze has 256 or 1024 cells"
        )
    };
    let terrain = containing(maze, sources)?;
    let method = if AREA == 256 {
        field_of_16(&terrain, sources, distances, None)
    } else {
        field_of_32(&terrain, sources, distances, None)
    };
    method.ok_or(SizeMismatch)?;
    Ok(Field { terrain, distances })
}

/// Writes the field of a maze of 16 by 16 and says how, unless `forced` rules that out.
#[inline(always)]
pub(super) fn field_of_16(
    terrain: &Terrain<'_>,
    sources: &[Cell],
    distances: &mut [Option<Distance>],
    forced: Option<Method>,
) -> Option<Method> {
    let (maze, distances) = Square::of(terrain).zip(distances.first_chunk_mut())?;
    if forced.map_or(folded::is_open(maze), |method| method == Method::Rows)
        && let Some(start) = folded::Start::new(sources)
    {
        folded::field(maze, &start, distances, |_| false);
        return Some(Method::Rows);
    }
    matches!(forced, None | Some(Method::Cells))
        .then(|| linked::field(maze, sources, distances))?;
    Some(Method::Cells)
}

/// Likewise for 32 by 32.
#[inline(always)]
pub(super) fn field_of_32(
    terrain: &Terrain<'_>,
    sources: &[Cell],
    distances: &mut [Option<Distance>],
    forced: Option<Method>,
) -> Option<Method> {
    let (maze, distances) = Square::of(terrain).zip(distances.first_chunk_mut())?;
    matches!(forced, None | Some(Method::Cells))
        .then(|| linked::field::<32, 1024>(maze, sources, distances))?;
    Some(Method::Cells)
}

/// The planes of a maze of `SIDE` by `SIDE` cells, with `SIDE` a power of two up to 32.
#[derive(Clone, Copy)]
struct Square<'a, const SIDE: usize> {
    west: &'a [Word; SIDE],
    north: &'a [Word; SIDE],
    wraps: bool,
}

impl<'a, const SIDE: usize> Square<'a, SIDE> {
    /// The terrain, if it is a maze of this size.
    #[inline(always)]
    fn of(terrain: &Terrain<'a>) -> Option<Self> {
        let size = terrain.size();
        if (size.rows() as usize, size.cols() as usize) != (SIDE, SIDE) {
            return None;
        }
        let [west, north] = terrain.planes()?;
        Some(Self {
            west: west.first_chunk()?,
            north: north.first_chunk()?,
            wraps: terrain.topology() == Topology::Torus,
        })
    }

    /// The open ways to the west in `row`.
    #[inline(always)]
    fn west(&self, row: usize) -> u32 {
        low_half(self.west[row % SIDE]) & !u32::from(!self.wraps)
    }

    /// The open ways to the north in `row`. The row after the last is the first.
    #[inline(always)]
    fn north(&self, row: usize) -> u32 {
        if self.wraps || !row.is_multiple_of(SIDE) {
            low_half(self.north[row % SIDE])
        } else {
            0
        }
    }
}

#[inline(always)]
#[allow(clippy::unnecessary_cast, reason = "a word may be wider")]
fn low_half(row: Word) -> u32 {
    row as u32
}
