//! `grelha show`, in a pipe, on a terminal and into files.

use std::fs;

use grelha_tests::{Run, Terminal, grelha};

fn show_marked() -> Run {
    grelha(["show", "maze", "plugins/maze/samples/marked.txt"])
        .env("TERM", "xterm")
        .env("NO_COLOR", "")
}

#[test]
fn only_a_terminal_gets_colour_and_not_with_no_color() {
    let piped = show_marked().run().answer();
    assert!(piped.starts_with("Shortest route: 7 moves\n") && !piped.contains('\x1b'));

    let (code, coloured) = Terminal::start(&show_marked()).finish();
    assert_eq!(code, Some(0));
    assert!(coloured.contains("\x1b[48;") && coloured.contains("moves from the start"));

    let (_, plain) = Terminal::start(&show_marked().env("NO_COLOR", "1")).finish();
    assert_eq!(plain.replace('\r', ""), piped);
}

#[test]
fn a_picture_too_wide_for_the_terminal_suggests_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let maze = folder.path().join("wide.txt");
    grelha(["gen", "maze", "--cols", "60", "--seed", "1", "-o"])
        .arg(&maze)
        .run()
        .answer();
    let (code, shown) = Terminal::start(&grelha(["show", "maze"]).arg(&maze)).finish();
    assert_eq!(code, Some(2));
    assert!(shown.contains("too large for the terminal") && shown.contains("-o"));
}

#[test]
fn every_problem_is_drawn_in_every_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    for problem in [
        "turtle", "digits", "wumpus", "tour", "maze", "route", "mouse",
    ] {
        let input = grelha(["gen", problem, "--seed", "1"]).run().answer();
        let picture = |name: &str| {
            let path = folder.path().join(name);
            assert_eq!(
                grelha(["show", problem, "-o"])
                    .arg(&path)
                    .stdin(&input)
                    .run()
                    .answer(),
                ""
            );
            fs::read(path).unwrap()
        };
        let svg = String::from_utf8(picture("a.svg")).unwrap();
        assert!(
            svg.starts_with("<svg") && svg.contains("<text"),
            "{problem}"
        );
        assert!(picture("a.png").starts_with(b"\x89PNG"), "{problem}");
        assert!(picture("a.gif").starts_with(b"GIF89a"), "{problem}");
    }
}

#[test]
fn an_unknown_kind_of_file_is_refused_and_not_written() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("maze.bmp");
    assert!(
        show_marked()
            .arg("-o")
            .arg(&path)
            .run()
            .refusal()
            .contains(".png")
    );
    assert!(!path.exists());
}

#[test]
fn distances_past_a_byte_are_printed_exactly() {
    // One corridor that winds through 20 rows of 19 cells.
    let rows = (0..39).map(|row| match row % 4 {
        1 => "@".repeat(18) + ".\n",
        3 => ".".to_owned() + &"@".repeat(18) + "\n",
        _ => ".".repeat(19) + "\n",
    });
    let map = format!(
        "type octile\nheight 39\nwidth 19\nmap\n{}",
        String::from_iter(rows)
    );
    let show = grelha([
        "show", "maze", "--from", "0,0", "--to", "38,0", "--format", "numbers",
    ]);
    let shown = show.stdin(map).run().answer();
    let (_, picture) = shown.split_once("\n\n").unwrap();
    let numbers = picture.split(|it: char| !it.is_ascii_digit());
    let mut numbers = Vec::from_iter(numbers.filter_map(|it| it.parse::<u32>().ok()));
    numbers.sort();
    assert_eq!(numbers, Vec::from_iter(0..20 * 19 + 19));
}
