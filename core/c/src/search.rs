//! Four-way searches, in which every move costs 1.

use core::mem::MaybeUninit;

use grelha_core::search::{Lean, Search, SearchError, Terrain, Visit};
use grelha_core::{Cell, Heading, Queue, Size, Topology, Word};

use crate::arguments::{Arguments, Handle, Lent, call, emplace};
use crate::field::descend;
use crate::grid::grelha_grid;
use crate::maze::grelha_maze;
use crate::result::*;
use crate::values::{self, grelha_cell, grelha_heading, grelha_topology, grelha_word};

/// A handle to a grid or a maze, with scratch for four-way searches on it.
///
/// It points to the map's handle, and each search sees the map as it is then. The scratch keeps
/// nothing between calls, so it may be shared with other searches, or used for anything else.
#[repr(C)]
pub struct grelha_search {
    opaque: [usize; 8],
}

#[derive(Clone, Copy)]
pub(crate) struct Searcher {
    ground: Ground,
    scratch: Lent<Word>,
}

#[derive(Clone, Copy)]
enum Ground {
    Floor(*const grelha_grid, Topology),
    Walls(*const grelha_maze),
}

impl Handle for grelha_search {
    type Value = Searcher;
    const TAG: [u8; 4] = *b"4way";
}

impl<'call> Arguments<'call> {
    #[inline]
    fn searcher(&mut self, ground: Ground, scratch: Lent<Word>) -> Outcome<Searcher> {
        self.borrow_mut(&scratch)?;
        Ok(Searcher { ground, scratch })
    }

    /// What a search runs on, and its scratch.
    #[inline(never)]
    fn terrain(
        &mut self,
        search: *const grelha_search,
    ) -> Outcome<(Terrain<'call>, &'call Lent<Word>)> {
        let Searcher { ground, scratch } = self.handle(search)?;
        let terrain = match *ground {
            Ground::Floor(grid, topology) => Terrain::passable(self.grid(grid)?, topology),
            Ground::Walls(maze) => self.maze(maze)?.into(),
        };
        Ok((terrain, scratch))
    }

    /// A workspace with its queue at the start of `scratch`, as `GRELHA_QUEUE_WORDS` sizes it.
    #[inline]
    fn lean(&mut self, size: Size, scratch: &Lent<Word>) -> Outcome<Lean<'call>> {
        let words = self.borrow_mut(scratch)?;
        match size.rows() + size.cols() {
            ..=32 => with_queue::<32>(words),
            33..=64 => with_queue::<64>(words),
            65..=128 => with_queue::<128>(words),
            129..=256 => with_queue::<256>(words),
            _ => with_queue::<512>(words),
        }
    }
}

#[inline(always)]
fn with_queue<const N: usize>(words: &mut [Word]) -> Outcome<Lean<'_>> {
    let (place, words) = emplace::<Queue<Visit, N>>(words)?;
    Ok(Lean::new(words, place.write(Queue::new())))
}

fn why_no_route(terrain: &Terrain<'_>, from: Cell, to: Cell) -> grelha_result {
    match (terrain.is_passable(from), terrain.is_passable(to)) {
        (false, _) => GRELHA_START_BLOCKED,
        (_, false) => GRELHA_GOAL_BLOCKED,
        _ => GRELHA_NO_ROUTE,
    }
}

/// Passes on what a search for a route found. If its moves did not fit, says how many there are.
fn listed<T>(found: Result<T, SearchError>, length: &mut MaybeUninit<usize>) -> Outcome<T> {
    if let Err(SearchError::ShortOutput { needed }) = found {
        length.write(needed);
        return Err(GRELHA_SHORT_LIST);
    }
    Ok(found?)
}

/// Sets up searches between the set cells of `grid`, with `GRELHA_SEARCH_WORDS` of scratch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_search_on_grid(
    search: *mut grelha_search,
    grid: *const grelha_grid,
    topology: grelha_topology,
    scratch: *mut grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(search, |arguments| {
            arguments.handle(grid)?;
            let ground = Ground::Floor(grid, values::topology(topology)?);
            arguments.searcher(ground, Lent::new(scratch, word_count))
        })
    })
}

/// The same, between the cells of `maze`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_search_on_maze(
    search: *mut grelha_search,
    maze: *const grelha_maze,
    scratch: *mut grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(search, |arguments| {
            arguments.handle(maze)?;
            arguments.searcher(Ground::Walls(maze), Lent::new(scratch, word_count))
        })
    })
}

/// `grelha_maze_field` in half the memory, and on a map of any size. It takes more time and flash.
/// An unreached cell gets `UINT16_MAX`, and a distance above 65,534 gives `GRELHA_OVERFLOW`.
/// `GRELHA_QUEUE_WORDS` of scratch is enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_search_field(
    search: *const grelha_search,
    sources: *const grelha_cell,
    source_count: usize,
    field: *mut u16,
    entry_count: usize,
) -> grelha_result {
    call(|arguments| {
        let (terrain, scratch) = arguments.terrain(search)?;
        let sources = arguments.cells(sources, source_count)?;
        let field = arguments.slice_mut(field, entry_count)?;
        let mut lean = arguments.lean(terrain.size(), scratch)?;
        lean.compact_field(terrain, sources, field)?;
        Ok(())
    })
}

/// `grelha_maze_way`, for such a field.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_search_way(
    search: *const grelha_search,
    field: *const u16,
    entry_count: usize,
    cell: grelha_cell,
    way: *mut grelha_heading,
) -> grelha_result {
    call(|arguments| {
        let (terrain, _) = arguments.terrain(search)?;
        descend(arguments, terrain, (field, entry_count), cell.into(), way)
    })
}

/// Gives the number of moves on a shortest route.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_search_distance(
    search: *const grelha_search,
    from: grelha_cell,
    to: grelha_cell,
    length: *mut usize,
) -> grelha_result {
    call(|arguments| {
        let (terrain, scratch) = arguments.terrain(search)?;
        let (length, from, to) = (arguments.output(length)?, from.into(), to.into());
        let mut lean = arguments.lean(terrain.size(), scratch)?;
        let distance = lean.distance(terrain, from, to)?;
        length.write(
            distance
                .ok_or_else(|| why_no_route(&terrain, from, to))?
                .moves() as usize,
        );
        Ok(())
    })
}

/// Lists the moves of a shortest route. One a cell is always enough.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_search_route(
    search: *const grelha_search,
    from: grelha_cell,
    to: grelha_cell,
    moves: *mut grelha_heading,
    capacity: usize,
    length: *mut usize,
) -> grelha_result {
    call(|arguments| {
        let (terrain, scratch) = arguments.terrain(search)?;
        let (length, from, to) = (arguments.output(length)?, from.into(), to.into());
        let mut lean = arguments.lean(terrain.size(), scratch)?;
        let moves = arguments.codes(moves, capacity, Heading::North)?;
        let route = listed(lean.route(terrain, from, to, moves), length)?;
        length.write(route.ok_or_else(|| why_no_route(&terrain, from, to))?.len());
        Ok(())
    })
}

/// Gives the nearest of the cells that are set in `goals`, and lists the moves to it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_search_nearest(
    search: *const grelha_search,
    from: grelha_cell,
    goals: *const grelha_grid,
    goal: *mut grelha_cell,
    moves: *mut grelha_heading,
    capacity: usize,
    length: *mut usize,
) -> grelha_result {
    call(|arguments| {
        let ((terrain, scratch), goals) = (arguments.terrain(search)?, arguments.grid(goals)?);
        let (goal, length) = (arguments.output(goal)?, arguments.output(length)?);
        let mut lean = arguments.lean(terrain.size(), scratch)?;
        let moves = arguments.codes(moves, capacity, Heading::North)?;
        let route = listed(lean.nearest(terrain, from.into(), &goals, moves), length)??;
        goal.write(route.to().into());
        length.write(route.moves().len());
        Ok(())
    })
}

/// Sets in `reached` exactly the cells that can be reached from `from`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_search_reachable(
    search: *const grelha_search,
    from: grelha_cell,
    reached: *mut grelha_grid,
) -> grelha_result {
    call(|arguments| {
        let (terrain, scratch) = arguments.terrain(search)?;
        let mut reached = arguments.grid_mut(reached)?;
        let mut lean = arguments.lean(terrain.size(), scratch)?;
        Ok(lean.reachable(terrain, from.into(), &mut reached)?)
    })
}
