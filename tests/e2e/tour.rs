//! The `tour` problem and `wumpus --score`.

use std::fs;

use grelha_tests::{Terminal, cases, grelha, loaded_from};
use serde_json::json;

const EXAMPLE: &str = "plugins/tour/samples/example.txt";

/// Each wumpus case with its shortest tour, its tour when pruned, and its best score.
const KNOWN: [(&str, [i64; 3]); 6] = [
    ("coin-beside-the-wumpus", [8, 4, 11_996]),
    ("coin-under-the-wumpus", [6, 6, 12_994]),
    ("example", [18, 18, 16_982]),
    ("one-cell", [0, 0, 1000]),
    ("ring", [6, 6, 11_994]),
    ("wumpus-behind-a-wall", [2, 2, 1998]),
];

fn piped(command: &str, input: &str) -> String {
    grelha(command.split(' ')).stdin(input).run().answer()
}

fn numbers(text: &str) -> Vec<usize> {
    let words = text.split_ascii_whitespace();
    words.map(|word| word.parse().unwrap()).collect()
}

/// The figure on the first line of `output`, its bound, and the lines below.
fn headed<'o>(output: &'o str, bounded_by: &str) -> ([i64; 2], &'o str) {
    let (first, rest) = output.split_once('\n').unwrap();
    let pair = first.trim_end_matches(')').split_once(bounded_by);
    let (figure, bound) = pair.unwrap_or((first, first));
    ([figure, bound].map(|number| number.parse().unwrap()), rest)
}

/// Runs `tour`, follows its walk through the matrix, and returns its length and bound.
fn toured(command: &str, file: &str) -> [i64; 2] {
    let output = piped(command, file);
    let ([length, bound], walk) = headed(&output, " (at least ");
    let lines: Vec<_> = file.lines().skip(1).collect();
    let (positions, rows) = lines.split_at(lines.len() / 2);
    let index = |line| {
        positions
            .iter()
            .position(|&position| position == line)
            .unwrap()
    };
    let order: Vec<_> = walk.lines().map(index).collect();
    assert_eq!([order[0], order[order.len() - 1]], [0, 0]);
    for (index, position) in positions.iter().enumerate() {
        let visits = order[1..].iter().filter(|&&stop| stop == index).count();
        assert!(
            visits == 1 || (visits == 0 && position.contains('-')),
            "{position}"
        );
    }
    assert_eq!(walk.contains('-'), file.contains('-'));
    let legs = order.windows(2).map(|leg| numbers(rows[leg[0]])[leg[1]]);
    assert_eq!(legs.sum::<usize>() as i64, length);
    [length, bound]
}

/// Runs `--score`, plays its walk on the numbers of the cave file, and returns its score and bound.
fn scored(command: &str, cave: &str) -> [i64; 2] {
    let output = piped(command, cave);
    let ([score, bound], walk) = headed(&output, " (at most ");
    let cave = numbers(cave);
    let (cols, area) = (cave[1], cave[0] * cave[1]);
    let [left, up, content] = [0, 1, 2].map(|matrix| &cave[2 + matrix * area..][..area]);
    let step = |at: usize, letter| {
        let along = |by| at / cols * cols + (at + by) % cols;
        let (next, open) = match letter {
            'N' => ((at + area - cols) % area, up[at]),
            'S' => ((at + cols) % area, up[(at + cols) % area]),
            'W' => (along(cols - 1), left[at]),
            'E' => (along(1), left[along(1)]),
            other => panic!("`{other}` is no heading"),
        };
        (open == 1).then_some(next)
    };
    let mut trail = vec![0];
    for letter in walk.strip_suffix('\n').unwrap().chars() {
        trail.push(step(trail[trail.len() - 1], letter).expect("a wall is in the way"));
    }
    assert_eq!(trail.pop(), Some(0));
    let moves = trail.len() as i64;
    trail.push(0);
    trail.sort_unstable();
    trail.dedup();
    let coins = trail.iter().filter(|&&at| content[at] % 2 == 1).count() as i64;
    let kills = |&at: &usize| {
        let mut beside = "NESW".chars().filter_map(|letter| step(at, letter));
        beside.any(|next| next != at && content[next] >= 2)
    };
    let kill = i64::from(trail.iter().any(kills));
    assert_eq!(1000 + 1000 * coins + 10_000 * kill - moves, score);
    [score, bound]
}

#[test]
fn the_cases_have_their_known_tours_and_scores() {
    let cases = cases("wumpus");
    for (name, [full, pruned, score]) in KNOWN {
        let case = cases
            .iter()
            .find(|case| case.input.ends_with(format!("{name}.in")));
        let cave = fs::read_to_string(&case.unwrap().input).unwrap();
        assert_eq!(toured("run tour", &piped("run wumpus", &cave)), [full; 2]);
        assert_eq!(
            toured("run tour", &piped("run wumpus --prune", &cave)),
            [pruned; 2]
        );
        assert_eq!(scored("run wumpus --score", &cave), [score; 2]);
        assert_eq!(
            scored("run wumpus --score --prune --time-limit 0", &cave),
            [score; 2]
        );
    }
}

#[test]
fn the_library_and_the_built_in_plugin_print_the_same() {
    assert!(loaded_from(grelha([""; 0]), "tour").is_some());
    let run = || grelha(["run", "tour", EXAMPLE]);
    assert_eq!(run().run().answer(), run().built_in().run().answer());
}

#[test]
fn where_every_stop_is_worth_it_the_score_follows_from_the_pruned_tour() {
    for (seed, open) in [0.55, 0.7, 0.8].into_iter().enumerate() {
        let options = format!("--rows 20 --cols 30 --coins 28 --open {open} --seed {seed}");
        let cave = piped(&format!("gen wumpus --connected {options}"), "");
        assert_eq!(
            piped(&format!("gen tour {options}"), ""),
            piped("run wumpus", &cave)
        );
        let [length, bound] = toured("run tour", &piped("run wumpus --prune", &cave));
        assert_eq!(length, bound);
        assert_eq!(scored("run wumpus --score", &cave), [39_000 - length; 2]);
    }
}

#[test]
fn without_time_there_is_still_a_walk_and_a_bound() {
    let cave = piped(
        "gen wumpus --rows 60 --cols 60 --coins 300 --open 0.8 --seed 1",
        "",
    );
    let [length, bound] = toured("run tour --time-limit 0", &piped("run wumpus", &cave));
    assert!(bound < length);
    let [score, bound] = scored("run wumpus --score --time-limit 0", &cave);
    assert!(300_000 < score && score < bound);
}

#[test]
fn a_long_search_shows_its_progress_on_a_terminal() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(
        &file,
        piped("gen tour --rows 90 --cols 90 --coins 600 --seed 1", ""),
    )
    .unwrap();
    let answer = tempfile::NamedTempFile::new().unwrap();
    let run = grelha(["run", "tour", "--time-limit", "2"]).arg(file.path());
    let mut terminal = Terminal::start(&run.arg("-o").arg(answer.path()));
    assert_eq!(terminal.expect("(at least ").finish().0, Some(0));
}

#[test]
fn a_typed_matrix_is_closed_under_shortest_paths() {
    let typed = "3\n0 0\n-4 1\n2 2\n0 1 50\n1 0 2\n50 2 0\n";
    let home = json!({"index": 0, "row": 0, "col": 0, "essential": true});
    let walk = [
        &home,
        &json!({"index": 1, "row": 4, "col": 1, "essential": false}),
        &json!({"index": 2, "row": 2, "col": 2, "essential": true}),
        &home,
    ];
    assert_eq!(
        grelha(["run", "tour", "--json"]).stdin(typed).run().json(),
        json!({"length": 6, "at_least": 6, "proved": true, "walk": walk})
    );
}

#[test]
fn a_matrix_that_is_not_square_or_not_symmetric_is_refused_by_its_entry() {
    for (matrix, message) in [
        (
            "0 3\n4 0",
            "5:1: row 2, column 1 (from `1 1` to `0 0`) is 4, but row 1, column 2 is 3",
        ),
        ("0 3\n3", "5:2: row 2, column 2 is missing"),
    ] {
        let run = grelha(["run", "tour"]).stdin(format!("2\n0 0\n1 1\n{matrix}\n"));
        let refusal = run.run().refusal();
        assert!(refusal.contains(message), "{refusal}");
    }
}

#[test]
fn too_many_positions_are_refused_at_once() {
    let refusal = grelha(["run", "tour"])
        .stdin("1000000\n0 0\n")
        .capped()
        .run()
        .refusal();
    assert!(refusal.contains("from 1 to 2048"), "{refusal}");
    let cave = piped(
        "gen wumpus --rows 50 --cols 50 --coins 2100 --open 1 --seed 1",
        "",
    );
    let run = grelha(["run", "wumpus", "--score"]).stdin(cave);
    assert!(run.capped().run().refusal().contains("at most 2044"));
}

#[test]
fn a_file_of_the_other_problem_gets_a_hint() {
    let refusal = |problem, file| grelha(["run", problem, file]).run().refusal();
    assert!(refusal("wumpus", EXAMPLE).contains("run tour"));
    assert!(refusal("tour", "plugins/wumpus/samples/example.txt").contains("run wumpus"));
}

#[test]
fn a_seed_gives_the_same_file_for_good() {
    let file = piped("gen tour --rows 4 --cols 5 --coins 2 --seed 7", "");
    assert_eq!(
        file,
        "7\n0 0\n0 -3\n-1 2\n-1 4\n2 0\n-2 3\n3 2\n0 2 3 2 2 4 3\n2 0 2 2 4 2 2\n3 2 0 2 4 2 2\n2 2 2 0 2 2 4\n2 4 4 2 0 2 3\n4 2 2 2 2 0 2\n3 2 2 4 3 2 0\n"
    );
}

#[test]
fn the_picture_names_the_length() {
    let picture = grelha(["show", "tour", EXAMPLE]).run().answer();
    assert!(
        picture.contains("The shortest tour has length 18"),
        "{picture}"
    );
}
