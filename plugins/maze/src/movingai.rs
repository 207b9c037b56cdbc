//! The maps and scenarios of the Moving AI grid benchmarks, in brief. The `grelha-movingai` crate
//! gives their water and their published lengths too.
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

use grelha_core::{Cell, Grid, Size, Word};
use grelha_movingai::{Map, Scenario};
use grelha_plugin::Result;
use grelha_plugin::text::Text;

/// The cells of a map that are passable land.
///
/// # Errors
/// If `text` is not a whole map of type `octile`, has more than 2^26 cells, or memory cannot be had.
pub fn read_map(text: &Text<'_>) -> Result<Grid<Vec<Word>>> {
    Ok(Map::read(text)?.land)
}

/// The start and the goal of each row of a scenario for a map of `size`.
///
/// # Errors
/// If `text` is not a scenario of version 1 for a map of that size, or memory cannot be had.
pub fn read_scenario(text: &Text<'_>, size: Size) -> Result<Vec<[Cell; 2]>> {
    let queries = Scenario::read(text, size)?.queries;
    Ok(queries.into_iter().map(|query| query.ends).collect())
}
