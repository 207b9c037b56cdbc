//! Distances that are mended after each wall, as far out as they are asked for.
//!
//! They are a breadth-first search that can be wound back. Up to the *horizon* every level is
//! exact. A wall changes nothing nearer the sources than itself, so at most it pulls the horizon in
//! to there, and the search goes on from that level until it has the mouse again. Walls turn up
//! beside the mouse, so that is a few levels, and the ground behind the mouse costs nothing.
//!
//! There is no queue. A cell that waits for its level holds a link to the next in its place: that
//! cell's index plus one. A link past the last cell ends the list.

use super::chart::{Chart, Mark, Square, WALL_BITS, WALLS, unwanted, wanted};
use crate::problems::mouse::index::headings;
use crate::{Cell, Heading};

/// The cells at level 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sources {
    Goals,
    Start,
    /// Those beside a wanted wall.
    Wanted,
}

/// The ways that may be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ways {
    /// Those seen to be open.
    Known,
    /// All but those seen to be closed.
    Hoped,
}

impl Ways {
    /// The first mark that bars the way.
    #[inline(always)]
    pub(super) const fn bar(self) -> Mark {
        match self {
            Self::Known => Mark::Wanted,
            Self::Hoped => Mark::Closed,
        }
    }
}

#[derive(Debug)]
pub(super) struct Wave<'a, Q> {
    pub(super) chart: Chart<'a, Q>,
    pub(super) start: Cell,
    pub(super) goals: &'a [Cell],
    /// Every cell that belongs at this level or below has its level, and no other has one so low.
    horizon: usize,
    /// `None` if the levels mean nothing.
    sources: Option<Sources>,
    ways: Ways,
}

impl<'a, Q: Square> Wave<'a, Q> {
    pub(super) fn new(chart: Chart<'a, Q>, start: Cell, goals: &'a [Cell]) -> Self {
        Self {
            chart,
            start,
            goals,
            horizon: 0,
            sources: None,
            ways: Ways::Hoped,
        }
    }

    pub(super) fn start(&self) -> usize {
        self.chart.index(self.start)
    }

    #[inline(never)]
    pub(super) fn is_goal(&self, cell: usize) -> bool {
        self.goals
            .iter()
            .any(|&goal| self.chart.index(goal) == cell)
    }

    pub(super) fn forget(&mut self) {
        self.sources = None;
    }

    /// Makes the wanted walls merely unseen.
    pub(super) fn want_nothing(&mut self) {
        for square in self.chart.squares.iter_mut() {
            *square = Q::of(unwanted(square.bits()));
        }
        self.sources.take_if(|sources| *sources == Sources::Wanted);
    }

    /// Takes note that a wall has changed, and pulls the horizon in if a level depends on it.
    #[inline]
    pub(super) fn note(&mut self, cell: usize, heading: Heading, old: Mark, new: Mark) {
        if old == Mark::Wanted && self.sources == Some(Sources::Wanted) {
            return self.forget();
        }
        let opens = new < self.ways.bar();
        if opens == (old < self.ways.bar()) {
            return;
        }
        // In moves, so that a cell with no level is farther than any.
        let moves = |cell| self.chart.level(cell).wrapping_sub(1);
        let next = self.chart.beside(cell, heading);
        let (near_moves, far_moves, far) = match (moves(cell), moves(next)) {
            (here, there) if here < there => (here, there, next),
            (here, there) => (there, here, cell),
        };
        match far_moves - near_moves {
            2.. if opens => self.horizon = self.horizon.min(near_moves + 1),
            // It is the only cell of its level to lose its way.
            1 if !opens && near_moves < self.horizon && self.downhill(far, heading).is_none() => {
                self.chart.set_level(far, 0);
                self.horizon = self.horizon.min(near_moves + 2);
            }
            _ => {}
        }
    }

    /// The moves from `cell` to the nearest of `sources`. [`Wave::downhill`] then leads from it to one.
    #[inline(never)]
    pub(super) fn moves(&mut self, cell: usize, sources: Sources, ways: Ways) -> Option<usize> {
        if (self.sources, self.ways) != (Some(sources), ways) {
            self.restart(sources, ways);
        }
        if self.chart.level(cell).wrapping_sub(1) >= self.horizon {
            self.spread(cell);
        }
        self.chart.level(cell).checked_sub(1)
    }

    /// A way from `cell` to the level below. Straight on is best, and about turn worst.
    #[inline(never)]
    pub(super) fn downhill(&self, cell: usize, facing: Heading) -> Option<Heading> {
        let below = self.chart.level(cell).checked_sub(1).filter(|&n| n > 0)?;
        for turn in 0..4 {
            let heading = Heading::from_quarters(facing as u8 + (turn ^ turn >> 1));
            if self.chart.level(self.chart.beside(cell, heading)) == below
                && self.chart.mark_inline(cell, heading) < self.ways.bar()
            {
                return Some(heading);
            }
        }
        None
    }

    #[inline(always)]
    fn restart(&mut self, sources: Sources, ways: Ways) {
        (self.sources, self.ways, self.horizon) = (Some(sources), ways, 1);
        let chart = &mut self.chart;
        for square in chart.squares.iter_mut() {
            *square = Q::of(square.bits() & WALLS);
        }
        match sources {
            Sources::Start => chart.set_level(chart.index(self.start), 1),
            Sources::Goals => {
                for &goal in self.goals {
                    chart.set_level(chart.index(goal), 1);
                }
            }
            Sources::Wanted => {
                for cell in 0..chart.squares.len() {
                    let walls = chart.squares.get(cell).map_or(0, |it| wanted(it.bits()));
                    if walls != 0 {
                        chart.set_level(cell, 1);
                    }
                    if walls & 0b0100 != 0 {
                        chart.set_level(chart.beside(cell, Heading::North), 1);
                    }
                    if walls & 0b0001 != 0 {
                        chart.set_level(chart.beside(cell, Heading::West), 1);
                    }
                }
            }
        }
    }

    /// Moves the horizon out until `target` is just beyond it, or no cell is left.
    #[inline(always)]
    fn spread(&mut self, target: usize) {
        let mut frontier = rewind(self.chart.squares, self.horizon);
        let (cols, bar) = (self.chart.cols(), self.ways.bar());
        let end = self.chart.squares.len() + 1;
        while frontier < end {
            let chart = &mut self.chart;
            let is_listed = |side| {
                chart.level(chart.beside(target, side)) != 0
                    && chart.mark_inline(target, side) < bar
            };
            if headings().any(is_listed) {
                while let Some(square) = chart.squares.get_mut(frontier.wrapping_sub(1)) {
                    frontier = square.bits() >> WALL_BITS;
                    *square = Q::of(square.bits() & WALLS | self.horizon << WALL_BITS);
                }
                return chart.set_level(target, self.horizon + 1);
            }
            frontier = expand(chart.squares, cols, frontier, self.horizon, bar);
            self.horizon += usize::from(frontier < end);
        }
    }
}

/// Clears the levels beyond the `horizon`, lists the cells on it, and gives the first link.
#[inline(always)]
fn rewind<Q: Square>(squares: &mut [Q], horizon: usize) -> usize {
    let (least, mut first) = (horizon << WALL_BITS, squares.len() + 1);
    let mut visit = |square: &mut Q, link: usize| {
        if square.bits() >= least {
            let is_on_horizon = square.bits() - least <= WALLS;
            *square = Q::of(square.bits() & WALLS);
            if is_on_horizon {
                *square = Q::of(square.bits() | first << WALL_BITS);
                first = link;
            }
        }
    };
    // Few cells are so far out, so most of the work would be the loop's own, were it not unrolled.
    let (fours, rest) = squares.as_chunks_mut::<4>();
    let mut link = 0;
    for [a, b, c, d] in fours {
        visit(a, link + 1);
        visit(b, link + 2);
        visit(c, link + 3);
        visit(d, link + 4);
        link += 4;
    }
    for square in rest {
        link += 1;
        visit(square, link);
    }
    first
}

/// Gives `level` to the list that starts at `link`, and lists the cells beside it that have none.
#[inline(always)]
fn expand<Q: Square>(
    squares: &mut [Q],
    cols: usize,
    mut link: usize,
    level: usize,
    bar: Mark,
) -> usize {
    // Shifted to the top of a word, a wall is compared with no mask.
    let bar = (bar as u32) << 30;
    let north_is_open = |bits: usize| (bits as u32) << 28 < bar;
    let west_is_open = |bits: usize| (bits as u32) << 30 < bar;
    let mut first = squares.len() + 1;
    while let Some(square) = squares.get_mut(link.wrapping_sub(1)) {
        let (cell, own) = (link - 1, square.bits());
        *square = Q::of(own & WALLS | level << WALL_BITS);
        let mut enlist = |next: usize, is_open: &dyn Fn(usize) -> bool| {
            if let Some(square) = squares.get_mut(next)
                && square.bits() <= WALLS
                && is_open(square.bits())
            {
                *square = Q::of(square.bits() | first << WALL_BITS);
                first = next + 1;
            }
        };
        enlist(cell.wrapping_sub(cols), &|_| north_is_open(own));
        enlist(cell.wrapping_sub(1), &|_| west_is_open(own));
        enlist(cell + 1, &west_is_open);
        enlist(cell + cols, &north_is_open);
        link = own >> WALL_BITS;
    }
    first
}
