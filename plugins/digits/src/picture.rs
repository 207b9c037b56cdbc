//! The lit edges, a panel for each group, with the digits found in them.

use std::cmp::Reverse;

use grelha_core::digits::{self, Answer, Digit, Line, Point, Request, Rotation};
use grelha_core::{Cell, Col, Heading, Row, Size};
use grelha_plugin::scene::{Axes, Axis, Edges, Panel, Role, Scene, Shape, Stroke};
use grelha_plugin::{Error, Result, reserved};

use crate::window::{self, Window};
use crate::{clearest, report};

/// A digit where it stands.
struct Found {
    digit: Digit,
    rotation: Rotation,
    segments: Vec<Line>,
    bounds: Window,
}

pub(crate) fn scene(request: &Request<'_>, answer: &Answer) -> Result<Scene> {
    let mut lines = reserved(request.lines.len())?;
    lines.extend(request.lines);
    let found: Vec<_> = clearest::places(&lines, *answer)
        .found()
        .filter_map(Found::new)
        .collect();
    let bounds: Vec<_> = found.iter().map(|found| found.bounds).collect();
    let mut windows = window::choose(&mut lines, &bounds);
    if windows.is_empty() {
        let (low, high) = (Point::new(0, 0), Point::new(4, 4));
        windows.push(Window { low, high });
    }

    let mut scene = Scene::new(format!("Digits found: {}", report::list(answer)));
    let is_shown = |&line: &Line| windows.iter().any(|window| window.holds(Window::of(line)));
    if !lines.iter().all(is_shown) {
        scene = scene.subtitle("Only some of the lit edges are shown");
    }
    // A digit inside another is drawn over it, so that some of each colour shows.
    let mut largest_first: Vec<_> = found.iter().collect();
    largest_first.sort_by_key(|found| Reverse(found.segments.len()));
    for &window in &windows {
        let inside = largest_first
            .iter()
            .filter(|found| window.holds(found.bounds));
        scene = scene.panel(panel(window, &lines, inside.copied())?);
    }
    if found
        .iter()
        .any(|one| found.iter().any(|other| one.hides(other)))
    {
        for one in &found {
            let alone = panel(one.bounds.grown(1), &lines, [one].into_iter())?;
            scene = scene.panel(alone.caption(one.caption()));
        }
    }
    Ok(scene)
}

impl Found {
    fn new((digit, place): (Digit, digits::Place)) -> Option<Self> {
        let segments: Vec<_> = digit.segments(place)?.collect();
        Some(Self {
            digit,
            rotation: place.rotation,
            bounds: Window::around(segments.iter().copied())?,
            segments,
        })
    }

    fn hides(&self, other: &Self) -> bool {
        self.digit != other.digit
            && self
                .segments
                .iter()
                .any(|edge| other.segments.contains(edge))
    }

    fn caption(&self) -> String {
        match self.rotation.degrees() {
            0 => format!("digit {}", self.digit),
            degrees => format!("digit {}, turned {degrees}°", self.digit),
        }
    }
}

fn panel<'a>(
    window: Window,
    lines: &[Line],
    digits: impl Iterator<Item = &'a Found> + Clone,
) -> Result<Panel> {
    let size = Size::new(window.height() as u32, window.width() as u32).map_err(Error::failed)?;
    let axis = |first, step| Axis { first, step };
    let (rows, cols) = (axis(window.high.y, -1), axis(window.low.x, 1));
    let lit = Shape::Edges(edges(window, size, lines)?, Stroke::Thin);
    let mut panel =
        Panel::new(size)
            .axes(Axes::Lines { rows, cols })
            .layer("lit edge", Role::Dim, lit);
    for found in digits.clone() {
        let shape = Shape::Edges(edges(window, size, &found.segments)?, Stroke::Bold);
        panel = panel.layer(
            found.digit.to_string(),
            Role::Series(found.digit.value()),
            shape,
        );
    }
    let mut labelled = Vec::new();
    for found in digits {
        // Its own cells come first, then those beside it.
        let (own, around) = (found.bounds, found.bounds.grown(1));
        let (mut wider, mut taller) = (around, around);
        (wider.low.y, wider.high.y) = (own.low.y, own.high.y);
        (taller.low.x, taller.high.x) = (own.low.x, own.high.x);
        let mut near = [own, wider, taller]
            .into_iter()
            .flat_map(|part| cells(window, part));
        if let Some(cell) = near.find(|cell| !labelled.contains(cell)) {
            labelled.push(cell);
            let label = Shape::labels([(cell, found.digit)]);
            panel = panel.layer("", Role::Series(found.digit.value()), label);
        }
    }
    Ok(panel)
}

/// The panel's cell whose top left corner is `point`.
fn cell(window: Window, point: Point) -> Cell {
    let (row, col) = (window.high.y - point.y, point.x - window.low.x);
    Cell::new(Row(row as u32), Col(col as u32))
}

/// The panel's cells inside `part`.
fn cells(window: Window, part: Window) -> impl Iterator<Item = Cell> {
    part.within(window)
        .into_iter()
        .flat_map(move |Window { low, high }| {
            let row = move |y| (low.x..high.x).map(move |x| cell(window, Point::new(x, y + 1)));
            (low.y..high.y).rev().flat_map(row)
        })
}

/// As much of `lines` as lies in `window`.
fn edges(window: Window, size: Size, lines: &[Line]) -> Result<Edges> {
    let mut edges = Edges::new(size)?;
    let parts = lines
        .iter()
        .filter_map(|&line| Window::of(line).within(window));
    for part in parts.filter_map(|part| Line::between(part.low, part.high).ok()) {
        for edge in part.edges() {
            match edge.axis() {
                digits::Axis::Horizontal => {
                    edges.insert(cell(window, edge.start()), Heading::North)
                }
                digits::Axis::Vertical => edges.insert(cell(window, edge.end()), Heading::West),
            }
        }
    }
    Ok(edges)
}
