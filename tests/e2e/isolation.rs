//! A child process gets the same verdict whatever the system does around it.

#![cfg(target_os = "linux")]

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use grelha_tests::{Run, eventually, executable, grelha, library, loaded_from, workspace};
use rustix::process::{Pid, Signal, kill_process_group};
use serde_json::Value;
use tempfile::tempdir;

/// A race of one program, which does `first` and then prints the right answer.
fn race(first: &str) -> Run {
    let program = format!("{first}; cat tests/cases/wumpus/example.out");
    grelha(["race", "wumpus", "tests/cases/wumpus/example.in", "--json"]).args([
        "--repeat",
        "1",
        "--solver",
        "stock",
        "--program",
        &program,
    ])
}

#[track_caller]
fn program_in(json: &[u8]) -> Value {
    let results: Value = serde_json::from_slice(json).unwrap();
    let mut solvers = results["solvers"].as_array().unwrap().iter();
    solvers.find(|it| it["kind"] == "program").unwrap().clone()
}

#[track_caller]
fn result_of(race: Run) -> Value {
    program_in(race.run().stdout.as_bytes())
}

/// Starts a race as a shell starts a job. Its program has begun, and waits for `folder/go`.
fn begun(folder: &Path, then: &str, change: impl Fn(Run) -> Run) -> Child {
    let waits = r#"echo $$ > "$HERE/new"; mv "$HERE/new" "$HERE/id"; until [ -e "$HERE/go" ]; do sleep 0.01; done"#;
    let mut race = change(race(&format!("{waits}; {then}")).env("HERE", folder)).command();
    let race = race.process_group(0).stdout(Stdio::piped()).spawn();
    eventually(|| folder.join("id").exists());
    race.unwrap()
}

#[track_caller]
fn finished_well(folder: &Path, race: Child) -> Value {
    fs::write(folder.join("go"), "").unwrap();
    let output = race.wait_with_output().unwrap();
    assert!(output.status.success(), "{output:?}");
    program_in(&output.stdout)
}

#[test]
fn memory_that_processes_share_is_counted_once() {
    let folder = tempdir().unwrap();
    let program = folder.path().join("sharing");
    let source = workspace().join("tests/fixtures/sharing.c");
    let compiled = Command::new("cc")
        .arg(source)
        .arg("-o")
        .arg(&program)
        .status();
    assert!(compiled.unwrap().success());
    let result = |way| {
        let race = race(&format!("\"$SHARING\" {way}")).env("SHARING", &program);
        result_of(race.args(["--memory", "100M"]))
    };
    for way in ["fork", "map", "vfork"] {
        let result = result(way);
        assert_eq!(result["verdict"], "correct", "{way}");
        assert!(result["peak_memory_bytes"].as_u64() > Some(60 << 20));
    }
    assert_eq!(result("write")["verdict"], "out of memory");
}

#[test]
fn a_stopped_race_stops_its_program_and_its_clock() {
    for signal in [Signal::TSTP, Signal::STOP] {
        let folder = tempdir().unwrap();
        let race = begun(folder.path(), ":", |race| {
            race.args(["--timeout", "3"])
                .env_option("--default-signal=TSTP")
        });
        kill_process_group(Pid::from_child(&race), signal).unwrap();
        let id = fs::read_to_string(folder.path().join("id")).unwrap();
        let status = format!("/proc/{}/status", id.trim());
        // A shell that is in `vfork` waits for its stopped child instead.
        eventually(|| {
            ["State:\tT", "State:\tD"]
                .iter()
                .any(|state| fs::read_to_string(&status).unwrap().contains(state))
        });
        thread::sleep(Duration::from_secs(3));
        kill_process_group(Pid::from_child(&race), Signal::CONT).unwrap();
        let seconds = finished_well(folder.path(), race)["median_seconds"].as_f64();
        assert!(seconds.unwrap() < 3.0);
    }
}

#[test]
fn an_ignored_sigchld_loses_no_child() {
    let deaf = |run: Run| run.env_option("--ignore-signal=CHLD");
    assert_eq!(result_of(deaf(race(":")))["verdict"], "correct");
    let found = loaded_from(deaf(grelha([""; 0])), "digits");
    assert_eq!(found, Some(library("grelha-digits")));
}

#[test]
fn ignored_signals_stay_ignored_in_the_race_and_in_its_program() {
    let folder = tempdir().unwrap();
    let race = begun(folder.path(), "kill -INT $$; kill -HUP $$", |race| {
        race.env_option("--ignore-signal=INT,HUP")
    });
    kill_process_group(Pid::from_child(&race), Signal::INT).unwrap();
    finished_well(folder.path(), race);
}

#[test]
fn a_race_outlasts_its_executable() {
    let folder = tempfile::tempdir_in(executable().parent().unwrap()).unwrap();
    let copy = folder.path().join("grelha");
    fs::hard_link(executable(), &copy).unwrap();
    let race = begun(folder.path(), ":", |race| race.using(&copy));
    fs::remove_file(&copy)
        .and(fs::write(&copy, "half an upgrade"))
        .unwrap();
    finished_well(folder.path(), race);
}

#[test]
fn an_exit_status_is_not_taken_for_a_signal_or_for_the_shells_own() {
    for status in [126, 127, 130, 137, 139] {
        let result = result_of(race(&format!("exit {status}")));
        assert_eq!(result["verdict"], "error");
        assert_eq!(
            result["fault"]["detail"],
            format!("it exited with status {status}")
        );
    }
    let crashed = result_of(race("sh -c 'kill -SEGV $$' || exit"));
    assert_eq!(crashed["fault"]["detail"], "it died of SIGSEGV");
}

#[test]
fn a_core_is_refused_even_to_a_pipe() {
    let tell = "(grep core /proc/self/limits; cat /proc/self/coredump_filter) >&2; exit 1";
    let most = rustix::process::getrlimit(rustix::process::Resource::Core).maximum;
    let limit = most.map_or(1, |most| most.min(1));
    let result = result_of(race(tell));
    let told = Vec::from_iter(
        result["fault"]["stderr"]
            .as_str()
            .unwrap()
            .split_whitespace(),
    );
    assert_eq!(
        told[4..].join(" "),
        format!("{limit} {limit} bytes 00000000")
    );
}
