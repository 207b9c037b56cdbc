//! The options of `run`, `show` and `race`.

use grelha_core::weighted::{Corners, Moves, Rules};
use grelha_plugin::Options;
use grelha_plugin::options::{Choice, Declare, File, Flag, Pair, Real, Signed};

pub(crate) const ALL: &[&dyn Declare] = &[
    &FROM, &TO, &MOVES, &CORNERS, &CLEARANCE, &WAYPOINTS, &BLOCKED, &UNKNOWN, &SCEN,
];

pub(crate) const FROM: Pair = Pair::new(
    "from",
    "A,B",
    "The start: ROW,COL from 0,0 at the top left, or X,Y in metres on a ROS map",
);
pub(crate) const TO: Pair = Pair::new("to", "A,B", "The goal, instead of the map's own");
pub(crate) const MOVES: Choice<Moves> = Choice::new(
    "moves",
    "MOVES",
    &[
        ("octile", Moves::Octile),
        ("king", Moves::King),
        ("four", Moves::Four),
    ],
    "Whether a diagonal move pays √2 times its cell's cost, pays that cost, or is not allowed",
);
pub(crate) const CORNERS: Choice<Corners> = Choice::new(
    "corners",
    "RULE",
    &[
        ("strict", Corners::Strict),
        ("cut", Corners::Cut),
        ("squeeze", Corners::Squeeze),
    ],
    "Whether both, one or neither of the cells beside a diagonal move must be passable",
);
pub(crate) const CLEARANCE: Real = Real::new(
    "clearance",
    "R",
    0.0..=1e9,
    0.0,
    "Block each cell within this distance of a blocked one",
);
pub(crate) const WAYPOINTS: Flag = Flag::new(
    "waypoints",
    "Give the corners of a line of straight legs, and not the moves",
);
pub(crate) const BLOCKED: Signed = Signed::new(
    "blocked",
    "N",
    i64::MIN..=i64::MAX,
    "The number that marks a blocked cell, instead of 0 and below",
);
pub(crate) const UNKNOWN: Choice<Unknown> = Choice::new(
    "unknown",
    "AS",
    &[("blocked", Unknown::Blocked), ("free", Unknown::Free)],
    "What a ROS map's unknown cells are",
);
pub(crate) const SCEN: File = File::new(
    "scen",
    "Give the cost of each row of this Moving AI scenario",
);

/// What becomes of the cells that a robot has not seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unknown {
    Blocked,
    Free,
}

pub(crate) fn rules(options: &Options<'_>) -> Rules {
    Rules::new(MOVES.get(options), CORNERS.get(options))
}
