//! As much of Prolog's syntax as it takes to step over layout, and over clauses that do not matter.

use grelha_plugin::Result;
use grelha_plugin::text::Text;
use memchr::{memchr, memmem};

/// A place in a Prolog file.
#[derive(Clone, Copy)]
pub(crate) struct Scanner<'t> {
    pub(crate) text: &'t Text<'t>,
    all: &'t str,
    /// The offset of the first byte not yet read.
    pub(crate) at: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An atom made of letters, or in single quotes. It may be an operator.
    Name,
    /// A number, a variable or a string: never an operator.
    Value,
    /// A run of signs such as `:-`, or a comma, a bar or a cut.
    Symbol,
    Open,
    Close,
    FullStop,
    EndOfFile,
}

impl<'t> Scanner<'t> {
    pub(crate) fn new(text: &'t Text<'t>) -> Self {
        let all = text.as_str();
        Self { text, all, at: 0 }
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'t [u8] {
        &self.all.as_bytes()[self.at..]
    }

    /// What has been read since offset `start`.
    pub(crate) fn since(&self, start: usize) -> &'t str {
        &self.all[start..self.at]
    }

    /// Steps over `bytes` if they come next.
    #[inline]
    pub(crate) fn eat<const LEN: usize>(&mut self, bytes: &[u8; LEN]) -> bool {
        let is_next = self.rest().first_chunk() == Some(bytes);
        self.at += if is_next { LEN } else { 0 };
        is_next
    }

    /// Steps over white space and comments.
    #[inline]
    pub(crate) fn skip_layout(&mut self) -> Result<()> {
        loop {
            match self.rest() {
                [b' ' | b'\t' | b'\n', ..] => self.at += 1,
                [b'%', ..] | [b'/', b'*', ..] => self.skip_comment()?,
                _ => return Ok(()),
            }
        }
    }

    fn skip_comment(&mut self) -> Result<()> {
        let start = self.at;
        self.at += if self.eat(b"/*") {
            let unclosed = || {
                self.text
                    .error(self.since(start), "this comment has no `*/`")
            };
            memmem::find(self.rest(), b"*/").ok_or_else(unclosed)? + 2
        } else {
            memchr(b'\n', self.rest()).unwrap_or(self.rest().len())
        };
        Ok(())
    }

    /// Reads the next token.
    pub(crate) fn token(&mut self) -> Result<(Kind, &'t str)> {
        self.skip_layout()?;
        let start = self.at;
        let Some(first) = self.all[start..].chars().next() else {
            return Ok((Kind::EndOfFile, self.text.end()));
        };
        self.at += first.len_utf8();
        let kind = match first {
            '(' | '[' | '{' => Kind::Open,
            ')' | ']' | '}' => Kind::Close,
            '.' if matches!(self.rest(), [] | [b' ' | b'\t' | b'\n' | b'%', ..]) => Kind::FullStop,
            '.' if self.rest().starts_with(b"/*") => Kind::FullStop,
            '\'' => self.close_quote(b'\'').map(|()| Kind::Name)?,
            '"' | '`' => self.close_quote(first as u8).map(|()| Kind::Value)?,
            '0'..='9' => {
                self.finish_number(first);
                Kind::Value
            }
            _ if is_letter(first) => {
                self.skip_while(is_letter);
                let is_variable = first == '_' || first.is_uppercase();
                if is_variable { Kind::Value } else { Kind::Name }
            }
            _ => {
                self.skip_while(|sign| is_sign(first) && is_sign(sign));
                Kind::Symbol
            }
        };
        Ok((kind, self.since(start)))
    }

    fn skip_while(&mut self, belongs: impl Fn(char) -> bool) {
        self.at = self.all.len() - self.all[self.at..].trim_start_matches(belongs).len();
    }

    fn finish_number(&mut self, first: char) {
        if first == '0' && self.eat(b"'") {
            // A character code: `0'a`, `0'\n` or `0'''`.
            if !self.eat(b"''") {
                self.eat(b"\\");
                self.at = self.all.ceil_char_boundary(self.at + 1);
            }
        }
        self.skip_while(is_letter);
        // A fraction, or digits after a radix as in `16'ff`.
        if let [b'.', b'0'..=b'9', ..] | [b'\'', b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z', ..] =
            self.rest()
        {
            self.at += 1;
            self.skip_while(is_letter);
        }
    }

    fn close_quote(&mut self, quote: u8) -> Result<()> {
        let opening = self.since(self.at - 1);
        loop {
            self.at += match *self.rest() {
                [] | [b'\n', ..] => {
                    return Err(self
                        .text
                        .error(opening, "this quote is not closed on its line"));
                }
                // An escape by number, such as `\x41\`, ends with a backslash of its own.
                [b'\\', b'x' | b'0'..=b'7', ref rest @ ..] => {
                    let digits = rest
                        .iter()
                        .take_while(|byte| byte.is_ascii_hexdigit())
                        .count();
                    2 + digits + usize::from(rest.get(digits) == Some(&b'\\'))
                }
                [b'\\', _, ..] => 2,
                [one, two, ..] if one == quote && two == quote => 2,
                [one, ..] if one == quote => break,
                _ => 1,
            };
        }
        self.at += 1;
        Ok(())
    }

    /// Steps over a clause or a directive, with its full stop.
    ///
    /// One that lacks its full stop would swallow the fact after it, so whatever looks like that is
    /// refused. `predicate` names the facts that must not be lost.
    pub(crate) fn skip_clause(&mut self, predicate: &str) -> Result<()> {
        let (mut depth, mut is_in_body) = (0usize, false);
        let mut previous = (Kind::Symbol, "");
        loop {
            let gap = self.at;
            let (kind, token) = self.token()?;
            let follows_operand = matches!(previous.0, Kind::Value | Kind::Close);
            let is_lost_fact = depth == 0
                && is_name(token, predicate)
                && self.rest().starts_with(b"(")
                && (!is_in_body
                    || follows_operand
                    || previous.1 == "."
                    || (previous.0 == Kind::Name && self.since(gap).contains('\n')));
            match kind {
                _ if is_lost_fact => {
                    let message = "expected a full stop to end what comes before this fact";
                    return Err(self.text.error(token, message));
                }
                Kind::Value if follows_operand => {
                    return Err(self.text.expected(token, "an operator or a full stop"));
                }
                Kind::FullStop if depth == 0 => return Ok(()),
                Kind::FullStop | Kind::EndOfFile if depth > 0 => {
                    return Err(self.text.expected(token, "a closing bracket"));
                }
                Kind::Open => depth += 1,
                Kind::Close if depth > 0 => depth -= 1,
                Kind::Close | Kind::EndOfFile => {
                    return Err(self.text.expected(token, "a full stop"));
                }
                _ => {
                    is_in_body |= [":-", "?-", "-->"]
                        .iter()
                        .any(|neck| token.starts_with(neck))
                }
            }
            previous = (kind, token);
        }
    }
}

/// Whether `token` is the atom `name`, bare or in quotes.
pub(crate) fn is_name(token: &str, name: &str) -> bool {
    let unquoted = token
        .strip_prefix('\'')
        .and_then(|rest| rest.strip_suffix('\''));
    unquoted.unwrap_or(token) == name
}

fn is_letter(letter: char) -> bool {
    letter == '_' || letter.is_alphanumeric()
}

fn is_sign(sign: char) -> bool {
    "+-*/\\^<>=~:.?@#&$".contains(sign)
}
