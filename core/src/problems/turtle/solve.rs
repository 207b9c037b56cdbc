//! From a request to its answer, on a board and on a desktop.

use super::{Answer, Matches, Question, Request, Statistics};
use super::{draw, draw_roomy, draw_roomy_words, walk};
use crate::grid::transpose;
use crate::machine::room::Room;
use crate::machine::word::{WORD_BITS, WORD_BYTES};
use crate::pattern::{self, Roomy};
use crate::wire::{Plane, Sink, start_run};
use crate::{Cell, Grid, GridMut, GridRef, NoRoom, Size, Word};

/// The words of scratch that [`solve`] needs for a grid of `size` and a pattern, if there is one.
pub const fn solve_words(size: Size, pattern: Option<Size>) -> usize {
    match pattern {
        Some(pattern) => size.words() + pattern.words(),
        None => size.words(),
    }
}

/// Answers `request` with the least code. Only a drawing takes room in `sink`.
///
/// ```
/// use grelha_core::Size;
/// use grelha_core::turtle::{self, Instruction::*, Question, Request};
/// use grelha_core::wire::{List, Shelf};
///
/// const SIZE: Size = Size::of::<4, 5>();
/// let mut bytes = [0; 16];
/// let mut shelf = Shelf::new(&mut bytes);
/// let program = List::pack([PenDown, Forward(4)], &mut shelf)?;
/// let request = Request { question: Question::Statistics, size: SIZE, program, pattern: None };
///
/// let answer = turtle::solve(request, &mut [0; turtle::solve_words(SIZE, None)], shelf)?;
/// assert_eq!(answer.statistics.percentage(SIZE), 25);
/// # Ok::<(), grelha_core::NoRoom>(())
/// ```
///
/// # Errors
/// If `scratch` is shorter than [`solve_words`], or the sink runs out of room.
pub fn solve<'a>(
    request: Request<'_>,
    scratch: &mut [Word],
    sink: impl Sink<'a>,
) -> Result<Answer<'a>, NoRoom> {
    let (paper, spare) = scratch
        .split_at_mut_checked(request.size.words())
        .ok_or(NoRoom)?;
    let mut grid = Grid::new(request.size, paper)?;
    draw(grid.view_mut(), request.program);
    let matches = match request.pattern {
        None => None,
        Some(plane) => {
            let pattern = plane.unpack(spare)?;
            Some(Matches {
                count: pattern::count(grid.view(), pattern.view()) as u32,
                first: pattern::first(grid.view(), pattern.view()),
            })
        }
    };
    answer(request, grid.view(), matches, sink)
}

/// The words of scratch that [`solve_roomy`] needs: some two bits a cell whatever the grid's shape,
/// and what [`Roomy`] needs for the pattern.
pub const fn solve_roomy_words(size: Size, pattern: Option<Size>) -> usize {
    let narrow = is_narrow(size);
    let paper = transposed_if(narrow, size);
    let searching = match pattern {
        Some(pattern) if fits(pattern, size) => {
            let pattern = transposed_if(narrow, pattern);
            pattern.words().saturating_add(Roomy::words(paper, pattern))
        }
        _ => 0,
    };
    let drawing = draw_roomy_words(paper);
    let spare = if drawing > searching {
        drawing
    } else {
        searching
    };
    paper.words().saturating_add(spare)
}

/// [`solve`], with [`draw_roomy`] and [`Roomy`] pattern search.
///
/// # Errors
/// If `scratch` is shorter than [`solve_roomy_words`], or the sink runs out of room.
pub fn solve_roomy<'a>(
    request: Request<'_>,
    scratch: &mut [Word],
    sink: impl Sink<'a>,
) -> Result<Answer<'a>, NoRoom> {
    let size = transposed_if(is_narrow(request.size), request.size);
    let (paper, spare) = scratch.split_at_mut_checked(size.words()).ok_or(NoRoom)?;
    let mut grid = Grid::new(size, paper)?;
    if is_narrow(request.size) {
        return solve_transposed(request, grid, spare, sink);
    }
    draw_roomy(grid.view_mut(), request.program, spare)?;
    let matches = match request.pattern {
        Some(plane) if fits(plane.size(), size) => {
            let mut room = Room::new(spare);
            let pattern = plane.unpack(room.take::<Word>(plane.size().words())?)?;
            let mut search = Roomy::new(room.rest());
            let count = search.count(grid.view(), pattern.view())? as u32;
            let first = match count {
                0 => None,
                _ => search.first(grid.view(), pattern.view())?,
            };
            Some(Matches { count, first })
        }
        other => other.map(|_| Matches::default()),
    };
    answer(request, grid.view(), matches, sink)
}

fn answer<'a>(
    request: Request<'_>,
    grid: GridRef<'_>,
    matches: Option<Matches>,
    sink: impl Sink<'a>,
) -> Result<Answer<'a>, NoRoom> {
    let wanted = request.question == Question::Drawing;
    Ok(Answer {
        statistics: Statistics::of(grid),
        matches,
        drawing: wanted.then(|| Plane::pack(grid, sink)).transpose()?,
    })
}

/// Whether a grid is tall and its rows mostly padding, so that it is better kept transposed.
const fn is_narrow(size: Size) -> bool {
    (size.cols() as usize) < WORD_BITS && size.rows() as usize > WORD_BITS
}

const fn transposed_if(narrow: bool, size: Size) -> Size {
    if narrow { size.transposed() } else { size }
}

const fn fits(pattern: Size, size: Size) -> bool {
    pattern.rows() <= size.rows() && pattern.cols() <= size.cols()
}

/// Answers for a narrow grid, in the blank `grid` of the transposed size.
fn solve_transposed<'a>(
    request: Request<'_>,
    mut grid: GridMut<'_>,
    spare: &mut [Word],
    sink: impl Sink<'a>,
) -> Result<Answer<'a>, NoRoom> {
    walk(request.size, request.program, |stroke| {
        stroke.transposed().mark(&mut grid);
    });
    let mirrored = Statistics::of(grid.view());
    let matches = match request.pattern {
        Some(plane) if fits(plane.size(), request.size) => {
            Some(search_transposed(grid.view(), plane, Room::new(spare))?)
        }
        other => other.map(|_| Matches::default()),
    };
    let wanted = request.question == Question::Drawing;
    Ok(Answer {
        statistics: Statistics {
            marked: mirrored.marked,
            empty_rows: mirrored.empty_cols,
            empty_cols: mirrored.empty_rows,
        },
        matches,
        drawing: wanted
            .then(|| pack_transposed(grid.view(), sink))
            .transpose()?,
    })
}

fn search_transposed(
    grid: GridRef<'_>,
    plane: Plane<'_>,
    mut room: Room<'_>,
) -> Result<Matches, NoRoom> {
    let size = plane.size().transposed();
    let mut pattern = Grid::new(size, room.take::<Word>(size.words())?)?;
    for cell in size.cells() {
        let set = plane.get(cell.transposed());
        pattern.set(cell, set).map_err(|_| NoRoom)?;
    }
    let mut search = Roomy::new(room.rest());
    let cells = search.all(grid, pattern.view())?.map(Cell::transposed);
    Ok(cells.fold(Matches::default(), |seen, cell| Matches {
        count: seen.count + 1,
        first: Some(seen.first.map_or(cell, |first| first.min(cell))),
    }))
}

/// The plane whose transpose is `grid`, which has fewer rows than a word has bits.
fn pack_transposed<'a>(grid: GridRef<'_>, mut sink: impl Sink<'a>) -> Result<Plane<'a>, NoRoom> {
    let (size, stride) = (grid.size().transposed(), grid.size().row_words());
    let rows = (0..stride).flat_map(|word| {
        let mut square = transpose::gather(grid.words(), stride, word);
        transpose::transpose_square(&mut square);
        square
    });
    start_run(&mut sink);
    let written = rows
        .take(size.rows() as usize)
        .try_for_each(|row| sink.append(&row.to_le_bytes()[..size.row_bytes().min(WORD_BYTES)]));
    let bytes = sink.seal();
    written.and(Plane::new(size, bytes).map_err(|_| NoRoom))
}
