//! Turns a terrain into a graph: junctions, ends and kept cells are nodes, and corridors edges.

use bytemuck::{Pod, Zeroable};

use super::edge::{Edge, Graph};
use crate::machine::room::Room;
use crate::machine::word::WORD_BITS;
use crate::search::kernels::planes::Planes;
use crate::{Cell, Col, Heading, NoRoom, Row, Size, Word};

/// A word of cells. A side of a cell is the number of its [`Heading`].
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Block {
    /// For a cell in a corridor, the two bits of the XOR of its open sides, which turns the side
    /// that one comes in by into the side to leave by. Where corridors cross it leads straight on,
    /// and for a node it is zero.
    turn: [Word; 2],
    nodes: Word,
    /// How many nodes the earlier blocks hold.
    nodes_before: Word,
}

/// The corridors of a terrain, with its nodes numbered row after row.
#[derive(Debug)]
pub(super) struct Corridors<'w> {
    size: Size,
    blocks: &'w [Block],
    /// For each node, a bit for each side whose corridor has not been followed, and [`MET`].
    sides: &'w mut [u8],
}

/// On the way along a corridor.
#[derive(Clone, Copy, Zeroable)]
struct Walk {
    /// The node that it left.
    from: u32,
    row: u32,
    col: u32,
    /// The side to leave by or, at the end, the one that it came in by.
    side: u32,
    moves: u32,
}

/// Each move waits for the last, so this many corridors are followed in turn.
const WALKS: usize = 4;

/// Marks a node that has been put on the list of those to leave from.
const MET: u8 = 1 << 4;

impl<'w> Corridors<'w> {
    #[inline(always)]
    pub(super) fn new(planes: &Planes<'_>, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let size = planes.size;
        let (blocks, sides) = (
            room.take::<Block>(size.words())?,
            room.take::<u8>(size.area())?,
        );
        let mut count = 0;
        planes.for_each_word(
            #[inline(always)]
            |at, [n, e, s, w]| {
                let passage = !(n ^ e ^ s ^ w) & !(n & e & s & w) & !planes.kept[at];
                let mut nodes = !(passage | planes.crossings[at]);
                blocks[at] = Block {
                    turn: [(e ^ w) & passage, (s ^ w) & passage | planes.crossings[at]],
                    nodes,
                    nodes_before: count as Word,
                };
                while nodes != 0 {
                    let open = |ways: Word| (ways >> nodes.trailing_zeros() & 1) as u8;
                    sides[count] = open(n) | open(e) << 1 | open(s) << 2 | open(w) << 3;
                    count += 1;
                    nodes &= nodes - 1;
                }
            },
        );
        Ok(Self {
            size,
            blocks,
            sides: &mut sides[..count],
        })
    }

    pub(super) fn nodes(&self) -> usize {
        self.sides.len()
    }

    /// The number of the node at `cell`.
    #[inline(always)]
    pub(super) fn node(&self, cell: Cell) -> u32 {
        let (word, bit) = self.size.locate(cell);
        let block = &self.blocks[word];
        block.nodes_before as u32 + (block.nodes & (bit - 1)).count_ones()
    }

    /// Gives `graph` an edge for each corridor that `cells` can reach. `stack` has a place a node.
    #[inline(always)]
    pub(super) fn trace(
        &mut self,
        cells: &[Cell],
        stack: &mut [[u32; 2]],
        graph: &mut Graph<'_>,
    ) -> Result<(), NoRoom> {
        let mut height = 0;
        for &cell in cells {
            self.meet(cell, self.node(cell), stack, &mut height);
        }
        let (mut walks, mut count, mut at) = ([Walk::zeroed(); WALKS], 0, 0);
        loop {
            while count < WALKS
                && let Some(walk) = self.depart(stack, &mut height)
            {
                walks[count] = walk;
                count += 1;
            }
            if count == 0 {
                return Ok(());
            }
            loop {
                at = if at + 1 < count { at + 1 } else { 0 };
                if self.step(&mut walks[at % WALKS]) {
                    break;
                }
            }
            let Walk {
                from,
                row,
                col,
                side,
                moves,
            } = walks[at];
            count -= 1;
            walks[at] = walks[count];
            let end = Cell::new(Row(row), Col(col));
            let to = self.node(end);
            self.sides[to as usize] &= !(1 << side);
            self.meet(end, to, stack, &mut height);
            // A corridor that was followed from both ends at once is joined twice, which does no harm.
            graph.join(from, Edge { to, moves })?;
        }
    }

    /// Leaves the last node on the stack that has a corridor left.
    #[inline(always)]
    fn depart(&mut self, stack: &[[u32; 2]], height: &mut usize) -> Option<Walk> {
        loop {
            let &[row, col] = stack[..*height].last()?;
            let from = self.node(Cell::new(Row(row), Col(col)));
            let sides = self.sides[from as usize] & !MET;
            let left = sides & sides.wrapping_sub(1);
            self.sides[from as usize] = left | MET;
            *height -= usize::from(left == 0);
            if sides != 0 {
                return Some(Walk {
                    from,
                    row,
                    col,
                    side: sides.trailing_zeros(),
                    moves: 0,
                });
            }
        }
    }

    #[inline(always)]
    fn meet(&mut self, cell: Cell, node: u32, stack: &mut [[u32; 2]], height: &mut usize) {
        let sides = &mut self.sides[node as usize];
        if *sides & MET == 0 {
            *sides |= MET;
            stack[*height] = [cell.row.0, cell.col.0];
            *height += 1;
        }
    }

    /// Makes one move, and says whether it came to a node.
    #[inline(always)]
    fn step(&self, walk: &mut Walk) -> bool {
        const STEPS: [[u32; 2]; Heading::ALL.len()] =
            [[u32::MAX, 0], [0, 1], [1, 0], [0, u32::MAX]];
        let (rows, cols) = (self.size.rows(), self.size.cols());
        let [down, across] = STEPS[walk.side as usize % 4];
        let (mut row, mut col) = (walk.row.wrapping_add(down), walk.col.wrapping_add(across));
        if row >= rows || col >= cols {
            (row, col) = (wrap(row, rows), wrap(col, cols));
        }
        let block = &self.blocks[row as usize * self.size.row_words() + col as usize / WORD_BITS];
        let [low, high] = block
            .turn
            .map(|bits| (bits >> (col as usize % WORD_BITS) & 1) as u32);
        let turn = low | high << 1;
        (walk.row, walk.col, walk.side, walk.moves) =
            (row, col, walk.side ^ 2 ^ turn, walk.moves + 1);
        turn == 0
    }
}

/// Brings a place that may be one step outside round to the other edge.
#[cold]
fn wrap(place: u32, side: u32) -> u32 {
    place.wrapping_add(side) % side
}
