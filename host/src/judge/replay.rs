//! Keeps the inputs that someone failed on, and words the command that fails on them again.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use grelha_plugin::contract::Value;

use crate::files::source::Source;
use crate::problem::options::Given;
use crate::report::console::say;

/// Where inputs that are not files are saved. The folder is made when it is first needed.
pub(crate) struct SaveFolder {
    folder: Option<PathBuf>,
    problem: String,
}

impl SaveFolder {
    /// Without a `folder`, a new one is made among the system's temporary files.
    pub(crate) fn new(folder: Option<PathBuf>, problem: &str) -> Self {
        let problem = problem.into();
        Self { folder, problem }
    }

    /// A file that holds `input`. Failing to save one is no reason to lose a race's results.
    pub(crate) fn keep(&mut self, input: &Source) -> Option<PathBuf> {
        let warn =
            |error: &io::Error| say(format_args!("warning: cannot save {}: {error}", input.name));
        input
            .path
            .clone()
            .or_else(|| self.save(input).inspect_err(warn).ok())
    }

    fn save(&mut self, input: &Source) -> io::Result<PathBuf> {
        let folder = match &self.folder {
            Some(folder) => folder,
            None => self
                .folder
                .insert(tempfile::Builder::new().prefix("grelha-").tempdir()?.keep()),
        };
        fs::create_dir_all(folder)?;
        let words = input
            .name
            .split(|letter: char| !letter.is_ascii_alphanumeric());
        let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
        let stem = format!("{}-{}", self.problem, words.join("-"));
        // An earlier race may have left another input under the same name.
        let mut path = folder.join(format!("{stem}.in"));
        for copy in 2.. {
            match fs::read(&path) {
                Ok(bytes) if bytes == input.bytes => return Ok(path),
                Ok(_) => path = folder.join(format!("{stem}.{copy}.in")),
                Err(_) => break,
            }
        }
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(&input.bytes)?;
        draft.persist_noclobber(&path)?;
        Ok(path)
    }
}

/// The `grelha run` that gives `input` to `solver`, or to the stock solver.
pub(crate) fn command(
    problem: &str,
    input: &Path,
    options: &Given,
    solver: Option<&Path>,
) -> String {
    let mut words = vec![format!("grelha run {problem}"), quoted(input)];
    let mut files = options.files.iter();
    for setting in &options.settings {
        words.push(format!("--{}", setting.name));
        words.extend(match &setting.value {
            Value::Whole(number) => Some(number.to_string()),
            Value::Real(number) => Some(number.to_string()),
            Value::Choice(word) => Some(word.clone()),
            Value::Cell(cell) => Some(format!("{},{}", cell.row.0, cell.col.0)),
            Value::Pair([a, b]) => Some(format!("{a},{b}")),
            Value::Signed(number) => Some(number.to_string()),
            Value::File => files
                .next()
                .map(|file| file.path.as_deref().map_or("-".into(), quoted)),
            _ => None,
        });
    }
    if let Some(solver) = solver {
        // With no slash, it might be taken for a name.
        let is_bare = solver.components().count() == 1;
        let solver = if is_bare {
            &Path::new(".").join(solver)
        } else {
            solver
        };
        words.push(format!("--solver {}", quoted(solver)));
    }
    words.join(" ")
}

/// `path` as one word of a shell's command that cannot be taken for an option.
pub(crate) fn quoted(path: &Path) -> String {
    let text = path.to_string_lossy();
    let text = if text.starts_with('-') {
        format!("./{text}")
    } else {
        text.into()
    };
    shlex::try_quote(&text).expect("a path holds no NUL").into()
}
