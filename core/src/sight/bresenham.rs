//! Bresenham's line, and rays along it.

use core::iter;

use crate::{Cell, GridRef, Offset, Outside};

/// The cells nearest to the straight line from `from` to `to`, both included.
///
/// There is one for each row or for each column, whichever are more. The line back has the same
/// cells: where two are equally near, the upper or the left one is taken.
///
/// ```
/// use grelha_core::{Cell, Col, Row, sight};
///
/// let line = sight::line(Cell::ORIGIN, Cell::new(Row(1), Col(3)));
/// assert!(line.map(|cell| (cell.row.0, cell.col.0)).eq([(0, 0), (0, 1), (1, 2), (1, 3)]));
/// ```
pub fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> + Clone {
    let leg = |from: u32, to: u32| Leg::new(from.abs_diff(to), to < from);
    let legs = [leg(from.row.0, to.row.0), leg(from.col.0, to.col.0)];
    iter::once(from).chain(steps(from, legs))
}

/// The cells that a ray enters on the [`line()`] from `from` to the place `reach` away.
///
/// It ends there, or with the first obstacle, or at the edge of the grid. It may slip between two
/// obstacles that touch at a corner.
///
/// # Errors
/// If `from` lies outside.
pub fn ray(
    floor: GridRef<'_>,
    from: Cell,
    reach: Offset,
) -> Result<impl Iterator<Item = Cell> + Clone, Outside> {
    floor.size().index(from)?;
    let legs = [reach.down, reach.right].map(|by| Leg::new(by.unsigned_abs(), by < 0));
    let mut is_free = true;
    Ok(steps(from, legs).take_while(move |&cell| {
        let enters = is_free && floor.size().contains(cell);
        is_free = floor.get(cell);
        enters
    }))
}

/// The obstacle that ends a [`ray`], if one does.
///
/// ```
/// use grelha_core::{Cell, Col, Offset, Row, grid, sight};
///
/// let hall = grid!('.'; "...#.#");
/// let echo = |right| sight::cast(hall, Cell::ORIGIN, Offset { down: 0, right });
/// assert_eq!(echo(9)?, Some(Cell::new(Row(0), Col(3))));
/// assert_eq!((echo(2)?, echo(-9)?), (None, None));
/// # Ok::<(), grelha_core::Outside>(())
/// ```
///
/// # Errors
/// If `from` lies outside.
pub fn cast(floor: GridRef<'_>, from: Cell, reach: Offset) -> Result<Option<Cell>, Outside> {
    let last = ray(floor, from, reach)?.last();
    Ok(last.filter(|&cell| !floor.get(cell)))
}

/// How far a line goes along one axis, and which way.
#[derive(Clone, Copy)]
struct Leg {
    length: u32,
    step: i32,
}

impl Leg {
    fn new(length: u32, is_backwards: bool) -> Self {
        let step = if is_backwards { -1 } else { 1 };
        Self { length, step }
    }
}

/// The cells of a line after its first. One above or left of the origin wraps to beyond every grid.
fn steps(mut cell: Cell, [down, right]: [Leg; 2]) -> impl Iterator<Item = Cell> + Clone {
    let longer = down.length.max(right.length);
    // Each leg moves when it has used up its slack. Half a cell is rounded towards the origin.
    let mut slack = [down, right].map(|leg| longer.saturating_sub((leg.step < 0).into()) / 2);
    let advance = move |at: &mut u32, slack: &mut u32, leg: Leg| {
        if *slack < leg.length {
            *slack += longer - leg.length;
            *at = at.wrapping_add_signed(leg.step);
        } else {
            *slack -= leg.length;
        }
    };
    (0..longer).map(move |_| {
        advance(&mut cell.row.0, &mut slack[0], down);
        advance(&mut cell.col.0, &mut slack[1], right);
        cell
    })
}
