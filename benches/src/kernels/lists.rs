//! What a list of a million items costs a run: it is packed, checked as it arrives, and read.

use std::hint::black_box;

use grelha_core::digits::{Axis, Line, Point};
use grelha_core::turtle::Instruction;
use grelha_core::wire::{Item, List};
use grelha_plugin::Job;

use super::{Dice, Run, Section, checked};
use crate::Scale;

pub(super) fn section() -> Section {
    Section {
        name: "list",
        title: "Lists: a million items packed, checked and read",
        entrants: &["In a register", "Postcard alone"],
        rows: vec!["turtle instructions", "digits facts", "distances"],
        prepare,
        shows_worst: false,
    }
}

fn prepare(index: usize, scale: Scale, seed: u64) -> Vec<Run> {
    let (mut dice, items) = (Dice::new(seed), 0..scale.pick(1_000_000, 200));
    let mut below = |bound| dice.below(bound) as u32;
    match index {
        0 => both_ways(items.map(|_| match below(4) {
            0 => [Instruction::PenUp, Instruction::PenDown][below(2) as usize],
            1 => [Instruction::Left, Instruction::Right][below(2) as usize],
            _ => Instruction::Forward(below(500)),
        })),
        1 => both_ways(items.flat_map(|_| {
            let start = Point::new(below(1000).into(), below(1000).into());
            Line::new(
                start,
                [Axis::Horizontal, Axis::Vertical][below(2) as usize],
                1,
            )
        })),
        _ => both_ways(items.map(|_| below(1000))),
    }
}

/// An array of one item has the item's bytes, but no short cut to them.
fn both_ways<T: Item + Copy + 'static>(items: impl Iterator<Item = T>) -> Vec<Run> {
    let items = Vec::from_iter(items);
    let wrapped = Vec::from_iter(items.iter().map(|&item| [item]));
    let right = 2 * items.len();
    vec![
        checked(&right, move || carry(&items)),
        checked(&right, move || carry(&wrapped)),
    ]
}

/// Gives the number of items read.
fn carry<T: Item + Copy>(items: &[T]) -> usize {
    let job = Job::detached();
    let list = List::pack(items.iter().copied(), job.sink()).expect("there is memory");
    let read = || black_box(list).iter().map(black_box).count();
    read() + read()
}
