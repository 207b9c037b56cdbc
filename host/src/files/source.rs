//! An input, read whole, with the name that messages give it.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use crate::report::failure::Failure;

/// The most bytes that an input may have.
const LIMIT: u64 = 1 << 30;

/// The bytes of a file, of stdin or of a generated input.
#[derive(Debug)]
pub(crate) struct Source {
    pub(crate) name: String,
    /// Where it was read from, if from a file.
    pub(crate) path: Option<PathBuf>,
    pub(crate) bytes: Vec<u8>,
}

impl Source {
    /// An input that comes from no file.
    pub(crate) fn made(name: impl Into<String>, bytes: Vec<u8>) -> Self {
        Self {
            name: name.into(),
            path: None,
            bytes,
        }
    }

    /// Reads the file at `path`, or stdin if that is `-` or nothing.
    pub(crate) fn read(path: Option<&Path>) -> Result<Self, Failure> {
        let path = path.filter(|path| *path != "-");
        let name = path.map_or("stdin".into(), |path| path.display().to_string());
        let file = path.map_or_else(stdin, File::open);
        let bytes = file.and_then(read_within_limit).map_err(|error| {
            let message = format!("cannot read {name}: {error}");
            match error.kind() {
                io::ErrorKind::OutOfMemory => Failure::failed(message),
                _ => Failure::usage(message),
            }
        })?;
        let path = path.map(Path::to_owned);
        Ok(Self { name, path, bytes })
    }
}

/// Stdin as a file, whose length is known if it was redirected from one.
fn stdin() -> io::Result<File> {
    static TAKEN: AtomicBool = AtomicBool::new(false);
    if TAKEN.swap(true, Ordering::Relaxed) {
        return Err(io::Error::other("it cannot be two of the inputs"));
    }
    Ok(io::stdin().as_fd().try_clone_to_owned()?.into())
}

fn read_within_limit(file: File) -> io::Result<Vec<u8>> {
    let too_long = || io::Error::other("an input may have at most 1 GiB");
    let known_len = file.metadata()?.len();
    if known_len > LIMIT {
        return Err(too_long());
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(known_len as usize)?;
    let mut within = file.take(LIMIT);
    within.read_to_end(&mut bytes)?;
    // Asked only at the limit: a terminal would want a second Ctrl-D.
    if within.limit() == 0 && within.into_inner().read(&mut [0])? > 0 {
        return Err(too_long());
    }
    Ok(bytes)
}
