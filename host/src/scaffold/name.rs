//! A project's name, which is also a folder, a package, a library, a C string and a `make` target.

use std::fmt;
use std::str::FromStr;

const LONGEST: usize = 64;

/// Names that would be mistaken for ours.
const TAKEN: &[&str] = &["stock", "grelha-stock", "grelha-core", "grelha-plugin"];

/// A name that means nothing else in any of those places, so it needs no quoting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Name(String);

impl Name {
    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }

    /// As a problem is named, with no `_`.
    pub(crate) fn as_problem(&self) -> String {
        self.0.replace('_', "-")
    }
}

impl FromStr for Name {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let is_allowed = |byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-' | b'_');
        let starts_well = text.starts_with(|first: char| first.is_ascii_lowercase());
        if !starts_well || !text.bytes().all(is_allowed) || text.ends_with(['-', '_']) {
            Err(
                "expected a name such as fast-bfs: a small letter, then small letters and digits, with - or _ between words",
            )
        } else if text.len() > LONGEST {
            Err("a name may have at most 64 characters")
        } else if TAKEN.contains(&text.replace('_', "-").as_str()) {
            Err("that name is taken")
        } else {
            Ok(Self(text.into()))
        }
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}
