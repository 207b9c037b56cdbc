//! The inputs with known answers in `tests/cases/`, and both routes to a stock problem.

use std::fs;
use std::path::PathBuf;

use crate::{Run, grelha, library, workspace};

/// A `.in` file.
#[derive(Clone, Debug)]
pub struct Case {
    /// Its path.
    pub input: PathBuf,
}

impl Case {
    /// The contents of the file beside it that has this extension.
    pub fn expected(&self, extension: &str) -> String {
        let path = self.input.with_extension(extension);
        fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
    }
}

/// The cases of a problem, of which there must be some.
pub fn cases(problem: &str) -> Vec<Case> {
    let folder = fs::read_dir(workspace().join("tests/cases").join(problem)).unwrap();
    let mut inputs: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
    inputs.retain(|path| path.extension().is_some_and(|extension| extension == "in"));
    inputs.sort();
    assert!(!inputs.is_empty(), "{problem} has no cases");
    inputs.into_iter().map(|input| Case { input }).collect()
}

/// The file that a plugin comes from, or `None` if it is built in. `run` has no verb yet.
pub fn loaded_from(run: Run, name: &str) -> Option<PathBuf> {
    let listing = run.args(["list", "--json"]).run().json();
    let plugins = listing["plugins"].as_array().unwrap();
    let plugin = plugins.iter().find(|plugin| plugin["name"] == name);
    let plugin = plugin.unwrap_or_else(|| panic!("{name} is not in {listing:#}"));
    plugin["file"].as_str().map(PathBuf::from)
}

/// Runs each case with `options`, through the problem's library and then its built-in twin.
/// Both must print exactly the file with that `extension`.
pub fn check_cases(problem: &str, options: &[&str], extension: &str) {
    let bare = grelha([""; 0]);
    let library = library(&format!("grelha-{problem}"));
    for (route, file) in [(bare.clone(), Some(library)), (bare.built_in(), None)] {
        assert_eq!(loaded_from(route.clone(), problem), file);
        for case in cases(problem) {
            let run = route
                .clone()
                .args(["run", problem])
                .arg(&case.input)
                .args(options);
            assert_eq!(
                run.run().answer(),
                case.expected(extension),
                "{case:?} from {file:?}"
            );
        }
    }
}
