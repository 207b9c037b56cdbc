//! How many pixels a panel's cells get, and where they lie.

use grelha_core::{Cell, Heading, Size, Topology};
use grelha_plugin::scene::{Panel, Shape};
use tiny_skia::Point;

/// The most pixels along the side of a lone panel.
const LONGEST_SIDE: u32 = 4096;

/// `pixels` pixels for every `cells` cells. One of the two is 1, so that cells never straddle pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Scale {
    pub(super) pixels: u32,
    pub(super) cells: u32,
}

impl Scale {
    /// The scale that fits `panel` on a slide as one of `count`, or else the least that shows it,
    /// with a number of so many `digits` in each cell.
    pub(super) fn of(panel: &Panel, count: usize, digits: u32) -> Self {
        let (width, height, largest) = match count {
            1 => (1100, 840, 96),
            2 => (580, 700, 64),
            _ => (580, 580, 44),
        };
        let (rows, cols) = (panel.size.rows(), panel.size.cols());
        let fitting = (width / cols).min(height / rows).min(largest);

        let has_edges = panel
            .layers
            .iter()
            .any(|layer| matches!(layer.shape, Shape::Edges(..)));
        let legible = match digits {
            0 => 2 + u32::from(has_edges),
            _ => 14 + 8 * digits,
        };
        let longest = rows.max(cols);
        let allowed = LONGEST_SIDE / count.min(4) as u32;
        match fitting.max(legible).min(allowed / longest) {
            0 => Self {
                pixels: 1,
                cells: longest.div_ceil(allowed),
            },
            pixels => Self { pixels, cells: 1 },
        }
    }

    /// The whole pixels that `cells` cells take.
    pub(super) fn pixels(self, cells: u32) -> f32 {
        (cells.div_ceil(self.cells) * self.pixels) as f32
    }
}

/// A panel's place on the page.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    /// Its top left corner, on a whole pixel.
    pub(super) corner: Point,
    pub(super) size: Size,
    pub(super) scale: Scale,
    /// The size of the page's text, against which symbols and lines keep a least size.
    pub(super) em: f32,
}

impl Frame {
    pub(super) fn width(&self) -> f32 {
        self.scale.pixels(self.size.cols())
    }

    pub(super) fn height(&self) -> f32 {
        self.scale.pixels(self.size.rows())
    }

    /// The side of a cell.
    pub(super) fn pitch(&self) -> f32 {
        self.scale.pixels as f32 / self.scale.cells as f32
    }

    /// Where the line above `row` meets the line to the left of `col`.
    pub(super) fn crossing(&self, row: u32, col: u32) -> Point {
        self.corner + Point::from_xy(col as f32 * self.pitch(), row as f32 * self.pitch())
    }

    pub(super) fn centre(&self, cell: Cell) -> Point {
        let half = self.pitch() / 2.0;
        self.crossing(cell.row.0, cell.col.0) + Point::from_xy(half, half)
    }

    /// The cells of a walk, in order, both ends included.
    pub(super) fn walk(&self, start: Cell, moves: &[Heading]) -> impl Iterator<Item = Cell> {
        let steps = moves.iter().scan(start, |here, &heading| {
            *here = self.size.neighbour(*here, heading, Topology::Torus)?;
            Some(*here)
        });
        [start].into_iter().chain(steps)
    }

    /// The radius of the symbols in a layer of `count`. The fewer they are, the more they may
    /// outgrow their cells.
    pub(super) fn symbol_radius(&self, count: usize) -> f32 {
        let least = (0.6 * self.em / (count as f32).powf(0.2)).min(0.5 * self.em);
        (0.27 * self.pitch()).max(least)
    }
}
