//! A panel's distances, to be printed in its cells.

use grelha_core::{Cell, Size};
use grelha_plugin::scene::{Heat, Panel, Scene};

use super::error::Error;

/// The most rows, and the most columns, that have room for their numbers.
const LONGEST_SIDE: u32 = 64;

/// The exact values of one panel's heat.
#[derive(Debug)]
pub(crate) struct Numbers {
    size: Size,
    /// Row after row, or empty if the panel has no heat.
    values: Vec<Option<u32>>,
}

impl Numbers {
    /// Those of each panel. A scene has a byte a cell, so where a distance passes [`Heat::TOP`] the
    /// values must come from `exact`.
    pub(crate) fn of(
        scene: &Scene,
        exact: impl FnOnce() -> Option<Vec<Vec<Option<u32>>>>,
    ) -> Result<Vec<Self>, Error> {
        let heated = || {
            scene
                .panels
                .iter()
                .filter_map(|it| Some((it.size, it.heat()?)))
        };
        let too_large = heated().find(|(size, _)| size.rows().max(size.cols()) > LONGEST_SIDE);
        if let Some((size, _)) = too_large {
            return Err(Error::TooManyNumbers(size, LONGEST_SIDE));
        }
        let peak = heated().map(|(_, heat)| heat.peak()).max();
        let values = match peak.ok_or(Error::NoDistances)? <= Heat::TOP.into() {
            true => scene.panels.iter().map(from_levels).collect(),
            false => exact().ok_or(Error::InexactDistances)?,
        };
        let panels = scene.panels.iter().zip(values);
        Ok(panels
            .map(|(panel, values)| Self {
                size: panel.size,
                values,
            })
            .collect())
    }

    /// Each cell that has one.
    pub(super) fn iter(&self) -> impl Iterator<Item = (Cell, u32)> {
        let cells = self.size.cells().zip(&self.values);
        cells.filter_map(|(cell, &value)| Some((cell, value?)))
    }

    /// Of the longest, or 0 if there is none.
    pub(super) fn digits(&self) -> u32 {
        let largest = self.iter().map(|(_, value)| value).max();
        largest.map_or(0, |value| value.max(1).ilog10() + 1)
    }
}

/// A level is a value's share of the peak, rounded down. Up to [`Heat::TOP`], no two have the same.
fn from_levels(panel: &Panel) -> Vec<Option<u32>> {
    let values = |heat: &Heat| {
        let value = |level| (u32::from(level) * heat.peak()).div_ceil(Heat::TOP.into());
        panel
            .size
            .cells()
            .map(|cell| heat.level(cell).map(value))
            .collect()
    };
    panel.heat().map(values).unwrap_or_default()
}
