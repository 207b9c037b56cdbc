//! A drawing that a problem prescribes: its characters stay, and the layers only colour them.

use grelha_core::{Cell, Col, Row};
use grelha_plugin::scene::{Layer, Marker, Panel, Role, Shape};

use super::screen::{Glyph, Line};
use super::sheet::steps;
use crate::picture::palette::{self, FAINT_INK, Rgb};
use crate::picture::text::harmless;

/// The lines of `text`, in which cell (r,c) is character `2c + 1` of line `2r + 1`.
pub(super) fn lines(text: &str, panel: &Panel) -> Vec<Line> {
    let glyphs = |line: &str| line.chars().map(harmless).map(Glyph::plain).collect();
    let mut lines: Vec<Line> = text.lines().map(glyphs).collect();
    // Only the cells that the text has are visited, however many the panel claims.
    let shown = (0..)
        .zip(lines.iter().skip(1).step_by(2))
        .flat_map(|(row, line)| {
            (0..line.len() as u32 / 2).map(move |col| Cell::new(Row(row), Col(col)))
        });
    let shown: Vec<Cell> = shown.collect();
    let mut paint = |Cell { row, col }, colour: Option<Rgb>| {
        let line = lines.get_mut(2 * row.0 as usize + 1);
        let glyph = line.and_then(|line| line.get_mut(2 * col.0 as usize + 1));
        if let Some((glyph, colour)) = glyph.zip(colour) {
            *glyph = glyph.legible_on(colour);
        }
    };
    for layer in &panel.layers {
        let colour = tint(layer);
        match &layer.shape {
            Shape::Heat(heat) => {
                shown
                    .iter()
                    .for_each(|&cell| paint(cell, heat.level(cell).map(palette::coarse_heat)));
            }
            Shape::Cells(cells) => {
                shown
                    .iter()
                    .for_each(|&cell| paint(cell, colour.filter(|_| cells.contains(cell))));
            }
            Shape::Walk { start, moves } | Shape::Run { start, moves } => {
                steps(panel.size, *start, moves).for_each(|(cell, _)| paint(cell, colour));
            }
            Shape::Markers(_, cells) => cells.iter().for_each(|&cell| paint(cell, colour)),
            _ => {}
        }
    }
    lines
}

/// The colour that `layer` lends to its cells, if it has any.
pub(super) fn tint(layer: &Layer) -> Option<Rgb> {
    let colour = match layer.role {
        // The terminal's own background may be black.
        Role::Solid => FAINT_INK,
        role => palette::line(role),
    };
    match layer.shape {
        Shape::Cells(_) if layer.role != Role::Solid => Some(palette::area(layer.role)),
        // With no shapes to tell them apart, a hollow symbol is a paler one.
        Shape::Markers(Marker::Ring, _) => Some(colour.map(|value| value.midpoint(u8::MAX))),
        Shape::Cells(_) | Shape::Walk { .. } | Shape::Run { .. } | Shape::Markers(..) => {
            Some(colour)
        }
        _ => None,
    }
}
