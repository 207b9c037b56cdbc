//! Holds the public API to its release. `.ci/api` runs it.
//!
//! The API is a set of promises, one a line, which are worded so that an addition only adds lines.

mod promises;
mod spelling;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::error::Error;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

use public_api::{Builder, PublicApi};
use rustdoc_types::Crate;

use spelling::Spelling;

type Result<T> = std::result::Result<T, Box<dyn Error>>;
type Lines = BTreeSet<String>;

/// A crate as rustdoc describes it, and its public items as text.
struct Library {
    docs: Crate,
    listing: PublicApi,
}

impl Library {
    fn read(json: &Path) -> Result<Self> {
        let listing = Builder::from_rustdoc_json(json).omit_blanket_impls(true);
        Ok(Self {
            docs: serde_json::from_slice(&fs::read(json)?)?,
            listing: listing.build()?,
        })
    }
}

/// What the crates in `files` promise, with each type under a name that `released` knows.
fn list(files: &[impl AsRef<Path>], released: &Lines) -> Result<Lines> {
    let read = |file: &Path| Library::read(file).map_err(|why| format!("{file:?}: {why}").into());
    let libraries = files.iter().map(|file| read(file.as_ref()));
    let libraries = libraries.collect::<Result<Vec<_>>>()?;
    let spelling = Spelling::new(&libraries, released);
    let promises = libraries.iter().flat_map(promises::of);
    let promises = promises.map(|line| spelling.apply(&line));
    Ok(promises.chain(spelling.names()).collect())
}

/// The released promises that are no longer made.
fn broken<'a>(released: &'a Lines, current: &Lines) -> Vec<&'a String> {
    let is_kept = |line: &String| {
        current.contains(line) || current.contains(&line.replacen("pub ", "pub const ", 1))
    };
    released.iter().filter(|line| !is_kept(line)).collect()
}

fn main() -> Result<ExitCode> {
    const USAGE: &str = "usage: api check|list RELEASED.txt CRATE.json...";
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [verb, frozen, files @ ..] = arguments.as_slice() else {
        return Err(USAGE.into());
    };
    let released: Lines = fs::read_to_string(frozen)?
        .lines()
        .map(Into::into)
        .collect();
    let current = list(files, &released)?;
    match (verb.as_str(), broken(&released, &current).as_slice()) {
        ("list", _) => current.iter().for_each(|line| println!("{line}")),
        ("check", []) => println!("{} released lines of the API hold", released.len()),
        ("check", lost) => {
            eprintln!("These lines of {frozen} no longer hold. `.ci/api list` shows today's.");
            lost.iter().for_each(|line| eprintln!("- {line}"));
            return Ok(ExitCode::FAILURE);
        }
        _ => return Err(USAGE.into()),
    }
    Ok(ExitCode::SUCCESS)
}
