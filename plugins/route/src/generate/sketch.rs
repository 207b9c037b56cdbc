//! A map that has been made up, and how each format writes it.

use std::io::Write;

use grelha_core::rand_core::Rng;
use grelha_core::{Cell, Size};
use grelha_plugin::{Error, Output, Result, reserved};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Style {
    Text,
    Table,
    MovingAi,
    Pbm,
}

impl Style {
    /// Refuses a map that this format cannot hold.
    pub(super) fn check(self, size: Size, highest: u8) -> Result<()> {
        let why = match self {
            Self::Text if size.area() < 2 => "a text grid needs two cells, for its start and goal",
            Self::Text if highest > 9 => "a text grid holds costs up to 9: give --style table",
            Self::MovingAi | Self::Pbm if highest > 1 => {
                "that style holds no costs: give --style text or --style table"
            }
            _ => return Ok(()),
        };
        Err(Error::bad_input(why))
    }
}

#[derive(Debug)]
pub(super) struct Sketch {
    pub(super) size: Size,
    /// Row after row, with 0 for a blocked cell.
    pub(super) costs: Vec<u8>,
    /// The indices of the start and then the goals. Each costs 1.
    ends: Vec<usize>,
}

impl Sketch {
    /// Each cell is blocked with chance `walls`, or else costs from 1 to `highest`. The start is
    /// the first cell, and the goal the last.
    pub(super) fn random(size: Size, walls: f64, highest: u8, rng: &mut impl Rng) -> Result<Self> {
        let below = (walls * 2f64.powi(32)) as u64;
        let mut cost = || {
            let (chance, cost) = (rng.next_u32(), rng.next_u32() % u32::from(highest));
            u8::from(u64::from(chance) >= below) * (1 + cost as u8)
        };
        let mut costs = reserved(size.area())?;
        costs.extend((0..size.area()).map(|_| cost()));
        Ok(Self::of(size, costs))
    }

    /// From the first cell to the last, which are made to cost 1.
    pub(super) fn of(size: Size, mut costs: Vec<u8>) -> Self {
        let ends = vec![0, size.area() - 1];
        ends.iter().for_each(|&end| costs[end] = 1);
        Self { size, costs, ends }
    }

    pub(super) fn add_goal(&mut self, rng: &mut impl Rng) {
        let goal = below(self.size.area(), rng);
        self.costs[goal] = 1;
        self.ends.push(goal);
    }

    pub(super) fn write(&self, style: Style, out: &mut Output<'_>) -> Result<()> {
        let (height, width) = (self.size.rows(), self.size.cols());
        match style {
            Style::MovingAi => writeln!(out, "type octile\nheight {height}\nwidth {width}\nmap")?,
            Style::Pbm => writeln!(out, "P1\n{width} {height}")?,
            Style::Text | Style::Table => {}
        }
        self.write_rows(style, out)
    }

    pub(super) fn write_rows(&self, style: Style, out: &mut Output<'_>) -> Result<()> {
        let cols = self.size.cols() as usize;
        for (index, &cost) in self.costs.iter().enumerate() {
            let is_last = index % cols == cols - 1;
            // With 0 for a wall, a table of no other costs than 1 would be ambiguous.
            let number = if cost == 0 { -1 } else { i16::from(cost) };
            match (style, cost) {
                (Style::Text, _) if index == self.ends[0] => out.byte(b'S'),
                (Style::Text, _) if self.ends.contains(&index) => out.byte(b'E'),
                (Style::Text, 0) => out.byte(b'#'),
                (Style::MovingAi, 0) => out.byte(b'@'),
                (Style::Text, 1) | (Style::MovingAi, _) => out.byte(b'.'),
                (Style::Text, _) => out.byte(b'0' + cost),
                (Style::Pbm, _) => out.byte(if cost == 0 { b'1' } else { b'0' }),
                // Only quotes tell a lone column from a text grid.
                (Style::Table, _) if cols == 1 => Ok(write!(out, "\"{number}\"")?),
                (Style::Table, _) => out.number(number),
            }?;
            if is_last {
                out.byte(b'\n')?;
            } else if style == Style::Table {
                out.byte(b',')?;
            }
        }
        Ok(())
    }
}

/// Any number below `count`, which is at most 2^32.
pub(super) fn below(count: usize, rng: &mut impl Rng) -> usize {
    ((u64::from(rng.next_u32()) * count as u64) >> 32) as usize
}

pub(super) fn any_cell(size: Size, rng: &mut impl Rng) -> Cell {
    size.cell(below(size.area(), rng)).unwrap_or_default()
}
