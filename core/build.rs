//! Sets `cfg(grelha_bitvec)` for the targets that the manifest gives `bitvec` by name.

use std::env;

fn main() -> Result<(), env::VarError> {
    let key = format!("{}.dependencies.bitvec", env::var("TARGET")?);
    if include_str!("Cargo.toml").replace('"', "").contains(&key) {
        println!("cargo::rustc-cfg=grelha_bitvec");
    }
    println!("cargo::rustc-check-cfg=cfg(grelha_bitvec)");
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}
