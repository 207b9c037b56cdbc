//! From the bytes of a file to its characters, and from those to the plain ones that parsers see.

use std::borrow::Cow;
use std::iter;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

use crate::{Input, Result};

const CTRL_Z: char = '\x1a';

/// A file's text.
#[derive(Clone, Debug)]
pub(super) struct Decoded<'a> {
    file: &'a [u8],
    encoding: &'static Encoding,
    /// The length of the byte-order mark.
    mark: usize,
    /// Every character up to a closing Ctrl-Z.
    typed: Cow<'a, str>,
    /// The plain text, if it differs.
    tidied: Option<String>,
}

impl<'a> Decoded<'a> {
    pub(super) fn new(input: Input<'a>) -> Result<Self> {
        let file = input.bytes();
        let (encoding, mark) = match file {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(input.error(0..4, "this file is in UTF-32: save it as UTF-8"));
            }
            [1..=0xff, 0, 1..=0xff, 0, ..] => (UTF_16LE, 0),
            [0, 1..=0xff, 0, 1..=0xff, ..] => (UTF_16BE, 0),
            _ => Encoding::for_bom(file).unwrap_or((UTF_8, 0)),
        };
        let mut body = &file[mark..];
        if encoding != UTF_8 && body.len() % 2 == 1 {
            // `copy` on Windows appends its Ctrl-Z as one byte, whatever the encoding.
            body = body.strip_suffix(&[CTRL_Z as u8]).ok_or_else(|| {
                let last = file.len() - 1..file.len();
                input.error(last, "this UTF-16 file ends in half a character")
            })?;
        }
        let typed = before_closing(decode(encoding, body)?);
        Ok(Self {
            file,
            encoding,
            mark,
            tidied: tidy(&typed)?,
            typed,
        })
    }

    #[inline]
    pub(super) fn plain(&self) -> &str {
        self.tidied.as_deref().unwrap_or(&self.typed)
    }

    /// The offset in the file of offset `plain` in the text.
    pub(super) fn saved_offset(&self, plain: usize) -> usize {
        if self.is_clean() {
            return self.mark + plain;
        }
        let passed = self.boundaries().take_while(|&(_, at)| at <= plain);
        passed.last().map_or(self.mark, |(saved, _)| saved)
    }

    /// The offset in the text of the character that holds offset `saved` in the file.
    pub(super) fn plain_offset(&self, saved: usize) -> usize {
        if self.is_clean() {
            return self
                .typed
                .floor_char_boundary(saved.saturating_sub(self.mark));
        }
        let passed = self.boundaries().take_while(|&(at, _)| at <= saved);
        passed.last().map_or(0, |(_, plain)| plain)
    }

    /// Whether the plain text is a slice of the file.
    fn is_clean(&self) -> bool {
        matches!((&self.typed, &self.tidied), (Cow::Borrowed(_), None))
    }

    /// Where each character ends: in the file, and in the plain text.
    fn boundaries(&self) -> impl Iterator<Item = (usize, usize)> {
        let (mut rest, mut saved, mut plain) = (&*self.typed, self.mark, 0);
        iter::from_fn(move || {
            let (typed, seen) = first_letter(rest)?;
            saved += if self.encoding != UTF_8 {
                2 * typed.encode_utf16().count()
            } else if self.file[saved..].starts_with(typed.as_bytes()) {
                typed.len()
            } else {
                1
            };
            plain += seen.len();
            rest = &rest[typed.len()..];
            Some((saved, plain))
        })
    }
}

/// The characters of `bytes`. Among UTF-8, a byte that cannot be that is Latin-1.
fn decode<'a>(encoding: &'static Encoding, bytes: &'a [u8]) -> Result<Cow<'a, str>> {
    let mut text = String::new();
    if encoding != UTF_8 {
        let mut decoder = encoding.new_decoder_without_bom_handling();
        text.try_reserve_exact(
            decoder
                .max_utf8_buffer_length(bytes.len())
                .unwrap_or(usize::MAX),
        )?;
        // It has room for the worst case, so it reads them all.
        _ = decoder.decode_to_string(bytes, &mut text, true);
        text.shrink_to_fit();
    } else if let Ok(clean) = str::from_utf8(bytes) {
        return Ok(clean.into());
    } else {
        text.try_reserve_exact(bytes.len() + bytes.iter().filter(|byte| !byte.is_ascii()).count())?;
        for chunk in bytes.utf8_chunks() {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().copied().map(char::from));
        }
    }
    Ok(text.into())
}

/// `text` up to a Ctrl-Z that only white space follows.
fn before_closing(mut text: Cow<'_, str>) -> Cow<'_, str> {
    let is_blank = |letter: char| letter == CTRL_Z || letter.is_ascii_whitespace();
    let written = text.trim_end_matches(is_blank).len();
    let len = text[written..]
        .find(CTRL_Z)
        .map_or(text.len(), |at| written + at);
    match &mut text {
        Cow::Borrowed(text) => *text = &text[..len],
        Cow::Owned(text) => text.truncate(len),
    }
    text
}

/// The first character of `text`, or its CRLF, and what a parser sees for that.
#[inline]
fn first_letter(text: &str) -> Option<(&str, &str)> {
    let letter = text.chars().next()?;
    let typed = &text[..letter.len_utf8()];
    Some(match letter {
        '\n' | '\t' | ' '..='~' => (typed, typed),
        '\r' if text.starts_with("\r\n") => ("\r\n", "\n"),
        '\r' | '\u{2028}' | '\u{2029}' => (typed, "\n"),
        '\u{feff}' | '\u{200b}' => (typed, ""),
        '\u{2212}' => (typed, "-"),
        _ if letter.is_whitespace() => (typed, " "),
        _ => (typed, typed),
    })
}

/// `text` as a parser sees it, if that is otherwise.
fn tidy(text: &str) -> Result<Option<String>> {
    const BLOCK: usize = 32;
    // Vertical tab, form feed and CR are neighbours in ASCII. The others start a longer character.
    let may_change = |byte: u8| matches!(byte, 0x0b..=b'\r' | 0xc0..);
    let (mut plain, mut copied) = (String::new(), 0);
    for (start, block) in (0..).step_by(BLOCK).zip(text.as_bytes().chunks(BLOCK)) {
        // With no early exit, the compiler tests a block in vector registers.
        if !block
            .iter()
            .fold(false, |any, &byte| any | may_change(byte))
        {
            continue;
        }
        for (at, _) in (start..).zip(block).filter(|(_, byte)| may_change(**byte)) {
            if let Some((typed, seen)) = first_letter(&text[at..])
                && typed != seen
            {
                // No character grows, so this allocates once.
                plain.try_reserve_exact(text.len() - plain.len())?;
                plain.extend([&text[copied..at], seen]);
                copied = at + typed.len();
            }
        }
    }
    Ok((copied > 0).then(|| plain + &text[copied..]))
}
