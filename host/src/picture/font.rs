//! DejaVu Sans, built in, so that text is measured and drawn alike on every machine.

use std::sync::LazyLock;

use tiny_skia::{Path, PathBuilder, Point};
use ttf_parser::{Face, OutlineBuilder};

/// What an SVG asks its viewer for. Verdana has nearly the same widths.
pub(super) const FAMILY: &str = "'DejaVu Sans', Verdana, sans-serif";

static FACES: LazyLock<[Face<'static>; 2]> = LazyLock::new(|| {
    [dejavu::sans::regular(), dejavu::sans::bold()]
        .map(|bytes| Face::parse(bytes, 0).expect("the built-in fonts are valid"))
});

/// A size in pixels, and a weight.
#[derive(Clone, Copy, Debug)]
pub(super) struct Font {
    pub(super) size: f32,
    pub(super) bold: bool,
}

impl Font {
    pub(super) fn regular(size: f32) -> Self {
        Self { size, bold: false }
    }

    pub(super) fn bold(size: f32) -> Self {
        Self { size, bold: true }
    }

    /// How far the baseline lies below the middle of a capital.
    pub(super) fn drop(self) -> f32 {
        0.365 * self.size
    }

    pub(super) fn width(self, text: &str) -> f32 {
        text.chars().map(|character| self.advance(character)).sum()
    }

    /// The outlines of `text`, its baseline starting at `start`, unless it is blank.
    pub(super) fn outline(self, text: &str, start: Point) -> Option<Path> {
        let mut pen = Pen {
            path: PathBuilder::new(),
            origin: start,
            scale: self.scale(),
        };
        for character in text.chars() {
            let glyph = self.face().glyph_index(character).unwrap_or_default();
            self.face().outline_glyph(glyph, &mut pen);
            pen.origin.x += self.advance(character);
        }
        pen.path.finish()
    }

    fn face(self) -> &'static Face<'static> {
        &FACES[usize::from(self.bold)]
    }

    fn scale(self) -> f32 {
        self.size / f32::from(self.face().units_per_em())
    }

    fn advance(self, character: char) -> f32 {
        let glyph = self.face().glyph_index(character).unwrap_or_default();
        f32::from(self.face().glyph_hor_advance(glyph).unwrap_or(0)) * self.scale()
    }
}

/// Moves a glyph's outline, whose y grows upward, to its place in the picture.
struct Pen {
    path: PathBuilder,
    origin: Point,
    scale: f32,
}

impl Pen {
    fn place(&self, x: f32, y: f32) -> (f32, f32) {
        (
            self.origin.x + x * self.scale,
            self.origin.y - y * self.scale,
        )
    }
}

impl OutlineBuilder for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let (x, y) = self.place(x, y);
        self.path.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let ((x1, y1), (x, y)) = (self.place(x1, y1), self.place(x, y));
        self.path.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let ((x1, y1), (x2, y2)) = (self.place(x1, y1), self.place(x2, y2));
        let (x, y) = self.place(x, y);
        self.path.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
