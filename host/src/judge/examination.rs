//! The calls that a loaded library is put through.

use std::time::Duration;

use grelha::Observer;
use grelha_plugin::Purpose;
use grelha_plugin::abi::{Operation, Status};
use grelha_plugin::contract::Parse;

use super::damage::{self, Damaged};
use super::referee::{Doubt, Referee, Reference};
use super::replay::{self, SaveFolder};
use super::verdict::{Fault, Verdict};
use crate::catalog::Found;
use crate::files::source::Source;
use crate::isolate::{self, Attempt, Cause, ChildError, Limits};
use crate::problem::encode;
use crate::problem::options::Given;
use crate::report::console::Console;
use crate::report::failure::Failure;

/// How many generated inputs are tried.
const SAMPLES: u64 = 24;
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
    referee: Referee<'a>,
    limits: Limits,
    /// The longest so far, which has the most in it to damage.
    request: Option<Vec<u8>>,
}

impl<'a> Examination<'a> {
    pub(crate) fn new(library: &'a Found, problem: &'a Found, limits: Limits) -> Self {
        Self {
            library,
            problem,
            referee: Referee::new(&problem.origin, limits),
            limits,
            request: None,
        }
    }

    fn call(&self, operation: Operation, parts: &[&[u8]]) -> Result<Attempt, Failure> {
        isolate::call(&self.library.origin, operation, parts, self.limits)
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

    pub(crate) fn answers(&mut self) -> Result<Finding, Failure> {
        let console = Console::prompt();
        let mut save_folder = SaveFolder::new(None, &self.problem.description.problem);
        for seed in 0..SAMPLES {
            console.progress(seed, SAMPLES, "generated inputs");
            let input =
                match self
                    .referee
                    .call("the generator", Operation::SAMPLE, &[&encode(&seed)?])
                {
                    Ok(bytes) => Source::made(format!("seed {seed}"), bytes),
                    Err(Doubt::Plugin(
                        _,
                        ChildError {
                            cause: Cause::Returned(Status::UNSUPPORTED),
                            ..
                        },
                    )) => {
                        return Ok(Finding::Skipped("the problem generates no inputs".into()));
                    }
                    Err(doubt) => {
                        return Ok(Finding::broken(self.own_fault(doubt, seed)?, String::new()));
                    }
                };
            let (detail, log) = match self.answer(&input) {
                Ok(None) => continue,
                Ok(Some(Fault {
                    verdict,
                    detail,
                    log,
                })) => (
                    format!("{} on {}: {detail}", verdict.words(), input.name),
                    log,
                ),
                Err(doubt) => (self.own_fault(doubt, seed)?, String::new()),
            };
            let replay = save_folder.keep(&input).map(|file| self.replay(&file));
            return Ok(Finding::Broken(Breach {
                detail,
                log,
                replay,
            }));
        }
        Ok(Finding::Kept(format!(
            "right on {SAMPLES} generated inputs"
        )))
    }

    fn answer(&mut self, input: &Source) -> Result<Option<Fault>, Doubt> {
        let (purpose, settings) = (Purpose::Text, Vec::new());
        let how = encode(&Parse { purpose, settings })?;
        let request = self
            .referee
            .call("the reader", Operation::PARSE, &[&how, &input.bytes])?;
        if self
            .request
            .as_ref()
            .is_none_or(|longest| longest.len() < request.len())
        {
            self.request = Some(request.clone());
        }
        let reference = self.referee.solve(request)?;
        if self.library.is_problem() {
            return self.own_text(&reference);
        }
        let Attempt { reply, log, .. } = self.call(Operation::SOLVE, &[&reference.request])?;
        Ok(match reply {
            Ok(answer) => self
                .referee
                .judge_answer(&reference, &answer)?
                .map(|why| wrong(why, log)),
            Err(error) => Some(Fault::of(error, log)),
        })
    }

    /// A problem must accept the text that it writes itself.
    fn own_text(&self, reference: &Reference) -> Result<Option<Fault>, Doubt> {
        let difference = self
            .referee
            .judge_text(reference, &self.referee.text(reference)?)?;
        let refused = |why| {
            wrong(
                format!("its checker refuses its own text: {why}"),
                String::new(),
            )
        };
        Ok(difference.map(refused))
    }

    fn own_fault(&self, doubt: Doubt, seed: u64) -> Result<String, Failure> {
        match doubt {
            Doubt::Fatal(failure) => Err(failure),
            _ if self.library.is_problem() => Ok(format!("on seed {seed}, {doubt}")),
            _ => Ok(format!(
                "our fault, not the library's: on seed {seed}, {doubt}"
            )),
        }
    }

    fn replay(&self, input: &std::path::Path) -> String {
        let (problem, library) = (
            &self.problem.description.problem,
            self.library.origin.path(),
        );
        if !self.library.is_problem() {
            return replay::command(problem, input, &Given::default(), library);
        }
        let folder =
            library.and_then(|path| Some(std::path::absolute(path).ok()?.parent()?.to_owned()));
        let command = replay::command(problem, input, &Given::default(), None);
        format!(
            "{command} --plugin-dir {}",
            replay::quoted(&folder.unwrap_or_default())
        )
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
                    let Fault {
                        verdict, detail, ..
                    } = Fault::of(error, String::new());
                    format!("{} on {}: {detail}", verdict.words(), damaged.what)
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

fn wrong(detail: String, log: String) -> Fault {
    let verdict = Verdict::WrongAnswer;
    Fault {
        verdict,
        detail,
        log,
    }
}
