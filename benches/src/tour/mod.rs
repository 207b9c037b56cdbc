//! Benchmarks of tour.

use crate::{Plan, Table};

/// The tables of ratios.
pub fn tables(_plan: &Plan) -> Vec<Table> {
    Vec::new()
}
