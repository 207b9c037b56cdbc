//! Reads an input. Line ends matter only to the title and to the pattern's rows.

use grelha_core::Size;
use grelha_core::turtle::{Instruction, Question, Request};
use grelha_core::wire::{List, ListWriter, Plane, Sink};
use grelha_plugin::text::Text;
use grelha_plugin::{Job, Purpose, Result};

use crate::usual::usual_line;

/// By flag.
const QUESTIONS: [Question; 3] = [Question::Drawing, Question::Statistics, Question::Pattern];

pub(crate) fn request<'a>(text: &Text<'_>, purpose: Purpose, job: &'a Job) -> Result<Request<'a>> {
    let mut reader = Reader::below_title(text);
    let question = reader.question()?;
    let size = reader.size("the grid's")?;
    let program = reader.program(job)?;
    let pattern = if question == Question::Pattern || !reader.is_at_end() {
        Some(reader.pattern(job)?)
    } else {
        None
    };
    // The text for flags 0 and 1 says nothing of the pattern, so it is not searched for.
    let is_used = question == Question::Pattern || purpose != Purpose::Text;
    Ok(Request {
        question,
        size,
        program,
        pattern: pattern.filter(|_| is_used),
    })
}

/// Whether `text` starts with a flag, a size, and an instruction or `end`.
pub(crate) fn is_turtle(text: &Text<'_>) -> bool {
    let mut reader = Reader::below_title(text);
    reader.question().is_ok() && reader.size("").is_ok() && reader.instruction().is_ok()
}

/// Whether `byte` may stand between two instructions.
#[inline]
fn is_gap(byte: u8) -> bool {
    byte.is_ascii_whitespace() || matches!(byte, b',' | b';')
}

struct Reader<'t> {
    text: &'t Text<'t>,
    all: &'t str,
    /// The offset of the first byte not yet read.
    at: usize,
}

impl<'t> Reader<'t> {
    fn below_title(text: &'t Text<'t>) -> Self {
        let mut lines = text.lines();
        let is_number = |word: &str| word.parse::<i128>().is_ok();
        let header = |text: &'t str| text.split_ascii_whitespace().take(3);
        let numbers = |text| header(text).take_while(|word| is_number(word)).count();
        let (first, below) = (lines.next().unwrap_or_default(), lines.rest());
        // The header is three numbers, so a line with anything else among its first three is not it.
        let has_words = !header(first).all(is_number);
        // But above a lone size it is the flag, and the words after it are what to blame.
        let is_flag = numbers(first) == 1 && numbers(below) == 2;
        let is_title = has_words && !is_flag && !below.trim_ascii().is_empty();
        let all = if is_title { below } else { text.as_str() };
        Self { text, all, at: 0 }
    }

    /// The next byte, or a line end at the end of the file.
    #[inline]
    fn peek(&self) -> u8 {
        self.all.as_bytes().get(self.at).copied().unwrap_or(b'\n')
    }

    #[inline]
    fn skip_space(&mut self) {
        while self.at < self.all.len() && self.peek().is_ascii_whitespace() {
            self.at += 1;
        }
    }

    fn is_at_end(&mut self) -> bool {
        self.skip_space();
        self.at == self.all.len()
    }

    /// The word at `start`, which is empty at the end of the file.
    #[cold]
    fn word_at(&self, start: usize) -> &'t str {
        let word = self.all[start..].split_ascii_whitespace().next();
        word.unwrap_or(self.text.end())
    }

    fn word(&mut self) -> &'t str {
        self.skip_space();
        let word = self.word_at(self.at);
        self.at += word.len();
        word
    }

    fn question(&mut self) -> Result<Question> {
        let flag = self.text.whole(self.word(), 0..=2, "the flag")?;
        Ok(QUESTIONS[flag as usize])
    }

    fn size(&mut self, whose: &str) -> Result<Size> {
        self.skip_space();
        let start = self.at;
        let mut side = |what| {
            let range = 1..=u64::from(Size::MAX_CELLS);
            self.text
                .whole(self.word(), range, &format!("{whose} {what}"))
        };
        let (rows, cols) = (side("rows")?, side("columns")?);
        Size::new(rows as u32, cols as u32).map_err(|error| {
            let message = format_args!("{rows} by {cols} is too large: {error}");
            self.text.error(&self.all[start..self.at], message)
        })
    }

    fn program<'a>(&mut self, job: &'a Job) -> Result<List<'a, Instruction>> {
        let mut program = ListWriter::new(job.sink());
        loop {
            let mut rest = &self.all.as_bytes()[self.at..];
            while let Some((instruction, after)) = usual_line(rest) {
                program.push(instruction)?;
                rest = after;
            }
            self.at = self.all.len() - rest.len();
            match self.instruction()? {
                Some(instruction) => program.push(instruction)?,
                None => return Ok(program.finish()?),
            }
        }
    }

    /// The next instruction, or `None` for `end`.
    #[inline]
    fn instruction(&mut self) -> Result<Option<Instruction>> {
        while self.at < self.all.len() && is_gap(self.peek()) {
            self.at += 1;
        }
        let (start, letter) = (self.at, self.peek());
        self.at += 1;
        let stands_alone = self.is_between_instructions();
        Ok(Some(match letter.to_ascii_uppercase() {
            b'F' if !self.peek().is_ascii_alphabetic() => Instruction::Forward(self.distance()?),
            b'U' if stands_alone => Instruction::PenUp,
            b'D' if stands_alone => Instruction::PenDown,
            b'L' if stands_alone => Instruction::Left,
            b'R' if stands_alone => Instruction::Right,
            _ => return self.end_at(start).map(|()| None),
        }))
    }

    /// Whether a gap comes next, or straight away another instruction, as in `DF4R`.
    #[inline]
    fn is_between_instructions(&self) -> bool {
        let next = self.peek();
        is_gap(next) || matches!(next.to_ascii_uppercase(), b'U' | b'D' | b'L' | b'R' | b'F')
    }

    /// No grid is 2^32 cells across, so any longer move ends where that one does.
    #[inline]
    fn distance(&mut self) -> Result<u32> {
        self.skip_space();
        let start = self.at;
        self.at += usize::from(self.peek() == b'+');
        let (digits, mut cells) = (self.at, 0u64);
        while let digit @ b'0'..=b'9' = self.peek() {
            cells = (cells * 10 + u64::from(digit - b'0')).min(u32::MAX.into());
            self.at += 1;
        }
        if self.at == digits || !self.is_between_instructions() {
            let what = "the number of cells to go forward, from 0 up";
            return Err(self.text.expected(self.word_at(start), what));
        }
        Ok(cells as u32)
    }

    #[cold]
    fn end_at(&mut self, start: usize) -> Result<()> {
        // The `D` of `Draw` has passed for an instruction, but the whole word is to blame.
        let gap = self.all.as_bytes()[..start]
            .iter()
            .copied()
            .rposition(is_gap);
        self.at = gap.map_or(0, |gap| gap + 1);
        let word = self.word().trim_end_matches([',', ';']);
        if word.eq_ignore_ascii_case("end") {
            return Ok(());
        }
        Err(self
            .text
            .expected(word, "an instruction (U, D, L, R or F n) or `end`"))
    }

    /// Memory is taken as the cells are read, so a header that promises too much costs nothing.
    fn pattern<'a>(&mut self, job: &'a Job) -> Result<Plane<'a>> {
        let size = self.size("the pattern's")?;
        let mut sink = job.sink();
        for row in 1..=size.rows() {
            if self.is_at_end() {
                let what = format_args!("row {row} of the pattern's {}", size.rows());
                return Err(self.text.expected(self.text.end(), what));
            }
            self.pattern_row(size.cols(), &mut sink)?;
        }
        if !self.is_at_end() {
            let what = format_args!("nothing after the {size} pattern");
            return Err(self.text.expected(self.word_at(self.at), what));
        }
        Ok(Plane::new(size, sink.seal())?)
    }

    fn pattern_row<'a>(&mut self, cols: u32, sink: &mut impl Sink<'a>) -> Result<()> {
        let mut byte = 0;
        for col in 0..cols {
            let cell = self.peek();
            if !matches!(cell, b'.' | b'*') {
                let what = format_args!("`.` or `*` for cell {} of this row's {cols}", col + 1);
                return Err(self.text.expected(self.next_on_line(), what));
            }
            byte |= u8::from(cell == b'*') << (col % 8);
            if col % 8 == 7 || col + 1 == cols {
                sink.append(&[std::mem::take(&mut byte)])?;
            }
            self.at += 1;
            while matches!(self.peek(), b' ' | b'\t') {
                self.at += 1;
            }
        }
        if self.peek() != b'\n' {
            let what = format_args!("the pattern's row to end after cell {cols}");
            return Err(self.text.expected(self.next_on_line(), what));
        }
        Ok(())
    }

    /// The next character, or nothing at the end of a line.
    #[cold]
    fn next_on_line(&self) -> &'t str {
        let rest = &self.all[self.at..];
        let letter = rest.chars().next().filter(|&letter| letter != '\n');
        &rest[..letter.map_or(0, char::len_utf8)]
    }
}

#[cfg(test)]
mod tests {
    use grelha_plugin::Input;

    use super::*;

    /// Whether the short cut takes `line`. If it does, it must agree with the full reader.
    fn is_usual(line: &str) -> bool {
        let all = format!("\n{line}\nF 1\nend\n");
        let Some((instruction, rest)) = usual_line(all.as_bytes()) else {
            return false;
        };
        let text = Input::new(&all).text().unwrap();
        let (text, all, at) = (&text, text.as_str(), 0);
        let mut reader = Reader { text, all, at };
        assert_eq!(reader.instruction(), Ok(Some(instruction)), "{line:?}");
        assert_eq!(reader.at, all.len() - rest.len(), "{line:?}");
        true
    }

    #[test]
    fn the_short_cut_agrees_with_the_full_reader() {
        let moves = (0..10_000).map(|cells| format!("F {cells}"));
        for line in moves.chain(["U", "D", "L", "R", "F 007"].map(String::from)) {
            assert!(is_usual(&line), "{line:?}");
        }
        for line in ["", "F", "F ", "F4", "F 10000", "F 1234567", "UD", "F 1é"] {
            assert!(!is_usual(line), "{line:?}");
        }
        for line in ["U", "F 1", "F 12", "F 123", "F 1234"] {
            for at in 0..=line.len() {
                for byte in 0..0x80u8 {
                    let after = line.get(at + 1..).unwrap_or_default();
                    is_usual(&format!("{}{}{after}", &line[..at], char::from(byte)));
                }
            }
        }
    }
}
