//! The numeric and binary formats, in which each cell lists its own four walls.
//!
//! Both count `x` from the left and `y` from the bottom. Every inner wall is told twice, so two
//! cells can disagree.

use super::error::Blame;
use super::{Disputes, Fault, Remarks, build_wall, lines};
use crate::{Cell, Col, GridMut, Heading, MazeMut, Row, Size, Topology};

/// One cell of a file.
#[derive(Clone, Copy)]
struct Entry {
    x: u32,
    y: u32,
    /// A bit for each wall, clockwise from north.
    walls: u8,
}

impl Entry {
    fn has_wall(self, side: Heading) -> bool {
        self.walls >> side as u8 & 1 == 1
    }

    fn cell(self, size: Size) -> Cell {
        Cell::new(Row((size.rows() - 1).wrapping_sub(self.y)), Col(self.x))
    }
}

/// Puts up the walls of one entry after another.
struct Mason<'m> {
    maze: MazeMut<'m>,
    listed: GridMut<'m>,
    remarks: Remarks,
}

impl<'m> Mason<'m> {
    /// `listed` is blank, and [`Mason::finish`] leaves it so.
    fn new(maze: MazeMut<'m>, listed: GridMut<'m>) -> Self {
        Self {
            maze,
            listed,
            remarks: Remarks::default(),
        }
    }

    fn add(&mut self, entry: Entry) {
        let size = self.maze.size();
        let cell = entry.cell(size);
        for side in Heading::ALL {
            let other = size.neighbour(cell, side, Topology::Bounded);
            if let Some(other) = other.filter(|&other| self.listed.get(other))
                && self.maze.is_open(cell, side) == entry.has_wall(side)
            {
                let first = [other, cell];
                (self.remarks.disputes)
                    .get_or_insert(Disputes { count: 0, first })
                    .count += 1;
            }
            if entry.has_wall(side) {
                build_wall(&mut self.maze, cell, side);
            } else if other.is_none() {
                self.remarks.gaps.add(cell);
            }
        }
        _ = self.listed.set(cell, true);
    }

    fn finish(mut self) -> Remarks {
        self.listed.fill(false);
        self.remarks
    }
}

/// What is written on a line of the numeric format, before any comment.
fn fields(line: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    let written = line.split(|&byte| byte == b'#').next().unwrap_or_default();
    written
        .split(|byte| b" \t,;\"".contains(byte))
        .filter(|field| !field.is_empty())
}

pub(super) fn is_numeric_line(line: &[u8]) -> bool {
    let is_number = |field: &[u8]| field.iter().all(u8::is_ascii_digit);
    fields(line).take(7).count() == 6 && fields(line).all(is_number)
}

/// Each entry of a numeric file, with its line.
fn numeric_entries(file: &[u8]) -> impl Iterator<Item = Result<(Entry, &[u8]), Blame<'_>>> {
    let written = lines(file).filter(|line| fields(line).next().is_some());
    written.map(|line| Ok((numeric_entry(line)?, line)))
}

fn numeric_entry(line: &[u8]) -> Result<Entry, Blame<'_>> {
    let mut fields = fields(line);
    let mut number = |most: u32, what| {
        let field = fields
            .next()
            .ok_or(Fault::Expected("six numbers, X Y N E S W").after(line))?;
        let value = field.iter().try_fold(0u32, |value, &byte| {
            value
                .checked_mul(10)?
                .checked_add(char::from(byte).to_digit(10)?)
        });
        value
            .filter(|&value| value <= most)
            .ok_or(Fault::Expected(what).at(field))
    };
    let x = number(Size::MAX_CELLS, "X, a column from 0 to 2^30")?;
    let y = number(Size::MAX_CELLS, "Y, a row from 0 to 2^30")?;
    let mut walls = 0;
    for side in Heading::ALL {
        walls |= (number(1, "1 for a wall, or 0")? as u8) << side as u8;
    }
    match fields.next() {
        Some(extra) => Err(Fault::Expected("the line to end after six numbers").at(extra)),
        None => Ok(Entry { x, y, walls }),
    }
}

/// The size of the maze, and whether a way leads out through its east or north wall.
pub(super) fn measure_numeric(file: &[u8]) -> Result<(Size, bool), Blame<'_>> {
    let (mut size, mut widened_by, mut listed) = (Size::of::<1, 1>(), file, 0usize);
    // The furthest column and row that a way leads to.
    let (mut far_x, mut far_y) = (0, 0);
    for entry in numeric_entries(file) {
        let (entry @ Entry { x, y, .. }, line) = entry?;
        far_x = far_x.max(x + u32::from(!entry.has_wall(Heading::East)));
        far_y = far_y.max(y + u32::from(!entry.has_wall(Heading::North)));
        if y >= size.rows() || x >= size.cols() {
            let wider = Size::new(size.rows().max(y + 1), size.cols().max(x + 1));
            (size, widened_by) = (wider.map_err(|error| Fault::Size(error).at(line))?, line);
        }
        listed += 1;
    }
    // Naming a missing cell takes a bit for each: one wild number must not cost that much.
    if size.area() / 2 > listed {
        return Err(Fault::MostlyMissing { size }.at(widened_by));
    }
    Ok((size, far_x == size.cols() || far_y == size.rows()))
}

/// `scratch` is blank, and is left so.
pub(super) fn read_numeric<'f, 'm>(
    file: &'f [u8],
    maze: MazeMut<'m>,
    scratch: GridMut<'m>,
) -> Result<Remarks, Blame<'f>> {
    let size = maze.size();
    let mut mason = Mason::new(maze, scratch);
    for entry in numeric_entries(file) {
        let (entry, line) = entry?;
        if mason.listed.get(entry.cell(size)) {
            return Err(Fault::Repeated.at(line));
        }
        mason.add(entry);
    }
    match size.cells().find(|&cell| !mason.listed.get(cell)) {
        Some(cell) => {
            let (x, y) = (cell.col.0, size.rows() - 1 - cell.row.0);
            Err(Fault::Missing { x, y }.after(file.trim_ascii_end()))
        }
        None => Ok(mason.finish()),
    }
}

/// Whether `file` holds only wall bits, or else is walled all round: some programs keep flags of
/// their own in the upper four bits, but so does any text.
pub(super) fn is_binary(file: &[u8]) -> bool {
    let only_walls = file.iter().all(|&byte| byte < 16) && !file.trim_ascii().is_empty();
    let walled_round = |size: Size| {
        binary_entries(file, size).all(|entry| {
            let is_inner = |side| {
                size.neighbour(entry.cell(size), side, Topology::Bounded)
                    .is_some()
            };
            Heading::ALL
                .into_iter()
                .all(|side| is_inner(side) || entry.has_wall(side))
        })
    };
    only_walls || binary_size(file).is_ok_and(walled_round)
}

pub(super) fn binary_size(file: &[u8]) -> Result<Size, Blame<'_>> {
    match file.len() {
        256 => Ok(Size::of::<16, 16>()),
        1024 => Ok(Size::of::<32, 32>()),
        len => Err(Fault::Length(len).after(file)),
    }
}

fn binary_entries(file: &[u8], size: Size) -> impl Iterator<Item = Entry> {
    // The maze is square, so its cells in reading order also count x, then y.
    size.cells()
        .zip(file)
        .map(|(Cell { row, col }, &walls)| Entry {
            x: row.0,
            y: col.0,
            walls,
        })
}

/// `scratch` is blank, and is left so.
pub(super) fn read_binary<'m>(file: &[u8], maze: MazeMut<'m>, scratch: GridMut<'m>) -> Remarks {
    let size = maze.size();
    let mut mason = Mason::new(maze, scratch);
    binary_entries(file, size).for_each(|entry| mason.add(entry));
    mason.finish()
}
