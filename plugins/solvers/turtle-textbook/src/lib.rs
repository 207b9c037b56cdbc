//! The `turtle` problem as a first course would solve it: a byte a cell, and a step at a time.

use grelha_core::turtle::{
    Answer, Instruction, Matches, Question, Request, Statistics, TurtleGraphics,
};
use grelha_core::wire::Plane;
use grelha_core::{Cell, Col, Row, Size};
use grelha_plugin::{Job, Result, export_solver, reserved, zeroed};

export_solver!(TurtleGraphics, solve);

fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    let mut paper = Paper::blank(request.size)?;
    paper.draw(request.program);
    let pattern = request.pattern.map(Paper::unpack).transpose()?;
    let is_drawing_wanted = request.question == Question::Drawing;
    Ok(Answer {
        statistics: paper.statistics(),
        matches: pattern.map(|pattern| paper.search(&pattern)),
        drawing: is_drawing_wanted.then(|| paper.pack(job)).transpose()?,
    })
}

struct Paper {
    size: Size,
    /// Row after row: 1 where marked.
    cells: Vec<u8>,
}

impl Paper {
    fn blank(size: Size) -> Result<Self> {
        let cells = zeroed(size.area())?;
        Ok(Self { size, cells })
    }

    fn unpack(plane: Plane<'_>) -> Result<Self> {
        let (size, mut cells) = (plane.size(), reserved(plane.size().area())?);
        cells.extend(size.cells().map(|cell| u8::from(plane.get(cell))));
        Ok(Self { size, cells })
    }

    fn pack<'a>(&self, job: &'a Job) -> Result<Plane<'a>> {
        let row_bytes = self.size.cols().div_ceil(8) as usize;
        let mut bytes = reserved(self.size.rows() as usize * row_bytes)?;
        let eights = self.rows().flat_map(|row| row.chunks(8));
        bytes.extend(eights.map(|cells| cells.iter().rfold(0, |byte, cell| byte << 1 | cell)));
        Ok(Plane::new(self.size, job.keep(bytes))?)
    }

    fn rows(&self) -> std::slice::Chunks<'_, u8> {
        self.cells.chunks(self.size.cols() as usize)
    }

    fn draw(&mut self, program: impl IntoIterator<Item = Instruction>) {
        let (rows, cols) = (i64::from(self.size.rows()), i64::from(self.size.cols()));
        let (mut row, mut col, mut ink) = (0, 0, 0);
        let (mut down, mut right) = (0, 1);
        for instruction in program {
            match instruction {
                Instruction::PenUp => ink = 0,
                Instruction::PenDown => {
                    ink = 1;
                    self.cells[(row * cols + col) as usize] = ink;
                }
                Instruction::Left => (down, right) = (-right, down),
                Instruction::Right => (down, right) = (right, -down),
                Instruction::Forward(steps) => {
                    for _ in 0..steps {
                        if !(0..rows).contains(&(row + down)) || !(0..cols).contains(&(col + right))
                        {
                            break;
                        }
                        (row, col) = (row + down, col + right);
                        self.cells[(row * cols + col) as usize] |= ink;
                    }
                }
            }
        }
    }

    fn statistics(&self) -> Statistics {
        let is_empty_col = |&col: &usize| self.rows().all(|row| row[col] == 0);
        Statistics {
            marked: self.cells.iter().map(|&cell| u32::from(cell)).sum(),
            empty_rows: self.rows().filter(|row| !row.contains(&1)).count() as u32,
            empty_cols: (0..self.size.cols() as usize).filter(is_empty_col).count() as u32,
        }
    }

    fn search(&self, pattern: &Self) -> Matches {
        let mut matches = Matches::default();
        for top in 0..(self.size.rows() + 1).saturating_sub(pattern.size.rows()) {
            for left in 0..(self.size.cols() + 1).saturating_sub(pattern.size.cols()) {
                let mut pairs = self.rows().skip(top as usize).zip(pattern.rows());
                if pairs.all(|(row, wanted)| row[left as usize..].starts_with(wanted)) {
                    matches.count += 1;
                    matches.first.get_or_insert(Cell::new(Row(top), Col(left)));
                }
            }
        }
        matches
    }
}
