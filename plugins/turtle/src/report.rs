//! Writes an answer that fits its request, as text or as JSON.

use std::io::Write;

use grelha_core::Cell;
use grelha_core::turtle::{Answer, Matches, Question, Request};
use grelha_core::wire::Plane;
use grelha_plugin::{Output, Result};

/// Each byte of a plane as eight cells with a space after each.
static SPACED: [[u8; 16]; 256] = spelled();

/// The same with no spaces.
static PACKED: [[u8; 8]; 256] = spelled();

const fn spelled<const LEN: usize>() -> [[u8; LEN]; 256] {
    let mut table = [[b' '; LEN]; 256];
    let mut index = 0;
    while index < 256 * 8 {
        let (byte, bit) = (index / 8, index % 8);
        table[byte][bit * LEN / 8] = if byte >> bit & 1 == 1 { b'*' } else { b'.' };
        index += 1;
    }
    table
}

pub(crate) fn text(request: &Request<'_>, answer: &Answer<'_>, out: &mut Output<'_>) -> Result<()> {
    match request.question {
        Question::Drawing => answer.drawing.into_iter().try_for_each(|drawing| {
            rows(drawing).try_for_each(|row| {
                cells(row, drawing.size().cols(), &SPACED, out)?;
                out.byte(b'\n')
            })
        }),
        Question::Statistics => {
            let counts = answer.statistics;
            out.row([
                counts.percentage(request.size),
                counts.empty_rows,
                counts.empty_cols,
            ])
        }
        Question::Pattern => match answer.matches {
            Some(Matches { count: 1.., .. }) => out.text("Sim\n"),
            _ => out.text("Nao\n"),
        },
    }
}

/// Written piece by piece, since a drawing's row may be a gigabyte. Nothing in it needs escaping.
pub(crate) fn json(request: &Request<'_>, answer: &Answer<'_>, out: &mut Output<'_>) -> Result<()> {
    let counts = answer.statistics;
    write!(
        out,
        r#"{{"percentage":{},"empty_rows":{},"empty_cols":{}"#,
        counts.percentage(request.size),
        counts.empty_rows,
        counts.empty_cols
    )?;
    if let Some(Matches { count, first }) = answer.matches {
        write!(out, r#","matches":{count},"first_match":"#)?;
        match first {
            Some(Cell { row, col }) => write!(out, r#"{{"row":{},"col":{}}}"#, row.0, col.0)?,
            None => out.text("null")?,
        }
    }
    if let Some(drawing) = answer.drawing {
        out.text(r#","drawing":["#)?;
        for (index, row) in rows(drawing).enumerate() {
            out.text(if index == 0 { "\"" } else { ",\"" })?;
            cells(row, drawing.size().cols(), &PACKED, out)?;
            out.byte(b'"')?;
        }
        out.byte(b']')?;
    }
    out.text("}\n")
}

fn rows(plane: Plane<'_>) -> impl Iterator<Item = &[u8]> {
    plane
        .bytes()
        .chunks(plane.size().cols().div_ceil(8) as usize)
}

/// Writes a row of `cols` cells, with nothing after the last.
fn cells<const LEN: usize>(
    row: &[u8],
    cols: u32,
    spelling: &[[u8; LEN]; 256],
    out: &mut Output<'_>,
) -> Result<()> {
    let Some((&last, whole)) = row.split_last() else {
        return Ok(());
    };
    for &byte in whole {
        out.bytes(&spelling[usize::from(byte)])?;
    }
    let last_cell = (cols as usize - 1) % 8;
    out.bytes(&spelling[usize::from(last)][..=last_cell * LEN / 8])
}
