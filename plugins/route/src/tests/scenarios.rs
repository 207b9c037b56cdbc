//! Scenarios of both versions.

use std::fmt::Write;

use grelha_core::rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro128PlusPlus;

use super::*;

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\nWW..\nWW.@\n";

fn scenario(rows: &[&str]) -> Run {
    let rows = rows.iter().map(|row| format!("0 old/a.map 4 2 {row}\n"));
    run(format!("version 1\n{}", String::from_iter(rows))).beside("a.map", MAP)
}

#[test]
fn rows_on_water_and_on_land_keep_their_order() {
    let run = scenario(&[
        "0 0 1 1 1.41",
        "2 1 3 0 2",
        "0 0 2 0 -1",
        "2 0 1 0 0",
        "1 0 1 0 0",
    ]);
    assert_eq!(run.text(), "1.414214\n2\nunreachable\nunreachable\n0\n");
    assert_eq!(run.warnings(), "");
}

#[test]
fn one_warning_counts_the_rows_that_disagree() {
    let rows = ["2 1 3 0 2.01", "0 0 1 1 1.40", "2 0 3 0 -1", "2 0 3 1 1"];
    assert_eq!(
        scenario(&rows).warnings(),
        "the published length disagrees in 3 of 4 rows, first in row 2: it is 1.414214 here, and \
         1.4 there"
    );
    for other_rules in [MOVES.set("king"), CORNERS.set("cut"), CLEARANCE.set(0.5)] {
        assert_eq!(scenario(&rows).with(other_rules).warnings(), "");
    }
}

#[test]
fn a_scenario_takes_no_ends() {
    for setting in [FROM.set([0.0; 2]), WAYPOINTS.set()] {
        scenario(&["0 0 0 0 0"])
            .with(setting)
            .check_refused("cannot go with");
    }
}

/// The plain twin of a changing scenario is a new map for each query.
#[test]
fn each_query_meets_the_map_as_it_then_is() {
    let (rows, cols) = (9, 70);
    for seed in 0..12 {
        let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
        let mut below = |count: usize| rng.next_u32() as usize % count;
        let clearance = || CLEARANCE.set([0.0, 1.0, 2.3][seed as usize % 3]);
        let mut map = vec![vec![b'.'; cols]; rows];
        let (mut patches, mut commands, mut expected) =
            (String::new(), String::new(), String::new());
        for number in 0..12 {
            let (height, width) = (1 + below(rows), 1 + below(30));
            let (top, left) = (below(rows - height + 1), below(cols - width + 1));
            let fill = b".W"[usize::from(seed % 2 == 1 && number % 2 == 1)];
            writeln!(
                patches,
                "patch {number}\nheight {height}\nwidth {width}\nmap"
            )
            .unwrap();
            for row in &mut map[top..top + height] {
                let cells = &mut row[left..left + width];
                cells.fill_with(|| if below(30) == 0 { b'@' } else { fill });
                writeln!(patches, "{}", cells.escape_ascii()).unwrap();
            }
            writeln!(commands, "P 0 {number} {left} {top}").unwrap();
            let drawn = String::from_utf8(map.join(&b'\n')).unwrap();
            for _ in 0..4 {
                let [y1, y2] = [(); 2].map(|()| below(rows));
                let [x1, x2] = [(); 2].map(|()| left + below(width));
                writeln!(commands, "Q 0 {x1} {y1} {x2} {y2} 0").unwrap();
                let [from, to] = [[y1, x1], [y2, x2]].map(|end| end.map(|it| it as f64));
                let alone = run(format!(
                    "type octile\nheight {rows}\nwidth {cols}\nmap\n{drawn}"
                ));
                let alone = alone.between(from, to).with(clearance()).text();
                expected.extend(alone.split_inclusive('\n').next());
            }
        }
        let header = format!("version 2\nheight {rows}\nwidth {cols}\ncost 1 octile\npatch p");
        let changing = run(format!("{header}\ncommands\n{commands}")).with(clearance());
        let changing = changing.beside("p", format!("type patch\npatches 12\n{patches}"));
        assert_eq!(changing.text(), expected, "seed {seed}");
    }
}
