//! Gives the linker the memory map that stands at the top of the chosen board's file.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

fn main() -> Result<(), Box<dyn Error>> {
    let board = env::var("CARGO_CFG_FEATURE")?;
    let source = fs::read_to_string(format!("src/board/{board}.rs"))
        .map_err(|_| "choose exactly one board, as in `--features microbit`")?;
    let map: String = source
        .lines()
        .filter_map(|line| line.strip_prefix("//!"))
        .skip_while(|line| line.trim() != "```ld")
        .skip(1)
        .take_while(|line| line.trim() != "```")
        .flat_map(|line| [line, "\n"])
        .collect();

    let out = PathBuf::from(env::var("OUT_DIR")?);
    fs::write(out.join("memory.x"), map)?;
    println!("cargo::rustc-link-search={}", out.display());
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rustc-env=BOARD={board}");
    println!("cargo::rerun-if-changed=src/board");
    Ok(())
}
