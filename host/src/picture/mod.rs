//! Draws a plugin's [`Scene`] as terminal text, SVG, PNG or an animated GIF.
//!
//! [`figure`] lays a scene out and draws it on a [`surface::Surface`], of which there is one for
//! SVG and one for pixels, so all look alike. [`terminal`] works in characters instead. They all
//! share the [`palette`] and the [`legend`].

mod error;
mod figure;
mod font;
mod gif;
mod legend;
mod memory;
mod numbers;
mod palette;
mod png;
mod surface;
mod svg;
mod terminal;
#[cfg(test)]
mod tests;
mod text;

use std::path::Path;

use grelha_plugin::scene::Scene;

pub(crate) use error::Error;
pub(crate) use figure::{Chart, Series};
use figure::{ChartLayout, Figure, Stage};
pub(crate) use memory::headroom;
pub(crate) use numbers::Numbers;
use terminal::Screen;

/// The form that a picture takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text(Screen),
    Svg,
    Png,
    Gif,
}

impl Format {
    /// The format that a file's extension names.
    pub(crate) fn of(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("txt") => Ok(Self::Text(Screen::FILE)),
            _ => Err(Error::UnknownFormat(path.to_owned())),
        }
    }

    /// Text that suits whatever stdout is.
    pub(crate) fn of_stdout() -> Self {
        Self::Text(Screen::of_stdout())
    }
}

/// The bytes of the picture. `scene` has passed its check, as every decoded one has.
/// `numbers` are those of its panels, or none.
pub(crate) fn render(scene: &Scene, numbers: &[Numbers], format: Format) -> Result<Vec<u8>, Error> {
    match format {
        Format::Text(screen) => terminal::render(scene, numbers, screen).map(String::into_bytes),
        Format::Gif => gif::render(&Figure::new(scene, numbers)),
        Format::Svg => svg::render(&Figure::new(scene, numbers).page(Stage::Whole)),
        Format::Png => png::render(&Figure::new(scene, numbers).page(Stage::Whole)),
    }
}

/// A form that a chart can take.
#[derive(Clone, Copy, Debug)]
pub(crate) enum ChartFormat {
    Svg,
    Png,
}

impl ChartFormat {
    /// The one that a file's extension names, if any.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        match Format::of(path).ok()? {
            Format::Svg => Some(Self::Svg),
            Format::Png => Some(Self::Png),
            Format::Text(_) | Format::Gif => None,
        }
    }

    /// The bytes of the picture of `chart`.
    pub(crate) fn render(self, chart: &Chart) -> Result<Vec<u8>, Error> {
        let layout = ChartLayout::new(chart);
        match self {
            Self::Svg => svg::render(&layout.page()),
            Self::Png => png::render(&layout.page()),
        }
    }
}
