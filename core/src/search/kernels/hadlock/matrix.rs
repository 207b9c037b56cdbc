//! The matrix of some cells: a search from each, over no more ground than its targets need.

use core::mem;

use bytemuck::{Pod, Zeroable};

use super::Prices;
use super::axis::Axis;
use super::frame::{Frame, Spot};
use super::walls::Walls;
use crate::machine::room::{Room, words_for};
use crate::machine::vector;
use crate::search::terrain::Ways;
use crate::search::{Distance, Terrain};
use crate::{Cell, NoRoom, Topology, Word};

/// How far beyond its targets the first search looks, at first.
const FIRST_MARGIN: u32 = 8;

/// Cells grouped by what they can reach, ready for any row of their matrix.
#[derive(Debug)]
pub(in crate::search) struct Hadlock<'a> {
    sweeper: Sweeper<'a>,
    cells: &'a [Cell],
    members: &'a [Member],
    /// What all the rows will take, judging by those of the leaders.
    effort: Effort,
}

/// A cell's place among those that reach one another.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Member {
    /// The index of the first of them.
    leader: u32,
    /// The distance from that one.
    moves: u32,
}

/// The leader of a blocked cell.
const NOBODY: u32 = u32::MAX;
/// The leader of a cell that no search has found yet.
const UNKNOWN: u32 = u32::MAX - 1;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Target {
    index: u32,
    spot: Spot,
}

#[derive(Debug)]
struct Sweeper<'a> {
    walls: Walls<'a>,
    topology: Topology,
    prices: &'static Prices,
}

/// What a search took.
#[derive(Clone, Copy, Debug, Default)]
struct Effort {
    /// Of its last attempt, and of the earlier ones.
    cost: u64,
    wasted: u64,
    /// The largest among the targets that it found.
    excess: u32,
}

impl<'a> Hadlock<'a> {
    /// Searches by `ways` from one cell of each group. `None` if the whole matrix would cost over `budget`, or
    /// there is no room.
    pub(in crate::search) fn new(
        ways: impl Fn(usize, usize) -> Ways,
        terrain: &Terrain<'_>,
        cells: &'a [Cell],
        (budget, prices): (u64, &'static Prices),
        room: &mut Room<'a>,
    ) -> Option<Self> {
        let walls = Walls::new(terrain.size(), ways, room).ok()?;
        let sweeper = Sweeper {
            walls,
            topology: terrain.topology(),
            prices,
        };
        let members = room.take::<Member>(cells.len()).ok()?;
        for (member, &cell) in members.iter_mut().zip(cells) {
            member.leader = if terrain.is_passable(cell) {
                UNKNOWN
            } else {
                NOBODY
            };
        }
        let effort = sweeper.group(cells, members, budget, room.lend()).ok()??;
        Some(Self {
            sweeper,
            cells,
            members,
            effort,
        })
    }

    /// What the whole matrix costs, at the prices given.
    pub(in crate::search) fn cost(&self) -> u64 {
        self.effort.cost
    }

    /// The scratch that [`Hadlock::fill`] needs.
    pub(in crate::search) fn words(&self) -> usize {
        words_for::<Target>(self.cells.len()) + self.sweeper.frame_words()
    }

    /// Fills whole rows from row `first` on, each from the diagonal to its end, unless that costs
    /// over `budget`. Even then, it spoils no entry that was right.
    pub(in crate::search) fn fill(
        &self,
        first: usize,
        rows: &mut [Option<Distance>],
        mut budget: u64,
        mut room: Room<'_>,
    ) -> Result<bool, NoRoom> {
        let targets = room.take::<Target>(self.cells.len())?;
        let frame = room.take::<Word>(self.sweeper.frame_words())?;
        let margin = self.effort.excess / 2 + self.effort.excess / 8 + 2;
        for (source, row) in (first..).zip(rows.chunks_exact_mut(self.cells.len())) {
            let leader = self.members[source].leader;
            let is_joined = |index: usize| self.members[index].leader == leader;
            for (index, entry) in row.iter_mut().enumerate().skip(source) {
                *entry = entry.filter(|_| leader != NOBODY && is_joined(index));
            }
            let mut write = |index: usize, moves| row[index] = Some(Distance::new(moves));
            if leader as usize == source {
                for index in (source..self.cells.len()).filter(|&index| is_joined(index)) {
                    write(index, self.members[index].moves);
                }
            } else if leader != NOBODY {
                let targets = self.sweeper.aim(self.cells, source, is_joined, targets);
                let Some(effort) = self.sweeper.search(
                    self.cells[source],
                    targets,
                    margin,
                    [budget; 2],
                    frame,
                    &mut write,
                )?
                else {
                    return Ok(false);
                };
                budget -= effort.cost + effort.wasted;
            }
        }
        Ok(true)
    }
}

impl Sweeper<'_> {
    fn axes(&self, source: Cell) -> [Axis; 2] {
        let size = self.walls.size;
        [
            Axis::new(size.rows(), source.row.0, self.topology),
            Axis::new(size.cols(), source.col.0, self.topology),
        ]
    }

    /// The words of the largest frame, which is that of a corner.
    fn frame_words(&self) -> usize {
        Frame::words(self.axes(Cell::ORIGIN))
    }

    /// Gives each of `members` its leader. `None` if the whole matrix would cost over `budget`, or
    /// half of that goes on finding out.
    fn group(
        &self,
        cells: &[Cell],
        members: &mut [Member],
        budget: u64,
        mut room: Room<'_>,
    ) -> Result<Option<Effort>, NoRoom> {
        let targets = room.take::<Target>(cells.len())?;
        let frame = room.take::<Word>(self.frame_words())?;
        let (mut total, mut trial) = (Effort::default(), budget / 2);
        for first in 0..cells.len() {
            if members[first].leader != UNKNOWN {
                continue;
            }
            let targets = self.aim(
                cells,
                first,
                |index| members[index].leader == UNKNOWN,
                targets,
            );
            let each = (budget - total.cost) / targets.len() as u64;
            let (allowed, mut found) = ([each, trial], 0);
            let mut join = |index: usize, moves| {
                members[index] = Member {
                    leader: first as u32,
                    moves,
                };
                found += 1;
            };
            let Some(effort) = self.search(
                cells[first],
                targets,
                FIRST_MARGIN,
                allowed,
                frame,
                &mut join,
            )?
            else {
                return Ok(None);
            };
            total.cost += effort.cost * found;
            trial -= effort.cost + effort.wasted;
            total.excess = total.excess.max(effort.excess);
        }
        Ok(Some(total))
    }

    /// Lists the `wanted` cells from `source` on, as they lie in its frame.
    fn aim<'t>(
        &self,
        cells: &[Cell],
        source: usize,
        wanted: impl Fn(usize) -> bool,
        targets: &'t mut [Target],
    ) -> &'t mut [Target] {
        let [rows, cols] = self.axes(cells[source]);
        let mut count = 0;
        for (index, cell) in cells.iter().enumerate().skip(source) {
            let spot = Spot::new(rows.offset(cell.row.0), cols.offset(cell.col.0));
            targets[count] = Target {
                index: index as u32,
                spot,
            };
            count += usize::from(wanted(index));
        }
        &mut targets[..count]
    }

    /// Reports the distance of each target that can be reached. `None` if an attempt costs over
    /// `each`, or they all do over `all`.
    ///
    /// A route that strays `margin` beyond every target makes as many moves back. So the search
    /// looks no further than that, and starts again with a wider margin if the excess outgrows it.
    fn search(
        &self,
        source: Cell,
        mut targets: &mut [Target],
        mut margin: u32,
        [each, all]: [u64; 2],
        words: &mut [Word],
        found: &mut impl FnMut(usize, u32),
    ) -> Result<Option<Effort>, NoRoom> {
        let axes = self.axes(source);
        let spans = axes.map(Axis::span);
        let mut effort = Effort::default();
        vector::run(
            #[inline(always)]
            move || loop {
                let mut farthest = [0; 2];
                for [row, col] in targets.iter().map(|target| target.spot.offsets()) {
                    farthest = [farthest[0].max(row), farthest[1].max(col)];
                }
                let last =
                    |axis: usize| (farthest[axis].saturating_add(margin) as usize).min(spans[axis]);
                let last = [last(0), last(1)];
                let is_whole = last == spans;
                let quads = Frame::quads(last) as u64;
                effort.wasted += mem::replace(&mut effort.cost, quads * self.prices.load);
                let allowed = each.min(all - effort.wasted);
                if effort.cost > allowed {
                    return Ok(None);
                }
                let mut frame = Frame::new(&self.walls, axes, last, &mut Room::new(words))?;
                let (mut excess, start) = (0, self.prices.start + Frame::blocks(last) as u64);
                while is_whole || excess / 2 <= margin {
                    effort.cost += start
                        + frame.advance(excess) * self.prices.sweep
                        + targets.len() as u64 * self.prices.look;
                    if effort.cost > allowed {
                        return Ok(None);
                    }
                    let mut missing = 0;
                    for at in 0..targets.len() {
                        let target = targets[at];
                        if frame.has(target.spot, excess) {
                            let [row, col] = target.spot.offsets();
                            found(target.index as usize, row + col + excess);
                            effort.excess = excess;
                        } else {
                            targets[missing] = target;
                            missing += 1;
                        }
                    }
                    targets = &mut targets[..missing];
                    if targets.is_empty() {
                        return Ok(Some(effort));
                    }
                    if frame.is_spent() {
                        break;
                    }
                    excess += frame.stride();
                }
                if is_whole {
                    return Ok(Some(effort));
                }
                margin = margin.saturating_mul(2);
            },
        )
    }
}
