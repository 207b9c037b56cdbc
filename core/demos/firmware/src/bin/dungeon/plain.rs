//! The baseline: Dial's algorithm, written for this one job in a dungeon that is walled all round.

use crate::{COLS, LIMIT, Tiles};

const UNREACHED: u8 = u8::MAX;
const NONE: u16 = u16::MAX;
const ROW: isize = COLS as isize;
/// Each move, as its step between rows and its step between columns.
const MOVES: [(isize, isize); 8] = [
    (-ROW, 0),
    (0, -1),
    (0, 1),
    (ROW, 0),
    (-ROW, -1),
    (-ROW, 1),
    (ROW, -1),
    (ROW, 1),
];

/// Writes the cost of king moves from `source` to each cell, up to [`LIMIT`].
pub fn range(tiles: &Tiles, source: usize, costs: &mut Tiles) {
    // A list for each cost. A move pays for the cell that it enters, so a cell's first offer is its
    // best, and it is listed once.
    let mut heads = [NONE; LIMIT as usize + 1];
    let mut links = [(0, 0); (2 * LIMIT as usize + 1).pow(2)];
    costs.fill(UNREACHED);
    (costs[source], heads[0], links[0]) = (0, 0, (source as u16, NONE));
    let mut used = 1;
    for now in 0..LIMIT {
        let mut link = heads[usize::from(now)];
        while let Some(&(at, next)) = links.get(usize::from(link)) {
            link = next;
            let beside = |step| usize::from(at).wrapping_add_signed(step);
            for &(down, right) in &MOVES {
                let to = beside(down + right);
                if costs[to] != UNREACHED || tiles[to] == 0 || tiles[to] > LIMIT - now {
                    continue;
                }
                if tiles[beside(down)] != 0 && tiles[beside(right)] != 0 {
                    costs[to] = now + tiles[to];
                    let head = &mut heads[usize::from(costs[to])];
                    links[usize::from(used)] = (to as u16, *head);
                    (*head, used) = (used, used + 1);
                }
            }
        }
    }
}
