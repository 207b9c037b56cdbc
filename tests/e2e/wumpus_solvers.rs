//! The alternate `wumpus` solvers, and the C headers that one of them is written against.

use std::fmt::Write;
use std::fs;
use std::mem::offset_of;
use std::path::{Path, PathBuf};

use grelha_core::wire::Problem;
use grelha_core::wumpus::Wumpus;
use grelha_plugin::abi::{self, Bytes, Channel, Host, Operation, Status, Table};
use grelha_plugin::contract;
use grelha_tests::{c_library, cases, grelha, library};

/// Both alternates.
fn solvers(folder: &Path) -> [PathBuf; 2] {
    let flags = [
        "-std=c99",
        "-Wpedantic",
        "-Werror",
        "-DSOLVER_NAME=\"wumpus-c\"",
    ];
    let in_c = c_library(
        "plugins/wumpus/template/solver.c",
        &flags,
        folder,
        "wumpus-c",
    );
    [library("grelha-wumpus-textbook"), in_c]
}

/// A C library from `source`, which may use the wumpus header.
fn compiled(source: &str, folder: &Path) -> PathBuf {
    let file = folder.join("solver.c");
    fs::write(&file, format!("#include \"grelha_wumpus.h\"\n{source}")).unwrap();
    c_library(file.to_str().unwrap(), &["-std=c11"], folder, "solver")
}

#[test]
fn the_alternates_agree_with_the_stock_solver_under_every_option() {
    let folder = tempfile::tempdir().unwrap();
    let solvers = solvers(folder.path());
    let known = cases("wumpus")
        .into_iter()
        .map(|case| fs::read_to_string(case.input).unwrap());
    let random =
        [(2, 2, 1), (9, 1, 2), (7, 9, 20), (12, 11, 3), (2, 400, 40)].map(|(rows, cols, coins)| {
            let options = format!(
                "--rows {rows} --cols {cols} --coins {coins} --open 0.2 --connected --seed 3"
            );
            grelha(["gen", "wumpus"])
                .args(options.split(' '))
                .run()
                .answer()
        });
    for cave in known.chain(random) {
        for options in [&[][..], &["--prune"], &["--prune", "--through-walls"]] {
            let run = grelha(["run", "wumpus", "--json"])
                .args(options)
                .stdin(&cave);
            let stock = run.run().json();
            for solver in &solvers {
                let answer = run.clone().arg("--solver").arg(solver).run().json();
                assert_eq!(answer, stock, "{solver:?} with {options:?} on\n{cave}");
            }
        }
    }
    for solver in &solvers {
        let run = grelha(["run", "wumpus", "--score", "--solver"]).arg(solver);
        let failure = run.stdin("1 1 0 0 0").run().failure();
        assert!(failure.contains("does not find scores"), "{failure}");
    }
}

#[test]
fn a_c_solver_can_give_a_score() {
    let source = r#"
        static grelha_status solve(const grelha_wumpus_request *request,
                                   grelha_wumpus_answer *answer, const grelha_host *host) {
            if (request->task != GRELHA_WUMPUS_SCORE) return grelha_wumpus_fail(host, "no");
            answer->points = -4;
            answer->bound = (int64_t)request->time_limit_ms;
            answer->walk = strcpy(malloc(5), "NESW");
            return GRELHA_STATUS_DONE;
        }
        GRELHA_WUMPUS_SOLVER("scorer", "1", solve)
    "#;
    let folder = tempfile::tempdir().unwrap();
    let run = grelha([
        "run",
        "wumpus",
        "--score",
        "--time-limit",
        "5000000",
        "--solver",
    ]);
    let run = run.arg(compiled(source, folder.path())).stdin("1 1 1 1 0");
    assert_eq!(run.run().answer(), "-4 (at most 5000000000)\nNESW\n");
}

#[test]
fn the_c_headers_say_what_the_sdk_says() {
    let mut facts = String::new();
    let mut fact =
        |c: &str, rust: usize| writeln!(facts, "_Static_assert({c} == {rust}, \"\");").unwrap();
    macro_rules! constants {
        ($prefix:literal, $type:ty: $($name:ident)*) => {
            $(fact(concat!($prefix, stringify!($name)), <$type>::$name.0 as usize);)*
        };
    }
    macro_rules! layout {
        ($c:literal, $type:ty: $($field:ident)*) => {
            fact(concat!("sizeof(", $c, ")"), size_of::<$type>());
            $(fact(concat!("offsetof(", $c, ", ", stringify!($field), ")"), offset_of!($type, $field));)*
        };
    }
    fact("GRELHA_ABI_VERSION", abi::VERSION as usize);
    fact("GRELHA_CONTRACT_VERSION", contract::VERSION as usize);
    fact("GRELHA_WUMPUS_VERSION", Wumpus::VERSION as usize);
    constants!("GRELHA_OPERATION_", Operation: DESCRIBE SOLVE PARSE WRITE_TEXT WRITE_JSON DRAW_TEXT
        DRAW_SCENE GENERATE SAMPLE JUDGE JUDGE_TEXT RECOGNISE CONVERSE TEMPLATE TRIAL MARK QUALITY
        OPTION_OF);
    constants!("GRELHA_STATUS_", Status: DONE UNSUPPORTED FAILED BAD_INPUT OUT_OF_MEMORY PANICKED);
    constants!("GRELHA_CHANNEL_", Channel: REPLY WARNING ERROR SPAN OVERHEAD);
    layout!("grelha_bytes", Bytes: data len);
    layout!("grelha_host", Host: size threads context write progress should_stop name fetch);
    layout!("grelha_table", Table: abi_version size call);
    // It compiles only if every fact holds.
    compiled(&facts, tempfile::tempdir().unwrap().path());
}
