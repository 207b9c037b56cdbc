//! Turns the manual's Rust blocks into documentation tests.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

/// The tests of the page at `path`, or of the pages under it.
fn tests(root: &Path, path: &Path) -> io::Result<String> {
    if path.is_dir() {
        let entries = fs::read_dir(path)?;
        return entries.map(|entry| tests(root, &entry?.path())).collect();
    }
    if path.extension().is_none_or(|extension| extension != "md") {
        return Ok(String::new());
    }
    let name = path.strip_prefix(root).unwrap_or(path).to_string_lossy();
    let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric(), "_");
    let page = fs::read_to_string(path)?;
    let (mut lines, mut tests) = (page.lines().zip(1..), String::new());
    // Whatever follows the language, such as `ignore`, excuses no block.
    while let Some((_, number)) = lines.find(|(line, _)| line.trim().starts_with("```rust")) {
        let block = lines.by_ref().take_while(|(line, _)| line.trim() != "```");
        let code = Vec::from_iter(block.map(|(line, _)| line)).join("\n");
        let name = name.to_lowercase();
        tests += &format!(
            "#[doc = {:?}]\nmod {name}_line_{number} {{}}\n",
            test(&code)
        );
    }
    Ok(tests)
}

fn test(code: &str) -> String {
    // Tests share one program, which has room for only one plugin's entry point.
    let is_plugin = code.contains("export_solver!") || code.contains("export_problem!");
    let fence = if is_plugin {
        "```standalone_crate"
    } else {
        "```"
    };
    if code.contains("fn main(") {
        return format!("{fence}\n{code}\n```");
    }
    format!(
        "{fence}\nfn main() -> Result<(), Box<dyn std::error::Error>> {{\n{code}\nOk(())\n}}\n```"
    )
}

fn main() -> io::Result<()> {
    let root = Path::new("../..");
    let mut blocks = String::new();
    for path in ["README.md", "docs"].map(|path| root.join(path)) {
        println!("cargo::rerun-if-changed={}", path.display());
        blocks += &tests(root, &path)?;
    }
    assert!(!blocks.is_empty(), "no Rust block was found");
    let folder = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets it"));
    fs::write(folder.join("blocks.rs"), blocks)
}
