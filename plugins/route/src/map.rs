//! A map, whatever the format that it came in.

use grelha_core::route::{Frame, Ground};
use grelha_core::wire::Plane;
use grelha_core::{Cell, Grid, Size, Word};
use grelha_movingai::MAX_CELLS;
use grelha_plugin::{Error, Job, Result, zeroed};

use crate::units::Units;

/// A set of a map's cells.
pub(crate) type Cells = Grid<Vec<Word>>;

/// What a file says.
#[derive(Debug)]
pub(crate) struct Map {
    /// The cells that are not blocked, but for water.
    pub(crate) land: Cells,
    pub(crate) water: Option<Cells>,
    /// Row after row, with 0 for a blocked cell. There are none if every cost is 1.
    pub(crate) costs: Option<Vec<u8>>,
    /// The cells that are blocked only because nobody has seen them.
    pub(crate) unknown: Option<Cells>,
    pub(crate) start: Option<Cell>,
    pub(crate) goals: Vec<Cell>,
    pub(crate) frame: Option<Frame>,
}

impl Map {
    /// A map with no ends, from the cost of each cell, row after row.
    pub(crate) fn of_costs(size: Size, costs: Vec<u8>) -> Result<Self> {
        let land = cells_where(size, &costs, |cost| cost > 0)?;
        let has_costs = costs.iter().copied().fold(0, u8::max) > 1;
        Ok(Self {
            costs: has_costs.then_some(costs),
            ..Self::of_land(land, None)
        })
    }

    pub(crate) fn of_land(land: Cells, water: Option<Cells>) -> Self {
        Self {
            land,
            water,
            costs: None,
            unknown: None,
            start: None,
            goals: Vec::new(),
            frame: None,
        }
    }

    pub(crate) fn size(&self) -> Size {
        self.land.size()
    }

    /// Refuses a map that a scenario cannot be for.
    pub(crate) fn check_counts_in_cells(&self) -> Result<()> {
        let why = "a scenario counts in cells, and a ROS map in metres: give its picture instead";
        self.frame.map_or(Ok(()), |_| Err(Error::bad_input(why)))
    }

    pub(crate) fn units(&self) -> Units {
        Units {
            size: self.size(),
            frame: self.frame,
        }
    }
}

/// The size of a map with these sides, or why there can be none.
pub(crate) fn size_of(rows: usize, cols: usize) -> Result<Size, String> {
    let sides = u32::try_from(rows).ok().zip(u32::try_from(cols).ok());
    let size = sides.and_then(|(rows, cols)| Size::new(rows, cols).ok());
    size.filter(|size| size.area() <= MAX_CELLS)
        .ok_or_else(|| format!("a map has from 1 to 2^26 cells, not {rows} by {cols}"))
}

/// An empty set.
pub(crate) fn no_cells(size: Size) -> Result<Cells> {
    Ok(Grid::new(size, zeroed(size.words())?)?)
}

/// The cells whose byte in `bytes` passes `test`.
pub(crate) fn cells_where(size: Size, bytes: &[u8], test: impl Fn(u8) -> bool) -> Result<Cells> {
    Ok(Grid::from_slice(size, zeroed(size.words())?, bytes, test)?)
}

/// `cells`, or else an empty set. Unlike `clone`, it can fail for lack of memory.
pub(crate) fn copy(cells: Option<&Cells>, size: Size) -> Result<Cells> {
    let mut copy = no_cells(size)?;
    if let Some(cells) = cells {
        copy.copy_from(cells).map_err(Error::failed)?;
    }
    Ok(copy)
}

/// The cells of `clear`, at their `costs` if there are any.
pub(crate) fn ground<'a>(
    clear: &Cells,
    costs: Option<Vec<u8>>,
    job: &'a Job,
) -> Result<Ground<'a>> {
    let Some(mut costs) = costs else {
        return Ok(Ground::Passable(Plane::pack(clear.view(), job.sink())?));
    };
    let size = clear.size();
    for (cell, cost) in size.cells().zip(&mut costs) {
        *cost *= u8::from(clear.get(cell));
    }
    let costs = job.keep(costs);
    Ok(Ground::Costs { size, costs })
}
