//! Breadth-first search a cell at a time, with no branch on the walls.
//!
//! In corridors and thin clusters a tile holds one cell of the front, and a plain search spends its
//! time on mispredicted branches. Here each of the four neighbours is always written to the back of
//! the line, and the line grows by one or by none. That takes an array with a place for every cell,
//! not a bounded queue.

mod marks;

use marks::{FROM, LEFT, Marks, RIM, SIDES, TO};

use crate::machine::room::{Room, words_for};
use crate::search::error::output;
use crate::search::results::first_step;
use crate::search::{Distance, SearchError, Terrain};
use crate::{Cell, Heading, NoRoom, Size, Word};

/// Cells taken from the line between two looks at it.
const BATCH: usize = 1024;

/// A field of more cells outgrows the caches. The unit tests' small terrains should go both ways.
const CACHED_CELLS: usize = if cfg!(test) { 256 } else { 1 << 21 };

/// A cell waiting in line: its index, and above that its rank, which grows by 2 with each move.
///
/// Cells found from a source have even ranks and those found from a goal odd ones, so two searches
/// take turns in one line.
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
struct Waiting(u64);

impl Waiting {
    fn new(index: usize, rank: u32) -> Self {
        Self(u64::from(rank) << 32 | index as u64)
    }

    #[inline(always)]
    fn index(self) -> usize {
        self.0 as u32 as usize
    }

    #[inline(always)]
    fn rank(self) -> u32 {
        (self.0 >> 32) as u32
    }

    /// The cell `offset` places on in the array, one move later.
    #[inline(always)]
    fn moved(self, offset: isize) -> Self {
        Self(
            self.0
                .wrapping_add(2 << 32)
                .wrapping_add_signed(offset as i64),
        )
    }
}

/// A search over a terrain's cells.
pub(in crate::search) struct Cells<'w> {
    marks: Marks<'w>,
    /// Has four places more than there are cells, for the writes that do not count.
    line: &'w mut [Waiting],
    waiting: usize,
}

impl<'w> Cells<'w> {
    pub(in crate::search) const fn words(size: Size) -> usize {
        Marks::words(size).saturating_add(words_for::<Waiting>(size.area() + 4))
    }

    pub(in crate::search) fn load(
        terrain: &Terrain<'_>,
        words: &'w mut [Word],
    ) -> Result<Self, NoRoom> {
        let mut room = Room::new(words);
        Ok(Self {
            marks: Marks::load(terrain, &mut room)?,
            line: room.take(terrain.size().area() + 4)?,
            waiting: 0,
        })
    }

    /// Writes every cell's distance from the nearest source.
    #[inline(always)]
    pub(in crate::search) fn field(
        mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
        distances: &mut [Option<Distance>],
    ) {
        distances.fill(None);
        sources
            .iter()
            .for_each(|&source| self.start(terrain, source, FROM));
        let is_cached = distances.len() <= CACHED_CELLS;
        let mut write =
            |cell: Waiting| distances[cell.index()] = Distance::from_count(cell.rank() / 2 + 1);
        if is_cached {
            self.run(
                1,
                #[inline(always)]
                |cell, _| {
                    write(cell);
                    true
                },
                |_| (),
            );
        } else {
            // In a loop of their own, many writes can wait for memory at once.
            self.run(
                1,
                |_, _| true,
                #[inline(always)]
                |batch| batch.iter().copied().for_each(&mut write),
            );
        }
    }

    /// The distance between two cells and, given `moves`, a route: by searching from both.
    #[inline(always)]
    pub(in crate::search) fn pair(
        mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        to: Cell,
        moves: Option<&mut [Heading]>,
    ) -> Result<Option<Distance>, SearchError> {
        self.start(terrain, from, FROM);
        self.start(terrain, to, TO);
        let meeting = self.run(
            2,
            #[inline(always)]
            |cell, mark| {
                let sides = *mark & SIDES;
                *mark = LEFT | sides | (cell.rank() / 2 % 4) as u8;
                sides != SIDES
            },
            |_| (),
        );
        // The sides advance in turn, so the first cell to leave the line that both have found is
        // as far from its own end as from the other, or one move less. Its rank is the sum.
        let Some(meeting) = meeting else {
            return Ok(None);
        };
        if let Some((moves, middle)) = moves.zip(terrain.size().cell(meeting.index())) {
            let length = meeting.rank() as usize;
            let (first_half, second_half) = output(moves, length)?.split_at_mut(length.div_ceil(2));
            for (place, heading) in first_half.iter_mut().rev().zip(self.way_back(
                terrain,
                middle,
                FROM,
                length.div_ceil(2),
            )) {
                *place = heading.reverse();
            }
            for (place, heading) in
                second_half
                    .iter_mut()
                    .zip(self.way_back(terrain, middle, TO, length / 2))
            {
                *place = heading;
            }
        }
        Ok(Some(Distance::new(meeting.rank())))
    }

    /// The `length` moves from `cell` to the end that `side` started at. Adjacent cells are at most
    /// one move apart, so their distances modulo 4 show the way.
    fn way_back(
        &self,
        terrain: &Terrain<'_>,
        mut cell: Cell,
        side: u8,
        length: usize,
    ) -> impl Iterator<Item = Heading> {
        (0..length).rev().map_while(move |left| {
            let (heading, next) = first_step(terrain, cell, |next| {
                self.marks.of(next) == LEFT | side | (left % 4) as u8
            })?;
            cell = next;
            Some(heading)
        })
    }

    fn start(&mut self, terrain: &Terrain<'_>, cell: Cell, side: u8) {
        if let Ok(index) = terrain.size().index(cell)
            && terrain.is_passable(cell)
            && self.marks.find(index, side)
        {
            self.line[self.waiting] = Waiting::new(index, u32::from(side == TO));
            self.waiting += 1;
        }
    }

    /// Hands `leave` each cell in order of rank, with its mark, and returns the first that it
    /// refuses. Each batch that it accepts then goes to `record`. Gives up soon after fewer than
    /// `sides` sides are left.
    #[inline(always)]
    fn run(
        &mut self,
        sides: usize,
        mut leave: impl FnMut(Waiting, &mut u8) -> bool,
        mut record: impl FnMut(&[Waiting]),
    ) -> Option<Waiting> {
        let (mut head, mut tail) = (0, self.waiting);
        let cols = self.marks.size.cols() as usize;
        let (marks, line) = (&mut *self.marks.bytes, &mut *self.line);
        loop {
            let first = head;
            for _ in 0..BATCH {
                if head == tail {
                    break;
                }
                let cell = line[head];
                head += 1;
                // The margin before the first row shifts every mark by `cols`.
                let around = &mut marks[cell.index()..][..=2 * cols];
                let mark = around[cols];
                if !leave(cell, &mut around[cols]) {
                    return Some(cell);
                }
                let back = line[tail..].first_chunk_mut::<4>()?;
                let down = cols as isize;
                tail += if mark & RIM == 0 {
                    spread(cell, mark, [-down, 1, down, -1], around, cols, back)
                } else {
                    let offsets = marks::wrapped_offsets(self.marks.size, cell.index());
                    spread(cell, mark, offsets, marks, cell.index() + cols, back)
                };
            }
            record(&line[first..head]);
            if head == tail {
                return None;
            }
            // Moving the line back to its start keeps it in the cache.
            if head >= tail - head {
                line.copy_within(head..tail, 0);
                (head, tail) = (0, tail - head);
                if sides == 2 && is_one_sided(&line[..tail], marks, cols) {
                    return None;
                }
            }
        }
    }
}

/// Marks the open neighbours of `cell`, whose own mark is at `centre`, and puts the new ones at the
/// start of `back`. Returns how many those are.
#[inline(always)]
fn spread(
    cell: Waiting,
    mark: u8,
    offsets: [isize; 4],
    marks: &mut [u8],
    centre: usize,
    back: &mut [Waiting; 4],
) -> usize {
    let mut found = 0;
    for (way, offset) in offsets.into_iter().enumerate() {
        let neighbour = &mut marks[centre.wrapping_add_signed(offset)];
        let side = if mark >> way & 1 == 1 {
            mark & SIDES
        } else {
            0
        };
        back[found % 4] = cell.moved(offset);
        found += usize::from((side != 0) & (*neighbour & SIDES == 0));
        *neighbour |= side;
    }
    found
}

/// Whether one side has found all that it can without meeting the other.
fn is_one_sided(line: &[Waiting], marks: &[u8], cols: usize) -> bool {
    line.iter()
        .fold(0, |sides, cell| sides | marks[cell.index() + cols])
        & SIDES
        != SIDES
}
