//! An input that tests a solver where samples do not: at an edge, or with an option.

use grelha_core::Size;
use serde::{Deserialize, Serialize};

use crate::contract::Setting;
use crate::options::File;
use crate::{Output, Purpose, Result};

/// An input for `check` and `--random`, with the options that it is to be read with.
///
/// ```
/// use grelha_plugin::Trial;
/// use grelha_plugin::options::Flag;
///
/// const ODD: Flag = Flag::new("odd", "Count only the odd numbers");
/// let trial = Trial::written(|out| out.row([1u32, 2, 5]))?.with([ODD.set()]);
/// assert!(trial.has_options() && trial.may_be_declined());
/// # Ok::<(), grelha_plugin::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Trial {
    /// The input.
    pub input: Vec<u8>,
    /// What its answer is wanted for.
    pub purpose: Purpose,
    /// Its options.
    pub settings: Vec<Setting>,
    /// The contents of each setting that is a file, in order.
    pub files: Vec<Vec<u8>>,
    /// The name and the contents of each file that the input names.
    pub named: Vec<(String, Vec<u8>)>,
    /// Whether it may be past a correct solver's own limit.
    pub is_large: bool,
}

impl Trial {
    /// How many `check` asks for, from seed 0.
    pub const CHECKED: u64 = 48;

    /// Where solvers of grids go wrong: one cell, thin shapes, and sides about a word.
    pub const AWKWARD_SIZES: &[Size] = &[
        Size::of::<1, 1>(),
        Size::of::<4, 65>(),
        Size::of::<1, 9>(),
        Size::of::<4, 64>(),
        Size::of::<9, 1>(),
        Size::of::<4, 63>(),
        Size::of::<3, 33>(),
        Size::of::<3, 32>(),
        Size::of::<3, 31>(),
        Size::of::<65, 3>(),
        Size::of::<3, 128>(),
        Size::of::<3, 129>(),
    ];

    /// A small one with no options, whose input is all that `write` writes.
    ///
    /// # Errors
    /// If `write` fails, or memory cannot be had.
    pub fn written(write: impl FnOnce(&mut Output<'_>) -> Result<()>) -> Result<Self> {
        Ok(Self {
            input: Output::collect(write)?,
            ..Self::default()
        })
    }

    /// The same, with these options too.
    #[must_use]
    pub fn with(mut self, settings: impl IntoIterator<Item = Setting>) -> Self {
        self.settings.extend(settings);
        self
    }

    /// The same, with a file for `option`.
    #[must_use]
    pub fn with_file(mut self, option: &File, contents: Vec<u8>) -> Self {
        self.files.push(contents);
        self.with([option.set()])
    }

    /// The same, with a file beside the input that it may name.
    #[must_use]
    pub fn beside(mut self, name: &str, contents: Vec<u8>) -> Self {
        self.named.push((name.into(), contents));
        self
    }

    /// The same, for another purpose, where that changes what a solver is asked.
    #[must_use]
    pub fn wanted_for(self, purpose: Purpose) -> Self {
        Self { purpose, ..self }
    }

    /// The same, marked as one that may be past a correct solver's own limit.
    #[must_use]
    pub fn large(self) -> Self {
        let is_large = true;
        Self { is_large, ..self }
    }

    /// The same, marked as [large](Self::large) if a grid of `size` has a side of over 24 cells.
    #[must_use]
    pub fn on_grid(self, size: Size) -> Self {
        let is_large = self.is_large || size.rows().max(size.cols()) > 24;
        Self { is_large, ..self }
    }

    /// Whether it takes more than its input to tell the task, so that it is no use to a program.
    pub fn has_options(&self) -> bool {
        !self.settings.is_empty() || !self.named.is_empty() || self.purpose != Purpose::Text
    }

    /// Whether a solver that returns an error has skipped it, and not failed.
    pub fn may_be_declined(&self) -> bool {
        self.is_large || self.has_options()
    }
}
