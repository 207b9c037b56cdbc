//! The C headers, for the projects that `grelha new` writes. Each is a file of a template.

use crate::problem::{Language, Template};

macro_rules! header {
    ($file:literal) => {
        Template::new(
            Language::C,
            $file,
            include_str!(concat!("../include/", $file)),
        )
    };
}

/// The text of `grelha.h`, which a host adds to a template that lacks it.
pub const ABI_TEXT: &str = ABI.text;
/// The ABI.
pub const ABI: Template = header!("grelha.h");
/// What the problems' headers share.
pub const WIRE: Template = header!("grelha_wire.h");
/// For `wumpus`.
pub const WUMPUS: Template = header!("grelha_wumpus.h");
/// For `maze`.
pub const MAZE: Template = header!("grelha_maze.h");
/// For `route`.
pub const ROUTE: Template = header!("grelha_route.h");
