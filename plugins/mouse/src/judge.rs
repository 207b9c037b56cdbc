//! Judges another's answer. Any fastest run is right, so a run is walked and timed, not compared.

use grelha_core::Heading;
use grelha_core::mouse::{self, Answer, Request};
use grelha_plugin::abi::Status;
use grelha_plugin::text::quoted;
use grelha_plugin::{Error, Input, Result, Verdict, zeroed};

use crate::report::{EXPLORED, UNREACHABLE};
use crate::solved::{self, Exploration, Run, Solved};

/// Fails with what is wrong with an answer.
macro_rules! wrong {
    ($($why:tt)*) => {
        Err(Error::failed(format_args!($($why)*)))
    };
}

/// What is wrong, if a check failed for that reason and not for lack of memory.
fn fault(checked: Result<()>) -> Result<Option<String>> {
    match checked {
        Err(wrong) if wrong.status() == Status::FAILED => Ok(Some(wrong.to_string())),
        other => other.map(|()| None),
    }
}

pub(crate) fn answer(
    request: &Request<'_>,
    reference: &Solved,
    answer: &Answer<'_>,
) -> Result<Verdict> {
    let checked = Solved::new(request, answer).and_then(|Solved { run, exploration }| {
        check_time(run.as_ref(), reference)?;
        exploration.map_or(Ok(()), |it| check_proof(request, run.as_ref(), &it))
    });
    Ok(fault(checked)?.map_or(Verdict::Correct, Verdict::Wrong))
}

pub(crate) fn printed(
    request: &Request<'_>,
    reference: &Solved,
    printed: Input<'_>,
) -> Result<Verdict> {
    Verdict::of_printed(printed, |text| {
        fault(check_lines(request, reference, text.lines()))
    })
}

fn check_time(run: Option<&Run>, reference: &Solved) -> Result<()> {
    let [time, best] = [run, reference.run.as_ref()].map(|run| Some(run?.time));
    match (time, best) {
        (None, Some(best)) => wrong!("it finds no run, but there is one that takes {best}"),
        (Some(time), Some(best)) if time != best => {
            wrong!("the run takes {time}, but the fastest takes {best}")
        }
        _ => Ok(()),
    }
}

/// The mouse must have seen enough to know its answer.
fn check_proof(request: &Request<'_>, run: Option<&Run>, exploration: &Exploration) -> Result<()> {
    if let Some(run) = run {
        if !request
            .goals
            .iter()
            .any(|goal| exploration.visited.get(goal))
        {
            return wrong!("the exploration reaches no goal");
        }
        let mut ways = solved::path(request, &run.moves, "run")?
            .into_iter()
            .zip(&run.moves);
        if let Some((cell, way)) = ways.find(|&(cell, &way)| !exploration.has_seen(cell, way)) {
            return wrong!(
                "the run goes {} from {cell}, a way that it never saw",
                way.letter()
            );
        }
    }
    let hoped = solved::maze(request, |cell, side, is_open| {
        is_open || !exploration.has_seen(cell, side)
    })?;
    let times = request.times.unpack().map_err(Error::bad_input)?;
    let (goals, mut words) = (
        Vec::from_iter(request.goals),
        zeroed(mouse::solve_words(request))?,
    );
    let bound = mouse::fastest_run(&hoped, request.start, &goals, &times, &mut words);
    match bound.map_err(Error::bad_input)?.map(|bound| bound.cost) {
        Some(bound) if run.is_none_or(|run| bound < run.time) => {
            wrong!("it stops exploring while the walls that it saw allow a run of {bound}")
        }
        _ => Ok(()),
    }
}

fn check_lines<'t>(
    request: &Request<'_>,
    reference: &Solved,
    lines: impl Iterator<Item = &'t str>,
) -> Result<()> {
    // Empty lines are skipped, so only its first word tells the last line from the others.
    let mut lines = lines.peekable();
    let mut next = || {
        lines
            .next_if(|line| !line.starts_with(EXPLORED))
            .unwrap_or("")
    };
    match (next(), &reference.run) {
        (UNREACHABLE, _) => check_time(None, reference)?,
        (line, None) => return wrong!("there is no run, but it gives {}", quoted(line)),
        (time, Some(_)) => {
            check_time(Some(&read_run(request, [time, next(), next()])?), reference)?
        }
    }
    if request.explore {
        check_counts(request, lines.next().unwrap_or(""))?;
    }
    match lines.next() {
        Some(line) => wrong!("expected the end after the answer, found {}", quoted(line)),
        None => Ok(()),
    }
}

fn read_run(request: &Request<'_>, [time, letters, legs]: [&str; 3]) -> Result<Run> {
    let Ok(time) = time.parse::<u64>() else {
        return wrong!("expected the time, found {}", quoted(time));
    };
    let heading = |(number, letter)| match Heading::from_letter(letter) {
        Some(heading) => Ok(heading),
        None => wrong!("move {number} is {letter:?}, not N, E, S or W"),
    };
    let moves = (1u64..).zip(letters.chars()).map(heading);
    let run = Run::new(request, moves.collect::<Result<_>>()?)?;
    if time != run.time {
        return wrong!("it gives the time {time}, but its run takes {}", run.time);
    }
    let true_legs = run.legs();
    let (mut given, mut truth) = (legs.split_whitespace(), true_legs.split_whitespace());
    for number in 1u64.. {
        match [truth.next(), given.next()] {
            [None, None] => break,
            [truth, given] if truth == given => {}
            legs => {
                let [truth, given] = legs.map(|leg| leg.map_or("none".into(), quoted));
                return wrong!("leg {number} of its run is {truth}, but it gives {given}");
            }
        }
    }
    Ok(run)
}

/// A program prints no walk, so its counts need only be those of some walk that comes home.
fn check_counts(request: &Request<'_>, line: &str) -> Result<()> {
    let words = Vec::from_iter(line.split_whitespace().take(4));
    let counts = match words[..] {
        [EXPLORED, moves, cells] => moves.parse::<u64>().ok().zip(cells.parse().ok()),
        _ => None,
    };
    let Some((moves, cells)) = counts else {
        return wrong!("expected `{EXPLORED} MOVES CELLS`, found {}", quoted(line));
    };
    let possible = moves.clamp(1, 2)..=moves.clamp(1, request.size().area() as u64);
    if !moves.is_multiple_of(2) || !possible.contains(&cells) {
        return wrong!("no walk from the start and home again has {moves} moves and {cells} cells");
    }
    Ok(())
}
