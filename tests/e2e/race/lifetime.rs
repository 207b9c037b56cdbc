//! No child outlives a race, not even one in a session of its own that ignores signals.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::Path;
use std::process::{Child, Stdio};

use grelha_tests::{Run, eventually, executable};
use rustix::process::{Pid, Signal, kill_process_group};

use super::{EXAMPLE, race};
use crate::misbehaving::folder_of;

fn breeding(folder: &Path) -> Run {
    race()
        .args([EXAMPLE, "--solver"])
        .arg(folder)
        .env("IDS", folder.join("ids"))
}

/// Whether each process that left its id in `folder` is still there.
fn alive(folder: &Path) -> Vec<bool> {
    let ids = fs::read_to_string(folder.join("ids")).unwrap_or_default();
    ids.lines()
        .map(|id| Path::new("/proc").join(id).exists())
        .collect()
}

/// Sends `signal` to the whole job, as a terminal does, once the solver has bred.
fn signal_race(folder: &Path, signal: Signal) -> Child {
    // The tests may have been started with it ignored.
    let race = breeding(folder).env_option("--default-signal=INT");
    let mut command = race.args(["--timeout", "120"]).command();
    let race = command
        .process_group(0)
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    eventually(|| alive(folder) == [true; 2]);
    kill_process_group(Pid::from_child(&race), signal).unwrap();
    race
}

#[test]
fn none_outlives_its_time_limit() {
    let folder = folder_of(["breeds"]);
    assert_eq!(
        breeding(folder.path()).args(["--timeout", "2"]).run().code,
        Some(1)
    );
    assert_eq!(alive(folder.path()), [false; 2]);
}

#[test]
fn none_outlives_a_program_that_ends_well() {
    let folder = folder_of([]);
    let program = "sleep 600 & echo $! > \"$IDS\"; \"$GRELHA\" run wumpus";
    let race = race()
        .args([EXAMPLE, "--program", program])
        .env("GRELHA", executable());
    race.env("IDS", folder.path().join("ids")).run().answer();
    assert_eq!(alive(folder.path()), [false]);
}

#[test]
fn all_are_gone_before_ctrl_c_ends_the_race() {
    let folder = folder_of(["breeds"]);
    let status = signal_race(folder.path(), Signal::INT).wait().unwrap();
    assert_eq!(alive(folder.path()), [false; 2]);
    assert_eq!(status.signal(), Some(Signal::INT.as_raw()));
}

#[test]
fn all_follow_a_race_that_is_killed() {
    let folder = folder_of(["breeds"]);
    signal_race(folder.path(), Signal::KILL).wait().unwrap();
    eventually(|| alive(folder.path()) == [false; 2]);
}
