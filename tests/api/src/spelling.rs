//! One spelling for each type and trait, wherever it is defined and however often re-exported.

use std::collections::HashMap;

use public_api::PublicItem;
use public_api::tokens::Token;
use rustdoc_types::{Id, ItemEnum};

use crate::{Library, Lines};

/// The promise that a type or a trait can be named by `path`.
fn name_line(path: &str) -> String {
    format!("name {path}")
}

/// The path that `item` declares.
pub fn path_of(item: &PublicItem) -> String {
    let is_name = |token: &Token| matches!(token, Token::Identifier(_) | Token::Type(_));
    let tokens = item.tokens().skip_while(|token| !is_name(token));
    let tokens = tokens.take_while(|token| is_name(token) || token.text() == "::");
    tokens.map(Token::text).collect()
}

pub struct Spelling {
    /// For each path of a type or a trait, public or not, the one to write.
    chosen: HashMap<String, String>,
    public: Vec<String>,
    crates: Vec<String>,
}

impl Spelling {
    /// Prefers the paths that are in `released`, so that a new re-export changes no line.
    pub fn new(libraries: &[Library], released: &Lines) -> Self {
        let (mut chosen, mut public, mut crates) = (HashMap::new(), Vec::new(), Vec::new());
        for Library { docs, listing } in libraries {
            crates.extend(docs.index[&docs.root].name.clone());
            let mut paths_by_id: HashMap<Id, Vec<String>> = HashMap::new();
            for item in listing.items() {
                use ItemEnum::{Enum, Struct, Trait, TypeAlias, Union};
                if let Struct(_) | Enum(_) | Union(_) | Trait(_) | TypeAlias(_) =
                    docs.index[&item.id()].inner
                {
                    paths_by_id
                        .entry(item.id())
                        .or_default()
                        .push(path_of(item));
                }
            }
            for (id, mut paths) in paths_by_id {
                paths.sort_by_key(|path| (!released.contains(&name_line(path)), path.clone()));
                let definition = docs.paths.get(&id).map(|summary| summary.path.join("::"));
                for path in paths.iter().cloned().chain(definition) {
                    chosen.insert(path, paths[0].clone());
                }
                public.extend(paths);
            }
        }
        Self {
            chosen,
            public,
            crates,
        }
    }

    /// A promise for each public path, since [`Self::apply`] leaves only one of them.
    pub fn names(&self) -> impl Iterator<Item = String> {
        self.public.iter().map(|path| name_line(path))
    }

    /// Respells each path in `line`.
    pub fn apply(&self, line: &str) -> String {
        let ends_path = |letter: char| !(letter.is_alphanumeric() || "_:".contains(letter));
        let respell = |piece: &str| {
            let path = piece.trim_end_matches(ends_path).trim_end_matches(':');
            self.path(path) + &piece[path.len()..]
        };
        line.split_inclusive(ends_path).map(respell).collect()
    }

    fn path(&self, path: &str) -> String {
        let segments: Vec<_> = path.split("::").collect();
        // The path may go on past a type, to a variant and its field.
        for length in (1..=segments.len()).rev() {
            let owner = segments[..length].join("::");
            if let Some(chosen) = self.chosen.get(&owner) {
                return format!("{chosen}{}", &path[owner.len()..]);
            }
        }
        match segments[..] {
            // Other crates move their items between private modules too.
            [krate, module, _, .., name] if !self.crates.iter().any(|ours| ours == krate) => {
                format!("{krate}::{module}::{name}")
            }
            _ => path.into(),
        }
    }
}
