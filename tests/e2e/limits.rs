//! Limits, and memory that cannot be had. Each problem's own module has more of its limits.

use grelha_core::search::Roomy;
use grelha_core::{Size, Word, turtle};
use grelha_tests::{Run, grelha};

const MIB: usize = 1 << 20;

/// `grelha COMMAND` with `mebibytes` of address space. A small cap keeps the jobs small and quick.
fn within(mebibytes: usize, command: &str) -> Run {
    grelha(command.split(' ')).ulimit(&format!("-v {}", mebibytes * 1024))
}

fn bytes(words: usize) -> usize {
    words * size_of::<Word>()
}

/// A Moving AI map with nothing in the way.
fn open_map(side: usize) -> String {
    let rows = format!("{}\n", ".".repeat(side)).repeat(side);
    format!("type octile\nheight {side}\nwidth {side}\nmap\n{rows}")
}

/// A positions file that promises `count` rows of distances and has `rows` of them.
fn positions(count: usize, rows: usize) -> String {
    let cells: String = (0..count).map(|col| format!("0 {col}\n")).collect();
    let matrix = format!("{}\n", "0 ".repeat(count)).repeat(rows);
    format!("{count}\n{cells}{matrix}")
}

#[test]
fn a_tour_file_past_its_limits_or_short_of_its_count_is_refused() {
    for (file, why) in [
        ("2048\n0 0\n".into(), "position 2 of 2048"),
        (positions(2048, 1), "row 2 of the 2048 by 2048 matrix"),
        (positions(2049, 0), "from 1 to 2048"),
        (
            "2\n0 0\n0 1\n0 1073741825\n1073741825 0\n".into(),
            "to 1073741824",
        ),
    ] {
        let refusal = grelha(["run", "tour"]).stdin(file).capped().run().refusal();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn no_generator_writes_what_its_reader_would_refuse_as_too_large() {
    for (order, why) in [
        ("digits --facts 10000001", "10000000"),
        ("wumpus --rows 8192 --cols 8193", "67108864"),
        ("tour --rows 64 --cols 64 --coins 2044", "2043"),
    ] {
        let refusal = within(512, &format!("gen {order} --seed 1"))
            .run()
            .refusal();
        assert!(refusal.contains(why), "{refusal}");
    }
}

#[test]
fn memory_that_cannot_be_had_is_an_error_in_every_problem() {
    let everywhere = "1 ".repeat(3 * 128 * 128);
    for (command, input) in [
        ("run turtle", "1\n32768 32768\nend\n".into()),
        (
            "run digits",
            "luz(0,0,0,9000000). luz(0,0,9000000,0).".into(),
        ),
        ("run wumpus", format!("128 128 {everywhere}")),
        ("run tour", positions(2048, 2048)),
        ("show maze --from 0,0 --to 1,1", open_map(3072)),
        ("run route --from 0,0 --to 1,1", open_map(3072)),
    ] {
        let failure = within(48, command).stdin(input).run().failure();
        assert!(
            failure.contains("not enough memory for this job"),
            "{command}: {failure}"
        );
    }
}

#[test]
fn a_picture_that_memory_cannot_hold_is_a_failure_and_not_bad_usage() {
    let folder = tempfile::tempdir().unwrap();
    let show = within(48, "show turtle -o large.png").within(&folder);
    let failure = show.stdin("1\n4000 4000\nend\n").run().failure();
    assert!(failure.contains("memory for the picture"), "{failure}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_drawing_with_no_room_for_the_roomy_kernels_is_still_made() {
    const CAP: usize = 128;
    let size = Size::of::<24576, 24576>();
    assert!(bytes(turtle::solve_roomy_words(size, None)) > CAP * MIB);
    let run = within(CAP, "run turtle").stdin("1\n24576 24576\nD F 9 R F 99\nend\n");
    assert_eq!(run.run().answer(), "0 24476 24566\n");
}

#[test]
fn a_map_with_no_room_for_the_roomy_workspace_is_still_searched() {
    const CAP: usize = 64;
    // The plugin tries down to a sixteenth of that workspace before the lean one.
    assert!(bytes(Roomy::words(Size::of::<4096, 4096>())) / 16 >= CAP * MIB);
    let run = within(CAP, "run maze --from 4095,0 --to 4000,300").stdin(open_map(4096));
    assert_eq!(run.run().answer().lines().next(), Some("395"));
}
