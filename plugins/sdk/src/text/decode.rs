//! From the bytes of a file to plain text, and between offsets in the two.
//!
//! A file is cut into pieces: long runs that stay as they are, and single characters that change.
//! Decoding and both mappings walk the same pieces, so they cannot disagree, and no table is kept.

use std::borrow::Cow;

use crate::{Input, Result};

const CTRL_Z: u8 = 0x1a;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Encoding {
    /// UTF-8, but a byte that cannot be that is Latin-1.
    Bytes,
    Utf16Little,
    Utf16Big,
}

/// A file's text as it was saved.
#[derive(Clone, Copy, Debug)]
pub(super) struct Saved<'a> {
    encoding: Encoding,
    /// The length of the byte-order mark.
    mark: usize,
    /// What follows the mark, up to any closing Ctrl-Z.
    body: &'a [u8],
}

/// What some saved bytes become.
#[derive(Clone, Copy)]
enum Piece<'a> {
    Kept(&'a str),
    Changed { saved_len: usize, to: Option<char> },
}

impl Piece<'_> {
    /// Its length as saved, and as plain text.
    fn lengths(self) -> (usize, usize) {
        match self {
            Self::Kept(run) => (run.len(), run.len()),
            Self::Changed { saved_len, to } => (saved_len, to.map_or(0, char::len_utf8)),
        }
    }
}

impl<'a> Saved<'a> {
    /// Tells the encoding from the first bytes.
    pub(super) fn sniff(input: Input<'a>) -> Result<Self> {
        let bytes = input.bytes();
        let (encoding, mark) = match bytes {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => {
                return Err(input.error(0..4, "this file is in UTF-32: save it as UTF-8"));
            }
            [0xef, 0xbb, 0xbf, ..] => (Encoding::Bytes, 3),
            [0xff, 0xfe, ..] => (Encoding::Utf16Little, 2),
            [0xfe, 0xff, ..] => (Encoding::Utf16Big, 2),
            [1..=0xff, 0, 1..=0xff, 0, ..] => (Encoding::Utf16Little, 0),
            [0, 1..=0xff, 0, 1..=0xff, ..] => (Encoding::Utf16Big, 0),
            _ => (Encoding::Bytes, 0),
        };
        let mut body = &bytes[mark..];
        if encoding != Encoding::Bytes && body.len() % 2 == 1 {
            // `copy` on Windows appends its Ctrl-Z as one byte, whatever the encoding.
            body = body.strip_suffix(&[CTRL_Z]).ok_or_else(|| {
                let last = bytes.len() - 1..bytes.len();
                input.error(last, "this UTF-16 file ends in half a character")
            })?;
        }
        let body = &body[..encoding.len_before_closing(body)];
        Ok(Self {
            encoding,
            mark,
            body,
        })
    }

    fn pieces(self) -> impl Iterator<Item = Piece<'a>> {
        let mut rest = self.body;
        std::iter::from_fn(move || {
            let piece = self.encoding.first_piece(rest)?;
            rest = &rest[piece.lengths().0..];
            Some(piece)
        })
    }

    pub(super) fn plain(self) -> Result<Cow<'a, str>> {
        let mut plain = String::new();
        for piece in self.pieces() {
            if let Piece::Kept(all) = piece
                && all.len() == self.body.len()
            {
                return Ok(Cow::Borrowed(all));
            }
            if plain.capacity() == 0 {
                plain.try_reserve_exact(self.body.len() / self.encoding.unit_len() + 64)?;
            }
            plain.try_reserve(piece.lengths().1)?;
            match piece {
                Piece::Kept(run) => plain.push_str(run),
                Piece::Changed { to: Some(to), .. } => plain.push(to),
                Piece::Changed { to: None, .. } => {}
            }
        }
        Ok(Cow::Owned(plain))
    }

    /// The offset in the file of offset `plain` in the text.
    pub(super) fn saved_offset(self, plain: usize) -> usize {
        self.mark + self.translate(plain, |(saved, plain)| (plain, saved))
    }

    /// The offset in the text of offset `saved` in the file.
    pub(super) fn plain_offset(self, saved: usize) -> usize {
        self.translate(saved.saturating_sub(self.mark), |lengths| lengths)
    }

    /// Walks `from` bytes along one side, and says how far that is along the other.
    fn translate(self, mut from: usize, sides: fn((usize, usize)) -> (usize, usize)) -> usize {
        let mut to = 0;
        for piece in self.pieces() {
            let (from_len, to_len) = sides(piece.lengths());
            if from < from_len {
                return to + if let Piece::Kept(_) = piece { from } else { 0 };
            }
            from -= from_len;
            to += to_len;
        }
        to
    }
}

impl Encoding {
    fn unit_len(self) -> usize {
        if self == Self::Bytes { 1 } else { 2 }
    }

    /// The first code unit of `bytes`.
    #[inline]
    fn unit(self, bytes: &[u8]) -> Option<u16> {
        match self {
            Self::Bytes => bytes.first().copied().map(u16::from),
            Self::Utf16Little => bytes.first_chunk().copied().map(u16::from_le_bytes),
            Self::Utf16Big => bytes.first_chunk().copied().map(u16::from_be_bytes),
        }
    }

    /// The length of `body` up to a Ctrl-Z that only white space follows.
    fn len_before_closing(self, body: &[u8]) -> usize {
        let mut len = body.len();
        for (index, unit) in body.chunks_exact(self.unit_len()).enumerate().rev() {
            match self.unit(unit).map(u8::try_from) {
                Some(Ok(CTRL_Z)) => len = index * self.unit_len(),
                Some(Ok(byte)) if byte.is_ascii_whitespace() => {}
                _ => break,
            }
        }
        len
    }

    #[inline]
    fn first_piece(self, bytes: &[u8]) -> Option<Piece<'_>> {
        let (letter, mut saved_len) = self.first_letter(bytes)?;
        let to = plain_letter(letter);
        if self == Self::Bytes && to == Some(letter) && saved_len == letter.len_utf8() {
            return str::from_utf8(&bytes[..kept_len(bytes)])
                .ok()
                .map(Piece::Kept);
        }
        if letter == '\r' && self.unit(&bytes[saved_len..]) == Some(u16::from(b'\n')) {
            saved_len += self.unit_len();
        }
        Some(Piece::Changed { saved_len, to })
    }

    /// The first character of `bytes`, and its length in them.
    #[inline]
    fn first_letter(self, bytes: &[u8]) -> Option<(char, usize)> {
        let first = self.unit(bytes)?;
        if first < 0x80 {
            return Some((char::from(first as u8), self.unit_len()));
        }
        if self == Self::Bytes {
            let letter = first_utf8(bytes).map(|letter| (letter, letter.len_utf8()));
            return letter.or(Some((char::from(bytes[0]), 1)));
        }
        let units = std::iter::once(first).chain(self.unit(&bytes[2..]));
        let letter = char::decode_utf16(units).next()?;
        let letter = letter.unwrap_or(char::REPLACEMENT_CHARACTER);
        Some((letter, 2 * letter.len_utf16()))
    }
}

#[inline]
fn first_utf8(bytes: &[u8]) -> Option<char> {
    let len = bytes.first()?.leading_ones().max(1) as usize;
    str::from_utf8(bytes.get(..len)?).ok()?.chars().next()
}

/// What a parser sees for `letter`.
#[inline]
fn plain_letter(letter: char) -> Option<char> {
    match letter {
        '\n' | '\t' | ' '..='~' => Some(letter),
        '\r' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{feff}' | '\u{200b}' => None,
        '\u{2212}' => Some('-'),
        _ if letter.is_whitespace() => Some(' '),
        _ => Some(letter),
    }
}

/// How many bytes at the start are UTF-8 that stays as it is.
fn kept_len(bytes: &[u8]) -> usize {
    const BLOCK: usize = 32;
    // Vertical tab, form feed and CR are neighbours in ASCII.
    let suspect = |byte: u8| byte >= 0x80 || (0x0b..=b'\r').contains(&byte);
    let unsuspected = |bytes: &[u8]| bytes.iter().take_while(|&&byte| !suspect(byte)).count();
    let mut len = 0;
    loop {
        let rest = &bytes[len..];
        // Lines are often short, so blocks are tried only once the first has proved clean.
        let mut clean = unsuspected(&rest[..rest.len().min(BLOCK)]);
        if clean == BLOCK {
            // With no early exit within a block, the compiler tests it in vector registers.
            let is_clean =
                |block: &&[u8; BLOCK]| !block.iter().fold(false, |any, &byte| any | suspect(byte));
            clean = BLOCK * rest.as_chunks().0.iter().take_while(is_clean).count();
            clean += unsuspected(&rest[clean..]);
        }
        len += clean;
        if bytes.get(len).is_none_or(u8::is_ascii) {
            return len;
        }
        match first_utf8(&bytes[len..]) {
            Some(letter) if plain_letter(letter) == Some(letter) => len += letter.len_utf8(),
            _ => return len,
        }
    }
}
