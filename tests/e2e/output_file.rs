//! `-o` replaces its file whole or not at all.

use std::fs::{self, Permissions};
use std::io::Read;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;
use std::thread;
use std::time::Duration;

use grelha_tests::{Run, grelha};
use rustix::process::{Pid, Signal, kill_process};
use tempfile::{TempDir, tempdir};

/// A folder with one file, `out`.
struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        let desk = Self(tempdir().unwrap());
        fs::write(desk.0.path().join("out"), "1 2").unwrap();
        desk
    }

    fn grelha(&self, arguments: &str) -> Run {
        grelha(arguments.split(' ')).with_fixtures().within(&self.0)
    }

    fn out(&self) -> String {
        fs::read_to_string(self.0.path().join("out")).unwrap()
    }

    #[track_caller]
    fn assert_untouched(&self) {
        assert_eq!(self.out(), "1 2");
        assert_eq!(fs::read_dir(&self.0).unwrap().count(), 1);
    }
}

#[test]
fn a_link_stays_a_link_and_a_mode_stays() {
    let desk = Desk::new();
    let [out, link] = ["out", "link"].map(|name| desk.0.path().join(name));
    fs::set_permissions(&out, Permissions::from_mode(0o640)).unwrap();
    symlink("out", &link).unwrap();
    assert_eq!(
        desk.grelha("run tally -o link").stdin("7").run().answer(),
        ""
    );
    assert_eq!(desk.out(), "7\n");
    assert!(link.is_symlink());
    assert_eq!(out.metadata().unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn the_drawing_goes_to_the_screen_when_the_answer_does_not() {
    let desk = Desk::new();
    let life = |output| {
        desk.grelha("run life -o")
            .arg(output)
            .stdin("ooo")
            .run()
            .answer()
    };
    assert_eq!(
        (life("out"), desk.out()),
        ("before:\nooo\n".into(), ".o.\n".into())
    );
    assert_eq!([life("-"), life("/dev/stdout")], [".o.\n"; 2]);
}

#[test]
fn a_refusal_touches_nothing() {
    let desk = Desk::new();
    for (arguments, why) in [
        ("run tally -o out", "expected a term"),
        ("run tally -o new", "expected a term"),
        ("run tally out -o ./out", "is the input"),
        ("run tally out -o absent/new", "absent/new: No such file"),
        ("run tally out -o new/", "cannot write new/"),
        ("run tally out -o .", "cannot write ."),
        ("gen tally -o out", "cannot generate"),
    ] {
        let refusal = desk.grelha(arguments).stdin("x").run().refusal();
        assert!(refusal.contains(why), "{refusal}");
        desk.assert_untouched();
    }
}

#[test]
fn running_out_of_disk_leaves_the_old_file() {
    let desk = Desk::new();
    let generate = desk.grelha("gen life --side 600 --seed 1 -o out");
    assert!(
        generate
            .ulimit("-f 100")
            .run()
            .failure()
            .contains("cannot write out")
    );
    desk.assert_untouched();
}

#[test]
#[cfg(target_os = "linux")]
fn a_signal_in_mid_write_leaves_the_old_file() {
    for signal in [Signal::INT, Signal::KILL] {
        let desk = Desk::new();
        let generate = desk.grelha("gen life --side 30000 --seed 1 -o out");
        let mut child = generate.command().spawn().unwrap();
        let open_files = format!("/proc/{}/fd", child.id());
        let is_draft = |file: fs::DirEntry| {
            let is_here = fs::read_link(file.path()).is_ok_and(|path| path.starts_with(&desk.0));
            is_here && fs::metadata(file.path()).is_ok_and(|file| file.len() > 1000)
        };
        while !fs::read_dir(&open_files).unwrap().flatten().any(is_draft) {
            assert_eq!(child.try_wait().unwrap(), None);
            thread::sleep(Duration::from_millis(5));
        }
        kill_process(Pid::from_child(&child), signal).unwrap();
        // A shell starts a background job with SIGINT ignored, and its children inherit that.
        thread::sleep(Duration::from_millis(50));
        child.kill().unwrap();
        assert_eq!(child.wait().unwrap().code(), None);
        desk.assert_untouched();
    }
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let mut generate = Desk::new()
        .grelha("gen life --side 30000 --seed 1")
        .within("/")
        .command();
    let mut child = generate
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdout
        .take()
        .unwrap()
        .read_exact(&mut [0; 9])
        .unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()));
}
