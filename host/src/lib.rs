//! Load a grelha plugin and call it. All else in this package belongs to the command line.
//!
//! ```no_run
//! use grelha::Plugin;
//! use grelha_plugin::abi::Operation;
//!
//! // SAFETY: we trust this library.
//! let plugin = unsafe { Plugin::load("libgrelha_wumpus.so".as_ref()) }?;
//! println!("{} solves {}", plugin.description().name, plugin.description().problem);
//!
//! let request = std::fs::read("request.bin")?;
//! let answer = plugin.call(Operation::SOLVE, &[&request], &())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod plugin;

pub use plugin::{CallError, LoadError, Observer, Plugin};
