//! Places a panel's labels above all its layers, clear of symbols and of one another.

use std::collections::HashMap;

use grelha_core::Cell;
use grelha_plugin::scene::{Panel, Role, Shape};
use tiny_skia::{PathBuilder, Point, Rect};

use super::frame::Frame;
use super::outlines::add_line;
use super::shapes::paint;
use crate::picture::error::Error;
use crate::picture::font::Font;
use crate::picture::palette::{self, INK, PAPER};
use crate::picture::surface::{Anchor, Style, Surface, Text};
use crate::picture::text::one_line;

/// No panel has room for more, and placing them takes quadratic time.
const MOST_LABELS: usize = 2_000;
/// Where a label may stand instead of on its cell, best first.
const SIDES: [(f32, f32); 8] = [
    (1.0, -1.0),
    (1.0, 1.0),
    (-1.0, -1.0),
    (-1.0, 1.0),
    (1.4, 0.0),
    (-1.4, 0.0),
    (0.0, -1.4),
    (0.0, 1.4),
];

pub(super) fn draw(surface: &mut dyn Surface, panel: &Panel, frame: &Frame) -> Result<(), Error> {
    let labels = panel.layers.iter().flat_map(|layer| match &layer.shape {
        Shape::Labels(labels) => Some(labels.iter().map(|label| (label, layer.role))),
        _ => None,
    });
    let labels: Vec<_> = labels.flatten().take(MOST_LABELS).collect();

    let mut symbol_radii: HashMap<Cell, f32> =
        labels.iter().map(|(label, _)| (label.cell, 0.0)).collect();
    for layer in &panel.layers {
        if let Shape::Markers(_, cells) = &layer.shape {
            for cell in cells {
                if let Some(radius) = symbol_radii.get_mut(cell) {
                    *radius = radius.max(frame.symbol_radius(cells.len()));
                }
            }
        }
    }
    let symbols = symbol_radii.iter().filter(|(_, radius)| **radius > 0.0);
    let mut taken: Vec<Rect> = symbols
        .filter_map(|(&cell, &radius)| around(frame.centre(cell), 0.65 * radius, 0.65 * radius))
        .collect();

    let mut worn = Vec::new();
    let crowded = labels.len() > 30;
    let font = Font::bold(if crowded { 0.55 } else { 0.75 } * frame.em);
    for (label, role) in labels {
        let words = one_line(&label.text, 16);
        let half_height = 0.75 * font.size;
        let half_width = (font.width(&words) / 2.0 + 0.35 * font.size).max(half_height);
        let clearance = 0.7 * symbol_radii[&label.cell].max(half_height * 1.5);
        let beside = SIDES.map(|(x, y)| {
            Point::from_xy(
                x * (clearance + half_width * 0.8),
                y * (clearance + half_height * 0.8),
            )
        });
        // A large symbol has room for its label, and still shows round it.
        let on_symbol = symbol_radii[&label.cell] > 1.5 * half_width && !worn.contains(&label.cell);
        if on_symbol {
            worn.push(label.cell);
            badge(surface, &words, frame.centre(label.cell), font, role)?;
            continue;
        }
        let place = [Point::zero()].into_iter().chain(beside).find_map(|shift| {
            let centre = frame.centre(label.cell) + shift;
            let bounds = around(centre, half_width, half_height)?;
            let free = taken.iter().all(|other| other.intersect(&bounds).is_none());
            free.then_some((centre, bounds))
        });
        if let Some((centre, bounds)) = place {
            taken.push(bounds);
            badge(surface, &words, centre, font, role)?;
        }
    }
    Ok(())
}

fn around(centre: Point, half_width: f32, half_height: f32) -> Option<Rect> {
    let (left, top) = (centre.x - half_width, centre.y - half_height);
    Rect::from_xywh(left, top, 2.0 * half_width, 2.0 * half_height)
}

/// Dark text on a white pill, rimmed in the role's colour.
pub(super) fn badge(
    surface: &mut dyn Surface,
    words: &str,
    centre: Point,
    font: Font,
    role: Role,
) -> Result<(), Error> {
    let reach = Point::from_xy((font.width(words) / 2.0 - 0.4 * font.size).max(0.1), 0.0);
    let mut pill = PathBuilder::new();
    add_line(&mut pill, [centre - reach, centre + reach]);
    let rim = if matches!(role, Role::Solid | Role::Dim) {
        0.12
    } else {
        0.26
    };
    let styles = [
        Style::Line(palette::line(role), 1.5 * font.size),
        Style::Line(PAPER, (1.5 - rim) * font.size),
    ];
    paint(surface, pill, &styles)?;
    surface.text(&Text {
        words,
        at: centre,
        anchor: Anchor::Middle,
        font,
        colour: INK,
    })
}
