//! One run of the executable, cut off from the plugins and settings of whoever runs the tests.

use std::ffi::{OsStr, OsString};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::artifacts::{executable, fixture_problems, lone_executable, workspace};

/// A run of `grelha` with these arguments, in the workspace's root, with an empty stdin.
pub fn grelha(arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Run {
    let run = Run {
        executable: executable(),
        arguments: Vec::new(),
        variables: Vec::new(),
        folder: workspace().to_owned(),
        limits: None,
        stdin: Vec::new(),
    };
    run.args(arguments)
}

/// A run that has not started.
#[derive(Clone, Debug)]
#[must_use]
pub struct Run {
    executable: PathBuf,
    arguments: Vec<OsString>,
    variables: Vec<(OsString, OsString)>,
    folder: PathBuf,
    limits: Option<String>,
    stdin: Vec<u8>,
}

impl Run {
    /// Adds an argument.
    pub fn arg(self, argument: impl AsRef<OsStr>) -> Self {
        self.args([argument])
    }

    /// Adds arguments.
    pub fn args(mut self, arguments: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Self {
        let arguments = arguments.into_iter().map(|one| one.as_ref().to_owned());
        self.arguments.extend(arguments);
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.variables.push((name.into(), value.as_ref().into()));
        self
    }

    /// Lets it find the fixtures' problems, `life` and `tally`.
    pub fn with_fixtures(self) -> Self {
        self.env("GRELHA_PLUGIN_PATH", fixture_problems())
    }

    /// Sets what it reads on stdin.
    pub fn stdin(self, bytes: impl AsRef<[u8]>) -> Self {
        let stdin = bytes.as_ref().into();
        Self { stdin, ..self }
    }

    /// Sets the current folder.
    pub fn within(self, folder: impl AsRef<Path>) -> Self {
        let folder = folder.as_ref().into();
        Self { folder, ..self }
    }

    /// Uses an executable with no library beside it, so that the built-in problems answer.
    pub fn built_in(self) -> Self {
        self.using(lone_executable())
    }

    /// Uses another copy of the executable.
    pub fn using(self, executable: impl AsRef<Path>) -> Self {
        let executable = executable.as_ref().into();
        Self { executable, ..self }
    }

    /// Runs under the shell's `ulimit` with these arguments.
    pub fn ulimit(self, limits: &str) -> Self {
        let limits = Some(limits.into());
        Self { limits, ..self }
    }

    /// Runs through GNU `env` with this option, which can set how a signal is inherited.
    pub fn env_option(mut self, option: &str) -> Self {
        let executable = std::mem::replace(&mut self.executable, "env".into());
        self.arguments
            .splice(..0, [option.into(), executable.into()]);
        self
    }

    /// Caps the address space at 512 MiB.
    pub fn capped(self) -> Self {
        self.ulimit("-v 524288")
    }

    /// The command, for a test that starts it itself. Stdin is left to that test.
    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.executable);
        if let Some(limits) = &self.limits {
            command = Command::new("sh");
            let script = format!("ulimit {limits} && exec \"$0\" \"$@\"");
            command.args(["-c", &script]).arg(&self.executable);
        }
        for name in [
            "GRELHA_PLUGIN_PATH",
            "NO_COLOR",
            "CLICOLOR_FORCE",
            "RUST_BACKTRACE",
        ] {
            command.env_remove(name);
        }
        command
            .args(&self.arguments)
            .current_dir(&self.folder)
            .env("XDG_DATA_HOME", "/nonexistent")
            .env("TERM", "xterm-256color")
            .envs(self.variables.iter().cloned());
        command
    }

    /// Runs it to its end.
    pub fn run(&self) -> Outcome {
        let mut command = self.command();
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut child = command.spawn().expect("the executable starts");
        let mut stdin = child.stdin.take().unwrap();
        let output = thread::scope(|scope| {
            // It may rightly end without reading.
            scope.spawn(move || _ = stdin.write_all(&self.stdin));
            child.wait_with_output().unwrap()
        });
        Outcome {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).expect("stdout is UTF-8"),
            stderr: String::from_utf8(output.stderr).expect("stderr is UTF-8"),
        }
    }
}

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outcome {
    /// The exit status, unless a signal ended it.
    pub code: Option<i32>,
    /// What it printed.
    pub stdout: String,
    /// Its warnings and errors.
    pub stderr: String,
}

impl Outcome {
    /// Stdout, of a run that must have succeeded.
    #[track_caller]
    pub fn answer(self) -> String {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self.stdout
    }

    /// Stdout as JSON, of a run that must have succeeded.
    #[track_caller]
    pub fn json(self) -> serde_json::Value {
        serde_json::from_str(&self.answer()).expect("stdout is JSON")
    }

    /// Stderr, of a run that must have ended with status 2 and printed nothing.
    #[track_caller]
    pub fn refusal(self) -> String {
        self.complaint(2)
    }

    /// Stderr, of a run that must have ended with status 1 and printed nothing.
    #[track_caller]
    pub fn failure(self) -> String {
        self.complaint(1)
    }

    #[track_caller]
    fn complaint(self, code: i32) -> String {
        assert_eq!(
            (self.code, self.stdout.as_str()),
            (Some(code), ""),
            "{}",
            self.stderr
        );
        self.stderr
    }
}

/// Waits until something `holds`, for half a minute at most.
#[track_caller]
pub fn eventually(mut holds: impl FnMut() -> bool) {
    let mut looks = (0..3000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    assert!(looks.any(|_| holds()));
}
