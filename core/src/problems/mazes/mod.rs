//! The maze problem: shortest routes on maps and mazes, and ways to make or read those.
//!
//! | To | Use |
//! | --- | --- |
//! | Make a maze | [`perfect`], [`braid`] |
//! | Read a contest maze | [`micromouse`] |
//! | Answer a [`Request`] | [`solve`] |

mod generate;
mod messages;
pub mod micromouse;
mod solve;

pub use generate::{braid, perfect, perfect_words};
pub(crate) use generate::{dig, pick};
pub use messages::{Answer, Ground, Layout, Mazes, Request, Task};
pub use solve::{Needs, Scratch, solve};
