//! A panel on the page, with its caption and the numbers along its sides.

use grelha_plugin::scene::{Panel, Shape};
use tiny_skia::Point;

use super::axes::Rulers;
use super::frame::{Frame, Scale};
use super::timeline::Stage;
use super::{distances, labels, raster, shapes};
use crate::picture::error::Error;
use crate::picture::font::Font;
use crate::picture::numbers::Numbers;
use crate::picture::palette::INK;
use crate::picture::surface::{Surface, line};
use crate::picture::text::one_line;

/// The width at which panels go on to another row, in ems.
const ROW_EMS: f32 = 78.0;

pub(super) struct Plot<'s> {
    pub(super) panel: &'s Panel,
    numbers: Option<&'s Numbers>,
    caption: String,
    pub(super) frame: Frame,
    rulers: Rulers,
}

/// Places the plots as words are placed on a page, and gives the corner opposite `start`.
///
/// Where the first of a row is much taller than the rest, the next rows go on beside it.
pub(super) fn flow(plots: &mut [Plot], start: Point, em: f32) -> Point {
    // More panels make a wider page as well as a taller one.
    let right = start.x + ROW_EMS * em * (plots.len() as f32 / 12.0).sqrt().max(1.0);
    let gap = 1.5 * em;
    let above = plots.iter().map(|plot| plot.inset().y).fold(0.0, f32::max);
    let (mut next, mut far) = (start, start);
    // The far corner of the plot at the left margin, and the bottom of those beside it.
    let (mut leader, mut bottom_beside) = (start, start.y);
    for plot in plots {
        let extent = plot.extent(above);
        if next.x > start.x && next.x + extent.x > right {
            next = Point::from_xy(leader.x + gap, bottom_beside + gap);
            if next.y + extent.y / 2.0 > leader.y || next.x + extent.x > right {
                next = Point::from_xy(start.x, far.y + gap);
            }
        }
        let corner = next + Point::from_xy(plot.inset().x, above);
        plot.frame.corner = Point::from_xy(corner.x.round(), corner.y.round());
        let end = next + extent;
        if next.x > start.x {
            bottom_beside = bottom_beside.max(end.y);
        } else {
            (leader, bottom_beside) = (end, next.y - gap);
        }
        far = Point::from_xy(far.x.max(end.x), far.y.max(end.y));
        next.x = end.x + gap;
    }
    far
}

impl<'s> Plot<'s> {
    pub(super) fn new(
        panel: &'s Panel,
        numbers: Option<&'s Numbers>,
        scale: Scale,
        em: f32,
    ) -> Self {
        let frame = Frame {
            corner: Point::zero(),
            size: panel.size,
            scale,
            em,
        };
        Self {
            panel,
            numbers,
            caption: one_line(&panel.caption, 60),
            rulers: Rulers::new(panel.axes, &frame),
            frame,
        }
    }

    /// The room that it takes, with `above` over its cells.
    fn extent(&self, above: f32) -> Point {
        let cells = self.frame.width() + self.rulers.overhang;
        let width = cells.max(self.caption_font().width(&self.caption));
        Point::from_xy(self.inset().x + width, above + self.frame.height())
    }

    fn caption_font(&self) -> Font {
        Font::regular(0.9 * self.frame.em)
    }

    /// The room to the left of the cells, and above them.
    fn inset(&self) -> Point {
        let caption = if self.caption.is_empty() {
            0.0
        } else {
            1.5 * self.frame.em
        };
        self.rulers.inset + Point::from_xy(0.0, caption)
    }

    pub(super) fn draw(&self, surface: &mut dyn Surface, stage: Stage) -> Result<(), Error> {
        let frame = &self.frame;
        if !self.caption.is_empty() {
            let at = frame.corner - Point::from_xy(0.0, self.inset().y - 0.5 * frame.em);
            surface.text(&line(&self.caption, at, self.caption_font(), INK))?;
        }
        self.rulers.draw(surface, frame)?;
        for layer in self
            .panel
            .layers
            .iter()
            .filter(|layer| !layer.shape.is_empty() && Stage::of(layer) <= stage)
        {
            match raster::of(layer, frame)? {
                Some(image) => surface.image(&image)?,
                None if matches!(layer.shape, Shape::Labels(_)) => {}
                None => shapes::draw(surface, &layer.shape, layer.role, frame)?,
            }
        }
        if let Some(numbers) = self.numbers.filter(|_| stage >= Stage::Flooded) {
            distances::draw(surface, numbers, self.panel, frame, stage)?;
        }
        labels::draw(surface, self.panel, frame)
    }
}
