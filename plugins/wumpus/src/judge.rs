//! Whether another solver's answer is right, and if not, its first fault in the cave's own words.
//!
//! A cave has one chart. It may have many best walks, so a walk is replayed, not compared.

use std::cmp::Ordering;

use grelha_core::wumpus::{Answer, Chart, Position, Request, Role, Score};
use grelha_core::{Cell, Col, Heading, Row};
use grelha_plugin::text::quoted;
use grelha_plugin::{Error, Input, Output, Result, Verdict, zeroed};

use crate::cave::unpack;
use crate::json::kill_name;
use crate::text;

pub(crate) fn answer(
    request: &Request<'_>,
    reference: &Answer<'_>,
    answer: &Answer<'_>,
) -> Result<Verdict> {
    let fault = match (reference, answer) {
        (Answer::Chart(right), Answer::Chart(given)) => chart_fault(right, given),
        (Answer::Score(best), Answer::Score(given)) => {
            score_fault(request, best, [given.points, given.bound], given.walk)?
        }
        (Answer::Picture, Answer::Picture) => None,
        _ => Some("its answer is not of the kind asked for".into()),
    };
    Ok(fault.map_or(Verdict::Correct, Verdict::Wrong))
}

pub(crate) fn printed(
    request: &Request<'_>,
    reference: &Answer<'_>,
    printed: Input<'_>,
) -> Result<Verdict> {
    let text = match printed.text() {
        Err(error) if error.span().is_some() => return Ok(Verdict::wrong(error)),
        text => text?,
    };
    match reference {
        Answer::Chart(right) => {
            let expected = Output::collect(|out| text::write_chart(right, out))?;
            Ok(match Verdict::of_texts(Input::new(&expected), printed)? {
                Verdict::Correct => Verdict::Correct,
                Verdict::Wrong(in_lines) => {
                    Verdict::Wrong(printed_chart_fault(right, text.as_str()).unwrap_or(in_lines))
                }
            })
        }
        Answer::Score(best) => {
            let fault = printed_score_fault(request, best, text.as_str())?;
            Ok(fault.map_or(Verdict::Correct, Verdict::Wrong))
        }
        Answer::Picture => Err(Error::unsupported()),
    }
}

fn chart_fault(right: &Chart<'_>, given: &Chart<'_>) -> Option<String> {
    let kills = [right.kill, given.kill].map(kill_name);
    positions_fault(right.positions, given.positions, "positions")
        .or_else(|| distances_fault(right, given.distances))
        .or_else(|| positions_fault(right.left_out, given.left_out, "positions left out"))
        .or_else(|| {
            let [right, given] = kills;
            (right != given).then(|| format!("the kill is `{right}`, not `{given}`"))
        })
}

fn positions_fault(
    right: impl IntoIterator<Item = Position>,
    given: impl IntoIterator<Item = Position, IntoIter: Clone>,
    list: &str,
) -> Option<String> {
    let given = given.into_iter();
    let mut pairs = given.clone().zip(given.clone().skip(1));
    if let Some((first, second)) = pairs.find(|(first, second)| first.cell >= second.cell) {
        let (first, second) = (first.cell, second.cell);
        return Some(format!(
            "the {list} are not in row-major order: {first} comes before {second}"
        ));
    }
    let missing =
        |Position { cell, role }| format!("the {list} lack {cell}, which is {}", role_name(role));
    let extra = |Position { cell, .. }| format!("{cell} does not belong among the {list}");
    let (mut right, mut given) = (right.into_iter(), given);
    loop {
        return Some(match (right.next(), given.next()) {
            (None, None) => return None,
            (Some(right), None) => missing(right),
            (None, Some(given)) => extra(given),
            (Some(right), Some(given)) => match right.cell.cmp(&given.cell) {
                Ordering::Less => missing(right),
                Ordering::Greater => extra(given),
                Ordering::Equal if right.role == given.role => continue,
                Ordering::Equal => {
                    let [is, is_not] = [right.role, given.role].map(role_name);
                    format!("{} is {is}, not {is_not}", right.cell)
                }
            },
        });
    }
}

fn role_name(role: Role) -> &'static str {
    match role {
        Role::Mandatory => "mandatory",
        Role::Neighbour => "a mere neighbour of the Wumpus",
    }
}

fn distances_fault(right: &Chart<'_>, given: impl IntoIterator<Item = u32>) -> Option<String> {
    let mut pairs = right.distances.iter().zip(given).enumerate();
    let (index, (moves, given)) = pairs.find(|(_, (right, given))| right != given)?;
    let count = right.positions.len();
    let from = right.positions.iter().nth(index / count)?.cell;
    let to = right.positions.iter().nth(index % count)?.cell;
    Some(format!(
        "the distance from {from} to {to} is {moves}, not {given}"
    ))
}

/// The fault of a positions file, if it is close enough to one to tell.
fn printed_chart_fault(right: &Chart<'_>, printed: &str) -> Option<String> {
    let mut lines = printed.lines();
    let count: usize = lines.next()?.trim().parse().ok()?;
    let positions = lines.clone().take(count).map_while(printed_position);
    if positions.clone().count() != count {
        return None;
    }
    let words = lines.skip(count).flat_map(str::split_ascii_whitespace);
    positions_fault(right.positions, positions, "positions")
        .or_else(|| distances_fault(right, words.map_while(|word| word.parse().ok())))
}

fn printed_position(line: &str) -> Option<Position> {
    let (row, col) = line.trim().split_once(' ')?;
    let [row, col] = [row.parse::<i32>().ok()?, col.parse().ok()?];
    Some(Position {
        cell: Cell::new(Row(row.unsigned_abs()), Col(col.unsigned_abs())),
        role: if row < 0 || col < 0 {
            Role::Neighbour
        } else {
            Role::Mandatory
        },
    })
}

fn score_fault(
    request: &Request<'_>,
    best: &Score<'_>,
    [points, bound]: [i64; 2],
    walk: impl IntoIterator<Item = Heading>,
) -> Result<Option<String>> {
    let mut scratch = zeroed(request.size().words())?;
    Ok(
        match unpack(request)?.play(request.aim, walk, &mut scratch) {
            Err(misstep) => Some(misstep.to_string()),
            Ok(played) if played != points => {
                Some(format!("its walk scores {played}, not {points}"))
            }
            Ok(_) if points > best.bound => {
                let bound = best.bound;
                return Err(Error::failed(format!(
                    "a walk scores {points}, above the stock solver's bound of {bound}"
                )));
            }
            Ok(_) if points < best.points => Some(format!(
                "its walk scores {points}, but one scores {}",
                best.points
            )),
            Ok(_) if bound < points => Some(format!(
                "its walk scores {points}, above its own bound of {bound}"
            )),
            Ok(_) => None,
        },
    )
}

fn printed_score_fault(
    request: &Request<'_>,
    best: &Score<'_>,
    printed: &str,
) -> Result<Option<String>> {
    let printed = printed.trim_end();
    let (first, letters) = printed.split_once('\n').unwrap_or((printed, ""));
    let first = first.trim_end();
    let bounded = first
        .strip_suffix(')')
        .and_then(|rest| rest.split_once(" (at most "));
    let (points, bound) = bounded.unwrap_or((first, first));
    let (Ok(points), Ok(bound)) = (points.parse(), bound.parse()) else {
        return Ok(Some(format!(
            "line 1: expected a score, found {}",
            quoted(first)
        )));
    };
    if let Some(stray) = letters.find(|letter| Heading::from_letter(letter).is_none()) {
        let found = quoted(letters[stray..].trim_start_matches('\n'));
        return Ok(Some(format!(
            "expected one line of the letters N, E, S and W, found {found}"
        )));
    }
    score_fault(
        request,
        best,
        [points, bound],
        letters.chars().filter_map(Heading::from_letter),
    )
}
