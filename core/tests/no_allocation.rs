//! No algorithm of the core allocates, in either kind of workspace.
//!
//! Each test takes its buffers first, and then runs under an allocator that counts.

use std::hint::black_box;
use std::ops::ControlFlow;

use grelha_core::digits::{Axis, Extent, Lights, Line, Point};
use grelha_core::mazes::micromouse;
use grelha_core::rand_core::SeedableRng;
use grelha_core::search::{Lean, Method, Roomy, Search, contest_field};
use grelha_core::turtle::{self, Instruction, Statistics};
use grelha_core::wire::{self, List, Plane, Shelf};
use grelha_core::wumpus::{Aim, Listing, Recipe, Survey, score};
use grelha_core::{
    Cell, Col, Grid, Heading, Maze, Queue, Row, Size, Topology, Word, grid, mazes, pattern, tour,
};
use rand_xoshiro::Xoshiro128PlusPlus;

const SIZE: Size = Size::of::<70, 90>();

type Store = [Word; SIZE.words()];
const BLANK: Store = [0; SIZE.words()];

fn allocations(work: impl FnOnce()) -> u64 {
    allocation_counter::measure(work).count_total
}

#[track_caller]
fn assert_allocates_nothing(work: impl FnOnce()) {
    assert_eq!(allocations(work), 0);
}

fn rng() -> Xoshiro128PlusPlus {
    Xoshiro128PlusPlus::seed_from_u64(1)
}

fn braided(size: Size) -> Maze<Store> {
    let scratch = &mut [0; mazes::perfect_words(SIZE)];
    let mut maze = mazes::perfect(size, Topology::Torus, [BLANK; 2], scratch, &mut rng()).unwrap();
    mazes::braid(&mut maze, &mut rng());
    maze
}

#[test]
fn the_counter_sees_an_allocation() {
    assert_eq!(allocations(|| drop(black_box(Box::new(1)))), 1);
}

/// Tries every job, and says whether the workspace's method could do any.
fn search_everything(search: &mut impl Search, maze: &Maze<Store>) -> bool {
    let cells: [Cell; 16] =
        std::array::from_fn(|at| Cell::new(Row(at as u32), Col(at as u32 * 7 % 16)));
    let [from, .., to] = cells;
    let mut distances = [None; SIZE.area()];
    let done = [
        search
            .reachable(maze, from, &mut Grid::new(maze.size(), BLANK).unwrap())
            .is_ok(),
        search.components(maze, &mut [None; SIZE.area()]).is_ok(),
        search.field(maze, &[from], &mut distances).is_ok(),
        search
            .route(maze, from, to, &mut [Heading::North; SIZE.area()])
            .is_ok(),
        search.matrix(maze, &cells, &mut distances).is_ok(),
        search
            .distances(maze, cells.as_chunks().0, &mut distances)
            .is_ok(),
        search
            .wave(maze, &cells)
            .is_ok_and(|mut wave| wave.advance(|_| ()).is_some()),
    ];
    done.contains(&true)
}

#[test]
fn searches() {
    let mut words = vec![0; Roomy::words(SIZE)];
    assert_allocates_nothing(|| {
        let mazes = [braided(SIZE), braided(Size::of::<16, 16>())];
        let mut queue = Queue::<_, 8>::new();
        assert!(search_everything(
            &mut Lean::new(&mut words, &mut queue),
            &mazes[0]
        ));
        let mut roomy = Roomy::new(&mut words, &mut queue);
        for &method in Method::ALL {
            roomy.force(Some(method));
            let able = mazes
                .iter()
                .filter(|maze| search_everything(&mut roomy, maze));
            assert!(able.count() > 0, "{method} never ran");
        }
        contest_field(&mazes[1], &[Cell::ORIGIN], &mut [None; 256]).unwrap();
    });
}

#[test]
fn drawing_and_pattern_search() {
    let corner = grid!('*'; "**", ".*");
    let mut words =
        vec![0; turtle::draw_roomy_words(SIZE) + pattern::Roomy::words(SIZE, corner.size())];
    assert_allocates_nothing(|| {
        let program = [
            Instruction::PenDown,
            Instruction::Forward(80),
            Instruction::Right,
            Instruction::Forward(60),
        ];
        let mut paper = Grid::new(SIZE, BLANK).unwrap();
        turtle::draw(paper.view_mut(), program);
        turtle::draw_roomy(paper.view_mut(), program, &mut words).unwrap();
        assert_eq!(Statistics::of(paper.view()).empty_cols, 9);
        assert_eq!(pattern::count(paper.view(), corner), 1);
        assert_eq!(
            pattern::Roomy::new(&mut words).count(paper.view(), corner),
            Ok(1)
        );
    });
}

#[test]
fn digit_recognition() {
    assert_allocates_nothing(|| {
        let line = Line::new(Point::new(-5, 40), Axis::Horizontal, 30).unwrap();
        let mut words = [0; Lights::words(16)];
        let mut lights = Lights::new(&mut words, 0);
        lights.light(line).unwrap();
        assert_eq!(lights.read().digits().count(), 1);
        assert_eq!(
            Extent::of([line])
                .read([line], &mut words, 0)
                .unwrap()
                .digits()
                .count(),
            1
        );
    });
}

#[test]
fn caves_and_their_best_score() {
    const RECIPE: Recipe = Recipe::new(SIZE, 20).connected(true);
    const MOST: usize = 25;
    let mut words = vec![0; Roomy::words(SIZE)];
    let mut planning = vec![0; score::Plan::words(SIZE, MOST)];
    assert_allocates_nothing(|| {
        let mut cave = RECIPE
            .draw(&mut rng(), [BLANK; 3], &mut [0; RECIPE.words()])
            .unwrap();
        let mut queue = Queue::<_, 64>::new();
        let mut search = Roomy::new(&mut words, &mut queue);
        let scratch = &mut [0; Survey::words(SIZE)];
        Survey::new(
            cave.view_mut(),
            Aim::OpenWays,
            Listing::Pruned,
            &mut search,
            scratch,
        )
        .unwrap();
        let survey = Survey::new(
            cave.view_mut(),
            Aim::OpenWays,
            Listing::Full,
            &mut search,
            scratch,
        )
        .unwrap();

        let mut cells = [Cell::ORIGIN; MOST];
        cells
            .iter_mut()
            .zip(survey.positions())
            .for_each(|(cell, position)| *cell = position.cell);
        let mut distances = [None; MOST * MOST];
        let matrix = search
            .matrix(
                &survey.cave().maze(),
                &cells[..survey.count()],
                &mut distances,
            )
            .unwrap();
        let go_on = |_| ControlFlow::Continue(());
        let plan = score::Plan::best(&survey, matrix.distances(), &mut planning, go_on).unwrap();
        let mut bytes = [0; SIZE.area()];
        let score = plan
            .walk(
                &mut search,
                &mut [Heading::North; SIZE.area()],
                Shelf::new(&mut bytes),
            )
            .unwrap();
        assert_eq!(score.points, score.bound);
    });
}

#[test]
fn tours() {
    const STOPS: usize = 30;
    assert_allocates_nothing(|| {
        let place = |stop: usize| (stop * 17 % 23, stop * stop % 19);
        let mut table: [u32; STOPS * STOPS] = std::array::from_fn(|entry| {
            let (from, to) = (place(entry / STOPS), place(entry % STOPS));
            (from.0.abs_diff(to.0) + from.1.abs_diff(to.1)) as u32
        });
        let distances = tour::Distances::close(STOPS, &mut table).unwrap();
        let scratch = &mut [0; tour::shortest_words(STOPS)];
        let walk = tour::shortest(
            distances,
            |stop| stop > 26,
            scratch,
            |_| ControlFlow::Continue(()),
        );
        assert!(walk.unwrap().estimate.is_proved());
    });
}

#[test]
fn reading_mazes_and_writing_messages() {
    assert_allocates_nothing(|| {
        let reader = micromouse::Reader::new(b"o---o---o\n| S   G |\no---o---o").unwrap();
        let course = reader.read([[0; 1]; 3]).unwrap();
        let mut bytes = [0; 64];
        let mut shelf = Shelf::new(&mut bytes);
        let goals = Plane::pack(course.goals.view(), &mut shelf).unwrap();
        let moves = List::pack(Heading::ALL, &mut shelf).unwrap();
        assert_eq!(
            wire::encode(1, &(goals, moves), &mut shelf).unwrap().len(),
            11
        );
    });
}
