//! The race itself: every entrant on one input after another.
//!
//! Each run is a fresh process, so nothing is remembered from one to the next, and every answer
//! is judged. Entrants take turns, so that a busy moment on the machine is shared among them.

use std::num::NonZeroU32;
use std::time::Duration;

use grelha::Observer;
use grelha_plugin::abi::Operation;

use super::entrants::Runner;
use super::inputs::Case;
use super::referee::{Difference, Doubt, Referee, Reference};
use super::replay::{self, SaveFolder};
use super::standing::{Evidence, Lap, Standing};
use super::verdict::{Fault, Verdict};
use crate::files::source::Source;
use crate::isolate::{self, Attempt, Limits, Origin};
use crate::problem::options::Given;
use crate::report::console::Console;
use crate::report::failure::Failure;

/// Unless the user says how often to repeat, an input gets this many runs,
const USUAL_RUNS: u32 = 5;
/// but none starts once the entrant has spent this long on it.
const ENOUGH: Duration = Duration::from_secs(2);

/// What the user chose.
#[derive(Clone, Copy)]
pub(crate) struct Rules<'a> {
    pub(crate) problem: &'a str,
    pub(crate) options: &'a Given,
    pub(crate) limits: Limits,
    pub(crate) repeat: Option<NonZeroU32>,
    pub(crate) inputs: usize,
}

/// Something that went wrong and is no solver's fault.
pub(crate) struct OwnFault {
    pub(crate) detail: String,
    pub(crate) evidence: Evidence,
}

/// A race under way.
pub(crate) struct Race<'a> {
    pub(crate) rules: Rules<'a>,
    pub(crate) standings: Vec<Standing>,
    pub(crate) own_faults: Vec<OwnFault>,
    /// How many inputs had a reference to judge against.
    pub(crate) judged: usize,
    referee: Referee<'a>,
    save_folder: SaveFolder,
}

/// One input, and what is known of its right answers.
struct Heat<'a> {
    source: &'a Source,
    reference: Reference,
    /// The stock answer as text, if there are programs.
    text: Vec<u8>,
}

impl<'a> Race<'a> {
    pub(crate) fn new(
        rules: Rules<'a>,
        standings: Vec<Standing>,
        referee: Referee<'a>,
        save_folder: SaveFolder,
    ) -> Self {
        Self {
            rules,
            standings,
            own_faults: Vec::new(),
            judged: 0,
            referee,
            save_folder,
        }
    }

    /// Races on every case, and sorts the standings, best first.
    pub(crate) fn run(
        &mut self,
        cases: impl Iterator<Item = Result<Case, Failure>>,
    ) -> Result<(), Failure> {
        let console = Console::prompt();
        let rounds = self.rules.repeat.map_or(USUAL_RUNS, NonZeroU32::get);
        let turns = u64::from(rounds) * self.standings.len() as u64;
        let total = turns.saturating_mul(self.rules.inputs as u64);
        for (first_turn, case) in (0..).map(|index| index * turns).zip(cases) {
            let Case {
                source,
                expected,
                request,
            } = case?;
            let show = |turn, name: &str| {
                console.progress(
                    first_turn + turn,
                    total,
                    &format!("{name} on {}", source.name),
                );
            };
            show(0, "stock");
            let Some(heat) = self.prepare(&source, expected.as_ref(), request)? else {
                continue;
            };
            self.judged += 1;
            for (turn, index) in (0..turns).zip((0..self.standings.len()).cycle()) {
                if self.is_due(&self.standings[index]) {
                    show(turn, &self.standings[index].entrant.name);
                    self.take_turn(index, &heat)?;
                }
            }
        }
        self.standings.sort_by_cached_key(|standing| {
            let time = standing.timing().map(|timing| timing.median);
            (time.is_none(), time, std::cmp::Reverse(standing.passed()))
        });
        Ok(())
    }

    /// Nothing, if a fault of ours leaves no sure answer to judge against.
    fn prepare<'s>(
        &mut self,
        source: &'s Source,
        expected: Option<&Source>,
        request: Vec<u8>,
    ) -> Result<Option<Heat<'s>>, Failure> {
        let is_program =
            |standing: &Standing| matches!(standing.entrant.runner, Runner::Program(_));
        let prepared = self.referee.solve(request).and_then(|reference| {
            if let Some(expected) = expected
                && let Some(why) = self.referee.judge_text(&reference, &expected.bytes)?
            {
                let file = &expected.name;
                return Ok(Err(format!(
                    "{file} disagrees with the stock solver (is it for other options?): {why}"
                )));
            }
            let text = self
                .standings
                .iter()
                .any(is_program)
                .then(|| self.referee.text(&reference));
            let text = text.transpose()?.unwrap_or_default();
            Ok(Ok(Heat {
                source,
                reference,
                text,
            }))
        });
        let detail = match prepared {
            Ok(Ok(heat)) => return Ok(Some(heat)),
            Ok(Err(disagreement)) => disagreement,
            Err(Doubt::Fatal(failure)) => return Err(failure),
            Err(doubt) => doubt.to_string(),
        };
        let evidence = self.evidence(source, 0);
        self.own_faults.push(OwnFault { detail, evidence });
        Ok(None)
    }

    /// Whether it has yet to run on the latest input, or should again.
    fn is_due(&self, standing: &Standing) -> bool {
        match standing.laps.get(self.judged - 1) {
            None => !standing.has_retired(),
            // Only a correct solver's times are shown.
            Some(_) if standing.verdict() != Verdict::Correct => false,
            Some(lap) => self.rules.repeat.is_some() || lap.times.iter().sum::<Duration>() < ENOUGH,
        }
    }

    fn take_turn(&mut self, index: usize, heat: &Heat<'_>) -> Result<(), Failure> {
        let runner = &self.standings[index].entrant.runner;
        let Attempt {
            reply,
            elapsed,
            peak_memory,
            log,
            ..
        } = attempt(runner, heat, self.rules.limits)?;
        let verdict = match reply.map(|answer| self.judge(runner, heat, &answer)) {
            Ok(Ok(None)) => Verdict::Correct,
            Ok(Ok(Some(detail))) => {
                let verdict = Verdict::WrongAnswer;
                self.blame(
                    index,
                    Fault {
                        verdict,
                        detail,
                        log,
                    },
                    heat.source,
                )
            }
            Err(error) => self.blame(index, Fault::of(error, log), heat.source),
            Ok(Err(Doubt::Fatal(failure))) => return Err(failure),
            Ok(Err(doubt)) => {
                let detail = format!(
                    "{doubt}, given the answer of {}",
                    self.standings[index].entrant.name
                );
                let evidence = self.evidence(heat.source, index);
                self.own_faults.push(OwnFault { detail, evidence });
                Verdict::NotJudged
            }
        };
        let standing = &mut self.standings[index];
        standing.peak_memory = standing.peak_memory.max(Some(peak_memory));
        if standing.laps.len() < self.judged {
            let (input, times) = (heat.source.name.clone(), Vec::new());
            standing.laps.push(Lap {
                input,
                verdict,
                times,
            });
        }
        let lap = &mut standing.laps[self.judged - 1];
        lap.verdict = verdict;
        lap.times
            .extend((verdict == Verdict::Correct).then_some(elapsed));
        Ok(())
    }

    fn judge(&self, runner: &Runner, heat: &Heat<'_>, answer: &[u8]) -> Result<Difference, Doubt> {
        match runner {
            // It has been judged. Working to a deadline, it might not match itself.
            Runner::Stock(_) => Ok(None),
            Runner::Library(_) => self.referee.judge_answer(&heat.reference, answer),
            Runner::Program(_) if answer == heat.text => Ok(None),
            Runner::Program(_) => self.referee.judge_text(&heat.reference, answer),
        }
    }

    fn blame(&mut self, index: usize, fault: Fault, input: &Source) -> Verdict {
        let verdict = fault.verdict;
        if self.standings[index].fault.is_none() {
            self.standings[index].fault = Some((fault, Some(self.evidence(input, index))));
        }
        verdict
    }

    fn evidence(&mut self, input: &Source, index: usize) -> Evidence {
        let Rules {
            problem, options, ..
        } = self.rules;
        let replay = self.save_folder.keep(input).map(|file| {
            let command = match &self.standings[index].entrant.runner {
                Runner::Stock(_) => replay::command(problem, &file, options, None),
                Runner::Library(path) => replay::command(problem, &file, options, Some(path)),
                Runner::Program(command) => {
                    format!("({}) < {}", command.display(), replay::quoted(&file))
                }
            };
            (file, command)
        });
        let input = input.name.clone();
        Evidence { input, replay }
    }
}

fn attempt(runner: &Runner, heat: &Heat<'_>, limits: Limits) -> Result<Attempt, Failure> {
    let solve = |plugin: &Origin| {
        isolate::call(plugin, Operation::SOLVE, &[&heat.reference.request], limits)
    };
    match runner {
        Runner::Stock(plugin) => solve(plugin),
        Runner::Library(path) => solve(&Origin::File(path.clone())),
        Runner::Program(command) => {
            // Room for another right answer, and for any amount of padding that is not absurd.
            let most_output = 8 * heat.text.len() as u64 + (1 << 20);
            let program = isolate::Program {
                command,
                folder: None,
                variables: &[],
            };
            isolate::run_program(&program, &heat.source.bytes, most_output, limits)
        }
    }
}
