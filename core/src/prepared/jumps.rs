//! How far each cell can see in each direction, as in JPS+: the way from any cell to the corners.
//!
//! Among the shortest routes between two cells, one makes its diagonal moves as early as it can.
//! That one goes diagonally and then straight, either to its end or to a jump point.

use super::corners::{allows, is_corner, is_jump_point};
use super::key::{Key, STRAIGHT};
use crate::weighted::Direction;
use crate::weighted::direction::Ways;
use crate::{Cell, Size};

/// The free moves in one direction, times two, plus one if they end at a stop and not at a wall.
pub(super) type Jump = u8;

/// A jump counts no further than this. The cell that it then comes to counts the rest.
const MOST_MOVES: usize = Jump::MAX as usize / 2;

const STOP_AT_NEXT: Jump = 3;

/// Which of 32 cells are corners, and how many corners come before them.
pub(super) type Block = [[u8; 4]; 2];

const STRAIGHTS: [Direction; 4] = [
    Direction::North,
    Direction::East,
    Direction::South,
    Direction::West,
];
const DIAGONALS: [Direction; 4] = [
    Direction::NorthEast,
    Direction::SouthEast,
    Direction::SouthWest,
    Direction::NorthWest,
];

/// The straight directions on the two sides of a diagonal one.
#[inline(always)]
fn sides(way: Direction) -> [Direction; 2] {
    [7, 1].map(|eighths| Direction::from_eighths(way as u8 + eighths))
}

/// What a move adds to a cell's index.
#[inline(always)]
fn stride(size: Size, way: Direction) -> usize {
    let (down, right) = way.offset();
    (down as isize * size.cols() as isize + right as isize) as usize
}

/// The two stretches of the route between two cells on open ground, the diagonal one first.
#[inline(always)]
pub(super) fn stretches(from: Cell, to: Cell) -> [(Direction, usize); 2] {
    let (rows, cols) = (from.row.0.abs_diff(to.row.0), from.col.0.abs_diff(to.col.0));
    let (south, west) = (u8::from(to.row > from.row), u8::from(to.col < from.col));
    let straight = if rows > cols { 4 * south } else { 2 + 4 * west };
    [
        (
            Direction::from_eighths(1 + 4 * west + 2 * (south ^ west)),
            rows.min(cols) as usize,
        ),
        (
            Direction::from_eighths(straight),
            rows.abs_diff(cols) as usize,
        ),
    ]
}

/// Marks the corners, and counts them.
pub(super) fn mark_corners(ways: &[Ways], blocks: &mut [Block]) -> usize {
    let mut count = 0;
    for (block, ways) in blocks.iter_mut().zip(ways.chunks(32)) {
        let bits = ways
            .iter()
            .rfold(0, |bits, &ways| bits << 1 | u32::from(is_corner(ways)));
        *block = [bits, count].map(u32::to_le_bytes);
        count += bits.count_ones();
    }
    count as usize
}

/// Fills the straight jumps so that they stop at every corner, as [`Jumps::subgoals`] needs.
pub(super) fn stop_at_corners(size: Size, ways: &[Ways], jumps: &mut [[Jump; 8]]) {
    for way in STRAIGHTS {
        fill(size, way, ways, jumps, |ways, _| is_corner(ways));
    }
}

/// Fills all the jumps so that they stop at jump points, and where a straight jump finds one.
pub(super) fn stop_at_jump_points(size: Size, ways: &[Ways], jumps: &mut [[Jump; 8]]) {
    for way in STRAIGHTS {
        fill(size, way, ways, jumps, |ways, _| is_jump_point(ways, way));
    }
    for way in DIAGONALS {
        let [left, right] = sides(way).map(|side| side as usize);
        fill(size, way, ways, jumps, |ways, jumps| {
            is_jump_point(ways, way) | ((jumps[left] | jumps[right]) & 1 == 1)
        });
    }
}

#[inline(always)]
fn fill(
    size: Size,
    way: Direction,
    ways: &[Ways],
    jumps: &mut [[Jump; 8]],
    is_stop: impl Fn(Ways, &[Jump; 8]) -> bool,
) {
    let stride = stride(size, way);
    let set = |at: usize| {
        let is_open = allows(ways[at], way);
        let next = at.wrapping_add(if is_open { stride } else { 0 });
        let onwards = jumps[next][way as usize];
        let onwards = onwards.checked_add(2).unwrap_or(onwards);
        let jump = if is_stop(ways[next], &jumps[next]) {
            STOP_AT_NEXT
        } else {
            onwards
        };
        jumps[at][way as usize] = if is_open { jump } else { 0 };
    };
    if (stride as isize) < 0 {
        (0..ways.len()).for_each(set);
    } else {
        (0..ways.len()).rev().for_each(set);
    }
}

/// The jumps and corners of a map. Cells are known by their index, and corners by their number in
/// reading order.
#[derive(Clone, Copy)]
pub(super) struct Jumps<'a> {
    pub(super) size: Size,
    /// The key of a diagonal move.
    pub(super) diagonal: Key,
    pub(super) jumps: &'a [[Jump; 8]],
    pub(super) blocks: &'a [Block],
}

impl Jumps<'_> {
    #[inline(always)]
    fn corner(&self, at: usize) -> Option<usize> {
        let [bits, before] = self.blocks.get(at / 32)?.map(u32::from_le_bytes);
        let bits = bits << (31 - at % 32);
        (bits >> 31 == 1).then(|| (before as usize).wrapping_add(bits.count_ones() as usize - 1))
    }

    /// Free moves from `at` towards the next stop or wall, and whether it is a stop.
    #[inline(always)]
    fn jump(&self, at: usize, way: Direction) -> (usize, bool) {
        let jump = self.jumps.get(at).map_or(0, |jumps| jumps[way as usize]);
        (usize::from(jump >> 1), jump & 1 == 1 && jump > 1)
    }

    #[inline(always)]
    fn after(&self, at: usize, way: Direction, moves: usize) -> usize {
        at.wrapping_add(stride(self.size, way).wrapping_mul(moves))
    }

    /// The free moves in a straight line, and the corner that they stop at, if not at a wall.
    #[inline(always)]
    fn ray(&self, from: usize, way: Direction) -> (usize, Option<usize>) {
        let mut moves = 0;
        loop {
            let (more, stops) = self.jump(self.after(from, way, moves), way);
            moves += more;
            if stops && let Some(corner) = self.corner(self.after(from, way, moves)) {
                return (moves, Some(corner));
            }
            if more < MOST_MOVES {
                return (moves, None);
            }
        }
    }

    /// The same, where the way to a wall is of no interest.
    #[inline(always)]
    fn corner_ahead(&self, from: usize, way: Direction) -> Option<(usize, usize)> {
        let (moves, corner) = self.jump(from, way).1.then(|| self.ray(from, way))?;
        Some((moves, corner?))
    }

    /// Whether the route that goes diagonally and then straight is free.
    #[inline(always)]
    pub(super) fn is_direct(&self, from: Cell, to: Cell) -> bool {
        let mut at = self.size.index(from).unwrap_or(0);
        stretches(from, to).into_iter().all(|(way, mut left)| {
            while left > 0 {
                let moves = self.jump(at, way).0.min(left);
                if moves == 0 {
                    return false;
                }
                (at, left) = (self.after(at, way, moves), left - moves);
            }
            true
        })
    }

    /// The most corners that [`Jumps::links`] finds.
    pub(super) fn most_links(&self) -> usize {
        4 * self.size.rows().min(self.size.cols()) as usize + 8
    }

    /// Finds each corner that may be the first on a shortest route from `from`, and its key.
    #[inline(always)]
    pub(super) fn links(&self, from: usize, mut found: impl FnMut(usize, Key)) {
        if let Some(corner) = self.corner(from) {
            return found(corner, 0);
        }
        for way in STRAIGHTS {
            if let Some((moves, corner)) = self.corner_ahead(from, way) {
                found(corner, moves as Key * STRAIGHT);
            }
        }
        for way in DIAGONALS {
            // On each side, the last corner's straight moves, and how far its own diagonal is free.
            let (mut at, mut steps, mut last) = (from, 0, [(0, 0); 2]);
            while let (moves, true) = self.jump(at, way) {
                (at, steps) = (self.after(at, way, moves), steps + moves);
                let key = steps as Key * self.diagonal;
                if let Some(corner) = self.corner(at) {
                    found(corner, key);
                    break;
                }
                for (side, last) in sides(way).into_iter().zip(&mut last) {
                    if let Some((moves, corner)) = self.corner_ahead(at, side) {
                        // Along a slanting wall, each corner is as near by way of the last.
                        if moves < last.0 || steps > last.1 {
                            found(corner, key + moves as Key * STRAIGHT);
                        }
                        *last = (moves, steps + self.jump(self.after(at, side, moves), way).0);
                    }
                }
            }
        }
    }

    /// Finds the edges of the subgoal graph: the corners to which every route on open ground is
    /// free, and meets no other corner.
    #[inline(always)]
    pub(super) fn subgoals<E>(
        &self,
        from: usize,
        ways: &[Ways],
        mut found: impl FnMut(usize, Key) -> Result<(), E>,
    ) -> Result<(), E> {
        // No ray counts beyond the clear cells of the one before it, which lies in the way.
        let look = |at, way, key, clear: &mut usize| {
            let (moves, corner) = self.ray(at, way);
            let seen = corner.filter(|_| moves <= *clear);
            *clear = (moves - usize::from(corner.is_some())).min(*clear);
            seen.map(|corner| (corner, key + moves as Key * STRAIGHT))
        };
        let mut clear = [usize::MAX; 8];
        for way in STRAIGHTS {
            if let Some((corner, key)) = look(from, way, 0, &mut clear[way as usize]) {
                found(corner, key)?;
            }
        }
        for way in DIAGONALS {
            let (mut at, mut key, mut clear) = (from, 0, clear);
            while allows(ways[at], way) {
                (at, key) = (self.after(at, way, 1), key + self.diagonal);
                if let Some(corner) = self.corner(at) {
                    found(corner, key)?;
                    break;
                }
                for side in sides(way) {
                    if let Some((corner, key)) = look(at, side, key, &mut clear[side as usize]) {
                        found(corner, key)?;
                    }
                }
            }
        }
        Ok(())
    }
}
