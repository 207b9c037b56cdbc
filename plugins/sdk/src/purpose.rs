//! Why an input is read.

use serde::{Deserialize, Serialize};

/// What an answer is wanted for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Purpose {
    /// Its text, with the text drawing if that goes beside a file; or a race.
    #[default]
    Text,
    /// Its JSON.
    Json,
    /// Its scene, or else its text drawing.
    Picture,
}
