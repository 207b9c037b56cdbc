//! Searches with diagonal moves and costs.

use grelha_core::weighted::{
    Corners, Cost, Costs, Direction, Field, Lean, Map, Moves, Progress, RouteError, Rules, Search,
    Spread,
};
use grelha_core::{GridRef, Size, Word};

use crate::arguments::{Arguments, Handle, Lent, call};
use crate::grid::grelha_grid;
use crate::result::*;
use crate::values::{self, grelha_cell, grelha_word};

/// A handle to a map and its rules, with scratch for eight-way searches on it. As for a
/// `grelha_search`, the map may change and the scratch keeps nothing.
#[repr(C)]
pub struct grelha_weighted {
    opaque: [usize; 12],
}

/// Eighths of a turn clockwise from north: 0 is north, 1 north-east, 2 east, and 7 north-west.
pub type grelha_direction = u8;

/// `GRELHA_OCTILE`, `GRELHA_KING` or `GRELHA_FOUR`. A straight move pays the cost of the cell that it
/// enters.
pub type grelha_moves = u8;
/// Moves: a diagonal one pays the square root of 2 times as much.
pub const GRELHA_OCTILE: grelha_moves = 0;
/// Moves: a diagonal one pays the same.
pub const GRELHA_KING: grelha_moves = 1;
/// Moves: there are no diagonal ones.
pub const GRELHA_FOUR: grelha_moves = 2;

/// `GRELHA_STRICT`, `GRELHA_CUT` or `GRELHA_SQUEEZE`.
pub type grelha_corners = u8;
/// Corners: both cells beside a diagonal move must be passable.
pub const GRELHA_STRICT: grelha_corners = 0;
/// Corners: one of them must be.
pub const GRELHA_CUT: grelha_corners = 1;
/// Corners: neither need be.
pub const GRELHA_SQUEEZE: grelha_corners = 2;

/// A cheapest route. Its exact cost is `straight + diagonal * sqrt(2)`.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct grelha_route {
    /// The goal that it ends on.
    pub goal: grelha_cell,
    /// The whole part of its cost.
    pub straight: u32,
    /// What its octile diagonals pay, over the square root of 2.
    pub diagonal: u32,
}

#[derive(Clone, Copy)]
pub(crate) struct Planner {
    ground: Ground,
    rules: Rules,
    scratch: Lent<Word>,
}

#[derive(Clone, Copy)]
enum Ground {
    Floor(*const grelha_grid),
    Costs(Size, Lent<u8>),
}

enum Borrowed<'call> {
    Floor(GridRef<'call>),
    Costs(Costs<'call>),
}

/// Evaluates `$job` with `$map` as whichever kind of map it is.
macro_rules! on {
    ($map:ident, $job:expr) => {
        match $map {
            Borrowed::Floor($map) => $job,
            Borrowed::Costs($map) => $job,
        }
    };
}

impl Handle for grelha_weighted {
    type Value = Planner;
    const TAG: [u8; 4] = *b"8way";
}

impl Planner {
    fn new(
        arguments: &mut Arguments<'_>,
        ground: Ground,
        moves: grelha_moves,
        corners: grelha_corners,
        scratch: Lent<Word>,
    ) -> Outcome<Self> {
        let moves = match moves {
            GRELHA_OCTILE => Moves::Octile,
            GRELHA_KING => Moves::King,
            GRELHA_FOUR => Moves::Four,
            _ => return Err(GRELHA_BAD_VALUE),
        };
        let corners = match corners {
            GRELHA_STRICT => Corners::Strict,
            GRELHA_CUT => Corners::Cut,
            GRELHA_SQUEEZE => Corners::Squeeze,
            _ => return Err(GRELHA_BAD_VALUE),
        };
        arguments.borrow_mut(&scratch)?;
        Ok(Self {
            ground,
            rules: Rules::new(moves, corners),
            scratch,
        })
    }
}

impl<'call> Arguments<'call> {
    fn planner(
        &mut self,
        search: *const grelha_weighted,
    ) -> Outcome<(&'call Planner, Borrowed<'call>)> {
        let planner = self.handle(search)?;
        let map = match &planner.ground {
            Ground::Floor(grid) => Borrowed::Floor(self.grid(*grid)?),
            Ground::Costs(size, costs) => Borrowed::Costs(Costs::new(*size, self.borrow(costs)?)?),
        };
        Ok((planner, map))
    }
}

/// Sets up searches between the set cells of `grid`, which each cost 1, with
/// `GRELHA_WEIGHTED_WORDS` of scratch.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_weighted_on_grid(
    search: *mut grelha_weighted,
    grid: *const grelha_grid,
    moves: grelha_moves,
    corners: grelha_corners,
    scratch: *mut grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(search, |arguments| {
            arguments.handle(grid)?;
            Planner::new(
                arguments,
                Ground::Floor(grid),
                moves,
                corners,
                Lent::new(scratch, word_count),
            )
        })
    })
}

/// The same on a byte a cell, row after row: the cost of entering it, or 0 if it is blocked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_weighted_on_costs(
    search: *mut grelha_weighted,
    rows: u32,
    cols: u32,
    costs: *const u8,
    cost_count: usize,
    moves: grelha_moves,
    corners: grelha_corners,
    scratch: *mut grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(search, |arguments| {
            let size = Size::new(rows, cols)?;
            let [costs, _] = Lent::constant(costs, cost_count).split(size.area())?;
            arguments.borrow(&costs)?;
            let ground = Ground::Costs(size, costs);
            Planner::new(
                arguments,
                ground,
                moves,
                corners,
                Lent::new(scratch, word_count),
            )
        })
    })
}

/// Gives a cheapest route to any of `goals`, and lists its moves. One a cell is always enough. If
/// the frontier outgrows the scratch, the result is `GRELHA_NO_ROOM`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_weighted_route(
    search: *const grelha_weighted,
    from: grelha_cell,
    goals: *const grelha_cell,
    goal_count: usize,
    route: *mut grelha_route,
    moves: *mut grelha_direction,
    capacity: usize,
    length: *mut usize,
) -> grelha_result {
    call(|arguments| {
        let ((planner, map), goals) = (
            arguments.planner(search)?,
            arguments.cells(goals, goal_count)?,
        );
        let (route, length) = (arguments.output(route)?, arguments.output(length)?);
        let mut lean = Lean::new(arguments.borrow_mut(&planner.scratch)?);
        let moves = arguments.codes(moves, capacity, Direction::North)?;
        let found = on!(map, {
            lean.start(&map, planner.rules, from.into(), goals)?;
            if let Progress::NoRoute(why) = lean.resume(&map, 0)? {
                return Err(why.into());
            }
            lean.finish(&map, moves)
        });
        if let Err(RouteError::ShortOutput { needed }) = found {
            length.write(needed);
            return Err(GRELHA_SHORT_LIST);
        }
        let found = found?.ok_or(GRELHA_NO_ROUTE)?;
        length.write(found.moves.len());
        route.write(grelha_route {
            goal: found.goal.into(),
            straight: found.cost.straight(),
            diagonal: found.cost.diagonal(),
        });
        Ok(())
    })
}

/// Writes the cost from each cell, row after row, to the cheapest of `sources`, or
/// `UINT16_MAX`. A cost above 65,534 gives `GRELHA_OVERFLOW`. Octile costs are not whole, so
/// they give `GRELHA_BAD_VALUE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_weighted_field(
    search: *const grelha_weighted,
    sources: *const grelha_cell,
    source_count: usize,
    field: *mut u16,
    entry_count: usize,
) -> grelha_result {
    call(|arguments| {
        let (planner, map) = arguments.planner(search)?;
        let sources = arguments.cells(sources, source_count)?;
        let mut lean = Lean::new(arguments.borrow_mut(&planner.scratch)?);
        let entries = arguments.slice_mut(field, entry_count)?;
        let mut field = Field::new(on!(map, Map::size(&map)), entries)?;
        let spread = Spread::to_sources(planner.rules);
        Ok(on!(map, lean.field(&map, spread, sources, &mut field))?)
    })
}

/// Gives the first direction from `cell`, clockwise from north, on a cheapest route down `field`.
/// At a source it is `GRELHA_NONE`, and where none can be reached, `GRELHA_NO_ROUTE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_weighted_way(
    search: *const grelha_weighted,
    field: *const u16,
    entry_count: usize,
    cell: grelha_cell,
    way: *mut grelha_direction,
) -> grelha_result {
    call(|arguments| {
        let (planner, map) = arguments.planner(search)?;
        let (field, way) = (arguments.slice(field, entry_count)?, arguments.output(way)?);
        let size = on!(map, Map::size(&map));
        let cost = |cell| values::entry(field, size, cell).map(Cost::from);
        let here = cost(cell.into())?;
        if here == Cost::ZERO {
            return Err(GRELHA_NONE);
        }
        let cost_by = |way| {
            let (next, paid) = on!(map, planner.rules.step(&map, cell.into(), way))?;
            cost(next).ok()?.plus(paid).ok()
        };
        let found = (Direction::ALL.into_iter()).find(|&way| cost_by(way) == Some(here));
        way.write(found.ok_or(GRELHA_NO_ROUTE)? as u8);
        Ok(())
    })
}
