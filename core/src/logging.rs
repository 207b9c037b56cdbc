//! `defmt` for the types that a derive would show as they lie in memory, and not as they print.

use defmt::{Format, Formatter, write};

use crate::Cell;
use crate::search::{Component, Distance};
use crate::weighted::Cost;

impl Format for Cell {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "({=u32},{=u32})", self.row.0, self.col.0);
    }
}

impl Format for Distance {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=u32}", self.moves());
    }
}

impl Format for Component {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{=usize}", self.index());
    }
}

impl Format for Cost {
    fn format(&self, f: Formatter<'_>) {
        write!(f, "{} + {}√2", self.straight(), self.diagonal());
    }
}
