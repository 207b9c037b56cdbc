//! The order in which an animation uncovers the pixels of a page.

use grelha_plugin::scene::{Heat, Layer, Panel, Role, Shape};
use tiny_skia::Point;

use super::frame::Frame;
use super::outlines::times;
use crate::picture::error::Error;
use crate::picture::memory::filled;

/// The most turns of a wave. One of fewer moves takes a turn for each.
const WAVE_TURNS: u32 = 64;
const ROUTE_TURNS: usize = 32;

/// How much of a figure is drawn. Each has all that the one before has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::picture) enum Stage {
    Bare,
    /// With the distances.
    Flooded,
    /// With the route.
    Whole,
}

impl Stage {
    /// The first that has `layer`.
    pub(super) fn of(layer: &Layer) -> Self {
        match (&layer.shape, layer.role) {
            (Shape::Heat(_), _) => Self::Flooded,
            (Shape::Walk { .. } | Shape::Run { .. }, _) | (Shape::Lines(_), Role::Route) => {
                Self::Whole
            }
            _ => Self::Bare,
        }
    }
}

/// When each pixel changes from one [`Stage`] to the next.
pub(in crate::picture) struct Timeline {
    width: usize,
    /// Row after row. A pixel that nothing claims comes last.
    pub(in crate::picture) turns: Vec<u8>,
}

impl Timeline {
    pub(super) fn new(width: f32, height: f32) -> Result<Self, Error> {
        let turns = filled(width as usize * height as usize, u8::MAX)?;
        Ok(Self {
            width: width as usize,
            turns,
        })
    }

    /// Each cell at its distance.
    pub(super) fn add_wave(&mut self, panel: &Panel, frame: &Frame) {
        let Some(heat) = panel.heat() else { return };
        let turns = heat.peak().min(WAVE_TURNS);
        let pixels = Point::from_xy(frame.scale.pixels as f32, frame.scale.pixels as f32);
        for cell in panel.size.cells() {
            if let Some(level) = heat.level(cell) {
                let turn = (u32::from(level) * turns).div_ceil(Heat::TOP.into());
                let corner = frame.corner
                    + Point::from_xy(
                        (cell.col.0 / frame.scale.cells * frame.scale.pixels) as f32,
                        (cell.row.0 / frame.scale.cells * frame.scale.pixels) as f32,
                    );
                self.claim(corner, corner + pixels, turn as u8);
            }
        }
    }

    /// Each route from its start to its end.
    pub(super) fn add_routes(&mut self, panel: &Panel, frame: &Frame) {
        // Where cells are small, a route is wider than they are.
        let reach = (frame.pitch() / 2.0).max(0.35 * frame.em);
        let reach = Point::from_xy(reach, reach);
        for layer in panel
            .layers
            .iter()
            .filter(|it| Stage::of(it) == Stage::Whole)
        {
            let count = course(&layer.shape, frame).count();
            for (step, at) in course(&layer.shape, frame).enumerate() {
                self.claim(at - reach, at + reach, (step * ROUTE_TURNS / count) as u8);
            }
        }
    }

    /// Gives `turn` to those pixels between two corners that have no earlier one.
    fn claim(&mut self, near: Point, far: Point, turn: u8) {
        let rows = self.turns.chunks_mut(self.width);
        for row in rows.take(far.y.ceil() as usize).skip(near.y as usize) {
            let pixels = row
                .iter_mut()
                .take(far.x.ceil() as usize)
                .skip(near.x as usize);
            pixels.for_each(|pixel| *pixel = turn.min(*pixel));
        }
    }
}

/// Points along a walk or along lines, in order, and no more than a cell apart.
fn course<'a>(shape: &'a Shape, frame: &'a Frame) -> Box<dyn Iterator<Item = Point> + 'a> {
    match shape {
        Shape::Walk { start, moves } | Shape::Run { start, moves } => {
            Box::new(frame.walk(*start, moves).map(|cell| frame.centre(cell)))
        }
        Shape::Lines(lines) => Box::new(lines.iter().flat_map(|&[from, to]| {
            let cells = from
                .row
                .0
                .abs_diff(to.row.0)
                .max(from.col.0.abs_diff(to.col.0));
            let (from, along) = (frame.centre(from), frame.centre(to) - frame.centre(from));
            let steps = (2 * cells).div_ceil(frame.scale.cells).max(1);
            (0..=steps).map(move |step| from + times(along, step as f32 / steps as f32))
        })),
        _ => Box::new(std::iter::empty()),
    }
}
