//! What entrants are tried on: files, folders, stdin, and generated inputs.

mod case;
mod folder;
mod generator;

use std::collections::HashSet;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use grelha_plugin::Purpose;
use grelha_plugin::abi::{Operation, Status};

use super::referee::{Doubt, Referee};
use crate::files::destination::Destination;
use crate::files::source::Source;
use crate::isolate::Cause;
use crate::problem::Problem;
use crate::problem::options::Given;
use crate::report::failure::Failure;
pub(crate) use case::{Case, Kind, Round};
use folder::Pair;
pub(crate) use generator::Generator;

/// Inputs are kept in memory up to this many bytes in all. Further files are read again in turn.
pub(super) const KEPT: usize = 64 << 20;

/// An input that has been read once, and found good.
enum Checked {
    Kept(Box<Case>),
    ToBeReadAgain(Pair),
}

/// Generated inputs, one for each seed from the first.
pub(crate) struct Random {
    pub(crate) count: u32,
    pub(crate) first_seed: u64,
    /// The options of `gen`. With none, the inputs are the problem's samples and trials.
    pub(crate) shape: Given,
}

/// Who is to meet the inputs, the stock solver aside.
#[derive(Clone, Copy)]
pub(crate) struct Field {
    pub(crate) has_libraries: bool,
    pub(crate) has_programs: bool,
}

/// Each input in its turn, read or made only then.
pub(crate) trait Rounds: Iterator<Item = Result<Round<Case>, Failure>> {}

impl<I: Iterator<Item = Result<Round<Case>, Failure>>> Rounds for I {}

pub(crate) struct Inputs<'a> {
    problem: &'a Problem<'a>,
    options: Arc<Given>,
    checked: Vec<Checked>,
    random: Random,
}

impl<'a> Inputs<'a> {
    /// Finds the inputs and reads each once, so that a bad one is refused before anyone runs. So
    /// is a `destination` that would replace one.
    pub(crate) fn gather(
        problem: &'a Problem<'a>,
        options: Given,
        paths: &[&PathBuf],
        random: Random,
        destination: &Destination,
    ) -> Result<Self, Failure> {
        let mut pairs = Vec::new();
        for &path in paths {
            if path.is_dir() && *path != *"-" {
                pairs.extend(folder::in_folder(path)?);
            } else {
                pairs.push(Pair::alone(path));
            }
        }
        if paths.is_empty() && random.count == 0 {
            if io::stdin().is_terminal() {
                let failure = Failure::usage("there is no input");
                return Err(failure.hint("give files, a folder, or --random N"));
            }
            pairs.push(Pair::alone(Path::new("-")));
        }
        destination.spare(options.files.iter().chain(&random.shape.files))?;
        let mut inputs = Self {
            problem,
            options: Arc::new(options),
            checked: Vec::new(),
            random,
        };
        inputs.checked = inputs.check(pairs, destination)?;
        Ok(inputs)
    }

    /// A file that another names is no input by itself, and so need not read as one.
    fn check(&self, pairs: Vec<Pair>, destination: &Destination) -> Result<Vec<Checked>, Failure> {
        let (mut readings, mut named, mut bytes) = (Vec::new(), HashSet::new(), 0);
        for pair in pairs {
            let identity = pair.input.canonicalize().ok();
            let case = self.read(&pair)?;
            // Its fault comes first, lest the file that it asks about be blamed for lacking ends.
            let is_an_input = case.stands_for.is_some();
            let case = match self.parse(case) {
                Err(failure) if is_an_input => return Err(failure),
                case => case,
            };
            if let Ok(case) = &case {
                destination.spare(case.sources().chain(&case.expected))?;
                let paths = case.named.iter().filter_map(|(_, file)| file.path.as_ref());
                named.extend(paths.filter_map(|path| path.canonicalize().ok()));
                bytes += case.footprint();
            }
            let checked = case.map(|case| match case.source.path {
                Some(_) if bytes > KEPT => Checked::ToBeReadAgain(pair),
                _ => Checked::Kept(Box::new(case)),
            });
            readings.push((identity, checked));
        }
        readings.retain(|(identity, _)| identity.as_ref().is_none_or(|it| !named.contains(it)));
        readings.into_iter().map(|(_, checked)| checked).collect()
    }

    pub(crate) fn count(&self) -> usize {
        self.checked.len() + self.random.count as usize
    }

    pub(crate) fn into_rounds(
        mut self,
        referee: &'a Referee<'a>,
        field: Field,
    ) -> Result<impl Rounds, Failure> {
        let (problem, options) = (self.problem, Arc::clone(&self.options));
        let (count, first_seed) = (self.random.count, self.random.first_seed);
        let shape = std::mem::take(&mut self.random.shape);
        let generator = (count > 0).then(|| Generator::new(referee, options, shape));
        let generator = generator.transpose();
        let generator = generator.map_err(|doubt| ungenerated(problem, doubt))?;

        let checked = std::mem::take(&mut self.checked);
        let files = checked.into_iter().map(move |checked| {
            let main = match checked {
                Checked::Kept(case) => *case,
                Checked::ToBeReadAgain(pair) => self.parse(self.read(&pair)?)?,
            };
            let for_programs = None;
            Ok(Round { main, for_programs })
        });
        let generated = (0..count).map_while(move |index| {
            let seed = first_seed.wrapping_add(index.into());
            let round = generate(generator.as_ref()?, seed, field);
            let refusal = |doubt| ungenerated(problem, doubt).concerning(&format!("seed {seed}"));
            Some(round.map_err(refusal))
        });
        Ok(files.chain(generated))
    }

    fn read(&self, Pair { input, expected }: &Pair) -> Result<Case, Failure> {
        let mut source = Source::read(Some(input))?;
        source.path = source.file().map(Path::to_owned);
        let expected = expected.as_deref().map(|path| Source::read(Some(path)));
        let stands_for = self.problem.ask(Operation::OPTION_OF, &[&source.bytes]);
        Ok(Case {
            expected: expected.transpose()?,
            stands_for: stands_for.unwrap_or(None),
            ..Case::new(source, &self.options)
        })
    }

    fn parse(&self, case: Case) -> Result<Case, Failure> {
        let parsed = (self.problem).parse(&case.source, &self.options, Purpose::Text);
        let parsed = parsed.map_err(|failure| failure.concerning(&case.source.name))?;
        let named = parsed.named.into_iter();
        Ok(Case {
            named: named.map(|file| (file.asked, file.source)).collect(),
            request: parsed.request,
            ..case
        })
    }
}

fn generate(generator: &Generator<'_>, seed: u64, field: Field) -> Result<Round<Case>, Doubt> {
    let main = generator.case(seed, field.has_libraries || !field.has_programs)?;
    let needs_another = field.has_programs && main.kind == Kind::Varied;
    let for_programs = needs_another.then(|| generator.case(seed, false));
    let for_programs = for_programs.transpose()?;
    Ok(Round { main, for_programs })
}

/// What the user is told when an input cannot be made.
fn ungenerated(problem: &Problem<'_>, doubt: Doubt) -> Failure {
    match doubt {
        Doubt::Fatal(failure) => failure,
        Doubt::Plugin(_, error) if error.cause == Cause::Returned(Status::BAD_INPUT) => {
            Failure::usage(error)
        }
        _ if doubt.is_unsupported() => {
            Failure::usage(format!("{} cannot generate inputs", problem.name()))
        }
        _ => Failure::failed(doubt),
    }
}
