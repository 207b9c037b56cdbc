//! The maze problem: shortest routes on maps and mazes, and ways to make or read those.

mod generate;

pub use generate::{braid, perfect, perfect_words};
