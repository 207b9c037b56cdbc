//! A command as an entrant: where it runs, the files that it is given, and where its answer is.

use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::{fs, io};

use crate::files::source::Source;
use crate::isolate::{self, Attempt, Cause, ChildError, Limits, Scratch};
use crate::judge::inputs::Case;
use crate::report::failure::Failure;

/// One that answers in a file may print this much besides.
const MOST_CHATTER: u64 = 64 << 20;
/// Keeps each file that a command writes to 256 MiB, so that a flood leaves others their disk.
const FILE_LIMIT: &str = "ulimit -f 524288 2>/dev/null; ";
/// The folder of a scratch folder that holds a submission.
const COPY: &str = "submission";

#[derive(Debug)]
pub(crate) struct Program {
    command: OsString,
    home: Home,
}

/// Where a program runs.
#[derive(Debug)]
enum Home {
    /// Nothing stands for the current one.
    Folder(Option<PathBuf>),
    /// In a copy of `built`, which is made afresh for each run.
    Submission { original: PathBuf, built: Scratch },
}

/// An input as a program is shown it.
pub(crate) struct Shown<'a> {
    pub(crate) input: &'a Source,
    /// The files that the input names, each by its words for it.
    named: &'a [(String, Source)],
    /// Those of options, each by the variable that holds its path.
    pub(crate) others: Vec<(String, &'a Source)>,
}

impl<'a> Shown<'a> {
    pub(crate) fn of(case: &'a Case) -> Self {
        let (input, named, own) = match (&case.stands_for, case.named.as_slice()) {
            (Some(option), [(_, subject), named @ ..]) => {
                (subject, named, Some((option.as_str(), &case.source)))
            }
            (_, named) => (&case.source, named, None),
        };
        let variable = |option: &str| format!("GRELHA_{}", option.to_uppercase().replace('-', "_"));
        let others = case.option_files().chain(own);
        Self {
            input,
            named,
            others: others.map(|(name, file)| (variable(name), file)).collect(),
        }
    }

    /// Writes the files within `scratch`, and gives the variables that name them.
    fn lay_out(&self, scratch: &Path) -> io::Result<Vec<(&str, PathBuf)>> {
        let put = |folder: &str, name: &Path, file: &Source| {
            let is_within = name
                .components()
                .all(|it| matches!(it, Component::Normal(_)));
            let name = is_within.then_some(name.as_os_str()).or(name.file_name());
            let path = scratch.join(folder).join(name.unwrap_or("file".as_ref()));
            fs::create_dir_all(path.parent().unwrap_or(scratch))?;
            fs::write(&path, &file.bytes).map(|()| path)
        };
        for (asked, file) in self.named {
            put("GRELHA_INPUT", asked.as_ref(), file)?;
        }
        let others = self.others.iter().map(|(name, file)| (&**name, *file));
        let files = [("GRELHA_INPUT", self.input)].into_iter().chain(others);
        let laid = files.map(|(variable, file)| {
            let name = file.path.as_deref().and_then(Path::file_name);
            let name = Path::new(name.unwrap_or("input.txt".as_ref()));
            Ok((variable, put(variable, name, file)?))
        });
        laid.collect()
    }
}

impl Program {
    pub(super) fn new(command: &OsStr, folder: Option<PathBuf>) -> Self {
        let (command, home) = (command.into(), Home::Folder(folder));
        Self { command, home }
    }

    /// One that will run in a copy of `original`, which is a file or a folder.
    pub(super) fn submission(command: &OsStr, original: PathBuf) -> Result<Self, Failure> {
        let built = Scratch::new().map_err(unprepared)?;
        let (command, home) = (command.into(), Home::Submission { original, built });
        Ok(Self { command, home })
    }

    pub(crate) fn handed_in(&self) -> Option<&Path> {
        match &self.home {
            Home::Submission { original, .. } => Some(original),
            Home::Folder(_) => None,
        }
    }

    /// Its command and its folder, unless it runs in a copy, where it cannot be run by hand.
    pub(crate) fn by_hand(&self) -> Option<(&OsStr, Option<&Path>)> {
        match &self.home {
            Home::Folder(folder) => Some((&self.command, folder.as_deref())),
            Home::Submission { .. } => None,
        }
    }

    /// Copies what was handed in, if anything was.
    pub(super) fn take_in(&self) -> io::Result<()> {
        let Home::Submission { original, built } = &self.home else {
            return Ok(());
        };
        let folder = built.path().join(COPY);
        fs::create_dir(&folder)?;
        copy(original, &folder)?;
        open_up(&folder)
    }

    /// Runs `command` where every run will find what it leaves. All that it prints is its log.
    pub(super) fn build(&self, command: &str, limits: Limits) -> Result<Attempt, Failure> {
        let (command, io) = (format!("exec >&2; {command}"), (&[][..], MOST_CHATTER));
        let Home::Submission { built, .. } = &self.home else {
            return self.execute(command.as_ref(), Path::new(""), Vec::new(), io, limits);
        };
        let mut attempt = self.execute(command.as_ref(), built.path(), Vec::new(), io, limits)?;
        // What cannot be copied for a run is this entrant's loss alone.
        if let (Ok(_), Err(why)) = (&attempt.reply, open_up(&built.path().join(COPY))) {
            attempt.reply = Err(ChildError::new(Cause::Exited, why));
        }
        Ok(attempt)
    }

    /// Runs it on `case`. An answer longer than `most_output` is a flood.
    pub(crate) fn run(
        &self,
        case: &Case,
        most_output: u64,
        limits_files: bool,
        limits: Limits,
    ) -> Result<Attempt, Failure> {
        let scratch = Scratch::new().map_err(unprepared)?;
        let (shown, output) = (Shown::of(case), scratch.path().join("output.txt"));
        let mut variables = shown.lay_out(scratch.path()).map_err(unprepared)?;
        variables.push(("GRELHA_OUTPUT", output.clone()));
        if let Home::Submission { built, .. } = &self.home {
            copy(&built.path().join(COPY), scratch.path()).map_err(unprepared)?;
        }
        let mut command = OsString::from(if limits_files { FILE_LIMIT } else { "" });
        command.push(&self.command);
        let stdin = (&shown.input.bytes[..], most_output.max(MOST_CHATTER));
        let mut attempt = self.execute(&command, scratch.path(), variables, stdin, limits)?;

        let flood = |verb| {
            let detail = format!("it {verb} far more than the answer");
            Err(ChildError::new(Cause::Flooded, detail))
        };
        let written = fs::metadata(&output).ok().filter(fs::Metadata::is_file);
        attempt.reply = match (attempt.reply, written) {
            (_, Some(file)) if file.len() > most_output => flood("wrote"),
            (Ok(_), Some(_)) => fs::read(&output).map_err(|why| {
                ChildError::new(Cause::Exited, format!("its answer cannot be read: {why}"))
            }),
            (Ok(printed), None) if printed.len() as u64 > most_output => flood("printed"),
            (reply, _) => reply,
        };
        Ok(attempt)
    }

    /// Runs `command` in its folder, or in the copy of its submission that `scratch` holds.
    fn execute(
        &self,
        command: &OsStr,
        scratch: &Path,
        mut variables: Vec<(&str, PathBuf)>,
        (stdin, most_output): (&[u8], u64),
        limits: Limits,
    ) -> Result<Attempt, Failure> {
        let folder = match &self.home {
            Home::Folder(folder) => folder.clone(),
            Home::Submission { original, .. } => {
                let folder = scratch.join(COPY);
                let copy = folder.join(original.file_name().unwrap_or_default());
                variables.push(("GRELHA_SUBMISSION", copy.clone()));
                Some(if copy.is_dir() { copy } else { folder })
            }
        };
        let variables = variables.iter().map(|(name, path)| (*name, path.as_ref()));
        let program = isolate::Program {
            command,
            folder: folder.as_deref(),
            variables: &Vec::from_iter(variables),
        };
        isolate::run_program(&program, stdin, most_output, limits)
    }
}

fn unprepared(error: io::Error) -> Failure {
    Failure::failed(format!("cannot make a program's files: {error}"))
}

/// Another process writes the copy. If this one did, a child that another thread was starting could
/// hold an executable open for writing, and then it could not be run.
fn copy(original: &Path, folder: &Path) -> io::Result<()> {
    succeed(
        Command::new("cp")
            .args(["-RHp", "--"])
            .args([original, folder]),
    )
}

/// What was handed in may well have been kept read-only.
fn open_up(folder: &Path) -> io::Result<()> {
    succeed(Command::new("chmod").args(["-R", "u+rwX"]).arg(folder))
}

fn succeed(command: &mut Command) -> io::Result<()> {
    let output = command.output()?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    match output.status.success() {
        true => Ok(()),
        false => Err(io::Error::other(complaint.lines().next().unwrap_or(""))),
    }
}
