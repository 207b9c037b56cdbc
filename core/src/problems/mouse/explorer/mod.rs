//! Explores a maze until its best run is proved.
//!
//! The true maze's best run is no better than the best with every unseen wall open, and no worse
//! than the best through the ways seen open. While those two differ, the first has unseen walls,
//! and the mouse goes to the nearest of them.

mod chart;
mod proof;
mod state;
mod wave;

use core::iter;

pub use chart::Square;
pub use proof::Aim;
pub use state::{RestoreError, state_bytes};

use super::index::headings;
use super::planner::Cursor;
use super::{MouseError, Run};
use crate::search::Distance;
use crate::{Cell, Heading, NoRoom, Outside, Size, Word};
use chart::{Chart, Mark};
use proof::{Proof, Standing};
use wave::{Sources, Wave, Ways};

/// What is known of a wall. The numbers are its two bits in a saved state.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Wall {
    /// There is a way through.
    Open = 0,
    /// It stands.
    Closed = 3,
    /// Nobody has looked, or the reading is not to be trusted.
    Unseen = 2,
}

impl Wall {
    /// What a sensor reads.
    pub const fn closed_if(is_closed: bool) -> Self {
        if is_closed { Self::Closed } else { Self::Open }
    }
}

/// What the mouse should do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Advice {
    /// Move one cell that way, which has been seen open.
    Go(Heading),
    /// Read the wall on that side. A mouse that reports all four sides never hears this.
    Look(Heading),
    /// Nothing: it is at the start, and the best run is proved or it was told to stop.
    Home,
    /// The walls seen cut every goal off. Doubt one of them, or [`Explorer::stop`] to go home.
    WalledIn,
    /// The walls seen cut the mouse off from the start, so one of the readings was wrong.
    Stranded,
}

/// The map and the mind of a micromouse. It is told of walls, and asked where to go: to a goal, then
/// to the unseen walls that could still give a better run, and then home.
///
/// ```
/// use grelha_core::mouse::{Advice, Aim, Explorer, Wall};
/// use grelha_core::{Cell, Col, Heading, Maze, Row, Size, Topology};
///
/// const SIZE: Size = Size::of::<4, 4>();
/// let (start, goals) = (Cell::new(Row(3), Col(0)), [Cell::ORIGIN]);
/// let mut maze = Maze::open(SIZE, Topology::Bounded, [[0; SIZE.words()]; 2])?;
/// maze.set_open(Cell::ORIGIN, Heading::South, false)?;
///
/// let mut squares = [0u16; SIZE.area()];
/// let mut explorer = Explorer::new(SIZE, start, &goals, &mut squares, Aim::Shortest)?;
/// let (mut here, mut facing) = (start, Heading::North);
/// loop {
///     for side in Heading::ALL {
///         explorer.see(here, side, Wall::closed_if(!maze.is_open(here, side)))?;
///     }
///     let Advice::Go(way) = explorer.advise(here, facing)? else { break };
///     (here, facing) = (maze.step(here, way).unwrap(), way);
/// }
/// assert_eq!(explorer.best_run()?.unwrap().cost, 5);
/// assert_eq!(explorer.bound()?, Some(5));
/// # Ok::<(), grelha_core::mouse::MouseError>(())
/// ```
#[derive(Debug)]
pub struct Explorer<'a, Q = u16> {
    wave: Wave<'a, Q>,
    proof: Proof<'a>,
    has_arrived: bool,
    is_stopped: bool,
}

/// How far a run has been read.
enum Place {
    /// The shortest, at this cell and facing this way.
    Downhill(usize, Heading),
    Planned(Cursor),
}

impl<'a, Q: Square> Explorer<'a, Q> {
    /// An explorer that knows only the outer wall. It needs a square for each cell.
    ///
    /// # Errors
    /// If an end is outside the maze, `squares` or the aim's words are too few, or the maze has more
    /// than [`Square::MAX_CELLS`].
    pub fn new(
        size: Size,
        start: Cell,
        goals: &'a [Cell],
        squares: &'a mut [Q],
        aim: Aim<'a>,
    ) -> Result<Self, MouseError> {
        if size.area() > Q::MAX_CELLS {
            return Err(MouseError::TooLarge);
        }
        let squares = squares.get_mut(..size.area()).ok_or(NoRoom)?;
        for &goal in goals {
            size.index(goal)?;
        }
        size.index(start)?;
        let proof = Proof::new(aim, size)?;
        let mut chart = Chart { squares, size };
        chart.blank();
        Ok(Self {
            wave: Wave::new(chart, start, goals),
            proof,
            has_arrived: false,
            is_stopped: false,
        })
    }

    /// The maze's rows and columns.
    pub const fn size(&self) -> Size {
        self.wave.chart.size
    }

    /// Notes the wall on one side of `cell`, in place of any earlier reading of it from either side.
    /// The outer wall stays closed.
    ///
    /// # Errors
    /// If `cell` is outside the maze.
    #[inline]
    pub fn see(&mut self, cell: Cell, side: Heading, wall: Wall) -> Result<(), Outside> {
        let (chart, new) = (&self.wave.chart, Mark::of(wall as usize));
        let index = chart.size.index(cell)?;
        // Most readings are no news.
        if chart.mark_inline(index, side) != new && !chart.is_outer(cell, side) {
            self.learn(index, side, new);
        }
        Ok(())
    }

    #[inline(never)]
    fn learn(&mut self, cell: usize, side: Heading, new: Mark) {
        let old = self.wave.chart.replace(cell, side, new);
        self.wave.note(cell, side, old, new);
        self.proof.note(&self.wave, cell, side, old, new);
    }

    /// What it knows of the wall on one side of `cell`. Outside the maze all are closed.
    pub fn wall(&self, cell: Cell, side: Heading) -> Wall {
        match self
            .size()
            .index(cell)
            .map(|cell| self.wave.chart.mark(cell, side))
        {
            Ok(Mark::Open) => Wall::Open,
            Ok(Mark::Wanted | Mark::Unseen) => Wall::Unseen,
            Ok(Mark::Closed) | Err(_) => Wall::Closed,
        }
    }

    /// What a mouse that stands `here` should do. Of equal ways it prefers the one it is `facing`.
    ///
    /// The explorer keeps no position, so the mouse may be carried to the start at any time.
    ///
    /// # Errors
    /// If `here` is outside the maze, or a run's time outgrows fewer words than
    /// [`fastest_words`](super::fastest_words).
    #[inline(always)]
    pub fn advise(&mut self, here: Cell, facing: Heading) -> Result<Advice, MouseError> {
        // Two calls in turn take less stack than one inside the other.
        let cell = self.size().index(here)?;
        self.has_arrived = self.has_arrived || self.wave.is_goal(cell);
        let sources = match (self.is_stopped, self.has_arrived) {
            (true, _) => Sources::Start,
            (false, false) => Sources::Goals,
            (false, true) => match self.proof.standing(&mut self.wave)? {
                Standing::Proved => Sources::Start,
                Standing::InDoubt => Sources::Wanted,
                Standing::NoRun => return Ok(Advice::WalledIn),
            },
        };
        Ok(self.steer(cell, facing, sources))
    }

    #[inline(never)]
    fn steer(&mut self, cell: usize, facing: Heading, sources: Sources) -> Advice {
        let wave = &mut self.wave;
        // It goes home by ways that it knows, unless a correction has closed them.
        let is_safe = sources == Sources::Start && wave.moves(cell, sources, Ways::Known).is_some();
        if !is_safe && wave.moves(cell, sources, Ways::Hoped).is_none() {
            let is_walled_in = sources == Sources::Goals
                && wave.moves(wave.start(), sources, Ways::Hoped).is_none();
            return if is_walled_in {
                Advice::WalledIn
            } else {
                Advice::Stranded
            };
        }
        let way = match wave.downhill(cell, facing) {
            Some(way) => way,
            None if sources == Sources::Start => return Advice::Home,
            None => headings()
                .find(|&side| wave.chart.mark(cell, side) == Mark::Wanted)
                .unwrap_or(facing),
        };
        match wave.chart.mark(cell, way) {
            Mark::Open => Advice::Go(way),
            _ => Advice::Look(way),
        }
    }

    /// The moves from `cell` to the nearest goal if every unseen wall is open. It is `None` if even
    /// then there is no route, or `cell` is outside.
    pub fn distance(&mut self, cell: Cell) -> Option<Distance> {
        let cell = self.size().index(cell).ok()?;
        let moves = self.wave.moves(cell, Sources::Goals, Ways::Hoped)?;
        Some(Distance::new(moves as u32))
    }

    /// Gives up exploring: the advice now leads home.
    pub fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// Undoes [`Explorer::stop`].
    pub fn resume(&mut self) {
        self.is_stopped = false;
    }

    /// Changes what is to be proved, and keeps the walls.
    ///
    /// # Errors
    /// If the aim's words are too few. The old aim then stands.
    pub fn aim_for(&mut self, aim: Aim<'a>) -> Result<(), NoRoom> {
        self.proof = Proof::new(aim, self.size())?;
        Ok(())
    }

    /// The best run through ways seen open, if there is one yet.
    ///
    /// # Errors
    /// If its time outgrows fewer words than [`fastest_words`](super::fastest_words).
    #[inline(always)]
    pub fn best_run(&mut self) -> Result<Option<Run<impl Iterator<Item = Heading>>>, NoRoom> {
        let mut place = Place::Downhill(self.wave.start(), Heading::North);
        let cost = match self.proof.aim {
            Aim::Shortest => self
                .wave
                .moves(self.wave.start(), Sources::Goals, Ways::Known)
                .map(|it| it as Word),
            Aim::Fastest { .. } => self.plan_known(&mut place)?,
        };
        let explorer = &*self;
        Ok(cost.map(|cost| Run {
            cost: explorer.proof.aim.cost(cost),
            moves: iter::from_fn(move || explorer.advance(&mut place)),
        }))
    }

    /// Apart from `best_run`, so that a mouse which aims for the shortest run pays no stack for it.
    #[inline(never)]
    fn plan_known(&mut self, place: &mut Place) -> Result<Option<Word>, NoRoom> {
        let Aim::Fastest { times, words } = &mut self.proof.aim else {
            return Ok(None);
        };
        Ok(
            proof::fastest(&self.wave, Ways::Known, times, words)?.map(|cursor| {
                *place = Place::Planned(cursor);
                cursor.ticks(times)
            }),
        )
    }

    #[inline(never)]
    fn advance(&self, place: &mut Place) -> Option<Heading> {
        let chart = &self.wave.chart;
        match (place, &self.proof.aim) {
            (Place::Planned(cursor), Aim::Fastest { times, words }) => {
                cursor.next(words, times, chart.cols())
            }
            (Place::Planned(_), Aim::Shortest) => None,
            (Place::Downhill(cell, facing), _) => {
                *facing = self.wave.downhill(*cell, *facing)?;
                *cell = chart.beside(*cell, *facing);
                Some(*facing)
            }
        }
    }

    /// The cost of the best run if every unseen wall is open, which no run can beat. It is `None` if
    /// the goals are walled in.
    ///
    /// # Errors
    /// As [`Explorer::best_run`].
    pub fn bound(&mut self) -> Result<Option<u64>, NoRoom> {
        self.proof.bound(&mut self.wave)
    }
}
