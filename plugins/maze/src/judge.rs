//! Judges a printed answer. Any shortest route is right, so a route is walked, not compared.

use grelha_core::mazes::Ground;
use grelha_core::wire::List;
use grelha_core::{Cell, Heading};
use grelha_plugin::text::quoted;
use grelha_plugin::{Input, Result, Verdict};

use crate::report::{Route, Solved, UNREACHABLE};

pub(crate) fn text(
    ground: &Ground<'_>,
    reference: Solved<'_>,
    printed: Input<'_>,
) -> Result<Verdict> {
    Verdict::of_printed(printed, |printed| {
        let mut lines = printed.lines();
        let checked = match reference {
            Solved::Distances { pairs, distances } => check_distances(pairs, distances, &mut lines),
            Solved::Route(route) => match route.moves {
                Some(shortest) => check_route(ground, route, shortest.len(), &mut lines),
                None => check_no_route(lines.next().unwrap_or("")),
            },
        };
        let extra = |line| format!("expected the end after the answer, found {}", quoted(line));
        Ok(checked.err().or_else(|| lines.next().map(extra)))
    })
}

fn check_distances<'t>(
    pairs: List<'_, [Cell; 2]>,
    distances: List<'_, Option<u32>>,
    mut lines: impl Iterator<Item = &'t str>,
) -> Result<(), String> {
    for (row, ([from, to], distance)) in (1u64..).zip(pairs.iter().zip(distances)) {
        let line = lines.next();
        if line == Some(&distance.map_or(UNREACHABLE.into(), |moves| moves.to_string())) {
            continue;
        }
        let found = line.map_or("no more lines".into(), quoted);
        let truth = match distance {
            Some(moves) => format!("the distance from {from} to {to} is {moves}"),
            None => format!("there is no route from {from} to {to}"),
        };
        return Err(format!("row {row}: {truth}, but it gives {found}"));
    }
    Ok(())
}

fn check_no_route(line: &str) -> Result<(), String> {
    match line {
        UNREACHABLE => Ok(()),
        _ => Err(format!("there is no route, but it gives {}", quoted(line))),
    }
}

fn check_route<'t>(
    ground: &Ground<'_>,
    route: Route<'_>,
    shortest: usize,
    mut lines: impl Iterator<Item = &'t str>,
) -> Result<(), String> {
    let (count, letters) = (lines.next().unwrap_or(""), lines.next().unwrap_or(""));
    if count == UNREACHABLE {
        return Err(format!(
            "it finds no route, but there is one of length {shortest}"
        ));
    }
    let not_a_number = |_| format!("expected the number of moves, found {}", quoted(count));
    let count: usize = count.parse().map_err(not_a_number)?;

    let mut here = route.from;
    for (number, letter) in (1u64..).zip(letters.chars()) {
        let not_a_move = || format!("move {number} is {letter:?}, not N, E, S or W");
        let heading = Heading::from_letter(letter).ok_or_else(not_a_move)?;
        let barred = || format!("move {number}, {letter} from {here}, runs into a wall");
        here = ground.step(here, heading).ok_or_else(barred)?;
    }
    if letters.len() != count {
        Err(format!(
            "it gives the length {count}, but its route has length {}",
            letters.len()
        ))
    } else if !route.goals.iter().any(|goal| goal == here) {
        Err(format!("the route ends at {here}, which is not a goal"))
    } else if count != shortest {
        Err(format!(
            "the route has length {count}, but the shortest has {shortest}"
        ))
    } else {
        Ok(())
    }
}
