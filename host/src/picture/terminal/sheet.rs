//! One panel as a rectangle of characters.
//!
//! A panel with lines between its cells gives them characters of their own:
//!
//! ```text
//! ┌───────┐
//! │ ●   ↓ │      ● ↓
//! ├───╴   │      ██★
//! │     ★ │
//! └───────┘
//! ```

use grelha_core::{Cell, Col, Heading, Row, Size, Topology};
use grelha_plugin::scene::{Block, Edges, Layer, Marker, Panel, Role, Shape, Stroke};

use super::screen::{Glyph, Line};
use crate::picture::numbers::Numbers;
use crate::picture::palette::{self, INK, PAPER, Rgb};
use crate::picture::text::one_line;

/// Where lines meet, by the sum of their directions: north 1, east 2, south 4, west 8.
const THIN_JOINS: [char; 16] = [
    ' ', '╵', '╶', '└', '╷', '│', '┌', '├', '╴', '┘', '─', '┴', '┐', '┤', '┬', '┼',
];
const BOLD_JOINS: [char; 16] = [
    ' ', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋',
];

/// The characters that a cell takes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pitch {
    /// Inside the cell, on its one line.
    columns: usize,
    /// Between two cells, across and down: 0 or 1.
    gap: usize,
    /// The columns at its left that hold its distance. Its symbol comes after them.
    digits: usize,
}

impl Pitch {
    /// The pitch that looks square, then the narrowest.
    pub(super) fn choices(panel: &Panel, digits: usize) -> [Self; 2] {
        let has_edges = panel
            .layers
            .iter()
            .any(|layer| matches!(layer.shape, Shape::Edges(..)));
        let gap = usize::from(has_edges);
        [2 + gap, 1].map(|columns| Self {
            columns: columns.max(digits + 1),
            gap,
            digits,
        })
    }

    /// The lines and the columns of a panel of `size`.
    pub(super) fn extent(self, size: Size) -> (usize, usize) {
        self.inside(size.rows(), size.cols())
    }

    /// The first character inside a cell.
    fn inside(self, row: u32, col: u32) -> (usize, usize) {
        (
            row as usize * (1 + self.gap) + self.gap,
            col as usize * (self.columns + self.gap) + self.gap,
        )
    }

    fn centre(self, cell: Cell) -> (usize, usize) {
        let (line, column) = self.inside(cell.row.0, cell.col.0);
        (line, column + self.digits.max((self.columns - 1) / 2))
    }
}

pub(super) struct Sheet {
    lines: Vec<Line>,
    size: Size,
    pitch: Pitch,
}

impl Sheet {
    pub(super) fn drawn(panel: &Panel, pitch: Pitch, in_colour: bool) -> Self {
        let (lines, columns) = pitch.extent(panel.size);
        let mut sheet = Self {
            lines: vec![vec![Glyph::plain(' ').inked(INK).on(PAPER); columns]; lines],
            size: panel.size,
            pitch,
        };
        if !in_colour && pitch.gap == 0 {
            // With neither paper nor walls, nothing else would show how far the panel goes.
            panel
                .size
                .cells()
                .for_each(|cell| sheet.put(pitch.centre(cell), '·', INK));
        }
        panel
            .layers
            .iter()
            .for_each(|layer| sheet.draw(layer, in_colour));
        sheet
    }

    pub(super) fn number(&mut self, numbers: &Numbers) {
        for (cell, value) in numbers.iter() {
            let (line, centre) = self.pitch.centre(cell);
            let glyphs = &mut self.lines[line][..=centre];
            if glyphs[centre].character == '·' {
                glyphs[centre].character = ' ';
            }
            for (glyph, digit) in glyphs[..centre]
                .iter_mut()
                .rev()
                .zip(value.to_string().chars().rev())
            {
                glyph.character = digit;
            }
        }
    }

    pub(super) fn into_lines(self) -> Vec<Line> {
        self.lines
    }

    fn put(&mut self, (line, column): (usize, usize), character: char, colour: Rgb) {
        let glyph = &mut self.lines[line][column];
        glyph.character = character;
        *glyph = glyph.inked(colour);
    }

    /// A symbol on a cell of its colour, which shows on any background.
    fn stamp(&mut self, cell: Cell, symbol: char, colour: Rgb) {
        let (line, first) = self.pitch.inside(cell.row.0, cell.col.0);
        for glyph in &mut self.lines[line][first..first + self.pitch.columns] {
            *glyph = glyph.legible_on(colour);
        }
        self.lines[line][self.pitch.centre(cell).1].character = symbol;
    }

    fn draw(&mut self, layer: &Layer, in_colour: bool) {
        let (colour, pitch) = (palette::line(layer.role), self.pitch);
        let symbol = symbol(layer).unwrap_or(' ');
        match &layer.shape {
            Shape::Cells(cells) => {
                let glyph = Glyph::plain(if in_colour { ' ' } else { symbol })
                    .on(palette::area(layer.role));
                self.fill(|cell| cells.contains(cell).then_some(glyph), in_colour);
            }
            Shape::Heat(heat) if in_colour => {
                self.fill(
                    |cell| Some(Glyph::plain(' ').on(palette::coarse_heat(heat.level(cell)?))),
                    true,
                );
            }
            Shape::Edges(edges, stroke) => self.edges(edges, *stroke, colour),
            Shape::Walk { start, moves } => {
                for (cell, heading) in steps(self.size, *start, moves) {
                    self.stamp(cell, ['↑', '→', '↓', '←'][heading as usize], colour);
                }
            }
            Shape::Run { start, moves } => {
                let entries = moves.first().into_iter().chain(moves);
                for ((cell, leave), &enter) in steps(self.size, *start, moves).zip(entries) {
                    let is_bend = |side: Heading| usize::from(enter == side);
                    let eighths =
                        2 * leave as usize + is_bend(leave.right()) + 7 * is_bend(leave.left());
                    self.stamp(
                        cell,
                        ['↑', '↗', '→', '↘', '↓', '↙', '←', '↖'][eighths % 8],
                        colour,
                    );
                }
            }
            Shape::Lines(lines) => {
                for [from, to] in lines {
                    between(pitch.centre(*from), pitch.centre(*to))
                        .for_each(|at| self.put(at, symbol, colour));
                }
            }
            Shape::Markers(_, cells) => cells
                .iter()
                .for_each(|&cell| self.stamp(cell, symbol, colour)),
            Shape::Outlines(blocks) => blocks.iter().for_each(|block| self.brackets(block, colour)),
            Shape::Labels(labels) => {
                for label in labels {
                    self.write(label.cell, &one_line(&label.text, 16), colour);
                }
            }
            _ => {}
        }
    }

    /// Covers each cell for which there is a glyph, and if `seamless` the gaps round it.
    fn fill(&mut self, glyph: impl Fn(Cell) -> Option<Glyph>, seamless: bool) {
        let gap = if seamless { self.pitch.gap } else { 0 };
        let covered = self
            .size
            .cells()
            .filter_map(|cell| Some((cell, glyph(cell)?)));
        for (cell, glyph) in covered {
            let (line, column) = self.pitch.inside(cell.row.0, cell.col.0);
            for line in &mut self.lines[line - gap..=line + gap] {
                line[column - gap..column + self.pitch.columns + gap].fill(glyph.inked(INK));
            }
        }
    }

    fn edges(&mut self, edges: &Edges, stroke: Stroke, colour: Rgb) {
        let has = |row: Option<u32>, col: Option<u32>, side| {
            row.zip(col)
                .is_some_and(|(row, col)| edges.contains(Cell::new(Row(row), Col(col)), side))
        };
        let (across, down, joins) = match stroke {
            Stroke::Dotted => ('┄', '┆', None),
            Stroke::Bold => ('━', '┃', Some(BOLD_JOINS)),
            _ => ('─', '│', Some(THIN_JOINS)),
        };
        for row in 0..=self.size.rows() {
            for col in 0..=self.size.cols() {
                let north = has(row.checked_sub(1), Some(col), Heading::West);
                let east = has(Some(row), Some(col), Heading::North);
                let south = has(Some(row), Some(col), Heading::West);
                let west = has(Some(row), col.checked_sub(1), Heading::North);
                let join = [west, south, east, north]
                    .iter()
                    .fold(0, |sum, &way| 2 * sum + usize::from(way));

                let (line, column) = self.pitch.inside(row, col);
                if let Some(joins) = joins.filter(|_| join != 0) {
                    self.put((line - 1, column - 1), joins[join], colour);
                }
                if south {
                    self.put((line, column - 1), down, colour);
                }
                for column in (column..column + self.pitch.columns).filter(|_| east) {
                    self.put((line - 1, column), across, colour);
                }
            }
        }
    }

    /// Brackets at both ends of each line of `block`.
    fn brackets(&mut self, block: &Block, colour: Rgb) {
        let (Row(top), Col(left)) = (block.corner.row, block.corner.col);
        for row in top..top + block.size.rows() {
            let (line, last) = self.pitch.inside(row, left + block.size.cols() - 1);
            let (_, first) = self.pitch.inside(row, left);
            for (column, bracket) in [(first, '['), (last + self.pitch.columns - 1, ']')] {
                self.lines[line][column] = Glyph::plain(bracket).legible_on(colour);
            }
        }
    }

    /// Writes `text` on `cell`, or just after the symbol there. It covers no other symbol or label.
    fn write(&mut self, cell: Cell, text: &str, colour: Rgb) {
        let (line, centre) = self.pitch.centre(cell);
        let len = text.chars().count();
        let is_free = |glyph: &Glyph| matches!(glyph.character, ' ' | '·' | '•' | '∘');
        let starts = [Some(centre), Some(centre + 1), centre.checked_sub(len)];
        let place = starts.into_iter().flatten().find(|&start| {
            self.lines[line]
                .get(start..start + len)
                .is_some_and(|glyphs| glyphs.iter().all(is_free))
        });
        for (column, character) in place
            .into_iter()
            .flat_map(|start| (start..).zip(text.chars()))
        {
            self.lines[line][column] = Glyph::plain(character).inked(colour).on(PAPER);
        }
    }
}

/// The character that stands for `layer`, where one does.
pub(super) fn symbol(layer: &Layer) -> Option<char> {
    Some(match (&layer.shape, layer.role) {
        (Shape::Cells(_), Role::Solid) => '█',
        (Shape::Cells(_), Role::Dim) => '░',
        (Shape::Cells(_), Role::Highlight) => '▒',
        (Shape::Cells(_), _) => '▓',
        (Shape::Edges(_, Stroke::Dotted), _) => '┄',
        (Shape::Edges(_, Stroke::Bold), _) => '━',
        (Shape::Edges(..), _) => '─',
        (Shape::Walk { .. }, _) => '→',
        (Shape::Run { .. }, _) => '↗',
        (Shape::Lines(_), Role::Dim) => '∘',
        (Shape::Lines(_), _) => '•',
        (Shape::Outlines(_), _) => '[',
        (Shape::Markers(marker, _), _) => match marker {
            Marker::Ring => '○',
            Marker::Square => '■',
            Marker::Diamond => '◆',
            Marker::Star => '★',
            Marker::Cross => '×',
            Marker::Arrow(heading) => ['▲', '►', '▼', '◄'][*heading as usize],
            _ => '●',
        },
        _ => return None,
    })
}

/// Each move of a walk, with the cell that it leaves.
pub(super) fn steps(
    size: Size,
    start: Cell,
    moves: &[Heading],
) -> impl Iterator<Item = (Cell, Heading)> {
    moves.iter().scan(start, move |here, &heading| {
        let left = *here;
        *here = size.neighbour(left, heading, Topology::Torus)?;
        Some((left, heading))
    })
}

/// The characters on the straight line between two, both included.
fn between(from: (usize, usize), to: (usize, usize)) -> impl Iterator<Item = (usize, usize)> {
    let count = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
    (0..=count).map(move |step| {
        let mix = |from, to| (from * (count - step) + to * step + count / 2) / count;
        (mix(from.0, to.0), mix(from.1, to.1))
    })
}
