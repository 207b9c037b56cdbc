//! What is raced on: files, folders of `.in` and `.out` pairs, stdin, and generated inputs.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use grelha_plugin::Purpose;
use grelha_plugin::abi::Operation;
use grelha_plugin::contract::Generate;

use crate::catalog::libraries_in;
use crate::failure::Failure;
use crate::options::Given;
use crate::problem::{Problem, encode};
use crate::source::Source;

/// Where an input comes from. Only one at a time is in memory, but for those that cannot be
/// read twice.
enum Place {
    File {
        input: PathBuf,
        expected: Option<PathBuf>,
    },
    Held(Rc<Source>),
}

/// One input, ready to be solved.
pub(super) struct Case {
    pub(super) source: Rc<Source>,
    /// The `.out` file beside it.
    pub(super) expected: Option<Source>,
    pub(super) request: Vec<u8>,
}

/// Generated inputs, one for each seed from the first.
pub(super) struct Random {
    pub(super) count: u32,
    pub(super) first_seed: u64,
    /// With none, the inputs are the problem's small and varied samples.
    pub(super) options: Given,
}

pub(super) struct Inputs<'a> {
    problem: &'a Problem<'a>,
    options: &'a Given,
    places: Vec<Place>,
    random: Random,
}

impl<'a> Inputs<'a> {
    /// Finds the inputs and reads each once, so that a bad one is refused before the race starts.
    pub(super) fn gather(
        problem: &'a Problem<'a>,
        options: &'a Given,
        paths: &[&PathBuf],
        random: Random,
    ) -> Result<Self, Failure> {
        let mut places = Vec::new();
        for path in paths {
            match path.metadata() {
                Ok(file) if file.is_dir() && **path != *"-" => places.extend(in_folder(path)?),
                Ok(file) if file.is_file() && !path.starts_with("/dev") && **path != *"-" => {
                    let (input, expected) = (path.into(), None);
                    places.push(Place::File { input, expected });
                }
                _ => places.push(held(Some(path))?),
            }
        }
        if paths.is_empty() && random.count == 0 {
            if io::stdin().is_terminal() {
                let failure = Failure::usage("there is nothing to race on");
                return Err(failure.hint("give files, a folder, or --random N"));
            }
            places.push(held(None)?);
        }
        let inputs = Self {
            problem,
            options,
            places,
            random,
        };
        for place in &inputs.places {
            inputs.read(place)?;
        }
        Ok(inputs)
    }

    pub(super) fn count(&self) -> usize {
        self.places.len() + self.random.count as usize
    }

    pub(super) fn cases(&self) -> impl Iterator<Item = Result<Case, Failure>> {
        let seeds =
            (0..self.random.count).map(|index| self.random.first_seed.wrapping_add(index.into()));
        let read = self.places.iter().map(|place| self.read(place));
        read.chain(seeds.map(|seed| self.case(self.generate(seed)?.into(), None)))
    }

    fn read(&self, place: &Place) -> Result<Case, Failure> {
        match place {
            Place::Held(source) => self.case(Rc::clone(source), None),
            Place::File { input, expected } => {
                let expected = expected.as_deref().map(|path| Source::read(Some(path)));
                self.case(Source::read(Some(input))?.into(), expected.transpose()?)
            }
        }
    }

    fn case(&self, source: Rc<Source>, expected: Option<Source>) -> Result<Case, Failure> {
        let request = self.problem.parse(&source, self.options, Purpose::Text)?;
        Ok(Case {
            source,
            expected,
            request,
        })
    }

    fn generate(&self, seed: u64) -> Result<Source, Failure> {
        let Given { settings, files } = &self.random.options;
        let bytes = if settings.is_empty() {
            self.problem.call(Operation::SAMPLE, &[&encode(&seed)?])?
        } else {
            let settings = settings.clone();
            let order = encode(&Generate { seed, settings })?;
            let mut parts = vec![order.as_slice()];
            parts.extend(files.iter().map(|file| file.bytes.as_slice()));
            self.problem.call(Operation::GENERATE, &parts)?
        };
        Ok(Source::made(format!("seed {seed}"), bytes))
    }
}

/// Stdin or a pipe. Its path would not give the same bytes again, so it is forgotten.
fn held(path: Option<&Path>) -> Result<Place, Failure> {
    let Source { name, bytes, .. } = Source::read(path)?;
    Ok(Place::Held(Source::made(name, bytes).into()))
}

/// The `.in` files of a folder or, if it has none, every file that might be an input.
fn in_folder(folder: &Path) -> Result<Vec<Place>, Failure> {
    let name = folder.display();
    let entries =
        fs::read_dir(folder).and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut files: Vec<PathBuf> =
        entries.map_err(|error| Failure::usage(format!("cannot read {name}: {error}")))?;
    let is_hidden = |file: &Path| {
        file.file_name()
            .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
    };
    let ends_in = |file: &Path, end: &str| {
        file.extension()
            .is_some_and(|it| it.eq_ignore_ascii_case(end))
    };
    files.retain(|file| !file.is_dir() && !is_hidden(file));
    // Shorter names first, so that 2.in comes before 10.in.
    files.sort_by_key(|file| (file.as_os_str().len(), file.clone()));
    let (outputs, mut inputs): (Vec<_>, Vec<_>) =
        files.into_iter().partition(|file| ends_in(file, "out"));
    if inputs.iter().any(|file| ends_in(file, "in")) {
        inputs.retain(|file| ends_in(file, "in"));
    } else {
        inputs.retain(|file| !ends_in(file, "md"));
        if inputs.is_empty() || !libraries_in(folder).is_empty() {
            let failure = Failure::usage(format!("there is no input in {name}"));
            return Err(failure.hint("inputs end in .in; a folder of solvers goes after --solver"));
        }
    }
    let place = |input: PathBuf| {
        let expected = outputs
            .iter()
            .find(|output| output.file_stem() == input.file_stem());
        let expected = expected.cloned();
        Place::File { input, expected }
    };
    Ok(inputs.into_iter().map(place).collect())
}
