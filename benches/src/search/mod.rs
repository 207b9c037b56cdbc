//! Searches: grelha against plain BFS, `pathfinding` and `petgraph`.

mod catalogue;
mod contenders;
mod ground;
mod ours;
mod peers;
mod plain;
mod race;
mod searcher;
mod small_jobs;
mod tables;
mod ways;
mod workload;

pub use catalogue::{Row, Section, sections};
pub use contenders::{CONTENDERS, Contender, contenders};
pub use ground::Map;
pub(crate) use ground::{Cave, below};
pub use ours::Ours;
pub use race::Entrant;
pub use searcher::{Flood, Searcher, UNREACHED, pair_searcher};
pub use tables::tables;
pub use ways::Ways;
pub use workload::{Job, Workload};
