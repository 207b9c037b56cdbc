//! The drawing, the turtle and the matches.
//!
//! An answer carries neither the turtle nor every match, so the program is run again here.

use grelha_core::pattern::Roomy;
use grelha_core::turtle::{self, Answer, Question, Request};
use grelha_core::wire::Plane;
use grelha_core::{Cell, Col, Grid, GridRef, Row, Size, Word};
use grelha_plugin::scene::{Bitmap, Block, Marker, Panel, Role, Scene, Shape};
use grelha_plugin::{Error, Result, zeroed};

/// The most cells in a picture.
const MAX_CELLS: usize = 1 << 26;

/// More outlines than this would hide the drawing.
const MAX_OUTLINES: usize = 200;

pub(crate) fn scene(request: &Request<'_>, answer: &Answer<'_>) -> Result<Scene> {
    let size = request.size;
    if size.area() > MAX_CELLS {
        let message = format!("a picture holds at most 2^26 cells, and the grid is {size}");
        return Err(Error::bad_input(message));
    }
    let mut grid = Grid::new(size, zeroed::<Word>(size.words())?)?;
    let mut scratch = zeroed(turtle::draw_roomy_words(size))?;
    let turtle = turtle::draw_roomy(grid.view_mut(), request.program, &mut scratch)?;
    drop(scratch);

    let (covered, outlines) = match request.pattern {
        Some(pattern) => matches(grid.view(), pattern)?,
        None => (Bitmap::new(size)?, Vec::new()),
    };
    let matched = Bitmap::from_fn(size, |cell| covered.contains(cell) && grid.get(cell))?;
    let last_place = Shape::markers(Marker::Arrow(turtle.heading()), [turtle.cell()]);
    let panel = Panel::new(size)
        .layer("blank in a match", Role::Highlight, Shape::Cells(covered))
        .layer(
            "marked",
            Role::Solid,
            Shape::Cells(Bitmap::of(grid.view())?),
        )
        .layer("marked in a match", Role::Hazard, Shape::Cells(matched))
        .layer("match", Role::Hazard, Shape::Outlines(outlines))
        .layer("turtle", Role::Start, last_place);

    let (title, subtitle) = headings(request, answer);
    Ok(Scene::new(title).subtitle(subtitle).panel(panel))
}

/// What was asked comes first.
fn headings(request: &Request<'_>, answer: &Answer<'_>) -> (String, String) {
    let counts = answer.statistics;
    let statistics = format!(
        "{}% marked, {} and {} empty",
        counts.percentage(request.size),
        counted(counts.empty_rows, "row", "rows"),
        counted(counts.empty_cols, "column", "columns"),
    );
    let search = request.pattern.zip(answer.matches).map(|(pattern, found)| {
        let count = counted(found.count, "match", "matches");
        format!("{count} of the {} pattern", pattern.size())
    });
    match search {
        Some(search) if request.question == Question::Pattern => (search, statistics),
        search => (statistics, search.unwrap_or_default()),
    }
}

fn counted(count: u32, one: &str, many: &str) -> String {
    format!("{count} {}", if count == 1 { one } else { many })
}

/// The cells that some match covers, and the matches themselves if they are few.
fn matches(grid: GridRef<'_>, pattern: Plane<'_>) -> Result<(Bitmap, Vec<Block>)> {
    let size = pattern.size();
    let pattern = pattern.unpack(zeroed::<Word>(size.words())?)?;
    let mut scratch = zeroed(Roomy::words(grid.size(), size))?;
    let mut search = Roomy::new(&mut scratch);
    let corners = search.all(grid, pattern.view())?.take(MAX_OUTLINES + 1);
    let mut outlines: Vec<_> = corners.map(|corner| Block { corner, size }).collect();
    if outlines.len() > MAX_OUTLINES {
        outlines.clear();
    }
    let corners = search.all(grid, pattern.view())?;
    Ok((union(grid.size(), size, corners)?, outlines))
}

/// The union of blocks whose `corners` come in reading order, in one pass however they overlap.
fn union(size: Size, block: Size, corners: impl Iterator<Item = Cell>) -> Result<Bitmap> {
    let mut union = Bitmap::new(size)?;
    let mut corners = corners.peekable();
    let mut covered_above_row = zeroed::<u32>(size.cols() as usize)?;
    for row in 0..size.rows() {
        let mut covered_before_col = 0;
        for (col, bottom) in (0..).zip(&mut covered_above_row) {
            let cell = Cell::new(Row(row), Col(col));
            if corners.next_if_eq(&cell).is_some() {
                covered_before_col = col + block.cols();
            }
            if col < covered_before_col {
                *bottom = row + block.rows();
            }
            if row < *bottom {
                union.insert(cell);
            }
        }
    }
    Ok(union)
}

#[cfg(test)]
mod tests {
    use grelha_core::grid;

    use super::*;

    #[test]
    fn overlapping_blocks_merge() {
        let corners = grid!('*'; "*....", ".*...", "...*.", ".....");
        let expected = grid!('*'; "**...", "***..", ".****", "...**");
        let found = union(corners.size(), Size::of::<2, 2>(), corners.ones());
        assert_eq!(found, Ok(Bitmap::of(expected).unwrap()));
    }
}
