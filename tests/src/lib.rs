//! Builds the executable and its libraries, and drives them as a user would.

mod artifacts;
mod cases;
mod run;
mod terminal;

pub use artifacts::{c_library, executable, fixture, library, workspace};
pub use cases::{Case, cases, check_cases, loaded_from};
pub use run::{Outcome, Run, eventually, grelha};
pub use terminal::Terminal;
