//! Following corridors from their first cell to the node at their end, many at a time.

use bytemuck::{Pod, Zeroable};

use crate::Word;
use crate::machine::word::WORD_BITS;

/// A word of cells. A side of a cell is the number of its [`Heading`](crate::Heading).
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Block {
    /// For a cell in a corridor, the two bits of the XOR of its open sides, which turns the side
    /// that one comes in by into the side to leave by. Where corridors cross it leads straight on,
    /// and for a node it is zero.
    pub(super) turn: [Word; 2],
    pub(super) nodes: Word,
    /// How many nodes the earlier blocks hold.
    pub(super) nodes_before: Word,
}

impl Block {
    /// The number of the node at `bit`.
    #[inline(always)]
    pub(super) fn node(&self, bit: Word) -> u32 {
        self.nodes_before as u32 + (self.nodes & (bit - 1)).count_ones()
    }
}

/// The XOR of two opposite sides.
const STRAIGHT: u64 = 2;

/// On the way along a corridor. From the top, it has:
///
/// | Bits | |
/// | --- | --- |
/// | 2 | The side to leave by or, at the end, the one that it came in by |
/// | 16 | The moves made |
/// | 10 | The node that it left, counted from the first of its batch |
/// | 36 | The number of its cell's bit in a plane |
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Walk(u64);

const SIDE: u32 = 62;
const MOVES: u32 = 46;
const FROM: u32 = 36;

impl Walk {
    /// The most nodes whose corridors are followed together.
    pub(super) const BATCH: usize = 1 << (MOVES - FROM);

    #[inline(always)]
    pub(super) fn at(word: usize, bit: u32) -> Self {
        Self(word as u64 * WORD_BITS as u64 + u64::from(bit))
    }

    /// About to leave by `side`, as the node that is `from` places into its batch.
    #[inline(always)]
    pub(super) fn leaving(self, from: usize, side: usize) -> Self {
        Self(self.0 | (from as u64) << FROM | (side as u64) << SIDE)
    }

    #[inline(always)]
    fn side(self) -> usize {
        (self.0 >> SIDE) as usize
    }

    #[inline(always)]
    fn word(self) -> usize {
        (self.0 % (1 << FROM) / WORD_BITS as u64) as usize
    }

    #[inline(always)]
    fn bit(self) -> u32 {
        self.0 as u32 % Word::BITS
    }
}

/// Where a walk ended.
pub(super) struct Arrival {
    /// Counted from the first node of the batch.
    pub(super) from: usize,
    pub(super) to: u32,
    /// The side of that node which it came in by.
    pub(super) side: usize,
    pub(super) moves: u32,
}

/// The blocks of a terrain, to be walked on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Walker<'w> {
    pub(super) blocks: &'w [Block],
    /// What a move by each side adds to a walk.
    steps: [u64; 4],
}

impl<'w> Walker<'w> {
    pub(super) fn new(blocks: &'w [Block], row_words: usize) -> Self {
        let down = row_words as u64 * WORD_BITS as u64;
        let steps = [down.wrapping_neg(), 1, down, u64::MAX];
        Self { blocks, steps }
    }

    /// Takes each of `going` to its end, and tells `arrive`. `ended` is scratch, at least as long.
    #[inline(always)]
    pub(super) fn follow<E>(
        self,
        mut going: &mut [Walk],
        ended: &mut [Walk],
        mut arrive: impl FnMut(Arrival) -> Result<(), E>,
    ) -> Result<(), E> {
        const FEW: usize = 4;
        let (count, mut moves) = (going.len(), 0);
        while going.len() > FEW && moves < u16::MAX {
            let left = self.step_each(going, &mut ended[count - going.len()..]);
            (going, moves) = (&mut going[..left], moves + 1);
        }
        for &walk in &ended[..count - going.len()] {
            arrive(self.arrival(walk, 0))?;
        }
        for &mut walk in going {
            arrive(self.finish(walk))?;
        }
        Ok(())
    }

    /// Moves each of `going` once, with no branch, so that no move waits for the last. Those that
    /// come to a node go to `ended`, and the others are kept at the start and counted.
    #[inline(always)]
    fn step_each(self, going: &mut [Walk], ended: &mut [Walk]) -> usize {
        let steps = (self.steps).map(|step| step.wrapping_add(STRAIGHT << SIDE | 1 << MOVES));
        let (ended, mut left) = (&mut ended[..going.len()], 0);
        for at in 0..going.len() {
            let walk = Walk(going[at].0.wrapping_add(steps[going[at].side()]));
            let turn = self.turn(walk);
            going[left] = Walk(walk.0 ^ turn << SIDE);
            ended[at - left] = walk;
            left += usize::from(turn != 0);
        }
        left
    }

    /// Takes one of the last few to its end. It is long and often straight, which the CPU can foresee.
    #[inline(always)]
    fn finish(self, mut walk: Walk) -> Arrival {
        let mut moves = 0;
        loop {
            let step = self.steps[walk.side()];
            let turn = loop {
                (walk.0, moves) = (walk.0.wrapping_add(step), moves + 1);
                match self.turn(walk) {
                    STRAIGHT => {}
                    other => break other,
                }
            };
            walk.0 ^= (STRAIGHT ^ turn) << SIDE;
            if turn == 0 {
                return self.arrival(walk, moves);
            }
        }
    }

    #[inline(always)]
    fn turn(self, walk: Walk) -> u64 {
        let [low, high] = (self.blocks[walk.word()].turn).map(|bits| bits >> walk.bit() & 1);
        u64::from((low | high << 1) as u8)
    }

    /// Of a walk that has made some `more` moves than it has counted.
    #[inline(always)]
    fn arrival(self, walk: Walk, more: u32) -> Arrival {
        Arrival {
            from: (walk.0 >> FROM) as usize % Walk::BATCH,
            to: self.blocks[walk.word()].node(1 << walk.bit()),
            side: walk.side(),
            moves: u32::from((walk.0 >> MOVES) as u16) + more,
        }
    }
}
