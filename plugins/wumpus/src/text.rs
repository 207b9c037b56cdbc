//! Answers as text: the positions file, and the score with its walk.

use grelha_core::wumpus::{Chart, Position, Role, Score};
use grelha_plugin::{Output, Result};

pub(crate) fn write_chart(chart: &Chart<'_>, out: &mut Output<'_>) -> Result<()> {
    let count = chart.positions.len();
    out.row([count])?;
    for position in chart.positions {
        out.row(signed(position))?;
    }
    let mut distances = chart.distances.iter();
    (0..count).try_for_each(|_| out.row(distances.by_ref().take(count)))
}

/// A position's coordinates. A mere neighbour has a minus sign on the first that can show one.
pub(crate) fn signed(Position { cell, role }: Position) -> [i64; 2] {
    let (row, col) = (i64::from(cell.row.0), i64::from(cell.col.0));
    match role {
        Role::Mandatory => [row, col],
        Role::Neighbour if row == 0 => [row, -col],
        Role::Neighbour => [-row, col],
    }
}

pub(crate) fn write_score(score: &Score<'_>, out: &mut Output<'_>) -> Result<()> {
    out.number(score.points)?;
    if score.bound > score.points {
        out.text(&format!(" (at most {})", score.bound))?;
    }
    out.byte(b'\n')?;
    for heading in score.walk {
        out.byte(heading.letter() as u8)?;
    }
    out.byte(b'\n')
}
