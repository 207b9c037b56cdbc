//! Draws a plugin's [`Scene`] as terminal text, SVG or PNG.
//!
//! [`figure`] lays a scene out and draws it on a [`surface::Surface`], of which there is one for
//! SVG and one for PNG, so the two look alike. [`terminal`] works in characters instead. All three
//! share the [`palette`] and the [`legend`].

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

use std::io;
use std::path::{Path, PathBuf};

use grelha_core::Size;
use grelha_plugin::scene::Scene;

use figure::Figure;
use memory::filled;
pub(crate) use memory::headroom;
use terminal::Screen;

/// The form that a picture takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Format {
    Text(Screen),
    Svg,
    Png,
}

/// Why there is no picture.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Error {
    #[error("cannot tell the kind of picture from {0:?}: end the name with .svg, .png or .txt")]
    UnknownFormat(PathBuf),
    #[error(
        "a picture of {0} cells is too large for the terminal: \
         write it to a file with -o PICTURE.png or -o PICTURE.svg"
    )]
    TooLarge(Size),
    #[error("there is not enough memory for the picture")]
    NoMemory,
    #[error("cannot encode the picture: {0}")]
    Encoding(#[from] io::Error),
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

/// `character`, or a stand-in if it could drive a terminal, reorder a line or break an XML file.
fn harmless(character: char) -> char {
    let reorders = matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if character.is_control() || reorders || matches!(character, '\u{fffe}' | '\u{ffff}') {
        char::REPLACEMENT_CHARACTER
    } else {
        character
    }
}

/// A plugin's `text` as one harmless line of at most `most` characters.
fn one_line(text: &str, most: usize) -> String {
    let cut = text.chars().nth(most).is_some();
    let kept = text.chars().take(most - usize::from(cut));
    kept.map(harmless).chain(cut.then_some('…')).collect()
}
