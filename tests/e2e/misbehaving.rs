//! Folders of real libraries with one fault each, for the tests of `race` and `check`.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use grelha_tests::{c_library, fixture};
use tempfile::{TempDir, tempdir};

static LIBRARY: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let folder = tempdir().unwrap();
    let source = "tests/fixtures/misbehaving/solver.c";
    fs::read(c_library(source, &[], folder.path(), "any")).unwrap()
});

/// A folder with a solver of wumpus for each of `faults`, named after it.
pub(crate) fn folder_of<'a>(faults: impl IntoIterator<Item = &'a str>) -> TempDir {
    let folder = tempdir().unwrap();
    for fault in faults {
        let file = file_of(folder.path(), fault);
        match fault {
            "panics" => fs::copy(fixture(fault), file).map(drop),
            "truncated" => fs::write(file, &LIBRARY[..LIBRARY.len() / 4]),
            "text" => fs::write(file, "the dog ate it"),
            _ => fs::write(file, &*LIBRARY),
        }
        .unwrap();
    }
    folder
}

pub(crate) fn file_of(folder: &Path, fault: &str) -> PathBuf {
    folder.join(format!("{DLL_PREFIX}{fault}{DLL_SUFFIX}"))
}

#[track_caller]
pub(crate) fn assert_harmless(text: &str) {
    let is_raw = |letter: char| letter.is_control() && letter != '\n';
    assert!(!text.contains(is_raw), "{text:?}");
}
