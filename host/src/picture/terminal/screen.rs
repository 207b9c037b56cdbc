//! What the reader's terminal can show, and the escape codes that make it do so.

use std::env;
use std::io::{self, IsTerminal};

use anstyle::{Ansi256Color, Color, RgbColor, Style};

use crate::picture::palette::{INK, PAPER, Rgb};

/// The widest picture that is written as text to a file or a pipe.
const FILE_WIDTH: usize = 520;
/// The width of a terminal that does not tell its own.
const USUAL_WIDTH: usize = 80;

/// Where text goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Screen {
    /// `None` for a file or a pipe.
    pub(in crate::picture) columns: Option<usize>,
    pub(in crate::picture) colours: Colours,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::picture) enum Colours {
    None,
    Indexed,
    Full,
}

/// A character and its colours. Where it has none, the terminal's own show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Glyph {
    pub(super) character: char,
    ink: Option<Rgb>,
    paper: Option<Rgb>,
}

pub(super) type Line = Vec<Glyph>;

impl Glyph {
    pub(super) fn plain(character: char) -> Self {
        Self {
            character,
            ink: None,
            paper: None,
        }
    }

    pub(super) fn inked(mut self, colour: Rgb) -> Self {
        self.ink = Some(colour);
        self
    }

    pub(super) fn on(mut self, colour: Rgb) -> Self {
        self.paper = Some(colour);
        self
    }

    /// On `colour`, in whichever of white and black reads better there.
    pub(super) fn legible_on(self, colour: Rgb) -> Self {
        let [red, green, blue] = colour.map(u16::from);
        let is_dark = 3 * red + 6 * green + blue < 1400;
        self.on(colour).inked(if is_dark { PAPER } else { INK })
    }
}

impl Screen {
    pub(in crate::picture) const FILE: Self = Self {
        columns: None,
        colours: Colours::None,
    };

    pub(in crate::picture) fn of_stdout() -> Self {
        if !io::stdout().is_terminal() {
            return Self::FILE;
        }
        let variable = |name| env::var_os(name).unwrap_or_default();
        let colours = if !variable("NO_COLOR").is_empty() || variable("TERM") == "dumb" {
            Colours::None
        } else if variable("COLORTERM") == "truecolor" || variable("COLORTERM") == "24bit" {
            Colours::Full
        } else {
            Colours::Indexed
        };
        let size = terminal_size::terminal_size_of(io::stdout());
        Self {
            columns: Some(size.map_or(USUAL_WIDTH, |(width, _)| width.0.into())),
            colours,
        }
    }

    pub(super) fn is_terminal(self) -> bool {
        self.columns.is_some()
    }

    pub(super) fn width(self) -> usize {
        self.columns.unwrap_or(FILE_WIDTH)
    }

    pub(super) fn has_colour(self) -> bool {
        self.colours != Colours::None
    }

    /// One line, with its newline.
    pub(super) fn print(self, line: &[Glyph]) -> String {
        let style = |glyph: &Glyph| {
            let style = Style::new().fg_color(glyph.ink.and_then(|ink| self.colour(ink)));
            style.bg_color(glyph.paper.and_then(|paper| self.colour(paper)))
        };
        let stretch = |glyphs: &[Glyph]| {
            let text: String = glyphs.iter().map(|glyph| glyph.character).collect();
            let style = style(&glyphs[0]);
            format!("{style}{text}{style:#}")
        };
        let text: String = line
            .chunk_by(|a, b| style(a) == style(b))
            .map(stretch)
            .collect();
        format!("{}\n", text.trim_end_matches(' '))
    }

    fn colour(self, [red, green, blue]: Rgb) -> Option<Color> {
        match self.colours {
            Colours::None => None,
            Colours::Indexed => Some(Ansi256Color(nearest_index([red, green, blue])).into()),
            Colours::Full => Some(RgbColor(red, green, blue).into()),
        }
    }
}

/// The nearest of the 256 colours: a grey from 232 up, or a corner of the cube from 16 up.
fn nearest_index(colour: Rgb) -> u8 {
    let [least, middle, most] = {
        let mut sorted = colour;
        sorted.sort_unstable();
        sorted
    };
    if most - least < 24 && middle < 243 {
        return 232 + middle.saturating_sub(3) / 10;
    }
    // The cube's levels are 0, 95, 135, 175, 215 and 255.
    let [red, green, blue] = colour.map(|value| match value {
        0..48 => 0,
        48..115 => 1,
        _ => (value - 35) / 40,
    });
    16 + 36 * red + 6 * green + blue
}
