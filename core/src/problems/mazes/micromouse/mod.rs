//! Micromouse contest mazes, in their text, numeric and binary formats.
//!
//! A [`Reader`] first measures a file, so that the caller can find the storage, then reads it.
//!
//! ```
//! use grelha_core::mazes::micromouse::Reader;
//! use grelha_core::{Cell, Col, Heading, Row};
//!
//! let file = b"\
//! o---o---o
//! | G     |
//! o---o   o
//! | S     |
//! o---o---o";
//! let course = Reader::new(file)?.read([[0; 2]; 3])?;
//! assert_eq!(course.start, Cell::new(Row(1), Col(0)));
//! assert!(course.goals.get(Cell::ORIGIN));
//! assert!(!course.maze.is_open(course.start, Heading::North));
//! # Ok::<(), grelha_core::mazes::micromouse::ReadError>(())
//! ```

mod drawing;
mod error;
mod listing;
#[cfg(test)]
mod tests;

pub use error::{Fault, ReadError};

use crate::{Cell, Col, Grid, Heading, Maze, MazeMut, NoRoom, Row, Size, Topology, Word};
use error::Blame;

/// The formats. The names of their files do not tell them apart, but their contents do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A drawing with posts `o` or `+` and walls `---` and `|`. `S` marks the start and `G` or
    /// `E` a goal.
    Text,
    /// A line `X Y N E S W` for each cell, with 1 for a wall, and (0,0) at the bottom left.
    Numeric,
    /// A byte for each of 16 by 16 or 32 by 32 cells, column after column from the bottom left,
    /// with a bit for each wall: north 1, east 2, south 4, west 8.
    Binary,
}

impl Format {
    /// The format that `file` looks like. The start of a file of text is enough.
    pub fn of(file: &[u8]) -> Option<Self> {
        let first = lines(file).next().unwrap_or_default();
        if drawing::is_post_line(first) {
            Some(Self::Text)
        } else if listing::is_numeric_line(first) {
            Some(Self::Numeric)
        } else {
            listing::is_binary(file).then_some(Self::Binary)
        }
    }
}

/// A file whose format and size are known.
#[derive(Clone, Copy, Debug)]
pub struct Reader<'f> {
    file: &'f [u8],
    format: Format,
    size: Size,
    may_be_cut_short: bool,
}

/// A maze, and where a run through it starts and ends.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Course<S: AsRef<[Word]>> {
    /// The walls. It is bounded: a gap in the outer wall leads nowhere.
    pub maze: Maze<S>,
    /// The cell marked `S`, or else the bottom left one.
    pub start: Cell,
    /// The cells marked `G` or `E`, or else the centre: the middle two along each even side.
    pub goals: Grid<S>,
    /// The walls that only one of their two cells has, if there are any. They stand.
    pub disputes: Option<Disputes>,
    /// Whether the file marks a start or a goal.
    pub is_marked: bool,
    /// Where the file leaves out the outer wall.
    pub gaps: Gaps,
}

/// The sides of cells at which a file has no outer wall.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Gaps {
    /// How many there are.
    pub count: u32,
    /// The cells inside the file's first two, as far as there are any.
    pub first: [Cell; 2],
}

impl Gaps {
    fn add(&mut self, cell: Cell) {
        if let Some(slot) = self.first.get_mut(self.count as usize) {
            *slot = cell;
        }
        self.count = self.count.saturating_add(1);
    }
}

/// What a file says beside its inner walls and its goals.
#[derive(Default)]
struct Remarks {
    start: Option<Cell>,
    disputes: Option<Disputes>,
    gaps: Gaps,
}

/// Walls about which two cells disagree.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Disputes {
    /// How many there are.
    pub count: u32,
    /// The two cells beside the first.
    pub first: [Cell; 2],
}

impl<'f> Reader<'f> {
    /// Tells the format of `file`, and measures the maze.
    ///
    /// Text is in ASCII with LF or CRLF line ends, and may have a title and `#` comments. It may
    /// stand inside a C comment, and then what follows that is not read.
    ///
    /// # Errors
    /// If it is in none of the formats, or is too damaged to have a size.
    pub fn new(file: &'f [u8]) -> Result<Self, ReadError> {
        let first = lines(file).next().unwrap_or_default();
        let measure = || {
            let format = Format::of(file).ok_or(Fault::UnknownFormat.at(first))?;
            let (size, may_be_cut_short) = match format {
                Format::Text => (drawing::size(file)?, false),
                Format::Numeric => listing::measure_numeric(file)?,
                Format::Binary => (listing::binary_size(file)?, false),
            };
            Ok(Self {
                file,
                format,
                size,
                may_be_cut_short,
            })
        };
        measure().map_err(|blame: Blame<'_>| blame.within(file))
    }

    /// The file's format.
    pub const fn format(&self) -> Format {
        self.format
    }

    /// The maze's rows and columns.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Whether the file may have lost its last columns or rows. A numeric file does not state its
    /// size, so the only sign is a gap in its east or north wall.
    pub const fn may_be_cut_short(&self) -> bool {
        self.may_be_cut_short
    }

    /// Reads the maze into three stores of [`Size::words`] words each.
    ///
    /// # Errors
    /// If the file is damaged, or a store is shorter than that.
    pub fn read<S: AsRef<[Word]> + AsMut<[Word]>>(
        &self,
        [west, north, goals]: [S; 3],
    ) -> Result<Course<S>, ReadError> {
        let no_room = |NoRoom| Fault::NoRoom.at(&[]).within(self.file);
        let mut maze = Maze::open(self.size, Topology::Bounded, [west, north]).map_err(no_room)?;
        let mut goals = Grid::new(self.size, goals).map_err(no_room)?;
        let (walls, marks) = (maze.view_mut(), goals.view_mut());
        let remarks = match self.format {
            Format::Text => drawing::read(self.file, walls, marks),
            Format::Numeric => listing::read_numeric(self.file, walls, marks),
            Format::Binary => Ok(listing::read_binary(self.file, walls, marks)),
        };
        let remarks = remarks.map_err(|blame| blame.within(self.file))?;
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let has_goals = goals.count() > 0;
        if !has_goals {
            for row in [(rows - 1) / 2, rows / 2] {
                for col in [(cols - 1) / 2, cols / 2] {
                    _ = goals.set(Cell::new(Row(row), Col(col)), true);
                }
            }
        }
        Ok(Course {
            maze,
            start: remarks.start.unwrap_or(Cell::new(Row(rows - 1), Col(0))),
            goals,
            disputes: remarks.disputes,
            is_marked: has_goals || remarks.start.is_some(),
            gaps: remarks.gaps,
        })
    }
}

/// Puts up a wall. One that is named from outside the maze is part of the outer wall, which stands.
fn build_wall(maze: &mut MazeMut<'_>, cell: Cell, side: Heading) {
    _ = maze.set_open(cell, side, false);
}

/// The lines from the first that is no title, without comments or white space at their ends.
fn lines(file: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let (mut is_commented, mut has_begun, mut has_ended) = (false, false, false);
    let all = file
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii_end);
    all.filter(|line| !line.trim_ascii_start().starts_with(b"#"))
        .filter_map(move |line| {
            let margin = line.trim_ascii_start().strip_prefix(b"*");
            let line = margin
                .filter(|rest| is_commented && !rest.ends_with(b"/"))
                .unwrap_or(line);
            has_begun = has_begun || !is_title(line);
            if !has_begun {
                is_commented |= line.trim_ascii_start().starts_with(b"/*");
                is_commented &= !line.ends_with(b"*/");
                return None;
            }
            let closed = line.strip_suffix(b"*/").filter(|_| is_commented);
            let is_past = core::mem::replace(&mut has_ended, closed.is_some());
            has_ended |= is_past;
            (!is_past).then(|| closed.map_or(line, trim_stars))
        })
}

/// `line` without the stars that may lead up to a comment's end.
fn trim_stars(mut line: &[u8]) -> &[u8] {
    while let Some(shorter) = line.strip_suffix(b"*") {
        line = shorter;
    }
    line.trim_ascii_end()
}

/// Whether `line` is blank, empty cells, a comment's edge or words. A damaged line of a maze must
/// not pass for any of them.
fn is_title(line: &[u8]) -> bool {
    let written = line.iter().find(|byte| !b" \t\r\x0c\",;".contains(byte));
    let Some(first) = written else {
        return true;
    };
    let letters = line
        .iter()
        .filter(|byte| byte.is_ascii_alphabetic() && **byte != b'o');
    let strokes = line.iter().filter(|byte| b"|-+".contains(byte));
    let is_words = letters.count() > strokes.count().max(1);
    let starts_with_digit = line
        .trim_ascii_start()
        .first()
        .is_some_and(u8::is_ascii_digit);
    b"/*".contains(first) && !line.contains(&b'|') || is_words && !starts_with_digit
}
