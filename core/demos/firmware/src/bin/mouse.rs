//! A micromouse that explores a maze it knows nothing of, until its route is provably shortest.
//!
//! It keeps two maps. In one, every wall that it has not seen is open; in the other, every such
//! wall stands. The true shortest route is no shorter than the first map's and no longer than the
//! second's, so when those two agree it has been found.

#![no_std]
#![no_main]

use firmware::{Fault, ensure, say, seeded};
use grelha_core::search::{Distance, Field, contest_field};
use grelha_core::{Cell, Col, Grid, Heading, Maze, Row, Size, Topology, Word, mazes};

const SIZE: Size = Size::of::<16, 16>();
const START: Cell = at(15, 0);
const CENTRE: [Cell; 4] = [at(7, 7), at(7, 8), at(8, 7), at(8, 8)];
const MAZES: u64 = 12;

const BLANK: [Word; SIZE.words()] = [0; SIZE.words()];
const NO_ROUTE: Fault = Fault("the goal is walled off");

type Map = Maze<[Word; SIZE.words()]>;

const fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

firmware::start!(run);

fn run() -> Result<(), Fault> {
    let mut flood = Flood([None; SIZE.area()]);
    for seed in 0..MAZES {
        let maze = contest_maze(seed)?;
        let mut mouse = Mouse::new(|cell, heading| maze.is_open(cell, heading))?;
        mouse.reach_centre(&mut flood)?;
        let first_run = mouse.moves;
        let shortest = mouse.prove(&mut flood)?;

        // The fast run follows the mouse's own map, but must hold in the real maze.
        let route = flood.from(&mouse.sure, &CENTRE)?.route(START);
        let end =
            route.and_then(|mut route| route.try_fold(START, |cell, way| maze.step(cell, way)));
        ensure(
            end.is_some_and(|end| CENTRE.contains(&end)),
            "the route hits a wall",
        )?;
        ensure(
            flood.run_length(&maze)? == Some(shortest),
            "the route is not the shortest",
        )?;
        say!(
            "maze {seed}: centre after {first_run} moves; a route of {} proved after {}, with {} cells seen",
            shortest.moves(),
            mouse.moves,
            mouse.visited.count(),
        );
    }
    Ok(())
}

/// Every third maze has one route to each cell. The others have loops, so that the first route
/// found is seldom the best.
fn contest_maze(seed: u64) -> Result<Map, Fault> {
    let (rng, scratch) = (&mut seeded(seed), &mut [0; mazes::perfect_words(SIZE)]);
    let mut maze = mazes::perfect(SIZE, Topology::Bounded, [BLANK; 2], scratch, rng)?;
    if !seed.is_multiple_of(3) {
        mazes::braid(&mut maze, rng);
    }
    Ok(maze)
}

/// The memory that every flood reuses.
struct Flood([Option<Distance>; SIZE.area()]);

impl Flood {
    fn from<'a>(&'a mut self, map: &'a Map, goals: &[Cell]) -> Result<Field<'a>, Fault> {
        Ok(contest_field(map, goals, &mut self.0)?)
    }

    /// The shortest run from the start to the centre on `map`.
    fn run_length(&mut self, map: &Map) -> Result<Option<Distance>, Fault> {
        Ok(self.from(map, &CENTRE)?.get(START))
    }
}

struct Mouse<Sensor> {
    /// Whether a way is open. It is asked only of the cell where the mouse stands.
    sensor: Sensor,
    cell: Cell,
    moves: u32,
    visited: Grid<[Word; SIZE.words()]>,
    /// The walls seen, and no others.
    hoped: Map,
    /// The openings seen, and no others.
    sure: Map,
}

impl<Sensor: Fn(Cell, Heading) -> bool> Mouse<Sensor> {
    fn new(sensor: Sensor) -> Result<Self, Fault> {
        let mut mouse = Self {
            sensor,
            cell: START,
            moves: 0,
            visited: Grid::new(SIZE, BLANK)?,
            hoped: Maze::open(SIZE, Topology::Bounded, [BLANK; 2])?,
            sure: Maze::walled(SIZE, Topology::Bounded, [BLANK; 2])?,
        };
        mouse.look()?;
        Ok(mouse)
    }

    fn reach_centre(&mut self, flood: &mut Flood) -> Result<(), Fault> {
        while !CENTRE.contains(&self.cell) {
            self.head_for(&CENTRE, flood)?;
        }
        Ok(())
    }

    /// Explores until the two maps agree, and gives the length of the shortest run.
    fn prove(&mut self, flood: &mut Flood) -> Result<Distance, Fault> {
        loop {
            let best_known = flood.run_length(&self.sure)?;
            let field = flood.from(&self.hoped, &CENTRE)?;
            if field.get(START) == best_known {
                return best_known.ok_or(NO_ROUTE);
            }
            // A shorter run is still possible, so it has a cell not yet visited: go and see.
            let onward = |&cell: &Cell| self.hoped.step(cell, field.way(cell)?);
            let doubtful = core::iter::successors(Some(START), onward)
                .filter(|&cell| !self.visited.get(cell))
                .last()
                .ok_or(Fault("the maps disagree on cells already seen"))?;
            self.head_for(&[doubtful], flood)?;
        }
    }

    /// Floods once, and runs downhill until it is at a goal or finds a new wall.
    fn head_for(&mut self, goals: &[Cell], flood: &mut Flood) -> Result<(), Fault> {
        let plan = self.hoped;
        for way in flood.from(&plan, goals)?.route(self.cell).ok_or(NO_ROUTE)? {
            self.cell = self
                .sure
                .step(self.cell, way)
                .ok_or(Fault("the mouse hit a wall"))?;
            self.moves += 1;
            if self.look()? {
                break;
            }
        }
        Ok(())
    }

    /// Notes the four sides of its cell, and says whether any is a wall that it did not know of.
    fn look(&mut self) -> Result<bool, Fault> {
        let mut surprised = false;
        for heading in Heading::ALL {
            let open = (self.sensor)(self.cell, heading);
            surprised |= self.hoped.is_open(self.cell, heading) != open;
            self.hoped.set_open(self.cell, heading, open)?;
            self.sure.set_open(self.cell, heading, open)?;
        }
        self.visited.set(self.cell, true)?;
        Ok(surprised)
    }
}
