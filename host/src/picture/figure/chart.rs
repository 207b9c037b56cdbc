//! A dot plot of times: a row for each input, and a symbol for each solver, on a logarithmic scale.

use std::time::Duration;

use grelha_core::Heading;
use grelha_plugin::scene::{Marker, Role};
use tiny_skia::{PathBuilder, Point};

use super::outlines::{add_line, add_symbol};
use super::shapes::paint;
use crate::picture::error::Error;
use crate::picture::font::Font;
use crate::picture::palette::{self, BORDER, FAINT_INK, INK, PAPER, RULING};
use crate::picture::surface::{Anchor, Page, Style, Surface, Text, line};
use crate::picture::text::one_line;

const EM: f32 = 16.0;
const MARGIN: f32 = 2.0 * EM;
const TOP: f32 = 7.0 * EM;
const PLOT_WIDTH: f32 = 45.0 * EM;
const ROW: f32 = 1.6 * EM;
/// With more rows than fit in this, they are set closer and only some are named.
const TALLEST: f32 = 120.0 * ROW;
const RADIUS: f32 = 0.34 * EM;

/// Seven shapes by ten colours tell seventy series apart.
const MARKERS: [Marker; 7] = [
    Marker::Dot,
    Marker::Diamond,
    Marker::Arrow(Heading::North),
    Marker::Square,
    Marker::Star,
    Marker::Arrow(Heading::South),
    Marker::Arrow(Heading::East),
];

/// Times to draw. Its text need not be harmless.
pub(crate) struct Chart {
    pub(crate) title: String,
    pub(crate) subtitle: String,
    pub(crate) rows: Vec<String>,
    pub(crate) series: Vec<Series>,
}

pub(crate) struct Series {
    pub(crate) name: String,
    /// One for each row, as far as it goes.
    pub(crate) times: Vec<Option<Duration>>,
}

/// A chart with everything in its place.
pub(in crate::picture) struct ChartLayout<'c> {
    chart: &'c Chart,
    title: String,
    /// Where the plot starts.
    left: f32,
    /// From one row to the next.
    pitch: f32,
    /// The powers of ten, of nanoseconds, at the two ends of the scale.
    decades: [u32; 2],
}

fn nanoseconds(time: Duration) -> u128 {
    time.as_nanos().max(1)
}

fn font() -> Font {
    Font::regular(0.9 * EM)
}

fn shown(name: &str) -> String {
    one_line(name, 80)
}

fn widest<'t>(names: impl Iterator<Item = &'t String>) -> f32 {
    let widths = names.map(|name| font().width(&shown(name)));
    widths.fold(0.0, f32::max)
}

impl<'c> ChartLayout<'c> {
    pub(in crate::picture) fn new(chart: &'c Chart) -> Self {
        let times = chart.series.iter().flat_map(|it| it.times.iter().flatten());
        let powers = times.map(|&time| nanoseconds(time).ilog10());
        Self {
            chart,
            title: one_line(&chart.title, 60),
            left: (MARGIN + widest(chart.rows.iter()) + EM).ceil(),
            pitch: ROW.min(TALLEST / chart.rows.len().max(1) as f32),
            decades: [
                powers.clone().min().unwrap_or(3),
                powers.max().unwrap_or(3) + 1,
            ],
        }
    }

    pub(in crate::picture) fn page(&self) -> Page<'_> {
        let names = self.chart.series.iter().map(|series| &series.name);
        let legend_end = TOP + ROW * self.chart.series.len() as f32;
        Page {
            width: (self.legend_left() + EM + widest(names) + MARGIN).ceil(),
            height: ((self.bottom() + ROW).max(legend_end) + MARGIN).ceil(),
            zoom: 1.0,
            title: &self.title,
            draw: Box::new(|surface| self.draw(surface)),
        }
    }

    fn bottom(&self) -> f32 {
        TOP + self.pitch * self.chart.rows.len() as f32
    }

    fn legend_left(&self) -> f32 {
        self.left + PLOT_WIDTH + 2.5 * EM
    }

    fn x(&self, nanoseconds: f32) -> f32 {
        let [low, high] = self.decades.map(|power| power as f32);
        self.left + PLOT_WIDTH * (nanoseconds.log10() - low) / (high - low)
    }

    fn y(&self, row: usize) -> f32 {
        TOP + self.pitch * (row as f32 + 0.5)
    }

    fn draw(&self, surface: &mut dyn Surface) -> Result<(), Error> {
        let (at, subtitle) = (Point::from_xy, one_line(&self.chart.subtitle, 100));
        surface.text(&line(
            &self.title,
            at(MARGIN, 2.2 * EM),
            Font::bold(1.5 * EM),
            INK,
        ))?;
        surface.text(&line(&subtitle, at(MARGIN, 4.0 * EM), font(), FAINT_INK))?;
        self.draw_rows(surface)?;
        self.draw_scale(surface)?;
        // The best comes last, on top.
        let mut series = self.chart.series.iter().enumerate().rev();
        series.try_for_each(|(index, series)| self.draw_series(surface, index, series))
    }

    fn draw_rows(&self, surface: &mut dyn Surface) -> Result<(), Error> {
        let (mut rules, step) = (PathBuilder::new(), (ROW / self.pitch).ceil() as usize);
        for (row, name) in self.chart.rows.iter().enumerate().step_by(step) {
            let at = |x| Point::from_xy(x, self.y(row));
            add_line(&mut rules, [at(self.left), at(self.left + PLOT_WIDTH)]);
            surface.text(&Text {
                anchor: Anchor::End,
                ..line(&shown(name), at(self.left - EM), font(), INK)
            })?;
        }
        paint(surface, rules, &[Style::Line(RULING, 1.0)])
    }

    fn draw_scale(&self, surface: &mut dyn Surface) -> Result<(), Error> {
        let [low, high] = self.decades;
        let (mut major, mut minor) = (PathBuilder::new(), PathBuilder::new());
        for power in low..=high {
            let at = |multiple: u8, y| {
                Point::from_xy(self.x(f32::from(multiple) * 10f32.powi(power as i32)), y)
            };
            let rule = |multiple| [at(multiple, TOP), at(multiple, self.bottom())];
            add_line(&mut major, rule(1));
            (2..10)
                .filter(|_| power < high)
                .for_each(|it| add_line(&mut minor, rule(it)));
            let unit = (power / 3).min(3);
            let amount = 10u128.pow(power - 3 * unit);
            let label = format!("{amount} {}", ["ns", "µs", "ms", "s"][unit as usize]);
            for y in [TOP - 0.8 * EM, self.bottom() + 0.9 * EM] {
                surface.text(&Text {
                    anchor: Anchor::Middle,
                    ..line(&label, at(1, y), font(), FAINT_INK)
                })?;
            }
        }
        paint(surface, minor, &[Style::Line(RULING, 1.0)])?;
        paint(surface, major, &[Style::Line(BORDER, 1.0)])
    }

    fn draw_series(
        &self,
        surface: &mut dyn Surface,
        index: usize,
        series: &Series,
    ) -> Result<(), Error> {
        let (marker, mut symbols) = (MARKERS[index % MARKERS.len()], PathBuilder::new());
        let key = Point::from_xy(self.legend_left(), TOP + ROW * (index as f32 + 0.5));
        add_symbol(&mut symbols, marker, key, RADIUS);
        // Each series has its own lane within a row, so that equal times do not hide one another.
        let lane = 0.4 * self.pitch * ((index as f32 + 0.5) / self.chart.series.len() as f32 - 0.5);
        for (row, time) in series.times.iter().enumerate() {
            if let &Some(time) = time {
                let centre = Point::from_xy(self.x(nanoseconds(time) as f32), self.y(row) + lane);
                add_symbol(&mut symbols, marker, centre, RADIUS);
            }
        }
        let colour = palette::line(Role::Series((index % 250) as u8));
        paint(
            surface,
            symbols,
            &[Style::Line(PAPER, 1.5), Style::Fill(colour)],
        )?;
        surface.text(&line(
            &shown(&series.name),
            key + Point::from_xy(EM, 0.0),
            font(),
            INK,
        ))
    }
}
