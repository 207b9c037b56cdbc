//! Diagonals and costs: grelha against plain A* and Dijkstra, `pathfinding` and `grid_pathfinding`.

mod peers;
mod plain;
mod tables;
mod workload;

pub use plain::PlainAStar;
pub(crate) use tables::agrees;
pub use tables::tables;
pub use workload::{by_length, sample};
