//! The page: where the title, the panels and the legend go.
//!
//! ```text
//! Title
//! subtitle
//!    caption       caption
//!    0  1  2       0  1  2      # legend
//! 0 +--------+  0 +--------+    o legend
//! 1 |        |  1 |        |
//!   +--------+    +--------+
//! ```

mod axes;
mod frame;
mod key;
mod labels;
mod outlines;
mod raster;
mod shapes;

use grelha_plugin::scene::{Panel, Scene, Shape};
use tiny_skia::Point;

use super::font::Font;
use super::legend::{self, Entry};
use super::palette::{FAINT_INK, INK, Rgb};
use super::surface::{Anchor, Surface, Text};
use super::{Error, one_line};
use axes::Rulers;
use frame::{Frame, Scale};

/// The size of ordinary text, where the panels have their usual size.
const EM: f32 = 20.0;
/// The longest side that a panel usually has. A page with a longer one is enlarged as a whole.
const USUAL_SIDE: f32 = 1000.0;
/// The width at which panels go on to another row, in ems.
const ROW_EMS: f32 = 66.0;

/// A scene with everything in its place.
pub(super) struct Figure<'s> {
    pub(super) width: f32,
    pub(super) height: f32,
    /// How much larger than usual the page is drawn, to give its cells enough pixels.
    pub(super) zoom: f32,
    pub(super) title: String,
    subtitle: String,
    plots: Vec<Plot<'s>>,
    legend: Vec<Entry<'s>>,
    legend_corner: Point,
}

/// A panel, with its caption and the numbers along its sides.
struct Plot<'s> {
    panel: &'s Panel,
    caption: String,
    frame: Frame,
    rulers: Rulers,
}

impl<'s> Figure<'s> {
    pub(super) fn new(scene: &'s Scene) -> Self {
        let scale = |panel| Scale::of(panel, scene.panels.len());
        let longest = |panel: &Panel| panel.size.rows().max(panel.size.cols());
        let sides = scene
            .panels
            .iter()
            .map(|panel| scale(panel).pixels(longest(panel)));
        let zoom = (sides.fold(0.0, f32::max) / USUAL_SIDE).max(1.0);
        let em = EM * zoom;
        let margin = 1.6 * em;

        let mut figure = Self {
            width: 0.0,
            height: 0.0,
            zoom,
            title: one_line(&scene.title, 100),
            subtitle: one_line(&scene.subtitle, 140),
            plots: Vec::from_iter(
                scene
                    .panels
                    .iter()
                    .map(|panel| Plot::new(panel, scale(panel), em)),
            ),
            legend: legend::entries(scene),
            legend_corner: Point::zero(),
        };
        let mut far = Point::from_xy(margin, margin);
        for heading in figure.headings() {
            far.x = far.x.max(margin + heading.font.width(heading.words));
            far.y = heading.at.y + 1.5 * em;
        }
        let plots_end = flow(&mut figure.plots, Point::from_xy(margin, far.y), em);
        let top = figure
            .plots
            .first()
            .map_or(far.y, |plot| plot.frame.corner.y);
        figure.legend_corner = Point::from_xy((plots_end.x + margin).round(), top);
        let legend_end = figure.legend_corner + key::extent(&figure.legend, em);
        let right = if figure.legend.is_empty() {
            plots_end.x
        } else {
            legend_end.x
        };
        figure.width = (far.x.max(right) + margin).ceil();
        figure.height = (plots_end.y.max(legend_end.y) + margin).ceil();
        figure
    }

    pub(super) fn draw(&self, surface: &mut dyn Surface) -> Result<(), Error> {
        self.headings()
            .try_for_each(|heading| surface.text(&heading))?;
        self.plots.iter().try_for_each(|plot| plot.draw(surface))?;
        key::draw(surface, &self.legend, self.legend_corner, EM * self.zoom)
    }

    fn headings(&self) -> impl Iterator<Item = Text<'_>> {
        let em = EM * self.zoom;
        let lines = [
            (&self.title, Font::bold(1.4 * em), INK),
            (&self.subtitle, Font::regular(0.95 * em), FAINT_INK),
        ];
        let present = lines.into_iter().filter(|(words, ..)| !words.is_empty());
        present
            .zip([2.0, 3.7])
            .map(move |((words, font, colour), down)| {
                line(words, Point::from_xy(1.6 * em, down * em), font, colour)
            })
    }
}

/// Text that starts at `at`.
fn line(words: &str, at: Point, font: Font, colour: Rgb) -> Text<'_> {
    Text {
        words,
        at,
        anchor: Anchor::Start,
        font,
        colour,
    }
}

/// Places the plots as words are placed on a page, and gives the corner opposite `start`.
fn flow(plots: &mut [Plot], start: Point, em: f32) -> Point {
    // More panels make a wider page as well as a taller one.
    let row_width = ROW_EMS * em * (plots.len() as f32 / 12.0).sqrt().max(1.0);
    let gap = 1.5 * em;
    let (mut next, mut far) = (start, start);
    for plot in plots {
        let inset = plot.inset();
        let caption = plot.caption_font().width(&plot.caption);
        let width = inset.x + (plot.frame.width() + plot.rulers.overhang).max(caption);
        if next.x > start.x && next.x + width > start.x + row_width {
            next = Point::from_xy(start.x, far.y + gap);
        }
        plot.frame.corner = Point::from_xy((next.x + inset.x).round(), (next.y + inset.y).round());
        far.x = far.x.max(next.x + width);
        far.y = far.y.max(plot.frame.corner.y + plot.frame.height());
        next.x += width + gap;
    }
    far
}

impl<'s> Plot<'s> {
    fn new(panel: &'s Panel, scale: Scale, em: f32) -> Self {
        let frame = Frame {
            corner: Point::zero(),
            size: panel.size,
            scale,
            em,
        };
        Self {
            panel,
            caption: one_line(&panel.caption, 60),
            rulers: Rulers::new(panel.axes, &frame),
            frame,
        }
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

    fn draw(&self, surface: &mut dyn Surface) -> Result<(), Error> {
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
            .filter(|layer| !layer.shape.is_empty())
        {
            match raster::of(layer, frame)? {
                Some(image) => surface.image(&image)?,
                None if matches!(layer.shape, Shape::Labels(_)) => {}
                None => shapes::draw(surface, &layer.shape, layer.role, frame)?,
            }
        }
        labels::draw(surface, self.panel, frame)
    }
}
