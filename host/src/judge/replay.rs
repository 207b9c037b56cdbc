//! Keeps the inputs that someone failed on, and words the command that fails on them again.

use std::fs;
use std::path::{Path, PathBuf};

use grelha_plugin::Purpose;
use grelha_plugin::contract::Value;

use super::entrants::{Program, Runner, Shown};
use super::inputs::{Case, Kind};
use super::lap::Evidence;
use crate::files::destination::Destination;
use crate::files::source::Source;
use crate::report::console::say;
use crate::report::failure::Failure;

/// Where inputs that are not files are saved. The folder is made when it is first needed.
pub(crate) struct SaveFolder {
    folder: Option<PathBuf>,
    problem: String,
}

/// A file that holds each part of a case.
struct Kept {
    input: PathBuf,
    /// One for each option that is a file.
    files: Vec<PathBuf>,
}

impl SaveFolder {
    /// Without a `folder`, a new one is made among the system's temporary files.
    pub(crate) fn new(folder: Option<PathBuf>, problem: &str) -> Self {
        let problem = problem.into();
        Self { folder, problem }
    }

    /// Keeps `case`, with the text of its `answer`, and says how to give it to `runner` again.
    /// Failing to save it is no reason to lose the results.
    pub(super) fn evidence<'t>(
        &mut self,
        case: &Case,
        answer: impl FnOnce() -> Option<&'t [u8]>,
        runner: Option<&Runner>,
    ) -> Option<Evidence> {
        let warn = |why: &Failure| say(format_args!("warning: {}: {why}", case.source.name));
        let kept = self.keep(case, answer).inspect_err(warn).ok()?;
        let command = match runner {
            Some(Runner::Program(program)) => program_command(program, case, &kept),
            Some(Runner::Library(path)) => Some(self.command(case, &kept, Some(path))),
            Some(Runner::Stock(_)) | None => Some(self.command(case, &kept, None)),
        };
        let file = kept.input;
        Some(Evidence { file, command })
    }

    fn keep<'t>(
        &mut self,
        case: &Case,
        answer: impl FnOnce() -> Option<&'t [u8]>,
    ) -> Result<Kept, Failure> {
        // Each part that is no file yet, by the ending that it will have.
        let options = case.option_files();
        let mut parts: Vec<_> = [("in", &case.source)].into_iter().chain(options).collect();
        let is_loose = |source: &Source| source.file().is_none();
        let mut loose: Vec<_> = (parts.iter().filter(|(_, source)| is_loose(source)))
            .map(|(ending, source)| (*ending, source.bytes.as_slice()))
            .collect();
        if is_loose(&case.source) && case.purpose == Purpose::Text {
            loose.extend(answer().map(|text| ("out", text)));
        }
        let stem = match loose.is_empty() {
            true => PathBuf::new(),
            false => self.save(case, &loose)?,
        };
        let mut paths = parts.drain(..).map(|(ending, source)| match source.file() {
            Some(file) => file.to_owned(),
            None => stem.with_added_extension(ending),
        });
        Ok(Kept {
            input: paths.next().unwrap_or_default(),
            files: paths.collect(),
        })
    }

    /// Writes each of `parts` under one stem with its own ending, and gives that stem.
    fn save(&mut self, case: &Case, parts: &[(&str, &[u8])]) -> Result<PathBuf, Failure> {
        let unmade =
            |error| Failure::failed(format!("cannot make a folder to save it in: {error}"));
        let top = match &self.folder {
            Some(folder) => folder,
            None => {
                let made = tempfile::Builder::new().prefix("grelha-").tempdir();
                self.folder.insert(made.map_err(unmade)?.keep())
            }
        };
        let words = (case.source.name).split(|letter: char| !letter.is_ascii_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let first_choice = format!("{}-{}", self.problem, words.join("-"));
        let layout = |copy: u64| {
            let name = match copy {
                1 => first_choice.clone(),
                _ => format!("{first_choice}.{copy}"),
            };
            // One with options of its own stands apart, so that the folder can be raced as it is.
            let folder = top.join(if case.kind == Kind::Varied { &name } else { "" });
            let stem = folder.join(name);
            let own =
                (parts.iter()).map(|&(ending, bytes)| (stem.with_added_extension(ending), bytes));
            let named = case.named.iter().filter(|(_, file)| file.path.is_none());
            let named = named.filter_map(|(asked, file)| {
                Some((folder.join(Path::new(asked).file_name()?), &file.bytes[..]))
            });
            let files: Vec<_> = own.chain(named).collect();
            (folder, stem, files)
        };
        // An earlier race may have left another input under the same name.
        let is_free =
            |(path, bytes): &(PathBuf, &[u8])| fs::read(path).ok().is_none_or(|old| old == *bytes);
        let free = (1..)
            .map(layout)
            .find(|(.., files)| files.iter().all(is_free));
        let (folder, stem, files) = free.expect("a folder holds only so many files");
        fs::create_dir_all(folder).map_err(unmade)?;
        for (path, bytes) in files.iter().filter(|(path, _)| !path.is_file()) {
            Destination::open(Some(path))?.put(bytes)?;
        }
        Ok(stem)
    }

    /// The command that gives `case` to `solver`, or to the stock solver.
    fn command(&self, case: &Case, kept: &Kept, solver: Option<&Path>) -> String {
        let mut words = vec![format!("grelha run {}", self.problem), quoted(&kept.input)];
        let mut files = kept.files.iter();
        for setting in &case.options.settings {
            words.push(format!("--{}", setting.name));
            words.extend(match &setting.value {
                Value::Whole(number) => Some(number.to_string()),
                Value::Signed(number) => Some(number.to_string()),
                Value::Real(number) => Some(number.to_string()),
                Value::Choice(word) => Some(word.clone()),
                Value::Cell(cell) => Some(format!("{},{}", cell.row.0, cell.col.0)),
                Value::Pair([a, b]) => Some(format!("{a},{b}")),
                Value::File => files.next().map(|file| quoted(file)),
                _ => None,
            });
        }
        // `show` asks only the stock solver, so a picture's request has no command of its own.
        words.extend((case.purpose != Purpose::Text).then(|| "--json".into()));
        if let Some(solver) = solver {
            // With no slash, it might be taken for a name.
            let is_bare = solver.components().count() == 1;
            let solver = Path::new(if is_bare { "." } else { "" }).join(solver);
            words.push(format!("--solver {}", quoted(&solver)));
        }
        words.join(" ")
    }
}

fn program_command(program: &Program, case: &Case, kept: &Kept) -> Option<String> {
    let (command, folder) = program.by_hand()?;
    let (shown, command) = (Shown::of(case), command.to_string_lossy());
    let sources = [&case.source].into_iter().chain(&case.options.files);
    let paths: Vec<_> = sources
        .zip([&kept.input].into_iter().chain(&kept.files))
        .collect();
    let path_of = |wanted: &Source| {
        let kept = paths
            .iter()
            .find(|(source, _)| std::ptr::eq(*source, wanted));
        let path = kept.map(|(_, path)| *path).or(wanted.path.as_ref())?;
        Some(quoted(&match folder {
            Some(_) => std::path::absolute(path).ok()?,
            None => path.clone(),
        }))
    };
    let input = path_of(shown.input)?;
    let mut steps = Vec::from_iter(folder.map(|folder| format!("cd {}", quoted(folder))));
    for (variable, file) in &shown.others {
        steps.push(format!("export {variable}={}", path_of(file)?));
    }
    for (variable, path) in [("GRELHA_INPUT", &*input), ("GRELHA_OUTPUT", "/dev/stdout")] {
        steps.extend((command.contains(variable)).then(|| format!("export {variable}={path}")));
    }
    steps.push(command.into());
    Some(format!("({}) < {input}", steps.join("; ")))
}

/// `path` as one word of a shell's command that cannot be taken for an option.
pub(super) fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') {
        format!("./{text}")
    } else {
        text.into()
    };
    shlex::try_quote(&text).expect("a path holds no NUL").into()
}
