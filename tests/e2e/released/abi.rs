//! Old plugins in today's host, and today's plugins in an old host.

use std::fs;

use grelha_plugin::abi::{Operation, Status};
use grelha_tests::{c_library, grelha, library, workspace};
use tempfile::tempdir;

use super::c_host::CHost;

#[test]
fn a_released_solver_still_passes_and_races() {
    let folder = tempdir().unwrap();
    let solver = c_library("tests/released/c/solver.c", &[], folder.path(), "old");
    grelha(["check"]).arg(&solver).run().answer();
    let race = grelha("race wumpus --random 6 --prune --repeat 1 --solver".split(' '));
    assert!(race.arg(&solver).run().answer().contains("libold"));
}

#[test]
fn a_released_problem_works_and_so_does_one_whose_table_has_grown() {
    for flags in [&[][..], &["-DLATER"]] {
        let folder = tempdir().unwrap();
        let file = c_library("tests/released/c/problem.c", flags, folder.path(), "old");
        let run = |command: &str, input: &str| {
            let run = grelha(["--plugin-dir"]).arg(folder.path());
            run.args(command.split(' ')).stdin(input).run()
        };
        assert_eq!(run("run letters", "ab\nc\n").answer(), "3\n");
        assert_eq!(run("run letters --twice", "ab\nc\n").answer(), "6\n");
        assert!(run("run letters", "").stderr.contains("nothing to count"));
        assert!(
            run("run letters", "a\nb!")
                .refusal()
                .contains(":2:2: no shouting")
        );
        assert_eq!(run("gen letters --seed 1", "").answer(), "abc\n");
        assert!(run("show letters", "a").answer().contains("Letters"));
        run("race letters --random 2 --repeat 1", "").answer();
        grelha(["check"]).arg(&file).run().answer();
    }
}

#[test]
fn todays_plugins_serve_the_released_host_and_one_whose_table_has_grown() {
    // One lit edge of length 2, which is a 1.
    let request = "01010402010102";
    // The growth is zeros, as in an old host that is built again on a newer header.
    for host in [0, 64].map(CHost::new) {
        let stock = host.call("digits", Operation::SOLVE, &[request]);
        let textbook = library("grelha-digits-textbook");
        let textbook = host.call_library(&textbook, "grelha_entry", Operation::SOLVE, &[request]);
        for answer in [stock.answer(), textbook.answer()] {
            let text = host.call("digits", Operation::WRITE_TEXT, &[request, &answer]);
            assert_eq!(text.answer(), "5b315d0a", "not `[1]`: {answer}");
        }
        let unknown = host.call("digits", Operation(1000), &[]);
        assert_eq!(unknown.code, Some(Status::UNSUPPORTED.0 as i32));
    }
}

#[test]
fn a_table_that_is_shorter_than_the_first_is_refused_on_either_side() {
    let outcome = CHost::new(-8).call("digits", Operation::DESCRIBE, &[]);
    assert_eq!(outcome.code, Some(Status::FAILED.0 as i32));

    let folder = tempdir().unwrap();
    let source = fs::read_to_string(workspace().join("tests/released/c/problem.c")).unwrap();
    let short = folder.path().join("short.c");
    fs::write(&short, source.replace("sizeof table,", "sizeof table - 1,")).unwrap();
    let flags = ["-iquote", "tests/released/c"];
    let file = c_library(short.to_str().unwrap(), &flags, folder.path(), "short");
    let outcome = grelha(["run", "digits", "--solver"]).arg(file).run();
    assert!(outcome.failure().contains("table is missing or incomplete"));
}
