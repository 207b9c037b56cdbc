//! Draws a plugin's [`Scene`] as terminal text, SVG or PNG.
//!
//! [`figure`] lays a scene out and draws it on a [`surface::Surface`], of which there is one for
//! SVG and one for PNG, so the two look alike. [`terminal`] works in characters instead. All three
//! share the [`palette`] and the [`legend`].

mod error;
mod figure;
mod font;
mod legend;
mod memory;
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
use figure::Figure;
pub(crate) use memory::headroom;
use terminal::Screen;

/// The form that a picture takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text(Screen),
    Svg,
    Png,
}

impl Format {
    /// The format that a file's extension names.
    pub(crate) fn of(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        match extension.to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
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
pub(crate) fn render(scene: &Scene, format: Format) -> Result<Vec<u8>, Error> {
    match format {
        Format::Text(screen) => terminal::render(scene, screen).map(String::into_bytes),
        Format::Svg => svg::render(&Figure::new(scene)),
        Format::Png => png::render(&Figure::new(scene)),
    }
}
