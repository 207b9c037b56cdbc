//! Whether another solver's answer is right.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::text::{Text, quoted};
use crate::{Input, Result};

/// What a problem makes of another solver's answer.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    /// It is a right answer, though perhaps not the stock solver's.
    Correct,
    /// It is not, and this is the first difference in the problem's own words.
    Wrong(String),
}

impl Verdict {
    /// A [`Verdict::Wrong`].
    pub fn wrong(difference: impl fmt::Display) -> Self {
        Self::Wrong(difference.to_string())
    }

    /// The verdict on what a program printed, in which `fault` may find a first difference. Bytes
    /// that are no text are wrong.
    ///
    /// # Errors
    /// If `fault` fails, or memory cannot be had.
    pub fn of_printed(
        printed: Input<'_>,
        fault: impl FnOnce(&Text<'_>) -> Result<Option<String>>,
    ) -> Result<Self> {
        match printed.text() {
            Err(error) if error.span().is_some() => Ok(Self::wrong(error)),
            text => Ok(fault(&text?)?.map_or(Self::Correct, Self::Wrong)),
        }
    }

    /// Compares two texts line by line. It forgives white space at the end of a line or of the
    /// text, and whatever [`Text`] does.
    ///
    /// # Errors
    /// If memory cannot be had.
    pub fn of_texts(expected: Input<'_>, found: Input<'_>) -> Result<Self> {
        let expected = expected.text()?;
        Self::of_printed(found, |found| {
            Ok(first_differing_line(expected.as_str(), found.as_str()))
        })
    }
}

fn first_differing_line(expected: &str, found: &str) -> Option<String> {
    let [mut expected, mut found] =
        [expected, found].map(|text| text.trim_end().lines().map(str::trim_end));
    for line in 1u64.. {
        let difference = match (expected.next(), found.next()) {
            (None, None) => break,
            (Some(expected), Some(found)) if expected == found => continue,
            (Some(expected), Some(found)) => first_difference(expected, found),
            (Some(expected), None) => format!("expected {}, found the end", quoted(expected)),
            (None, Some(found)) => format!("expected the end, found {}", quoted(found)),
        };
        return Some(format!("line {line}: {difference}"));
    }
    None
}

/// Quotes two lines from the word in which they part.
fn first_difference(expected: &str, found: &str) -> String {
    let pairs = expected.bytes().zip(found.bytes());
    let same = pairs.take_while(|(a, b)| a == b).count();
    let space = memchr::memrchr(b' ', &expected.as_bytes()[..same]);
    let word = space.map_or(0, |space| space + 1);
    // A long word, such as a route, is quoted from near the difference.
    let start = expected.floor_char_boundary(word.max(same.saturating_sub(16)));
    let column = expected[..start].chars().count() + 1;
    // A tab would look like the space that it differs from.
    let [expected, found] =
        [expected, found].map(|line| quoted(&line[start..]).replace('\t', "\\t"));
    format!("from column {column}, expected {expected}, found {found}")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn judge(found: &str) -> Verdict {
        Verdict::of_texts(Input::new("2\n10 20 30\n"), Input::new(found)).unwrap()
    }

    #[test]
    fn only_trailing_white_space_is_forgiven() {
        assert_eq!(judge("2 \r\n10 20 30\t\r\n\r\n"), Verdict::Correct);
        for (found, difference) in [
            (
                "2\n10 21 30",
                "line 2: from column 4, expected `20 30`, found `21 30`",
            ),
            (
                " 2\n10 20 30",
                "line 1: from column 1, expected `2`, found ` 2`",
            ),
            (
                "2\n10\t20 30",
                "line 2: from column 1, expected `10 20 30`, found `10\\t20 30`",
            ),
            ("2\n", "line 2: expected `10 20 30`, found the end"),
            ("2\n10 20 30\n4", "line 3: expected the end, found `4`"),
        ] {
            assert_eq!(judge(found), Verdict::wrong(difference));
        }
    }
}
