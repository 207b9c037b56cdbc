//! What a child printed for people to read. It may print without end, so only the ends are kept.

use std::collections::VecDeque;
use std::fmt;

/// The bytes kept from each end.
const KEPT: usize = 2048;

#[derive(Default)]
pub(super) struct Log {
    head: Vec<u8>,
    dropped: u64,
    tail: VecDeque<u8>,
}

impl Log {
    pub(super) fn push(&mut self, bytes: &[u8]) {
        let (head, rest) = bytes.split_at(bytes.len().min(KEPT - self.head.len()));
        self.head.extend(head);
        self.tail.extend(rest);
        let excess = self.tail.len().saturating_sub(KEPT);
        self.tail.drain(..excess);
        self.dropped += excess as u64;
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut bytes = self.head.clone();
        if self.dropped > 0 {
            bytes.extend(format!("\n[{} bytes left out]\n", self.dropped).bytes());
        }
        bytes.extend(&self.tail);
        f.write_str(&String::from_utf8_lossy(&bytes))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn kept(printed: &str) -> String {
        let mut log = Log::default();
        printed
            .as_bytes()
            .chunks(999)
            .for_each(|chunk| log.push(chunk));
        log.to_string()
    }

    #[test]
    fn a_short_log_is_whole_and_a_long_one_keeps_its_ends() {
        let short = "é".repeat(KEPT);
        assert_eq!(kept(&short), short);

        let (head, tail) = ("a".repeat(KEPT), "z".repeat(KEPT));
        let long = format!("{head}{}{tail}", "m".repeat(100_000));
        assert_eq!(
            kept(&long),
            format!("{head}\n[100000 bytes left out]\n{tail}")
        );
    }
}
