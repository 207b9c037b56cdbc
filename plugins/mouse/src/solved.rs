//! An answer that has been walked through its maze: it is a run, though perhaps not the fastest.

use grelha_core::mouse::{Answer, Request};
use grelha_core::{Cell, Grid, Heading, Maze, Topology, Word};
use grelha_plugin::{Error, Result, zeroed};

pub(crate) struct Solved {
    pub(crate) run: Option<Run>,
    pub(crate) exploration: Option<Exploration>,
}

pub(crate) struct Run {
    pub(crate) time: u64,
    pub(crate) moves: Vec<Heading>,
    pub(crate) goal: Cell,
}

pub(crate) struct Exploration {
    pub(crate) moves: Vec<Heading>,
    pub(crate) visited: Grid<Vec<Word>>,
}

impl Solved {
    /// Fails with what is wrong with `answer`.
    pub(crate) fn new(request: &Request<'_>, answer: &Answer<'_>) -> Result<Self> {
        let exploration = match (request.explore, answer.walk) {
            (true, Some(walk)) => Some(Exploration::new(request, walk.iter().collect())?),
            (false, None) => None,
            (true, None) => return Err(Error::failed("it was to explore, but gives no walk")),
            (false, Some(_)) => {
                return Err(Error::failed("it was not to explore, but gives a walk"));
            }
        };
        let run = answer
            .run
            .map(|moves| Run::new(request, moves.iter().collect()));
        let run = run.transpose()?;
        Ok(Self { run, exploration })
    }
}

impl Run {
    pub(crate) fn new(request: &Request<'_>, moves: Vec<Heading>) -> Result<Self> {
        let goals = cells(request, request.goals)?;
        let path = path(request, &moves, "run")?;
        let goal = path[moves.len()];
        if let Some(index) = moves
            .windows(2)
            .position(|pair| pair[0] == pair[1].reverse())
        {
            return Err(Error::failed(format_args!(
                "move {} goes straight back",
                index + 2
            )));
        }
        match path.iter().position(|&cell| goals.get(cell)) {
            None => Err(Error::failed(format_args!(
                "the run ends at {goal}, which is not a goal"
            ))),
            Some(first) if first < moves.len() => Err(Error::failed(format_args!(
                "the run goes on past the goal {}",
                path[first]
            ))),
            Some(_) => {
                let times = request.times.unpack().map_err(Error::bad_input)?;
                let time = times.of(moves.iter().copied()).unwrap_or(u64::MAX);
                Ok(Self { time, moves, goal })
            }
        }
    }

    /// As they are printed: `N2 NE3 E1`.
    pub(crate) fn legs(&self) -> String {
        let legs = grelha_core::mouse::legs(self.moves.iter().copied());
        Vec::from_iter(legs.map(|leg| leg.to_string())).join(" ")
    }
}

impl Exploration {
    fn new(request: &Request<'_>, moves: Vec<Heading>) -> Result<Self> {
        let path = path(request, &moves, "exploration")?;
        let end = path[moves.len()];
        if end != request.start {
            return Err(Error::failed(format_args!(
                "the exploration ends at {end}, not at the start"
            )));
        }
        let visited = cells(request, path)?;
        Ok(Self { moves, visited })
    }

    /// Whether the mouse stood on either side of a wall. It knows the outer wall without looking.
    pub(crate) fn has_seen(&self, cell: Cell, side: Heading) -> bool {
        let beyond = self.visited.size().neighbour(cell, side, Topology::Bounded);
        self.visited.get(cell) || beyond.is_none_or(|beyond| self.visited.get(beyond))
    }
}

/// The request's maze, but open only where `is_open` says, given whether the way truly is.
pub(crate) fn maze(
    request: &Request<'_>,
    is_open: impl Fn(Cell, Heading, bool) -> bool,
) -> Result<Maze<Vec<Word>>> {
    let (size, ground) = (request.size(), request.ground());
    let mut maze = Maze::walled(
        size,
        Topology::Bounded,
        [zeroed(size.words())?, zeroed(size.words())?],
    )?;
    for cell in size.cells() {
        for side in [Heading::North, Heading::West] {
            let is_open = is_open(cell, side, ground.step(cell, side).is_some());
            maze.set_open(cell, side, is_open).map_err(Error::failed)?;
        }
    }
    Ok(maze)
}

/// The start, and the cell after each move.
pub(crate) fn path(request: &Request<'_>, moves: &[Heading], what: &str) -> Result<Vec<Cell>> {
    let (mut path, mut here) = (vec![request.start], request.start);
    for (number, &way) in (1u64..).zip(moves) {
        here = request.ground().step(here, way).ok_or_else(|| {
            let letter = way.letter();
            Error::failed(format_args!(
                "move {number} of the {what}, {letter} from {here}, runs into a wall"
            ))
        })?;
        path.push(here);
    }
    Ok(path)
}

fn cells(request: &Request<'_>, cells: impl IntoIterator<Item = Cell>) -> Result<Grid<Vec<Word>>> {
    let mut grid = Grid::new(request.size(), zeroed(request.size().words())?)?;
    for cell in cells {
        grid.set(cell, true).map_err(Error::bad_input)?;
    }
    Ok(grid)
}
