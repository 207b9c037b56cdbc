//! Straight lines between the centres of cells.

use super::{Direction, Map, RouteError};
use crate::{Cell, Col, Row};

/// Whether the line between the centres of two cells touches no blocked cell, not even at a corner.
///
/// ```
/// # use grelha_core::{*, weighted::*};
/// # let at = |row, col| Cell::new(Row(row), Col(col));
/// let floor = grid!('.'; "..#.", "....");
/// assert!(in_sight(&floor, at(0, 0), at(1, 2)));
/// assert!(!in_sight(&floor, at(0, 0), at(1, 3)));
/// ```
pub fn in_sight(map: &impl Map, from: Cell, to: Cell) -> bool {
    let is_open = |row, col| map.cost(Cell::new(Row(row), Col(col))) != 0;
    let towards = |at: u32, end: u32| if at < end { at + 1 } else { at.wrapping_sub(1) };
    let (mut row, mut col) = (from.row.0, from.col.0);
    let rows = i64::from(row.abs_diff(to.row.0));
    let cols = i64::from(col.abs_diff(to.col.0));
    // Positive if the line leaves this cell for the next column, negative for the next row, and
    // zero through the corner.
    let mut lead = cols - rows;
    while is_open(row, col) {
        if (row, col) == (to.row.0, to.col.0) {
            return true;
        }
        let (next_row, next_col) = (towards(row, to.row.0), towards(col, to.col.0));
        if lead == 0 && !(is_open(next_row, col) && is_open(row, next_col)) {
            return false;
        }
        let was = lead;
        if was >= 0 {
            (col, lead) = (next_col, lead - 2 * rows);
        }
        if was <= 0 {
            (row, lead) = (next_row, lead + 2 * cols);
        }
    }
    false
}

/// Pulls a route taut, and writes its corners at the start of `corners`, both ends included.
///
/// The line is no longer than the route, and no corner could be dropped. If the route keeps to
/// [strict corners](super::Corners::Strict), each corner is [in sight](in_sight) of the next. Costs
/// are not looked at. One entry more than there are moves is always enough.
///
/// ```
/// # use grelha_core::{*, weighted::{*, Direction::*}};
/// # let at = |row, col| Cell::new(Row(row), Col(col));
/// let floor = grid!('.'; "....", "##..", "....");
/// let mut corners = [Cell::ORIGIN; 5];
/// let line = waypoints(&floor, at(0, 0), &[East, East, SouthEast, South], &mut corners)?;
/// assert_eq!(line, [at(0, 0), at(0, 2), at(2, 3)]);
/// # Ok::<(), RouteError>(())
/// ```
///
/// # Errors
/// If the route leaves the map, or `corners` is too short.
pub fn waypoints<'a>(
    map: &impl Map,
    from: Cell,
    moves: &[Direction],
    corners: &'a mut [Cell],
) -> Result<&'a [Cell], RouteError> {
    let short = RouteError::ShortOutput {
        needed: moves.len() + 1,
    };
    let (mut cell, mut count) = (from, 0);
    let mut legs = moves.chunk_by(|one, next| one == next);
    loop {
        map.size().index(cell)?;
        while let Some(&[.., before, _]) = corners.get(..count)
            && in_sight(map, before, cell)
        {
            count -= 1;
        }
        *corners.get_mut(count).ok_or(short)? = cell;
        count += 1;
        match legs.next() {
            Some(leg @ [way, ..]) => cell = way.after(cell, leg.len() as u32),
            _ => return corners.get(..count).ok_or(short),
        }
    }
}
