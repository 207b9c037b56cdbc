//! The libraries in a folder: loose, in a project that `grelha new` made, or in a class's projects.

use std::fs;
use std::path::{Path, PathBuf};

use super::folders::libraries_in;
use crate::report::failure::Failure;

/// The library at `path`, or those of the folder there and of each project directly in it.
///
/// A project that has not been built stands for itself, so that it is not overlooked.
pub(crate) fn libraries_at(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    let unreadable = |error| Failure::usage(format!("cannot read {}: {error}", path.display()));
    if !path.metadata().map_err(unreadable)?.is_dir() {
        return Ok(vec![path.into()]);
    }
    let mut libraries = built_within(path);
    let mut folders: Vec<_> = fs::read_dir(path).map_err(unreadable)?.flatten().collect();
    // Cargo keeps copies in `deps`, beside libraries that are no plugins.
    folders.retain(|folder| folder.file_name() != "deps");
    folders.sort_by_key(fs::DirEntry::file_name);
    for folder in folders.iter().map(fs::DirEntry::path) {
        let built = built_within(&folder);
        libraries.extend((built.is_empty() && is_project(&folder)).then_some(folder));
        libraries.extend(built);
    }
    match libraries.is_empty() {
        false => Ok(libraries),
        true if is_project(path) => Ok(vec![path.into()]),
        true => Err(Failure::usage(format!(
            "there is no library in {}",
            path.display()
        ))),
    }
}

fn is_project(folder: &Path) -> bool {
    ["Cargo.toml", "Makefile"]
        .iter()
        .any(|file| folder.join(file).is_file())
}

fn built_within(folder: &Path) -> Vec<PathBuf> {
    [
        libraries_in(folder),
        libraries_in(&folder.join("target/release")),
    ]
    .concat()
}
