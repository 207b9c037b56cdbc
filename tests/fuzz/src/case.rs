//! The layout of a fuzzer's input, and the first inputs of its corpus.

use std::fs;
use std::path::Path;

/// A marker, not a length, parts the two halves, so that a mutation may resize either.
const SEPARATOR: &[u8] = b"~~~~";

/// One input: a byte, the first part, and perhaps `~~~~` and a second part.
#[derive(Clone, Copy, Debug)]
pub struct Case<'a> {
    /// Picks among the target's options, problems or operations.
    pub choice: u8,
    /// A file or a message.
    pub first: &'a [u8],
    /// Another, or nothing.
    pub second: &'a [u8],
}

impl<'a> Case<'a> {
    /// What `bytes` stand for. Any bytes will do.
    pub fn read(bytes: &'a [u8]) -> Self {
        let (&choice, parts) = bytes.split_first().unwrap_or((&0, &[]));
        let mut windows = parts.windows(SEPARATOR.len());
        let (first, second) = match windows.position(|window| window == SEPARATOR) {
            Some(end) => (&parts[..end], &parts[end + SEPARATOR.len()..]),
            None => (parts, &[][..]),
        };
        Self {
            choice,
            first,
            second,
        }
    }

    /// The bytes that [`Case::read`] reads.
    pub fn bytes(self) -> Vec<u8> {
        let separator = if self.second.is_empty() {
            &[]
        } else {
            SEPARATOR
        };
        [&[self.choice], self.first, separator, self.second].concat()
    }
}

/// Writes `seeds` into the corpus that `cargo fuzz` keeps for `target`.
pub fn plant(target: &str, seeds: impl IntoIterator<Item = Vec<u8>>) {
    let corpus = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus");
    let folder = corpus.join(target);
    fs::create_dir_all(&folder).expect("the corpus can be made");
    for (number, seed) in seeds.into_iter().enumerate() {
        fs::write(folder.join(format!("seed-{number}")), seed).expect("a seed can be written");
    }
}
