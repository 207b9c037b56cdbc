//! Reads the `luz/4` facts of a Prolog file.

use grelha_core::digits::{Line, LineError, Point, Request};
use grelha_core::wire::ListWriter;
use grelha_plugin::text::{Text, quoted};
use grelha_plugin::{Error, Job, Result};

use crate::prolog::{Kind, Scanner, is_name};

const PREDICATE: &str = "luz";

pub(crate) const MAX_FACTS: u64 = 10_000_000;

pub(crate) fn request<'a>(text: &Text<'_>, job: &'a Job) -> Result<Request<'a>> {
    let mut reader = Reader::new(text);
    let mut lines = ListWriter::new(job.sink());
    while let Some(line) = reader.next_fact()? {
        lines.push(line)?;
    }
    if let Some(first) = reader.first_skipped {
        let first = format!("{} on line {}", quoted(first), text.line_number(first));
        job.warn(match reader.skipped {
            1 => format!("skipped a clause that is not of luz/4: {first}"),
            count => format!("skipped {count} clauses that are not of luz/4, from {first}"),
        });
    } else if reader.facts == 0 {
        job.warn("this file has no luz/4 fact, so no edge is lit");
    }
    if let Some(goal) = reader.first_unobeyed {
        job.warn(format_args!(
            "the {} on line {} could change the facts, but directives are not run",
            quoted(goal),
            text.line_number(goal)
        ));
    }
    let lines = lines.finish()?;
    Ok(Request { lines })
}

/// Whether `text` is Prolog as far as its first `luz` fact.
pub(crate) fn has_a_fact(text: &Text<'_>) -> bool {
    matches!(Reader::new(text).next_fact(), Ok(Some(_)))
}

struct Reader<'t> {
    scanner: Scanner<'t>,
    facts: u64,
    /// The edges that those facts add up to.
    length: u64,
    /// The clauses of other predicates, and the first one's first token.
    skipped: u64,
    first_skipped: Option<&'t str>,
    /// The first goal of a directive with which Prolog would see other facts than these.
    first_unobeyed: Option<&'t str>,
}

impl<'t> Reader<'t> {
    fn new(text: &'t Text<'t>) -> Self {
        Self {
            scanner: Scanner::new(text),
            facts: 0,
            length: 0,
            skipped: 0,
            first_skipped: None,
            first_unobeyed: None,
        }
    }

    #[inline]
    fn next_fact(&mut self) -> Result<Option<Line>> {
        loop {
            self.scanner.skip_layout()?;
            let start = self.scanner.at;
            if self.scanner.eat(b"luz(") || self.scanner.eat(b"'luz'(") {
                return self.finish_fact(start).map(Some);
            }
            if self.scanner.rest().is_empty() {
                return Ok(None);
            }
            self.skip_other_clause()?;
        }
    }

    fn skip_other_clause(&mut self) -> Result<()> {
        let (text, mut ahead) = (self.scanner.text, self.scanner);
        let (kind, first) = ahead.token()?;
        if is_name(first, PREDICATE) {
            return Err(text.error(
                first,
                "expected `(` straight after `luz`, and four integers",
            ));
        }
        let is_directive = first.starts_with(":-") || first.starts_with("?-");
        // An operator's clause may start with its operand, but a variable takes no arguments.
        let is_operand = kind == Kind::Value && !ahead.rest().starts_with(b"(");
        if !(is_directive || is_operand || kind == Kind::Name || first == "[") {
            return Err(text.expected(first, "a fact such as `luz(0,0,0,1).`"));
        }
        if !is_directive {
            self.skipped += 1;
            self.first_skipped.get_or_insert(first);
        }
        self.scanner.skip_clause(PREDICATE)?;
        if is_directive && self.first_unobeyed.is_none() {
            self.first_unobeyed = goal_on_facts(ahead)?;
        }
        Ok(())
    }

    /// Reads the fact at offset `start`, from after its opening bracket.
    #[inline]
    fn finish_fact(&mut self, start: usize) -> Result<Line> {
        const MORE: &str = "`,`, as luz takes four integers";
        let x1 = self.argument(b",", MORE)?;
        let y1 = self.argument(b",", MORE)?;
        let x2 = self.argument(b",", MORE)?;
        let y2 = self.argument(b")", "`)`, as luz takes four integers")?;
        let line = Line::between(Point::new(x1, y1), Point::new(x2, y2));
        self.facts += 1;
        self.length += line.map_or(0, |line| line.length().into());
        match line {
            Ok(line) if self.facts <= MAX_FACTS && self.length <= Request::MAX_LENGTH => {
                self.punctuation(b".", "a full stop, as luz is a fact and not a rule")?;
                Ok(line)
            }
            _ => Err(self.refusal(start, line.err())),
        }
    }

    #[cold]
    fn refusal(&self, start: usize, fault: Option<LineError>) -> Error {
        let message = match fault {
            Some(LineError::Diagonal) => "this fact is diagonal: its ends must share x or y",
            Some(LineError::Empty) => "this fact's ends coincide, so it lights no edge",
            None if self.facts > MAX_FACTS => "a file holds at most 10,000,000 facts",
            _ => "the facts may add up to at most 100,000,000 units of length",
        };
        self.scanner.text.error(self.scanner.since(start), message)
    }

    #[inline(always)]
    fn argument(&mut self, after: &[u8; 1], what: &str) -> Result<i64> {
        self.scanner.skip_layout()?;
        let Some((integer, len)) = leading_integer(self.scanner.rest()) else {
            return Err(self.unexpected("an integer of at most 64 bits"));
        };
        self.scanner.at += len;
        self.punctuation(after, what)?;
        Ok(integer)
    }

    #[inline(always)]
    fn punctuation(&mut self, mark: &[u8; 1], what: &str) -> Result<()> {
        if !self.scanner.eat(mark) {
            self.scanner.skip_layout()?;
            if !self.scanner.eat(mark) {
                return Err(self.unexpected(what));
            }
        }
        Ok(())
    }

    #[cold]
    fn unexpected(&self, what: &str) -> Error {
        let (text, mut ahead) = (self.scanner.text, self.scanner);
        let is_signed = matches!(ahead.rest(), [b'-' | b'+', b'0'..=b'9', ..]);
        ahead.at += usize::from(is_signed);
        match ahead.token() {
            Ok((Kind::EndOfFile, end)) => text.expected(end, what),
            Ok(_) => text.expected(ahead.since(self.scanner.at), what),
            Err(error) => error,
        }
    }
}

/// The first goal that loads, adds, removes or hides facts, in the rest of a directive.
fn goal_on_facts(mut scanner: Scanner<'_>) -> Result<Option<&str>> {
    const LOADERS: [&str; 5] = [
        "include",
        "consult",
        "reconsult",
        "ensure_loaded",
        "load_files",
    ];
    let mut before = ["", ""];
    loop {
        let (kind, token) = scanner.token()?;
        match (before, token) {
            _ if matches!(kind, Kind::FullStop | Kind::EndOfFile) => return Ok(None),
            ([_, goal], "(") if goal == "if" || LOADERS.contains(&goal) => return Ok(Some(goal)),
            // A bare list is short for `consult`.
            (["", ""], "[") => return Ok(Some(token)),
            ([goal, "("], PREDICATE)
                if goal.starts_with("assert") || goal.starts_with("retract") =>
            {
                return Ok(Some(goal));
            }
            _ => before = [before[1], token],
        }
    }
}

/// The decimal integer that `bytes` start with, and its length in them.
#[inline(always)]
fn leading_integer(bytes: &[u8]) -> Option<(i64, usize)> {
    let first = *bytes.first()?;
    let sign = usize::from(first == b'-') + usize::from(first == b'+');
    let (mut len, mut magnitude) = (sign, 0u64);
    while let Some(digit @ b'0'..=b'9') = bytes.get(len) {
        magnitude = magnitude
            .checked_mul(10)?
            .checked_add((digit - b'0').into())?;
        len += 1;
    }
    // `1.5`, `1e3` and `0x1f` are refused whole, so that the message shows all of them.
    let goes_on = match bytes[len..] {
        [b',' | b')', ..] => false,
        [b'.', b'0'..=b'9', ..] | [b'_' | b'\'' | b'a'..=b'z' | b'A'..=b'Z', ..] => true,
        _ => false,
    };
    let factor = if first == b'-' { -1 } else { 1 };
    let integer = i64::try_from(factor * i128::from(magnitude)).ok()?;
    (len > sign && !goes_on).then_some((integer, len))
}

#[cfg(test)]
mod tests {
    use grelha_plugin::Input;

    use super::*;

    #[test]
    fn the_fact_after_the_last_allowed_is_refused() {
        let text = Input::new("luz(0,0,0,1). luz(0,0,0,1).").text().unwrap();
        let mut reader = Reader::new(&text);
        reader.facts = MAX_FACTS - 1;
        assert!(matches!(reader.next_fact(), Ok(Some(_))));
        let refusal = reader.next_fact().unwrap_err().to_string();
        assert!(refusal.contains("at most 10,000,000 facts"), "{refusal}");
    }
}
