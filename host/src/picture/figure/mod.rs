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
mod chart;
mod distances;
mod frame;
mod key;
mod labels;
mod outlines;
mod plot;
mod raster;
mod shapes;
mod timeline;

use grelha_plugin::scene::{Panel, Scene};
use tiny_skia::Point;

use super::error::Error;
use super::font::Font;
use super::legend::{self, Entry};
use super::numbers::Numbers;
use super::palette::{FAINT_INK, INK};
use super::surface::{Page, Surface, Text, line};
use super::text::one_line;
pub(super) use chart::ChartLayout;
pub(crate) use chart::{Chart, Series};
use frame::{Frame, Scale};
use plot::Plot;
pub(super) use timeline::{Stage, Timeline};

/// The size of ordinary text, where the panels have their usual size.
const EM: f32 = 20.0;
/// The longest side that a panel usually has. A page with a longer one is enlarged as a whole.
const USUAL_SIDE: f32 = 1000.0;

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

impl<'s> Figure<'s> {
    pub(super) fn new(scene: &'s Scene, numbers: &'s [Numbers]) -> Self {
        let numbers = |index: usize| numbers.get(index).filter(|it| it.digits() > 0);
        let panels = scene.panels.iter().enumerate().map(|(index, panel)| {
            let digits = numbers(index).map_or(0, Numbers::digits);
            (
                panel,
                numbers(index),
                Scale::of(panel, scene.panels.len(), digits),
            )
        });
        let longest = |panel: &Panel| panel.size.rows().max(panel.size.cols());
        let sides = panels
            .clone()
            .map(|(panel, _, scale)| scale.pixels(longest(panel)));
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
                panels.map(|(panel, numbers, scale)| Plot::new(panel, numbers, scale, em)),
            ),
            legend: legend::entries(scene),
            legend_corner: Point::zero(),
        };
        let mut far = Point::from_xy(margin, margin);
        for heading in figure.headings() {
            far.x = far.x.max(margin + heading.font.width(heading.words));
            far.y = heading.at.y + 1.5 * em;
        }
        let plots_end = plot::flow(&mut figure.plots, Point::from_xy(margin, far.y), em);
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

    pub(super) fn page(&self, stage: Stage) -> Page<'_> {
        Page {
            width: self.width,
            height: self.height,
            zoom: self.zoom,
            title: &self.title,
            draw: Box::new(move |surface| self.draw(surface, stage)),
        }
    }

    fn draw(&self, surface: &mut dyn Surface, stage: Stage) -> Result<(), Error> {
        self.headings()
            .try_for_each(|heading| surface.text(&heading))?;
        self.plots
            .iter()
            .try_for_each(|plot| plot.draw(surface, stage))?;
        key::draw(surface, &self.legend, self.legend_corner, EM * self.zoom)
    }

    /// From [`Stage::Bare`] to [`Stage::Flooded`].
    pub(super) fn wave(&self) -> Result<Timeline, Error> {
        self.timeline(Timeline::add_wave)
    }

    /// From [`Stage::Flooded`] to [`Stage::Whole`].
    pub(super) fn route(&self) -> Result<Timeline, Error> {
        self.timeline(Timeline::add_routes)
    }

    fn timeline(&self, add: fn(&mut Timeline, &Panel, &Frame)) -> Result<Timeline, Error> {
        let mut timeline = Timeline::new(self.width, self.height)?;
        for plot in &self.plots {
            add(&mut timeline, plot.panel, &plot.frame);
        }
        Ok(timeline)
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
