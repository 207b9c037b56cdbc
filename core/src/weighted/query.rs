//! A search for a route, while it runs and once it has ended.

use super::{Cost, Direction, RouteError, Rules};
use crate::{Cell, Size};

/// What a slice of a search came to. See [`Search::start`](super::Search::start).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
pub enum Progress {
    /// The budget ran out.
    Unfinished,
    /// The cheapest route costs this much.
    Found(Cost),
    /// No route leads from the start to a goal.
    NoRoute(NoRoute),
}

/// Why there is no route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum NoRoute {
    /// The start is blocked.
    StartBlocked,
    /// Every goal is blocked.
    TargetsBlocked,
    /// The ends are passable, but nothing joins them.
    Disconnected,
}

/// A cheapest route.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Route<'a> {
    /// What its moves pay.
    pub cost: Cost,
    /// The goal that it ends at.
    pub goal: Cell,
    /// Its moves. There are none if the start is a goal.
    pub moves: &'a [Direction],
}

/// What stays the same while a route is searched for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Query {
    pub(super) size: Size,
    pub(super) is_on_jump_grid: bool,
    pub(super) rules: Rules,
    pub(super) start: Cell,
}

/// What a workspace is in the middle of.
#[derive(Clone, Copy, Debug)]
pub(super) enum Task {
    Idle,
    Route(Query, Result<Progress, RouteError>),
    Field(Size),
}
