//! Where plugins are looked for. The current folder never is, unless the user names it.

use std::env;
use std::fs;
use std::path::{Path, PathBuf};

use crate::report::failure::Failure;

/// The folders to search, in order and each once, starting with those that the user `named`.
pub(super) fn search_order(named: Vec<PathBuf>) -> Result<Vec<PathBuf>, Failure> {
    for folder in &named {
        fs::read_dir(folder).map_err(|error| {
            Failure::usage(format!(
                "cannot read the plugin folder {}: {error}",
                folder.display()
            ))
        })?;
    }
    let variable = env::var_os("GRELHA_PLUGIN_PATH").unwrap_or_default();
    let data = dirs::data_dir().map(|data| data.join("grelha/plugins"));
    let executable = env::current_exe().ok();
    let beside = executable.as_deref().and_then(Path::parent);
    let candidates = named
        .into_iter()
        .chain(env::split_paths(&variable))
        .chain(data)
        .chain(beside.map(Path::to_owned))
        .chain(beside.map(|beside| beside.join("../lib/grelha")));

    let mut folders = Vec::new();
    // An empty entry, as a stray colon makes, has no canonical form and so drops out.
    for folder in candidates.filter_map(|folder| folder.canonicalize().ok()) {
        if !folders.contains(&folder) {
            folders.push(folder);
        }
    }
    Ok(folders)
}

/// The dynamic libraries directly in `folder`, by name.
pub(crate) fn libraries_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut libraries: Vec<_> = entries
        .map(|entry| entry.path())
        .filter(|path| {
            path.extension()
                .is_some_and(|end| end == env::consts::DLL_EXTENSION)
        })
        .filter(|path| path.is_file())
        .collect();
    libraries.sort();
    libraries
}
