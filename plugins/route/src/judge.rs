//! Judges another's answer. Any cheapest route is right, so a route is walked, not compared.

use grelha_core::Cell;
use grelha_core::route::{Answer, Request};
use grelha_core::weighted::{Cost, Direction, in_sight};
use grelha_plugin::abi::Status;
use grelha_plugin::text::{Lines, quoted};
use grelha_plugin::{Error, Input, Result, Verdict};

use crate::report::UNREACHABLE;
use crate::solved::{self, Ends, Row, Solved};
use crate::units::{Decimal, Units};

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
    reference: &Solved<'_>,
    answer: &Answer<'_>,
) -> Result<Verdict> {
    let units = Units::of(request);
    let checked = Solved::new(request, answer).and_then(|solved| match (reference, solved) {
        (Solved::Route { walk: best, .. }, Solved::Route { walk, .. }) => {
            let best = best.as_ref().map(|best| best.cost);
            check_cost(walk.map(|walk| walk.cost), best, units)
        }
        (Solved::Scenario { rows, .. }, Solved::Scenario { rows: given, .. }) => {
            let mut pairs = (1..).zip(rows).zip(given);
            let odd = pairs.find(|((_, row), given)| row.cost != given.cost);
            odd.map_or(Ok(()), |((number, row), given)| {
                let given = given.cost.map_or(UNREACHABLE.into(), |it| it.to_string());
                wrong_row(number, row, &given, units)
            })
        }
        _ => unreachable!("both fit one request"),
    });
    Ok(fault(checked)?.map_or(Verdict::Correct, Verdict::Wrong))
}

pub(crate) fn printed(
    request: &Request<'_>,
    reference: &Solved<'_>,
    printed: Input<'_>,
) -> Result<Verdict> {
    Verdict::of_printed(printed, |text| {
        let mut lines = text.lines();
        let checked = match reference {
            Solved::Scenario { rows, .. } => check_rows(rows, &mut lines, Units::of(request)),
            Solved::Route { ends, walk } => {
                let best = walk.as_ref().map(|walk| walk.cost);
                check_route(request, *ends, best, &mut lines)
            }
        };
        fault(checked.and_then(|()| match lines.next() {
            Some(extra) => wrong!("expected the end after the answer, found {}", quoted(extra)),
            None => Ok(()),
        }))
    })
}

fn check_cost(found: Option<Cost>, best: Option<Cost>, units: Units) -> Result<()> {
    match [found, best].map(|cost| Some(units.cost(cost?))) {
        _ if found == best => Ok(()),
        [Some(found), Some(best)] => wrong!("the route costs {found}, but the cheapest {best}"),
        [None, Some(best)] => wrong!("it finds no route, but there is one that costs {best}"),
        [_, None] => wrong!("there is no route, but it gives one"),
    }
}

fn wrong_row(number: u64, row: &Row, given: &str, units: Units) -> Result<()> {
    let [from, to] = row.ends.map(|end| units.place(end));
    match row.cost.map(|cost| units.cost(cost)) {
        Some(cost) => {
            wrong!("row {number}: the cost from {from} to {to} is {cost}, but it gives {given}")
        }
        None => wrong!("row {number}: there is no route from {from} to {to}, but it gives {given}"),
    }
}

fn check_rows(rows: &[Row], lines: &mut Lines<'_>, units: Units) -> Result<()> {
    (1..)
        .zip(rows)
        .try_for_each(|(number, row)| match (row.cost, lines.next()) {
            (None, Some(UNREACHABLE)) => Ok(()),
            (Some(cost), Some(line)) if units.cost(cost).is_written_as(line) => Ok(()),
            (_, line) => wrong_row(
                number,
                row,
                &line.map_or("no more lines".into(), quoted),
                units,
            ),
        })
}

fn check_route(
    request: &Request<'_>,
    ends: Ends<'_>,
    best: Option<Cost>,
    lines: &mut Lines<'_>,
) -> Result<()> {
    let (units, stated) = (Units::of(request), lines.next().unwrap_or(""));
    let best = match best {
        _ if stated == UNREACHABLE => return check_cost(None, best, units),
        None => return wrong!("there is no route, but it gives {}", quoted(stated)),
        Some(best) => best,
    };
    let check_stated = |what, measured: Decimal| match measured.is_written_as(stated) {
        true => Ok(()),
        false => wrong!("its {what} is {measured}, but it gives {}", quoted(stated)),
    };
    if request.report.waypoints {
        let corners = each(lines, |line| read_waypoint(line, units))?;
        let length = check_line(request, ends, &corners, best)?;
        return check_stated("line's length", length);
    }
    let words = lines.next().unwrap_or("").split_ascii_whitespace();
    let walk = ends.walk(request, each(words, read_move)?)?;
    check_stated("route's cost", units.cost(walk.cost))?;
    check_cost(Some(walk.cost), Some(best), units)
}

fn each<'t, T>(
    pieces: impl Iterator<Item = &'t str>,
    read: impl Fn(&str) -> Result<T>,
) -> Result<Vec<T>> {
    let mut all = Vec::new();
    for piece in pieces {
        all.try_reserve(1)?;
        all.push(read(piece)?);
    }
    Ok(all)
}

fn read_move(word: &str) -> Result<Direction> {
    match Direction::from_letters(word) {
        Some(way) => Ok(way),
        None => wrong!("expected a move such as N or SE, found {}", quoted(word)),
    }
}

fn read_waypoint(line: &str, units: Units) -> Result<Cell> {
    let number = |word: &str| word.trim_ascii().parse().ok();
    let pair = line.split_once(',');
    match pair.and_then(|(a, b)| Some([number(a)?, number(b)?])) {
        Some(pair) => (units.cell(pair))
            .map_err(|why| Error::failed(format_args!("waypoint {} {why}", quoted(line)))),
        None => wrong!("expected a waypoint as A,B, found {}", quoted(line)),
    }
}

/// The length of the line through `corners`, if it keeps every rule for waypoints.
fn check_line(
    request: &Request<'_>,
    ends: Ends<'_>,
    corners: &[Cell],
    octile: Cost,
) -> Result<Decimal> {
    let (map, units) = (request.ground.map(), Units::of(request));
    let Some(&last) = corners.last().filter(|_| corners[0] == ends.from) else {
        return wrong!("the line must begin at {}", units.place(ends.from));
    };
    ends.check_goal(last, units)?;
    if octile == Cost::ZERO && corners.len() > 1 {
        return wrong!("the start is a goal, so there is one waypoint");
    }
    for &[from, to] in corners.array_windows() {
        if !in_sight(&map, from, to) {
            let [from, to] = [from, to].map(|end| units.place(end));
            return wrong!("the leg from {from} to {to} touches a blocked cell");
        }
    }
    for &[before, corner, after] in corners.array_windows() {
        if in_sight(&map, before, after) {
            return wrong!("the waypoint {} could be dropped", units.place(corner));
        }
    }
    let length = solved::length(corners);
    if length > f64::from(octile) * (1.0 + 1e-9) {
        let (length, octile) = (units.length(length), units.cost(octile));
        return wrong!("the line's length is {length}, but the octile route's is only {octile}");
    }
    Ok(units.length(length))
}
