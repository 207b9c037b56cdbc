//! The source of the SDK and the core, which a Rust solver depends on by path.

use std::path::{Path, PathBuf};
use std::{env, fs};

use super::name::Name;
use crate::report::failure::Failure;

/// Where a release archive keeps the source.
const IN_ARCHIVE: &str = "share/grelha/source";
const CORE: &str = "core";
const PLUGIN: &str = "plugins/sdk";

/// The root of a copy of the source.
#[derive(Debug)]
pub(crate) struct Sdk(PathBuf);

impl Sdk {
    /// The copy that the user `named`, or else the one that this executable came with or from.
    pub(crate) fn find(named: Option<&Path>) -> Result<Self, Failure> {
        if let Some(named) = named {
            // The root, the SDK's own folder, or an unpacked archive.
            let candidates = [named.into(), named.join("../.."), named.join(IN_ARCHIVE)];
            return Self::among(candidates).ok_or_else(|| {
                Failure::usage(format!("grelha's source is not in {}", named.display())).hint(
                    format_args!("--sdk takes the folder that holds {CORE}/ and {PLUGIN}/"),
                )
            });
        }
        let executable = env::current_exe().and_then(fs::canonicalize).ok();
        let archive = executable.and_then(|file| Some(file.parent()?.parent()?.join(IN_ARCHIVE)));
        // A checkout, or the one that `cargo install --git` keeps for a time.
        let built_from = Path::new(env!("CARGO_MANIFEST_DIR"))
            .parent()
            .map(Path::to_owned);
        Self::among(archive.into_iter().chain(built_from)).ok_or_else(|| {
            Failure::usage("the source that this executable was built from is not on this machine")
                .hint("clone grelha or unpack its release archive, and add --sdk PATH")
        })
    }

    fn among(roots: impl IntoIterator<Item = PathBuf>) -> Option<Self> {
        let is_whole = |root: &PathBuf| {
            ["", CORE, PLUGIN]
                .iter()
                .all(|part| root.join(part).join("Cargo.toml").is_file())
        };
        roots
            .into_iter()
            .filter_map(|root| root.canonicalize().ok())
            .find(is_whole)
            .map(Self)
    }

    /// The `Cargo.toml` of a project, with these further lines of `dependencies`.
    pub(crate) fn manifest(&self, name: &Name, dependencies: &str) -> Result<String, Failure> {
        let (core, plugin) = (self.path_in_toml(CORE)?, self.path_in_toml(PLUGIN)?);
        Ok(format!(
            r#"[package]
name = "{name}"
version = "0.1.0"
edition = "2024"
publish = false

[lib]
crate-type = ["cdylib"]

[dependencies]
grelha-core = {{ path = {core} }}
grelha-plugin = {{ path = {plugin} }}
{dependencies}
# It stands alone, even inside another workspace.
[workspace]
"#
        ))
    }

    /// The versions that the SDK was tested with. Cargo drops those that a solver does not need.
    pub(crate) fn lock_file(&self) -> Option<String> {
        fs::read_to_string(self.0.join("Cargo.lock")).ok()
    }

    fn path_in_toml(&self, part: &str) -> Result<String, Failure> {
        let path = self.0.join(part);
        let refusal = || {
            Failure::usage(format!(
                "cargo cannot use {}: it is not UTF-8",
                path.display()
            ))
        };
        // JSON quotes a string as TOML does, but leaves this one control character bare.
        Ok(serde_json::Value::from(path.to_str().ok_or_else(refusal)?)
            .to_string()
            .replace('\x7f', "\\u007f"))
    }
}
