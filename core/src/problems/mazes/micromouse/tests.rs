use std::prelude::rust_2024::*;
use std::{format, vec};

use rand_core::Rng;

use super::*;
use crate::samples::{random_maze, seeded, sizes};

const DRAWN: &str = "\
o---o---o---o---o
|         G     |
o   o---o   o   o
|   | S |       |
o---o---o---o---o
";

fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

fn read(file: impl AsRef<[u8]>) -> Result<Course<Vec<Word>>, ReadError> {
    let reader = Reader::new(file.as_ref())?;
    reader.read([(); 3].map(|()| vec![Word::MAX; reader.size().words()]))
}

fn seen(file: impl AsRef<[u8]>) -> String {
    let gaps = Gaps::default();
    format!(
        "{:?}",
        Course {
            gaps,
            ..read(file).unwrap()
        }
    )
}

/// Each cell's `x`, `y` and walls clockwise from north, in the order of the binary format.
fn listed(maze: &Maze<Vec<Word>>) -> Vec<(u32, u32, [u8; 4])> {
    let (rows, cols) = (maze.size().rows(), maze.size().cols());
    let walls = |x, y| Heading::ALL.map(|side| u8::from(!maze.is_open(at(rows - 1 - y, x), side)));
    (0..cols)
        .flat_map(|x| (0..rows).map(move |y| (x, y, walls(x, y))))
        .collect()
}

fn numeric(maze: &Maze<Vec<Word>>) -> String {
    let line = |(x, y, [n, e, s, w]): (u32, u32, [u8; 4])| format!("{x} {y} {n} {e} {s} {w}\n");
    listed(maze).into_iter().map(line).collect()
}

fn binary(maze: &Maze<Vec<Word>>) -> Vec<u8> {
    let byte = |(_, _, [n, e, s, w]): (u32, u32, [u8; 4])| n + 2 * e + 4 * s + 8 * w;
    listed(maze).into_iter().map(byte).collect()
}

#[test]
fn every_format_gives_the_maze_that_was_written() {
    let rng = &mut seeded(3);
    for size in sizes().chain([Size::of::<16, 16>(), Size::of::<32, 32>()]) {
        let maze = random_maze(size, Topology::Bounded, 0.5, rng);
        let drawn = format!("{maze:?}");
        let mut files = vec![(Format::Text, drawn.split_once('\n').unwrap().1.into())];
        files.push((Format::Numeric, numeric(&maze).into_bytes()));
        if size.rows() == size.cols() && size.rows() % 16 == 0 {
            let flagged = binary(&maze).iter().map(|byte| byte | 0xf0).collect();
            files.extend([(Format::Binary, binary(&maze)), (Format::Binary, flagged)]);
        }
        for (format, file) in files {
            let course = read(&file).unwrap();
            assert_eq!(Format::of(&file), Some(format));
            assert_eq!(format!("{:?}", course.maze), drawn);
            assert_eq!(
                (course.start, course.disputes),
                (at(size.rows() - 1, 0), None)
            );
            let middle = |at: u32, side: u32| (2 * at + 1).abs_diff(side) <= 1;
            let centre = size
                .cells()
                .filter(|cell| middle(cell.row.0, size.rows()) && middle(cell.col.0, size.cols()));
            assert!(course.goals.ones().eq(centre));
        }
    }
}

#[test]
fn marks_replace_the_usual_start_and_goals() {
    let course = read(DRAWN).unwrap();
    assert_eq!(course.start, at(1, 1));
    assert!(course.goals.ones().eq([at(0, 2)]));
}

#[test]
fn a_drawing_may_be_saved_in_many_ways() {
    for file in [
        DRAWN.replace('o', "+").to_lowercase(),
        DRAWN.replace('\n', " \r\n\r\n"),
        DRAWN.replace(' ', "  "),
        DRAWN.replace(' ', "\t"),
        DRAWN.replace("|         G     |", "|\t  G\t|"),
        DRAWN.replace("|         G     |", "|\t\t  G\t\t|"),
        DRAWN.replace("|         G     |", "          G"),
        DRAWN.replacen("o---o", "o   o", 1),
        DRAWN.lines().map(|line| format!("  {line}\n")).collect(),
        format!("Open final, 2031\n# --- | ---\n{DRAWN}# the end"),
        DRAWN.replace('G', "E"),
        format!("/* A maze\n{DRAWN}*/\nint m[] = {{1, 2}};"),
        format!("/*\n{} **/\n+1", DRAWN.trim_end()),
        format!(
            "/**\n * A maze\n *\n * {}/",
            DRAWN.replace('\n', "\n * ").trim_end()
        ),
        format!("/* A\n title */\n{DRAWN}"),
    ] {
        assert_eq!(seen(&file), seen(DRAWN), "{file}");
    }
    assert_eq!(seen("o---o\n\no---o"), seen("o-o\n| |\no-o"));
}

#[test]
fn gaps_in_the_outer_wall_are_counted() {
    for (file, count, first) in [
        (DRAWN, 0, [at(0, 0); 2]),
        ("+ +-+\n|   |\n+ + +\n|   |\n+-+ +", 2, [at(0, 0), at(1, 1)]),
        ("+-+-+\n|\n+ + +\n    |\n+-+-+", 2, [at(0, 1), at(1, 0)]),
        ("+-+-+\n\n+ +-+", 3, [at(0, 0), at(0, 1)]),
        ("1 0 1 0 1 0\n0 0 1 0 1 1", 1, [at(0, 1), at(0, 0)]),
    ] {
        let course = read(file).unwrap();
        assert_eq!(course.gaps, Gaps { count, first }, "{file}");
        assert_eq!(course.is_marked, file == DRAWN);
    }
}

#[test]
fn a_numeric_file_may_come_from_a_spreadsheet() {
    let saved = ",,,,,\n\"X\",\"Y\"\n\"0\",\"0\",\"1\",\"1\",\"1\",\"1\"\n\"\",\"\"\n";
    assert_eq!(seen(saved), seen("0 0 1 1 1 1"));
}

#[test]
fn a_wall_that_one_cell_has_stands() {
    for file in [
        "0 0 1 1 1 1\n1 0 1 1 1 0",
        "X Y N E S W\n0,0,1,0,1,1;;\n\n1\t0 1 1 1 1 # east",
    ] {
        let course = read(file).unwrap();
        let (count, first) = (1, [at(0, 0), at(0, 1)]);
        assert_eq!(course.disputes, Some(Disputes { count, first }));
        assert!(!course.maze.is_open(at(0, 0), Heading::East));
    }
}

#[test]
fn a_fault_is_named_and_placed() {
    // `^` marks where the blame starts.
    for (marked, message) in [
        ("^12 3", "not a micromouse maze"),
        (
            "^x---o---o\n|       |\no---o---o\n|       |\no---o---o",
            "not a micromouse maze",
        ),
        ("o---o^", "a line of cells and a line of posts"),
        ("o---o\n^o---o", "between two lines of posts"),
        ("o---o\n|   |\n^|   |\no---o", "a line of posts"),
        ("o---o\n|   |\no---o\n|   |^", "a line of posts"),
        ("o---o---o\n|       |\no---o^", "a post"),
        ("o---o\n|   |\no--^o", "a post"),
        ("o---o\n|   |\no- -^o", "a whole wall"),
        ("o---o\n|   |\no-^=-o", "`---`"),
        ("o---o\n|   |\no---o^---o", "to end"),
        ("o---o\n|   | ^G\no---o", "to end"),
        ("o---o\n|  ^|\no---o", "under a post"),
        ("o---o\n| ^? |\no---o", "`S`, `G`"),
        ("o---o---o\n| S   ^S |\no---o---o", "second `S`"),
        ("o---o---o---o\n^|\t|\no---o---o---o", "tabs"),
        ("0 0 1 1 1 1\n1 0 1 1 1^", "six numbers"),
        ("0 0 1 1 1 1\n1 0 1 1 1 1 ^1", "to end"),
        ("0 0 1 1 ^2 1", "1 for a wall"),
        ("0 0 1 1 1 1\n^-1 0 1 1 1 1", "X, a column"),
        ("0 0 1 1 1 1\n^0 0 1 1 1 1", "listed already"),
        (
            "0 0 1 1 1 1\n0 1 1 1 1 1\n1 1 1 1 1 1^\n",
            "X 1, Y 0 is missing",
        ),
        ("0 0 1 1 1 1\n^30000 30000 1 1 1 1", "30001 by 30001"),
        ("0 0 1 1 1 1\n^70000 70000 1 1 1 1", "2^30"),
        ("\x0e\x01\x02^", "not 3"),
    ] {
        let error = read(marked.replace('^', "")).unwrap_err();
        assert!(error.to_string().contains(message), "{marked}: {error}");
        assert_eq!(Some(error.span.start), marked.find('^'), "{marked}");
    }
    let short = Reader::new(DRAWN.as_bytes()).unwrap().read([[0; 1]; 3]);
    assert_eq!(short.unwrap_err().fault, Fault::NoRoom);
}

#[test]
fn damage_is_blamed_within_the_file() {
    let rng = &mut seeded(5);
    let maze = random_maze(Size::of::<3, 3>(), Topology::Bounded, 0.5, rng);
    let alphabet = b"o+-| \t\nSG#019\xff";
    for file in [DRAWN.to_owned(), numeric(&maze)].iter().cycle().take(4000) {
        let mut file = file.clone().into_bytes();
        for _ in 0..3 {
            let (at, byte) = (
                rng.next_u32() as usize % file.len(),
                alphabet[rng.next_u32() as usize % alphabet.len()],
            );
            match rng.next_u32() % 3 {
                0 => file[at] = byte,
                1 => file.insert(at, byte),
                _ => _ = file.remove(at),
            }
        }
        match read(&file) {
            Ok(course) => {
                assert!(course.maze.size().contains(course.start) && course.goals.count() > 0)
            }
            Err(error) => assert!(file.get(error.span).is_some()),
        }
    }
}
