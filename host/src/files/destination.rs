//! Where an answer goes: stdout, or a file that is replaced whole or not at all.

use std::fs::{self, File, OpenOptions, Permissions};
use std::io::{self, Write};
use std::os::fd::AsFd;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use tempfile::{Builder, TempPath};

use super::source::Source;
use crate::report::failure::Failure;

/// A stream or a file being written. A file is left as it was unless this is finished.
#[derive(Debug)]
pub(crate) struct Destination {
    name: String,
    file: File,
    draft: Option<Draft>,
}

/// What is known of a file that will replace `target`.
#[derive(Debug)]
struct Draft {
    target: PathBuf,
    /// Nothing, where the system has files with no name: then no death can leave one behind.
    name: Option<TempPath>,
}

impl Destination {
    /// Keeps stdout for answers. From now on, whatever a plugin prints goes to stderr.
    pub(crate) fn stdout() -> Result<Self, Failure> {
        static KEPT: OnceLock<io::Result<File>> = OnceLock::new();
        let kept = KEPT.get_or_init(|| {
            let kept = io::stdout().as_fd().try_clone_to_owned()?;
            rustix::stdio::dup2_stdout(io::stderr())?;
            Ok(kept.into())
        });
        let kept = kept
            .as_ref()
            .map_err(|error| Failure::writing("stdout", error))?;
        let file = kept
            .try_clone()
            .map_err(|error| Failure::writing("stdout", &error))?;
        Ok(Self {
            name: "stdout".into(),
            file,
            draft: None,
        })
    }

    /// The file at `path`, or stdout if [that is what it means](Self::is_stdout).
    pub(crate) fn open(path: Option<&Path>) -> Result<Self, Failure> {
        let stdout = Self::stdout()?;
        let Some(path) = path.filter(|path| !Self::is_stdout(path)) else {
            return Ok(stdout);
        };
        let name = path.display().to_string();
        // Caught, the signal for a file past its size limit becomes an ordinary error.
        _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Arc::default());
        match start(path) {
            Ok((file, draft)) => Ok(Self { name, file, draft }),
            Err(error) => Err(Failure::usage(format!("cannot write {name}: {error}"))),
        }
    }

    /// Whether `path` is a name for stdout.
    pub(crate) fn is_stdout(path: &Path) -> bool {
        ["-", "/dev/stdout", "/dev/fd/1"]
            .iter()
            .any(|name| path == *name)
    }

    /// Refuses to replace one of the inputs.
    pub(crate) fn spare<'s>(
        &self,
        inputs: impl IntoIterator<Item = &'s Source>,
    ) -> Result<(), Failure> {
        let paths = inputs.into_iter().filter_map(|input| input.path.as_deref());
        self.spare_paths(paths, "is the input")
    }

    /// Refuses to replace one of `paths`, or a file within one. The refusal says that it `is_what`.
    pub(crate) fn spare_paths<'p>(
        &self,
        paths: impl IntoIterator<Item = &'p Path>,
        is_what: &str,
    ) -> Result<(), Failure> {
        let identity = |path: &Path| fs::metadata(path).ok().map(|file| (file.dev(), file.ino()));
        let Some(Ok(target)) = self.draft.as_ref().map(|draft| draft.target.canonicalize()) else {
            return Ok(());
        };
        let holders = Vec::from_iter(target.ancestors().filter_map(identity));
        if (paths.into_iter().filter_map(identity)).any(|path| holders.contains(&path)) {
            let message = format!("{} {is_what}: write the answer elsewhere", self.name);
            return Err(Failure::usage(message));
        }
        Ok(())
    }

    /// Writes `bytes` and finishes.
    pub(crate) fn put(mut self, bytes: &[u8]) -> Result<(), Failure> {
        self.write_all(bytes)
            .map_err(|error| self.failure(&error))?;
        self.finish()
    }

    /// Puts a file in its place.
    pub(crate) fn finish(mut self) -> Result<(), Failure> {
        let finished = self.draft.take().map(|draft| draft.finish(&self.file));
        finished
            .unwrap_or(Ok(()))
            .map_err(|error| self.failure(&error))
    }

    pub(crate) fn failure(&self, error: &io::Error) -> Failure {
        Failure::writing(&self.name, error)
    }
}

impl Write for Destination {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush()
    }
}

fn start(path: &Path) -> io::Result<(File, Option<Draft>)> {
    let old = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        old => Some(old?),
    };
    if let Some(old) = &old {
        // This also proves that the user may write it, which renaming would not ask.
        let file = OpenOptions::new().append(true).open(path)?;
        if !old.is_file() || path.starts_with("/dev/fd") || path == "/dev/stderr" {
            return Ok((file, None));
        }
    } else if path.as_os_str().as_encoded_bytes().ends_with(b"/") {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    // A link stays a link. There is no loop, or asking for the metadata would have failed.
    let mut target = std::path::absolute(path)?;
    while let Ok(linked) = fs::read_link(&target) {
        target = folder_of(&target).join(linked);
    }
    let (file, name) = match nameless::create(folder_of(&target)) {
        Some(file) => (file, None),
        None => {
            // The builder's own error would name a file that the user never heard of.
            fs::metadata(folder_of(&target))?;
            let named = drafts().tempfile_in(folder_of(&target));
            let (file, name) = named.map_err(|error| error.kind())?.into_parts();
            (file, Some(name))
        }
    };
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    Ok((file, Some(Draft { target, name })))
}

impl Draft {
    fn finish(self, file: &File) -> io::Result<()> {
        // Some file systems report a full disk only now.
        file.sync_data()?;
        let name = match self.name {
            Some(name) => name,
            None => drafts()
                .make_in(folder_of(&self.target), |name| nameless::name(file, name))?
                .into_temp_path(),
        };
        Ok(name.persist(&self.target)?)
    }
}

fn folder_of(file: &Path) -> &Path {
    file.parent().unwrap_or(file)
}

fn drafts() -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder
        .prefix(".grelha-")
        .permissions(Permissions::from_mode(0o666));
    builder
}

#[cfg(target_os = "linux")]
mod nameless {
    use std::fs::File;
    use std::io;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    pub(super) fn create(folder: &Path) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from(0o666))
            .ok()?
            .into();
        handle(&file).exists().then_some(file)
    }

    pub(super) fn name(file: &File, name: &Path) -> io::Result<()> {
        Ok(rustix::fs::linkat(
            CWD,
            handle(file),
            CWD,
            name,
            AtFlags::SYMLINK_FOLLOW,
        )?)
    }

    fn handle(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod nameless {
    use std::{fs::File, io, path::Path};

    pub(super) fn create(_: &Path) -> Option<File> {
        None
    }

    pub(super) fn name(_: &File, _: &Path) -> io::Result<()> {
        Err(io::ErrorKind::Unsupported.into())
    }
}
