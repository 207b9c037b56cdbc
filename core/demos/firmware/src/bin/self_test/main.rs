//! Solves the examples and some seeded caves on the chip.
//!
//! It prints a transcript: a desktop command after `$ `, and then what that command must print.
//! `core/demos/check` runs each command and compares.

#![no_std]
#![no_main]

/// The path of one of the project's files, and its text.
macro_rules! example {
    ($path:literal) => {
        $crate::Example {
            path: $path,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/../../../", $path)),
        }
    };
}

mod caves;
mod drawings;

use core::fmt::Display;
use core::str::FromStr;

use firmware::{Fault, print};

const MISREAD: Fault = Fault("an example is not laid out as expected");

firmware::start!(run);

fn run() -> Result<(), Fault> {
    drawings::turtles()?;
    drawings::digits()?;
    caves::example()?;
    caves::random()
}

/// An input file, known to be tidy: the forgiving readers are the desktop's.
#[derive(Clone, Copy)]
struct Example {
    path: &'static str,
    text: &'static str,
}

impl Example {
    fn numbers<T: FromStr>(self) -> impl Iterator<Item = T> {
        let words = self.text.split(|c: char| !c.is_ascii_digit() && c != '-');
        words.filter_map(|word| word.parse().ok())
    }
}

/// Prints `items` with `separator` between them.
fn print_joined(items: impl Iterator<Item = impl Display>, separator: &str) {
    for (index, item) in items.enumerate() {
        let before = if index == 0 { "" } else { separator };
        print(format_args!("{before}{item}"));
    }
}
