//! What is raced on: files, folders of `.in` and `.out` pairs, stdin, and generated inputs.

use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use grelha_plugin::Purpose;
use grelha_plugin::abi::Operation;
use grelha_plugin::contract::Generate;

use crate::catalog::libraries_in;
use crate::files::source::Source;
use crate::problem::options::Given;
use crate::problem::{Problem, encode};
use crate::report::failure::Failure;

/// Files are kept in memory up to this many bytes in all. The rest are read again in their turn.
const KEPT: usize = 64 << 20;

/// An input file, and the `.out` file beside it.
struct Pair {
    input: PathBuf,
    expected: Option<PathBuf>,
}

/// An input that has been read once, and found good.
enum Checked {
    Kept(Case),
    ToBeReadAgain(Pair),
}

/// One input, ready to be solved.
pub(crate) struct Case {
    pub(crate) source: Source,
    /// The `.out` file beside it.
    pub(crate) expected: Option<Source>,
    pub(crate) request: Vec<u8>,
}

/// Generated inputs, one for each seed from the first.
pub(crate) struct Random {
    pub(crate) count: u32,
    pub(crate) first_seed: u64,
    /// With none, the inputs are the problem's small and varied samples.
    pub(crate) options: Given,
}

pub(crate) struct Inputs<'a> {
    problem: &'a Problem<'a>,
    options: &'a Given,
    checked: Vec<Checked>,
    random: Random,
}

impl<'a> Inputs<'a> {
    /// Finds the inputs and reads each once, so that a bad one is refused before the race starts.
    pub(crate) fn gather(
        problem: &'a Problem<'a>,
        options: &'a Given,
        paths: &[&PathBuf],
        random: Random,
    ) -> Result<Self, Failure> {
        if paths.is_empty() && random.count == 0 && io::stdin().is_terminal() {
            let failure = Failure::usage("there is nothing to race on");
            return Err(failure.hint("give files, a folder, or --random N"));
        }
        let mut pairs = Vec::new();
        for &path in paths {
            if path.is_dir() && *path != *"-" {
                pairs.extend(in_folder(path)?);
            } else {
                pairs.push(Pair::alone(path));
            }
        }
        if paths.is_empty() && random.count == 0 {
            pairs.push(Pair::alone(Path::new("-")));
        }
        let mut inputs = Self {
            problem,
            options,
            checked: Vec::new(),
            random,
        };
        let mut bytes = 0;
        for pair in pairs {
            let case = inputs.read(&pair)?;
            bytes += case.bytes();
            inputs.checked.push(match case.source.path {
                Some(_) if bytes > KEPT => Checked::ToBeReadAgain(pair),
                _ => Checked::Kept(case),
            });
        }
        Ok(inputs)
    }

    pub(crate) fn count(&self) -> usize {
        self.checked.len() + self.random.count as usize
    }

    pub(crate) fn into_cases(mut self) -> impl Iterator<Item = Result<Case, Failure>> {
        let mut checked = std::mem::take(&mut self.checked).into_iter();
        let Random {
            count, first_seed, ..
        } = self.random;
        let mut seeds = (0..count).map(move |index| first_seed.wrapping_add(index.into()));
        std::iter::from_fn(move || match checked.next() {
            Some(Checked::Kept(case)) => Some(Ok(case)),
            Some(Checked::ToBeReadAgain(pair)) => Some(self.read(&pair)),
            None => seeds
                .next()
                .map(|seed| self.case(self.generate(seed)?, None)),
        })
    }

    fn read(&self, Pair { input, expected }: &Pair) -> Result<Case, Failure> {
        let mut source = Source::read(Some(input))?;
        // The path of a pipe, or of one of our own descriptors, will not give the same bytes again.
        source
            .path
            .take_if(|path| !path.is_file() || path.starts_with("/dev"));
        let expected = expected.as_deref().map(|path| Source::read(Some(path)));
        self.case(source, expected.transpose()?)
    }

    fn case(&self, source: Source, expected: Option<Source>) -> Result<Case, Failure> {
        let request = self.problem.parse(&source, self.options, Purpose::Text);
        let request = request
            .map_err(|failure| failure.concerning(&source.name))?
            .request;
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

impl Case {
    fn bytes(&self) -> usize {
        let expected = self.expected.as_ref().map_or(0, |file| file.bytes.len());
        self.source.bytes.len() + expected + self.request.len()
    }
}

impl Pair {
    fn alone(input: &Path) -> Self {
        let (input, expected) = (input.into(), None);
        Self { input, expected }
    }
}

/// Sorts `2.in` before `10.in`, by padding every number to one width.
fn natural_order(file: &Path) -> Vec<u8> {
    let name = file.as_os_str().as_encoded_bytes();
    let mut key = Vec::new();
    for run in name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()) {
        if run[0].is_ascii_digit() {
            key.resize(key.len() + 20usize.saturating_sub(run.len()), b'0');
        }
        key.extend(run);
    }
    key
}

/// The `.in` files of a folder or, if it has none, every file that might be an input.
fn in_folder(folder: &Path) -> Result<Vec<Pair>, Failure> {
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
    files.sort_by_cached_key(|file| natural_order(file));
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
    let pair = |input: PathBuf| {
        let expected = outputs
            .iter()
            .find(|output| output.file_stem() == input.file_stem());
        let expected = expected.cloned();
        Pair { input, expected }
    };
    Ok(inputs.into_iter().map(pair).collect())
}
