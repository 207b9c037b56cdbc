//! The text format. Lines of posts alternate with lines of cells, and a character's column says
//! what it belongs to:
//!
//! ```text
//! o---o   o     posts at every multiple of the pitch, here 4
//! | S |   |     walls under the posts, marks between them
//! o---o---o
//! ```

use core::slice;

use super::error::Blame;
use super::{Fault, Gaps, Remarks, build_wall, lines};
use crate::{Cell, Col, GridMut, Heading, MazeMut, Row, Size};

const POST: Fault = Fault::Expected("a post, `o` or `+`, in line with those of the first line");
const POST_LINE: Fault = Fault::Expected("a line of posts, `o` or `+`");
const LINE_END: Fault = Fault::Expected("the line to end where the first line does");

fn is_post(byte: u8) -> bool {
    matches!(byte, b'o' | b'O' | b'+')
}

fn starts_with_post(line: &[u8]) -> bool {
    line.trim_ascii_start()
        .first()
        .is_some_and(|&byte| is_post(byte))
}

/// Whether `line` could be the top of a maze, if perhaps a damaged one.
pub(super) fn is_post_line(line: &[u8]) -> bool {
    let letters = line
        .iter()
        .filter(|byte| byte.is_ascii_alphanumeric() && !is_post(**byte));
    starts_with_post(line) && letters.count() <= 1
}

pub(super) fn size(file: &[u8]) -> Result<Size, Blame<'_>> {
    let ruler = Ruler::new(file)?;
    let mut post_lines = 0u32;
    let mut last = file;
    for line in lines(file).filter(|line| starts_with_post(line)) {
        // A file then cannot claim more cells than it has bytes.
        if line.len() <= ruler.cols {
            return Err(POST.after(line));
        }
        (post_lines, last) = (post_lines.saturating_add(1), line);
    }
    if post_lines < 2 {
        return Err(Fault::Expected("a line of cells and a line of posts below").after(last));
    }
    let cols = u32::try_from(ruler.cols).unwrap_or(u32::MAX);
    Size::new(post_lines - 1, cols).map_err(|error| Fault::Size(error).after(last))
}

/// Puts up the walls, and sets the goals.
pub(super) fn read<'f>(
    file: &'f [u8],
    mut maze: MazeMut<'_>,
    mut goals: GridMut<'_>,
) -> Result<Remarks, Blame<'f>> {
    let ruler = Ruler::new(file)?;
    let (mut remarks, mut post_lines) = (Remarks::default(), 0u32);
    // What has come since the last line of posts. A row with no wall at all is a blank line.
    let (mut any_line, mut cells) = (true, None);
    for line in lines(file) {
        if starts_with_post(line) {
            if !any_line {
                return Err(Fault::Expected("a line of cells between two lines of posts").at(line));
            }
            if let (Some(row), None) = (post_lines.checked_sub(1), cells) {
                ruler.read_cells(ruler.indent, Row(row), &mut maze, &mut goals, &mut remarks)?;
            }
            ruler.read_posts(line, Row(post_lines), &mut maze, &mut remarks.gaps)?;
            (post_lines, any_line, cells) = (post_lines + 1, false, None);
            continue;
        }
        any_line = true;
        if !line.is_empty() {
            if cells.replace(line).is_some() {
                return Err(POST_LINE.at(line));
            }
            let row = Row(post_lines.saturating_sub(1));
            ruler.read_cells(line, row, &mut maze, &mut goals, &mut remarks)?;
        }
    }
    cells.map_or(Ok(remarks), |line| Err(POST_LINE.after(line)))
}

/// The columns of a drawing, as its first line sets them.
struct Ruler<'f> {
    indent: &'f [u8],
    /// From one post to the next: at least 2.
    pitch: usize,
    cols: usize,
}

/// How a line's white space turns into columns: the tab stops, and the spaces that make a column.
type Spacing = (usize, usize);

const AS_WRITTEN: Spacing = (1, 1);
/// What editors and mail programs make of spaces.
const ALTERED: [Spacing; 4] = [(8, 1), (4, 1), AS_WRITTEN, (1, 2)];

impl<'f> Ruler<'f> {
    fn new(file: &'f [u8]) -> Result<Self, Blame<'f>> {
        let first = lines(file).next().unwrap_or_default();
        let top = first.trim_ascii_start();
        let cols = top
            .iter()
            .filter(|&&byte| is_post(byte))
            .count()
            .saturating_sub(1);
        let mut spans = top.split(|&byte| is_post(byte)).skip(1).take(cols);
        let a_wall = spans.clone().find(|span| span.starts_with(b"-"));
        match a_wall.or(spans.next()) {
            Some(span) if !span.is_empty() => Ok(Self {
                indent: first.get(..first.len() - top.len()).unwrap_or_default(),
                pitch: span.len() + 1,
                cols,
            }),
            _ => Err(Fault::Expected("posts with walls, `---`, or spaces between them").at(top)),
        }
    }

    /// The column of the last post.
    fn last(&self) -> usize {
        self.cols.saturating_mul(self.pitch)
    }

    /// Each character of `line` that is not blank, with its cell's column and its offset in the cell.
    fn marks(
        &self,
        line: &'f [u8],
    ) -> Result<impl Iterator<Item = (usize, usize, &'f u8)> + use<'f>, Blame<'f>> {
        let unindented = Fault::Expected("the line to be indented as the first line is");
        let line = line.strip_prefix(self.indent).ok_or(unindented.at(line))?;
        // Altered spaces are trusted only if they bring the line exactly to the right border.
        let closes = |&spacing: &Spacing| {
            columns(line, spacing)
                .last()
                .is_some_and(|(at, _)| at == self.last())
        };
        let has_tabs = line.contains(&b'\t');
        let spacing = if has_tabs || line.len().saturating_sub(1) > self.last() {
            ALTERED.into_iter().find(closes)
        } else {
            None
        };
        if has_tabs && spacing.is_none() {
            return Err(
                Fault::Expected("spaces: with these tabs, the walls do not line up").at(line),
            );
        }
        let pitch = self.pitch.max(1);
        let marks = columns(line, spacing.unwrap_or(AS_WRITTEN));
        Ok(marks.map(move |(column, byte)| (column / pitch, column % pitch, byte)))
    }

    fn read_posts(
        &self,
        line: &'f [u8],
        row: Row,
        maze: &mut MazeMut<'_>,
        gaps: &mut Gaps,
    ) -> Result<(), Blame<'f>> {
        let last_row = Row(maze.size().rows() - 1);
        let is_outer = row == Row(0) || row > last_row;
        let (mut posts, mut dashes) = (0, 0);
        for (col, offset, byte) in self.marks(line)? {
            let here = slice::from_ref(byte);
            if posts > self.cols {
                return Err(LINE_END.at(here));
            } else if offset > 0 && col + 1 == posts && *byte == b'-' {
                dashes += 1;
            } else if offset > 0 && col + 1 == posts && !is_post(*byte) {
                return Err(Fault::Expected("a wall, `---`, or spaces").at(here));
            } else if offset > 0 || col != posts || !is_post(*byte) {
                return Err(POST.at(here));
            } else if dashes != 0 && dashes != self.pitch - 1 {
                return Err(Fault::Expected("a whole wall or none before this post").at(here));
            } else {
                if dashes != 0 {
                    build_wall(maze, Cell::new(row, Col(col as u32 - 1)), Heading::North);
                } else if is_outer && col > 0 {
                    gaps.add(Cell::new(row.min(last_row), Col(col as u32 - 1)));
                }
                (posts, dashes) = (posts + 1, 0);
            }
        }
        if posts > self.cols {
            Ok(())
        } else {
            Err(POST.after(line))
        }
    }

    fn read_cells(
        &self,
        line: &'f [u8],
        row: Row,
        maze: &mut MazeMut<'_>,
        goals: &mut GridMut<'_>,
        Remarks { start, gaps, .. }: &mut Remarks,
    ) -> Result<(), Blame<'f>> {
        let (mut has_left, mut has_right) = (false, false);
        for (col, offset, byte) in self.marks(line)? {
            let (cell, here) = (Cell::new(row, Col(col as u32)), slice::from_ref(byte));
            match (offset, byte.to_ascii_uppercase()) {
                _ if (col, offset) > (self.cols, 0) => return Err(LINE_END.at(here)),
                (0, b'|') => {
                    (has_left, has_right) = (has_left || col == 0, col == self.cols);
                    build_wall(maze, cell, Heading::West);
                }
                (0, _) => return Err(Fault::Expected("a wall, `|`, or a space").at(here)),
                (_, b'G' | b'E') => _ = goals.set(cell, true),
                (_, b'S') if start.is_none() => *start = Some(cell),
                (_, b'S') => return Err(Fault::SecondStart.at(here)),
                (_, b'|') => {
                    return Err(Fault::Expected("this wall to stand under a post").at(here));
                }
                _ => return Err(Fault::Expected("`S`, `G`, `E` or a space").at(here)),
            }
        }
        for (has_wall, col) in [(has_left, 0), (has_right, self.cols - 1)] {
            if !has_wall {
                gaps.add(Cell::new(row, Col(col as u32)));
            }
        }
        Ok(())
    }
}

/// Each character of `line` that is not blank, with its column.
fn columns(
    line: &[u8],
    (tab_stop, spaces_a_column): Spacing,
) -> impl Iterator<Item = (usize, &u8)> {
    let (mut next, mut spaces) = (0usize, 0);
    line.iter().filter_map(move |byte| {
        let column = next;
        spaces = if *byte == b' ' { spaces + 1 } else { 0 };
        // Both numbers are powers of two.
        next = match byte {
            b'\t' => (next | (tab_stop - 1)).saturating_add(1),
            _ => next.saturating_add(usize::from(spaces & (spaces_a_column - 1) == 0)),
        };
        (!matches!(byte, b' ' | b'\t')).then_some((column, byte))
    })
}
