//! The `grelha` executable, whose answers the boards must match.

use std::process::{Command, Output};
use std::sync::OnceLock;
use std::{env, iter};

use anyhow::{Context, Result, ensure};

/// Runs a shell command at the top of the checkout, with a fresh build of `grelha` on the path.
pub fn shell(command: &str) -> Result<Output> {
    static BUILT: OnceLock<()> = OnceLock::new();
    let folder = crate::root().join("target");
    if BUILT.get().is_none() {
        let build = Command::new("cargo")
            .current_dir(crate::root())
            .args(["build", "--quiet", "--target-dir"])
            .arg(&folder)
            .args(["--workspace", "--exclude", "grelha-benches"])
            .status()?;
        ensure!(build.success(), "the desktop's executable does not build");
        BUILT.get_or_init(|| ());
    }
    let path = env::var_os("PATH").unwrap_or_default();
    let folders = iter::once(folder.join("debug")).chain(env::split_paths(&path));
    Command::new("sh")
        .args(["-c", command])
        .current_dir(crate::root())
        .env("PATH", env::join_paths(folders)?)
        .output()
        .context("cannot run a shell")
}

/// What a command that must succeed prints.
pub fn answer(command: &str) -> Result<String> {
    let output = shell(command)?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    // The status is only that of a pipe's last command.
    let answered = output.status.success() && !output.stdout.is_empty();
    ensure!(answered, "`{command}` failed:\n{complaint}");
    Ok(String::from_utf8(output.stdout)?)
}
