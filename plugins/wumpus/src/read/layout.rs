//! How the three matrices lie on the lines of a file, and where one with the wrong count went wrong.

use grelha_core::Size;
use grelha_plugin::text::{Numbers, Row};
use grelha_plugin::{Error, Job, Result};

use super::{Body, Matrix};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    /// One matrix after another, broken into lines anywhere.
    Stacked,
    /// Each line has a row of all three.
    SideBySide,
}

impl Layout {
    /// Tells the layout. A body too short for its header is refused here, before memory is taken.
    pub(super) fn of(body: &Body<'_>, size: Size, job: &Job) -> Result<Self> {
        let begun = body.line.as_ref().map_or(0, |line| line.line().len());
        if begun + body.rows.rest().len() < 2 * 3 * size.area() - 2 {
            return Err(miscount(body, size));
        }
        let (rows, cols) = (size.rows() as usize, size.cols() as usize);
        if rows == 1 || !is_mostly_wide(body, size) {
            return Ok(Self::Stacked);
        }
        let census = Census::take(body, 3 * cols);
        match census.first_odd {
            _ if census.numbers != 3 * size.area() => Err(miscount(body, size)),
            None if rows == 3 => Err(body.text.error(
                body.numbers().next().map_or("", |line| line.line()),
                "with 3 rows, 3 long lines could be the matrices side by side or one matrix a line: \
                 write the matrices one below the other, a row on each line",
            )),
            None => Ok(Self::SideBySide),
            Some(odd) if census.lines == rows => Err(odd_line(body, &odd, 3 * cols)),
            Some(odd) => {
                let line = body.text.line_number(odd.line());
                job.warn(format_args!(
                    "but for line {line} the matrices look side by side; they are read one after the other"
                ));
                Ok(Self::Stacked)
            }
        }
    }

    /// The matrix and the row that each run of `size.cols()` numbers belongs to.
    pub(super) fn order(self, size: Size) -> impl Iterator<Item = (Matrix, u32)> {
        let rows = size.rows();
        (0..3 * rows).map(move |run| match self {
            Self::Stacked => (Matrix::ALL[(run / rows) as usize], run % rows),
            Self::SideBySide => (Matrix::ALL[run as usize % 3], run / 3),
        })
    }
}

/// Whether most lines are as long as three rows, and no label parts them.
fn is_mostly_wide(body: &Body<'_>, size: Size) -> bool {
    let (mut wide, mut other, mut parted) = (0, 0, false);
    for row in body.clone() {
        match row {
            Row::Label(_) => parted = wide + other > 0,
            Row::Numbers(_) if parted || other > size.rows() / 2 => return false,
            Row::Numbers(line) if line.remaining() == 3 * size.cols() as usize => wide += 1,
            Row::Numbers(_) => other += 1,
        }
    }
    wide > other
}

/// The lines of numbers, counted against the length that they should have.
struct Census<'t> {
    numbers: usize,
    lines: usize,
    odd_lines: usize,
    first_odd: Option<Numbers<'t>>,
}

impl<'t> Census<'t> {
    fn take(body: &Body<'t>, width: usize) -> Self {
        let mut census = Self {
            numbers: 0,
            lines: 0,
            odd_lines: 0,
            first_odd: None,
        };
        for line in body.numbers() {
            let count = line.remaining();
            census.numbers += count;
            census.lines += 1;
            if count != width {
                census.odd_lines += 1;
                census.first_odd.get_or_insert(line);
            }
        }
        census
    }

    /// The first odd line, where most lines are not.
    fn slip(self) -> Option<Numbers<'t>> {
        self.first_odd.filter(|_| 2 * self.odd_lines < self.lines)
    }
}

/// Lines may break anywhere. But where each is as long as a column, the header may be reversed.
pub(super) fn warn_of_a_turn(body: &Body<'_>, size: Size, job: &Job) {
    let (rows, cols) = (size.rows() as usize, size.cols() as usize);
    let is_turned = |width| {
        let is_row_or_matrix = width == cols || width == size.area();
        !is_row_or_matrix && body.numbers().all(|line| line.remaining() == width)
    };
    if rows.min(cols) > 1 && [rows, 3 * rows].into_iter().any(is_turned) {
        job.warn(format_args!(
            "the lines fit a {cols} by {rows} cave, but are read in order as the header's {size}: \
             it gives the rows first"
        ));
    }
}

/// Lines may break anywhere. But where nearly each is a row, a short one and a long one are more
/// likely two slips that cancel.
pub(super) fn warn_of_a_slip(body: &Body<'_>, size: Size, job: &Job) {
    if let Some(odd) = Census::take(body, size.cols() as usize).slip() {
        let (line, found) = (body.text.line_number(odd.line()), odd.remaining());
        job.warn(format_args!(
            "line {line} has {found} numbers where most have {}; they are read in order all the same",
            size.cols()
        ));
    }
}

/// The error for a body with too few or too many numbers. Where the lines are regular but for a
/// few, the first of those is the likely slip.
pub(super) fn miscount(body: &Body<'_>, size: Size) -> Error {
    let (text, needed) = (body.text, 3 * size.area());
    let mut found = 0;
    for width in [size.cols() as usize, 3 * size.cols() as usize] {
        let census = Census::take(body, width);
        found = census.numbers;
        if let Some(odd) = census.slip() {
            return odd_line(body, &odd, width);
        }
    }
    let counts = format!(
        "the three matrices of a {size} cave have {needed} numbers, and this file has {found}"
    );
    let mut numbers = body.numbers().flatten().enumerate();
    let stop = numbers.find(|(index, number)| *index == needed || number.is_err());
    match stop.map(|(_, number)| number) {
        Some(Ok(surplus)) => text.error(surplus.word, format_args!("too many numbers: {counts}")),
        Some(Err(error)) => error,
        None => text.error(text.end(), format_args!("too few numbers: {counts}")),
    }
}

fn odd_line(body: &Body<'_>, line: &Numbers<'_>, width: usize) -> Error {
    if let Some(error) = line.clone().find_map(Result::err) {
        return error;
    }
    let found = line.remaining();
    let fault = if found < width { "few" } else { "many" };
    body.text.error(
        line.line(),
        format_args!(
            "too {fault} numbers: expected {width} on this line, as on most others, found {found}"
        ),
    )
}
