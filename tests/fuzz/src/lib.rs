//! What the fuzz targets share. They call the stock plugins through their tables, as the host does.
//!
//! A [`Case`] is the layout of an input. Each target writes its own seeds as it starts.

mod allocator;
mod case;
pub mod messages;
// The host's own module, without all that its command line depends on.
#[allow(dead_code, unused_imports)]
#[path = "../../../host/src/plugin/mod.rs"]
mod plugin;
pub mod reader;
mod stock;

pub use case::{Case, plant};
pub use stock::{Refusal, Stock};
