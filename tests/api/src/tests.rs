//! The controls: each kind of break is caught, and each kind of growth is let through.

use std::fs;
use std::process::Command;

use super::{Lines, broken, list};

const RELEASE: &str = "
    mod inner { pub struct Cell { pub row: u16 } }
    pub use inner::Cell;
    pub mod also { pub use crate::Cell; }
    #[derive(Clone)] pub struct Grid<S> { words: S, rows: u16 }
    impl<S: Copy> Grid<S> { pub fn get(&self, _: Cell) -> bool { true } }
    pub enum Turn { Left, Right }
    #[non_exhaustive] pub enum Method { Tiles, Cells }
    pub trait Sink { fn put(&self); fn end(&self) {} }
    mod seal { pub trait Kernels {} }
    pub trait Search: Send + seal::Kernels { fn run(&self); }
    pub const fn words() -> usize { 1 }
    #[macro_export] macro_rules! grid { () => {} }
";

fn promises(source: &str, released: &Lines) -> Lines {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("sample.rs"), source).unwrap();
    let mut rustdoc = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/rustdoc-json"));
    rustdoc.args(["--edition=2024", "--out-dir=.", "sample.rs"]);
    assert!(rustdoc.current_dir(&folder).status().unwrap().success());
    list(&[folder.path().join("sample.json")], released).unwrap()
}

/// Checks whether each replacement in [`RELEASE`] is taken for a break.
fn judge(changes: &[(&str, &str)], is_break: bool) {
    let released = promises(RELEASE, &Lines::new());
    for (old, new) in changes {
        assert!(RELEASE.contains(old), "{old}");
        let lost = broken(&released, &promises(&RELEASE.replace(old, new), &released));
        assert_eq!(!lost.is_empty(), is_break, "{old} -> {new}: {lost:#?}");
    }
}

#[test]
fn a_break_is_caught() {
    let changes = [
        ("pub fn get", "fn get"),
        ("_: Cell", "_: &Cell"),
        ("S: Copy", "S: Copy + Ord"),
        ("pub const fn", "pub fn"),
        ("pub use crate::Cell;", ""),
        ("#[derive(Clone)]", ""),
        ("rows: u16", "rows: *const u16"),
        ("pub row: u16", "pub row: u32"),
        ("pub row: u16", "pub row: u16, pub col: u16"),
        ("pub row: u16", "pub row: u16, col: u16"),
        ("Left, Right", "Left, Right, Back"),
        ("pub enum Turn", "#[non_exhaustive] pub enum Turn"),
        ("Tiles, Cells", "Cells, Tiles"),
        ("fn end(&self) {}", "fn end(&self);"),
        ("fn end(&self) {}", "fn end(&self) {} fn new<T>(&self) {}"),
        ("trait Sink", "trait Sink: seal::Kernels"),
        ("Send + ", ""),
        ("#[macro_export]", ""),
    ];
    judge(&changes, true);
}

#[test]
fn additions_and_moves_are_let_through() {
    let changes = [
        ("inner", "elsewhere"),
        ("mod inner", "pub mod inner"),
        ("pub use inner::Cell;", "pub use inner::{Cell, Cell as A};"),
        (
            "pub enum Turn { Left, Right }",
            "pub mod a { pub enum Way { Left, Right } } pub use a::Way as Turn;",
        ),
        ("Kernels", "Engine"),
        ("_: Cell", "cell: Cell"),
        ("pub fn get", "pub fn set() {} pub const fn get"),
        ("derive(Clone)", "derive(Clone, Debug)"),
        ("rows: u16", "rows: u32, cols: u32"),
        ("Tiles, Cells", "Tiles, Cells, Guided"),
        ("fn end(&self) {}", "fn end(&self) {} fn flush(&self) {}"),
        ("fn run(&self);", "fn run(&self); fn walk(&self);"),
    ];
    judge(&changes, false);
}
