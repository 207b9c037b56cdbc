//! Places and lengths in the user's terms: cells, or metres on a ROS map.

use std::fmt;

use grelha_core::route::{Frame, Request};
use grelha_core::weighted::Cost;
use grelha_core::{Cell, Col, Row, Size};
use serde::{Serialize, Serializer};

/// What a distance may be off by, so that one which was typed as a boundary counts as on it.
pub(crate) const HAIR: f64 = 1e-9;

const MILLION: i64 = 1_000_000;

/// A number rounded to six decimals. It is written with no point if those are all 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Decimal {
    millionths: i64,
}

impl Decimal {
    fn rounded(number: f64) -> Self {
        let millionths = (number * MILLION as f64).round() as i64;
        Self { millionths }
    }

    pub(crate) fn value(self) -> f64 {
        self.millionths as f64 / MILLION as f64
    }

    /// Whether `printed` is this number, however its last decimal was rounded.
    pub(crate) fn is_written_as(self, printed: &str) -> bool {
        let is_near = |number| Self::rounded(number).millionths.abs_diff(self.millionths) <= 1;
        (printed.parse()).is_ok_and(|number: f64| number.is_finite() && is_near(number))
    }
}

impl fmt::Display for Decimal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.millionths < 0 { "-" } else { "" };
        let [whole, decimals] = [self.millionths / MILLION, self.millionths % MILLION];
        match [whole, decimals].map(i64::unsigned_abs) {
            [whole, 0] => write!(f, "{sign}{whole}"),
            [whole, decimals] => write!(f, "{sign}{whole}.{decimals:06}"),
        }
    }
}

impl Serialize for Decimal {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.millionths % MILLION {
            0 => serializer.serialize_i64(self.millionths / MILLION),
            _ => serializer.serialize_f64(self.value()),
        }
    }
}

/// How one map's places and lengths are told.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Units {
    pub(crate) size: Size,
    pub(crate) frame: Option<Frame>,
}

impl Units {
    pub(crate) fn of(request: &Request<'_>) -> Self {
        Self {
            size: request.ground.size(),
            frame: request.report.frame,
        }
    }

    /// The side of a cell.
    pub(crate) fn scale(self) -> f64 {
        self.frame.map_or(1.0, |frame| frame.resolution)
    }

    pub(crate) fn length(self, cells: f64) -> Decimal {
        Decimal::rounded(cells * self.scale())
    }

    pub(crate) fn cost(self, cost: Cost) -> Decimal {
        let millionths = cost.millionths() as i64;
        (self.frame).map_or(Decimal { millionths }, |_| self.length(cost.into()))
    }

    /// The x and y of the centre of `cell`, on a map in metres.
    pub(crate) fn centre(self, cell: Cell) -> Option<[Decimal; 2]> {
        let up = f64::from(self.size.rows()) - f64::from(cell.row.0) - 0.5;
        Some(point(self.frame?, f64::from(cell.col.0) + 0.5, up))
    }

    /// `cell`, as an end is typed.
    pub(crate) fn place(self, cell: Cell) -> String {
        match self.centre(cell) {
            Some([x, y]) => format!("{x},{y}"),
            None => format!("{},{}", cell.row.0, cell.col.0),
        }
    }

    /// The cell that an end names, or what to say of it after its two numbers.
    pub(crate) fn cell(self, [a, b]: [f64; 2]) -> Result<Cell, String> {
        let (rows, cols) = (f64::from(self.size.rows()), f64::from(self.size.cols()));
        let (row, col) = match self.frame {
            Some(frame) => {
                let ((sin, cos), x, y) = (frame.yaw.sin_cos(), a - frame.x, b - frame.y);
                let cells = |offset: f64| (offset / frame.resolution + HAIR).floor();
                let (right, up) = (cells(x * cos + y * sin), cells(y * cos - x * sin));
                (rows - 1.0 - up, right)
            }
            None if a.fract() == 0.0 && b.fract() == 0.0 => (a, b),
            None => return Err("is not a cell: give ROW,COL, two whole numbers".into()),
        };
        if (0.0..rows).contains(&row) && (0.0..cols).contains(&col) {
            return Ok(Cell::new(Row(row as u32), Col(col as u32)));
        }
        let extent = self.frame.map_or_else(
            || format!("cells are 0,0 to {},{}", rows - 1.0, cols - 1.0),
            |frame| {
                let ([x, y], [far_x, far_y]) = (point(frame, 0.0, 0.0), point(frame, cols, rows));
                format!("opposite corners are {x},{y} and {far_x},{far_y}, in metres")
            },
        );
        Err(format!("is outside the map, whose {extent}"))
    }
}

/// The point that is so many cells right of and above the map's bottom left corner.
fn point(frame: Frame, right: f64, up: f64) -> [Decimal; 2] {
    let (sin, cos) = frame.yaw.sin_cos();
    let x = frame.x + (right * cos - up * sin) * frame.resolution;
    let y = frame.y + (right * sin + up * cos) * frame.resolution;
    [x, y].map(Decimal::rounded)
}
