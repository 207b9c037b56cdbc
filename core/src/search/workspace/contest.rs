//! Fields of the two sizes of micromouse contests, which need no workspace.

use super::jobs::containing;
use crate::search::kernels::small::{Square, folded, linked};
use crate::search::policy::{self, Choice, Job};
use crate::search::{Distance, Field, Method, SearchError, Terrain};
use crate::{Cell, Maze, SizeMismatch, Word};

/// [`Search::field`](crate::search::Search::field) for a maze of 16 by 16 or 32 by 32, the sizes of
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
    let choice = policy::lean::choose(Job::Field(sources), &terrain, None);
    let method = if AREA == 256 {
        field_of_16(choice, &terrain, sources, distances)
    } else {
        field_of_32(choice, &terrain, sources, distances)
    };
    method.ok_or(SizeMismatch)?;
    Ok(Field { terrain, distances })
}

/// Writes the field of a maze of 16 by 16 and says how, if `choice` has a method for that.
#[inline(always)]
pub(super) fn field_of_16(
    choice: Choice,
    terrain: &Terrain<'_>,
    sources: &[Cell],
    distances: &mut [Option<Distance>],
) -> Option<Method> {
    let (maze, distances) = Square::of(terrain).zip(distances.first_chunk_mut())?;
    if choice.has(Method::Rows)
        && let Some(start) = folded::Start::new(sources)
    {
        folded::field(maze, &start, distances, |_| false);
        return Some(Method::Rows);
    }
    (choice.has(Method::Cells)).then(|| linked::field(maze, sources, distances))?;
    Some(Method::Cells)
}

/// Likewise for 32 by 32.
#[inline(always)]
pub(super) fn field_of_32(
    choice: Choice,
    terrain: &Terrain<'_>,
    sources: &[Cell],
    distances: &mut [Option<Distance>],
) -> Option<Method> {
    let (maze, distances) = Square::of(terrain).zip(distances.first_chunk_mut())?;
    (choice.has(Method::Cells)).then(|| linked::field::<32, 1024>(maze, sources, distances))?;
    Some(Method::Cells)
}
