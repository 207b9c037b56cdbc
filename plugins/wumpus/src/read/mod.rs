//! The cave file: `m n`, then the matrices `left`, `up` and `content`.
//!
//! Numbers go straight into the request's bit planes, a row at a time.

mod layout;
#[cfg(test)]
mod tests;

use std::mem;

use grelha_core::wire::Plane;
use grelha_core::wumpus::{Aim, Request, Task};
use grelha_core::{Cell, Col, PixelOrder, Size};
use grelha_plugin::text::{Numbers, Row, Rows, Text, quoted};
use grelha_plugin::{Job, Result, reserved, zeroed};

use crate::MAX_CELLS;
use layout::Layout;

/// What the Wumpus adds to an entry of `content`. A coin adds 1.
pub(crate) const WUMPUS: u8 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
enum Matrix {
    Left,
    Up,
    Content,
}

impl Matrix {
    const ALL: [Self; 3] = [Self::Left, Self::Up, Self::Content];

    /// What its label may be. The first is its name in messages.
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Left => &["left", "esquerda"],
            Self::Up => &["up", "cima"],
            Self::Content => &["content", "conteúdo", "conteudo"],
        }
    }

    /// The one whose name is all the letters of `label`.
    fn named_by(label: &str) -> Option<Self> {
        let word = label.trim_matches(|letter: char| !letter.is_alphabetic());
        let lower = || word.chars().flat_map(char::to_lowercase);
        let is_named = |matrix: &Self| matrix.names().iter().any(|name| name.chars().eq(lower()));
        Self::ALL.into_iter().find(is_named)
    }

    fn name(self) -> &'static str {
        self.names()[0]
    }

    /// Its largest entry, and what messages call an entry.
    fn entries(self) -> (u8, &'static str) {
        match self {
            Self::Left => (1, "an entry of the `left` matrix"),
            Self::Up => (1, "an entry of the `up` matrix"),
            Self::Content => (3, "an entry of the `content` matrix"),
        }
    }
}

pub(crate) fn request<'a>(
    text: &Text<'_>,
    aim: Aim,
    task: Task,
    job: &'a Job,
) -> Result<Request<'a>> {
    let (size, body) = header(text)?;
    let layout = Layout::of(&body, size, job)?;
    let plane = || reserved(PixelOrder::RowsLowBitFirst.bytes(size));
    let mut planes = [plane()?, plane()?, plane()?];
    let mut entries = zeroed(size.cols() as usize)?;
    let mut reader = Reader {
        job,
        start: body.clone(),
        body,
        size,
        wumpus: None,
    };
    let mut rows_end_lines = true;
    for (matrix, row) in layout.order(size) {
        let starts_a_block = matrix != Matrix::Left && (row == 0 || layout == Layout::SideBySide);
        if starts_a_block && let Some(line) = &mut reader.body.line {
            // In a spreadsheet, blank columns may part the matrices.
            line.skip_empty_cells();
        }
        reader.read_row(matrix, row, &mut entries)?;
        rows_end_lines &= reader.body.line.is_none();
        pack_low_bits(&entries, &mut planes[matrix as usize]);
    }
    if reader.body.any(|row| matches!(row, Row::Numbers(_))) {
        return Err(layout::miscount(&reader.start, size));
    }
    if layout == Layout::Stacked {
        warn_of_commented_labels(text, job);
        layout::warn_of_a_turn(&reader.start, size, job);
        if !rows_end_lines {
            layout::warn_of_a_slip(&reader.start, size, job);
        }
    }
    let [west, north, coins] = planes.map(|bytes| Plane::new(size, job.keep(bytes)));
    Ok(Request {
        west: west?,
        north: north?,
        coins: coins?,
        wumpus: reader.wumpus,
        aim,
        task,
    })
}

/// Labels that are comments, as NumPy writes them, may name the matrices in another order too.
fn warn_of_commented_labels(text: &Text<'_>, job: &Job) {
    let comments = text.as_str().split('#').skip(1);
    let mut named = comments.filter_map(|rest| {
        let comment = rest.lines().next()?;
        Some((Matrix::named_by(comment)?, comment))
    });
    let mut last = Matrix::Left;
    if let Some((_, comment)) = named.find(|&(matrix, _)| matrix < mem::replace(&mut last, matrix))
    {
        job.warn(format_args!(
            "whatever the comment on line {} says, the matrices are read as `left`, `up`, `content`",
            text.line_number(comment)
        ));
    }
}

/// Whether `start` is a whole cave, or the beginning of one too long for it.
pub(crate) fn looks_like_a_cave(start: &Text<'_>) -> bool {
    /// A shorter text is surely a whole file: the host hands over a mebibyte, perhaps of UTF-16.
    const PERHAPS_CUT: usize = 1 << 18;
    let Ok((size, body)) = header(start) else {
        return false;
    };
    let mut count = 0;
    for number in body.numbers().flatten() {
        if !number.is_ok_and(|number| (0..=3).contains(&number.value)) {
            return false;
        }
        count += 1;
    }
    count == 3 * size.area() || count < 3 * size.area() && 2 * count >= PERHAPS_CUT
}

/// The size of a cave, or why there can be none so large.
pub(crate) fn cave_size(rows: u64, cols: u64) -> Result<Size, String> {
    let size =
        (rows.saturating_mul(cols) <= MAX_CELLS).then(|| Size::new(rows as u32, cols as u32));
    size.and_then(Result::ok).ok_or_else(|| {
        format!("a {rows} by {cols} cave is too large: the limit is {MAX_CELLS} cells")
    })
}

fn header<'t>(text: &'t Text<'t>) -> Result<(Size, Body<'t>)> {
    let mut body = Body {
        text,
        line: None,
        rows: text.rows(),
    };
    let mut side = |what| {
        let line = body.find_map(unlabelled);
        let mut line = line.ok_or_else(|| text.expected(text.end(), what))?;
        let side = line.whole(1..=MAX_CELLS, what)?;
        let written = line.line();
        body.put_back(line);
        Result::<_>::Ok((side, written))
    };
    let (rows, _) = side("the number of rows")?;
    let (cols, line) = side("the number of columns")?;
    let size = cave_size(rows, cols).map_err(|why| text.error(line, why))?;
    Ok((size, body))
}

/// The lines not read yet, the first of which may have been begun.
#[derive(Clone)]
struct Body<'t> {
    text: &'t Text<'t>,
    /// It has a field left.
    line: Option<Numbers<'t>>,
    rows: Rows<'t>,
}

impl<'t> Body<'t> {
    fn put_back(&mut self, line: Numbers<'t>) {
        self.line = (!line.is_empty()).then_some(line);
    }

    /// The lines of numbers, without the labels.
    fn numbers(&self) -> impl Iterator<Item = Numbers<'t>> + use<'t> {
        self.clone().filter_map(unlabelled)
    }
}

fn unlabelled(row: Row<'_>) -> Option<Numbers<'_>> {
    match row {
        Row::Numbers(numbers) => Some(numbers),
        Row::Label(_) => None,
    }
}

impl<'t> Iterator for Body<'t> {
    type Item = Row<'t>;

    fn next(&mut self) -> Option<Row<'t>> {
        self.line
            .take()
            .map(Row::Numbers)
            .or_else(|| self.rows.next())
    }
}

struct Reader<'t> {
    job: &'t Job,
    /// The whole body, to look over again for the cause of an error.
    start: Body<'t>,
    body: Body<'t>,
    size: Size,
    wumpus: Option<Cell>,
}

impl Reader<'_> {
    fn read_row(&mut self, matrix: Matrix, row: u32, entries: &mut [u8]) -> Result<()> {
        let (max, what) = matrix.entries();
        let mut filled = 0;
        while filled < entries.len() {
            match self.body.next() {
                Some(Row::Numbers(mut line)) => {
                    let unread = line.clone();
                    let count = line.fill(&mut entries[filled..], max, what)?;
                    let first = Cell::new(grelha_core::Row(row), Col(filled as u32));
                    self.find_wumpus(&entries[filled..][..count], first, &unread)?;
                    self.body.put_back(line);
                    filled += count;
                }
                Some(Row::Label(label)) => {
                    self.check_label(label, matrix, row as usize * entries.len() + filled)?;
                }
                None => return Err(layout::miscount(&self.start, self.size)),
            }
        }
        Ok(())
    }

    /// `entries` start at cell `first`, and were read from the start of `line`.
    fn find_wumpus(&mut self, entries: &[u8], first: Cell, line: &Numbers<'_>) -> Result<()> {
        if entries.iter().fold(0, |all, entry| all | entry) & WUMPUS == 0 {
            return Ok(());
        }
        for (col, number) in (first.col.0..).zip(line.clone().take(entries.len())) {
            let (cell, number) = (Cell::new(first.row, Col(col)), number?);
            if number.value >= WUMPUS.into()
                && let Some(other) = self.wumpus.replace(cell)
            {
                let why = format!(
                    "a cave has at most one Wumpus, but this has one at {other} and another at {cell}"
                );
                return Err(self.body.text.error(number.word, why));
            }
        }
        Ok(())
    }

    /// A label may stand above a matrix, unless it is the name of another.
    fn check_label(&self, label: &str, matrix: Matrix, entries_read: usize) -> Result<()> {
        let (name, area) = (matrix.name(), self.size.area());
        let why = if entries_read > 0 {
            let found = quoted(label);
            format!(
                "expected more of the `{name}` matrix, which has {entries_read} of its {area} numbers, found {found}"
            )
        } else if Matrix::named_by(label).is_some_and(|named| named != matrix) {
            format!("the `{name}` matrix belongs here: the order is `left`, `up`, `content`")
        } else {
            self.warn_of_another_order(label, matrix);
            return Ok(());
        };
        Err(self.body.text.error(label, why))
    }

    /// A longer label, such as `matrix up`, or one over three matrices, may name them too.
    fn warn_of_another_order(&self, label: &str, matrix: Matrix) {
        let label_in_lower = label.to_lowercase();
        let words = label_in_lower.split(|letter: char| !letter.is_alphabetic());
        let named = |word| {
            Matrix::ALL
                .into_iter()
                .find(|it| it.names().contains(&word))
        };
        let mut named = Vec::from_iter(words.filter_map(named));
        named.dedup();
        let is_in_doubt = match named[..] {
            [only] => only != matrix,
            [_, _, _] => matrix == Matrix::Left && named != Matrix::ALL,
            _ => false,
        };
        if is_in_doubt {
            self.job.warn(format_args!(
                "whatever {} on line {} says, the matrices are read as `left`, `up`, `content`",
                quoted(label),
                self.body.text.line_number(label)
            ));
        }
    }
}

/// Appends a row of a plane: the lowest bit of each entry.
fn pack_low_bits(entries: &[u8], plane: &mut Vec<u8>) {
    // The multiplication moves the low bit of byte i to bit 56 + i, and no two terms collide.
    let gather = |eight: &[u8; 8]| {
        let bits = u64::from_le_bytes(*eight) & 0x0101_0101_0101_0101;
        (bits.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    };
    let (eights, rest) = entries.as_chunks();
    plane.extend(eights.iter().map(gather));
    if !rest.is_empty() {
        plane.push(rest.iter().rfold(0, |byte, entry| byte << 1 | entry & 1));
    }
}
