//! What it takes to tell an answer in the user's own terms. It travels with the request, since
//! only a problem's reader sees the files and the options.

use core::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use crate::Size;
use crate::wire::{Contradiction, Item, List, Plane};

/// How an answer is told.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report<'a> {
    /// Whether a route is straightened into a line of waypoints.
    pub waypoints: bool,
    /// Where the map lies, if places and costs are told in metres.
    pub frame: Option<Frame>,
    /// For a picture, the cells that only the clearance blocks.
    #[serde(borrow)]
    pub margin: Option<Plane<'a>>,
    /// For each line of a scenario's output, its query's index. If empty, they are in order.
    #[serde(borrow)]
    pub order: List<'a, u32>,
    /// For each query, what its cost is compared with. If empty, none is.
    #[serde(borrow)]
    pub published: List<'a, Published>,
}

/// Where a map lies in the world.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    /// The side of a cell, in metres.
    pub resolution: f64,
    /// The x of the bottom left cell's outer corner, in metres.
    pub x: f64,
    /// Its y.
    pub y: f64,
    /// The map's turn about that corner, in radians anticlockwise.
    pub yaw: f64,
}

/// The length that a scenario's file gives for a query.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Published {
    /// `None` for no route.
    pub length: Option<f64>,
    /// How far the true length may be from it.
    pub tolerance: f64,
}

impl Item for Published {}

impl Frame {
    /// What the resolution may be. Six decimals of a metre then name any cell.
    pub const RESOLUTIONS: RangeInclusive<f64> = 1e-4..=1e4;
    /// What x, y and the yaw may be.
    pub const ORIGINS: RangeInclusive<f64> = -1e9..=1e9;

    fn is_in_range(&self) -> bool {
        let origin = [self.x, self.y, self.yaw];
        Self::RESOLUTIONS.contains(&self.resolution)
            && origin.iter().all(|it| Self::ORIGINS.contains(it))
    }
}

impl Report<'_> {
    /// Moves and costs, in cells and in order.
    pub const PLAIN: Self = Self {
        waypoints: false,
        frame: None,
        margin: None,
        order: List::EMPTY,
        published: List::EMPTY,
    };

    pub(super) fn check(&self, size: Size, queries: usize) -> Result<(), Contradiction> {
        let lens = [self.order.len(), self.published.len()];
        let fault = if self.frame.is_some_and(|frame| !frame.is_in_range()) {
            "the frame is out of range"
        } else if self.margin.is_some_and(|margin| margin.size() != size) {
            "the margin is not the size of the map"
        } else if lens.iter().any(|&len| len != 0 && len != queries)
            || self.order.iter().any(|query| query as usize >= queries)
        {
            "the report does not match the queries"
        } else {
            return Ok(());
        };
        Err(Contradiction(fault))
    }
}
