//! The inputs in a folder, and the expected answers beside them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::catalog::libraries_in;
use crate::report::failure::Failure;

/// An input file, and the `.out` file beside it.
pub(super) struct Pair {
    pub(super) input: PathBuf,
    pub(super) expected: Option<PathBuf>,
}

impl Pair {
    pub(super) fn alone(input: &Path) -> Self {
        let (input, expected) = (input.into(), None);
        Self { input, expected }
    }
}

/// Sorts `2.in` before `10.in`, by padding every number to one width.
fn natural_order(file: &Path) -> Vec<u8> {
    let name = file.as_os_str().as_encoded_bytes();
    let mut key = Vec::new();
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + 20usize.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}

/// The `.in` files of a folder or, if it has none, every file that might be an input.
pub(super) fn in_folder(folder: &Path) -> Result<Vec<Pair>, Failure> {
    let name = folder.display();
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        entries.map_err(|error| Failure::usage(format!("cannot read {name}: {error}")))?;
    let is_hidden = |file: &Path| {
        file.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let ends_in = |file: &Path, end: &str| {
        file.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(end))
    };
    files.retain(|file| !file.is_dir() && !is_hidden(file));
    files.sort_by_cached_key(|file| natural_order(file));
    let (outputs, mut inputs): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| ends_in(file, "out"));
    if inputs.iter().any(|file| ends_in(file, "in")) {
        inputs.retain(|file| ends_in(file, "in"));
    } else {
        inputs.retain(|file| !ends_in(file, "md"));
        if inputs.is_empty() || !libraries_in(folder).is_empty() {
            let failure = Failure::usage(format!("there is no input in {name}"));
            return Err(failure.hint("inputs end in .in; a folder of solvers goes after --solver"));
        }
    }
    let pair = |input: PathBuf| {
        let expected = outputs
            .iter()
            .find(|output| output.file_stem() == input.file_stem());
        let expected = expected.cloned();
        Pair { input, expected }
    };
    Ok(inputs.into_iter().map(pair).collect())
}
