//! Lines, rays and fields of view.

use grelha_core::{Offset, sight};

use crate::arguments::call;
use crate::grid::grelha_grid;
use crate::result::*;
use crate::values::{self, grelha_cell, grelha_shape};

/// Lists the cells nearest to the straight line from `from` to `to`, both included. A short list
/// gets the first of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_sight_line(
    from: grelha_cell,
    to: grelha_cell,
    cells: *mut grelha_cell,
    capacity: usize,
    count: *mut usize,
) -> grelha_result {
    call(|arguments| {
        // No grid holds such a cell, which is most likely a negative number.
        if from.row.max(from.col).max(to.row).max(to.col) >= grelha_core::Size::MAX_CELLS {
            return Err(GRELHA_OUTSIDE);
        }
        let list = arguments.list(cells, capacity, count)?;
        list.fill(sight::line(from.into(), to.into()))
    })
}

/// Gives the first clear cell on the line from `from` to the place `down` and `right` of it, or
/// `GRELHA_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_sight_cast(
    floor: *const grelha_grid,
    from: grelha_cell,
    down: i32,
    right: i32,
    obstacle: *mut grelha_cell,
) -> grelha_result {
    call(|arguments| {
        let (floor, obstacle) = (arguments.grid(floor)?, arguments.output(obstacle)?);
        let hit = sight::cast(floor, from.into(), Offset { down, right })?;
        obstacle.write(hit.ok_or(GRELHA_NONE)?.into());
        Ok(())
    })
}

/// Sets in `seen` the cells within `shape` of `eye` that it can see, obstacles included. It clears
/// none. Of two floor cells, each sees the other or neither does.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_sight_view(
    floor: *const grelha_grid,
    eye: grelha_cell,
    shape: grelha_shape,
    radius: u32,
    seen: *mut grelha_grid,
) -> grelha_result {
    call(|arguments| {
        let (floor, mut seen) = (arguments.grid(floor)?, arguments.grid_mut(seen)?);
        let range = values::shape(shape, radius)?;
        Ok(sight::field_of_view(
            floor,
            eye.into(),
            range,
            seen.view_mut(),
        )?)
    })
}
