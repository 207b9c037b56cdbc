//! The stock problems, linked in for an executable that has no libraries beside it.
//!
//! This is the only place where the host names a problem.

use grelha_plugin::abi::Table;

/// Their entry points: the same that their libraries export.
pub(crate) const ENTRIES: &[extern "C" fn() -> &'static Table] = &[
    grelha_turtle::grelha_turtle_entry,
    grelha_digits::grelha_digits_entry,
    grelha_wumpus::grelha_wumpus_entry,
    grelha_tour::grelha_tour_entry,
    grelha_maze::grelha_maze_entry,
    grelha_route::grelha_route_entry,
    grelha_mouse::grelha_mouse_entry,
];
