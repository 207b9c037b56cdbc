//! The modules of a crate and the paths in them, read from its tokens. Tests are left out.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The segments of a path. A module's starts below the crate's root.
pub(crate) type Segments = Vec<String>;

#[derive(Default)]
struct Module {
    paths: Vec<Segments>,
    /// What each `use` binds.
    names: BTreeMap<String, Segments>,
}

#[derive(Default)]
pub(crate) struct Modules(BTreeMap<Segments, Module>);

fn tokens_of(file: &Path) -> Option<TokenStream> {
    Some(fs::read_to_string(file).ok()?.parse().unwrap())
}

fn is(token: &TokenTree, text: &str) -> bool {
    !matches!(token, TokenTree::Group(_)) && token.to_string() == text
}

fn braced(token: &TokenTree) -> Option<TokenStream> {
    match token {
        TokenTree::Group(group) if group.delimiter() == Delimiter::Brace => Some(group.stream()),
        _ => None,
    }
}

/// Takes the path at the start of `tokens`. Each of its leaves goes in `found`, with its name.
fn take_path<'t>(
    mut tokens: &'t [TokenTree],
    mut path: Segments,
    found: &mut Vec<(String, Segments)>,
) -> &'t [TokenTree] {
    while let [name @ TokenTree::Ident(_), a, b, rest @ ..] = tokens
        && is(a, ":")
        && is(b, ":")
    {
        path.push(name.to_string());
        tokens = rest;
    }
    if let Some(list) = tokens.first().and_then(braced) {
        for branch in Vec::from_iter(list).split(|token| is(token, ",")) {
            take_path(branch, path.clone(), found);
        }
        return &tokens[1..];
    }
    let [last, rest @ ..] = tokens else {
        return tokens;
    };
    path.extend((!is(last, "self")).then(|| last.to_string()));
    let name = match rest {
        [word, alias, ..] if is(word, "as") => alias.to_string(),
        _ => path.last().cloned().unwrap_or_default(),
    };
    found.push((name, path));
    rest
}

impl Modules {
    pub(crate) fn read(root: &Path) -> Self {
        let mut modules = Self::default();
        modules.scan(tokens_of(root).unwrap(), &[], root.parent().unwrap());
        modules
    }

    /// Adds `tokens` to the module `at`, whose children are in `folder`.
    fn scan(&mut self, tokens: TokenStream, at: &[String], folder: &Path) {
        let tokens = Vec::from_iter(tokens);
        let (mut rest, mut bound, mut written) = (&tokens[..], Vec::new(), Vec::new());
        while let [first, after @ ..] = rest {
            rest = match after {
                [attribute, ..]
                    if is(first, "#")
                        && attribute.to_string().replace(' ', "") == "[cfg(test)]" =>
                {
                    let ends = |token: &_| is(token, ";") || braced(token).is_some();
                    &after[after.iter().position(ends).map_or(1, |end| end + 1)..]
                }
                [name, body, after @ ..] if is(first, "mod") => {
                    let inner = folder.join(name.to_string());
                    let tokens = braced(body)
                        .or_else(|| tokens_of(&inner.with_extension("rs")))
                        .or_else(|| tokens_of(&inner.join("mod.rs")));
                    let child = [at, &[name.to_string()]].concat();
                    self.scan(tokens.unwrap_or_default(), &child, &inner);
                    after
                }
                _ if is(first, "use") => take_path(after, Vec::new(), &mut bound),
                [a, b, ..] if matches!(first, TokenTree::Ident(_)) && is(a, ":") && is(b, ":") => {
                    take_path(rest, Vec::new(), &mut written)
                }
                _ => {
                    if let TokenTree::Group(group) = first {
                        self.scan(group.stream(), at, folder);
                    }
                    after
                }
            };
        }
        let module = self.0.entry(at.to_vec()).or_default();
        let paths = bound.iter().chain(&written);
        module.paths.extend(paths.map(|(_, path)| path.clone()));
        module.names.extend(bound);
    }

    /// The module that defines what `path` means within `from`, unless another crate does.
    fn owner(&self, from: &[String], path: &[String]) -> Option<Segments> {
        let mut at = from.to_vec();
        for (index, segment) in path.iter().enumerate() {
            let child = [&at[..], std::slice::from_ref(segment)].concat();
            match segment.as_str() {
                "crate" => at.clear(),
                "super" => _ = at.pop(),
                "self" => {}
                _ if self.0.contains_key(&child) => at = child,
                name => match self.0[&at].names.get(name) {
                    Some(source) if source[0] != name => {
                        at = self.owner(&at, source)?;
                        // Only a module has more modules inside it.
                        if at.last() != source.last() {
                            break;
                        }
                    }
                    _ => return (index > 0).then_some(at),
                },
            }
        }
        Some(at)
    }

    /// Each path into the crate: the module that writes it, the path, and the module that it ends in.
    pub(crate) fn uses(&self) -> impl Iterator<Item = (&Segments, &Segments, Segments)> {
        self.0.iter().flat_map(move |(user, module)| {
            let paths = module.paths.iter();
            paths.filter_map(move |path| Some((user, path, self.owner(user, path)?)))
        })
    }
}
