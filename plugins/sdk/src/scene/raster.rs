//! The shapes that hold something for every cell, at a bit or a byte a cell.

use grelha_core::{Cell, Col, GridRef, Heading, MazeRef, NoRoom, Row, Size, Topology};
use serde::{Deserialize, Serialize};

/// A set of cells, at one bit a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bitmap(pub(super) Bits);

impl Bitmap {
    /// A set with no cell yet.
    ///
    /// # Errors
    /// If the memory cannot be had, as for every constructor here.
    pub fn new(size: Size) -> Result<Self, NoRoom> {
        Bits::new(size.rows(), size.cols()).map(Self)
    }

    /// The set cells of `grid`.
    pub fn of(grid: GridRef<'_>) -> Result<Self, NoRoom> {
        let mut bitmap = Self::new(grid.size())?;
        grid.ones().for_each(|cell| bitmap.insert(cell));
        Ok(bitmap)
    }

    /// The cells for which `is_set` holds.
    pub fn from_fn(size: Size, mut is_set: impl FnMut(Cell) -> bool) -> Result<Self, NoRoom> {
        let mut bitmap = Self::new(size)?;
        size.cells()
            .filter(|&cell| is_set(cell))
            .for_each(|cell| bitmap.insert(cell));
        Ok(bitmap)
    }

    /// Adds `cell`, unless it lies outside.
    #[inline]
    pub fn insert(&mut self, cell: Cell) {
        self.0.insert(cell);
    }

    /// Whether `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell) -> bool {
        self.0.contains(cell)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// A set of the lines between cells, the outer border included.
///
/// A line is named by a cell and one of its sides. The row below the last and the column after the
/// last may be named too, for the bottom and right borders.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Edges {
    /// The line above each cell: one more row than the panel.
    pub(super) north: Bits,
    /// The line to the left of each cell: one more column than the panel.
    pub(super) west: Bits,
}

impl Edges {
    /// A set with no line yet, for a panel of `size` cells.
    ///
    /// # Errors
    /// If the memory cannot be had, as for every constructor here.
    pub fn new(size: Size) -> Result<Self, NoRoom> {
        Ok(Self {
            north: Bits::new(size.rows() + 1, size.cols())?,
            west: Bits::new(size.rows(), size.cols() + 1)?,
        })
    }

    /// The walls of `maze`. On a torus, those that wrap are on both borders.
    pub fn walls(maze: MazeRef<'_>) -> Result<Self, NoRoom> {
        let mut walls = Self::new(maze.size())?;
        let inner = maze
            .size()
            .cells()
            .flat_map(|cell| [(cell, Heading::North), (cell, Heading::West)]);
        inner
            .chain(border(maze.size()))
            .filter(|&(cell, side)| !maze.is_open(cell, side))
            .for_each(|(cell, side)| walls.insert(cell, side));
        Ok(walls)
    }

    /// The gaps in the border of `maze`, which lead to the opposite border.
    pub fn openings(maze: MazeRef<'_>) -> Result<Self, NoRoom> {
        let mut openings = Self::new(maze.size())?;
        border(maze.size())
            .filter(|&(cell, side)| maze.topology() == Topology::Torus && maze.is_open(cell, side))
            .for_each(|(cell, side)| openings.insert(cell, side));
        Ok(openings)
    }

    /// Adds the line on that side of `cell`, unless it lies outside.
    #[inline]
    pub fn insert(&mut self, cell: Cell, side: Heading) {
        match side {
            Heading::North | Heading::South => self.north.insert(owner(cell, side)),
            Heading::West | Heading::East => self.west.insert(owner(cell, side)),
        }
    }

    /// Whether the line on that side of `cell` is in the set.
    #[inline]
    pub fn contains(&self, cell: Cell, side: Heading) -> bool {
        match side {
            Heading::North | Heading::South => self.north.contains(owner(cell, side)),
            Heading::West | Heading::East => self.west.contains(owner(cell, side)),
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.north.is_empty() && self.west.is_empty()
    }
}

/// The cell that has this line to its north or west.
#[inline]
fn owner(cell: Cell, side: Heading) -> Cell {
    Cell::new(
        Row(cell.row.0.saturating_add((side == Heading::South).into())),
        Col(cell.col.0.saturating_add((side == Heading::East).into())),
    )
}

/// Every line of the outer border.
fn border(size: Size) -> impl Iterator<Item = (Cell, Heading)> {
    let at = |row, col| Cell::new(Row(row), Col(col));
    let across = (0..size.cols()).flat_map(move |col| {
        [
            (at(0, col), Heading::North),
            (at(size.rows() - 1, col), Heading::South),
        ]
    });
    let down = (0..size.rows()).flat_map(move |row| {
        [
            (at(row, 0), Heading::West),
            (at(row, size.cols() - 1), Heading::East),
        ]
    });
    across.chain(down)
}

/// A value for some of the cells, from 0 to [`Heat::peak`], at one byte a cell.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heat {
    pub(super) size: Size,
    peak: u32,
    /// Row after row: 0 for no value, else 1 + the value's share of the peak in 254ths.
    pub(super) levels: Vec<u8>,
    /// Row after row, if there are few. They travel apart from a scene, when a host asks.
    #[serde(skip)]
    values: Values,
}

/// It takes no part in comparisons, so that a heat equals itself once it has travelled.
#[derive(Clone, Debug, Default, Eq)]
struct Values(Vec<Option<u32>>);

impl PartialEq for Values {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The most cells whose values are kept: nobody reads more numbers than this.
const MOST_VALUES: usize = 64 * 64;

impl Heat {
    /// The level of the peak.
    pub const TOP: u8 = 254;

    /// The values that `value` gives. It is called more than once for each cell.
    ///
    /// # Errors
    /// If the memory cannot be had.
    pub fn from_fn(size: Size, value: impl Fn(Cell) -> Option<u32>) -> Result<Self, NoRoom> {
        let peak = size.cells().filter_map(&value).max().unwrap_or(0);
        let level = |value: u32| {
            let share = u64::from(value.min(peak)) * u64::from(Self::TOP) / u64::from(peak.max(1));
            1 + share as u8
        };
        let mut levels = Vec::new();
        levels.try_reserve_exact(size.area()).map_err(|_| NoRoom)?;
        size.cells()
            .for_each(|cell| levels.push(value(cell).map_or(0, level)));
        let kept = size.cells().take_while(|_| size.area() <= MOST_VALUES);
        let values = Values(kept.map(value).collect());
        Ok(Self {
            size,
            peak,
            levels,
            values,
        })
    }

    pub(crate) fn values(&self) -> &[Option<u32>] {
        &self.values.0
    }

    /// The largest value.
    pub fn peak(&self) -> u32 {
        self.peak
    }

    /// The value at `cell`, if it has one, scaled so that the peak is [`Heat::TOP`].
    #[inline]
    pub fn level(&self, cell: Cell) -> Option<u8> {
        self.levels.get(self.size.index(cell).ok()?)?.checked_sub(1)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.levels.iter().all(|&level| level == 0)
    }
}

/// Bits in rows, lowest first, each row padded to a byte.
///
/// Its sides are not a [`Size`], since edges need one row or column more than the largest grid has.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Bits {
    rows: u32,
    cols: u32,
    bytes: Vec<u8>,
}

impl Bits {
    fn new(rows: u32, cols: u32) -> Result<Self, NoRoom> {
        let len = rows as usize * cols.div_ceil(8) as usize;
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(len).map_err(|_| NoRoom)?;
        bytes.resize(len, 0);
        Ok(Self { rows, cols, bytes })
    }

    /// Whether it has these sides, and the bytes for them.
    pub(super) fn measures(&self, rows: u32, cols: u32) -> bool {
        (self.rows, self.cols) == (rows, cols)
            && self.bytes.len() == rows as usize * cols.div_ceil(8) as usize
    }

    /// The byte that holds `cell`, and the cell's bit in it.
    #[inline]
    fn locate(&self, cell: Cell) -> Option<(usize, u8)> {
        let (Row(row), Col(col)) = (cell.row, cell.col);
        let index = row as usize * self.cols.div_ceil(8) as usize + col as usize / 8;
        (row < self.rows && col < self.cols).then_some((index, 1 << (col % 8)))
    }

    #[inline]
    fn insert(&mut self, cell: Cell) {
        if let Some((index, bit)) = self.locate(cell)
            && let Some(byte) = self.bytes.get_mut(index)
        {
            *byte |= bit;
        }
    }

    #[inline]
    fn contains(&self, cell: Cell) -> bool {
        self.locate(cell)
            .is_some_and(|(index, bit)| self.bytes.get(index).is_some_and(|byte| byte & bit != 0))
    }

    fn is_empty(&self) -> bool {
        self.bytes.iter().all(|&byte| byte == 0)
    }
}
