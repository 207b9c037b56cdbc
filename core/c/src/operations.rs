//! Operations on whole grids and on rectangles of them.

use grelha_core::{Offset, Word};

use crate::arguments::call;
use crate::grid::grelha_grid;
use crate::result::*;
use crate::values::{self, grelha_cell, grelha_heading, grelha_rect, grelha_shape};

/// `GRELHA_COPY`, `GRELHA_AND`, `GRELHA_OR`, `GRELHA_XOR` or `GRELHA_AND_NOT`.
pub type grelha_blend = u8;
/// Blend: take the source's cells.
pub const GRELHA_COPY: grelha_blend = 0;
/// Blend: keep the cells that are set in the source too.
pub const GRELHA_AND: grelha_blend = 1;
/// Blend: set the cells that are set in the source.
pub const GRELHA_OR: grelha_blend = 2;
/// Blend: flip the cells that are set in the source.
pub const GRELHA_XOR: grelha_blend = 3;
/// Blend: clear the cells that are set in the source.
pub const GRELHA_AND_NOT: grelha_blend = 4;

/// Sets or clears every cell of `part`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_fill(
    grid: *mut grelha_grid,
    part: *const grelha_rect,
    value: bool,
) -> grelha_result {
    call(|arguments| {
        let mut grid = arguments.grid_mut(grid)?;
        grid.fill_rect(arguments.part(part, grid.size())?, value);
        Ok(())
    })
}

/// Clears the cells that are set, and sets the others.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_invert(grid: *mut grelha_grid) -> grelha_result {
    call(|arguments| arguments.grid_mut(grid).map(|mut grid| grid.invert()))
}

/// Blends into `grid` another of its size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_blend(
    grid: *mut grelha_grid,
    blend: grelha_blend,
    source: *const grelha_grid,
) -> grelha_result {
    call(|arguments| {
        let (mut grid, source) = (arguments.grid_mut(grid)?, arguments.grid(source)?);
        Ok(match blend {
            GRELHA_COPY => grid.copy_from(&source),
            GRELHA_AND => grid.and(&source),
            GRELHA_OR => grid.or(&source),
            GRELHA_XOR => grid.xor(&source),
            GRELHA_AND_NOT => grid.and_not(&source),
            _ => return Err(GRELHA_BAD_VALUE),
        }?)
    })
}

/// Blends `part` of `source` into `grid`, at row `top` and column `left`. What lies outside either
/// grid is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_blend_rect(
    grid: *mut grelha_grid,
    blend: grelha_blend,
    source: *const grelha_grid,
    part: *const grelha_rect,
    top: i32,
    left: i32,
) -> grelha_result {
    call(|arguments| {
        let (mut grid, source) = (arguments.grid_mut(grid)?, arguments.grid(source)?);
        let rule: fn(Word, Word) -> Word = match blend {
            GRELHA_COPY => |_, theirs| theirs,
            GRELHA_AND => |ours, theirs| ours & theirs,
            GRELHA_OR => |ours, theirs| ours | theirs,
            GRELHA_XOR => |ours, theirs| ours ^ theirs,
            GRELHA_AND_NOT => |ours, theirs| ours & !theirs,
            _ => return Err(GRELHA_BAD_VALUE),
        };
        let to = Offset {
            down: top,
            right: left,
        };
        grid.blend_rect(&source, arguments.part(part, source.size())?, to, rule);
        Ok(())
    })
}

/// Moves every cell `down` and `right`. Those that leave are lost, and those that enter are clear.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_shift(
    grid: *mut grelha_grid,
    down: i32,
    right: i32,
) -> grelha_result {
    call(|arguments| {
        arguments.grid_mut(grid)?.shift(Offset { down, right });
        Ok(())
    })
}

/// Reverses the order of the rows, of the columns, or of both.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_flip(
    grid: *mut grelha_grid,
    top_to_bottom: bool,
    left_to_right: bool,
) -> grelha_result {
    call(|arguments| {
        let mut grid = arguments.grid_mut(grid)?;
        if top_to_bottom {
            grid.flip_top_to_bottom();
        }
        if left_to_right {
            grid.flip_left_to_right();
        }
        Ok(())
    })
}

/// Writes to `target` the grid with its rows as columns.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_transpose(
    grid: *const grelha_grid,
    target: *mut grelha_grid,
) -> grelha_result {
    call(|arguments| {
        let (grid, mut target) = (arguments.grid(grid)?, arguments.grid_mut(target)?);
        Ok(grid.transpose_into(&mut target)?)
    })
}

/// Writes to `target` the grid, turned so that its top faces `heading`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_turn(
    grid: *const grelha_grid,
    heading: grelha_heading,
    target: *mut grelha_grid,
) -> grelha_result {
    call(|arguments| {
        let (grid, mut target) = (arguments.grid(grid)?, arguments.grid_mut(target)?);
        Ok(grid.turn_into(values::heading(heading)?, &mut target)?)
    })
}

/// Writes to `target` the cells that have a set cell within `shape` of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_grow(
    grid: *const grelha_grid,
    shape: grelha_shape,
    radius: u32,
    target: *mut grelha_grid,
) -> grelha_result {
    call(|arguments| {
        let (grid, mut target) = (arguments.grid(grid)?, arguments.grid_mut(target)?);
        Ok(grid.grow_into(values::shape(shape, radius)?, &mut target)?)
    })
}

/// Writes to `target` the cells that have no clear cell within `shape` of them. What lies outside
/// the grid counts as set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_shrink(
    grid: *const grelha_grid,
    shape: grelha_shape,
    radius: u32,
    target: *mut grelha_grid,
) -> grelha_result {
    call(|arguments| {
        let (grid, mut target) = (arguments.grid(grid)?, arguments.grid_mut(target)?);
        Ok(grid.shrink_into(values::shape(shape, radius)?, &mut target)?)
    })
}

/// Writes to `target` the set cells of `grid` that have one of `other`'s within `shape` of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_border(
    grid: *const grelha_grid,
    other: *const grelha_grid,
    shape: grelha_shape,
    radius: u32,
    target: *mut grelha_grid,
) -> grelha_result {
    call(|arguments| {
        let (grid, other) = (arguments.grid(grid)?, arguments.grid(other)?);
        let mut target = arguments.grid_mut(target)?;
        Ok(grid.border_into(&other, values::shape(shape, radius)?, &mut target)?)
    })
}

/// Gives the bounding box of the cells that are set, or `GRELHA_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_bounds(
    grid: *const grelha_grid,
    bounds: *mut grelha_rect,
) -> grelha_result {
    call(|arguments| {
        let (grid, bounds) = (arguments.grid(grid)?, arguments.output(bounds)?);
        bounds.write(grid.bounds().ok_or(GRELHA_NONE)?.into());
        Ok(())
    })
}

/// Counts the cells of `part` that are set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_count(
    grid: *const grelha_grid,
    part: *const grelha_rect,
    count: *mut usize,
) -> grelha_result {
    call(|arguments| {
        let grid = arguments.grid(grid)?;
        let part = arguments.part(part, grid.size())?;
        arguments.output(count)?.write(grid.count_in(part));
        Ok(())
    })
}

/// Lists the cells of `part` that are set, row after row. A short list gets the first of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_find(
    grid: *const grelha_grid,
    part: *const grelha_rect,
    cells: *mut grelha_cell,
    capacity: usize,
    count: *mut usize,
) -> grelha_result {
    call(|arguments| {
        let grid = arguments.grid(grid)?;
        let part = arguments.part(part, grid.size())?;
        arguments
            .list(cells, capacity, count)?
            .fill(grid.ones_in(part))
    })
}
