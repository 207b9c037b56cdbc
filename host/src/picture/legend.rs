//! Which layers a legend lists.

use grelha_plugin::scene::{Layer, Role, Scene, Shape};

use super::text::one_line;

/// More would not fit beside a picture, nor be read.
const MOST_ENTRIES: usize = 24;

/// A line of the legend, and the first layer that it stands for.
pub(super) struct Entry<'s> {
    pub(super) name: String,
    pub(super) layer: &'s Layer,
}

/// Each named layer that draws something, once: in the order of drawing, then the series in theirs.
pub(super) fn entries(scene: &Scene) -> Vec<Entry<'_>> {
    // Heat maps with different peaks need a scale each.
    let key = |layer: &Layer| match &layer.shape {
        Shape::Heat(heat) => (layer.name.clone(), heat.peak()),
        _ => (layer.name.clone(), 0),
    };
    let mut entries: Vec<Entry> = Vec::new();
    for layer in scene.panels.iter().flat_map(|panel| &panel.layers) {
        let listed = entries.iter().any(|entry| key(entry.layer) == key(layer));
        if !listed && !layer.name.is_empty() && !layer.shape.is_empty() {
            let name = one_line(&layer.name, 40);
            entries.push(Entry { name, layer });
        }
        if entries.len() == MOST_ENTRIES {
            break;
        }
    }
    entries.sort_by_key(|entry| match entry.layer.role {
        Role::Series(index) => Some(index),
        _ => None,
    });
    entries
}
