//! One input, with all that it is read with.

use std::sync::Arc;

use grelha_plugin::Purpose;
use grelha_plugin::contract::Value;

use crate::files::source::Source;
use crate::problem::options::Given;

/// One input, ready to be solved.
pub(crate) struct Case {
    pub(crate) source: Source,
    pub(crate) options: Arc<Given>,
    pub(crate) purpose: Purpose,
    /// The files that it names, each by its words for it.
    pub(crate) named: Vec<(String, Source)>,
    /// The option that it stands for, if it only asks about the first of those.
    pub(crate) stands_for: Option<String>,
    /// The `.out` file beside it.
    pub(crate) expected: Option<Source>,
    pub(crate) kind: Kind,
    pub(crate) request: Vec<u8>,
}

/// What a solver owes an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// An answer.
    Required,
    /// An answer or an error, since it may be past the solver's limit.
    Large,
    /// Likewise, since its options are not the user's.
    Varied,
}

impl Case {
    /// One that has yet to be parsed.
    pub(super) fn new(source: Source, options: &Arc<Given>) -> Self {
        Self {
            source,
            options: Arc::clone(options),
            purpose: Purpose::Text,
            named: Vec::new(),
            stands_for: None,
            expected: None,
            kind: Kind::Required,
            request: Vec::new(),
        }
    }

    /// The name of each option that is a file, with that file.
    pub(crate) fn option_files(&self) -> impl Iterator<Item = (&str, &Source)> {
        let settings = self.options.settings.iter();
        let files = settings.filter(|setting| setting.value == Value::File);
        let names = files.map(|setting| setting.name.as_str());
        names.zip(&self.options.files)
    }

    /// The input, and the files that it names.
    pub(crate) fn sources(&self) -> impl Iterator<Item = &Source> {
        let named = self.named.iter().map(|(_, source)| source);
        [&self.source].into_iter().chain(named)
    }

    /// The bytes of all that a solver is asked about.
    pub(crate) fn size(&self) -> usize {
        let sources = self.sources().chain(&self.options.files);
        sources.map(|source| source.bytes.len()).sum()
    }

    /// About how much memory it holds.
    pub(crate) fn footprint(&self) -> usize {
        let expected = self.expected.as_ref().map_or(0, |file| file.bytes.len());
        self.size() + expected + self.request.len()
    }
}

/// What all the entrants meet in one turn.
pub(crate) struct Round<T> {
    pub(crate) main: T,
    /// What programs meet instead, if that has options which they cannot be given.
    pub(crate) for_programs: Option<T>,
}

impl<T> Round<T> {
    pub(crate) fn met_by(&self, is_program: bool) -> &T {
        let instead = self.for_programs.as_ref().filter(|_| is_program);
        instead.unwrap_or(&self.main)
    }

    pub(crate) fn try_map<U, E>(self, map: impl Fn(T) -> Result<U, E>) -> Result<Round<U>, E> {
        Ok(Round {
            main: map(self.main)?,
            for_programs: self.for_programs.map(map).transpose()?,
        })
    }
}
