//! The three things that a figure is made of: paths, text and images. All lengths are in pixels.

use tiny_skia::{Path, Point};

use super::error::Error;
use super::font::Font;
use super::palette::Rgb;

/// Where a figure is drawn. Each call covers what earlier ones drew.
pub(super) trait Surface {
    fn path(&mut self, path: &Path, style: Style) -> Result<(), Error>;
    fn text(&mut self, text: &Text) -> Result<(), Error>;
    fn image(&mut self, image: &Image) -> Result<(), Error>;
}

/// A drawing with its size, for any surface.
pub(super) struct Page<'d> {
    pub(super) width: f32,
    pub(super) height: f32,
    /// How much larger than usual it is drawn.
    pub(super) zoom: f32,
    pub(super) title: &'d str,
    pub(super) draw: Box<Draw<'d>>,
}

type Draw<'d> = dyn Fn(&mut dyn Surface) -> Result<(), Error> + 'd;

/// How a path is painted.
#[derive(Clone, Copy, Debug)]
pub(super) enum Style {
    /// Filled, with smooth sides.
    Fill(Rgb),
    /// Filled without smoothing, so that no seam shows between rectangles that touch.
    Tiles(Rgb),
    /// A line of that width, with round ends and corners.
    Line(Rgb, f32),
}

/// One line of text.
#[derive(Clone, Copy, Debug)]
pub(super) struct Text<'t> {
    pub(super) words: &'t str,
    /// Half way up a capital, at the place along the line that `anchor` names.
    pub(super) at: Point,
    pub(super) anchor: Anchor,
    pub(super) font: Font,
    pub(super) colour: Rgb,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Anchor {
    Start,
    Middle,
    End,
}

/// A rectangle of dots, each an index into a palette.
#[derive(Debug)]
pub(super) struct Image {
    /// Its top left corner, on a whole pixel.
    pub(super) corner: Point,
    /// The side of a dot, in pixels.
    pub(super) zoom: usize,
    /// The dots in a row.
    pub(super) width: usize,
    pub(super) dots: Vec<u8>,
    /// A colour and its opacity for every index that is used.
    pub(super) palette: Vec<(Rgb, u8)>,
}

impl Image {
    pub(super) fn height(&self) -> usize {
        self.dots.len() / self.width
    }
}

/// Text that starts at `at`.
pub(super) fn line(words: &str, at: Point, font: Font, colour: Rgb) -> Text<'_> {
    Text {
        words,
        at,
        anchor: Anchor::Start,
        font,
        colour,
    }
}
