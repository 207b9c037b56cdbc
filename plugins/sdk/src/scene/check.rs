//! What a scene must satisfy before it is drawn. Decoding checks it, so a renderer need not.

use grelha_core::Size;
use grelha_core::wire::{Contradiction, Message};

use super::{Block, Panel, Scene, Shape};

impl Message<'_> for Scene {
    fn check(&self) -> Result<(), Contradiction> {
        if !(1..=Self::MAX_PANELS).contains(&self.panels.len()) {
            return Err(Contradiction("a scene has from 1 to 64 panels"));
        }
        if self.text.is_some() && self.panels.len() > 1 {
            return Err(Contradiction("a scene with its own text has one panel"));
        }
        self.panels.iter().try_for_each(Panel::check)
    }
}

impl Panel {
    fn check(&self) -> Result<(), Contradiction> {
        if self.layers.len() > Self::MAX_LAYERS {
            return Err(Contradiction("a panel has at most 64 layers"));
        }
        if self.layers.iter().all(|layer| layer.shape.fits(self.size)) {
            Ok(())
        } else {
            Err(Contradiction("a shape does not fit its panel"))
        }
    }
}

impl Shape {
    fn fits(&self, size: Size) -> bool {
        let (rows, cols) = (size.rows(), size.cols());
        match self {
            Self::Cells(bitmap) => bitmap.0.measures(rows, cols),
            Self::Heat(heat) => heat.size == size && heat.levels.len() == size.area(),
            Self::Edges(edges, _) => {
                edges.north.measures(rows + 1, cols) && edges.west.measures(rows, cols + 1)
            }
            Self::Walk { start, .. } | Self::Run { start, .. } => size.contains(*start),
            Self::Lines(lines) => lines.as_flattened().iter().all(|&cell| size.contains(cell)),
            Self::Markers(_, cells) => cells.iter().all(|&cell| size.contains(cell)),
            Self::Outlines(blocks) => blocks.iter().all(|block| block.fits(size)),
            Self::Labels(labels) => labels.iter().all(|label| size.contains(label.cell)),
        }
    }
}

impl Block {
    fn fits(&self, size: Size) -> bool {
        size.contains(self.corner)
            && self.size.rows() <= size.rows() - self.corner.row.0
            && self.size.cols() <= size.cols() - self.corner.col.0
    }
}
