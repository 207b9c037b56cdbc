//! Work that outlives a query: a prepared index, and a field that is mended as its map changes.

mod index;
mod live;

use crate::{Plan, Table};

/// The rows `prepared/index/` and `prepared/live/`.
pub fn tables(plan: &Plan) -> Vec<Table> {
    vec![index::table(plan), live::table(plan)]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Clock, Scale};

    #[test]
    fn the_answers_agree() {
        let plan = Plan {
            filter: Vec::new(),
            clock: Clock::Wall,
            scale: Scale::Small,
            peers: false,
        };
        let text: String = tables(&plan).iter().map(Table::to_string).collect();
        assert!(
            text.contains("/four |") && text.contains("| perfect/lean |"),
            "{text}"
        );
    }
}
