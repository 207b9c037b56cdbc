//! Draws a layer as an image, where its paths would be too many to store or to open.
//!
//! Where several cells share a pixel, it shows their mean, but never so faintly that a lone cell
//! is lost.

use grelha_core::{Cell, Col, Heading, Row};
use grelha_plugin::scene::{Block, Edges, Heat, Layer, Shape, Stroke};

use super::frame::Frame;
use crate::picture::error::Error;
use crate::picture::memory::filled;
use crate::picture::palette::{self, Rgb};
use crate::picture::surface::Image;

/// Cells at least this wide are few enough for a path to trace.
const LEAST_TRACED_PITCH: f32 = 6.0;
/// The most symbols or outlines that are drawn one by one.
const MOST_SYMBOLS: usize = 5_000;
/// The most moves that are drawn as a line.
const MOST_MOVES: usize = 20_000;
/// The opacity of a pixel in which the fewest cells are set.
const FAINTEST: u64 = 80;

/// The image of `layer`, or `None` if paths serve better.
pub(super) fn of(layer: &Layer, frame: &Frame) -> Result<Option<Image>, Error> {
    let fine = frame.pitch() < LEAST_TRACED_PITCH;
    let colour = palette::line(layer.role);
    let image = match &layer.shape {
        Shape::Cells(cells) if fine => shade(frame, palette::area(layer.role), 1, |cell| {
            cells.contains(cell).into()
        })?,
        Shape::Heat(heat) if fine => heat_map(frame, heat)?,
        Shape::Edges(edges, _) if frame.scale.pixels == 1 => {
            let sides = |cell| Heading::ALL.map(|side| u64::from(edges.contains(cell, side)));
            // Even a cell with four walls is not all wall.
            shade(frame, colour, 6, |cell| sides(cell).iter().sum())?
        }
        Shape::Edges(edges, stroke) if fine => walls(frame, colour, edges, *stroke)?,
        Shape::Walk { start, moves } | Shape::Run { start, moves } if moves.len() > MOST_MOVES => {
            spots(frame, colour, frame.walk(*start, moves))?
        }
        Shape::Markers(_, cells) if fine && cells.len() > MOST_SYMBOLS => {
            spots(frame, colour, cells.iter().copied())?
        }
        Shape::Outlines(blocks) if blocks.len() > MOST_SYMBOLS => {
            spots(frame, colour, blocks.iter().flat_map(rim))?
        }
        _ => return Ok(None),
    };
    Ok(Some(image))
}

/// A clear image with one dot for each cell, or for each square of cells that share a pixel.
fn blank(frame: &Frame, palette: Vec<(Rgb, u8)>) -> Result<Image, Error> {
    let dots = |cells: u32| cells.div_ceil(frame.scale.cells) as usize;
    let width = dots(frame.size.cols());
    Ok(Image {
        corner: frame.corner,
        zoom: frame.scale.pixels as usize,
        width,
        dots: filled(width * dots(frame.size.rows()), 0)?,
        palette,
    })
}

fn two_tones(colour: Rgb) -> Vec<(Rgb, u8)> {
    vec![(colour, 0), (colour, u8::MAX)]
}

/// Sets each dot to what `index` makes of the sum and the number of its cells' values.
fn reduce(
    image: &mut Image,
    frame: &Frame,
    value: impl Fn(Cell) -> Option<u64>,
    index: impl Fn(u64, u64) -> u8,
) {
    let side = frame.scale.cells;
    let span = |dot: u32, cells: u32| dot * side..cells.min((dot + 1) * side);
    for (y, dots) in (0..).zip(image.dots.chunks_mut(image.width)) {
        for (x, dot) in (0..).zip(dots) {
            let (mut sum, mut count) = (0, 0);
            for row in span(y, frame.size.rows()) {
                for col in span(x, frame.size.cols()) {
                    if let Some(value) = value(Cell::new(Row(row), Col(col))) {
                        (sum, count) = (sum + value, count + 1);
                    }
                }
            }
            if count > 0 {
                *dot = index(sum, count);
            }
        }
    }
}

/// `colour`, as opaque as `weight` is near to `full`.
fn shade(
    frame: &Frame,
    colour: Rgb,
    full: u64,
    weight: impl Fn(Cell) -> u64,
) -> Result<Image, Error> {
    let all_or_nothing = full == 1 && frame.scale.cells == 1;
    let palette = if all_or_nothing {
        two_tones(colour)
    } else {
        (0..=u8::MAX).map(|opacity| (colour, opacity)).collect()
    };
    let mut image = blank(frame, palette)?;
    let index = |sum: u64, count: u64| match sum {
        0 => 0,
        _ if all_or_nothing => 1,
        _ => (sum * 255 / (count * full)).max(FAINTEST) as u8,
    };
    reduce(&mut image, frame, |cell| Some(weight(cell)), index);
    Ok(image)
}

fn heat_map(frame: &Frame, heat: &Heat) -> Result<Image, Error> {
    let colours = (0..=Heat::TOP).map(|level| (palette::heat(level), u8::MAX));
    let mut image = blank(
        frame,
        [(palette::PAPER, 0)].into_iter().chain(colours).collect(),
    )?;
    let level = |cell| heat.level(cell).map(u64::from);
    reduce(&mut image, frame, level, |sum, count| {
        1 + (sum / count) as u8
    });
    Ok(image)
}

fn spots(frame: &Frame, colour: Rgb, cells: impl Iterator<Item = Cell>) -> Result<Image, Error> {
    let mut image = blank(frame, two_tones(colour))?;
    let dot = |at: u32| (at / frame.scale.cells) as usize;
    for cell in cells {
        image.dots[dot(cell.row.0) * image.width + dot(cell.col.0)] = 1;
    }
    Ok(image)
}

/// The outermost cells of `block`.
fn rim(block: &Block) -> impl Iterator<Item = Cell> {
    let (Row(top), Col(left)) = (block.corner.row, block.corner.col);
    let (bottom, right) = (top + block.size.rows() - 1, left + block.size.cols() - 1);
    let across = (left..=right).flat_map(move |col| [(top, col), (bottom, col)]);
    let down = (top..=bottom).flat_map(move |row| [(row, left), (row, right)]);
    across
        .chain(down)
        .map(|(row, col)| Cell::new(Row(row), Col(col)))
}

/// Lines one pixel wide, or two if they are bold, between cells of a few pixels.
fn walls(frame: &Frame, colour: Rgb, edges: &Edges, stroke: Stroke) -> Result<Image, Error> {
    let pitch = frame.scale.pixels as usize;
    let thickness = if stroke == Stroke::Bold { 2 } else { 1 };
    let (rows, cols) = (frame.size.rows(), frame.size.cols());
    let width = cols as usize * pitch + thickness;
    let mut dots = filled(width * (rows as usize * pitch + thickness), 0)?;
    for row in 0..=rows {
        for col in 0..=cols {
            let corner = (row as usize * width + col as usize) * pitch;
            for (side, along, aside) in [(Heading::North, 1, width), (Heading::West, width, 1)] {
                if edges.contains(Cell::new(Row(row), Col(col)), side) {
                    for step in 0..pitch + thickness {
                        dots[corner + step * along] = 1;
                        dots[corner + step * along + (thickness - 1) * aside] = 1;
                    }
                }
            }
        }
    }
    Ok(Image {
        corner: frame.corner,
        zoom: 1,
        width,
        dots,
        palette: two_tones(colour),
    })
}
