//! Reads a positions file: their number, a line for each, and a line of distances for each.

use grelha_core::tour::{Distances, MAX_DISTANCE, MAX_STOPS, Minus, Position, Request};
use grelha_core::wire::List;
use grelha_core::{Cell, Col, Row};
use grelha_plugin::text::{self, Number, Numbers, Rows, Text};
use grelha_plugin::{Error, Job, Result, reserved};

use crate::report::written;
use crate::{doubts, foreign};

/// Stands for `inf` in the table.
const NO_WAY: u32 = u32::MAX;

pub(crate) fn request<'a>(
    text: &Text<'_>,
    time_limit_ms: u64,
    job: &'a Job,
) -> Result<Request<'a>> {
    let mut reader = Reader::new(text);
    let refuse = |error| foreign::refusal(text).unwrap_or(error);
    let positions = reader.positions().map_err(refuse)?;
    let mut table = reader.table(&positions).map_err(refuse)?;
    doubts::warn_of_positions(&positions, job);
    doubts::warn_of_zeros(&positions, &table, job);
    go_round(&positions, &mut table)?;
    let rows = table.chunks_exact(positions.len()).enumerate();
    let lower_half = rows.flat_map(|(row, distances)| &distances[..row]);
    Ok(Request {
        positions: List::pack(positions, job.sink())?,
        distances: List::pack(lower_half.copied(), job.sink())?,
        time_limit_ms,
    })
}

/// Whether the text starts with a count, that many positions, and a first row of distances.
pub(crate) fn looks_like_positions(text: &Text<'_>) -> bool {
    let mut reader = Reader::new(text);
    reader.positions().is_ok_and(|positions| {
        let first_row = reader.line(Labels::Skipped, String::new);
        first_row.is_ok_and(|row| row.remaining() == positions.len() && row.line().starts_with('0'))
    })
}

/// A line that holds a row and a column, and nothing else.
pub(crate) fn position(text: &Text<'_>, mut line: Numbers<'_>) -> Result<Position> {
    let (whole, count) = (line.line(), line.remaining());
    let (Some(row), Some(col), 2) = (line.next().transpose()?, line.next().transpose()?, count)
    else {
        return Err(text.expected(whole, "a position, as its row and its column"));
    };
    let coordinate = |Number { value, word }| {
        let unsigned = u32::try_from(value.unsigned_abs());
        unsigned.map_err(|_| text.error(word, "a row or a column must be below 2^32"))
    };
    // The sign is read from the text, since `-0` has one too.
    let minus = match [row, col].map(|number| number.word.starts_with('-')) {
        [false, false] => None,
        [true, false] => Some(Minus::Row),
        [false, true] => Some(Minus::Col),
        [true, true] => Some(Minus::Both),
    };
    let cell = Cell::new(Row(coordinate(row)?), Col(coordinate(col)?));
    Ok(Position { cell, minus })
}

/// What to make of lines of words. They may stand above a part of the file, but not inside one.
#[derive(Clone, Copy, PartialEq)]
enum Labels {
    Skipped,
    Refused,
}

impl Labels {
    fn before_line(index: usize) -> Self {
        if index == 0 {
            Self::Skipped
        } else {
            Self::Refused
        }
    }
}

struct Reader<'t> {
    text: &'t Text<'t>,
    rows: Rows<'t>,
}

impl<'t> Reader<'t> {
    fn new(text: &'t Text<'t>) -> Self {
        let rows = text.rows();
        Self { text, rows }
    }

    fn line(&mut self, labels: Labels, what: impl Fn() -> String) -> Result<Numbers<'t>> {
        loop {
            match self.rows.next() {
                Some(text::Row::Numbers(numbers)) => return Ok(numbers),
                Some(text::Row::Label(_)) if labels == Labels::Skipped => {}
                Some(text::Row::Label(words)) => return Err(self.text.expected(words, what())),
                None => return Err(self.text.expected(self.text.end(), what())),
            }
        }
    }

    fn positions(&mut self) -> Result<Vec<Position>> {
        const COUNT: &str = "the number of positions";
        let mut header = self.line(Labels::Skipped, || COUNT.into())?;
        if header.remaining() > 1 {
            let what = format_args!("{COUNT}, alone on its line");
            return Err(self.text.expected(header.line(), what));
        }
        let count = header.whole(1..=MAX_STOPS as u64, COUNT)? as usize;
        let read = |index| {
            let what = || format!("position {} of {count}", index + 1);
            let line = self.line(Labels::before_line(index), what)?;
            if line.remaining() != 2 {
                let what = format_args!("{}, as its row and its column", what());
                return Err(self.text.expected(line.line(), what));
            }
            position(self.text, line)
        };
        (0..count).map(read).collect()
    }

    /// The whole matrix, row after row, which must end the file.
    fn table(&mut self, positions: &[Position]) -> Result<Vec<u32>> {
        let count = positions.len();
        self.rows.allow_infinity();
        // Each entry takes two bytes at least, so a short file gets little memory.
        let mut table = reserved((count * count).min(self.rows.rest().len() / 2 + 1))?;
        for row in 0..count {
            let what = || format!("row {} of the {count} by {count} matrix", row + 1);
            let line = self.line(Labels::before_line(row), what)?;
            let place = Place {
                text: self.text,
                positions,
                row,
            };
            place.read_row(line, &mut table)?;
        }
        match self.line(Labels::Skipped, String::new) {
            Ok(extra) => Err(self.text.error(
                extra.line(),
                format_args!(
                    "the matrix is not square: this is row {}, but the positions number {count}",
                    count + 1
                ),
            )),
            Err(_) => Ok(table),
        }
    }
}

/// A row of the matrix, and what it takes to name its entries.
struct Place<'t> {
    text: &'t Text<'t>,
    positions: &'t [Position],
    row: usize,
}

impl Place<'_> {
    fn read_row(&self, mut line: Numbers<'_>, table: &mut Vec<u32>) -> Result<()> {
        let (count, row, whole) = (self.positions.len(), self.row, line.line());
        for col in 0..count {
            let Some(Number { value, word }) = line.next().transpose()? else {
                return Err(self.not_square(&whole[whole.len()..], col, "missing"));
            };
            let is_infinite = value == Number::INFINITY && !word.contains(char::is_numeric);
            let distance = if is_infinite { NO_WAY } else { value as u32 };
            let fault = if !is_infinite && !(0..=MAX_DISTANCE.into()).contains(&value) {
                format!("but a distance is from 0 to {MAX_DISTANCE}")
            } else if col == row && value != 0 {
                "but the diagonal must be 0".into()
            } else if col < row && distance != table[col * count + row] {
                let mirror = typed(table[col * count + row]);
                let (row, col) = (row + 1, col + 1);
                format!("but row {col}, column {row} is {mirror}: the matrix is not symmetric")
            } else {
                table.push(distance);
                continue;
            };
            let [from, to] = [row, col].map(|index| written(self.positions[index]));
            let entry = format!("row {}, column {}", row + 1, col + 1);
            let value = if is_infinite {
                word
            } else {
                &value.to_string()
            };
            let message = format_args!("{entry} (from `{from}` to `{to}`) is {value}, {fault}");
            return Err(self.text.error(word, message));
        }
        match line.next().transpose()? {
            Some(extra) => Err(self.not_square(extra.word, count, "one too many")),
            None => Ok(()),
        }
    }

    fn not_square(&self, piece: &str, col: usize, fault: &str) -> Error {
        let (count, row, col) = (self.positions.len(), self.row + 1, col + 1);
        let rule = format!("the matrix must be square, {count} by {count}, with a line a row");
        (self.text).error(
            piece,
            format_args!("row {row}, column {col} is {fault}: {rule}"),
        )
    }
}

fn typed(distance: u32) -> String {
    match distance {
        NO_WAY => "inf".into(),
        distance => distance.to_string(),
    }
}

/// A request has no infinity, so each becomes the shortest way through other positions.
fn go_round(positions: &[Position], table: &mut [u32]) -> Result<()> {
    if !table.contains(&NO_WAY) {
        return Ok(());
    }
    let count = positions.len();
    let mut entries = reserved(table.len())?;
    entries.extend(table.iter().map(|&entry| entry.min(MAX_DISTANCE)));
    let closed = Distances::close(count, &mut entries).map_err(Error::failed)?;
    for (index, entry) in table
        .iter_mut()
        .enumerate()
        .filter(|(_, entry)| **entry == NO_WAY)
    {
        let ends = [index / count, index % count];
        let round = closed
            .get(ends[0], ends[1])
            .filter(|&round| round < MAX_DISTANCE);
        *entry = round.ok_or_else(|| {
            let [from, to] = ends.map(|end| written(positions[end]));
            Error::bad_input(format_args!(
                "the distance from `{from}` to `{to}` is infinite, and no way through other \
                 positions is shorter than {MAX_DISTANCE}"
            ))
        })?;
    }
    Ok(())
}
