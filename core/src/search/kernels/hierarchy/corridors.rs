//! Turns a terrain into a graph: junctions, ends and kept cells are nodes, and corridors edges.

use core::ops::Range;

use super::walk::{Block, Walk, Walker};
use crate::machine::room::Room;
use crate::machine::word::ones_of;
use crate::search::kernels::planes::Planes;
use crate::{Cell, Col, Heading, NoRoom, Row, Size, Topology, Word};

/// The corridors of a terrain, with its nodes numbered row after row.
///
/// A cell with a way round the torus is a node, so that no corridor wraps.
#[derive(Debug)]
pub(super) struct Corridors<'w> {
    size: Size,
    walker: Walker<'w>,
    /// For each node, a bit for each side whose corridor has not been followed.
    sides: &'w mut [u8],
}

/// A corridor, with its node and that node's side at each end.
#[derive(Clone, Copy)]
pub(super) struct Corridor {
    pub(super) nodes: [u32; 2],
    pub(super) sides: [usize; 2],
    pub(super) moves: u32,
}

impl<'w> Corridors<'w> {
    /// They come with a walk that starts at each node.
    #[inline(always)]
    pub(super) fn new(
        planes: &Planes<'_>,
        room: &mut Room<'w>,
    ) -> Result<(Self, &'w mut [Walk]), NoRoom> {
        let size = planes.size;
        let (blocks, mut count) = (room.take::<Block>(size.words())?, 0);
        planes.for_each_word(
            #[inline(always)]
            |at, ways @ [n, e, s, w], inner| {
                let wrapping =
                    (ways.iter().zip(inner)).fold(0, |any, (way, inner)| any | way ^ inner);
                let crossings = planes.crossings[at] & !wrapping;
                let passage = !(n ^ e ^ s ^ w | n & e & s & w | planes.kept[at] | wrapping);
                let nodes = !(passage | crossings);
                blocks[at] = Block {
                    turn: [(e ^ w) & passage, (s ^ w) & passage | crossings],
                    nodes,
                    nodes_before: count as Word,
                };
                count += nodes.count_ones() as usize;
            },
        );
        let (sides, starts) = (room.take::<u8>(count)?, room.take(count)?);
        planes.for_each_word(
            #[inline(always)]
            |at, _, [n, e, s, w]| {
                let block = &blocks[at];
                for (node, bit) in (block.nodes_before as usize..).zip(ones_of(block.nodes)) {
                    let open = |ways: Word| (ways >> bit & 1) as u8;
                    sides[node] = open(n) | open(e) << 1 | open(s) << 2 | open(w) << 3;
                    starts[node] = Walk::at(at, bit);
                }
            },
        );
        let corridors = Self {
            size,
            walker: Walker::new(blocks, size.row_words()),
            sides,
        };
        Ok((corridors, starts))
    }

    /// The number of the node at `cell`.
    #[inline(always)]
    pub(super) fn node(&self, cell: Cell) -> u32 {
        let (word, bit) = self.size.locate(cell);
        self.walker.blocks[word].node(bit)
    }

    /// The open ways round the torus that leave by `heading`, north or west, in the order of their nodes.
    pub(super) fn wrapping<'p>(
        &self,
        planes: &'p Planes<'_>,
        heading: Heading,
    ) -> impl Iterator<Item = Corridor> + use<'w, 'p> {
        let (size, blocks) = (self.size, self.walker.blocks);
        let (plane, count, [down, across]) = match heading {
            Heading::North => (&*planes.north, size.cols(), [0, 1]),
            _ => (&*planes.west, size.rows(), [1, 0]),
        };
        (0..count).filter_map(move |at| {
            let from = Cell::new(Row(at * down), Col(at * across));
            let (word, bit) = size.locate(from);
            let to = size.neighbour(from, heading, Topology::Torus)?;
            let (far_word, far_bit) = size.locate(to);
            (plane[word] & bit != 0).then(|| Corridor {
                nodes: [blocks[word].node(bit), blocks[far_word].node(far_bit)],
                sides: [heading, heading.reverse()].map(|side| side as usize),
                moves: 1,
            })
        })
    }

    /// Hands `join` each corridor that leaves `nodes`, unless an earlier call did. One that was
    /// followed from both ends at once comes twice. `scratch` has two walks for each node of a batch.
    #[inline(always)]
    pub(super) fn trace(
        &mut self,
        nodes: Range<usize>,
        (starts, scratch): (&[Walk], &mut [Walk]),
        mut join: impl FnMut(Corridor) -> Result<(), NoRoom>,
    ) -> Result<(), NoRoom> {
        let (going, ended) = scratch.split_at_mut(scratch.len() / 2);
        for first in nodes.clone().step_by(going.len()) {
            let batch = first..nodes.end.min(first + going.len());
            for side in 0..4 {
                let mut count = 0;
                let starts = self.sides[batch.clone()].iter().zip(&starts[batch.clone()]);
                for (from, (sides, start)) in starts.enumerate() {
                    going[count] = start.leaving(from, side);
                    count += usize::from(sides >> side & 1);
                }
                self.walker.follow(
                    &mut going[..count],
                    ended,
                    #[inline(always)]
                    |arrival| {
                        self.sides[arrival.to as usize] &= !(1 << arrival.side);
                        join(Corridor {
                            nodes: [(first + arrival.from) as u32, arrival.to],
                            sides: [side, arrival.side],
                            moves: arrival.moves,
                        })
                    },
                )?;
            }
        }
        Ok(())
    }
}
