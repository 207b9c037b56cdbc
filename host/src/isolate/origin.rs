//! Where a plugin is, in terms that hold in every process of this executable.

use std::fmt;
use std::path::{Path, PathBuf};

use grelha::Plugin;

use crate::builtin;

/// Where a plugin is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    File(PathBuf),
    /// Its place in [`builtin::ENTRIES`].
    BuiltIn(usize),
}

impl Origin {
    pub(crate) fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::BuiltIn(_) => None,
        }
    }

    /// Loads it into this process.
    #[allow(unsafe_code)]
    pub(crate) fn load(&self) -> Result<Plugin, grelha::LoadError> {
        // SAFETY: none can be given. A plugin is native code that the user chose to run.
        unsafe {
            match self {
                Self::File(path) => Plugin::load(path),
                Self::BuiltIn(index) => Plugin::from_table(builtin::ENTRIES[*index]()),
            }
        }
    }
}

impl fmt::Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.path() {
            Some(path) => path.display().fmt(f),
            None => f.write_str("built in"),
        }
    }
}
