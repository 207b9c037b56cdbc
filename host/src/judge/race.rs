//! A race: every entrant on one input after another, several times over.
//!
//! Entrants take turns, one at a time, so that a busy moment on the machine is shared among them.

use std::num::NonZeroU32;
use std::time::Duration;

use grelha::Observer;

use super::heat::Heat;
use super::inputs::Rounds;
use super::results::Results;
use super::standing::Standing;
use super::verdict::Verdict;
use crate::report::console::Console;
use crate::report::failure::Failure;

/// Unless the user says how often to repeat, an input gets this many runs,
const USUAL_RUNS: u32 = 5;
/// but none starts once the entrant has spent this long on it.
const ENOUGH: Duration = Duration::from_secs(2);

pub(crate) fn run(
    results: &mut Results<'_>,
    rounds: impl Rounds,
    repeat: Option<NonZeroU32>,
) -> Result<(), Failure> {
    let (console, rules, entrants) = (Console::prompt(), results.rules, results.standings.len());
    let turns = u64::from(repeat.map_or(USUAL_RUNS, NonZeroU32::get)) * entrants as u64;
    let total = turns.saturating_mul(results.inputs as u64);
    for (first_turn, round) in (0..).map(|index| index * turns).zip(rounds) {
        let round = round?;
        let input = round.main.source.name.clone();
        let show = |turn, name: &str| {
            console.progress(first_turn + turn, total, &format!("{name} on {input}"));
        };
        show(0, "stock");
        let number = results.judged.len();
        let Some(round) = results.admit(round.try_map(|case| Heat::prepare(case, rules)))? else {
            continue;
        };
        for (turn, index) in (0..turns).zip((0..entrants).cycle()) {
            let standing = &results.standings[index];
            if is_due(standing, number, repeat.is_some()) {
                show(turn, &standing.entrant.name);
                let heat = round.met_by(standing.entrant.runner.is_program());
                let lap = heat.run(&standing.entrant.runner)?;
                results.record(index, number, heat, lap);
            }
        }
    }
    Ok(())
}

/// Whether it has yet to run in `round`, or should again.
fn is_due(standing: &Standing, round: usize, must_repeat: bool) -> bool {
    let Some(lap) = standing.laps.get(round) else {
        let has_retired = (standing.laps.last()).is_some_and(|lap| lap.verdict().is_final());
        return standing.entrant.barred.is_none() && !has_retired;
    };
    let spent: Duration = lap.costs.iter().map(|cost| cost.elapsed).sum();
    // Only a correct solver's times are ranked.
    lap.verdict() == Verdict::Correct
        && standing.verdict() == Verdict::Correct
        && (must_repeat || spent < ENOUGH)
}
