//! The coins that stand between the entrance and another coin, in linear time and 4 bits a cell.
//!
//! In a depth-first tree, every way that is not a branch joins a cell to one of its ancestors. So
//! removing a cell cuts off the subtree of its child unless some way leads from that subtree to
//! above the cell. We say that such a child *bypasses* its parent:
//!
//! ```text
//!   a --- b --- c --- d --- e      the way from d back to a makes c and d bypass
//!    \_______________/             their parents; e does not, so d cuts it off
//! ```
//!
//! The textbook method finds these with two numbers a cell and a stack. Here the same walk is
//! made twice. The first only leaves in each cell the heading of its parent, which also stands in
//! for the stack. The second, on entering a cell, follows each way down to a descendant and climbs
//! back, marking as it goes. A climb ends at the first marked cell, because whichever climb marked
//! it went at least as high, so each cell is climbed once.

use super::{CaveRef, ENTRANCE};
use crate::room::{Room, words_for};
use crate::{Cell, Heading, MazeRef, NoRoom, Size, Topology};

/// The heading from a cell to its parent.
const PARENT: u8 = 0b0011;
/// Flipped when a walk enters the cell: set by the first, cleared by the second.
const ENTERED: u8 = 0b0100;
const BYPASSES: u8 = 0b1000;

/// The scratch words that [`find`] needs.
pub(super) const fn words(size: Size) -> usize {
    words_for::<u8>(size.area().div_ceil(2))
}

/// Reports, perhaps more than once, each coin but the entrance's whose removal cuts another
/// reachable coin off from the entrance.
pub(super) fn find(
    cave: CaveRef<'_>,
    mut room: Room<'_>,
    mut report: impl FnMut(Cell),
) -> Result<(), NoRoom> {
    let mut tree = Tree {
        maze: cave.maze,
        marks: room.filled(cave.size().area().div_ceil(2), 0)?,
    };
    tree.walk(0, |tree, step| {
        if let Step::Enter(cell, heading) = step {
            tree.flip(cell, heading.reverse() as u8);
        }
    });

    // The cells from the entrance down to depth `laden` have a coin in what has been walked of
    // their subtrees, and those below do not.
    let (mut depth, mut laden) = (0u32, 0);
    tree.walk(ENTERED, |tree, step| match step {
        Step::Enter(cell, _) => {
            tree.mark_bypasses(cell);
            depth += 1;
            if cave.coins.get(cell) {
                laden = depth;
            }
        }
        Step::Leave(cell, parent) => {
            depth -= 1;
            if laden > depth {
                laden = depth;
                let cut_off = tree.mark(cell) & BYPASSES == 0;
                if cut_off && parent != ENTRANCE && cave.coins.get(parent) {
                    report(parent);
                }
            }
        }
    });
    Ok(())
}

/// One move of a depth-first walk.
#[derive(Clone, Copy)]
enum Step {
    /// Into this cell for the first time, by this heading. The entrance's means nothing.
    Enter(Cell, Heading),
    /// From this cell back to its parent.
    Leave(Cell, Cell),
}

/// A depth-first tree from the entrance, as four bits of marks a cell.
struct Tree<'a> {
    maze: MazeRef<'a>,
    marks: &'a mut [u8],
}

impl Tree<'_> {
    /// Walks the whole tree, entering the cells whose `ENTERED` bit equals `fresh`.
    #[inline]
    fn walk(&mut self, fresh: u8, mut visit: impl FnMut(&mut Self, Step)) {
        let mut at = ENTRANCE;
        self.flip(at, ENTERED);
        visit(self, Step::Enter(at, Heading::default()));
        loop {
            let ways = self.ways_on(at, fresh);
            let step = if ways != 0 {
                let heading = Heading::from_quarters(ways.trailing_zeros() as u8);
                at = self.beside(at, heading);
                self.flip(at, ENTERED);
                Step::Enter(at, heading)
            } else if at == ENTRANCE {
                return;
            } else {
                let child = at;
                at = self.parent(child);
                Step::Leave(child, at)
            };
            visit(self, step);
        }
    }

    /// Marks the cells that bypass their parents by a way up to `top`, which the second walk has
    /// just entered. The cells beside it that the walk has yet to enter are its descendants.
    #[inline]
    fn mark_bypasses(&mut self, top: Cell) {
        let mut ways = self.ways_on(top, ENTERED);
        while ways != 0 {
            let mut cell = self.beside(top, Heading::from_quarters(ways.trailing_zeros() as u8));
            ways &= ways - 1;
            while self.mark(cell) & BYPASSES == 0 && self.parent(cell) != top {
                self.flip(cell, BYPASSES);
                cell = self.parent(cell);
            }
        }
    }

    /// A bit for each heading that leads from `cell` to one whose `ENTERED` bit equals `fresh`.
    /// Walls are as good as random, so all four are looked at without a branch.
    #[inline(always)]
    fn ways_on(&self, cell: Cell, fresh: u8) -> u8 {
        let way = |heading| {
            let open = self.maze.is_open(cell, heading);
            let unentered = self.mark(self.beside(cell, heading)) & ENTERED == fresh;
            u8::from(open & unentered) << heading as u8
        };
        way(Heading::North) | way(Heading::East) | way(Heading::South) | way(Heading::West)
    }

    #[inline(always)]
    fn beside(&self, cell: Cell, heading: Heading) -> Cell {
        let size = self.maze.size();
        size.neighbour(cell, heading, Topology::Torus)
            .unwrap_or(cell)
    }

    #[inline(always)]
    fn parent(&self, cell: Cell) -> Cell {
        self.beside(cell, Heading::from_quarters(self.mark(cell) & PARENT))
    }

    /// The marks of `cell` in the low four bits. The high four mean nothing.
    #[inline(always)]
    fn mark(&self, cell: Cell) -> u8 {
        let (byte, shift) = self.locate(cell);
        self.marks.get(byte).map_or(0, |marks| marks >> shift)
    }

    #[inline(always)]
    fn flip(&mut self, cell: Cell, bits: u8) {
        let (byte, shift) = self.locate(cell);
        if let Some(marks) = self.marks.get_mut(byte) {
            *marks ^= bits << shift;
        }
    }

    #[inline(always)]
    fn locate(&self, cell: Cell) -> (usize, usize) {
        let index = cell.row.0 as usize * self.maze.size().cols() as usize + cell.col.0 as usize;
        (index / 2, index % 2 * 4)
    }
}
