//! Has the compiler size every workspace for the grids with the most words and the most columns.
//!
//! An overflow then fails any build that checks for them. No test on a desktop would show one
//! that only a 32-bit `usize` has.

use crate::{Size, digits, mazes, mouse, pattern, prepared, search, tour, turtle, wumpus};

const _: () = {
    let mut sizes: &[Size] = &[
        Size::of::<{ Size::MAX_CELLS }, 1>(),
        Size::of::<1, { Size::MAX_CELLS }>(),
    ];
    while let &[size, ref rest @ ..] = sizes {
        _ = [
            digits::Lights::words(usize::MAX),
            mazes::perfect_words(size),
            mouse::fastest_words(size, &mouse::Times::DEFAULT),
            mouse::state_bytes(size),
            pattern::Roomy::words(size, size),
            prepared::Index::build_words(size),
            search::Lean::words(size),
            search::Roomy::words(size),
            tour::solve_words(usize::MAX),
            turtle::solve_roomy_words(size, Some(size)),
            turtle::solve_words(size, Some(size)),
            wumpus::Survey::words(size),
            wumpus::score::Plan::words(size, usize::MAX),
            wumpus::solve_words(size, usize::MAX),
        ];
        sizes = rest;
    }
};
