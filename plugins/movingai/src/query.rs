//! What both versions of a scenario ask: two cells, and the length published for them.

use grelha_core::{Cell, Col, Row, Size};
use grelha_plugin::Result;
use grelha_plugin::text::Text;

/// A row that asks for a route.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Query {
    /// The start and the goal.
    pub ends: [Cell; 2],
    /// The published length, with octile moves that cut no corner, or `None` for no route.
    pub length: Option<f64>,
    /// How far the true length may be from that.
    pub tolerance: f64,
}

impl Query {
    /// Reads `x1 y1 x2 y2 length`, on a map of `size`.
    pub(crate) fn read(text: &Text<'_>, fields: [&str; 5], size: Size) -> Result<Self> {
        let [x1, y1, x2, y2, written] = fields;
        let ends = [cell(text, x1, y1, size)?, cell(text, x2, y2, size)?];
        // A spreadsheet may have made its decimal point a comma.
        let length = written.parse();
        let length: f64 = length
            .or_else(|_| written.replacen(',', ".", 1).parse())
            .map_err(|_| text.expected(written, "the published length"))?;
        let has_route = length > 0.0 && length.is_finite() || length == 0.0 && ends[0] == ends[1];
        let length = has_route.then_some(length);
        // Some lengths were summed with a 32-bit root of 2.
        let drift = length.unwrap_or(0.0) * 1e-5;
        Ok(Self {
            ends,
            length,
            tolerance: last_decimal(written).max(drift).max(2e-6),
        })
    }
}

/// The cell at column `x` and row `y`, which must be within `size`.
pub(crate) fn cell(text: &Text<'_>, x: &str, y: &str, size: Size) -> Result<Cell> {
    let col = text.whole(x, 0..=u64::from(size.cols() - 1), "x, a column")?;
    let row = text.whole(y, 0..=u64::from(size.rows() - 1), "y, a row")?;
    Ok(Cell::new(Row(row as u32), Col(col as u32)))
}

/// One unit of the last decimal of `number`, or 0 if it has none.
fn last_decimal(number: &str) -> f64 {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let decimals = mantissa.split_once(['.', ',']).unwrap_or_default().1.len();
    let exponent: i32 = exponent.parse().unwrap_or(0);
    match exponent.saturating_sub(decimals as i32) {
        place @ ..0 => 10f64.powi(place),
        _ => 0.0,
    }
}
