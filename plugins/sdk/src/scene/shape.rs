//! What a layer draws, and what it stands for.

use grelha_core::{Cell, Heading, Size};
use serde::{Deserialize, Serialize};

use super::{Bitmap, Edges, Heat};

/// What a layer draws. Rasters have the panel's size, and all else lies inside the panel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Shape {
    /// Filled cells.
    Cells(Bitmap),
    /// Cells coloured by a value. The colours are the same for every role.
    Heat(Heat),
    /// Lines between cells: walls, or lit segments.
    Edges(Edges, Stroke),
    /// A way from cell to adjacent cell. A move over a border comes back in at the opposite one.
    Walk {
        /// Where it begins.
        start: Cell,
        /// Each move in turn.
        moves: Vec<Heading>,
    },
    /// Straight arrows, each from the first of its cells to the second.
    Lines(Vec<[Cell; 2]>),
    /// A symbol on each cell, which stays visible however small the cells are.
    Markers(Marker, Vec<Cell>),
    /// An outline round each block of cells.
    Outlines(Vec<Block>),
    /// Short texts. Where they would cover one another, the later ones are left out.
    Labels(Vec<Label>),
    /// A walk that cuts its corners. It passes through the middles of the sides that it crosses, so
    /// a staircase of cells is a diagonal.
    Run {
        /// Where it begins.
        start: Cell,
        /// Each move in turn.
        moves: Vec<Heading>,
    },
}

impl Shape {
    /// A [`Shape::Walk`].
    pub fn walk(start: Cell, moves: impl IntoIterator<Item = Heading>) -> Self {
        Self::Walk {
            start,
            moves: moves.into_iter().collect(),
        }
    }

    /// A [`Shape::Markers`].
    pub fn markers(marker: Marker, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self::Markers(marker, cells.into_iter().collect())
    }

    /// A [`Shape::Labels`].
    pub fn labels<T: ToString>(labels: impl IntoIterator<Item = (Cell, T)>) -> Self {
        let label = |(cell, text): (Cell, T)| Label {
            cell,
            text: text.to_string(),
        };
        Self::Labels(labels.into_iter().map(label).collect())
    }

    /// Whether it draws nothing.
    pub fn is_empty(&self) -> bool {
        match self {
            Self::Cells(bitmap) => bitmap.is_empty(),
            Self::Heat(heat) => heat.is_empty(),
            Self::Edges(edges, _) => edges.is_empty(),
            Self::Walk { moves, .. } | Self::Run { moves, .. } => moves.is_empty(),
            Self::Lines(lines) => lines.iter().all(|[from, to]| from == to),
            Self::Markers(_, cells) => cells.is_empty(),
            Self::Outlines(blocks) => blocks.is_empty(),
            Self::Labels(labels) => labels.is_empty(),
        }
    }
}

/// What a layer stands for. The host gives each role a colour that colour-blind readers can tell
/// from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Role {
    /// The input's substance: walls, obstacles, ink.
    Solid,
    /// What is out of reach or beside the point.
    Dim,
    /// Where something begins, or the actor itself.
    Start,
    /// What is sought.
    Goal,
    /// What is dangerous.
    Hazard,
    /// The way taken.
    Route,
    /// What the eye should be drawn to.
    Highlight,
    /// One of several things of a kind. The colours repeat after ten.
    Series(u8),
}

/// How lines between cells are drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Stroke {
    /// As a wall.
    Thin,
    /// Wide enough to cover a thin line.
    Bold,
    /// As something that can be crossed.
    Dotted,
}

/// A symbol. Give layers different symbols, so that they can be told apart without colour.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Marker {
    /// A disc.
    Dot,
    /// A circle, wide enough to go round another symbol.
    Ring,
    /// A square.
    Square,
    /// A square on its corner.
    Diamond,
    /// A five-pointed star.
    Star,
    /// A diagonal cross, thin enough to strike out another symbol.
    Cross,
    /// An arrowhead.
    Arrow(Heading),
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Block {
    /// Its top left cell.
    pub corner: Cell,
    /// Its rows and columns.
    pub size: Size,
}

/// A short text on a cell, or beside it where it would hide a marker.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    /// What it names.
    pub cell: Cell,
    /// A word or a number.
    pub text: String,
}
