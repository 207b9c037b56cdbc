//! Four-way distance fields that need no scratch, and little flash.

use grelha_core::search::{Distance, Lean, Search, Terrain};
use grelha_core::{Cell, Heading, Queue};

use crate::arguments::{Arguments, call};
use crate::grid::grelha_grid;
use crate::maze::grelha_maze;
use crate::result::*;
use crate::values::{self, grelha_cell, grelha_heading, grelha_topology};

/// The most cells of a map for `grelha_maze_field` and `grelha_grid_field`.
pub const GRELHA_FIELD_MOST_CELLS: usize = 32767;

/// It is inlined, so that each caller links the kernel of its own kind of terrain alone.
#[inline(always)]
fn flood<'call>(
    arguments: &mut Arguments<'call>,
    terrain: impl Into<Terrain<'call>> + Copy,
    (sources, source_count): (*const grelha_cell, usize),
    (field, entry_count): (*mut u32, usize),
) -> Outcome {
    let sources = arguments.cells(sources, source_count)?;
    let area = terrain.into().size().area();
    if area > GRELHA_FIELD_MOST_CELLS {
        return Err(GRELHA_BAD_SIZE);
    }
    // Any four bytes are an `Option<Distance>`, which is a `NonZeroU32` or nothing.
    const { assert!(size_of::<Option<Distance>>() == size_of::<u32>()) };
    let start = field.cast::<Option<Distance>>();
    // With so few entries, the compiler leaves out the kernels for larger maps.
    let entries = arguments.slice_mut(start, entry_count.min(GRELHA_FIELD_MOST_CELLS))?;
    Lean::new(&mut [], &mut Queue::<_, 1>::new()).compact_field(terrain, sources, entries)?;
    for index in 0..area {
        // SAFETY: the search has written so many entries, and no longer borrows them.
        unsafe { *field.add(index) = (*start.add(index)).map_or(u32::MAX, Distance::moves) };
    }
    Ok(())
}

/// Writes the first heading from `cell`, clockwise from north, that leads down a field.
#[inline(always)]
pub(crate) fn descend<E: values::Entry>(
    arguments: &mut Arguments<'_>,
    terrain: Terrain<'_>,
    (field, entry_count): (*const E, usize),
    cell: Cell,
    way: *mut grelha_heading,
) -> Outcome {
    let (field, way) = (arguments.slice(field, entry_count)?, arguments.output(way)?);
    let moves = |cell| values::entry(field, terrain.size(), cell).map(E::into);
    let nearer = moves(cell)?.checked_sub(1).ok_or(GRELHA_NONE)?;
    let leads_down = |&way: &Heading| terrain.step(cell, way).map(moves) == Some(Ok(nearer));
    let found = Heading::ALL.into_iter().find(leads_down);
    way.write(found.ok_or(GRELHA_NO_ROUTE)? as u8);
    Ok(())
}

/// Writes the moves from each cell, row after row, to the nearest of `sources`, or `UINT32_MAX` if
/// none can be reached. Above `GRELHA_FIELD_MOST_CELLS`, use `grelha_search_field`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_maze_field(
    maze: *const grelha_maze,
    sources: *const grelha_cell,
    source_count: usize,
    field: *mut u32,
    entry_count: usize,
) -> grelha_result {
    call(|arguments| {
        let maze = arguments.maze(maze)?;
        flood(
            arguments,
            maze,
            (sources, source_count),
            (field, entry_count),
        )
    })
}

/// Gives the first heading from `cell`, clockwise from north, that leads down `field`. At a source
/// it is `GRELHA_NONE`, and where none can be reached, `GRELHA_NO_ROUTE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_maze_way(
    maze: *const grelha_maze,
    field: *const u32,
    entry_count: usize,
    cell: grelha_cell,
    way: *mut grelha_heading,
) -> grelha_result {
    call(|arguments| {
        let terrain = arguments.maze(maze)?.into();
        descend(arguments, terrain, (field, entry_count), cell.into(), way)
    })
}

/// `grelha_maze_field`, between the set cells of a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_field(
    grid: *const grelha_grid,
    topology: grelha_topology,
    sources: *const grelha_cell,
    source_count: usize,
    field: *mut u32,
    entry_count: usize,
) -> grelha_result {
    call(|arguments| {
        let terrain = Terrain::passable(arguments.grid(grid)?, values::topology(topology)?);
        flood(
            arguments,
            terrain,
            (sources, source_count),
            (field, entry_count),
        )
    })
}

/// `grelha_maze_way`, between the set cells of a grid.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_way(
    grid: *const grelha_grid,
    topology: grelha_topology,
    field: *const u32,
    entry_count: usize,
    cell: grelha_cell,
    way: *mut grelha_heading,
) -> grelha_result {
    call(|arguments| {
        let terrain = Terrain::passable(arguments.grid(grid)?, values::topology(topology)?);
        descend(arguments, terrain, (field, entry_count), cell.into(), way)
    })
}
