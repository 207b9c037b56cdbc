//! Costs and routes from an index, in a scratch that one thread keeps.

use core::{fmt, iter};

use super::climb::Climb;
use super::format::Parts;
use super::guess::Guess;
use super::hierarchy::NONE;
use super::jumps::stretches;
use super::key::{self, FAR, Key};
use super::labels::Hubs;
use super::links::{Link, Stack};
use super::pen::Pen;
use crate::machine::room::{Room, words_for};
use crate::machine::vector;
use crate::search::Terrain;
use crate::weighted::{Cost, Direction, Moves, Route, RouteError};
use crate::{Cell, NoRoom, Word};

/// One thread's way to ask an [`Index`](super::Index). [`Index::queries`](super::Index::queries)
/// makes one; keep it, and each query costs only what it touches.
pub struct Queries<'a> {
    terrain: Terrain<'a>,
    parts: Parts<'a>,
    /// Those of the start, and of the goal.
    links: [Stack<'a, Link>; 2],
    climb: Climb<'a>,
    guess: Guess,
    hubs: Hubs<'a>,
    /// Corners of a route that are still to be walked to, the next one last.
    stack: Stack<'a, u32>,
    /// Second halves of the shortcuts that are being unpacked: each one's end, and its own middle.
    halves: Stack<'a, [u32; 2]>,
}

/// Where the best route so far was found.
#[derive(Clone, Copy)]
enum Meeting {
    None,
    /// At this link of the start, which the goal goes to directly.
    Link(u32),
    /// At this corner, in the climb.
    Climb(u32),
    /// In the label of this link of the goal.
    Labels(u32),
}

impl<'a> Queries<'a> {
    pub(super) fn words(parts: &Parts<'_>) -> usize {
        2 * words_for::<Link>(most_links(parts))
            + Climb::words(climbed(parts))
            + Hubs::words(parts.header.labelled)
            + words_for::<u32>(2 * parts.header.height)
            + words_for::<[u32; 2]>(parts.header.height)
    }

    pub(super) fn new(
        terrain: Terrain<'a>,
        parts: Parts<'a>,
        words: &'a mut [Word],
    ) -> Result<Self, NoRoom> {
        let room = &mut Room::new(words);
        Ok(Self {
            terrain,
            parts,
            links: [
                room.take(most_links(&parts))?,
                room.take(most_links(&parts))?,
            ]
            .map(Stack::new),
            climb: Climb::new(climbed(&parts), room)?,
            guess: Guess::new(),
            hubs: Hubs::new(parts.header.labelled, room)?,
            // A route goes once up and once down.
            stack: Stack::new(room.take(2 * parts.header.height)?),
            halves: Stack::new(room.take(parts.header.height)?),
        })
    }

    /// The cost of a cheapest route, or `None` if there is none.
    ///
    /// # Errors
    /// If a cell lies outside the map.
    pub fn cost(&mut self, from: Cell, to: Cell) -> Result<Option<Cost>, RouteError> {
        vector::run(
            #[inline(always)]
            || Ok(self.search::<false>(from, to)?.and_then(key::cost)),
        )
    }

    /// A cheapest route, with its moves at the start of `moves`, or `None` if there is none. One
    /// entry a cell is always enough.
    ///
    /// # Errors
    /// If a cell lies outside the map, or `moves` is too short.
    pub fn route<'m>(
        &mut self,
        from: Cell,
        to: Cell,
        moves: &'m mut [Direction],
    ) -> Result<Option<Route<'m>>, RouteError> {
        vector::run(
            #[inline(always)]
            || {
                let Some(cost) = self.search::<true>(from, to)?.and_then(key::cost) else {
                    return Ok(None);
                };
                let needed = (cost.straight() + cost.diagonal()) as usize;
                let moves = moves
                    .get_mut(..needed)
                    .ok_or(RouteError::ShortOutput { needed })?;
                let is_four = self.parts.header.rules.moves == Moves::Four;
                let walked = self.walk(
                    from,
                    to,
                    Pen {
                        blank: moves,
                        is_four,
                    },
                );
                Ok(walked.map(|()| Route {
                    cost,
                    goal: to,
                    moves,
                }))
            },
        )
    }

    /// The key of a cheapest route. With `TRACED`, its corners are left on the stack.
    #[inline(always)]
    fn search<const TRACED: bool>(
        &mut self,
        from: Cell,
        to: Cell,
    ) -> Result<Option<Key>, RouteError> {
        let Parts {
            jumps,
            hierarchy,
            labels,
            ..
        } = &self.parts;
        let ends = [jumps.size.index(from)?, jumps.size.index(to)?];
        let between = |a, b| key::between(a, b, jumps.diagonal);
        self.stack.clear();
        if jumps.is_direct(from, to) {
            return Ok(self.terrain.is_passable(from).then(|| between(from, to)));
        }
        for (links, end) in iter::zip(&mut self.links, ends) {
            links.clear();
            jumps.links(
                end,
                #[inline(always)]
                |corner, key| {
                    _ = links.push(Link {
                        key,
                        rank: hierarchy.rank(corner),
                    })
                },
            );
        }

        // The start's first corner may be no jump point on the way back from the goal.
        let (mut best, mut meeting) = (FAR, Meeting::None);
        for link in self.links[0].items() {
            let corner = hierarchy.cell(link.rank);
            let key = link.key + between(corner, to);
            if key < best && jumps.is_direct(to, corner) {
                (best, meeting) = (key, Meeting::Link(link.rank));
            }
        }
        let component =
            |end: usize| Some(hierarchy.component(self.links[end].items().first()?.rank));
        if component(0) == component(1) {
            let estimate = |cell| [between(cell, to), between(cell, from)];
            let mut climb = |bound| {
                (self.climb).meet::<TRACED>(
                    hierarchy,
                    labels.floor(),
                    &mut self.links,
                    estimate,
                    bound,
                )
            };
            let climbed = match labels.floor() {
                0 => None,
                floor if floor < hierarchy.corners() => climb(best),
                _ => {
                    let direct = between(from, to);
                    let guess = self.guess.bound(direct);
                    let found = (guess < best).then(|| climb(guess)).flatten();
                    let found = found.or_else(|| climb(best));
                    self.guess.learn(direct, found.map_or(best, |(key, _)| key));
                    found
                }
            };
            if let Some((key, top)) = climbed {
                (best, meeting) = (key, Meeting::Climb(top));
            }
            let links = [self.links[0].items(), self.links[1].items()];
            if let Some((key, last)) = self.hubs.meet(labels, links, best) {
                (best, meeting) = (key, Meeting::Labels(last));
            }
        }
        if TRACED {
            self.trace(meeting);
        }
        Ok((best < FAR).then_some(best))
    }

    /// Stacks the corners of the route that was found, from the goal's link to the start's.
    #[inline(always)]
    fn trace(&mut self, meeting: Meeting) -> Option<()> {
        let (
            Parts {
                hierarchy, labels, ..
            },
            stack,
        ) = (&self.parts, &mut self.stack);
        let [first, top, last] = match meeting {
            Meeting::None => return None,
            Meeting::Link(rank) => return stack.push(rank),
            Meeting::Climb(top) => [top; 3],
            Meeting::Labels(last) => {
                let hub = self.hubs.best(labels, last)?;
                [labels.nearest(self.links[0].items(), hub)?, hub, last]
            }
        };
        let climb = &self.climb;
        let down = |rank, end| iter::successors(Some(rank), move |&rank| climb.parent(rank, end));
        let up = |rank| iter::successors(Some(rank), |&rank| labels.towards(hierarchy, rank, top));
        stack.extend_backwards(down(last, 1));
        stack.extend(up(last).skip(1));
        stack.pop();
        stack.extend_backwards(up(first));
        stack.extend(down(first, 0).skip(1));
        Some(())
    }

    /// Writes the moves from `from` to `to` through the corners on the stack.
    #[inline(always)]
    fn walk(&mut self, from: Cell, to: Cell, mut pen: Pen<'_>) -> Option<()> {
        let (hierarchy, stack, halves) = (&self.parts.hierarchy, &mut self.stack, &mut self.halves);
        let Some(mut rank) = stack.pop() else {
            return pen.draw(stretches(from, to));
        };
        let mut cell = hierarchy.cell(rank);
        pen.draw(stretches(from, cell))?;
        halves.clear();
        while let Some(next) = stack.pop() {
            halves.push([next, hierarchy.via(rank, next)])?;
            while let Some([mut next, mut via]) = halves.pop() {
                while via != NONE {
                    let [first, second] = hierarchy.halves(via, [rank, next]);
                    halves.push([next, second])?;
                    (next, via) = (via, first);
                }
                let next_cell = Some(hierarchy.cell(next)).filter(|&next| next != cell)?;
                pen.draw(stretches(cell, next_cell))?;
                (rank, cell) = (next, next_cell);
            }
        }
        // The goal's link was found from the goal, so its diagonal stretch comes last.
        let [diagonal, straight] = stretches(cell, to);
        pen.draw([straight, diagonal])
    }
}

impl fmt::Debug for Queries<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Queries").finish_non_exhaustive()
    }
}

/// A climb may turn a few links into many.
fn most_links(parts: &Parts<'_>) -> usize {
    match parts.labels.floor() {
        0 => parts.jumps.most_links().min(parts.header.corners),
        _ => parts.jumps.most_links().max(parts.header.labelled),
    }
}

/// With a label for every corner, there is no climb.
fn climbed(parts: &Parts<'_>) -> usize {
    match parts.labels.floor() {
        0 => 0,
        _ => parts.header.corners,
    }
}
