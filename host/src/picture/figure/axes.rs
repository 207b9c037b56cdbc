//! The graph paper under a panel's layers: its ruling, its border and the numbers along its sides.

use grelha_plugin::scene::{Axes, Axis};
use tiny_skia::{PathBuilder, Point};

use super::frame::Frame;
use super::outlines::{add_box, add_line};
use super::shapes::paint;
use crate::picture::error::Error;
use crate::picture::font::Font;
use crate::picture::palette::{BORDER, FAINT_INK, RULING};
use crate::picture::surface::{Anchor, Style, Surface, Text};

/// Cells smaller than this would be all ruling.
const LEAST_RULED_PITCH: f32 = 10.0;

/// The numbers above a panel and to its left.
pub(super) struct Rulers {
    rows: Vec<Tick>,
    cols: Vec<Tick>,
    font: Font,
    /// The room that they take to the left and above.
    pub(super) inset: Point,
    /// How far the last number may reach past the right border.
    pub(super) overhang: f32,
}

/// A number, and its distance from the panel's corner.
type Tick = (String, f32);

impl Rulers {
    pub(super) fn new(axes: Axes, frame: &Frame) -> Self {
        let font = Font::regular(0.7 * frame.em);
        let mut rulers = Self {
            rows: Vec::new(),
            cols: Vec::new(),
            font,
            inset: Point::zero(),
            overhang: 0.0,
        };
        let (rows, cols, on_lines) = match axes {
            Axes::Cells { rows, cols } => (rows, cols, false),
            Axes::Lines { rows, cols } => (rows, cols, true),
            _ => return rulers,
        };
        let width = |axis, index| font.width(&number(axis, index).to_string());
        let widest = |axis, count| width(axis, 0).max(width(axis, count));
        let (row_width, col_width) = (
            widest(rows, frame.size.rows()),
            widest(cols, frame.size.cols()),
        );
        // Sides that can be numbered alike look better so.
        let spacing = (col_width + font.size).max(2.0 * font.size);
        let side = |axis, cells, spacing| ticks(axis, cells, on_lines, frame.pitch(), spacing);
        rulers.rows = side(rows, frame.size.rows(), spacing.min(5.0 * font.size));
        rulers.cols = side(cols, frame.size.cols(), spacing);
        rulers.inset = Point::from_xy(row_width.max(col_width / 2.0) + font.size, 1.9 * font.size);
        rulers.overhang = col_width / 2.0;
        rulers
    }

    pub(super) fn draw(&self, surface: &mut dyn Surface, frame: &Frame) -> Result<(), Error> {
        let (rows, cols) = (frame.size.rows(), frame.size.cols());
        if frame.pitch() >= LEAST_RULED_PITCH {
            let mut ruling = PathBuilder::new();
            for row in 1..rows {
                add_line(
                    &mut ruling,
                    [frame.crossing(row, 0), frame.crossing(row, cols)],
                );
            }
            for col in 1..cols {
                add_line(
                    &mut ruling,
                    [frame.crossing(0, col), frame.crossing(rows, col)],
                );
            }
            paint(surface, ruling, &[Style::Line(RULING, 1.0)])?;
        }
        let mut border = PathBuilder::new();
        let far = frame.corner + Point::from_xy(frame.width(), frame.height());
        add_box(&mut border, frame.corner, far);
        paint(surface, border, &[Style::Line(BORDER, frame.em / 20.0)])?;

        let size = self.font.size;
        let left = self
            .rows
            .iter()
            .map(|(words, y)| (words, -size, *y, Anchor::End));
        let above = self
            .cols
            .iter()
            .map(|(words, x)| (words, *x, -1.3 * size, Anchor::Middle));
        left.chain(above).try_for_each(|(words, x, y, anchor)| {
            surface.text(&Text {
                words,
                at: frame.corner + Point::from_xy(x, y),
                anchor,
                font: self.font,
                colour: FAINT_INK,
            })
        })
    }
}

fn number(axis: Axis, index: u32) -> i128 {
    i128::from(axis.first) + i128::from(axis.step) * i128::from(index)
}

/// Round numbers along a side of `cells` cells, at least `spacing` pixels apart.
fn ticks(axis: Axis, cells: u32, on_lines: bool, pitch: f32, spacing: f32) -> Vec<Tick> {
    let (count, shift) = if on_lines {
        (cells + 1, 0.0)
    } else {
        (cells, 0.5)
    };
    let stride = (0..10)
        .flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)))
        .find(|&stride| stride as f32 * pitch >= spacing && u64::from(cells) / stride <= 20)
        .unwrap_or(u64::MAX);
    let to_round = match axis.step {
        1 | -1 => (-i128::from(axis.first) * i128::from(axis.step)).rem_euclid(stride.into()),
        _ => 0,
    };
    let first = u32::try_from(to_round).ok().filter(|&first| first < count);
    (first.unwrap_or(0)..count)
        .step_by(usize::try_from(stride).unwrap_or(usize::MAX))
        .map(|index| {
            (
                number(axis, index).to_string(),
                (index as f32 + shift) * pitch,
            )
        })
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_fall_on_round_numbers_in_either_direction() {
        let numbers = |first, step| {
            let ticks = ticks(Axis { first, step }, 12, true, 10.0, 45.0);
            ticks
                .into_iter()
                .map(|(number, _)| number)
                .collect::<Vec<_>>()
        };
        assert_eq!(numbers(-7, 1), ["-5", "0", "5"]);
        assert_eq!(numbers(7, -1), ["5", "0", "-5"]);
        assert_eq!(numbers(1, 100), ["1", "501", "1001"]);
        assert_eq!(
            numbers(i64::MAX, 1),
            ["9223372036854775810", "9223372036854775815"]
        );
    }
}
