//! Prints each cell's distance in it, above the layers.

use std::collections::HashMap;

use grelha_core::{Cell, Col, Row};
use grelha_plugin::scene::{Panel, Shape};
use tiny_skia::Point;

use super::frame::Frame;
use super::labels::badge;
use super::timeline::Stage;
use crate::picture::error::Error;
use crate::picture::font::Font;
use crate::picture::numbers::Numbers;
use crate::picture::palette::{INK, PAPER};
use crate::picture::surface::{Anchor, Surface, Text};

/// The level of heat past which white reads better than ink.
const DARK: u8 = 205;

pub(super) fn draw(
    surface: &mut dyn Surface,
    numbers: &Numbers,
    panel: &Panel,
    frame: &Frame,
    stage: Stage,
) -> Result<(), Error> {
    // A number on a route sits on it like a bead, and one on a symbol moves down to show it.
    let mut covered = HashMap::new();
    for layer in panel.layers.iter().filter(|it| Stage::of(it) <= stage) {
        let (cells, down): (Vec<Cell>, f32) = match &layer.shape {
            Shape::Walk { start, moves } | Shape::Run { start, moves } => {
                (frame.walk(*start, moves).collect(), 0.0)
            }
            Shape::Lines(lines) => (lines.iter().flat_map(crossed).collect(), 0.0),
            Shape::Markers(_, cells) => (cells.clone(), 0.3 * frame.pitch()),
            _ => continue,
        };
        covered.extend(cells.into_iter().map(|cell| (cell, (layer.role, down))));
    }
    let is_dark = |cell| panel.heat().and_then(|heat| heat.level(cell)) > Some(DARK);
    let share = (1.0 / numbers.digits() as f32).min(0.36);
    let font = Font::regular(share * frame.pitch());
    numbers.iter().try_for_each(|(cell, value)| {
        let (words, at) = (&value.to_string(), frame.centre(cell));
        match covered.get(&cell) {
            Some(&(role, down)) => {
                let font = Font::bold(font.size * if down > 0.0 { 0.7 } else { 0.85 });
                badge(surface, words, at + Point::from_xy(0.0, down), font, role)
            }
            None => surface.text(&Text {
                words,
                at,
                anchor: Anchor::Middle,
                font,
                colour: if is_dark(cell) { PAPER } else { INK },
            }),
        }
    })
}

/// The cells that a line passes through.
fn crossed(&[from, to]: &[Cell; 2]) -> impl Iterator<Item = Cell> {
    let steps = from
        .row
        .0
        .abs_diff(to.row.0)
        .max(from.col.0.abs_diff(to.col.0))
        .max(1);
    (0..=steps).map(move |step| {
        let mix = |from, to| (from * (steps - step) + to * step + steps / 2) / steps;
        Cell::new(
            Row(mix(from.row.0, to.row.0)),
            Col(mix(from.col.0, to.col.0)),
        )
    })
}
