//! Write a grelha solver, or a whole new problem, as a dynamic library.
//!
//! A solver is one function and [`export_solver!`]. A problem implements [`ProblemPlugin`] and
//! calls [`export_problem!`]. Neither needs `unsafe`.
//!
//! | To | Use |
//! | --- | --- |
//! | Get memory, warn, report progress | [`Job`], [`zeroed`], [`filled`], [`reserved`] |
//! | Search a maze or a map | [`searching`], [`searching_lean`] |
//! | Read a file as people save it | [`Input`], [`text`] |
//! | Write text and JSON | [`Output`] |
//! | Take options, ask questions | [`options`], [`dialogue`] |
//! | Draw | [`scene`] |
//! | Test and judge other solvers | [`Trial`], [`Verdict`], [`Quality`] |
//! | Write a host | [`abi`], [`contract`] |

pub mod abi;
pub mod contract;
pub mod dialogue;
pub mod options;
pub mod scene;
pub mod text;

mod assessment;
mod boundary;
mod dispatch;
mod error;
mod export;
mod headers;
mod input;
mod job;
mod memory;
mod output;
mod problem;
mod purpose;
mod trial;
mod verdict;
mod workspace;

pub use assessment::{Quality, Submission};
pub use error::{Error, Result};
pub use input::Input;
pub use job::{Arena, Job};
pub use memory::{filled, reserved, zeroed};
pub use options::Options;
pub use output::{Integer, Output};
pub use problem::{AnswerOf, Language, ProblemPlugin, RequestOf, Template};
pub use purpose::Purpose;
pub use trial::Trial;
pub use verdict::Verdict;
pub use workspace::{searching, searching_lean};

/// What the export macros expand to, and what our own crates share. It may change in any release.
#[doc(hidden)]
pub mod __private {
    /// The C headers, for the host and the stock problems.
    pub mod headers {
        pub use crate::headers::*;
    }
    pub use crate::boundary::{Export, table};
    pub use crate::dispatch::{Call, serve_problem, serve_solver};
}
