//! What the tests run. `cargo test` builds neither the libraries nor another package's executable.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, process};

/// The root of the workspace.
pub fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The folder that holds the executable and the libraries, once they are built.
static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(workspace())
        .args(["build", "--workspace"])
        .args([
            "--lib",
            "--bins",
            "--examples",
            "--message-format=json-render-diagnostics",
        ])
        .args((!cfg!(debug_assertions)).then_some("--release"));
    // Cargo sets these for a test. Build scripts that watch them would run again.
    for (name, _) in env::vars().filter(|(name, _)| name.starts_with("CARGO_PKG_")) {
        cargo.env_remove(name);
    }
    let built = cargo.output().expect("cargo runs");
    assert!(
        built.status.success(),
        "{}",
        String::from_utf8_lossy(&built.stderr)
    );
    let executable = serde_json::Deserializer::from_slice(&built.stdout)
        .into_iter::<serde_json::Value>()
        .flatten()
        .filter(|message| message["target"]["name"] == "grelha")
        .find_map(|message| message["executable"].as_str().map(PathBuf::from));
    let executable = executable.expect("cargo names the executable");
    executable.parent().unwrap().canonicalize().unwrap()
});

/// The executable, with the stock libraries and the alternate solvers beside it.
pub fn executable() -> PathBuf {
    BUILT.join("grelha")
}

/// The same executable in a folder of its own, as `cargo install` leaves it.
pub(crate) fn lone_executable() -> &'static Path {
    static LONE: LazyLock<PathBuf> = LazyLock::new(|| link_into("lone/bin", &executable()));
    &LONE
}

/// A folder that holds the fixtures' problems and nothing else.
pub(crate) fn fixture_problems() -> &'static Path {
    static LINKED: LazyLock<[PathBuf; 2]> =
        LazyLock::new(|| ["life", "tally"].map(|name| link_into("problems", &fixture(name))));
    LINKED[0].parent().unwrap()
}

/// Gives `file` a second name in a folder under the build's.
fn link_into(folder: &str, file: &Path) -> PathBuf {
    let folder = BUILT.join(folder);
    fs::create_dir_all(&folder).unwrap();
    // Linked aside and renamed, since another test process may be using the old one.
    let fresh = folder.join(process::id().to_string());
    let link = folder.join(file.file_name().unwrap());
    fs::hard_link(file, &fresh).unwrap();
    fs::rename(&fresh, &link).unwrap();
    // Renaming a file onto itself leaves both names.
    _ = fs::remove_file(fresh);
    link
}

fn library_in(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!(
        "{DLL_PREFIX}{}{DLL_SUFFIX}",
        name.replace('-', "_")
    ))
}

/// The library of a package of the workspace, such as `grelha-turtle-textbook`.
pub fn library(package: &str) -> PathBuf {
    library_in(&BUILT, package)
}

/// The library of one of this package's `[[example]]` fixtures.
pub fn fixture(name: &str) -> PathBuf {
    library_in(&BUILT.join("examples"), name)
}

/// Compiles `source`, a path from the workspace's root, to the library `name` in `folder`.
pub fn c_library(source: &str, flags: &[&str], folder: &Path, name: &str) -> PathBuf {
    let library = library_in(folder, name);
    let compiled = Command::new(env::var_os("CC").unwrap_or("cc".into()))
        .current_dir(workspace())
        .args([
            "-shared",
            "-fPIC",
            "-Wall",
            "-Wextra",
            "-Iplugins/sdk/include",
            source,
        ])
        .args(flags)
        .arg("-o")
        .arg(&library)
        .output()
        .expect("there is a C compiler");
    assert!(
        compiled.status.success(),
        "{}",
        String::from_utf8_lossy(&compiled.stderr)
    );
    library
}
