//! The room that a round robot needs.

use grelha_core::{Cell, Col, Offset, Rect, Row, Shape, Size};
use grelha_plugin::{Error, Options, Result};

use crate::map::{self, Cells};
use crate::options::CLEARANCE;
use crate::units::{HAIR, Units};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clearance {
    /// The largest square of a distance between cells that is too near.
    squared: u64,
}

impl Clearance {
    pub(super) fn of(options: &Options<'_>, units: Units) -> Self {
        let cells = (CLEARANCE.get(options) + HAIR) / units.scale();
        let beyond_all = f64::from(units.size.rows() + units.size.cols());
        let squared = cells.min(beyond_all).powi(2) as u64;
        Self { squared }
    }

    /// The cells of `passable` that are far enough from all the others.
    pub(super) fn within(self, passable: &Cells) -> Result<Cells> {
        let mut clear = map::no_cells(passable.size())?;
        let shrunk = passable.shrink_into(Shape::DiscSquared(self.squared), &mut clear);
        shrunk.map_err(Error::failed)?;
        Ok(clear)
    }

    /// The part of [`Clearance::within`] that a change to `changed` may alter, and its corner.
    pub(super) fn around(self, changed: Rect, passable: &Cells) -> Result<(Cell, Cells)> {
        let reach = self.squared.isqrt() as u32;
        let felt = grown(changed, reach, passable.size())?;
        let deciding = grown(felt, reach, passable.size())?;
        let clear = self.within(&cropped(passable, deciding)?)?;
        let (outer, inner) = (deciding.top_left, felt.top_left);
        let inset = Cell::new(
            Row(inner.row.0 - outer.row.0),
            Col(inner.col.0 - outer.col.0),
        );
        Ok((inner, cropped(&clear, Rect::new(inset, felt.size))?))
    }
}

/// `part` of a map of `size`, with up to `reach` more cells on each side.
fn grown(part: Rect, reach: u32, size: Size) -> Result<Rect> {
    let span = |first: u32, len: u32, side: u32| {
        let start = first.saturating_sub(reach);
        (start, side.min(first + len + reach) - start)
    };
    let (row, rows) = span(part.top_left.row.0, part.size.rows(), size.rows());
    let (col, cols) = span(part.top_left.col.0, part.size.cols(), size.cols());
    let size = Size::new(rows, cols).map_err(Error::failed)?;
    Ok(Rect::new(Cell::new(Row(row), Col(col)), size))
}

fn cropped(cells: &Cells, part: Rect) -> Result<Cells> {
    let mut cropped = map::no_cells(part.size)?;
    cropped.copy_rect(cells, part, Offset::default());
    Ok(cropped)
}
