//! A grid's row takes a whole word, so a cave of a few columns is solved as its transpose.

use grelha_core::wire::{List, Plane};
use grelha_core::wumpus::{Answer, Chart, Position, Request, Score};
use grelha_core::{Cell, Col, Grid, Heading, Row, Size};
use grelha_plugin::{Job, Result, reserved, zeroed};

/// Whether the transpose takes so much less memory that it is worth making.
pub(crate) fn is_thin(size: Size) -> bool {
    const SAVED_WORDS: usize = 4096;
    size.words() >= 2 * size.transposed().words() + SAVED_WORDS
}

/// What `solve` answers to the transposed request, as an answer to `request`.
pub(crate) fn transposed<'a>(
    request: Request<'_>,
    job: &'a Job,
    solve: impl FnOnce(Request<'a>, &'a Job) -> Result<Answer<'a>>,
) -> Result<Answer<'a>> {
    let size = request.size().transposed();
    let plane = |plane: Plane<'_>| -> Result<_> {
        let grid = Grid::from_fn(size, zeroed(size.words())?, |cell| plane.get(mirror(cell)))?;
        Ok(Plane::pack(grid.view(), job.sink())?)
    };
    let request = Request {
        west: plane(request.north)?,
        north: plane(request.west)?,
        coins: plane(request.coins)?,
        wumpus: request.wumpus.map(mirror),
        aim: request.aim,
        task: request.task,
    };
    Ok(match solve(request, job)? {
        Answer::Chart(chart) => Answer::Chart(mirror_chart(chart, job)?),
        Answer::Score(score) => Answer::Score(Score {
            walk: List::pack(score.walk.iter().map(mirror_heading), job.sink())?,
            ..score
        }),
        Answer::Picture => Answer::Picture,
    })
}

fn mirror(Cell { row, col }: Cell) -> Cell {
    Cell::new(Row(col.0), Col(row.0))
}

fn mirror_heading(heading: Heading) -> Heading {
    match heading {
        Heading::North | Heading::South => heading.left(),
        Heading::East | Heading::West => heading.right(),
    }
}

/// The mirrored positions in reading order, each with its place in `positions`.
fn mirror_positions(positions: List<'_, Position>) -> Result<Vec<(usize, Position)>> {
    let mut mirrored = reserved(positions.len())?;
    let mirror = |Position { cell, role }| Position {
        cell: mirror(cell),
        role,
    };
    mirrored.extend(positions.iter().map(mirror).enumerate());
    mirrored.sort_unstable_by_key(|(_, position)| position.cell);
    Ok(mirrored)
}

fn mirror_chart<'a>(chart: Chart<'_>, job: &'a Job) -> Result<Chart<'a>> {
    let (listed, left_out) = (
        mirror_positions(chart.positions)?,
        mirror_positions(chart.left_out)?,
    );
    let mut matrix = reserved(chart.distances.len())?;
    matrix.extend(chart.distances.iter());
    let distances = listed.iter().flat_map(|&(from, _)| {
        let row = &matrix[from * listed.len()..];
        listed.iter().map(move |&(to, _)| row[to])
    });
    let pack = |list: &[(usize, Position)]| List::pack(list.iter().map(|it| it.1), job.sink());
    Ok(Chart {
        positions: pack(&listed)?,
        left_out: pack(&left_out)?,
        kill: chart.kill,
        distances: List::pack(distances, job.sink())?,
    })
}
