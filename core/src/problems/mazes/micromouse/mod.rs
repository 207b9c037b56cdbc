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

use crate::{Cell, Col, Grid, GridMut, Heading, Maze, MazeMut, NoRoom, Row, Size, Topology, Word};
use error::Blame;

/// The formats. The names of their files do not tell them apart, but their contents do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A drawing with posts `o` or `+` and walls `---` and `|`. `S` marks the start and `G` a goal.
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
    /// The cells marked `G`, or else the centre: the middle two along each even side.
    pub goals: Grid<S>,
    /// The walls that only one of their two cells has, if there are any. They stand.
    pub disputes: Option<Disputes>,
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
    /// Text is in ASCII with LF or CRLF line ends, and may have a title and `#` comments.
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
        let (start, disputes) = self
            .fill(maze.view_mut(), goals.view_mut())
            .map_err(|blame| blame.within(self.file))?;
        Ok(Course {
            maze,
            start,
            goals,
            disputes,
        })
    }

    /// Puts up the walls in an open maze, and marks the goals in a blank grid.
    fn fill(
        &self,
        maze: MazeMut<'_>,
        mut goals: GridMut<'_>,
    ) -> Result<(Cell, Option<Disputes>), Blame<'f>> {
        let (start, disputes) = match self.format {
            Format::Text => (drawing::read(self.file, maze, goals.view_mut())?, None),
            Format::Numeric => (
                None,
                listing::read_numeric(self.file, maze, goals.view_mut())?,
            ),
            Format::Binary => (
                None,
                listing::read_binary(self.file, maze, goals.view_mut()),
            ),
        };
        let (rows, cols) = (self.size.rows(), self.size.cols());
        if goals.count() == 0 {
            for row in [(rows - 1) / 2, rows / 2] {
                for col in [(cols - 1) / 2, cols / 2] {
                    _ = goals.set(Cell::new(Row(row), Col(col)), true);
                }
            }
        }
        Ok((start.unwrap_or(Cell::new(Row(rows - 1), Col(0))), disputes))
    }
}

/// Puts up a wall. One that is named from outside the maze is part of the outer wall, which stands.
fn build_wall(maze: &mut MazeMut<'_>, cell: Cell, side: Heading) {
    _ = maze.set_open(cell, side, false);
}

/// The lines from the first that is no title, without comments or white space at their ends.
fn lines(file: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let uncommented = file.split(|&byte| byte == b'\n').filter_map(|line| {
        let (first, _) = line
            .trim_ascii_start()
            .split_first()
            .unwrap_or((&b' ', &[]));
        (*first != b'#').then(|| line.trim_ascii_end())
    });
    uncommented.skip_while(|line| is_title(line))
}

/// Whether `line` is blank or words. A damaged line of a maze must not pass for either.
fn is_title(line: &[u8]) -> bool {
    let Some(first) = line.trim_ascii_start().first() else {
        return true;
    };
    let letters = line
        .iter()
        .filter(|byte| byte.is_ascii_alphabetic() && **byte != b'o');
    let strokes = line.iter().filter(|byte| b"|-+".contains(byte));
    !first.is_ascii_digit() && letters.count() > strokes.count().max(1)
}
