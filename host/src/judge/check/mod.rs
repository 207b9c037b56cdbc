//! The calls that a loaded library is put through.

mod damage;

use std::sync::Arc;
use std::time::Duration;

use grelha::Observer;
use grelha_plugin::Purpose;
use grelha_plugin::abi::{Operation, Status};

use super::entrants::Runner;
use super::heat::{Event, Heat, Rules, Unfit};
use super::inputs::{Case, Generator};
use super::referee::{Doubt, Referee, Reply};
use super::replay::{self, SaveFolder};
use super::verdict::{Outcome, Verdict};
use crate::catalog::Found;
use crate::isolate::{self, Attempt, Cause, ChildError, Limits};
use crate::problem::options::Given;
use crate::report::console::Console;
use crate::report::failure::Failure;
use damage::Damaged;

/// An altered request that the stock solver has not refused by now is taken for a sound one.
const TIME_TO_REFUSE: Duration = Duration::from_secs(1);
/// No version of the contract will give this number a meaning.
const UNKNOWN: Operation = Operation(u32::MAX);

/// How one part of the check went. Its text is not yet harmless.
pub(crate) enum Finding {
    Kept(String),
    Broken(Breach),
    /// It could not be tested, which is not the library's fault.
    Skipped(String),
}

pub(crate) struct Breach {
    pub(crate) detail: String,
    /// What the library printed meanwhile.
    pub(crate) log: String,
    pub(crate) replay: Option<String>,
}

impl Finding {
    pub(crate) fn broken(detail: impl ToString, log: String) -> Self {
        Self::Broken(Breach {
            detail: detail.to_string(),
            log,
            replay: None,
        })
    }
}

pub(crate) struct Examination<'a> {
    library: &'a Found,
    problem: &'a Found,
    rules: Rules<'a>,
    /// The longest sample's so far, which has the most in it to damage.
    request: Option<Vec<u8>>,
}

impl<'a> Examination<'a> {
    pub(crate) fn new(
        library: &'a Found,
        problem: &'a Found,
        referee: &'a Referee<'a>,
        limits: Limits,
    ) -> Self {
        let rules = Rules {
            problem: &problem.description.problem,
            event: Event::Race,
            limits,
            referee,
        };
        Self {
            library,
            problem,
            rules,
            request: None,
        }
    }

    fn call(&self, operation: Operation, parts: &[&[u8]]) -> Result<Attempt, Failure> {
        isolate::call(&self.library.origin, operation, parts, self.rules.limits)
    }

    pub(crate) fn unknown_operation(&self) -> Result<Finding, Failure> {
        let Attempt { reply, log, .. } = self.call(UNKNOWN, &[])?;
        Ok(match reply {
            Err(error) if error.cause == Cause::Returned(Status::UNSUPPORTED) => {
                Finding::Kept("it answers \"unsupported\"".into())
            }
            Err(error) => {
                Finding::broken(format!("it must answer \"unsupported\", not: {error}"), log)
            }
            Ok(_) => Finding::broken("it must answer \"unsupported\", not \"done\"", log),
        })
    }

    /// How its answers are, and then which inputs it declined, if any.
    pub(crate) fn answers(&mut self) -> Result<Vec<Finding>, Failure> {
        let console = Console::prompt();
        let generator = match Generator::new(self.rules.referee, Arc::default(), Given::default()) {
            Ok(generator) => generator,
            Err(doubt) => return Ok(vec![self.own_fault(doubt, "seed 1", None)?]),
        };
        let (seeds, mut declined) = (generator.checked_seeds(), Vec::new());
        for seed in 0..seeds {
            console.progress(seed, seeds, "generated inputs");
            let case = match generator.case(seed, true) {
                Ok(case) => case,
                Err(doubt) if doubt.is_unsupported() => {
                    let why = "the problem generates no inputs";
                    return Ok(vec![Finding::Skipped(why.into())]);
                }
                Err(doubt) => {
                    return Ok(vec![self.own_fault(
                        doubt,
                        &format!("seed {seed}"),
                        None,
                    )?]);
                }
            };
            let longest = self.request.as_ref().map(Vec::len);
            if generator.is_sample(seed) && longest < Some(case.request.len()) {
                self.request = Some(case.request.clone());
            }
            match self.answer(case)? {
                None => {}
                Some(Finding::Skipped(why)) => declined.push(why),
                Some(breach) => return Ok(vec![breach]),
            }
        }
        let right = seeds - declined.len() as u64;
        let mut findings = vec![Finding::Kept(format!("right on {right} generated inputs"))];
        findings.extend(declined.first().map(|first| {
            Finding::Skipped(format!("it declined {}, such as {first}", declined.len()))
        }));
        Ok(findings)
    }

    /// Nothing, if it is right on `case`.
    fn answer(&self, case: Case) -> Result<Option<Finding>, Failure> {
        let name = case.source.name.clone();
        let heat = match Heat::prepare(case, self.rules) {
            Ok(heat) => heat,
            Err(Unfit { case, why }) => {
                return self
                    .own_fault(why, &name, self.replay(&case, || None))
                    .map(Some);
            }
        };
        let replay = || self.replay(&heat.case, || heat.text().ok());
        let Outcome {
            verdict,
            detail,
            log,
        } = match self.solver() {
            Some(solver) => heat.run(&solver)?.outcome,
            None => {
                let refusal = self.accepts_own_text(&heat).err();
                return refusal
                    .map(|doubt| self.own_fault(doubt, &name, replay()))
                    .transpose();
            }
        };
        Ok(Some(match verdict {
            Verdict::Correct => return Ok(None),
            Verdict::Skipped => Finding::Skipped(format!("{name}: {detail}")),
            Verdict::NotJudged => self.own_fault(Doubt::Disputed(detail), &name, replay())?,
            _ => Finding::Broken(Breach {
                detail: format!("{} on {name}: {detail}", verdict.words()),
                log,
                replay: replay(),
            }),
        }))
    }

    /// The library as an entrant, unless it is a problem and so its own judge.
    fn solver(&self) -> Option<Runner> {
        let path = (self.library.origin.path()).filter(|_| !self.library.is_problem());
        path.map(|path| Runner::Library(path.into()))
    }

    fn accepts_own_text(&self, heat: &Heat<'_>) -> Result<(), Doubt> {
        if heat.case.purpose != Purpose::Text {
            return Ok(());
        }
        match (self.rules.referee).judge(&heat.reference, Reply::Text(heat.text()?))? {
            grelha_plugin::Verdict::Correct => Ok(()),
            grelha_plugin::Verdict::Wrong(why) => Err(Doubt::Disputed(format!(
                "its checker refuses its own text: {why}"
            ))),
        }
    }

    /// The finding when the problem fails, whether or not that is the library.
    fn own_fault(
        &self,
        doubt: Doubt,
        input: &str,
        replay: Option<String>,
    ) -> Result<Finding, Failure> {
        let whose = match self.library.is_problem() {
            true => "",
            false => "our fault, not the library's: ",
        };
        Ok(Finding::Broken(Breach {
            detail: format!("{whose}on {input}, {}", doubt.into_words()?),
            log: String::new(),
            replay,
        }))
    }

    fn replay<'t>(&self, case: &Case, answer: impl FnOnce() -> Option<&'t [u8]>) -> Option<String> {
        let (mut save_folder, solver) = (SaveFolder::new(None, self.rules.problem), self.solver());
        let command = save_folder
            .evidence(case, answer, solver.as_ref())?
            .command?;
        if solver.is_some() {
            return Some(command);
        }
        let library = std::path::absolute(self.library.origin.path()?).ok()?;
        let folder = replay::quoted(library.parent()?);
        Some(format!("{command} --plugin-dir {folder}"))
    }

    pub(crate) fn damaged_requests(&self) -> Result<Finding, Failure> {
        let Some(request) = &self.request else {
            return Ok(Finding::Skipped("there is no request to damage".into()));
        };
        let mut trials = damage::broken(request);
        for altered in damage::altered(request) {
            let limits = Limits {
                time: TIME_TO_REFUSE,
                ..Limits::USUAL
            };
            let stock = isolate::call(
                &self.problem.origin,
                Operation::SOLVE,
                &parts(&altered),
                limits,
            )?;
            let must_be_refused = stock.reply.is_err_and(|error| match error.cause {
                Cause::Returned(Status::FAILED) => true,
                // A problem has no other to be compared with, but it must not die.
                Cause::Returned(Status::PANICKED) | Cause::Crashed(_) | Cause::Exited => {
                    self.library.is_problem()
                }
                _ => false,
            });
            trials.extend(must_be_refused.then_some(altered));
        }
        for damaged in &trials {
            let Attempt { reply, log, .. } = self.call(Operation::SOLVE, &parts(damaged))?;
            let detail = match reply {
                Ok(_) => format!("it answered {}, which it must refuse", damaged.what),
                Err(ChildError {
                    cause: Cause::Returned(Status::FAILED | Status::BAD_INPUT),
                    ..
                }) => continue,
                Err(error) => {
                    let verdict = Verdict::of(error.cause).words();
                    format!("{verdict} on {}: {error}", damaged.what)
                }
            };
            return Ok(Finding::broken(detail, log));
        }
        Ok(Finding::Kept(format!(
            "a clean error for each of {}",
            trials.len()
        )))
    }
}

fn parts(damaged: &Damaged) -> Vec<&[u8]> {
    damaged.request.as_deref().into_iter().collect()
}
