//! Breadth-first search a cell at a time, with no branch on the walls.
//!
//! In corridors and thin clusters a tile holds one cell of the front, and a plain search spends its
//! time on mispredicted branches. Here a cell looks up its onward moves in a table, and writes them
//! to the back of the line as one vector, without a glance at its neighbours. Where there are loops
//! a cell may then be in line twice, but the second time it is closed, and has no moves.

mod marks;

use core::hint::select_unpredictable;

use bytemuck::{Pod, Zeroable};

use self::marks::{Marks, RIM, WAYS};
use crate::machine::room::{Room, words_for};
use crate::machine::vector::prefetch;
use crate::search::{Distance, Terrain};
use crate::{Cell, Heading, NoRoom, Size, Topology, Word};

/// Arrivals taken from the line between two looks at it.
const BATCH: usize = 512;
/// How far down the line the entries of a field are asked for.
const LOOKAHEAD: usize = 24;

/// A move that waits in line. Two searches may take turns in one line.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Arrival {
    index: u32,
    /// From the top: 24 bits of distance, the mark that it leaves, and every way but the one back.
    tag: u32,
}

/// The bit of a tag, and of a closed mark, that says it is from the goal.
const SIDE: u8 = 1 << 7;
const BACK_SHIFT: u32 = 5;
const MOVES_SHIFT: u32 = 8;

/// What some moves add to an arrival, those that are open first.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct Moves([[u32; 2]; 4]);

impl Arrival {
    /// Its distance, less the search's `base`.
    #[inline(always)]
    fn moves(self) -> u32 {
        self.tag >> MOVES_SHIFT
    }

    #[inline(always)]
    fn mark(self) -> u8 {
        self.tag as u8 & !WAYS
    }

    #[inline(always)]
    fn moved(self, steps: &Moves) -> [Self; 4] {
        let base = [self.index, self.tag & !u32::from(!SIDE)];
        let steps = steps.0.as_flattened();
        bytemuck::cast::<[u32; 8], _>(core::array::from_fn(|at| {
            base[at % 2].wrapping_add(steps[at])
        }))
    }
}

impl Moves {
    /// By `ways`, to neighbours that are `offsets` on in the array.
    #[inline(always)]
    fn by(ways: u8, offsets: [isize; 4]) -> Self {
        let (mut moves, mut count) = ([[0; 2]; 4], 0);
        for (way, offset) in (0..).zip(offsets) {
            let back = way ^ 2;
            moves[count % 4] = [
                offset as u32,
                1 << MOVES_SHIFT | back << BACK_SHIFT | u32::from(WAYS) ^ 1 << back,
            ];
            count += usize::from(ways >> way & 1);
        }
        Self(moves)
    }
}

/// The search ran out of room, or took all the arrivals that it was allowed.
pub(in crate::search) struct Unfinished;

/// A search over a terrain's cells.
pub(in crate::search) struct Cells<'w> {
    marks: Marks<'w>,
    line: &'w mut [Arrival],
    tail: usize,
    /// What is to be added to the distances in line, so that they fit their bits.
    base: u32,
    /// The arrivals taken from the line, counted by the batch.
    pub(in crate::search) taken: u64,
    /// Where the two sides of a pair met.
    meeting: Option<Arrival>,
}

impl<'w> Cells<'w> {
    /// The words for all but contrived searches.
    pub(in crate::search) const fn words(size: Size) -> usize {
        words_for::<u8>(size.area()).saturating_add(words_for::<Arrival>(size.area() + 4))
    }

    pub(in crate::search) fn new(
        terrain: &'w Terrain<'w>,
        words: &'w mut [Word],
    ) -> Result<Self, NoRoom> {
        let mut room = Room::new(words);
        let marks = Marks::new(terrain, room.take(terrain.size().area())?);
        Ok(Self {
            marks,
            line: room.take(room.capacity::<Arrival>())?,
            tail: 0,
            base: 0,
            taken: 0,
            meeting: None,
        })
    }

    /// Writes every cell's distance from the nearest source.
    #[inline(always)]
    pub(in crate::search) fn field(
        mut self,
        sources: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), Unfinished> {
        distances.fill(None);
        let terrain = self.marks.terrain;
        let sources = sources
            .iter()
            .filter(|&&source| terrain.is_passable(source));
        let mut spare = 0;
        for &source in sources {
            spare = self.start(source, 0)?;
            distances[spare] = Some(Distance::ZERO);
        }
        let kept = distances[spare];
        self.run::<false>(u64::MAX, (distances, spare))?;
        distances[spare] = kept;
        Ok(())
    }

    /// The distance between two cells, by searching from both, within about `limit` arrivals.
    #[inline(always)]
    pub(in crate::search) fn pair(
        &mut self,
        [from, to]: [Cell; 2],
        limit: u64,
    ) -> Result<Option<Distance>, Unfinished> {
        let is_possible =
            self.marks.terrain.is_passable(from) && self.marks.terrain.is_passable(to);
        if !is_possible || from == to {
            return Ok(is_possible.then_some(Distance::ZERO));
        }
        self.start(from, 0)?;
        self.start(to, SIDE)?;
        self.run::<true>(limit, (&mut [], 0))?;
        // The sides advance in turn, the start's first. So the first arrival at a cell of the other
        // side finds it as far from the start as it is from the goal, or one move further.
        let length = |meeting: Arrival| {
            2 * (self.base + meeting.moves()) - u32::from(meeting.mark() & SIDE == 0)
        };
        Ok(self.meeting.map(|meeting| Distance::new(length(meeting))))
    }

    /// Fills `moves` with the route that [`pair`](Self::pair) found, which is just that long.
    pub(in crate::search) fn trace(&self, moves: &mut [Heading]) {
        let Some(meeting) = self.meeting else { return };
        let (size, middle) = (self.marks.terrain.size(), meeting.index as usize);
        let mut marks = [meeting.mark(), self.marks.bytes[middle]];
        marks.sort_unstable_by_key(|mark| mark & SIDE);
        let [to_start, to_goal] = marks.map(|mut mark| {
            let mut cell = size.cell(middle);
            core::iter::from_fn(move || {
                let heading = Heading::from_quarters(mark >> BACK_SHIFT);
                cell = size.neighbour(cell?, heading, Topology::Torus);
                mark = self.marks.bytes[size.index(cell?).ok()?];
                Some(heading)
            })
        });
        let (first_half, second_half) = moves.split_at_mut(moves.len().div_ceil(2));
        first_half
            .iter_mut()
            .rev()
            .zip(to_start)
            .for_each(|(place, heading)| *place = heading.reverse());
        second_half
            .iter_mut()
            .zip(to_goal)
            .for_each(|(place, heading)| *place = heading);
    }

    /// Closes `cell`, puts its moves in line, and gives its index.
    fn start(&mut self, cell: Cell, side: u8) -> Result<usize, Unfinished> {
        let index = self.marks.terrain.size().index(cell).unwrap_or(0);
        self.close(Arrival {
            index: index as u32,
            tag: u32::from(side | WAYS),
        })?;
        Ok(index)
    }

    /// The slow way, which also loads cells and goes round a torus.
    #[cold]
    fn close(&mut self, arrival: Arrival) -> Result<(), Unfinished> {
        let cell = self
            .marks
            .terrain
            .size()
            .cell(arrival.index as usize)
            .ok_or(Unfinished)?;
        let (mark, offsets) = self.marks.inspect(cell);
        let ways = mark & arrival.tag as u8 & WAYS;
        self.marks.bytes[arrival.index as usize] = arrival.mark();
        *self.line[self.tail..].first_chunk_mut().ok_or(Unfinished)? =
            arrival.moved(&Moves::by(ways, offsets));
        self.tail += ways.count_ones() as usize;
        Ok(())
    }

    /// Takes arrivals in order, and writes their `distances`, those that come too late to the `spare`
    /// entry. A search for a `PAIR` writes none, and stops where the sides meet, or soon after one has run dry.
    #[inline(always)]
    fn run<const PAIR: bool>(
        &mut self,
        limit: u64,
        (distances, spare): (&mut [Option<Distance>], usize),
    ) -> Result<(), Unfinished> {
        let down = self.marks.terrain.size().cols() as isize;
        let table: [Moves; 16] =
            core::array::from_fn(|ways| Moves::by(ways as u8, [-down, 1, down, -1]));
        let mut head = 0;
        while head < self.tail {
            // A line that is short of room is rewound more often.
            let batch = BATCH.min((self.line.len() - self.tail) / 4);
            let (first, end, mut tail, count) = (head, head + batch, self.tail, self.base + 1);
            let (marks, line) = (&mut *self.marks.bytes, &mut *self.line);
            let distances = &mut distances[..if PAIR { 0 } else { marks.len() }];
            let (last_place, mut on_rim) = (
                line.len()
                    .checked_sub(4)
                    .filter(|_| batch > 0)
                    .ok_or(Unfinished)?,
                None,
            );
            while head < tail && head < end && tail <= last_place {
                let arrival = line[head];
                head += 1;
                let mark = marks[arrival.index as usize];
                if !PAIR {
                    prefetch(
                        distances,
                        line[(head + LOOKAHEAD).min(last_place)].index as usize,
                    );
                    let entry = select_unpredictable(
                        mark & (RIM | WAYS) != 0,
                        arrival.index as usize,
                        spare,
                    );
                    distances[entry] = Distance::from_count(count + arrival.moves());
                }
                if mark & RIM != 0 {
                    on_rim = Some(arrival);
                    break;
                }
                if PAIR && (mark ^ arrival.mark() & SIDE) & (SIDE | WAYS) == SIDE {
                    self.meeting = Some(arrival);
                    return Ok(());
                }
                // Only a pair has a route to trace.
                let closed = select_unpredictable(mark & WAYS != 0, arrival.mark(), mark);
                marks[arrival.index as usize] = if PAIR { closed } else { 0 };
                let ways = u32::from(mark) & arrival.tag & u32::from(WAYS);
                line[tail..][..4].copy_from_slice(&arrival.moved(&table[ways as usize]));
                tail += ways.count_ones() as usize;
            }
            self.tail = tail;
            self.taken += (head - first) as u64;
            if let Some(arrival) = on_rim {
                self.close(arrival)?;
            }
            if head >= BATCH.max(self.tail - head) || batch < BATCH {
                self.rewind(core::mem::take(&mut head));
                let line = &self.line[..self.tail];
                if PAIR
                    && line
                        .windows(2)
                        .all(|two| (two[0].mark() ^ two[1].mark()) & SIDE == 0)
                {
                    break;
                }
                if self.taken > limit {
                    return Err(Unfinished);
                }
            }
        }
        Ok(())
    }

    /// Moves the line back to its start, which keeps it in the cache, and lowers its distances.
    #[inline(always)]
    fn rewind(&mut self, head: usize) {
        self.line.copy_within(head..self.tail, 0);
        self.tail -= head;
        let line = &mut self.line[..self.tail];
        let least = line.first().map_or(0, |first| first.moves());
        line.iter_mut()
            .for_each(|arrival| arrival.tag -= least << MOVES_SHIFT);
        self.base += least;
    }
}
