//! A cave has one chart, though a program may print its positions in any order.

use std::cmp::Ordering;

use grelha_core::wumpus::{Chart, Position, Role};
use grelha_core::{Cell, Col, Row};
use grelha_plugin::text::quoted;
use grelha_plugin::{Result, reserved};

use crate::json::kill_name;
use crate::text::signed;

pub(super) fn fault(right: &Chart<'_>, given: &Chart<'_>) -> Option<String> {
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

/// A positions file that has been read as far as its matrix.
pub(super) struct Printed<'t> {
    /// In the order printed.
    pub(super) positions: Vec<Position>,
    words: Words<'t>,
}

impl<'t> Printed<'t> {
    pub(super) fn read(text: &'t str) -> Result<Self, String> {
        let mut words = Words(text.split_ascii_whitespace());
        let count: u64 = words.number(|| "the number of positions".into())?;
        let positions = (0..count).map(|_| words.position());
        let positions = positions.collect::<Result<_, _>>()?;
        Ok(Self { positions, words })
    }

    pub(super) fn fault(mut self, right: &Chart<'_>) -> Result<Option<String>> {
        let mut sorted = self.positions.clone();
        sorted.sort_by_key(|position| position.cell);
        if let Some(pair) = sorted.windows(2).find(|pair| pair[0].cell == pair[1].cell) {
            return Ok(Some(format!("{} is listed twice", pair[0].cell)));
        }
        if let Some(fault) = positions_fault(right.positions, sorted.iter().copied(), "positions") {
            return Ok(Some(fault));
        }
        let mut distances = reserved(right.distances.len())?;
        distances.extend(right.distances);
        Ok(self.check_matrix(&sorted, &distances).err())
    }

    /// `distances` are between the same positions, `sorted`.
    fn check_matrix(&mut self, sorted: &[Position], distances: &[u32]) -> Result<(), String> {
        let ranked = |&Position { cell, .. }| (cell, sorted.partition_point(|at| at.cell < cell));
        let order: Vec<_> = self.positions.iter().map(ranked).collect();
        for &(from, row) in &order {
            for &(to, col) in &order {
                let what = || format!("the distance from {from} to {to}");
                let moves = distances[row * sorted.len() + col];
                let given: i64 = self.words.number(what)?;
                if given != i64::from(moves) {
                    return Err(format!("{} is {moves}, not {given}", what()));
                }
            }
        }
        match self.words.0.next() {
            Some(extra) => Err(format!("expected the end, found {}", quoted(extra))),
            None => Ok(()),
        }
    }
}

struct Words<'t>(std::str::SplitAsciiWhitespace<'t>);

impl Words<'_> {
    fn number<N: std::str::FromStr>(&mut self, what: impl Fn() -> String) -> Result<N, String> {
        let word = self.0.next();
        word.and_then(|word| word.parse().ok()).ok_or_else(|| {
            let found = word.map_or("the end".into(), quoted);
            format!("expected {}, found {found}", what())
        })
    }

    fn position(&mut self) -> Result<Position, String> {
        let has_minus = self.0.clone().take(2).any(|word| word.starts_with('-'));
        let row: i32 = self.number(|| "a row".into())?;
        let col: i32 = self.number(|| "a column".into())?;
        let cell = Cell::new(Row(row.unsigned_abs()), Col(col.unsigned_abs()));
        let role = if has_minus {
            Role::Neighbour
        } else {
            Role::Mandatory
        };
        match signed(Position { cell, role }) {
            written if written == [row, col].map(i64::from) => Ok(Position { cell, role }),
            [row, col] => Err(format!(
                "the minus sign of {cell} is misplaced: it is written `{row} {col}`"
            )),
        }
    }
}
