//! What is asked of an answer once it has been judged: how good it is, or how nearly right.

use serde::{Deserialize, Serialize};

use crate::Input;

/// An answer of type `A` as it was handed in.
#[derive(Clone, Copy, Debug)]
pub enum Submission<'a, A> {
    /// By a library.
    Answer(A),
    /// By a program, as text.
    Printed(Input<'a>),
}

/// How good a right answer is, where one may be better than another.
///
/// `race` sums the figures over the inputs, and says such things as "its tour, 280, is shorter
/// than the stock solver's".
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Quality {
    /// What is measured, such as `tour`.
    pub subject: String,
    /// What a better one is, such as `shorter`.
    pub comparative: String,
    /// The measure.
    pub figure: f64,
    /// Whether a higher figure is the better one.
    pub is_gain: bool,
}

impl Quality {
    /// A figure that is better the lower it is.
    pub fn cost(subject: &str, comparative: &str, figure: f64) -> Self {
        Self {
            subject: subject.into(),
            comparative: comparative.into(),
            figure,
            is_gain: false,
        }
    }

    /// A figure that is better the higher it is.
    pub fn gain(subject: &str, comparative: &str, figure: f64) -> Self {
        Self {
            is_gain: true,
            ..Self::cost(subject, comparative, figure)
        }
    }
}
