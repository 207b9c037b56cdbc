//! No two modules of a crate import each other, directly or by way of others.
//!
//! A module stands for all that is inside it, and may use its parent and its children.

mod modules;

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use modules::Modules;

/// Each import between siblings that lies on one of the shortest circles, with one path that makes it.
fn circles(root: &Path) -> Vec<String> {
    let modules = Modules::read(root);
    let mut imports = BTreeMap::new();
    for (user, path, owner) in modules.uses() {
        if let Some(fork) = user.iter().zip(&owner).position(|(a, b)| a != b) {
            let siblings = (user[..=fork].join("::"), owner[..=fork].join("::"));
            let example = || format!("{} uses {}", user.join("::"), path.join("::"));
            imports.entry(siblings).or_insert_with(example);
        }
    }
    // In how many imports the first module leads to the second.
    let steps = |from: &String, to: &String| {
        let mut reached = BTreeSet::from([from]);
        (1..=imports.len()).find(|_| {
            let next = imports.keys().filter(|(user, _)| reached.contains(user));
            reached = next.map(|(_, owner)| owner).collect();
            reached.contains(to)
        })
    };
    let mut by_length = BTreeMap::<_, Vec<_>>::new();
    for ((user, owner), example) in &imports {
        if let Some(length) = steps(owner, user) {
            let import = format!("{user} -> {owner}: {example}");
            by_length.entry(length).or_default().push(import);
        }
    }
    by_length.into_values().next().unwrap_or_default()
}

/// The root of each crate under `folder`.
fn roots(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let within = |path: PathBuf| match path.file_name().unwrap().to_str().unwrap() {
        "lib.rs" | "main.rs" => vec![path],
        name if path.is_dir() && name != "target" && !name.starts_with('.') => roots(&path),
        _ => Vec::new(),
    };
    entries.flat_map(within).collect()
}

#[test]
fn no_modules_import_each_other() {
    let roots = roots(grelha_tests::workspace());
    assert!(roots.iter().any(|root| root.ends_with("core/src/lib.rs")));
    let mut report = String::new();
    for root in roots {
        for import in circles(&root) {
            report += &format!("{}: {import}\n", root.display());
        }
    }
    assert!(report.is_empty(), "imports in a circle:\n{report}");
}

#[test]
fn a_circle_is_found_however_it_is_written() {
    let imports_on_circles = |b: &str| {
        let folder = tempfile::tempdir().unwrap();
        let root = "pub use a::A as Again; pub struct Own;
            mod a { use crate::b::B; pub struct A; } mod b; mod c { use super::a::*; }";
        fs::write(folder.path().join("lib.rs"), root).unwrap();
        fs::write(folder.path().join("b.rs"), b).unwrap();
        circles(&folder.path().join("lib.rs")).len()
    };
    for (b, expected) in [
        ("use crate::a::A;", 2),
        ("use super::{Own, a::{self}};", 2),
        ("use crate::Again;", 2),
        ("fn f() { assert!(crate::a::A::IS); }", 2),
        ("mod inner { use super::super::Again; }", 2),
        ("use crate::c::C;", 3),
        ("use crate::Own; use other::a::A;", 0),
        (
            "/// [`crate::a::A`]\n#[cfg(test)] mod tests { use crate::a::A; }",
            0,
        ),
    ] {
        assert_eq!(imports_on_circles(b), expected, "{b}");
    }
}
