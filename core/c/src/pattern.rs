//! Finding a small grid inside a large one.

use grelha_core::pattern::Masked;

use crate::arguments::{Arguments, call};
use crate::grid::grelha_grid;
use crate::result::*;
use crate::values::{self, grelha_cell, grelha_heading};

/// What to look for. A match lies wholly inside the grid, and is named by its top left cell there.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct grelha_pattern {
    /// The cells that must be set, and those that must be clear.
    pub cells: *const grelha_grid,
    /// The cells that do not matter, in a grid of the same size, or NULL if all do.
    pub ignored: *const grelha_grid,
    /// Where the top of the pattern faces.
    pub heading: grelha_heading,
}

impl<'call> Arguments<'call> {
    fn pattern(&mut self, pattern: *const grelha_pattern) -> Outcome<Masked<'call>> {
        let pattern = self.value(pattern)?;
        let cells = self.grid(pattern.cells)?;
        let masked = match pattern.ignored.is_null() {
            true => cells.into(),
            false => Masked::new(cells, self.grid(pattern.ignored)?)?,
        };
        Ok(masked.facing(values::heading(pattern.heading)?))
    }
}

/// Gives the first match in reading order, or `GRELHA_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_pattern_first(
    grid: *const grelha_grid,
    pattern: *const grelha_pattern,
    first: *mut grelha_cell,
) -> grelha_result {
    call(|arguments| {
        let (grid, pattern) = (arguments.grid(grid)?, arguments.pattern(pattern)?);
        let first = arguments.output(first)?;
        first.write(pattern.first(grid).ok_or(GRELHA_NONE)?.into());
        Ok(())
    })
}

/// Counts the matches, which may overlap.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_pattern_count(
    grid: *const grelha_grid,
    pattern: *const grelha_pattern,
    count: *mut usize,
) -> grelha_result {
    call(|arguments| {
        let (grid, pattern) = (arguments.grid(grid)?, arguments.pattern(pattern)?);
        arguments.output(count)?.write(pattern.count(grid));
        Ok(())
    })
}

/// Lists the matches in reading order. A short list gets the first of them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_pattern_find(
    grid: *const grelha_grid,
    pattern: *const grelha_pattern,
    cells: *mut grelha_cell,
    capacity: usize,
    count: *mut usize,
) -> grelha_result {
    call(|arguments| {
        let (grid, pattern) = (arguments.grid(grid)?, arguments.pattern(pattern)?);
        arguments
            .list(cells, capacity, count)?
            .fill(pattern.all(grid))
    })
}
