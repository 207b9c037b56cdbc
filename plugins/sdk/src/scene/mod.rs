//! Pictures, described in a few general shapes that the host draws in a terminal, as SVG or as PNG.
//!
//! A [`Scene`] is a row of [`Panel`]s. A panel is a grid of cells under a stack of [`Layer`]s, and a
//! layer is a [`Shape`] with a [`Role`]. The host chooses the scale and the colours, and makes the
//! legend from the layers' names, so the two cannot disagree.
//!
//! ```
//! use grelha_core::{Cell, Heading, grid};
//! use grelha_plugin::scene::{Bitmap, Marker, Panel, Role, Scene, Shape};
//!
//! let rocks = grid!('#'; "..#", "#..");
//! let moves = [Heading::East, Heading::South, Heading::East];
//! let panel = Panel::new(rocks.size())
//!     .layer("rock", Role::Solid, Shape::Cells(Bitmap::of(rocks)?))
//!     .layer("route", Role::Route, Shape::walk(Cell::ORIGIN, moves))
//!     .layer("start", Role::Start, Shape::markers(Marker::Dot, [Cell::ORIGIN]));
//! let scene = Scene::new("Three moves").panel(panel);
//! # assert!(grelha_core::wire::Message::check(&scene).is_ok());
//! # Ok::<(), grelha_core::NoRoom>(())
//! ```

mod check;
mod raster;
mod shape;
#[cfg(test)]
mod tests;

use grelha_core::Size;
use serde::{Deserialize, Serialize};

pub use raster::{Bitmap, Edges, Heat};
pub use shape::{Block, Label, Marker, Role, Shape, Stroke};

/// A whole picture. It travels as a [`grelha_core::wire`] message of version [`Scene::VERSION`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Scene {
    /// The headline: what the answer is.
    pub title: String,
    /// A smaller line under it, or nothing.
    pub subtitle: String,
    /// Shown side by side, in as many rows as they need. From 1 to [`Scene::MAX_PANELS`].
    pub panels: Vec<Panel>,
    /// The exact drawing for a terminal, where a problem prescribes one. See [`Scene::text`].
    pub text: Option<String>,
}

impl Scene {
    /// The wire version of a scene.
    pub const VERSION: u32 = 1;
    /// The most panels in a scene.
    pub const MAX_PANELS: usize = 64;

    /// A scene with no panel yet.
    pub fn new(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            subtitle: String::new(),
            panels: Vec::new(),
            text: None,
        }
    }

    /// Sets the line under the title.
    #[must_use]
    pub fn subtitle(mut self, subtitle: impl Into<String>) -> Self {
        self.subtitle = subtitle.into();
        self
    }

    /// Adds a panel after the others.
    #[must_use]
    pub fn panel(mut self, panel: Panel) -> Self {
        self.panels.push(panel);
        self
    }

    /// Prescribes the terminal's drawing of a scene of one panel.
    ///
    /// Without colour, it is printed as it is and alone. With colour, the layers tint it, taking
    /// cell (r,c) to be character `2c + 1` of line `2r + 1`.
    #[must_use]
    pub fn text(mut self, drawing: impl Into<String>) -> Self {
        self.text = Some(drawing.into());
        self
    }
}

/// A grid of square cells, and what is drawn on it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Panel {
    /// Its rows and columns.
    pub size: Size,
    /// A short line above it, or nothing.
    pub caption: String,
    /// The numbers along its sides.
    pub axes: Axes,
    /// From the bottom up. At most [`Panel::MAX_LAYERS`].
    pub layers: Vec<Layer>,
}

impl Panel {
    /// The most layers in a panel.
    pub const MAX_LAYERS: usize = 64;

    /// An empty panel, its rows and columns numbered from 0.
    pub fn new(size: Size) -> Self {
        Self {
            size,
            caption: String::new(),
            axes: Axes::Cells {
                rows: Axis::FROM_ZERO,
                cols: Axis::FROM_ZERO,
            },
            layers: Vec::new(),
        }
    }

    /// Its uppermost [`Shape::Heat`], which gives the distances that a host may animate or print.
    pub fn heat(&self) -> Option<&Heat> {
        self.layers
            .iter()
            .rev()
            .find_map(|layer| match &layer.shape {
                Shape::Heat(heat) => Some(heat),
                _ => None,
            })
    }

    /// Sets the line above the panel.
    #[must_use]
    pub fn caption(mut self, caption: impl Into<String>) -> Self {
        self.caption = caption.into();
        self
    }

    /// Sets the numbers along its sides.
    #[must_use]
    pub fn axes(mut self, axes: Axes) -> Self {
        self.axes = axes;
        self
    }

    /// Draws `shape` over what is there.
    ///
    /// The legend lists each name once, leaving out empty names and shapes that draw nothing.
    #[must_use]
    pub fn layer(mut self, name: impl Into<String>, role: Role, shape: Shape) -> Self {
        self.layers.push(Layer {
            name: name.into(),
            role,
            shape,
        });
        self
    }
}

/// One kind of thing in a panel.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Layer {
    /// What the legend calls it, or nothing.
    pub name: String,
    /// Decides its colour.
    pub role: Role,
    /// Where it is.
    pub shape: Shape,
}

/// The numbers along the sides of a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Axes {
    /// No numbers.
    Hidden,
    /// The cells are numbered, as in a matrix.
    Cells {
        /// From the top down.
        rows: Axis,
        /// From the left.
        cols: Axis,
    },
    /// The lines between the cells are numbered, as on graph paper.
    Lines {
        /// From the top border down.
        rows: Axis,
        /// From the left border.
        cols: Axis,
    },
}

/// The numbering of one side of a panel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Axis {
    /// The number at the top or the left.
    pub first: i64,
    /// What each further cell adds: -1 for a `y` that grows upward.
    pub step: i64,
}

impl Axis {
    /// 0, 1, 2 and so on.
    pub const FROM_ZERO: Self = Self { first: 0, step: 1 };
}
