//! The libraries in a folder: loose, in a project that `grelha new` made, or in a class's projects.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;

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
        true if is_project(path) => Ok(vec![match path.file_name() {
            Some(_) => path.into(),
            // It is known by its folder's name, which `.` does not give.
            None => path.canonicalize().map_err(unreadable)?,
        }]),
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
    let mut built = libraries_in(&folder.join("target/release"));
    // Of a library here and one that cargo has put elsewhere, the later is what was last built.
    let age = |file: &PathBuf| file.metadata().and_then(|it| it.modified()).ok();
    let newest = built.iter().filter_map(age).max();
    if let Some(library) = built_by_cargo(folder).filter(|library| age(library) > newest) {
        built = vec![library];
    }
    [libraries_in(folder), built].concat()
}

/// The library of the package in `folder`, wherever cargo's settings and variables send it.
fn built_by_cargo(folder: &Path) -> Option<PathBuf> {
    let manifest = folder.join("Cargo.toml").canonicalize().ok()?;
    let told = Command::new("cargo")
        .args(["metadata", "--format-version=1", "--no-deps", "--offline"])
        .env("RUSTUP_AUTO_INSTALL", "0")
        .current_dir(folder)
        .output();
    let told: Metadata = serde_json::from_slice(&told.ok()?.stdout).ok()?;
    let package = told
        .packages
        .iter()
        .find(|it| it.manifest_path == manifest)?;
    let target = package
        .targets
        .iter()
        .find(|it| it.kind.iter().any(|kind| kind == "cdylib"))?;
    let file = format!(
        "release/{DLL_PREFIX}{}{DLL_SUFFIX}",
        target.name.replace('-', "_")
    );
    let library = told.target_directory.join(file);
    // Two projects of one name may share the folder. Cargo lists the sources beside the library.
    let sources = fs::read_to_string(library.with_extension("d")).ok()?;
    sources
        .contains(&format!(" {}", target.src_path.replace(' ', "\\ ")))
        .then_some(library)
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    target_directory: PathBuf,
}

#[derive(Deserialize)]
struct Package {
    manifest_path: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
    src_path: String,
}
