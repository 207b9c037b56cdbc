//! The subcommands that need no more than one file.

pub(crate) mod generate;
pub(crate) mod list;
pub(crate) mod run;
pub(crate) mod show;
