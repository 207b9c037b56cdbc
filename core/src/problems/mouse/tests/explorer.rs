use super::*;
use crate::NoRoom;
use crate::search::Distance;

/// Lends an explorer of `course` that aims for the fastest run, or with no times for the shortest.
fn exploring(course: &Course, times: Option<&Times>, test: impl FnOnce(&mut Explorer<'_>)) {
    let size = course.maze.size();
    let words = &mut vec![0; times.map_or(0, |times| fastest_words(size, times))];
    let aim = times.map_or(Aim::Shortest, |times| Aim::Fastest { times, words });
    let squares = &mut vec![0xa5a5; size.area()];
    test(&mut Explorer::new(size, course.start, &course.goals, squares, aim).unwrap());
}

/// The course as the explorer has it, with its unseen walls open or closed.
fn believed(explorer: &Explorer<'_>, course: &Course, unseen: Wall) -> Course {
    let mut course = course.clone();
    for cell in course.maze.size().cells() {
        for side in Heading::ALL {
            let wall = Some(explorer.wall(cell, side)).filter(|&wall| wall != Wall::Unseen);
            let is_open = wall.unwrap_or(unseen) == Wall::Open;
            course.maze.set_open(cell, side, is_open).unwrap();
        }
    }
    course
}

struct Robot<'c> {
    course: &'c Course,
    here: Cell,
    facing: Heading,
}

impl<'c> Robot<'c> {
    fn new(course: &'c Course) -> Self {
        Self {
            course,
            here: course.start,
            facing: Heading::North,
        }
    }

    fn read(&self, explorer: &mut Explorer<'_>, side: Heading) {
        let wall = Wall::closed_if(!self.course.maze.is_open(self.here, side));
        explorer.see(self.here, side, wall).unwrap();
    }

    fn obey(&mut self, explorer: &mut Explorer<'_>) -> Advice {
        let advice = explorer.advise(self.here, self.facing).unwrap();
        match advice {
            Advice::Go(way) => {
                self.here = self.course.maze.step(self.here, way).expect("a crash");
                self.facing = way;
            }
            Advice::Look(side) => self.read(explorer, side),
            _ => {}
        }
        advice
    }

    fn step(&mut self, explorer: &mut Explorer<'_>) -> Advice {
        Heading::ALL
            .into_iter()
            .for_each(|side| self.read(explorer, side));
        self.obey(explorer)
    }

    fn finish(&mut self, explorer: &mut Explorer<'_>) -> Advice {
        let mut advice = (0..100_000).map(|_| self.step(explorer));
        advice
            .find(|advice| !matches!(advice, Advice::Go(_)))
            .expect("no end")
    }
}

/// The cost of the explorer's best run, which must hold in the true maze.
fn checked_run(explorer: &mut Explorer<'_>, course: &Course, times: Option<&Times>) -> Option<u64> {
    let Run { cost, moves } = explorer.best_run().unwrap()?;
    let moves = Vec::from_iter(moves);
    course.check(&moves);
    let count = Some(moves.len() as u64);
    assert_eq!(times.map_or(count, |times| times.of(moves)), Some(cost));
    Some(cost)
}

fn assert_proved(explorer: &mut Explorer<'_>, robot: &mut Robot<'_>, times: Option<&Times>) {
    let (course, end) = (robot.course, robot.finish(explorer));
    let best = plain::best(course, times);
    assert_eq!(
        end,
        if best.is_some() {
            Advice::Home
        } else {
            Advice::WalledIn
        },
        "{course:?}"
    );
    assert_eq!(
        (checked_run(explorer, course, times), explorer.bound()),
        (best, Ok(best))
    );
    explorer.stop();
    assert_eq!(
        (robot.finish(explorer), robot.here),
        (Advice::Home, course.start)
    );
}

#[test]
fn it_ends_with_the_true_mazes_best_run() {
    let contests = (0..60).map(|seed| match seed % 10 {
        0 => Course::contest(32, 32, seed),
        _ => Course::contest(16, 16, seed),
    });
    let contests = contests.map(|course| (course, Times::DEFAULT));
    let random = (0..500).map(|seed| (Course::random(seed), random_times(seed)));
    for (course, times) in contests.chain(random) {
        for times in [None, Some(&times)] {
            exploring(&course, times, |explorer| {
                assert_proved(explorer, &mut Robot::new(&course), times);
            });
        }
    }
}

#[test]
fn it_turns_for_home_as_soon_as_the_two_runs_agree() {
    for seed in 0..200 {
        let (course, times) = (Course::random(seed), random_times(seed));
        let times = (seed % 2 == 0).then_some(&times);
        exploring(&course, times, |explorer| {
            let (mut robot, mut has_arrived) = (Robot::new(&course), false);
            loop {
                let from = robot.here;
                has_arrived |= course.goals.contains(&from);
                let Advice::Go(_) = robot.step(explorer) else {
                    break;
                };
                let [known, hoped] =
                    [Wall::Closed, Wall::Open].map(|it| believed(explorer, &course, it));
                assert_eq!(explorer.bound(), Ok(plain::best(&hoped, times)));
                if has_arrived && plain::best(&known, times) == plain::best(&hoped, times) {
                    let home = plain::distances(&known.maze, &[course.start]);
                    let moves = |cell| home[course.maze.size().index(cell).unwrap()].unwrap();
                    assert_eq!(moves(robot.here) + 1, moves(from), "{course:?}");
                }
            }
        });
    }
}

#[test]
fn its_distances_are_those_of_a_new_flood() {
    for seed in 0..150 {
        let (course, rng) = (Course::random(seed), &mut seeded(seed));
        let size = course.maze.size();
        exploring(&course, None, |explorer| {
            for _ in 0..100 {
                let [side, wall] = [(); 2].map(|()| rng.next_u32() as usize % 4);
                let wall = [Wall::Closed, Wall::Closed, Wall::Open, Wall::Unseen][wall];
                explorer
                    .see(random_cell(size, rng), Heading::ALL[side], wall)
                    .unwrap();
                let plain =
                    plain::distances(&believed(explorer, &course, Wall::Open).maze, &course.goals);
                let cell = random_cell(size, rng);
                let expected = plain[size.index(cell).unwrap()];
                assert_eq!(explorer.distance(cell).map(Distance::moves), expected);
            }
        });
    }
}

#[test]
fn wrong_readings_can_be_corrected_at_any_time() {
    for seed in 0..300 {
        let (course, lies, times) = (Course::random(seed), &mut seeded(seed), random_times(seed));
        let (size, times) = (course.maze.size(), (seed % 2 == 0).then_some(&times));
        exploring(&course, times, |explorer| {
            let mut robot = Robot::new(&course);
            for _ in 0..4 {
                let (cell, side) = (
                    random_cell(size, lies),
                    Heading::ALL[lies.next_u32() as usize % 4],
                );
                let is_open = course.maze.is_open(cell, side);
                explorer.see(cell, side, Wall::closed_if(is_open)).unwrap();
                (0..lies.next_u32() % 60).for_each(|_| _ = robot.step(explorer));
                explorer.see(cell, side, Wall::closed_if(!is_open)).unwrap();
            }
            assert_proved(explorer, &mut robot, times);
        });
    }
}

#[test]
fn it_asks_for_the_walls_that_it_needs() {
    for seed in 0..20 {
        let course = Course::contest(8, 8, seed);
        exploring(&course, Some(&Times::DEFAULT), |explorer| {
            let mut robot = Robot::new(&course);
            assert_eq!(robot.obey(explorer), Advice::Look(Heading::North));
            assert!((0..10_000).any(|_| robot.obey(explorer) == Advice::Home));
            let run = checked_run(explorer, &course, Some(&Times::DEFAULT));
            assert_eq!(run, plain::fastest(&course, &Times::DEFAULT));
        });
    }
}

#[test]
fn an_early_stop_gives_a_run_and_a_bound_round_the_truth() {
    let (mut gaps, times) = (0, Some(&Times::DEFAULT));
    for seed in 0..20 {
        let course = Course::contest(16, 16, seed);
        exploring(&course, times, |explorer| {
            let mut robot = Robot::new(&course);
            while !course.goals.contains(&robot.here) {
                robot.step(explorer);
            }
            explorer.stop();
            assert_eq!(
                (robot.finish(explorer), robot.here),
                (Advice::Home, course.start)
            );
            let (bound, run) = (
                explorer.bound().unwrap(),
                checked_run(explorer, &course, times),
            );
            assert!([Some(0), bound, plain::best(&course, times), run].is_sorted());
            gaps += usize::from(bound < run);
            explorer.resume();
            assert_proved(explorer, &mut robot, times);
        });
    }
    assert!(gaps > 10);
}

#[test]
fn a_false_wall_that_shuts_the_mouse_in_strands_it() {
    let course = Course::contest(8, 8, 1);
    exploring(&course, None, |explorer| {
        for side in Heading::ALL {
            explorer.see(at(1, 1), side, Wall::Closed).unwrap();
        }
        assert_eq!(
            explorer.advise(at(1, 1), Heading::East),
            Ok(Advice::Stranded)
        );
        explorer.see(at(1, 2), Heading::West, Wall::Unseen).unwrap();
        assert_eq!(
            explorer.advise(at(1, 1), Heading::East),
            Ok(Advice::Look(Heading::East))
        );
    });
}

#[test]
fn its_state_survives_a_reset() {
    for seed in 0..100 {
        let (course, times) = (Course::random(seed), Some(&Times::DEFAULT));
        let length = state_bytes(course.maze.size());
        let (mut saved, mut again) = (vec![0xff; length + 3], vec![0; length]);
        let mut robot = Robot::new(&course);
        exploring(&course, None, |before| {
            (0..seed).for_each(|_| _ = robot.step(before));
            before.save(&mut saved).unwrap();
            exploring(&course, times, |after| {
                after.restore(&saved).unwrap();
                for cell in course.maze.size().cells() {
                    let walls = |it: &Explorer<'_>| Heading::ALL.map(|side| it.wall(cell, side));
                    assert_eq!(walls(after), walls(before));
                }
                after.save(&mut again).unwrap();
                assert_eq!(again, saved[..length]);
                assert_proved(after, &mut Robot::new(&course), times);
            });
        });
    }
}

#[test]
fn its_state_has_fixed_bytes_and_refuses_others() {
    let mut saved = [0; 16];
    exploring(&Course::contest(1, 3, 0), None, |explorer| {
        explorer.see(at(0, 0), Heading::East, Wall::Open).unwrap();
        explorer.advise(at(0, 1), Heading::East).unwrap();
        assert_eq!(explorer.save(&mut saved[1..]), Err(NoRoom));
        explorer.save(&mut saved).unwrap();
        assert_eq!(saved[..12], [1, 1, 1, 0, 0, 0, 3, 0, 0, 0, 0xcf, 0x0e]);
        assert_eq!(saved[12..], [0xd6, 0xaa, 0x72, 0xe3]);
        for bit in 0..saved.len() * 8 {
            let mut damaged = saved;
            damaged[bit / 8] ^= 1 << (bit % 8);
            assert_eq!(explorer.restore(&damaged), Err(RestoreError::Damaged));
            assert_eq!(
                explorer.restore(&saved[..bit / 8]),
                Err(RestoreError::Damaged)
            );
        }
        let later = [
            2, 1, 1, 0, 0, 0, 3, 0, 0, 0, 0xcf, 0x0e, 0x26, 0x78, 0xec, 0x94,
        ];
        assert_eq!(explorer.restore(&later), Err(RestoreError::Version(2)));
    });
    exploring(&Course::contest(3, 1, 0), None, |explorer| {
        assert_eq!(explorer.restore(&saved), Err(RestoreError::OtherSize));
    });
}

#[test]
fn the_largest_maze_fits_its_squares() {
    let (size, goal) = (Size::of::<1, 4094>(), [at(0, 0)]);
    let squares = &mut [0u16; 4095];
    let mut explorer = Explorer::new(size, goal[0], &goal, squares, Aim::Shortest).unwrap();
    assert_eq!(explorer.distance(at(0, 4093)), Some(Distance::new(4093)));
    let larger = Explorer::new(
        Size::of::<1, 4095>(),
        goal[0],
        &goal,
        squares,
        Aim::Shortest,
    );
    assert_eq!(larger.err(), Some(MouseError::TooLarge));
}
