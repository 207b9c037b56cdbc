//! One input with its right answer, and the running and judging of an entrant on it.
//!
//! Each run is a fresh process, so nothing is remembered from one to the next.

use std::collections::HashMap;
use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use grelha_plugin::Quality;
use grelha_plugin::abi::{Operation, Status};

use super::entrants::Runner;
use super::inputs::{Case, Kind};
use super::lap::{Cost, Lap, Merit};
use super::referee::{Doubt, Referee, Reference, Reply};
use super::verdict::{Outcome, Verdict};
use crate::isolate::{self, Attempt, Cause, Limits, Origin};
use crate::report::failure::Failure;

/// What the entrants are run for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Event {
    Race,
    /// A wrong answer may earn part of the mark.
    Grading,
}

/// What all heats share.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub(crate) problem: &'a str,
    pub(crate) event: Event,
    pub(crate) limits: Limits,
    pub(crate) referee: &'a Referee<'a>,
}

pub(super) struct Heat<'a> {
    rules: Rules<'a>,
    pub(super) case: Case,
    pub(super) reference: Reference,
    quality: Option<Quality>,
    text: OnceLock<Vec<u8>>,
    /// By the hash of the answer, since a class gives the same few again and again.
    rulings: Mutex<HashMap<u64, Ruling>>,
}

/// An input that a fault of ours leaves with no sure answer.
pub(super) struct Unfit {
    pub(super) case: Box<Case>,
    pub(super) why: Doubt,
}

/// What the referee makes of an answer.
#[derive(Clone)]
struct Ruling {
    verdict: Verdict,
    detail: String,
    mark: f64,
    merit: Option<Merit>,
}

impl Ruling {
    fn no_mark(verdict: Verdict, detail: String) -> Self {
        Self {
            verdict,
            detail,
            mark: 0.0,
            merit: None,
        }
    }
}

impl<'a> Heat<'a> {
    pub(super) fn prepare(mut case: Case, rules: Rules<'a>) -> Result<Self, Unfit> {
        let referee = rules.referee;
        let solved = (referee.solve(std::mem::take(&mut case.request))).and_then(|reference| {
            if let Some(expected) = &case.expected {
                referee.confirm(&reference, expected)?;
            }
            let quality = referee.quality(&reference, Reply::Message(&reference.answer))?;
            Ok((reference, quality))
        });
        match solved {
            Ok((reference, quality)) => Ok(Self {
                rules,
                case,
                reference,
                quality,
                text: OnceLock::new(),
                rulings: Mutex::default(),
            }),
            Err(why) => Err(Unfit {
                case: Box::new(case),
                why,
            }),
        }
    }

    /// The stock solver's answer as `run` prints it.
    pub(super) fn text(&self) -> Result<&[u8], Doubt> {
        if let Some(text) = self.text.get() {
            return Ok(text);
        }
        let text = self.rules.referee.text(&self.reference)?;
        Ok(self.text.get_or_init(|| text))
    }

    /// Runs `runner` once, and judges it.
    pub(super) fn run(&self, runner: &Runner) -> Result<Lap, Failure> {
        let (attempt, ruling) = match self.attempt(runner) {
            Ok(attempt) => {
                let ruling = self.rule_on(runner, &attempt);
                (Some(attempt), ruling)
            }
            Err(doubt) => (None, Err(doubt)),
        };
        let ruling = match ruling {
            Ok(ruling) => ruling,
            Err(doubt) => Ruling::no_mark(Verdict::NotJudged, doubt.into_words()?),
        };
        let cost = attempt.as_ref().map(|attempt| Cost {
            elapsed: attempt.elapsed,
            cpu_time: attempt.cpu_time,
            peak_memory: attempt.peak_memory,
            allocations: attempt.allocations,
        });
        Ok(Lap {
            mark: ruling.mark,
            merit: ruling.merit,
            costs: cost.into_iter().collect(),
            ..self.unrun(Outcome {
                verdict: ruling.verdict,
                detail: ruling.detail,
                log: attempt.map(|attempt| attempt.log).unwrap_or_default(),
            })
        })
    }

    /// The lap of one that could not start.
    pub(super) fn unrun(&self, outcome: Outcome) -> Lap {
        Lap {
            input: self.case.source.name.clone(),
            size: self.case.size(),
            outcome,
            mark: 0.0,
            merit: None,
            costs: Vec::new(),
            evidence: None,
        }
    }

    fn attempt(&self, runner: &Runner) -> Result<Attempt, Doubt> {
        let Rules { limits, event, .. } = self.rules;
        let request = [self.reference.request.as_slice()];
        let solve = |plugin: &Origin| isolate::call(plugin, Operation::SOLVE, &request, limits);
        Ok(match runner {
            Runner::Stock(plugin) => solve(plugin),
            Runner::Library(path) => solve(&Origin::File(path.clone())),
            Runner::Program(program) => {
                // Room for another right answer, and for any amount of padding that is not absurd.
                let most_output = 8 * self.text()?.len() as u64 + (1 << 20);
                program.run(&self.case, most_output, event == Event::Grading, limits)
            }
        }?)
    }

    fn rule_on(&self, runner: &Runner, attempt: &Attempt) -> Result<Ruling, Doubt> {
        let reply = match (&attempt.reply, runner) {
            (Err(error), _) => {
                let verdict =
                    match self.case.kind != Kind::Required && declines(runner, error.cause) {
                        true => Verdict::Skipped,
                        false => Verdict::of(error.cause),
                    };
                return Ok(Ruling::no_mark(verdict, error.detail.clone()));
            }
            (Ok(text), Runner::Program(_)) if text != self.text()? => Reply::Text(text),
            (Ok(answer), Runner::Library(_)) if *answer != self.reference.answer => {
                Reply::Message(answer)
            }
            // The stock solver has been judged. Working to a deadline, it might not match itself.
            _ => return Ok(self.right(self.quality.clone())),
        };
        let key = self.rulings().hasher().hash_one(reply);
        let known = self.rulings().get(&key).cloned();
        let ruling = known.map_or_else(|| self.judge(reply), Ok)?;
        self.rulings().insert(key, ruling.clone());
        Ok(ruling)
    }

    fn rulings(&self) -> MutexGuard<'_, HashMap<u64, Ruling>> {
        self.rulings.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn judge(&self, reply: Reply<'_>) -> Result<Ruling, Doubt> {
        let (referee, reference) = (self.rules.referee, &self.reference);
        let grelha_plugin::Verdict::Wrong(detail) = referee.judge(reference, reply)? else {
            return Ok(self.right(match self.quality {
                Some(_) => referee.quality(reference, reply)?,
                None => None,
            }));
        };
        let mark = match self.rules.event {
            Event::Grading => referee.mark(reference, reply)?,
            Event::Race => 0.0,
        };
        let verdict = match mark > 0.0 {
            true => Verdict::PartlyCorrect,
            false => Verdict::WrongAnswer,
        };
        Ok(Ruling {
            mark,
            ..Ruling::no_mark(verdict, detail)
        })
    }

    fn right(&self, quality: Option<Quality>) -> Ruling {
        let merit = |(quality, stock): (Quality, &Quality)| Merit {
            quality,
            stock_figure: stock.figure,
        };
        Ruling {
            verdict: Verdict::Correct,
            detail: String::new(),
            mark: 1.0,
            merit: quality.zip(self.quality.as_ref()).map(merit),
        }
    }
}

/// Whether it said that it would not answer, as against failing in the attempt.
fn declines(runner: &Runner, cause: Cause) -> bool {
    match (runner, cause) {
        (Runner::Library(_), Cause::Returned(status)) => status != Status::PANICKED,
        (Runner::Program(_), Cause::Exited) => true,
        _ => false,
    }
}
