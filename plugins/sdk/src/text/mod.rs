//! The one text reader: however a file was saved, a parser sees the same plain `&str`.
//!
//! | Saved | Seen |
//! | --- | --- |
//! | UTF-8, UTF-16 in either order, stray Latin-1 bytes | UTF-8 |
//! | CRLF, CR | `\n` |
//! | Non-breaking and other Unicode spaces, form feed | A space. Tabs stay |
//! | A typographer's minus sign | `-` |
//! | A byte-order mark, a zero-width space, a closing Ctrl-Z | Nothing |
//!
//! Parse it with the methods of `str`, or [`Text::lines`] and [`Text::rows`]. Any slice of it can
//! be blamed with [`Text::error`], and the user is shown that place in the file as it was saved.
//!
//! ```
//! use grelha_plugin::Input;
//!
//! let text = Input::new("\u{feff}side\r\n\r\n4\u{a0}x").text()?;
//! let words: Vec<_> = text.lines().flat_map(str::split_ascii_whitespace).collect();
//! assert_eq!(words, ["side", "4", "x"]);
//! assert_eq!(text.whole(words[1], 1..=9, "the rows")?, 4);
//!
//! let error = text.whole(words[2], 1..=9, "the columns").unwrap_err();
//! assert_eq!(error.to_string(), "expected the columns, from 1 to 9, found `x`");
//! assert_eq!(error.span().map(|span| span.start), Some(14));
//! # Ok::<(), grelha_plugin::Error>(())
//! ```

mod decode;
mod rows;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;

pub use rows::{Number, Numbers, Row, Rows};

use crate::error::Span;
use crate::{Error, Input, Result};
use decode::Decoded;

/// An input as text. It is copied only if something within it has to change.
#[derive(Clone, Debug)]
pub struct Text<'a> {
    input: Input<'a>,
    decoded: Decoded<'a>,
}

impl<'a> Input<'a> {
    /// The input as text, however it was saved.
    ///
    /// # Errors
    /// If it is in an encoding that cannot be read, or memory cannot be had.
    pub fn text(self) -> Result<Text<'a>> {
        let (input, decoded) = (self, Decoded::new(self)?);
        Ok(Text { input, decoded })
    }
}

impl<'a> Text<'a> {
    /// All of it. Its only white space is the space, the tab and `\n`.
    #[inline]
    pub fn as_str(&self) -> &str {
        self.decoded.plain()
    }

    /// The lines that are not blank, without the white space around them.
    #[inline]
    pub fn lines(&self) -> Lines<'_> {
        Lines {
            rest: self.as_str(),
        }
    }

    /// The lines of a file of numbers, typed or saved from a spreadsheet.
    #[inline]
    pub fn rows(&self) -> Rows<'_> {
        Rows::new(self)
    }

    /// The empty slice after the last thing written: what to blame for something missing.
    pub fn end(&self) -> &str {
        let written = self.as_str().trim_ascii_end();
        &written[written.len()..]
    }

    /// An error about `piece`, a slice of this text.
    ///
    /// Finding the place may take a pass over the file, so make one only to return it.
    #[cold]
    pub fn error(&self, piece: &str, message: impl fmt::Display) -> Error {
        let Some(start) = self.offset(piece) else {
            return Error::bad_input(message);
        };
        let [start, end] = [start, start + piece.len()].map(|at| self.decoded.saved_offset(at));
        self.input.error(start..end, message)
    }

    /// The error "expected `what`, found `piece`". An empty piece is the end of a line or file.
    #[cold]
    pub fn expected(&self, piece: &str, what: impl fmt::Display) -> Error {
        let found = if !piece.is_empty() {
            quoted(piece)
        } else if self.offset(piece) < self.offset(self.end()) {
            "the end of the line".into()
        } else {
            "the end of the file".into()
        };
        self.error(piece, format_args!("expected {what}, found {found}"))
    }

    /// `word`, a slice of this text, as a whole number in `range`.
    ///
    /// # Errors
    /// If it is anything else. The message calls the number `what`.
    #[inline]
    pub fn whole(&self, word: &str, range: RangeInclusive<u64>, what: &str) -> Result<u64> {
        let number = word.parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| self.out_of_range(word, &range, what))
    }

    #[cold]
    fn out_of_range(&self, word: &str, range: &RangeInclusive<u64>, what: &str) -> Error {
        match (range.start(), range.end()) {
            (min, &u64::MAX) => self.expected(word, format_args!("{what}, from {min} up")),
            (min, max) => self.expected(word, format_args!("{what}, from {min} to {max}")),
        }
    }

    /// The line, from 1, on which `piece` starts. This counts the lines above it.
    pub fn line_number(&self, piece: &str) -> usize {
        let above = &self.as_str().as_bytes()[..self.offset(piece).unwrap_or(0)];
        memchr::memchr_iter(b'\n', above).count() + 1
    }

    /// What became of the saved bytes that `span` names: how a host finds the place to show.
    pub fn spanned(&self, span: Span) -> &str {
        let [start, end] = [span.start, span.end.max(span.start)].map(|at| {
            self.decoded
                .plain_offset(at.try_into().unwrap_or(usize::MAX))
        });
        &self.as_str()[start..end]
    }

    /// Where `piece` starts in [`as_str`](Self::as_str), if it is a slice of it.
    pub fn offset(&self, piece: &str) -> Option<usize> {
        let start = piece
            .as_ptr()
            .addr()
            .checked_sub(self.as_str().as_ptr().addr())?;
        (start + piece.len() <= self.as_str().len()).then_some(start)
    }
}

/// The lines of a [`Text`] that are not blank, trimmed.
#[derive(Clone, Debug)]
pub struct Lines<'t> {
    rest: &'t str,
}

impl<'t> Lines<'t> {
    /// The text that has not been read yet. Its length bounds what a header may promise.
    pub fn rest(&self) -> &'t str {
        self.rest
    }
}

impl<'t> Iterator for Lines<'t> {
    type Item = &'t str;

    #[inline]
    fn next(&mut self) -> Option<&'t str> {
        let rest = self.rest.trim_ascii_start();
        let end = memchr::memchr(b'\n', rest.as_bytes()).unwrap_or(rest.len());
        let (line, rest) = rest.split_at(end);
        self.rest = rest;
        (!line.is_empty()).then(|| line.trim_ascii_end())
    }
}

/// `piece` in backquotes for a message, cut short if it is long or runs over a line.
pub fn quoted(piece: &str) -> String {
    const LONGEST: usize = 40;
    let line = piece.chars().take_while(|&letter| letter != '\n');
    let shown: String = line.take(LONGEST).collect();
    let more = if shown.len() < piece.len() { "..." } else { "" };
    format!("`{shown}{more}`")
}
