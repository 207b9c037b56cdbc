//! Where plugins are found, and what is said of files that are not usable ones.

use std::fs;
use std::path::{Path, PathBuf};

use grelha_tests::{Run, c_library, executable, fixture, grelha, library, loaded_from};
use tempfile::tempdir;

fn copy_into(folder: &Path, file: &Path) -> PathBuf {
    fs::create_dir_all(folder).unwrap();
    let copy = folder
        .canonicalize()
        .unwrap()
        .join(file.file_name().unwrap());
    fs::copy(file, &copy).unwrap();
    copy
}

fn bare(folder: &Path, name: &str, flags: &[&str]) -> PathBuf {
    c_library("tests/fixtures/bare.c", flags, folder, name)
}

fn tally() -> Run {
    grelha(["run", "tally"]).with_fixtures().stdin("1 2")
}

#[test]
fn each_place_hides_those_after_it() {
    // Under the build's folder, so that the executable can be linked and not copied.
    let root = tempfile::tempdir_in(executable().parent().unwrap()).unwrap();
    let at = |folder: &str| root.path().join(folder);
    let places = [
        "flag",
        "variable",
        "data/grelha/plugins",
        "bin",
        "lib/grelha",
    ];
    let copies = places.map(|place| copy_into(&at(place), &library("grelha-digits")));
    copy_into(&at("current"), &library("grelha-digits"));
    fs::hard_link(executable(), at("bin/grelha")).unwrap();
    let run = grelha(["--plugin-dir", "../flag"])
        .using(at("bin/grelha"))
        .within(at("current"))
        .env(
            "GRELHA_PLUGIN_PATH",
            format!(":{}::", at("variable").display()),
        )
        .env("XDG_DATA_HOME", at("data"));
    for copy in copies {
        assert_eq!(loaded_from(run.clone(), "digits").as_ref(), Some(&copy));
        fs::remove_file(copy).unwrap();
    }
    assert_eq!(loaded_from(run, "digits"), None);
}

#[test]
#[cfg(target_env = "gnu")]
fn the_file_that_is_listed_is_the_one_that_is_run() {
    let run = grelha(["gen", "digits", "--seed", "1"]).env("LD_DEBUG", "files");
    assert!(
        run.run()
            .stderr
            .contains(library("grelha-digits").to_str().unwrap())
    );
    assert!(!run.built_in().run().stderr.contains("libgrelha"));
}

#[test]
fn a_solver_is_named_by_path_or_by_name() {
    let folder = tempdir().unwrap();
    let solver = bare(folder.path(), "any", &[]);
    let with = |name: &Path| tally().within(&folder).arg("--solver").arg(name);
    let found = |name: &str| with(name.as_ref()).args(["--plugin-dir", "."]).run();
    assert_eq!(with(&solver).run().answer(), "42\n");
    assert_eq!(
        with(solver.file_name().unwrap().as_ref()).run().answer(),
        "42\n"
    );
    assert_eq!(with(".".as_ref()).run().answer(), "42\n");
    assert_eq!(found("bare").answer(), "42\n");
    assert_eq!(found("stock").answer(), "3\n");
    assert!(found("bear").refusal().contains("choose from: stock, bare"));
    fs::create_dir(solver.with_file_name("mine")).unwrap();
    assert!(found("mine").refusal().contains("write ./mine"));
    assert!(
        with("bare".as_ref())
            .run()
            .refusal()
            .contains("no solver called `bare`")
    );
}

#[test]
fn a_file_that_is_no_usable_solver_is_told_why() {
    let folder = tempdir().unwrap();
    let folder = folder.path();
    for (file, why) in [
        ("./Cargo.toml".into(), "it is not a plugin"),
        (
            bare(folder, "a", &["-Dgrelha_entry=other"]),
            "does not export `grelha_entry`",
        ),
        (
            bare(folder, "b", &["-DABI_VERSION=7"]),
            "ABI version 7, and this grelha needs 1",
        ),
        (
            bare(folder, "c", &["-DWIRE_VERSION=\"\\2\""]),
            "wire version 2, and tally needs 1",
        ),
        (
            bare(folder, "d", &["-DWIRE_VERSION="]),
            "its description is faulty",
        ),
        (
            bare(folder, "e", &["-DANSWER=\"\\1\""]),
            "the answer from bare cannot be used",
        ),
    ] {
        let failure = tally().arg("--solver").arg(file).run().failure();
        assert!(failure.contains(why), "{failure}");
    }
    let refusal = |file: &Path| tally().arg("--solver").arg(file).run().refusal();
    assert!(refusal(&fixture("life")).contains("solves life, not tally"));
    assert!(refusal(&folder.join("absent.so")).contains("cannot read"));
}

#[test]
#[cfg(target_env = "gnu")]
fn an_undefined_function_fails_the_check_and_is_named_when_called() {
    let folder = tempdir().unwrap();
    let calling = |operation| {
        bare(
            folder.path(),
            operation,
            &[&format!("-DCALLS_ABSENT={operation}")],
        )
    };
    let (in_solve, never) = (calling("1"), calling("99"));
    for library in [&in_solve, &never] {
        let checked = grelha(["check"]).with_fixtures().arg(library).run();
        assert_eq!(checked.code, Some(1));
        assert!(
            checked
                .stdout
                .contains("table: something that it needs is missing (undefined symbol: absent)"),
            "{checked:?}"
        );
    }
    let run = |library| tally().arg("--solver").arg(library).run();
    assert!(
        run(in_solve)
            .failure()
            .contains("it called `absent`, which is not defined")
    );
    assert_eq!(run(never).answer(), "42\n");
}

#[test]
#[cfg(target_env = "gnu")]
fn a_plugin_that_lacks_a_library_is_still_a_plugin() {
    let folder = tempdir().unwrap();
    let needed = bare(folder.path(), "needed", &[]);
    let linked = ["-Wl,--no-as-needed", needed.to_str().unwrap()];
    let plugin = bare(folder.path(), "needy", &linked);
    fs::remove_file(needed).unwrap();
    let failure = tally().arg("--solver").arg(plugin).run().failure();
    assert!(
        failure.contains("needs is missing") && failure.contains("libneeded.so"),
        "{failure}"
    );
    assert!(!failure.contains("not a plugin"), "{failure}");
}

#[test]
fn a_truncated_stock_library_is_passed_over() {
    let folder = tempdir().unwrap();
    let cut = copy_into(folder.path(), &library("grelha-digits"));
    fs::File::options()
        .write(true)
        .open(&cut)
        .unwrap()
        .set_len(5000)
        .unwrap();
    let run = grelha(["--plugin-dir"]).arg(folder.path());

    let outcome = run.clone().args(["run", "digits"]).run();
    assert!(
        outcome
            .stderr
            .contains(&format!("passing over {}", cut.display())),
        "{outcome:?}"
    );
    assert_eq!(outcome.answer(), "[]\n");
    let listing = run.args(["list", "--json"]).run().json();
    assert_eq!(listing["unusable"][0]["file"].as_str(), cut.to_str());
}

#[test]
fn the_list_has_every_stock_problem_and_an_unknown_one_is_told_so() {
    let listing = grelha(["list"]).built_in().run().answer();
    let rows = listing
        .lines()
        .skip(1)
        .map(|row| row.strip_suffix("built in").unwrap());
    let names: Vec<_> = rows.filter_map(|row| row.split(' ').next()).collect();
    assert_eq!(
        names,
        [
            "digits", "maze", "mouse", "route", "tour", "turtle", "wumpus"
        ]
    );

    let refusal = grelha(["run", "wumpos"]).run().refusal();
    assert!(refusal.contains(&names.join(", ")), "{refusal}");
    let refusal = grelha(["list", "--plugin-dir", "absent"]).run().refusal();
    assert!(refusal.contains("plugin folder absent"), "{refusal}");
}
