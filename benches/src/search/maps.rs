//! Moving AI maps, each with its whole scenario.

use std::path::{Path, PathBuf};
use std::{env, fs};

use grelha_core::{Cell, Grid, Word};
use grelha_maze::movingai;
use grelha_plugin::Input;
use grelha_plugin::text::Text;

use super::{Job, Map, Row, Workload};

/// Names the folder of maps.
const VARIABLE: &str = "GRELHA_MAPS";

/// A file of pairs, and the file of its map.
pub(super) struct Scenario {
    map: PathBuf,
    pairs: PathBuf,
}

impl Scenario {
    pub(super) fn name(&self) -> String {
        stem(&self.pairs)
            .trim_end_matches(".map")
            .replace('|', "\\|")
    }

    pub(super) fn read(&self) -> (Grid<Vec<Word>>, Vec<[Cell; 2]>) {
        let grid = read(&self.map, movingai::read_map);
        let pairs = read(&self.pairs, |text| {
            movingai::read_scenario(text, grid.size())
        });
        assert!(
            !pairs.is_empty(),
            "{}: there are no pairs",
            self.pairs.display()
        );
        (grid, pairs)
    }
}

/// A row for each scenario.
pub(super) fn rows() -> Vec<Row> {
    let row = |scenario: Scenario| Row {
        name: scenario.name(),
        job: Job::Scenario,
        target: Some(5.0),
        make: Box::new(move || load(&scenario)),
    };
    scenarios().into_iter().map(row).collect()
}

/// Each scenario in the folder, if one is named.
///
/// # Panics
/// If a file cannot be read, or a scenario has no map.
pub(super) fn scenarios() -> Vec<Scenario> {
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
    let row = |scenario: &PathBuf| {
        // `a.map.scen` and `a-random-1.scen` both go with `a.map`.
        let map = of_kind("map")
            .filter(|map| stem(scenario).starts_with(&stem(map)))
            .max_by_key(|map| stem(map).len())
            .unwrap_or_else(|| panic!("{}: no map has that name", scenario.display()));
        Scenario {
            map: map.clone(),
            pairs: scenario.clone(),
        }
    };
    let rows: Vec<_> = of_kind("scen").map(row).collect();
    assert!(
        !rows.is_empty(),
        "{VARIABLE}={}: there is no .scen file",
        folder.display()
    );
    rows
}

fn stem(file: &Path) -> String {
    file.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into()
}

fn load(scenario: &Scenario) -> Workload {
    let (grid, pairs) = scenario.read();
    let size = grid.size();
    // The contenders know walls but not blocked cells, and would call such a pair 0 moves apart.
    let cells: Vec<_> = (pairs.into_iter())
        .filter(|&[from, to]| from != to || grid.get(from))
        .flatten()
        .map(|cell| size.index(cell).expect("the reader has checked it") as u32)
        .collect();
    Workload::new(Job::Scenario, Map::Passable(grid), cells)
}

fn read<T>(file: &Path, parse: impl FnOnce(&Text<'_>) -> grelha_plugin::Result<T>) -> T {
    let bytes = fs::read(file).unwrap_or_else(|error| panic!("{}: {error}", file.display()));
    Input::new(&bytes)
        .text()
        .and_then(|text| parse(&text))
        .unwrap_or_else(|error| panic!("{}: {error}", file.display()))
}
