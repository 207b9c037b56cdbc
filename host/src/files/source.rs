//! An input, read whole, with the name that messages give it.

use std::fs::{self, File};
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

    /// Reads the file that this input calls `named`: from its folder, or else the current one.
    pub(crate) fn read_beside(&self, named: &str) -> io::Result<Self> {
        let folder = self.file().and_then(Path::parent);
        let path = folder.unwrap_or(Path::new("")).join(named);
        let name = path.display().to_string();
        // Nobody chose this path at the keyboard, so it must not wait on a pipe or a device.
        let bytes = match fs::metadata(&path) {
            Ok(found) if found.is_file() => File::open(&path).and_then(read_within_limit),
            Ok(_) => Err(io::Error::other("it is not an ordinary file")),
            Err(error) => Err(error),
        };
        let refuse =
            |why: io::Error| io::Error::new(why.kind(), format!("cannot read {name}: {why}"));
        let (bytes, path) = (bytes.map_err(refuse)?, Some(path));
        Ok(Self { name, path, bytes })
    }

    /// Its path, unless that is a pipe's or one of our own descriptors', which give their bytes
    /// only once and have no folder.
    pub(crate) fn file(&self) -> Option<&Path> {
        let is_descriptor = |path: &Path| path == "/dev/stdin" || path.starts_with("/dev/fd");
        (self.path.as_deref()).filter(|path| path.is_file() && !is_descriptor(path))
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
    // A pipe's bytes came by doubling.
    bytes.shrink_to_fit();
    Ok(bytes)
}
