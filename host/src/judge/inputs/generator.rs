//! Generated inputs: what `gen` writes, or the problem's samples with two of its trials after each.

use std::sync::Arc;

use grelha_plugin::Trial;
use grelha_plugin::abi::Operation;
use grelha_plugin::contract::{Generate, Parse};

use super::case::{Case, Kind};
use crate::files::source::Source;
use crate::judge::referee::{Doubt, Referee};
use crate::problem::encode;
use crate::problem::options::Given;

const PART: &str = "the generator";
/// The trials that follow each sample.
const TRIALS_EACH: u64 = 2;
/// How many samples a check takes.
const CHECKED_SAMPLES: u64 = Trial::CHECKED / TRIALS_EACH;

pub(crate) struct Generator<'a> {
    referee: &'a Referee<'a>,
    /// The options that the user gave for reading the inputs,
    options: Arc<Given>,
    /// and for making them.
    shape: Given,
    has_trials: bool,
}

impl<'a> Generator<'a> {
    pub(crate) fn new(
        referee: &'a Referee<'a>,
        options: Arc<Given>,
        shape: Given,
    ) -> Result<Self, Doubt> {
        let has_trials = shape.settings.is_empty() && trial(referee, 0)?.is_some();
        Ok(Self {
            referee,
            options,
            shape,
            has_trials,
        })
    }

    /// How many seeds it takes to cover the problem.
    pub(crate) fn checked_seeds(&self) -> u64 {
        CHECKED_SAMPLES + u64::from(self.has_trials) * Trial::CHECKED
    }

    /// Whether `seed` gives a sample, and not a trial.
    pub(crate) fn is_sample(&self, seed: u64) -> bool {
        !self.has_trials || seed.is_multiple_of(TRIALS_EACH + 1)
    }

    /// The input of `seed`. One with options of its own comes only if they `may_vary` and the user
    /// gave none: otherwise a sample stands in.
    pub(crate) fn case(&self, seed: u64, may_vary: bool) -> Result<Case, Doubt> {
        let name = format!("seed {seed}");
        let samples_before = seed / (TRIALS_EACH + 1);
        let trial = match self.is_sample(seed) {
            true => None,
            false => trial(self.referee, seed - samples_before - 1)?,
        };
        let may_vary = may_vary && self.options.settings.is_empty();
        let mut case = match trial {
            Some(trial) if may_vary || !trial.has_options() => self.of_trial(name, trial),
            Some(_) => self.plain(name, !seed)?,
            None if self.has_trials => self.plain(name, samples_before)?,
            None => self.plain(name, seed)?,
        };
        case.request = self.parse(&case)?;
        Ok(case)
    }

    fn plain(&self, name: String, seed: u64) -> Result<Case, Doubt> {
        let Given { settings, files } = &self.shape;
        let (operation, order) = if settings.is_empty() {
            (Operation::SAMPLE, encode(&seed)?)
        } else {
            let settings = settings.clone();
            (Operation::GENERATE, encode(&Generate { seed, settings })?)
        };
        let mut parts = vec![order.as_slice()];
        parts.extend(files.iter().map(|file| file.bytes.as_slice()));
        let input = self.referee.call(PART, operation, &parts)?;
        Ok(Case::new(Source::made(name, input), &self.options))
    }

    fn of_trial(&self, name: String, trial: Trial) -> Case {
        let made = |bytes| Source::made(&name, bytes);
        let (kind, options) = if trial.has_options() {
            let files = trial.files.into_iter().map(made).collect();
            let settings = trial.settings;
            (Kind::Varied, &Arc::new(Given { settings, files }))
        } else if trial.is_large {
            (Kind::Large, &self.options)
        } else {
            (Kind::Required, &self.options)
        };
        let named = trial.named.into_iter();
        Case {
            purpose: trial.purpose,
            named: named.map(|(asked, bytes)| (asked, made(bytes))).collect(),
            kind,
            ..Case::new(made(trial.input), options)
        }
    }

    fn parse(&self, case: &Case) -> Result<Vec<u8>, Doubt> {
        let (purpose, settings) = (case.purpose, case.options.settings.clone());
        let how = encode(&Parse { purpose, settings })?;
        let mut parts = vec![how.as_slice(), &case.source.bytes];
        parts.extend(case.options.files.iter().map(|file| &file.bytes[..]));
        let named = case.named.iter();
        let named = named.map(|(asked, file)| (asked.as_str(), &file.bytes[..]));
        self.referee.parse(&parts, &Vec::from_iter(named))
    }
}

fn trial(referee: &Referee<'_>, seed: u64) -> Result<Option<Trial>, Doubt> {
    referee.ask_if_able(PART, Operation::TRIAL, &[&encode(&seed)?])
}
