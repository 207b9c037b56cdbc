//! Files of numbers, as people type them and as spreadsheets save them.
//!
//! ```text
//! Cave 7;;;         a label: it has words, or no digit
//! 2;3;;             numbers; empty cells at the end do not count
//! ;;;               blank
//! 1 0 1  # north    numbers, and a comment
//! 1,,0              an error: is the empty cell a zero, or nothing?
//! ```

use std::ops::RangeInclusive;

use super::Text;
use crate::{Error, Result};

/// The lines of a [`Text`] that hold anything but a `#` comment and empty cells.
#[derive(Clone, Debug)]
pub struct Rows<'t> {
    text: &'t Text<'t>,
    rest: &'t str,
    /// Whether no row has been given yet, so that the next may be a title.
    is_at_top: bool,
    allows_infinity: bool,
}

/// A line of a file of numbers.
#[derive(Clone, Debug)]
pub enum Row<'t> {
    /// A title or a label. The parser says where one may stand.
    Label(&'t str),
    /// Numbers, or what was meant to be.
    Numbers(Numbers<'t>),
}

impl<'t> Rows<'t> {
    pub(super) fn new(text: &'t Text<'t>) -> Self {
        Self {
            text,
            rest: text.as_str(),
            is_at_top: true,
            allows_infinity: false,
        }
    }

    /// From here on, `inf`, `infinity` and `∞` are numbers, of the value [`Number::INFINITY`].
    pub fn allow_infinity(&mut self) {
        self.allows_infinity = true;
    }

    /// The text that has not been read yet. Its length bounds what a header may promise.
    pub fn rest(&self) -> &'t str {
        self.rest
    }
}

impl<'t> Iterator for Rows<'t> {
    type Item = Row<'t>;

    #[inline]
    fn next(&mut self) -> Option<Row<'t>> {
        while !self.rest.is_empty() {
            let bytes = self.rest.as_bytes();
            let end = memchr::memchr2(b'\n', b'#', bytes).unwrap_or(bytes.len());
            let line = without_empty_cells(&self.rest[..end]);
            let next = match bytes.get(end) {
                Some(b'\n') => Some(0),
                _ => memchr::memchr(b'\n', &bytes[end..]),
            };
            self.rest = &self.rest[next.map_or(bytes.len(), |newline| end + newline + 1)..];
            let line = line.trim_ascii_start();
            if line.is_empty() {
                continue;
            }
            let is_at_top = std::mem::take(&mut self.is_at_top);
            let is_words = is_label(line) || is_at_top && is_title(line);
            return Some(
                if is_words && !(self.allows_infinity && is_unbounded_row(line)) {
                    Row::Label(line)
                } else {
                    Row::Numbers(Numbers::new(self.text, line, self.allows_infinity))
                },
            );
        }
        None
    }
}

#[inline]
fn is_separator(letter: char) -> bool {
    matches!(letter, ' ' | '\t' | ',' | ';')
}

/// `line` up to the end of its last cell that holds something. An empty one may be quoted.
#[inline]
fn without_empty_cells(line: &str) -> &str {
    let mut line = line.trim_end_matches(is_separator);
    while let Some(before) = line.strip_suffix("\"\"")
        && before.chars().next_back().is_none_or(is_separator)
    {
        line = before.trim_end_matches(is_separator);
    }
    line
}

/// A whole number that a program saved as a real one: `6.0`, or `6.00e+00`. But `6.000` may be
/// six thousand, and `6e3` a slip of the finger.
fn whole_real(word: &str) -> Option<i64> {
    /// Above this, reals are too far apart to tell whole numbers from others.
    const EXACT: f64 = 1e15;
    let decimals = word.split_once('.').map(|(_, decimals)| decimals.len());
    let has_exponent = word.get(1..)?.contains(['+', '-']);
    let real: f64 = word.parse().ok()?;
    let is_clear = has_exponent || decimals.is_some_and(|len| len != 3);
    (is_clear && real.fract() == 0.0 && real.abs() < EXACT).then_some(real as i64)
}

/// The fields of `line` that hold something, without their quotes.
fn fields(line: &str) -> impl Iterator<Item = &str> {
    let fields = line.split(is_separator);
    let fields = fields.map(|field| field.trim_matches('"'));
    fields.filter(|field| !field.is_empty())
}

fn is_word(field: &str) -> bool {
    field.chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
}

fn is_infinity(field: &str) -> bool {
    field == "∞" || field.parse() == Ok(f64::INFINITY) && !field.contains(char::is_numeric)
}

/// Whether `line` is numbers, not all of them infinite.
#[cold]
fn is_unbounded_row(line: &str) -> bool {
    let mut finite = fields(line).filter(|field| !is_infinity(field)).peekable();
    finite.peek().is_some() && finite.all(|field| field.parse::<f64>().is_ok())
}

/// A title may be mostly numbers, as in `10 x 13 cave`, so long as it does not start like a row.
#[cold]
fn is_title(line: &str) -> bool {
    let is_number = |field: &str| field.parse::<f64>().is_ok();
    !fields(line).take(2).all(is_number) && fields(line).any(is_word)
}

/// Tells words from a row of numbers with a slip in it, which must be refused and not skipped.
#[inline]
fn is_label(line: &str) -> bool {
    if line.bytes().fold(0, u8::max) < b'A' {
        return !line.bytes().any(|byte| byte.is_ascii_digit());
    }
    let mut fields = fields(line).peekable();
    let is_name = |field: &&str| field.starts_with(char::is_alphabetic) && field.len() > 1;
    if fields.peek().is_some_and(is_name) {
        return true;
    }
    let (mut words, mut numbers) = (0usize, 0usize);
    for field in fields {
        if is_word(field) {
            words += 1;
        } else if field.bytes().any(|byte| byte.is_ascii_digit()) {
            numbers += 1;
        }
    }
    words >= numbers
}

/// A number, and the slice of the text to blame if it is wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Number<'t> {
    /// Its value.
    pub value: i64,
    /// How it was written.
    pub word: &'t str,
}

impl Number<'_> {
    /// The value of `inf`, where it is [allowed](Rows::allow_infinity).
    pub const INFINITY: i64 = i64::MAX;
}

/// The numbers on one line, between white space, commas or semicolons. After an error it ends.
#[derive(Clone, Debug)]
pub struct Numbers<'t> {
    text: &'t Text<'t>,
    /// It ends with a field, not a separator.
    line: &'t str,
    /// Where the next field starts.
    at: usize,
    /// The comma or semicolon that this line has used, or 0.
    mark: u8,
    allows_infinity: bool,
}

impl<'t> Numbers<'t> {
    #[inline]
    fn new(text: &'t Text<'t>, line: &'t str, allows_infinity: bool) -> Self {
        Self {
            text,
            line,
            at: 0,
            mark: 0,
            allows_infinity,
        }
    }

    /// The whole line, without its comment.
    pub fn line(&self) -> &'t str {
        self.line
    }

    /// Whether the line has ended.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.at >= self.line.len()
    }

    /// Moves past the empty cells that come next, where a format knows them to be a mere gap.
    pub fn skip_empty_cells(&mut self) {
        self.at = self.line.len() - self.line[self.at..].trim_start_matches(is_separator).len();
    }

    /// How many fields are left, numbers or not.
    pub fn remaining(&self) -> usize {
        let rest = &self.line.as_bytes()[self.at..];
        let in_field = |&byte: &u8| !is_separator(byte.into());
        let pairs = rest.iter().zip(rest.iter().skip(1));
        let later = pairs.filter(|(before, byte)| !in_field(before) & in_field(byte));
        usize::from(rest.first().is_some_and(in_field)) + later.count()
    }

    /// The next number, which must be in `range`. Messages call it `what`.
    ///
    /// # Errors
    /// If the line has ended, or holds anything else.
    #[inline]
    pub fn whole(&mut self, range: RangeInclusive<u64>, what: &str) -> Result<u64> {
        let Some(number) = self.next().transpose()? else {
            return Err(self.text.expected(&self.line[self.line.len()..], what));
        };
        let value = u64::try_from(number.value).ok();
        let value = value.filter(|value| range.contains(value));
        value.ok_or_else(|| self.text.out_of_range(number.word, &range, what))
    }

    /// Reads numbers from 0 to `max` until `cells` is full or the line ends, and counts them.
    /// Single digits, evenly spaced, are read eight at a time.
    ///
    /// # Errors
    /// If the line holds anything else. Messages call a number `what`.
    pub fn fill(&mut self, cells: &mut [u8], max: u8, what: &str) -> Result<usize> {
        let mut filled = 0;
        while filled < cells.len() && self.at < self.line.len() {
            cells[filled] = self.whole(0..=max.into(), what)? as u8;
            filled += 1;
            filled += self.fill_digits(&mut cells[filled..], max.min(9));
        }
        Ok(filled)
    }

    /// Reads blocks of eight digits, each followed by the separator that was last seen.
    #[inline]
    fn fill_digits(&mut self, cells: &mut [u8], max: u8) -> usize {
        let (read, rest) = self.line.as_bytes().split_at(self.at);
        let Some(&separator) = read.last().filter(|&&byte| is_separator(byte.into())) else {
            return 0;
        };
        let zero = u16::from_le_bytes([b'0', separator]);
        // A block counts only if a digit follows, so that `at` is left at the start of a field.
        let mut blocks = 0;
        for (cells, text) in cells
            .as_chunks_mut::<8>()
            .0
            .iter_mut()
            .zip(rest.windows(17).step_by(16))
        {
            let pairs = text[..16].as_chunks::<2>().0;
            let values: [u16; 8] =
                std::array::from_fn(|lane| u16::from_le_bytes(pairs[lane]).wrapping_sub(zero));
            let too_large = values
                .iter()
                .fold(false, |any, &value| any | (value > max.into()));
            if too_large || !text[16].is_ascii_digit() {
                break;
            }
            *cells = values.map(|value| value as u8);
            blocks += 1;
        }
        self.at += 16 * blocks;
        8 * blocks
    }

    /// Reads a field that is not just a few digits.
    #[cold]
    fn unusual(&mut self) -> Result<Number<'t>> {
        let rest = &self.line[self.at..];
        let field = &rest[..rest.find(is_separator).unwrap_or(rest.len())];
        if field.is_empty() {
            return Err(self.refuse(&rest[..1], "expected a number, found an empty cell"));
        }
        let unquoted = field
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'));
        let word = unquoted.filter(|word| !word.is_empty()).unwrap_or(field);
        let digits = word.strip_prefix(['-', '+']).unwrap_or(word);
        let infinity = (self.allows_infinity && is_infinity(word)).then_some(Number::INFINITY);
        match word.parse().ok().or_else(|| whole_real(word)).or(infinity) {
            Some(value) => self.pass(self.at + field.len(), Number { value, word }),
            None if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) => {
                Err(self.refuse(word, "this number is too large"))
            }
            None => {
                self.at = self.line.len();
                Err(self.text.expected(word, "a whole number"))
            }
        }
    }

    /// Moves from the end of `number` over one separator, to the next field.
    #[inline]
    fn pass(&mut self, mut at: usize, number: Number<'t>) -> Result<Number<'t>> {
        let bytes = self.line.as_bytes();
        let mut marked = false;
        while let Some(&byte) = bytes.get(at) {
            match byte {
                b' ' | b'\t' => {}
                b',' | b';' if !marked && (self.mark == 0 || self.mark == byte) => {
                    (marked, self.mark) = (true, byte);
                }
                b',' | b';' if !marked => {
                    let why =
                        "this line has both commas and semicolons: is a comma a decimal point?";
                    return Err(self.refuse(&self.line[at..=at], why));
                }
                _ => break,
            }
            at += 1;
        }
        self.at = at;
        Ok(number)
    }

    #[cold]
    fn refuse(&mut self, piece: &str, why: &str) -> Error {
        self.at = self.line.len();
        self.text.error(piece, why)
    }
}

impl<'t> Iterator for Numbers<'t> {
    type Item = Result<Number<'t>>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        /// So many digits cannot overflow.
        const SAFE_DIGITS: usize = 18;
        let bytes = self.line.as_bytes();
        if self.at >= bytes.len() {
            return None;
        }
        let (mut end, mut value) = (self.at, 0i64);
        while let Some(digit @ b'0'..=b'9') = bytes.get(end) {
            value = value.wrapping_mul(10).wrapping_add((digit - b'0').into());
            end += 1;
        }
        let ends_well = bytes.get(end).is_none_or(|&byte| is_separator(byte.into()));
        Some(
            if ends_well && (1..=SAFE_DIGITS).contains(&(end - self.at)) {
                let word = &self.line[self.at..end];
                self.pass(end, Number { value, word })
            } else {
                self.unusual()
            },
        )
    }
}
