//! Judges a printed answer. Any shortest route is right, so a route is walked, not compared.

use grelha_core::Heading;
use grelha_core::mazes::Ground;
use grelha_plugin::text::quoted;
use grelha_plugin::{Input, Output, Result, Verdict};

use crate::report::{self, Route, Solved, UNREACHABLE};

pub(crate) fn text(
    ground: &Ground<'_>,
    reference: Solved<'_>,
    printed: Input<'_>,
) -> Result<Verdict> {
    let Solved::Route(
        route @ Route {
            moves: Some(shortest),
            ..
        },
    ) = reference
    else {
        let expected = Output::collect(|out| report::text(reference, out))?;
        return Verdict::of_texts(Input::new(&expected), printed);
    };
    let printed = match printed.text() {
        Err(error) if error.span().is_some() => return Ok(Verdict::wrong(error)),
        printed => printed?,
    };
    let fault = check(ground, route, shortest.len(), printed.lines()).err();
    Ok(fault.map_or(Verdict::Correct, Verdict::Wrong))
}

fn check<'t>(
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
    } else if let Some(extra) = lines.next() {
        Err(format!(
            "expected the end after the route, found {}",
            quoted(extra)
        ))
    } else {
        Ok(())
    }
}
