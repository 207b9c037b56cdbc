//! `grelha new`.

use std::env::consts::{DLL_PREFIX, DLL_SUFFIX};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use grelha_tests::{Run, c_library, executable, grelha, workspace};
use tempfile::tempdir;

fn new(folder: &Path, name: &str, problem: &str) -> Run {
    grelha(["new", "--solves", problem])
        .within(folder)
        .arg(name)
}

/// Runs a build tool, which must succeed without a warning, and gives its stdout.
#[track_caller]
fn build(tool: &mut Command) -> String {
    let output = tool.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(
        output.status.success() && !stderr.contains("warning"),
        "{stdout}{stderr}"
    );
    stdout
}

#[track_caller]
fn assert_keeps_the_contract(project: &Path, description: &str) {
    let check = grelha(["check", "."]).env("CARGO_TARGET_DIR", target());
    let outcome = check.within(project).run();
    assert_eq!(
        outcome.code,
        Some(0),
        "{}{}",
        outcome.stdout,
        outcome.stderr
    );
    assert!(
        outcome
            .stdout
            .contains(&format!("description: {description}"))
    );
}

/// One target folder for every project, so that the SDK is built once.
fn target() -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join("scaffolds")
}

/// Runs cargo for a release, though without optimising.
#[track_caller]
fn cargo(project: &Path, verb: &str, rest: &[&str]) -> String {
    build(
        Command::new(env!("CARGO"))
            .args([verb, "--release", "--offline"])
            .args(rest)
            .current_dir(project)
            .env("CARGO_TARGET_DIR", target())
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0"),
    )
}

#[test]
fn every_rust_scaffold_builds_and_passes_its_test_and_the_check() {
    let folder = tempdir().unwrap();
    // It must not be drawn into a workspace that it happens to be in.
    fs::write(folder.path().join("Cargo.toml"), "[workspace]\n").unwrap();
    for problem in [
        "turtle", "digits", "wumpus", "tour", "maze", "route", "mouse",
    ] {
        let name = format!("my-{problem}");
        new(folder.path(), &name, problem).built_in().run().answer();
        let project = folder.path().join(&name);
        cargo(&project, "build", &[]);
        assert!(cargo(&project, "test", &[]).contains("... ok"));
        assert_keeps_the_contract(&project, &format!("{name} 0.1.0 solves"));
    }
}

#[test]
fn a_new_problem_passes_its_test_and_the_check_and_can_be_run() {
    let folder = tempfile::Builder::new().prefix("a b").tempdir().unwrap();
    grelha(["new", "my_reach"]).within(&folder).run().answer();
    let project = folder.path().join("my_reach");
    cargo(&project, "build", &[]);
    assert!(cargo(&project, "test", &[]).contains("... ok"));
    assert_keeps_the_contract(&project, "my-reach 0.1.0 is the problem");

    let plugins = folder.path().join("plugins");
    let library = format!("{DLL_PREFIX}my_reach{DLL_SUFFIX}");
    fs::create_dir(&plugins).unwrap();
    fs::copy(
        target().join("release").join(&library),
        plugins.join(library),
    )
    .unwrap();
    let ask = |words: &str| {
        let run = grelha(words.split(' ')).env("GRELHA_PLUGIN_PATH", &plugins);
        run.stdin("S#.\r\n..#\r\n").run().answer()
    };
    assert_eq!(ask("run my-reach"), "3 2\n");
    assert!(ask("show my-reach --format numbers").contains("0■██ ·\n1 2 ██"));

    // Another project of that name has not been built, though the shared folder has its library.
    fs::rename(&project, folder.path().join("moved")).unwrap();
    let check = grelha(["check", "moved"]).env("CARGO_TARGET_DIR", target());
    assert!(
        check
            .within(&folder)
            .run()
            .refusal()
            .contains("build it first")
    );
}

#[test]
fn a_panic_that_cannot_be_caught_keeps_its_message_and_place() {
    let folder = tempdir().unwrap();
    new(folder.path(), "doomed", "wumpus").run().answer();
    let project = folder.path().join("doomed");
    let race = grelha(["race", "wumpus", "--random", "1", "--solver", ".", "--json"])
        .within(&project)
        .env("CARGO_TARGET_DIR", target());
    let entrant = || {
        let results: serde_json::Value = serde_json::from_str(&race.run().stdout).unwrap();
        results["solvers"][1].clone()
    };
    assert_eq!(entrant()["name"], "doomed");

    let source =
        fs::read_to_string(workspace().join("tests/fixtures/misbehaving/panics.rs")).unwrap();
    let panic = r#"panic!("fell into a pit")"#;
    let in_c = source.replace(
        panic,
        &format!("extern \"C\" fn fall() -> ! {{ {panic} }} fall()"),
    );
    for (source, flags) in [(&source, &["--", "-Cpanic=abort"][..]), (&in_c, &[])] {
        fs::write(project.join("src/lib.rs"), source).unwrap();
        cargo(&project, "rustc", flags);
        let entrant = entrant();
        let detail = entrant["fault"]["detail"].as_str().unwrap();
        assert_eq!(entrant["verdict"], "panicked", "{entrant:#}");
        assert!(
            detail.starts_with("fell into a pit (src/lib.rs:7:"),
            "{detail}"
        );
    }
}

#[test]
fn every_c_scaffold_builds_and_passes_its_test_and_the_check() {
    for problem in ["wumpus", "maze", "route"] {
        let folder = tempdir().unwrap();
        new(folder.path(), "my-c_2", problem)
            .args(["--lang", "c"])
            .run()
            .answer();
        let project = folder.path().join("my-c_2");
        let unbuilt = grelha(["check"]).arg(&project).run().refusal();
        assert!(unbuilt.contains("build it first"));
        if Command::new("make").arg("--version").output().is_ok() {
            let mut make = Command::new("make");
            make.current_dir(&project)
                .env("CFLAGS", "-O2 -std=c99 -Wall -Wextra -Wpedantic");
            build(&mut make);
            build(make.arg("test"));
        } else {
            // The tests ask only for a C compiler. CI has `make`.
            let source = project.join("solver.c");
            c_library(source.to_str().unwrap(), &[], &project, "my-c_2");
        }
        assert_keeps_the_contract(&project, &format!("my-c_2 0.1.0 solves {problem}"));
    }
}

/// Makes what passes for the source at `root`.
fn fake_source(root: &Path) {
    for package in ["", "core", "plugins/sdk"] {
        fs::create_dir_all(root.join(package)).unwrap();
        fs::write(root.join(package).join("Cargo.toml"), "").unwrap();
    }
}

#[test]
fn the_source_is_the_one_named_or_else_the_archives_or_else_the_checkout() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let here = folder.path().canonicalize().unwrap();
    let depends_on = |run: Run, name: &str, root: &str| {
        run.run().answer();
        let manifest = fs::read_to_string(here.join(name).join("Cargo.toml")).unwrap();
        assert!(
            manifest.contains(&format!("{root}/plugins/sdk\" }}")),
            "{manifest}"
        );
    };
    let checkout = workspace().canonicalize().unwrap();
    depends_on(new(&here, "a", "turtle"), "a", checkout.to_str().unwrap());

    fake_source(&here.join("archive/share/grelha/source"));
    let unpacked = here.join("archive/bin/grelha");
    fs::create_dir(here.join("archive/bin")).unwrap();
    fs::hard_link(executable(), &unpacked).unwrap();
    depends_on(
        new(&here, "b", "turtle").using(&unpacked),
        "b",
        "archive/share/grelha/source",
    );

    fake_source(&here.join("a \"b\"\\\n{{name}}"));
    let named = new(&here, "c", "turtle")
        .using(&unpacked)
        .args(["--sdk", "a \"b\"\\\n{{name}}/plugins/sdk"]);
    depends_on(named, "c", r#"/a \"b\"\\\n{{name}}"#);
}

#[test]
fn what_cannot_be_made_leaves_nothing_and_touches_nothing() {
    let folder = tempdir().unwrap();
    let here = folder.path();
    let long = "n".repeat(65);
    for name in [
        "",
        "../up",
        "a/b",
        "a b",
        "a\"b",
        "$(id)",
        "a\nb",
        "9",
        "Ana",
        "é",
        "stock",
        "grelha_core",
        &long,
    ] {
        let refusal = new(here, name, "wumpus").run().refusal();
        assert!(refusal.contains("<NAME>"), "{refusal}");
    }
    for (run, words) in [
        (grelha(["new", "maze"]).within(here), "add --solves maze"),
        (
            grelha(["new", "a", "--lang", "c"]).within(here),
            "written in Rust",
        ),
        (new(here, "a", "chess"), "no problem called `chess`"),
        (
            new(here, "a", "turtle").args(["--lang", "c"]),
            "no template in that language",
        ),
        (
            new(here, "a", "turtle").args(["--sdk", "."]),
            "source is not in .",
        ),
    ] {
        let refusal = run.run().refusal();
        assert!(refusal.contains(words), "{refusal}");
    }
    assert_eq!(fs::read_dir(here).unwrap().count(), 0);

    fs::create_dir(here.join("mine")).unwrap();
    assert!(
        new(here, "mine", "turtle")
            .run()
            .refusal()
            .contains("already exists")
    );
    assert_eq!(fs::read_dir(here.join("mine")).unwrap().count(), 0);
}
