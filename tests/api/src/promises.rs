//! What a crate's items let another program do, as lines of text.

use std::collections::HashMap;

use public_api::PublicItem;
use rustdoc_types::{
    Attribute, Crate, Enum, GenericBound, Id, Impl, ItemEnum, Struct, StructKind, Trait, Variant,
    VariantKind,
};

use crate::Library;
use crate::spelling::path_of;

/// Auto traits that stable Rust cannot name.
const UNSTABLE: [&str; 2] = ["Freeze", "UnsafeUnpin"];

pub fn of(Library { docs, listing }: &Library) -> Vec<String> {
    let public: HashMap<Id, &PublicItem> = listing.items().map(|item| (item.id(), item)).collect();
    let inner = |id: Id| &docs.index[&id].inner;
    let mut lines = Vec::new();
    for item in listing.items() {
        match (item.parent_id().map(|id| (id, inner(id))), inner(item.id())) {
            (_, ItemEnum::Impl(block)) => lines.extend(is_promise(block).then(|| item.to_string())),
            // A member goes with the bounds of its block. In a trait's, the trait fixes all but types.
            (Some((id, ItemEnum::Impl(block))), member) => {
                if block.trait_.is_none() || matches!(member, ItemEnum::AssocType { .. }) {
                    lines.push(format!("{item} in {}", public[&id]));
                }
            }
            (_, ItemEnum::Trait(it)) if is_sealed(it, docs, &public) => {
                lines.push(format!("pub trait {}", path_of(item)));
                lines.extend(public_supertraits(it, docs, &public, &path_of(item)));
            }
            _ => {
                lines.push(item.to_string());
                lines.extend(closed_set(item, docs));
            }
        }
        lines.extend(unwritten(item, docs));
    }
    lines
}

fn is_promise(block: &Impl) -> bool {
    let is_stable = |path: &str| !UNSTABLE.iter().any(|name| path.ends_with(name));
    !block.is_negative && block.trait_.as_ref().is_some_and(|it| is_stable(&it.path))
}

fn supertraits(it: &Trait) -> impl Iterator<Item = Id> {
    it.bounds.iter().filter_map(|bound| match bound {
        GenericBound::TraitBound { trait_, .. } => Some(trait_.id),
        _ => None,
    })
}

fn can_be_named(id: Id, docs: &Crate, public: &HashMap<Id, &PublicItem>) -> bool {
    public.contains_key(&id) || docs.paths.get(&id).is_some_and(|item| item.crate_id != 0)
}

/// Nobody else can implement such a trait, so it may gain required items.
fn is_sealed(it: &Trait, docs: &Crate, public: &HashMap<Id, &PublicItem>) -> bool {
    supertraits(it).any(|id| !can_be_named(id, docs, public))
}

fn public_supertraits(
    it: &Trait,
    docs: &Crate,
    public: &HashMap<Id, &PublicItem>,
    path: &str,
) -> Vec<String> {
    let named = supertraits(it).filter(|&id| can_be_named(id, docs, public));
    let line = |id| format!("{path} implies {}", docs.paths[&id].path.join("::"));
    named.map(line).collect()
}

/// The members that a program may list in full, so that one more would break it: those of a
/// `match`, of a literal, or of an `impl`.
fn closed_set(item: &PublicItem, docs: &Crate) -> Option<String> {
    let declared = &docs.index[&item.id()];
    if declared.attrs.contains(&Attribute::NonExhaustive) {
        return None;
    }
    let members: Vec<Id> = match &declared.inner {
        ItemEnum::Enum(it) if !it.has_stripped_variants => it.variants.clone(),
        ItemEnum::Struct(Struct { kind, .. }) => match kind {
            StructKind::Unit => Vec::new(),
            StructKind::Tuple(fields) => fields.iter().copied().collect::<Option<_>>()?,
            StructKind::Plain {
                fields,
                has_stripped_fields,
            } => (!has_stripped_fields).then(|| fields.clone())?,
        },
        ItemEnum::Variant(Variant {
            kind: VariantKind::Struct { fields, .. },
            ..
        }) => fields.clone(),
        ItemEnum::Trait(it) => {
            let is_required = |id: &Id| match &docs.index[id].inner {
                ItemEnum::Function(function) => !function.has_body,
                ItemEnum::AssocConst { value, .. } => value.is_none(),
                _ => true,
            };
            it.items.iter().copied().filter(is_required).collect()
        }
        _ => return None,
    };
    let names = members
        .iter()
        .filter_map(|id| docs.index[id].name.as_deref());
    let mut names: Vec<_> = names.collect();
    names.sort_unstable();
    Some(format!(
        "{} needs only [{}]",
        path_of(item),
        names.join(", ")
    ))
}

/// What follows from a declaration without being in its text.
fn unwritten(item: &PublicItem, docs: &Crate) -> Vec<String> {
    let path = path_of(item);
    let has_no_fields = |id: &Id| matches!(&docs.index[id].inner, ItemEnum::Variant(it) if it.kind == VariantKind::Plain);
    match &docs.index[&item.id()].inner {
        ItemEnum::Trait(it) if it.is_dyn_compatible => vec![format!("dyn {path}")],
        // Their order shows in a cast with `as`.
        ItemEnum::Enum(Enum { variants, .. }) if variants.iter().all(has_no_fields) => {
            let names = variants
                .iter()
                .filter_map(|id| docs.index[id].name.as_ref());
            let line = |(place, name)| format!("{path}::{name} is variant {place}");
            names.enumerate().map(line).collect()
        }
        _ => Vec::new(),
    }
}
