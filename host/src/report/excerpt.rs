//! The place in an input that an error is about, cut down to what a terminal can show.

use std::ops::Range;

use grelha_plugin::Input;
use grelha_plugin::contract::Span;

use super::console::harmless;

/// The most characters shown before the place, of it, and after it.
const CONTEXT: usize = 36;

/// Where an input is wrong.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Excerpt {
    Line(Line),
    /// A file, or a byte of one that is not text.
    Place(String),
}

/// A place in a text file.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) file: String,
    /// From 1.
    pub(crate) number: usize,
    /// From 1, in characters.
    pub(crate) column: usize,
    /// Part of the line, made harmless.
    pub(crate) shown: String,
    /// The bytes of `shown` to point at.
    pub(crate) marked: Range<usize>,
}

impl Excerpt {
    /// The place in the file called `name` that `span` names. A span beyond the end means the end.
    pub(crate) fn of(name: &str, bytes: &[u8], span: Span) -> Self {
        let text = Input::new(bytes).text();
        let Some(text) = text.ok().filter(|text| !is_binary(text.as_str())) else {
            return Self::Place(format!("{name}, byte {}", span.start));
        };
        let piece = text.spanned(span);
        let (above, below) = text.as_str().split_at(text.offset(piece).unwrap_or(0));
        let before = above.rsplit('\n').next().unwrap_or_default();
        let rest = below.split('\n').next().unwrap_or_default();
        let (marked, after) = rest.split_at(first(rest, CONTEXT).len().min(piece.len()));

        let (kept_before, kept_after) = (last(before, CONTEXT), first(after, CONTEXT));
        let dots = |kept: &str, all: &str| if kept.len() < all.len() { "..." } else { "" };
        let mut shown = dots(kept_before, before).to_owned() + &harmless(kept_before);
        let start = shown.len();
        shown += &harmless(marked);
        let marked = start..shown.len();
        shown += &harmless(kept_after);
        shown += dots(kept_after, after);
        Self::Line(Line {
            file: name.into(),
            number: text.line_number(piece),
            column: before.chars().count() + 1,
            shown,
            marked,
        })
    }
}

/// Whether over a quarter of the first characters are control characters.
fn is_binary(text: &str) -> bool {
    let start = first(text, 256);
    let is_odd = |letter: &char| letter.is_control() && !letter.is_whitespace();
    start.chars().filter(is_odd).count() * 4 > start.len().max(32)
}

fn first(text: &str, letters: usize) -> &str {
    let cut = text.char_indices().nth(letters);
    cut.map_or(text, |(end, _)| &text[..end])
}

fn last(text: &str, letters: usize) -> &str {
    let cut = text.char_indices().nth_back(letters - 1);
    cut.map_or(text, |(start, _)| &text[start..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn excerpt(bytes: impl Into<Vec<u8>>, start: u64, end: u64) -> Excerpt {
        let span = Span {
            input: 0,
            start,
            end,
        };
        Excerpt::of("f", &bytes.into(), span)
    }

    fn line(excerpt: Excerpt) -> (usize, usize, String, String) {
        let Excerpt::Line(line) = excerpt else {
            panic!("{excerpt:?} is not a line");
        };
        let marked = line.shown[line.marked].to_owned();
        (line.number, line.column, line.shown, marked)
    }

    #[test]
    fn columns_count_characters_however_the_file_was_saved() {
        let expected = (2, 3, "é x".into(), "x".into());
        assert_eq!(line(excerpt("a\né x\n", 5, 6)), expected);
        assert_eq!(line(excerpt(*b"a\r\xe9\xa0x\r", 4, 5)), expected);
        let utf16 = "\u{feff}a\r\né x".encode_utf16().flat_map(u16::to_le_bytes);
        assert_eq!(line(excerpt(utf16.collect::<Vec<_>>(), 12, 14)), expected);
    }

    #[test]
    fn a_huge_line_is_cut_and_keeps_its_column() {
        let half = "0 ".repeat(100_000);
        let (_, column, shown, marked) =
            line(excerpt(format!("{half}x\x1b{half}"), 200_000, 200_002));
        assert_eq!((column, marked.as_str()), (200_001, "x\\u{1b}"));
        assert!(shown.len() < 100 && shown.starts_with("...") && shown.ends_with("..."));
    }

    #[test]
    fn any_span_gives_a_place() {
        assert_eq!(
            line(excerpt("ab", u64::MAX, 0)),
            (1, 3, "ab".into(), String::new())
        );
        assert_eq!(line(excerpt("é", 1, 9)), (1, 1, "é".into(), "é".into()));
        assert_eq!(
            excerpt([3; 256], 17, 18),
            Excerpt::Place("f, byte 17".into())
        );
    }
}
