//! The maps and scenarios of the Moving AI grid benchmarks, which `maze` and `route` both read.
//!
//! ```
//! use grelha_core::{Cell, Col, Row, grid};
//! use grelha_movingai::{Map, Scenario};
//! use grelha_plugin::Input;
//!
//! let map = Map::read(&Input::new("type octile\nheight 2\nwidth 3\nmap\n.@.\n...").text()?)?;
//! assert_eq!(map.land, grid!('.'; ".#.", "..."));
//!
//! let text = Input::new("version 1\n0 tiny.map 3 2 0 0 2 1 3").text()?;
//! let query = Scenario::read(&text, map.land.size())?.queries[0];
//! assert_eq!(query.ends, [Cell::ORIGIN, Cell::new(Row(1), Col(2))]);
//! assert_eq!(query.length, Some(3.0));
//! # Ok::<(), grelha_plugin::Error>(())
//! ```

mod changing;
mod line;
mod map;
mod query;
mod scenario;
#[cfg(test)]
mod tests;

pub use changing::{Changing, Command};
pub use map::Map;
pub use query::Query;
pub use scenario::Scenario;

use grelha_plugin::text::Text;

/// The most cells in a map.
pub const MAX_CELLS: usize = 1 << 26;

/// The kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A [`Map`].
    Map,
    /// A [`Scenario`], or one of a version that is not known.
    Scenario,
    /// A scenario of version 2, on a [`Changing`] map.
    Changing,
}

impl Format {
    /// The kind of file that `text` starts like, if any.
    pub fn of(text: &Text<'_>) -> Option<Self> {
        let value = |key| line::header(text, key).map(|(value, _)| value);
        // A maze's title might start with the word "type", but no line below it gives a side.
        let names_a_side = || value("height").or_else(|| value("width")).is_some();
        if value("type").is_some_and(|kind| kind == "octile" || names_a_side()) {
            return Some(Self::Map);
        }
        let version: f64 = value("version")?.parse().ok()?;
        Some(if version == 2.0 {
            Self::Changing
        } else {
            Self::Scenario
        })
    }
}
