//! The maps and scenarios of the Moving AI grid benchmarks.
//!
//! ```
//! use grelha_core::{Cell, Col, Row, grid};
//! use grelha_maze::movingai::{read_map, read_scenario};
//! use grelha_plugin::Input;
//!
//! let map = read_map(&Input::new("type octile\nheight 2\nwidth 3\nmap\n.@.\n..T").text()?)?;
//! assert_eq!(map, grid!('.'; ".#.", "..#"));
//!
//! let scenario = Input::new("version 1\n0 tiny.map 3 2 0 0 2 1 0").text()?;
//! let pairs = read_scenario(&scenario, map.size())?;
//! assert_eq!(pairs, [[Cell::ORIGIN, Cell::new(Row(1), Col(2))]]);
//! # Ok::<(), grelha_plugin::Error>(())
//! ```

mod map;
mod scenario;

use grelha_plugin::text::{Lines, Text};

pub use map::read_map;
pub use scenario::read_scenario;

/// The most lines of titles and comments that may stand above a header.
const MOST_TITLES: usize = 64;

/// The first word of a line, and the rest.
fn split_word(line: &str) -> (&str, &str) {
    let (word, rest) = line.split_at(line.find([' ', '\t']).unwrap_or(line.len()));
    (word, rest.trim_ascii_start())
}

/// `line` without its `#` comment.
fn uncommented(line: &str) -> &str {
    line[..line.find('#').unwrap_or(line.len())].trim_ascii_end()
}

/// The value of the header line that starts with `key`, and the lines below it.
fn header<'t>(text: &'t Text<'_>, key: &str) -> Option<(&'t str, Lines<'t>)> {
    let mut lines = text.lines();
    let value = lines.by_ref().take(MOST_TITLES + 1).find_map(|line| {
        let (word, value) = split_word(uncommented(line));
        word.eq_ignore_ascii_case(key).then_some(value)
    })?;
    Some((value, lines))
}

pub(crate) fn is_map(text: &Text<'_>) -> bool {
    // A maze's title might start with the word "type", but no line below it gives a side.
    let names_a_side = || {
        ["height", "width"]
            .iter()
            .any(|key| header(text, key).is_some())
    };
    header(text, "type").is_some_and(|(kind, _)| kind == "octile" || names_a_side())
}

pub(crate) fn is_scenario(text: &Text<'_>) -> bool {
    header(text, "version").is_some_and(|(version, _)| version.parse::<f64>().is_ok())
}
