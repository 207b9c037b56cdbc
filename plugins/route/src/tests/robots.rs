//! ROS maps.

use super::formats::png;
use super::*;

const YAML: &str = "\
image: a.pgm
resolution: 0.05
origin: [-1, 2.0, 0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
";

/// Three columns and two rows, all free.
const OPEN: &str = "P2 3 2 255 254 254 254 254 254 254";

fn robot(yaml: impl Into<Vec<u8>>, picture: impl Into<Vec<u8>>) -> Run {
    run(yaml).beside("a.pgm", picture)
}

#[test]
fn each_mode_reads_the_greys_its_own_way() {
    let greys = |yaml| robot(yaml, "P2 7 1 255 0 89 90 100 205 206 255");
    let at_origin = |run: Run| run.between([-1.0, 2.0], [-1.0, 2.0]);
    for (yaml, costs) in [
        (YAML.into(), "0 0 0 0 0 1 1"),
        (YAML.replace("0.196", "0.25"), "0 0 0 0 1 1 1"),
        (YAML.replace("negate: 0", "negate: true"), "1 0 0 0 0 0 0"),
        (format!("{YAML}mode: scale"), "0 0 100 92 1 1 1"),
        (format!("{YAML}mode: raw"), "1 90 91 0 0 0 0"),
    ] {
        assert_eq!(at_origin(greys(yaml.clone())).costs(), costs, "{yaml}");
    }
    let bold = at_origin(greys(YAML.into())).with(UNKNOWN.set("free"));
    assert_eq!(bold.costs(), "0 0 1 1 1 1 1");

    let misty = png(image::ExtendedColorType::La8, 2, &[255, 254, 255, 255]);
    let misty = at_origin(robot(YAML, misty));
    assert_eq!(misty.costs(), "0 1");
    assert!(
        misty
            .warnings()
            .starts_with("the start is on an unknown cell")
    );
}

#[test]
fn ends_costs_and_waypoints_are_in_metres() {
    let corners = || robot(YAML, OPEN).between([-1.0, 2.0], [-0.9, 2.05]);
    assert!(corners().text().starts_with("0.120711\n"));
    let line = corners().with(WAYPOINTS.set());
    assert_eq!(
        line.text(),
        "0.111803\n-0.975000,2.025000\n-0.875000,2.075000\n"
    );
    assert_eq!(line.verdict(&line.text()), Verdict::Correct);
    let outside = robot(YAML, OPEN).between([-1.0, 2.0], [-0.85, 2.0]);
    outside.check_refused("opposite corners are -1,2 and -0.850000,2.100000");

    let walled = |radius| {
        let run = robot(YAML, "P2 4 1 255 0 254 254 254").between([-1.0, 2.0], [-1.0, 2.0]);
        run.with(CLEARANCE.set(radius)).costs()
    };
    assert_eq!([walled(0.099), walled(0.1)], ["0 0 1 1", "0 0 0 1"]);
}

#[test]
fn a_yaw_turns_the_map_about_its_origin() {
    let turned = YAML.replace("2.0, 0]", "2.0, 1.5707963267948966]");
    let run = || robot(&*turned, OPEN).between([-1.01, 2.01], [-1.01, 2.11]);
    assert_eq!(run().text(), "0.100000\nE E\n");
    let line = "0.100000\n-1.025000,2.025000\n-1.025000,2.125000\n";
    assert_eq!(run().with(WAYPOINTS.set()).text(), line);
}

#[test]
fn any_spelling_of_the_yaml_will_do() {
    for yaml in [
        format!(
            "---\n# caf\u{e9}\n{}",
            YAML.replace("a.pgm", "\"a.pgm\" # here")
        ),
        YAML.replace(" [-1, 2.0, 0]", "\n- -1\n- 2.0\n- 0"),
        format!("extra:\n  image: b.pgm\n  more: [1, [2]]\nempty:\n{YAML}"),
        format!("{{{}}}", YAML.trim().replace('\n', ", ")),
    ] {
        let run = robot(&*yaml, OPEN).between([-1.0, 2.0], [-0.9, 2.0]);
        assert_eq!(run.text(), "0.100000\nE E\n", "{yaml}");
    }
}

#[test]
fn a_bad_description_is_blamed_where_it_goes_wrong() {
    for (old, new, why) in [
        ("a.pgm", "^b.pgm", "no file b.pgm"),
        ("0.05", "^0", "a number from 0.0001"),
        (
            "origin: [-1, 2.0, 0]",
            "# \u{e9}\n^origin: [1, 2]",
            "three numbers",
        ),
        ("negate: 0", "negate: ^2", "0 or 1"),
        ("negate: 0", "negate: 0\n^negate: 1", "twice"),
        ("negate: 0", "negate: 0\nmode: ^fancy", "`trinary`"),
        ("negate: 0", "negate: a^: b", "not valid YAML"),
        ("0.196", "^0.7", "above"),
        ("\nfree_thresh: 0.196", "^", "needs `free_thresh`"),
    ] {
        robot(YAML.replace(old, new), OPEN).check_refused(why);
    }
    let blamed = YAML.replace("a.pgm", "^a.pgm");
    robot(&*blamed, b"\xff\xd8\xff\xe0\0").check_refused("a Jpeg picture cannot be read");
    robot(&*blamed, "P5 9000 9000 255\n").check_refused("2^26");
}
