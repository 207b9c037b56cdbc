//! Draws a layer as paths, which stay sharp at any size.

use std::collections::BTreeMap;

use grelha_core::{Cell, Col, Heading, Row};
use grelha_plugin::scene::{Edges, Marker, Role, Shape, Stroke};
use tiny_skia::{PathBuilder, Point};

use super::frame::Frame;
use super::outlines::{self, add_arrowhead, add_box, add_line, add_symbol, times};
use crate::picture::error::Error;
use crate::picture::palette::{self, INK, PAPER, Rgb};
use crate::picture::surface::{Style, Surface};

/// Filled cells at least this wide are parted by a hair, so that they can be counted.
const LEAST_PARTED_PITCH: f32 = 20.0;

/// Paints `path` in each of `styles` in turn, unless it is empty.
pub(super) fn paint(
    surface: &mut dyn Surface,
    path: PathBuilder,
    styles: &[Style],
) -> Result<(), Error> {
    match path.finish() {
        Some(path) => styles
            .iter()
            .try_for_each(|&style| surface.path(&path, style)),
        None => Ok(()),
    }
}

pub(super) fn draw(
    surface: &mut dyn Surface,
    shape: &Shape,
    role: Role,
    frame: &Frame,
) -> Result<(), Error> {
    let colour = palette::line(role);
    match shape {
        Shape::Cells(cells) if frame.pitch() >= LEAST_PARTED_PITCH => {
            let mut path = PathBuilder::new();
            let inset = Point::from_xy(1.0, 1.0);
            for Cell { row, col } in frame.size.cells().filter(|&cell| cells.contains(cell)) {
                let (near, far) = (
                    frame.crossing(row.0, col.0),
                    frame.crossing(row.0 + 1, col.0 + 1),
                );
                add_box(&mut path, near + inset, far);
            }
            // Smoothed, or a browser that scales the picture would lose some of the gaps.
            paint(surface, path, &[Style::Fill(palette::area(role))])
        }
        Shape::Cells(cells) => tiles(surface, frame, |cell| {
            cells.contains(cell).then(|| palette::area(role))
        }),
        Shape::Heat(heat) => tiles(surface, frame, |cell| heat.level(cell).map(palette::heat)),
        Shape::Edges(set, stroke) => edges(surface, frame, set, *stroke, colour),
        Shape::Walk { start, moves } => {
            let turns_back = moves.windows(2).any(|pair| pair[0] == pair[1].reverse());
            let roomy = frame.pitch() >= 0.7 * frame.em;
            let (lane, width) = if turns_back && roomy {
                (0.13, 0.08)
            } else {
                (0.0, 0.16)
            };
            let pieces = outlines::walk(frame, *start, moves, lane * frame.pitch());
            let width = (width * frame.pitch()).max(if lane > 0.0 { 0.0 } else { 0.16 * frame.em });
            route(surface, &pieces, colour, width, roomy)
        }
        Shape::Run { start, moves } => {
            let (pieces, width) = (
                outlines::run(frame, *start, moves),
                0.14 * frame.pitch().max(frame.em),
            );
            route(
                surface,
                &pieces,
                colour,
                width,
                frame.pitch() >= 0.7 * frame.em,
            )
        }
        Shape::Lines(lines) => {
            let ends = |line: &[Cell; 2]| line.map(|cell| frame.centre(cell)).to_vec();
            let width = 0.45 * frame.symbol_radius(lines.len()).min(0.55 * frame.em);
            route(
                surface,
                &Vec::from_iter(lines.iter().map(ends)),
                colour,
                width,
                true,
            )
        }
        Shape::Markers(marker, cells) => symbols(surface, frame, *marker, cells, role),
        Shape::Outlines(blocks) => {
            let mut path = PathBuilder::new();
            for block in blocks {
                let (Row(row), Col(col)) = (block.corner.row, block.corner.col);
                let far = frame.crossing(row + block.size.rows(), col + block.size.cols());
                add_box(&mut path, frame.crossing(row, col), far);
            }
            let width = (0.1 * frame.pitch()).clamp(0.12 * frame.em, 0.25 * frame.em);
            paint(
                surface,
                path,
                &[Style::Line(PAPER, 1.7 * width), Style::Line(colour, width)],
            )
        }
        _ => Ok(()),
    }
}

/// The stretches of `0..len` over which `value` is the same, and not `None`.
fn runs<T: PartialEq + Copy>(len: u32, value: impl Fn(u32) -> Option<T>) -> Vec<(u32, u32, T)> {
    let mut runs: Vec<(u32, u32, T)> = Vec::new();
    for (index, value) in (0..len).filter_map(|index| Some((index, value(index)?))) {
        match runs.last_mut() {
            Some((_, end, last)) if *end == index && *last == value => *end += 1,
            _ => runs.push((index, index + 1, value)),
        }
    }
    runs
}

/// Fills cells, with one path a colour.
fn tiles(
    surface: &mut dyn Surface,
    frame: &Frame,
    colour: impl Fn(Cell) -> Option<Rgb>,
) -> Result<(), Error> {
    let mut paths = BTreeMap::<Rgb, PathBuilder>::new();
    for row in 0..frame.size.rows() {
        for (from, to, colour) in runs(frame.size.cols(), |col| {
            colour(Cell::new(Row(row), Col(col)))
        }) {
            let path = paths.entry(colour).or_default();
            add_box(path, frame.crossing(row, from), frame.crossing(row + 1, to));
        }
    }
    paths
        .into_iter()
        .try_for_each(|(colour, path)| paint(surface, path, &[Style::Tiles(colour)]))
}

fn edges(
    surface: &mut dyn Surface,
    frame: &Frame,
    edges: &Edges,
    stroke: Stroke,
    colour: Rgb,
) -> Result<(), Error> {
    let (rows, cols) = (frame.size.rows(), frame.size.cols());
    let has = |row, col, side| {
        edges
            .contains(Cell::new(Row(row), Col(col)), side)
            .then_some(())
    };
    let across = (0..=rows).flat_map(|row| {
        let ends = move |(from, to, ())| [frame.crossing(row, from), frame.crossing(row, to)];
        runs(cols, |col| has(row, col, Heading::North))
            .into_iter()
            .map(ends)
    });
    let down = (0..=cols).flat_map(|col| {
        let ends = move |(from, to, ())| [frame.crossing(from, col), frame.crossing(to, col)];
        runs(rows, |row| has(row, col, Heading::West))
            .into_iter()
            .map(ends)
    });

    // An even width covers whole pixels on both sides of the line.
    let thin = 2.0 * (frame.pitch() / 26.0).round().clamp(1.0, 3.0);
    let mut path = PathBuilder::new();
    for [from, to] in across.chain(down) {
        if stroke == Stroke::Dotted {
            let per_cell = (frame.pitch() / (3.0 * thin)).round().max(1.0);
            let dots = (from.distance(to) / frame.pitch() * per_cell).round();
            for dot in 0..dots as u32 {
                let at = from + times(to - from, (dot as f32 + 0.5) / dots);
                path.push_circle(at.x, at.y, 0.75 * thin);
            }
        } else {
            add_line(&mut path, [from, to]);
        }
    }
    let style = match stroke {
        Stroke::Dotted => Style::Fill(colour),
        Stroke::Bold => Style::Line(colour, 2.0 * thin),
        _ => Style::Line(colour, thin),
    };
    paint(surface, path, &[style])
}

/// A line on a pale bed that parts it from any background, with arrowheads along it if `directed`.
fn route(
    surface: &mut dyn Surface,
    pieces: &[Vec<Point>],
    colour: Rgb,
    width: f32,
    directed: bool,
) -> Result<(), Error> {
    let (mut line, mut heads) = (PathBuilder::new(), PathBuilder::new());
    // A thin line needs heads that are large for it.
    let head = 1.3 * width + 4.0;
    let mut since_head = f32::INFINITY;
    for piece in pieces {
        add_line(&mut line, piece.iter().copied());
        for pair in piece.windows(2).filter(|_| directed) {
            let (along, length) = (pair[1] - pair[0], pair[0].distance(pair[1]));
            since_head += length;
            if length > 3.5 * head && since_head > 12.0 * head {
                add_arrowhead(
                    &mut heads,
                    pair[0] + times(along, 0.5),
                    times(along, head / length),
                );
                since_head = 0.0;
            }
        }
    }
    paint(surface, heads.clone(), &[Style::Line(PAPER, 0.6 * width)])?;
    let styles = [Style::Line(PAPER, 1.6 * width), Style::Line(colour, width)];
    paint(surface, line, &styles)?;
    paint(surface, heads, &[Style::Fill(colour)])
}

fn symbols(
    surface: &mut dyn Surface,
    frame: &Frame,
    marker: Marker,
    cells: &[Cell],
    role: Role,
) -> Result<(), Error> {
    let radius = frame.symbol_radius(cells.len());
    let mut path = PathBuilder::new();
    for &cell in cells {
        add_symbol(&mut path, marker, frame.centre(cell), radius);
    }
    let colour = palette::line(role);
    let rim = if role == Role::Dim { colour } else { INK };
    let styles: &[Style] = match marker {
        Marker::Ring | Marker::Cross => &[
            Style::Line(PAPER, 0.34 * radius),
            Style::Line(colour, 0.2 * radius),
        ],
        _ => &[
            Style::Line(PAPER, 0.4 * radius),
            Style::Line(rim, 0.16 * radius),
            Style::Fill(colour),
        ],
    };
    paint(surface, path, styles)
}
