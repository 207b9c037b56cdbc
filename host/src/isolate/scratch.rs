//! A temporary folder for children's files, which not even Ctrl-C leaves behind.

use std::io;
use std::path::Path;

use tempfile::TempDir;

use super::signals::Deferral;

#[derive(Debug)]
pub(crate) struct Scratch {
    folder: TempDir,
    /// Declared last, so that Ctrl-C takes its course only once the folder is gone.
    _deferral: Deferral,
}

impl Scratch {
    pub(crate) fn new() -> io::Result<Self> {
        let _deferral = Deferral::begin();
        let folder = tempfile::Builder::new().prefix("grelha-run-").tempdir()?;
        Ok(Self { folder, _deferral })
    }

    /// It is absolute, so it holds in any folder.
    pub(crate) fn path(&self) -> &Path {
        self.folder.path()
    }
}
