//! Maps with pairs of cells to join: Moving AI's, or some of our own in their likeness.

mod drawn;

use std::path::{Path, PathBuf};
use std::{env, fs};

use grelha_core::{Cell, Grid, Word};
use grelha_maze::movingai;
use grelha_plugin::Input;
use grelha_plugin::text::Text;

use crate::Scale;

/// Names the folder of maps.
const VARIABLE: &str = "GRELHA_MAPS";

/// A map and its pairs, not yet read.
#[derive(Clone, Debug)]
pub struct Scenario(Origin);

#[derive(Clone, Debug)]
enum Origin {
    Files { map: PathBuf, pairs: PathBuf },
    Drawn(drawn::Kind, Scale),
}

impl Scenario {
    /// Those that are [given](Self::given), or else four that are drawn from a seed.
    pub fn all(scale: Scale) -> Vec<Self> {
        let mut scenarios = Self::given();
        if scenarios.is_empty() {
            scenarios.extend(drawn::KINDS.map(|kind| Self(Origin::Drawn(kind, scale))));
        }
        scenarios
    }

    /// Each one in the folder that `GRELHA_MAPS` names, if it is set.
    ///
    /// # Panics
    /// If the folder cannot be read or holds none, or one has no map.
    pub fn given() -> Vec<Self> {
        let Some(folder) = env::var_os(VARIABLE).map(PathBuf::from) else {
            return Vec::new();
        };
        let mut files: Vec<_> = fs::read_dir(&folder)
            .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
            .unwrap_or_else(|error| panic!("{VARIABLE}={}: {error}", folder.display()));
        files.sort();
        let of_kind = |kind| {
            (files.iter())
                .filter(move |file: &&PathBuf| file.extension().is_some_and(|end| end == kind))
        };
        let with_map = |pairs: &PathBuf| {
            // `a.map.scen` and `a-random-1.scen` both go with `a.map`.
            let map = of_kind("map")
                .filter(|map| stem(pairs).starts_with(&stem(map)))
                .max_by_key(|map| stem(map).len())
                .unwrap_or_else(|| panic!("{}: no map has that name", pairs.display()));
            Self(Origin::Files {
                map: map.clone(),
                pairs: pairs.clone(),
            })
        };
        let scenarios: Vec<_> = of_kind("scen").map(with_map).collect();
        assert!(
            !scenarios.is_empty(),
            "{VARIABLE}={}: there is no .scen file",
            folder.display()
        );
        scenarios
    }

    /// Its name, as a table's row may hold it.
    pub fn name(&self) -> String {
        match &self.0 {
            Origin::Files { pairs, .. } => stem(pairs).trim_end_matches(".map").replace('|', "\\|"),
            Origin::Drawn(kind, _) => kind.name.into(),
        }
    }

    /// The files of the map and of the pairs, unless it is drawn.
    pub(crate) fn files(&self) -> Option<[&Path; 2]> {
        match &self.0 {
            Origin::Files { map, pairs } => Some([map, pairs]),
            Origin::Drawn(..) => None,
        }
    }

    /// The passable cells, and the pairs.
    ///
    /// # Panics
    /// If a file cannot be read, or there are no pairs.
    pub fn read(&self) -> (Grid<Vec<Word>>, Vec<[Cell; 2]>) {
        let (grid, pairs) = match &self.0 {
            Origin::Files { map, pairs } => {
                let grid = read(map, movingai::read_map);
                let pairs = read(pairs, |text| movingai::read_scenario(text, grid.size()));
                (grid, pairs)
            }
            Origin::Drawn(kind, scale) => kind.draw(*scale),
        };
        assert!(!pairs.is_empty(), "{}: there are no pairs", self.name());
        (grid, pairs)
    }
}

fn stem(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn read<T>(file: &Path, parse: impl FnOnce(&Text<'_>) -> grelha_plugin::Result<T>) -> T {
    let bytes = fs::read(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    Input::new(&bytes)
        .text()
        .and_then(|text| parse(&text))
        .unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}
