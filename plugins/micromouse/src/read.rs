//! A micromouse maze, and what must be said of how it was read.

use std::ops::Range;

use grelha_core::mazes::Ground;
use grelha_core::mazes::micromouse::{Course, Disputes, Fault, Format, ReadError, Reader};
use grelha_core::wire::{List, Plane};
use grelha_core::{Cell, Size, Word};
use grelha_plugin::text::Text;
use grelha_plugin::{Error, Input, Job, Options, Result, zeroed};

use crate::ends::chosen_ends;

/// The most cells in a maze that is read.
pub const MAX_CELLS: usize = 1 << 26;

const A_TABLE: &str = "looks like a table of cells, which `grelha run route` reads";

/// A maze from a file, with its planes ready to travel.
#[derive(Clone, Copy, Debug)]
pub struct Maze<'a> {
    /// The cells whose way to the west is open.
    pub west: Plane<'a>,
    /// The cells whose way to the north is open.
    pub north: Plane<'a>,
    start: Cell,
    goals: List<'a, Cell>,
    /// The entrance and the exit of a puzzle, if that is what this may be.
    doors: Option<[Cell; 2]>,
}

impl<'a> Maze<'a> {
    /// Whether `text` looks like a drawing or a numeric maze.
    pub fn is_text(text: &Text<'_>) -> bool {
        let format = Format::of(text.as_str().as_bytes());
        matches!(format, Some(Format::Text | Format::Numeric))
    }

    /// Whether the `start` of a file, which may end in half a line, is that of a maze.
    pub fn is_start(start: Input<'_>) -> bool {
        let has_whole_lines = |text: Text<'_>| {
            let (whole_lines, _) = text.as_str().rsplit_once('\n').unwrap_or_default();
            Reader::new(whole_lines.as_bytes()).is_ok()
        };
        Reader::new(start.bytes()).is_ok() || start.text().is_ok_and(has_whole_lines)
    }

    /// Reads any of the three formats. `job` is warned of what is doubtful.
    ///
    /// # Errors
    /// If `input` is in none of them, is damaged or too large, or memory cannot be had.
    pub fn read(input: Input<'_>, job: &'a Job) -> Result<Self> {
        if Format::of(input.bytes()) == Some(Format::Binary) {
            return Self::of_bytes(input.bytes(), job, |span, why| input.error(span, why));
        }
        let text = input.text()?;
        if !Self::is_text(&text) {
            let what = "a micromouse maze (`o---o`, `X Y N E S W` or binary)";
            return Err(text.expected(text.lines().next().unwrap_or(text.end()), what));
        }
        Self::of_text(&text, job)
    }

    /// Reads a drawing or a numeric maze.
    ///
    /// # Errors
    /// As [`Maze::read`].
    pub fn of_text(text: &Text<'_>, job: &'a Job) -> Result<Self> {
        refuse_a_second_drawing(text)?;
        let plain = text.as_str();
        Self::of_bytes(plain.as_bytes(), job, |Range { start, end }, why| {
            let piece = plain.floor_char_boundary(start)..plain.ceil_char_boundary(end);
            text.error(&plain[piece], why)
        })
    }

    /// `blame` makes an error about some bytes of `file`.
    fn of_bytes(
        file: &[u8],
        job: &'a Job,
        blame: impl Fn(Range<usize>, String) -> Error,
    ) -> Result<Self> {
        let refuse = |error: ReadError, is_tabular| match error.fault {
            Fault::Repeated if is_tabular => {
                blame(error.span, format!("{}: this {A_TABLE}", error.fault))
            }
            fault => blame(error.span, fault.to_string()),
        };
        let reader = Reader::new(file).map_err(|error| refuse(error, false))?;
        let size = reader.size();
        if size.area() > MAX_CELLS {
            return Err(Error::bad_input(format_args!(
                "a maze has at most 2^26 cells, not {size}"
            )));
        }
        // Then every number in the file is 0 or 1.
        let is_tabular = reader.format() == Format::Numeric && size.rows().max(size.cols()) <= 2;
        let store = || zeroed::<Word>(size.words());
        let course = reader.read([store()?, store()?, store()?]);
        let course = course.map_err(|error| refuse(error, is_tabular))?;
        warn_of_damage(&reader, &course, job);
        if is_tabular && (course.disputes.is_some() || course.gaps.count > 0) {
            job.warn(format_args!(
                "this is read as a numeric maze of {size} cells, but {A_TABLE}"
            ));
        }
        let is_puzzle = !course.is_marked && course.gaps.count == 2;
        Ok(Self {
            west: Plane::pack(course.maze.west(), job.sink())?,
            north: Plane::pack(course.maze.north(), job.sink())?,
            start: course.start,
            goals: List::pack(course.goals.ones(), job.sink())?,
            doors: is_puzzle.then_some(course.gaps.first),
        })
    }

    /// Its rows and columns.
    pub const fn size(&self) -> Size {
        self.west.size()
    }

    /// Its walls.
    pub const fn ground(&self) -> Ground<'a> {
        let (west, north) = (self.west, self.north);
        Ground::Walls { west, north }
    }

    /// Its own start and goals, but for those that `options` give.
    ///
    /// # Errors
    /// If one of those is outside, or memory cannot be had.
    pub fn ends(&self, options: &Options<'_>, job: &'a Job) -> Result<(Cell, List<'a, Cell>)> {
        let [from, to] = chosen_ends(options, self.size())?;
        if let (Some(mut doors), None) = (self.doors, to) {
            doors.sort();
            let [from, to] = doors.map(|door| format!("{},{}", door.row.0, door.col.0));
            job.warn(format_args!(
                "this maze marks no goal, so the route goes to its centre: to join the two gaps \
                 in its outer wall, give --from {from} --to {to}"
            ));
        }
        let goals = to.map_or(Ok(self.goals), |to| List::pack([to], job.sink()))?;
        Ok((from.unwrap_or(self.start), goals))
    }
}

fn warn_of_damage(reader: &Reader<'_>, course: &Course<Vec<Word>>, job: &Job) {
    if let Some(Disputes { count, first, .. }) = course.disputes {
        let [one, other] = first;
        let more = match count - 1 {
            0 => String::new(),
            others => format!(" (and likewise for {others} more)"),
        };
        job.warn(format_args!(
            "the cells at row and column {one} and {other} disagree about the wall between them, \
             so it stands{more}"
        ));
    }
    // Two gaps are a puzzle's doors.
    if reader.format() == Format::Text && course.gaps.count > 2 {
        job.warn(format_args!(
            "this maze is read as {}, with {} gaps in its outer wall: is the file cut short?",
            reader.size(),
            course.gaps.count
        ));
    }
    if reader.may_be_cut_short() {
        job.warn(format_args!(
            "this maze is read as {}, with a gap in its east or north wall: is the file cut short?",
            reader.size()
        ));
    }
}

/// A blank line can be a row with no walls. But between two whole walls, each with more of the
/// drawing beyond it, it more likely parts two mazes. So does the end of a C comment.
fn refuse_a_second_drawing(text: &Text<'_>) -> Result<()> {
    let is_whole_wall = |line: &str| {
        let line = line.trim_start_matches(['*', ' ']);
        line.contains('-') && line.bytes().all(|byte| b"oO+-".contains(&byte))
    };
    let mut lines = text.lines().skip(1).peekable();
    let (mut above, mut has_begun, mut has_ended) = ("", false, false);
    while let Some(line) = lines.next() {
        if is_whole_wall(line) && (is_whole_wall(above) || has_ended) && lines.peek().is_some() {
            let why = "a second maze seems to start here, and a file holds one";
            return Err(text.error(line, why));
        }
        has_begun |= line.contains('|');
        has_ended |= has_begun && line.ends_with("*/");
        above = line;
    }
    Ok(())
}
