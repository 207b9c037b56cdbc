//! Draws the legend. Each sample is a panel of one cell, drawn by the code that draws the layer.

use grelha_core::{Cell, Heading, Size};
use grelha_plugin::scene::{Bitmap, Block, Edges, Heat, Layer, Shape};
use tiny_skia::{PathBuilder, Point};

use super::frame::{Frame, Scale};
use super::outlines::{add_box, add_line};
use super::{labels, shapes};
use crate::picture::error::Error;
use crate::picture::font::Font;
use crate::picture::legend::Entry;
use crate::picture::palette::{self, FAINT_INK, INK};
use crate::picture::surface::{Anchor, Style, Surface, Text, line};
use crate::picture::text::one_line;

const ONE_CELL: Size = Size::of::<1, 1>();

// Lengths in ems.
const SAMPLE: f32 = 1.3;
const INDENT: f32 = 2.0;
const RAMP_WIDTH: f32 = 10.0;

fn height(entry: &Entry, em: f32) -> f32 {
    match entry.layer.shape {
        Shape::Heat(_) => 4.3 * em,
        _ => 1.9 * em,
    }
}

/// The legend's width and height.
pub(super) fn extent(entries: &[Entry], em: f32) -> Point {
    let width = |entry: &Entry| {
        let name = Font::regular(em).width(&entry.name);
        match entry.layer.shape {
            Shape::Heat(_) => name.max(RAMP_WIDTH * em),
            _ => name + INDENT * em,
        }
    };
    Point::from_xy(
        entries.iter().map(width).fold(0.0, f32::max),
        entries.iter().map(|entry| height(entry, em)).sum(),
    )
}

pub(super) fn draw(
    surface: &mut dyn Surface,
    entries: &[Entry],
    mut corner: Point,
    em: f32,
) -> Result<(), Error> {
    for entry in entries {
        let indent = if let Shape::Heat(heat) = &entry.layer.shape {
            ramp(surface, heat, corner + Point::from_xy(0.0, 1.6 * em), em)?;
            0.0
        } else {
            sample(surface, entry.layer, corner, em)?;
            INDENT * em
        };
        let at = corner + Point::from_xy(indent, SAMPLE * em / 2.0);
        surface.text(&line(&entry.name, at, Font::regular(em), INK))?;
        corner.y += height(entry, em).round();
    }
    Ok(())
}

fn sample(surface: &mut dyn Surface, layer: &Layer, corner: Point, em: f32) -> Result<(), Error> {
    let scale = Scale {
        pixels: (SAMPLE * em) as u32,
        cells: 1,
    };
    let mut frame = Frame {
        corner,
        size: ONE_CELL,
        scale,
        em,
    };
    let centre = frame.centre(Cell::ORIGIN);
    let shape = match &layer.shape {
        Shape::Cells(_) => {
            Shape::Cells(Bitmap::from_fn(ONE_CELL, |_| true).map_err(|_| Error::NoMemory)?)
        }
        Shape::Edges(_, stroke) => {
            let mut edges = Edges::new(ONE_CELL).map_err(|_| Error::NoMemory)?;
            edges.insert(Cell::ORIGIN, Heading::North);
            frame.corner.y = centre.y.round();
            Shape::Edges(edges, *stroke)
        }
        Shape::Markers(marker, _) => {
            frame.em *= 0.85;
            Shape::markers(*marker, [Cell::ORIGIN])
        }
        Shape::Outlines(_) => Shape::Outlines(vec![Block {
            corner: Cell::ORIGIN,
            size: ONE_CELL,
        }]),
        Shape::Labels(labels) => {
            let words = labels.first().map_or("", |label| &label.text);
            return labels::badge(
                surface,
                &one_line(words, 2),
                centre,
                Font::bold(0.75 * em),
                layer.role,
            );
        }
        _ => {
            let reach = Point::from_xy(frame.pitch() / 2.0, 0.0);
            let mut path = PathBuilder::new();
            add_line(&mut path, [centre - reach, centre + reach]);
            return shapes::paint(
                surface,
                path,
                &[Style::Line(palette::line(layer.role), 0.25 * em)],
            );
        }
    };
    shapes::draw(surface, &shape, layer.role, &frame)
}

/// The colours from 0 to the peak, with those two numbers under them.
fn ramp(surface: &mut dyn Surface, heat: &Heat, corner: Point, em: f32) -> Result<(), Error> {
    const BANDS: u8 = 50;
    let at = |band: u8, down: f32| {
        corner
            + Point::from_xy(
                RAMP_WIDTH * em * f32::from(band) / f32::from(BANDS),
                down * em,
            )
    };
    for band in 0..BANDS {
        let level = u16::from(band) * u16::from(Heat::TOP) / u16::from(BANDS - 1);
        let mut path = PathBuilder::new();
        add_box(&mut path, at(band, 0.0), at(band + 1, 0.9));
        shapes::paint(surface, path, &[Style::Tiles(palette::heat(level as u8))])?;
    }
    [(0, 0, Anchor::Start), (heat.peak(), BANDS, Anchor::End)]
        .into_iter()
        .try_for_each(|(value, band, anchor)| {
            surface.text(&Text {
                words: &value.to_string(),
                at: at(band, 1.6),
                anchor,
                font: Font::regular(0.8 * em),
                colour: FAINT_INK,
            })
        })
}
