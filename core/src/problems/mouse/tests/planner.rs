use super::*;
use crate::NoRoom;
use crate::wire::{self, List, Plane, Shelf};

fn planned(course: &Course, times: &Times, words: usize) -> Result<Option<u64>, MouseError> {
    let words = &mut vec![0x5a5a; words];
    let run = fastest_run(&course.maze, course.start, &course.goals, times, words)?;
    Ok(run.map(|Run { cost, moves }| {
        let moves = Vec::from_iter(moves);
        course.check(&moves);
        assert_eq!(times.of(moves), Some(cost), "{course:?} {times:?}");
        cost
    }))
}

fn corridor(cells: u32) -> Course {
    let size = Size::new(1, cells).unwrap();
    Course {
        maze: random_maze(size, Topology::Bounded, 1.0, &mut seeded(0)),
        start: at(0, 0),
        goals: vec![at(0, cells - 1)],
    }
}

#[test]
fn the_run_is_as_fast_as_the_plain_twins() {
    let contests = (0..12).map(|seed| Course::contest(16 << (seed % 2), 16 << (seed % 2), seed));
    for (seed, course) in (0..).zip((0..1500).map(Course::random).chain(contests)) {
        let times = random_times(seed);
        let words = fastest_words(course.maze.size(), &times);
        let plain = plain::fastest(&course, &times);
        assert_eq!(
            planned(&course, &times, words),
            Ok(plain),
            "{course:?} {times:?}"
        );
    }
}

#[test]
fn less_room_gives_the_right_run_or_no_room() {
    let mut refusals = 0;
    for seed in 0..400 {
        let (course, times) = (Course::random(seed), random_times(seed));
        let words = fastest_words(course.maze.size(), &Times::DEFAULT);
        let plain = plain::fastest(&course, &times);
        match planned(&course, &times, words) {
            Ok(time) => assert_eq!(time, plain),
            Err(error) => {
                assert!(error == NoRoom.into() && plain.is_none_or(|time| time >= 65_535));
                refusals += 1;
            }
        }
        assert_eq!(planned(&course, &times, words - 1), Err(NoRoom.into()));
    }
    assert!(refusals > 10);
}

#[test]
fn a_first_turn_that_overflows_is_not_taken_for_a_wall() {
    let mut course = corridor(2);
    course.maze = random_maze(Size::of::<2, 2>(), Topology::Bounded, 1.0, &mut seeded(0));
    course
        .maze
        .set_open(at(1, 0), Heading::East, false)
        .unwrap();
    course
        .maze
        .set_open(at(1, 0), Heading::North, false)
        .unwrap();
    course.goals = vec![at(1, 1)];
    let words = fastest_words(course.maze.size(), &Times::DEFAULT);
    let times = |turn45| Times::new(&[1], &[65_000], turn45, 0).unwrap();
    assert_eq!(planned(&course, &times(534), words), Ok(Some(65_534)));
    assert_eq!(planned(&course, &times(535), words), Err(NoRoom.into()));
}

#[test]
#[cfg(not(grelha_word32))]
fn a_time_may_outgrow_32_bits() {
    let (course, times) = (corridor(70_002), Times::new(&[65_535], &[1], 0, 0).unwrap());
    let words = fastest_words(course.maze.size(), &times);
    assert_eq!(planned(&course, &times, words), Ok(Some(70_000 * 65_535)));
}

#[test]
fn bad_arguments_are_errors() {
    let mut course = corridor(3);
    course.goals.push(at(1, 0));
    assert_eq!(
        planned(&course, &Times::DEFAULT, 99),
        Err(crate::Outside(at(1, 0)).into())
    );
    course.maze = random_maze(Size::of::<2, 3>(), Topology::Torus, 1.0, &mut seeded(0));
    assert_eq!(
        planned(&course, &Times::DEFAULT, 99),
        Err(MouseError::Wraps)
    );
    assert_eq!(Times::new(&[], &[1], 0, 0), Err(TimesError::Count));
    assert_eq!(Times::new(&[1], &[1; 33], 0, 0), Err(TimesError::Count));
    assert_eq!(Times::new(&[0], &[0], 0, 0), Err(TimesError::FreeStep));
    assert_eq!(Times::DEFAULT.of([Heading::North, Heading::South]), None);
}

#[test]
fn the_messages_have_fixed_bytes() {
    let (mut bytes, mut words) = (
        [0; 256],
        [0; fastest_words(Size::of::<2, 2>(), &Times::DEFAULT)],
    );
    let shelf = &mut Shelf::new(&mut bytes);
    let request = Request {
        west: Plane::new(Size::of::<2, 2>(), &[0b10, 0]).unwrap(),
        north: Plane::new(Size::of::<2, 2>(), &[0, 0b01]).unwrap(),
        start: at(1, 0),
        goals: List::pack([at(0, 1)], &mut *shelf).unwrap(),
        times: TimeLists::pack(&Times::new(&[9, 6, 6], &[12], 3, 0).unwrap(), &mut *shelf).unwrap(),
        explore: true,
    };
    let sent = wire::encode(1, &request, shelf).unwrap();
    assert_eq!(sent[..13], [1, 2, 2, 2, 2, 0, 2, 2, 2, 0, 1, 1, 0]);
    assert_eq!(sent[13..], [1, 2, 0, 1, 2, 2, 9, 6, 1, 1, 12, 3, 0, 1]);
    let scratch = Scratch {
        words: &mut words,
        goals: &mut [Cell::ORIGIN],
        squares: &mut [0u16; 4],
    };
    let answer = solve(wire::decode(1, sent).unwrap(), scratch, &mut *shelf).unwrap();
    assert_eq!(
        wire::encode(1, &answer, shelf).unwrap(),
        [1, 1, 2, 2, 0, 1, 1, 4, 4, 0, 1, 3, 2]
    );
}
