//! The distance field of an open 16 by 16 maze, a whole front at a time.
//!
//! Colour the cells like a chessboard. A front that starts on one colour is always on one colour,
//! so it fits in 128 bits if two rows of opposite parity share their 16. The rows are folded so
//! that a move up or down leads to the same bit of the next word, or of the same word at either end:
//!
//! ```text
//!            bits 0 to 15    bits 16 to 31
//! word 0     rows 0 and 7    rows  8 and 15     7-8 and 15-0 swap the halves
//! word 1     rows 1 and 6    rows  9 and 14
//! word 2     rows 2 and 5    rows 10 and 13
//! word 3     rows 3 and 4    rows 11 and 12     3-4 and 11-12 stay in place
//! ```
//!
//! A step costs the same however few cells are on the front, so long corridors are left to
//! [`linked`](super::linked).

use super::{Square, low_half};
use crate::search::Distance;
use crate::{Cell, Word};

const FIRST_COLS: u32 = 0x0001_0001;
const EVEN_COLS: u32 = 0x5555_5555;

pub(in crate::search) type Distances = [Option<Distance>; 256];

/// One word of cells of one colour: the ways by which each can be entered, and whether it is new.
#[derive(Clone, Copy, Default)]
struct Band {
    /// From the column before.
    west: u32,
    /// From the word before.
    outer: u32,
    /// From the last column, round a torus.
    round: u32,
    unseen: u32,
}

/// Whether the maze has a loop of four cells both near its top and near its bottom. Nearly all do
/// whose fronts are wide, and a perfect maze never does.
#[inline(always)]
pub(in crate::search) fn is_open(maze: Square<'_, 16>) -> bool {
    let loops =
        |row: usize| maze.west[row - 1] & maze.west[row] & maze.north[row] & maze.north[row] << 1;
    loops(3) | loops(5) != 0 && loops(11) | loops(13) != 0
}

/// The cells at distance 0.
#[derive(Clone, Copy)]
pub(in crate::search) struct Start {
    colour: usize,
    cells: [u32; 4],
}

impl Start {
    /// The `sources`, if they are all of one colour.
    #[inline(always)]
    pub(in crate::search) fn new(sources: &[Cell]) -> Option<Self> {
        let colour = |cell: &Cell| (cell.row.0 + cell.col.0) as usize % 2;
        let mut start = Self {
            colour: colour(sources.first()?),
            cells: [0; 4],
        };
        for cell in sources {
            let (word, bit) = place(cell.row.0 as usize, cell.col.0 as usize);
            start.cells[word] |= (colour(cell) == start.colour).then_some(bit)?;
        }
        Some(start)
    }
}

/// The word and the bit of a cell.
#[inline(always)]
const fn place(row: usize, col: usize) -> (usize, u32) {
    (
        if row % 8 < 4 { row % 4 } else { 3 - row % 4 },
        1 << ((row / 8 * 16 + col) % 32),
    )
}

/// The distance between two cells, in no memory but the folded walls.
#[inline(never)]
pub(in crate::search) fn distance(maze: Square<'_, 16>, from: Cell, to: Cell) -> Option<Distance> {
    let mut colours = [[Band::default(); 4]; 2];
    fold(maze, &mut colours);
    let (start, goal) = (Start::new(&[from])?, Start::new(&[to])?);
    let mut arrival = Arrival {
        goal,
        distance: None,
    };
    spread(
        &mut colours,
        maze.middle(),
        maze.wraps,
        &start,
        &mut arrival,
    );
    arrival.distance
}

/// What is done with the cells of each front.
trait Record {
    /// Takes the `cells` of one word of a `colour`, which are at `distance`.
    fn write(&mut self, colour: usize, word: usize, cells: u32, distance: Option<Distance>);

    fn is_enough(&self) -> bool;
}

/// A field, and whether it is enough.
impl<F: Fn(&Distances) -> bool> Record for (&mut Distances, F) {
    #[inline(always)]
    fn write(&mut self, colour: usize, word: usize, cells: u32, distance: Option<Distance>) {
        write(cells, &INDICES[colour][word], distance, self.0);
    }

    #[inline(always)]
    fn is_enough(&self) -> bool {
        self.1(self.0)
    }
}

/// The distance of one cell.
struct Arrival {
    goal: Start,
    distance: Option<Distance>,
}

impl Record for Arrival {
    #[inline(always)]
    fn write(&mut self, colour: usize, word: usize, cells: u32, distance: Option<Distance>) {
        if cells & self.goal.cells[word] != 0 && colour == self.goal.colour {
            self.distance = distance;
        }
    }

    #[inline(always)]
    fn is_enough(&self) -> bool {
        self.distance.is_some()
    }
}

/// Writes each cell's distance from `start`, nearest first. Once the field `is_enough`, it leaves
/// the other entries as they were.
#[inline(never)]
pub(in crate::search) fn field(
    maze: Square<'_, 16>,
    start: &Start,
    distances: &mut Distances,
    is_enough: impl Fn(&Distances) -> bool,
) {
    let mut colours = [[Band::default(); 4]; 2];
    fold(maze, &mut colours);
    let mut record = (&mut *distances, &is_enough);
    spread(&mut colours, maze.middle(), maze.wraps, start, &mut record);
    if is_enough(distances) {
        return;
    }
    for (band, indices) in colours.as_flattened().iter().zip(INDICES.as_flattened()) {
        write(band.unseen, indices, None, distances);
    }
}

impl Square<'_, 16> {
    /// The ways between the rows of the last word.
    #[inline(always)]
    fn middle(&self) -> u32 {
        self.north(4) | self.north(12) << 16
    }
}

#[inline(always)]
fn fold(maze: Square<'_, 16>, [black, white]: &mut [[Band; 4]; 2]) {
    let pair = |plane: &[Word; 16], row: usize| {
        low_half(plane[row % 16]) | low_half(plane[(row + 8) % 16]) << 16
    };
    let mut upper = EVEN_COLS;
    for (word, (black, white)) in black.iter_mut().zip(white).enumerate() {
        let west = [pair(maze.west, word), pair(maze.west, 7 - word)];
        let mut outer = [pair(maze.north, word), pair(maze.north, 8 - word)];
        if word == 0 && !maze.wraps {
            outer = [outer[0] & 0xffff_0000, outer[1] & 0x0000_ffff];
        }
        let band = |upper: u32| {
            let merge = |rows: [u32; 2]| rows[0] & upper | rows[1] & !upper;
            Band {
                west: merge(west) & !FIRST_COLS,
                outer: merge(outer),
                round: merge(west) & FIRST_COLS,
                unseen: u32::MAX,
            }
        };
        (*black, *white) = (band(upper), band(!upper));
        upper = !upper;
    }
}

/// Advances the front until it is empty or the `record` is enough.
/// `middle` has the ways between the rows of the last word.
#[inline(never)]
fn spread(
    [black, white]: &mut [[Band; 4]; 2],
    middle: u32,
    wraps: bool,
    start: &Start,
    record: &mut impl Record,
) {
    let (mut here, mut next) = if start.colour == 0 {
        (black, white)
    } else {
        (white, black)
    };
    let mut colour = start.colour;
    let [mut a, mut b, mut c, mut d] = start.cells;
    for count in 1.. {
        // Macros, because a build for size would neither unroll a loop nor inline a closure.
        macro_rules! settle {
            ($word:literal, $cells:ident) => {
                $cells &= here[$word].unseen;
                if $cells != 0 {
                    here[$word].unseen ^= $cells;
                    record.write(colour % 2, $word, $cells, Distance::from_count(count));
                }
            };
        }
        macro_rules! around {
            ($word:literal, $before:expr, $cells:ident, $after:expr) => {
                ($cells << 1 & next[$word].west)
                    | ($cells & here[$word].west) >> 1
                    | ($before & next[$word].outer)
                    | $after
            };
        }
        macro_rules! round {
            ($word:literal, $cells:ident) => {
                ($cells >> 15 & next[$word].round) | ($cells & here[$word].round) << 15
            };
        }
        settle!(0, a);
        settle!(1, b);
        settle!(2, c);
        settle!(3, d);
        if a | b | c | d == 0 || record.is_enough() {
            return;
        }
        let mut front = [
            around!(0, a.rotate_left(16), a, b & here[1].outer),
            around!(1, a, b, c & here[2].outer),
            around!(2, b, c, d & here[3].outer),
            around!(3, c, d, d & middle),
        ];
        if wraps {
            front = [
                front[0] | round!(0, a),
                front[1] | round!(1, b),
                front[2] | round!(2, c),
                front[3] | round!(3, d),
            ];
        }
        [a, b, c, d] = front;
        (here, next, colour) = (next, here, colour ^ 1);
    }
}

/// Gives `distance` to the cells of one word.
#[inline(always)]
fn write(
    mut cells: u32,
    indices: &[u8; 32],
    distance: Option<Distance>,
    distances: &mut Distances,
) {
    while cells != 0 {
        distances[usize::from(indices[hash(cells)])] = distance;
        cells &= cells - 1;
    }
}

/// A number below 32 that tells which is the lowest set bit, by a de Bruijn sequence: no bit scan
/// is needed.
#[inline(always)]
pub(super) const fn hash(bits: u32) -> usize {
    ((bits ^ (bits - 1)).wrapping_mul(0x07c4_acdd) >> 27) as usize
}

/// The index of each cell in the field, by its colour, its word and the [`hash`] of its bit.
static INDICES: [[[u8; 32]; 4]; 2] = {
    let mut table = [[[0; 32]; 4]; 2];
    let mut index = 0;
    while index < 256 {
        let (row, col) = (index / 16, index % 16);
        let (word, bit) = place(row, col);
        table[(row + col) % 2][word][hash(bit)] = index as u8;
        index += 1;
    }
    table
};
