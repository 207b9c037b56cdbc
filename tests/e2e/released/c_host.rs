//! The host in C that knows only the released header.

use std::env;
use std::path::Path;
use std::process::Command;

use grelha_plugin::abi::Operation;
use grelha_tests::{Outcome, grelha, library, workspace};
use tempfile::TempDir;

pub(super) struct CHost(TempDir);

impl CHost {
    /// Builds it with a table that is `growth` bytes longer than the release's.
    pub(super) fn new(growth: i32) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut compiler = Command::new(env::var_os("CC").unwrap_or("cc".into()));
        compiler
            .arg(workspace().join("tests/released/c/host.c"))
            .args([&format!("-DGROWTH={growth}"), "-o", "host", "-ldl"]);
        assert!(compiler.current_dir(&folder).status().unwrap().success());
        Self(folder)
    }

    /// Calls today's library of a stock problem. The parts and the reply are in hexadecimal.
    pub(super) fn call(&self, problem: &str, operation: Operation, parts: &[&str]) -> Outcome {
        let (package, entry) = (
            format!("grelha-{problem}"),
            format!("grelha_{problem}_entry"),
        );
        self.call_library(&library(&package), &entry, operation, parts)
    }

    pub(super) fn call_library(
        &self,
        library: &Path,
        entry: &str,
        Operation(operation): Operation,
        parts: &[&str],
    ) -> Outcome {
        let host = grelha([library]).using(self.0.path().join("host"));
        host.arg(entry).arg(operation.to_string()).args(parts).run()
    }
}
