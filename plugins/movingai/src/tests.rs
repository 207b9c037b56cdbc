use grelha_core::{Cell, Col, Row, Size, grid};
use grelha_plugin::{Error, Input, Job, Result};

use super::*;

const SCENARIO: &str = "version 1\n0\tmaps/old town.map\t3\t2\t0\t0\t2\t1\t2.41\n";
const CHANGING: &str = "version 2\nheight 2\nwidth 3\ncost 1 octile\npatch p\ncommands\n";
const PATCHES: &str = "type patch\npatches 1\npatch 0\nheight 1\nwidth 2\nmap\n@.\n";

fn queries(file: &str) -> Result<Vec<Query>> {
    Ok(Scenario::read(&Input::new(file).text()?, Size::of::<2, 3>())?.queries)
}

fn changing(file: &str, patches: &str) -> Result<Changing> {
    let (input, job) = (Input::new(file), Job::detached().with_file("p", patches));
    Changing::read(input, &input.text()?, &job)
}

/// `^` marks where the blame starts.
#[track_caller]
fn check_blame(marked: &str, why: &str, read: impl Fn(&str) -> Option<Error>) {
    let error = read(&marked.replace('^', "")).expect(marked);
    assert!(error.to_string().contains(why), "{marked}: {error}");
    let start = error.span().map(|span| span.start as usize);
    assert_eq!(start, marked.find('^'), "{marked}");
}

#[test]
fn water_is_kept_apart_from_land() {
    let read = |rows| {
        let file = format!("type octile\nheight 2\nwidth 9\nmap\n{rows}");
        Map::read(&Input::new(&file).text().unwrap()).unwrap()
    };
    let map = read(".GS@OTW.W\nW........");
    assert_eq!(map.land, grid!('1'; "111000010", "011111111"));
    assert_eq!(map.water.unwrap(), grid!('1'; "000000101", "100000000"));
    assert_eq!(read(".........\n@@@@@@@@@").water, None);
}

#[test]
fn a_scenario_may_come_from_a_spreadsheet() {
    let clean = queries(SCENARIO).unwrap();
    assert_eq!(clean[0].ends, [Cell::ORIGIN, Cell::new(Row(1), Col(2))]);
    for file in [
        "version 1,,,,,,,,\n0,maps/old town.map,3,2,0,0,2,1,2.41\n,,,,,,,,",
        "version,1.0,,\n0,old,town.map,3,2,0,0,2,1,\"2,41\",,\"\"",
        "version 1;;;\n0;a.map;3;2;0;0;2;1;2,41;",
        "\"version 1\",\"\"\n\"0\",\"a, b.map\",\"3\",\"2\",\"0\",\"0\",\"2\",\"1\",\"2.41\"",
        "\"version 1\"\n\"0\ta.map\t3\t2\t0\t0\t2\t1\t2.41\"",
        "A title\nversion 1 # old\n0, a.map, 3, 2, 0, 0, 2, 1, 2.41",
        "version 1\n0  a.map  3 2 0 0 2 1  2,41",
    ] {
        assert_eq!(queries(file).as_ref(), Ok(&clean), "{file}");
    }
}

#[test]
fn a_published_length_is_as_exact_as_it_is_written() {
    for (goal, written, length, tolerance) in [
        (1, "2.41", Some(2.41), 0.01),
        (1, "7", Some(7.0), 7e-5),
        (1, "0.1000000000", Some(0.1), 2e-6),
        (1, "1.5e+01", Some(15.0), 15e-5),
        (1, "1.25e+01", Some(12.5), 0.1),
        (0, "0", Some(0.0), 2e-6),
        (1, "0", None, 2e-6),
        (0, "-1", None, 2e-6),
    ] {
        let query = queries(&format!("version 1\n0 m 3 2 0 0 {goal} 0 {written}")).unwrap()[0];
        assert_eq!(query.length, length, "{written}");
        assert!((query.tolerance - tolerance).abs() < 1e-12, "{written}");
    }
}

#[test]
fn a_scenario_fetches_its_map_by_the_last_part_of_its_path() {
    let job = Job::detached().with_file("old town.map", "found");
    for file in [SCENARIO, &SCENARIO.replace('/', "\\")] {
        let input = Input::new(file);
        let map = Scenario::fetch_map(input, &input.text().unwrap(), &job);
        assert_eq!(map.unwrap().bytes(), b"found");
    }
    let refusal = |file: &str| {
        let input = Input::new(file);
        Scenario::fetch_map(input, &input.text().unwrap(), &job).err()
    };
    check_blame(
        "version 1\n0 a/^b.map 3 2 0 0 2 1 2",
        "no file b.map",
        refusal,
    );
    check_blame("version 1^\n", "no row", refusal);
}

#[test]
fn commands_keep_their_order() {
    let rows = "Q 0 0 0 2 1 2.41\nP 0 0 1 1\n";
    let read = changing(&format!("{CHANGING}{rows}"), PATCHES).unwrap();
    let (patch, corner) = (0, Cell::new(Row(1), Col(1)));
    let query = queries(SCENARIO).unwrap()[0];
    assert_eq!(
        read.commands,
        [Command::Ask(query), Command::Lay { patch, corner }]
    );
    assert_eq!(read.patches[0].land, grid!('.'; "#."));
    let with_commas = format!("{CHANGING}{rows}")
        .replace(' ', ",")
        .replace('\n', ",,\n");
    assert_eq!(changing(&with_commas, PATCHES), Ok(read));
}

#[test]
fn a_bad_changing_scenario_is_blamed_where_it_goes_wrong() {
    for (marked, why) in [
        (CHANGING.replace("1 octile", "^2 octile king"), "`1 octile`"),
        (CHANGING.replace("patch p", "patch ^q"), "no file q"),
        (CHANGING.replace("commands", "^Q"), "`commands`"),
        (format!("{CHANGING}^P 0 0 2 0"), "stick out"),
        (format!("{CHANGING}P 0 ^1 0 0"), "of the 1 patches"),
        (format!("{CHANGING}Q 0 ^3 0 0 0 1"), "x, a column"),
        (format!("{CHANGING}^Q 0 0 0 0 1"), "`P bucket"),
    ] {
        check_blame(&marked, why, |file| changing(file, PATCHES).err());
    }
    for (marked, why) in [
        (PATCHES.replace("type patch", "type ^octile"), "`patch`"),
        (PATCHES.replace("patch 0", "patch ^1"), "patch 0 to come"),
        (
            PATCHES.replace("s 1", "s 2").replace("@.", "@.^"),
            "`patch`",
        ),
        (format!("{PATCHES}^patch 1"), "the end after 1"),
    ] {
        check_blame(&marked, why, |file| changing(CHANGING, file).err());
    }
}
