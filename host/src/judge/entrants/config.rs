//! The file in which a teacher lists the programs to grade, and the building of each.

use std::path::{Path, PathBuf};
use std::time::Duration;

use glob::Pattern;
use grelha_plugin::Input;
use serde::Deserialize;
use toml::Spanned;

use super::entrant::{Entrant, Runner};
use super::program::Program;
use crate::files::source::Source;
use crate::isolate::{Attempt, Limits, Memory};
use crate::judge::verdict::{Outcome, Verdict};
use crate::report::excerpt::Excerpt;
use crate::report::failure::Failure;

/// A compiler is not held to what a run may take.
const LEAST_TIME_TO_BUILD: Duration = Duration::from_secs(30);
const LEAST_MEMORY_TO_BUILD: Memory = Memory::kibibytes(4 << 20);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Config {
    entrant: Vec<Spanned<Table>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Table {
    name: Option<String>,
    each: Option<Spanned<String>>,
    build: Option<String>,
    run: String,
}

/// A program that has yet to be built.
pub(crate) struct Entry {
    name: String,
    build: Option<String>,
    program: Program,
}

/// The programs that `file` lists.
pub(crate) fn read_config(file: &Source) -> Result<Vec<Entry>, Failure> {
    let placed = |error: grelha_plugin::Error| match error.span() {
        Some(span) => Failure::usage(error).at(Excerpt::of(&file.name, &file.bytes, span)),
        None => Failure::usage(error).concerning(&file.name),
    };
    let text = Input::new(&file.bytes).text().map_err(placed)?;
    let refuse = |bytes: std::ops::Range<usize>, why: &str| {
        placed(text.error(text.as_str().get(bytes).unwrap_or(text.end()), why))
    };
    let config: Config = toml::from_str(text.as_str())
        .map_err(|error| refuse(error.span().unwrap_or_default(), error.message()))?;

    if config.entrant.is_empty() {
        return Err(Failure::usage(format!("{} lists no entrant", file.name)));
    }
    let folder = file.file().and_then(Path::parent);
    let folder = folder.filter(|folder| !folder.as_os_str().is_empty());
    let mut entries = Vec::new();
    for table in config.entrant {
        let (place, table) = (table.span(), table.into_inner());
        let entry = |name, program| Entry {
            name,
            build: table.build.clone(),
            program,
        };
        match (&table.name, &table.each) {
            (Some(name), None) => {
                let program = Program::new(table.run.as_ref(), folder.map(Path::to_owned));
                entries.push(entry(name.clone(), program));
            }
            (None, Some(each)) => {
                let found = matching(folder, each.get_ref());
                for path in found.map_err(|why| refuse(each.span(), &why))? {
                    let name = name_of(&path);
                    entries.push(entry(name, Program::submission(table.run.as_ref(), path)?));
                }
            }
            _ => return Err(refuse(place, "an entrant has either `name` or `each`")),
        }
    }
    Ok(entries)
}

/// What `pattern` matches within `folder`, hidden files aside. It must match something.
fn matching(folder: Option<&Path>, pattern: &str) -> Result<Vec<PathBuf>, String> {
    let folder = Pattern::escape(&folder.unwrap_or(Path::new("")).to_string_lossy());
    let whole = Path::new(&folder).join(pattern);
    let found = glob::glob(&whole.to_string_lossy());
    let found = found.map_err(|error| error.msg)?.collect::<Result<_, _>>();
    let mut paths: Vec<PathBuf> = found.map_err(|error| error.to_string())?;
    let is_shown = |name: &std::ffi::OsStr| !name.as_encoded_bytes().starts_with(b".");
    paths.retain(|path| path.file_name().is_some_and(is_shown));
    match paths.is_empty() {
        true => Err("there is no such file or folder".into()),
        false => Ok(paths),
    }
}

/// A folder has no extension, whatever dots its name holds.
fn name_of(submission: &Path) -> String {
    let name = match submission.is_dir() {
        true => submission.file_name(),
        false => submission.file_stem(),
    };
    name.unwrap_or_default().to_string_lossy().into()
}

impl Entry {
    /// Builds it, for runs that will have `limits`. One that does not build is barred.
    pub(crate) fn build(self, limits: Limits) -> Result<Entrant, Failure> {
        let limits = Limits {
            time: limits.time.saturating_mul(10).max(LEAST_TIME_TO_BUILD),
            memory: limits.memory.max(LEAST_MEMORY_TO_BUILD),
            ..limits
        };
        let barred = match (self.program.take_in(), &self.build) {
            (Err(why), _) => Some(Outcome::cannot_be_loaded(why.to_string())),
            (Ok(()), None) => None,
            (Ok(()), Some(command)) => {
                let Attempt { reply, log, .. } = self.program.build(command, limits)?;
                reply.err().map(|error| Outcome {
                    verdict: Verdict::DoesNotBuild,
                    ..Outcome::of(error, log)
                })
            }
        };
        Ok(Entrant {
            barred,
            ..Entrant::new(self.name, Runner::Program(self.program))
        })
    }
}
