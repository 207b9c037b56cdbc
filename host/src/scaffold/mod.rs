//! The files of a new project.
//!
//! A solver's source comes from its problem's plugin. What builds it is added here.

mod name;
mod sdk;

use std::collections::BTreeMap;
use std::env::consts::DLL_SUFFIX;
use std::path::{Component, Path};
use std::{fs, io};

use grelha_plugin::__private::headers;
use grelha_plugin::Language;
use grelha_plugin::abi::Operation;
use grelha_plugin::contract::SourceFile;

use crate::problem::{Problem, encode};
use crate::report::failure::Failure;
pub(crate) use name::Name;
pub(crate) use sdk::Sdk;

/// The text of each file, by its path within the new folder.
type Files = BTreeMap<String, String>;

fn template(problem: &Problem<'_>, language: Language, name: &Name) -> Result<Files, Failure> {
    let files: Vec<SourceFile> = problem.ask(Operation::TEMPLATE, &[&encode(&language)?])?;
    let filled = |SourceFile { path, text }| match stays_inside(&path) {
        true => Ok((path, text.replace("{{name}}", name.as_str()))),
        false => Err(problem.bad_reply(format!(
            "its template has a file outside the folder, {path}"
        ))),
    };
    files.into_iter().map(filled).collect()
}

fn stays_inside(path: &str) -> bool {
    let is_name = |part| matches!(part, Component::Normal(_));
    !path.is_empty() && Path::new(path).components().all(is_name)
}

pub(crate) fn rust_solver(name: &Name, problem: &Problem<'_>, sdk: &Sdk) -> Result<Files, Failure> {
    let mut files = rust_project(name, sdk, "")?;
    files.extend(template(problem, Language::Rust, name)?);
    Ok(files)
}

pub(crate) fn rust_problem(name: &Name, sdk: &Sdk) -> Result<Files, Failure> {
    let needs = "rand_xoshiro = \"0.8\"\nserde = { version = \"1\", default-features = false, features = [\"derive\"] }\n";
    let mut files = rust_project(name, sdk, needs)?;
    let source = include_str!("../../template/problem.rs");
    files.insert(
        "src/lib.rs".into(),
        source.replace("{{name}}", &name.as_problem()),
    );
    Ok(files)
}

fn rust_project(name: &Name, sdk: &Sdk, dependencies: &str) -> Result<Files, Failure> {
    let mut files = Files::from([
        ("Cargo.toml".into(), sdk.manifest(name, dependencies)?),
        (".gitignore".into(), "/target\n".into()),
    ]);
    files.extend(sdk.lock_file().map(|text| ("Cargo.lock".into(), text)));
    Ok(files)
}

pub(crate) fn c_solver(name: &Name, problem: &Problem<'_>) -> Result<Files, Failure> {
    let makefile = include_str!("../../template/Makefile").replace("{{name}}", name.as_str());
    let mut files = Files::from([
        (
            "Makefile".into(),
            makefile.replace("{{suffix}}", DLL_SUFFIX),
        ),
        ("grelha.h".into(), headers::ABI_TEXT.into()),
        (".gitignore".into(), format!("/*{DLL_SUFFIX}\n/unit-test\n")),
    ]);
    files.extend(template(problem, Language::C, name)?);
    Ok(files)
}

/// Makes `folder` with all of `files` in it, or leaves nothing. It never touches one that exists.
pub(crate) fn create(folder: &Path, files: &Files) -> Result<(), Failure> {
    fs::create_dir(folder).map_err(|error| match error.kind() {
        io::ErrorKind::AlreadyExists => {
            Failure::usage(format!("{} already exists", folder.display()))
        }
        _ => Failure::usage(format!("cannot make {}: {error}", folder.display())),
    })?;
    files.iter().try_for_each(|(path, text)| {
        let path = folder.join(path);
        let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
        parent
            .and_then(|()| fs::write(&path, text))
            .map_err(|error| {
                _ = fs::remove_dir_all(folder);
                Failure::writing(path.display(), &error)
            })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_template_cannot_write_outside_its_folder() {
        assert!(stays_inside("src/lib.rs"));
        for path in ["", ".", "/tmp/x", "../x", "src/../../x"] {
            assert!(!stays_inside(path), "{path}");
        }
    }
}
