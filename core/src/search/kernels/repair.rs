//! Mends a field after a change, by Ramalingam and Reps's algorithm.
//!
//! First each cell that has no neighbour one move nearer loses its distance, and so may those that
//! leant on it. Then a BFS goes on from the rim of that hole, and from wherever a way has opened.
//! Neither part goes beyond the cells whose distance changes, and their neighbours.

use crate::search::entry::Entry;
use crate::search::terrain::Terrain;
use crate::{Cell, Col, Heading, Row};

/// The repair was given up half done: it took more than its budget or its list, or a distance did
/// not fit its entry.
pub(in crate::search) struct GivenUp;

/// The moves of a cell with no distance.
const UNREACHED: u32 = u32::MAX;

pub(in crate::search) struct Repair<'a, E> {
    terrain: &'a Terrain<'a>,
    entries: &'a mut [E],
    /// Cells, each with its row above its column.
    list: &'a mut [u32],
    col_bits: u32,
    /// How many more times a cell may be listed.
    budget: usize,
}

impl<'a, E: Entry> Repair<'a, E> {
    #[inline(always)]
    pub(in crate::search) fn new(
        terrain: &'a Terrain<'a>,
        entries: &'a mut [E],
        list: &'a mut [u32],
        budget: usize,
    ) -> Self {
        let col_bits = u32::BITS - terrain.size().cols().leading_zeros();
        Self {
            terrain,
            entries,
            list,
            col_bits,
            budget,
        }
    }

    /// Makes the entries the field of `sources` again. All that has changed is at `changed`.
    #[inline(always)]
    pub(in crate::search) fn run(
        mut self,
        sources: &[Cell],
        changed: &[Cell],
    ) -> Result<(), GivenUp> {
        let mut count = 0;
        for &cell in changed {
            let is_passable = self.terrain.is_passable(cell);
            if is_passable && sources.contains(&cell) {
                self.set(cell, 0);
            } else if !is_passable || self.moves(cell) == 0 {
                self.set(cell, UNREACHED);
            }
        }
        let (size, topology) = (self.terrain.size(), self.terrain.topology());
        for &cell in changed {
            self.append(&mut count, cell)?;
            for heading in Heading::ALL {
                if let Some(next) = size.neighbour(cell, heading, topology) {
                    self.append(&mut count, next)?;
                }
            }
        }
        let count = self.raise(count)?;
        let rim = self.keep_rim(count);
        self.lower(rim)
    }

    /// Takes the distance from the first `suspects` of the list if they have no support, and from
    /// all that then have none. Returns the length of the list, which has gained those.
    #[inline(always)]
    fn raise(&mut self, suspects: usize) -> Result<usize, GivenUp> {
        let (mut place, mut count) = (0, suspects);
        while place < count {
            let cell = self.listed(place);
            let moves = self.moves(cell);
            if moves != UNREACHED && (place >= suspects || self.is_orphan(cell, moves)) {
                self.set(cell, UNREACHED);
                self.around(cell, |repair, next| {
                    let farther = repair.moves(next);
                    if farther > moves && repair.is_orphan(next, farther) {
                        repair.append(&mut count, next)?;
                    }
                    Ok(())
                })?;
            }
            place += 1;
        }
        Ok(count)
    }

    /// Keeps those of the first `count` listed cells that have a neighbour with a distance, or one
    /// of their own. Their order is that of their old distances, and so nearly that of their new.
    #[inline(always)]
    fn keep_rim(&mut self, count: usize) -> usize {
        let mut rim = 0;
        for place in 0..count {
            let cell = self.listed(place);
            if self.nearest_neighbour(cell).min(self.moves(cell)) != UNREACHED {
                self.put(rim, cell);
                rim += 1;
            }
        }
        rim
    }

    /// A BFS that merges in the first `rim` cells of the list, and uses the rest as its ring.
    ///
    /// A cell that comes too early is lowered again later, so the order decides only the speed.
    #[inline(always)]
    fn lower(&mut self, rim: usize) -> Result<(), GivenUp> {
        for place in 0..rim {
            let cell = self.listed(place);
            self.offer(cell, self.nearest_neighbour(cell).saturating_add(1))?;
        }
        let end = self.list.len();
        let after = |place: usize| if place + 1 < end { place + 1 } else { rim };
        let (mut seed, mut head, mut tail) = (0, rim, rim);
        while seed < rim || head != tail {
            let [seeded, queued] = [seed, head].map(|place| self.listed(place));
            let cell = if head == tail || seed < rim && self.moves(seeded) <= self.moves(queued) {
                seed += 1;
                seeded
            } else {
                head = after(head);
                queued
            };
            let moves = self.moves(cell).saturating_add(1);
            self.around(cell, |repair, next| {
                if repair.offer(next, moves)? {
                    repair.append(&mut { tail }, next)?;
                    tail = Some(after(tail))
                        .filter(|&tail| tail != head)
                        .ok_or(GivenUp)?;
                }
                Ok(())
            })?;
        }
        Ok(())
    }

    /// Gives `cell` that distance if it is shorter than its own, and says whether it was.
    #[inline(always)]
    fn offer(&mut self, cell: Cell, moves: u32) -> Result<bool, GivenUp> {
        if moves >= self.moves(cell) {
            return Ok(false);
        }
        self.set(cell, moves);
        if moves < E::TOO_FAR {
            Ok(true)
        } else {
            Err(GivenUp)
        }
    }

    /// Whether `cell`, at `moves` from a source, has no neighbour that is nearer.
    #[inline(always)]
    fn is_orphan(&self, cell: Cell, moves: u32) -> bool {
        (1..UNREACHED).contains(&moves) && self.nearest_neighbour(cell) >= moves
    }

    fn nearest_neighbour(&self, cell: Cell) -> u32 {
        let moves = |heading| {
            self.terrain
                .step(cell, heading)
                .map_or(UNREACHED, |next| self.moves(next))
        };
        moves(Heading::North)
            .min(moves(Heading::East))
            .min(moves(Heading::South))
            .min(moves(Heading::West))
    }

    #[inline(always)]
    fn around(
        &mut self,
        cell: Cell,
        mut visit: impl FnMut(&mut Self, Cell) -> Result<(), GivenUp>,
    ) -> Result<(), GivenUp> {
        for heading in Heading::ALL {
            if let Some(next) = self.terrain.step(cell, heading) {
                visit(self, next)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn index(&self, cell: Cell) -> usize {
        cell.row.0 as usize * self.terrain.size().cols() as usize + cell.col.0 as usize
    }

    #[inline(always)]
    fn moves(&self, cell: Cell) -> u32 {
        let distance = self
            .entries
            .get(self.index(cell))
            .and_then(|entry| entry.distance());
        distance.map_or(UNREACHED, u32::from)
    }

    #[inline(always)]
    fn set(&mut self, cell: Cell, moves: u32) {
        if let Some(entry) = self.entries.get_mut(self.index(cell)) {
            *entry = E::of(moves);
        }
    }

    #[inline(always)]
    fn listed(&self, place: usize) -> Cell {
        let cell = self.list.get(place).copied().unwrap_or(0);
        let row = cell >> self.col_bits;
        Cell::new(Row(row), Col(cell - (row << self.col_bits)))
    }

    #[inline(always)]
    fn put(&mut self, place: usize, cell: Cell) -> Option<()> {
        *self.list.get_mut(place)? = cell.row.0 << self.col_bits | cell.col.0;
        Some(())
    }

    #[inline(always)]
    fn append(&mut self, count: &mut usize, cell: Cell) -> Result<(), GivenUp> {
        self.budget = self.budget.checked_sub(1).ok_or(GivenUp)?;
        self.put(*count, cell).ok_or(GivenUp)?;
        *count += 1;
        Ok(())
    }
}
