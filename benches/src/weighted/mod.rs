//! Diagonals and costs: grelha against plain A* and Dijkstra, `pathfinding` and `grid_pathfinding`.

mod peers;
mod plain;
mod tables;
mod workload;

pub use plain::PlainAStar;
pub use tables::tables;
pub use workload::{by_length, sample};
