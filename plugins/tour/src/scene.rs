//! The picture of a tour: the positions where their coordinates put them, joined in visiting order.

use grelha_core::tour::Request;
use grelha_core::{Cell, Col, Row, Size};
use grelha_plugin::scene::{Axes, Axis, Marker, Panel, Role, Scene, Shape};
use grelha_plugin::{Error, Result, reserved};

use crate::report::Itinerary;

/// Coordinates that span more than this are drawn several to a cell.
const MOST_CELLS_A_SIDE: u32 = 2048;

/// With more stops than this, their numbers would hide the walk.
const MOST_NUMBERED: usize = 100;

pub(crate) fn draw(request: &Request<'_>, tour: &Itinerary) -> Result<Scene> {
    let frame = Frame::round(tour.positions.iter().map(|position| position.cell));
    let at = |index: usize| frame.place(tour.positions[index].cell);
    let is_optional = |index: &usize| tour.positions[*index].is_optional();
    let calls = tour.order.iter().copied().skip(1);
    let essential = calls.clone().filter(|index| !is_optional(index)).map(at);
    let chosen = calls.clone().filter(is_optional).map(at);
    let optional = (0..tour.positions.len()).filter(is_optional);
    let passed_over = optional.filter(|index| !tour.order.contains(index)).map(at);
    let numbers = calls.map(at).zip(1..);
    let numbers = numbers.filter(|_| tour.order.len() <= MOST_NUMBERED);

    let panel = walked(request, tour, &frame)?
        .layer(
            "optional, not needed",
            Role::Solid,
            Shape::markers(Marker::Ring, passed_over),
        )
        .layer(
            "essential",
            Role::Goal,
            Shape::markers(Marker::Dot, essential),
        )
        .layer(
            "optional, chosen",
            Role::Hazard,
            Shape::markers(Marker::Diamond, chosen),
        )
        .layer(
            "start",
            Role::Start,
            Shape::markers(Marker::Square, [at(0)]),
        )
        .layer("", Role::Solid, Shape::labels(numbers));
    let Itinerary { length, bound, .. } = tour;
    let title = if bound < length {
        format!("A tour of length {length}; the shortest is at least {bound}")
    } else {
        format!("The shortest tour has length {length}")
    };
    let subtitle = format!(
        "Positions visited: {} of {}. The lines show the order, not the way",
        tour.order.len(),
        tour.positions.len()
    );
    Ok(Scene::new(title).subtitle(subtitle).panel(panel))
}

/// A panel with the walk. In a cave, many legs go out at one border and in at the opposite one.
/// Their lines cross the whole picture, so they are drawn faintly.
fn walked(request: &Request<'_>, tour: &Itinerary, frame: &Frame) -> Result<Panel> {
    let mut lower_half = reserved(request.distances.len())?;
    lower_half.extend(request.distances);
    let cell = |index: usize| tour.positions[index].cell;
    let wraps = |&(from, to): &(usize, usize)| {
        let (row, col) = (from.max(to), from.min(to));
        let apart = extent(cell(from), cell(to));
        apart > extent(frame.first, frame.last) / 2 && apart > lower_half[row * (row - 1) / 2 + col]
    };
    let lines = |legs: Vec<(usize, usize)>| {
        let ends = |(from, to)| [from, to].map(|index| frame.place(cell(index)));
        Shape::Lines(legs.into_iter().map(ends).collect())
    };
    let (wrapping, straight) = tour.round().zip(tour.round().skip(1)).partition(wraps);
    Ok(frame
        .panel()?
        .layer("leg that wraps round", Role::Dim, lines(wrapping))
        .layer("walk", Role::Route, lines(straight)))
}

/// The rows or the columns between two cells, whichever are more.
fn extent(a: Cell, b: Cell) -> u32 {
    a.row.0.abs_diff(b.row.0).max(a.col.0.abs_diff(b.col.0))
}

/// The smallest rectangle that holds the positions, and its scale.
struct Frame {
    first: Cell,
    last: Cell,
    /// How many rows, or columns, one cell of the picture stands for.
    step: u32,
}

impl Frame {
    fn round(cells: impl Iterator<Item = Cell> + Clone) -> Self {
        let corner = |pick: fn(u32, u32) -> u32| {
            let corner = (cells.clone())
                .reduce(|a, b| Cell::new(Row(pick(a.row.0, b.row.0)), Col(pick(a.col.0, b.col.0))));
            corner.unwrap_or_default()
        };
        let (first, last) = (corner(u32::min), corner(u32::max));
        let step = extent(first, last) / MOST_CELLS_A_SIDE + 1;
        Self { first, last, step }
    }

    fn place(&self, Cell { row, col }: Cell) -> Cell {
        Cell::new(
            Row((row.0 - self.first.row.0) / self.step),
            Col((col.0 - self.first.col.0) / self.step),
        )
    }

    fn panel(&self) -> Result<Panel> {
        let Cell { row, col } = self.place(self.last);
        let [rows, cols] = [self.first.row.0, self.first.col.0].map(|first| Axis {
            first: first.into(),
            step: self.step.into(),
        });
        let size = Size::new(row.0 + 1, col.0 + 1).map_err(Error::failed)?;
        Ok(Panel::new(size).axes(Axes::Cells { rows, cols }))
    }
}
