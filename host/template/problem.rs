//! {{name}}: how many cells of a map can be reached from its start, and how far off is the last?
//!
//! A map has `.` for floor, `#` for a wall, and one `S`. Change the messages and the functions
//! below to make the problem your own. Only `parse`, `solve` and `write_text` are required.

use grelha_core::search::{Distance, Search};
use grelha_core::wire::{Contradiction, Message, Plane, Problem};
use grelha_core::{Cell, Col, Grid, Row, Size};
use grelha_plugin::options::{Declare, Whole};
use grelha_plugin::scene::{Bitmap, Heat, Marker, Panel, Role, Scene, Shape};
use grelha_plugin::{Error, Input, Job, Options, Output, ProblemPlugin, Result};
use grelha_plugin::{export_problem, filled, searching, zeroed};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use serde::{Deserialize, Serialize};

struct Plugin;

export_problem!(Plugin);

/// All that a solver is told.
#[derive(Serialize, Deserialize)]
struct Request<'a> {
    #[serde(borrow)]
    floor: Plane<'a>,
    start: Cell,
}

/// What it replies.
#[derive(Serialize, Deserialize)]
struct Answer {
    cells: u64,
    moves: u32,
}

impl Problem for Plugin {
    const NAME: &str = "{{name}}";
    /// Raise it whenever a message changes.
    const VERSION: u32 = 1;
    type Request<'a> = Request<'a>;
    type Answer<'a> = Answer;
}

// A message may come from anywhere, so each says what would make it contradict itself.
impl<'a> Message<'a> for Request<'a> {
    fn check(&self) -> Result<(), Contradiction> {
        match self.floor.get(self.start) {
            true => Ok(()),
            false => Err(Contradiction("the start is not on the floor")),
        }
    }
}

impl Message<'_> for Answer {
    fn check(&self) -> Result<(), Contradiction> {
        match u64::from(self.moves) < self.cells {
            true => Ok(()),
            false => Err(Contradiction("there are too few cells for so many moves")),
        }
    }
}

const ROWS: Whole = Whole::new("rows", "N", 1..=4096, 12, "The map's rows");
const COLS: Whole = Whole::new("cols", "N", 1..=4096, 20, "Its columns");

impl ProblemPlugin for Plugin {
    type Problem = Self;
    const SUMMARY: &str = "The cells that can be reached on a map";
    const GEN_OPTIONS: &[&dyn Declare] = &[&ROWS, &COLS];

    fn parse<'a>(input: Input<'a>, _: &Options<'a>, job: &'a Job) -> Result<Request<'a>> {
        let text = input.text()?;
        let lines = || text.lines().map(str::trim_end);
        let first = lines().next();
        let first = first.ok_or_else(|| text.expected(text.end(), "a map"))?;
        let cols = first.chars().count();
        if let Some(line) = lines().find(|line| line.chars().count() != cols) {
            return Err(text.error(line, format!("each row must have {cols} cells")));
        }
        let size = Size::new(lines().count() as u32, cols as u32).map_err(Error::bad_input)?;
        let mut floor = Grid::new(size, zeroed(size.words())?)?;
        let mut start = None;
        let marks = lines().flat_map(|line| line.matches(|_| true));
        for (cell, mark) in size.cells().zip(marks) {
            match mark {
                "S" if start.is_some() => return Err(text.error(mark, "this is a second start")),
                "S" => start = Some(cell),
                "." | "#" => {}
                _ => return Err(text.expected(mark, "`.`, `#` or `S`")),
            }
            floor.set(cell, mark != "#").map_err(Error::failed)?;
        }
        Ok(Request {
            floor: Plane::pack(floor.view(), job.sink())?,
            start: start.ok_or_else(|| text.expected(text.end(), "a start, `S`"))?,
        })
    }

    fn solve<'a>(request: Request<'a>, _: &'a Job) -> Result<Answer> {
        let distances = distances(&request)?;
        let reached = || distances.iter().flatten();
        Ok(Answer {
            cells: reached().count() as u64,
            moves: reached().map(|it| it.moves()).max().unwrap_or(0),
        })
    }

    fn write_text(_: &Request<'_>, answer: &Answer, out: &mut Output<'_>, _: &Job) -> Result<()> {
        out.row([answer.cells, answer.moves.into()])
    }

    fn write_json(_: &Request<'_>, answer: &Answer, out: &mut Output<'_>, _: &Job) -> Result<()> {
        out.json(answer)
    }

    fn draw_scene(request: &Request<'_>, answer: &Answer, _: &Job) -> Result<Scene> {
        let (size, distances) = (request.floor.size(), distances(request)?);
        let moves = |cell| Some(distances[size.index(cell).ok()?]?.moves());
        let heat = Shape::Heat(Heat::from_fn(size, moves)?);
        let walls = Shape::Cells(Bitmap::from_fn(size, |cell| !request.floor.get(cell))?);
        let start = Shape::markers(Marker::Square, [request.start]);
        let panel = Panel::new(size)
            .layer("moves from the start", Role::Route, heat)
            .layer("wall", Role::Solid, walls)
            .layer("start", Role::Start, start);
        Ok(Scene::new(format!("Cells in reach: {}", answer.cells)).panel(panel))
    }

    /// `grelha check` and `grelha race --random` get their inputs here too.
    fn generate(options: &Options<'_>, seed: u64, out: &mut Output<'_>, _: &Job) -> Result<()> {
        let (rows, cols) = (ROWS.get(options) as u32, COLS.get(options) as u32);
        let start = Cell::new(Row(rows / 2), Col(cols / 2));
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        for cell in Size::new(rows, cols).map_err(Error::bad_input)?.cells() {
            out.byte(match random.next_u32() % 4 {
                _ if cell == start => b'S',
                0 => b'#',
                _ => b'.',
            })?;
            if cell.col.0 + 1 == cols {
                out.byte(b'\n')?;
            }
        }
        Ok(())
    }
}

/// The distance of each cell from the start, row after row.
fn distances(request: &Request<'_>) -> Result<Vec<Option<Distance>>> {
    let size = request.floor.size();
    let floor = request.floor.unpack(zeroed(size.words())?)?;
    let mut distances = filled(size.area(), None)?;
    searching(size, |search| {
        let field = search.field(&floor, &[request.start], &mut distances);
        field.map(drop).map_err(Error::failed)
    })?;
    Ok(distances)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wall_cuts_a_cell_off() -> Result<()> {
        let job = Job::detached();
        let request = Plugin::parse(Input::new(b"S#.\n..#\n"), &Options::default(), &job)?;
        let Answer { cells, moves } = Plugin::solve(request, &job)?;
        assert_eq!((cells, moves), (3, 2));
        Ok(())
    }
}
