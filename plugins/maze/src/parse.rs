//! From a file in any of the formats, and the options, to a request.

use std::ops::Range;

use grelha_core::mazes::micromouse::{Course, Disputes, Format, ReadError, Reader};
use grelha_core::mazes::{Ground, Request, Task};
use grelha_core::wire::{List, Plane};
use grelha_core::{Cell, Size, Word};
use grelha_plugin::options::{File, Place};
use grelha_plugin::text::Text;
use grelha_plugin::{Error, Input, Job, Options, Result, zeroed};

use crate::{MAX_CELLS, movingai};

pub(crate) const FROM: Place = Place::new("from", "The start, counted from 0,0 at the top left");
pub(crate) const TO: Place = Place::new("to", "The goal, instead of the maze's own");
pub(crate) const SCEN: File = File::new(
    "scen",
    "Give the distance of each row of this Moving AI scenario",
);

/// What a file says. A map names no ends.
struct Contents<'a> {
    ground: Ground<'a>,
    start: Option<Cell>,
    goals: Option<List<'a, Cell>>,
}

pub(crate) fn request<'a>(
    input: Input<'a>,
    options: &Options<'a>,
    job: &'a Job,
) -> Result<Request<'a>> {
    let Contents {
        ground,
        start,
        goals,
    } = read(input, job)?;
    let size = ground.size();
    let (from, to) = (
        inside(FROM.get(options), "--from", size)?,
        inside(TO.get(options), "--to", size)?,
    );
    let task = if let Some(scenario) = SCEN.get(options) {
        if from.or(to).is_some() {
            return Err(Error::bad_input(
                "--scen gives the ends, so it cannot go with --from or --to",
            ));
        }
        let pairs = movingai::read_scenario(&scenario.text()?, size)?;
        Task::Distances(List::pack(pairs, job.sink())?)
    } else {
        let goal = to.map(|to| List::pack([to], job.sink())).transpose()?;
        let (from, goals) = from.or(start).zip(goal.or(goals)).ok_or_else(|| {
            Error::bad_input(
                "a Moving AI map has no start or goal: give --from and --to, or --scen",
            )
        })?;
        Task::Route { from, goals }
    };
    Ok(Request { ground, task })
}

pub(crate) fn recognise(start: Input<'_>) -> bool {
    let is_text_format = |text: Text<'_>| {
        // The start of a long file may end in half a line.
        let whole_lines = text
            .as_str()
            .rsplit_once('\n')
            .map_or("", |(lines, _)| lines);
        let is_micromouse = Reader::new(whole_lines.as_bytes()).is_ok();
        is_micromouse || movingai::is_map(&text) || movingai::is_scenario(&text)
    };
    Reader::new(start.bytes()).is_ok() || start.text().is_ok_and(is_text_format)
}

fn inside(end: Option<Cell>, option: &str, size: Size) -> Result<Option<Cell>> {
    match end {
        Some(cell) if !size.contains(cell) => Err(Error::bad_input(format_args!(
            "{option} {},{} is outside the maze, whose last cell is {},{}",
            cell.row.0,
            cell.col.0,
            size.rows() - 1,
            size.cols() - 1
        ))),
        end => Ok(end),
    }
}

fn read<'a>(input: Input<'a>, job: &'a Job) -> Result<Contents<'a>> {
    if Format::of(input.bytes()) == Some(Format::Binary) {
        return micromouse(input.bytes(), job, |span, why| input.error(span, why));
    }
    let text = input.text()?;
    let (plain, first) = (text.as_str(), text.lines().next().unwrap_or(text.end()));
    if movingai::is_map(&text) {
        let map = movingai::read_map(&text)?;
        Ok(Contents {
            ground: Ground::Passable(Plane::pack(map.view(), job.sink())?),
            start: None,
            goals: None,
        })
    } else if matches!(
        Format::of(plain.as_bytes()),
        Some(Format::Text | Format::Numeric)
    ) {
        refuse_a_second_drawing(&text)?;
        micromouse(plain.as_bytes(), job, |Range { start, end }, why| {
            text.error(
                &plain[plain.floor_char_boundary(start)..plain.ceil_char_boundary(end)],
                why,
            )
        })
    } else if movingai::is_scenario(&text) {
        Err(text.error(
            first,
            "this is a scenario: name its map, and give this file with --scen",
        ))
    } else {
        let what = "a Moving AI map (`type octile`) or a micromouse maze (`o---o`, `X Y N E S W` or binary)";
        Err(text.expected(first, what))
    }
}

/// A blank line can be a row with no walls. But between two whole walls, each with more of the
/// drawing beyond it, it more likely parts two mazes.
fn refuse_a_second_drawing(text: &Text<'_>) -> Result<()> {
    let is_whole_wall =
        |line: &str| line.contains('-') && line.bytes().all(|byte| b"oO+-".contains(&byte));
    let mut lines = text.lines().skip(1).peekable();
    let mut above = "";
    while let Some(line) = lines.next() {
        if is_whole_wall(above) && is_whole_wall(line) && lines.peek().is_some() {
            return Err(text.error(
                line,
                "a second maze seems to start here, and a file holds one",
            ));
        }
        above = line;
    }
    Ok(())
}

/// `blame` makes an error about some bytes of `file`.
fn micromouse<'a>(
    file: &[u8],
    job: &'a Job,
    blame: impl Fn(Range<usize>, String) -> Error,
) -> Result<Contents<'a>> {
    let refuse = |error: ReadError| blame(error.span, error.fault.to_string());
    let reader = Reader::new(file).map_err(refuse)?;
    let size = reader.size();
    if size.area() > MAX_CELLS {
        return Err(Error::bad_input(format_args!(
            "a maze has at most 2^26 cells, not {size}"
        )));
    }
    let store = || zeroed::<Word>(size.words());
    let Course {
        maze,
        start,
        goals,
        disputes,
        ..
    } = reader
        .read([store()?, store()?, store()?])
        .map_err(refuse)?;
    if let Some(Disputes {
        count,
        first: [one, other],
        ..
    }) = disputes
    {
        let more = match count - 1 {
            0 => String::new(),
            others => format!(" (and likewise for {others} more)"),
        };
        job.warn(format_args!(
            "the cells at row and column {one} and {other} disagree about the wall between them, so it stands{more}"
        ));
    }
    if reader.may_be_cut_short() {
        job.warn(format_args!(
            "this maze is read as {size}, with a gap in its east or north wall: is the file cut short?"
        ));
    }
    Ok(Contents {
        ground: Ground::Walls {
            west: Plane::pack(maze.west(), job.sink())?,
            north: Plane::pack(maze.north(), job.sink())?,
        },
        start: Some(start),
        goals: Some(List::pack(goals.ones(), job.sink())?),
    })
}
