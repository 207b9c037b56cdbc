//! A YAML file of keys with plain values, each of which knows its place in the text.

use std::borrow::Cow;

use grelha_plugin::Result;
use grelha_plugin::text::Text;
use saphyr_parser::{Event, Parser, Span};

/// Ample for a few keys, and it bounds the work of finding each one's place.
const LONGEST: usize = 1 << 16;

/// A value, and the slice of the text that spells it.
#[derive(Clone, Debug)]
pub(super) struct Scalar<'t> {
    pub(super) value: Cow<'t, str>,
    pub(super) piece: &'t str,
}

/// The mapping at the top of a file: each key with all the scalars under it.
#[derive(Debug)]
pub(super) struct Mapping<'t> {
    text: &'t Text<'t>,
    entries: Vec<(Scalar<'t>, Vec<Scalar<'t>>)>,
}

impl<'t> Mapping<'t> {
    pub(super) fn read(text: &'t Text<'t>) -> Result<Self> {
        let all = text.as_str();
        if all.len() > LONGEST {
            return Err(text.error(text.end(), "a map's YAML file has at most 64 KiB"));
        }
        // The parser counts characters.
        let offsets = Vec::from_iter(all.char_indices().map(|(offset, _)| offset));
        let piece = |Span { start, end }| {
            let offset = |index: usize| offsets.get(index).copied().unwrap_or(all.len());
            &all[offset(start.index())..offset(end.index().max(start.index()))]
        };
        let mut entries: Vec<(_, Vec<_>)> = Vec::new();
        let (mut depth, mut wants_key) = (0, true);
        for event in Parser::new_from_str(all) {
            let (event, span) = event.map_err(|error| {
                let why = format_args!("this is not valid YAML: {}", error.info());
                text.error(piece(Span::empty(*error.marker())), why)
            })?;
            let (piece, is_key) = (piece(span), depth == 1 && wants_key);
            match event {
                Event::Scalar(value, ..) if is_key => {
                    entries.push((Scalar { value, piece }, Vec::new()));
                }
                Event::MappingStart(..) if !is_key => depth += 1,
                Event::SequenceStart(..) if !is_key && depth > 0 => depth += 1,
                Event::MappingEnd | Event::SequenceEnd => depth -= 1,
                Event::Scalar(value, ..) if depth > 0 => {
                    if let Some((_, values)) = entries.last_mut() {
                        values.push(Scalar { value, piece });
                    }
                }
                Event::Scalar(value, ..) if value.is_empty() => {}
                Event::Scalar(..) | Event::MappingStart(..) | Event::SequenceStart(..) => {
                    return Err(text.expected(piece, "a key and its value, as in `negate: 0`"));
                }
                Event::Alias(_) => return Err(text.expected(piece, "a value, and not an alias")),
                _ => {}
            }
            wants_key = !is_key;
        }
        Ok(Self { text, entries })
    }

    /// The `N` values of `key`, if it is there. Messages call them `what`.
    pub(super) fn get<const N: usize>(
        &self,
        key: &str,
        what: &str,
    ) -> Result<Option<&[Scalar<'t>; N]>> {
        let mut found = self.entries.iter().filter(|(name, _)| name.value == key);
        let Some((name, values)) = found.next() else {
            return Ok(None);
        };
        if let Some((again, _)) = found.next() {
            return Err((self.text).error(again.piece, format_args!("`{key}` is given twice")));
        }
        let misfit = |_| (self.text).error(name.piece, format_args!("`{key}` must be {what}"));
        values[..].try_into().map(Some).map_err(misfit)
    }

    /// [`Mapping::get`], for a key that must be there.
    pub(super) fn need<const N: usize>(&self, key: &str, what: &str) -> Result<&[Scalar<'t>; N]> {
        self.get(key, what)?.ok_or_else(|| {
            let why = format_args!("a ROS map needs `{key}`: {what}");
            self.text.error(self.text.end(), why)
        })
    }
}
