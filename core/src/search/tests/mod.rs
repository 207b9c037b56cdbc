//! Every job, by every method, in every workspace, against the plain twin.

mod control;
mod lean;
mod many;
mod repair;
mod roomy;

use std::collections::HashSet;
use std::prelude::rust_2024::*;
use std::{format, vec};

use super::*;
use crate::samples::{random_cell, random_grid, random_maze, seeded, sizes};
use crate::{
    Cell, Col, Heading, Maze, Outside, Queue, Row, Size, SizeMismatch, Topology, Word, grid,
};

/// One job on one input: it checks the answer, or passes on the error.
trait Job {
    /// The methods that must be able to do it, given room and a small terrain.
    const METHODS: &[Method];

    fn check(
        search: &mut impl Search,
        terrain: Terrain<'_>,
        cells: &[Cell],
    ) -> Result<(), SearchError>;
}

/// Calls `test` on mazes and grids of every sample size, with some cells of each.
fn for_each_input(mut test: impl FnMut(Terrain<'_>, &[Cell])) {
    let mut rng = seeded(4);
    let densities = [0.3, 0.5, 0.6, 0.75, 0.9, 1.0];
    let large = [
        Size::of::<33, 33>(),
        Size::of::<64, 64>(),
        Size::of::<67, 131>(),
    ];
    let contests = [[Size::of::<16, 16>(); 18], [Size::of::<32, 32>(); 18]].concat();
    for (index, size) in sizes()
        .chain(large)
        .chain(large)
        .chain(contests)
        .enumerate()
    {
        for (turn, topology) in [Topology::Torus, Topology::Bounded].into_iter().enumerate() {
            let density = densities[(index + index / densities.len() + turn) % densities.len()];
            let cells = [(); 5].map(|()| random_cell(size, &mut rng));
            test(
                (&random_maze(size, topology, density, &mut rng)).into(),
                &cells,
            );
            test(
                Terrain::passable(random_grid(size, density.sqrt(), &mut rng).view(), topology),
                &cells,
            );
        }
    }
}

fn check_everywhere<J: Job>() {
    let mut able = HashSet::new();
    for_each_input(|terrain, cells| {
        let size = terrain.size();
        // Workspaces are reused, and start full of rubbish.
        let mut words = vec![Word::MAX / 3; Roomy::words(size)];
        let (mut one, mut few, mut many) = (
            Queue::<_, 1>::new(),
            Queue::<_, 3>::new(),
            Queue::<_, 512>::new(),
        );
        J::check(
            &mut Lean::new(&mut words[..Lean::words(size)], &mut few),
            terrain,
            cells,
        )
        .unwrap();
        J::check(&mut Roomy::new(&mut words, &mut many), terrain, cells).unwrap();
        J::check(
            &mut Roomy::new(&mut words[..Lean::words(size)], &mut many),
            terrain,
            cells,
        )
        .unwrap();
        for &method in Method::ALL {
            let mut roomy = Roomy::new(&mut words, &mut one);
            if check_forced::<J>(&mut roomy, method, terrain, cells) {
                able.insert(method);
            }
            check_forced::<J>(
                &mut Lean::new(&mut words[..Lean::words(size)], &mut one),
                method,
                terrain,
                cells,
            );
        }
    });
    assert!(
        J::METHODS.iter().all(|method| able.contains(method)),
        "only {able:?} ran"
    );
}

/// Whether `method` did the job. If not, it must have said that it cannot.
fn check_forced<J: Job>(
    search: &mut impl Search,
    method: Method,
    terrain: Terrain<'_>,
    cells: &[Cell],
) -> bool {
    search.force(Some(method));
    let outcome = J::check(search, terrain, cells);
    match outcome {
        Ok(()) => assert_eq!(search.method(), Some(method)),
        Err(error) => assert_eq!(error, SearchError::Unsuited(method)),
    }
    outcome.is_ok()
}

#[test]
fn reachable_sets_match() {
    struct Reachable;
    impl Job for Reachable {
        const METHODS: &[Method] = &[Method::Tiles, Method::Rows];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            cells: &[Cell],
        ) -> Result<(), SearchError> {
            let mut reached = random_grid(terrain.size(), 0.5, &mut seeded(0));
            search.reachable(terrain, cells[0], &mut reached)?;
            let distances = terrain
                .size()
                .cells()
                .zip(plain::field(terrain, &cells[..1]));
            let expected = distances.filter_map(|(cell, distance)| distance.map(|_| cell));
            assert!(reached.ones().eq(expected), "{terrain:?} {reached:?}");
            Ok(())
        }
    }
    check_everywhere::<Reachable>();
}

#[test]
fn components_match() {
    struct Components;
    impl Job for Components {
        const METHODS: &[Method] = &[Method::Tiles];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            _: &[Cell],
        ) -> Result<(), SearchError> {
            let size = terrain.size();
            let mut labels = vec![Component::from_count(9); size.area()];
            let count = search.components(terrain, &mut labels)?;
            let mut expected = vec![None; size.area()];
            let mut found = 0;
            for first in size.cells().filter(|&cell| terrain.is_passable(cell)) {
                if expected[size.index(first).unwrap()].is_none() {
                    let mut open = vec![first];
                    while let Some(cell) = open.pop() {
                        if expected[size.index(cell).unwrap()]
                            .replace(Component::from_count(found + 1).unwrap())
                            .is_none()
                        {
                            open.extend(
                                Heading::ALL
                                    .into_iter()
                                    .filter_map(|heading| terrain.step(cell, heading)),
                            );
                        }
                    }
                    found += 1;
                }
            }
            assert_eq!((count, labels), (found as usize, expected));
            Ok(())
        }
    }
    check_everywhere::<Components>();
}

/// Where `moves` lead from `from`, if no wall is in the way.
fn walk(
    terrain: Terrain<'_>,
    from: Cell,
    mut moves: impl Iterator<Item = Heading>,
) -> Option<Cell> {
    moves.try_fold(from, |cell, heading| terrain.step(cell, heading))
}

#[test]
fn fields_match_and_lead_to_a_source() {
    struct Fields;
    impl Job for Fields {
        const METHODS: &[Method] = &[Method::Tiles, Method::Rows, Method::Cells, Method::Detours];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            cells: &[Cell],
        ) -> Result<(), SearchError> {
            let mut distances = vec![Some(Distance::new(77)); terrain.size().area()];
            let is_black = |cell: &Cell| (cell.row.0 + cell.col.0).is_multiple_of(2);
            let black: Vec<_> = cells.iter().copied().filter(is_black).collect();
            for sources in [
                &cells[..1],
                &black,
                &cells[..0],
                &[cells[1], cells[2], cells[3], cells[1]],
            ] {
                let field = match search.field(terrain, sources, &mut distances) {
                    // These methods do not take every set of sources.
                    Err(SearchError::Unsuited(Method::Rows | Method::Detours))
                        if sources.len() != 1 =>
                    {
                        continue;
                    }
                    field => field?,
                };
                assert_eq!(
                    field.distances(),
                    plain::field(terrain, sources),
                    "{terrain:?} from {sources:?}"
                );
                let route = field.route(cells[4]);
                assert_eq!(
                    route
                        .clone()
                        .map(|moves| Distance::new(moves.count() as u32)),
                    field.get(cells[4])
                );
                assert!(route.is_none_or(|moves| {
                    sources.contains(&walk(terrain, cells[4], moves).unwrap())
                }));
            }
            Ok(())
        }
    }
    check_everywhere::<Fields>();
}

#[test]
fn pairs_match_and_routes_can_be_walked() {
    struct Pairs;
    impl Job for Pairs {
        const METHODS: &[Method] = &[Method::Tiles, Method::Rows, Method::Cells, Method::Guided];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            cells: &[Cell],
        ) -> Result<(), SearchError> {
            let mut moves = vec![Heading::North; terrain.size().area()];
            let (from, field) = (cells[0], plain::field(terrain, &cells[..1]));
            for &to in cells {
                let expected = field[terrain.size().index(to).unwrap()];
                let case = || format!("{terrain:?} from {from} to {to}");
                assert_eq!(search.distance(terrain, from, to)?, expected, "{}", case());
                let route = search.route(terrain, from, to, &mut moves)?;
                let walked =
                    route.map(|moves| (moves.len(), walk(terrain, from, moves.iter().copied())));
                assert_eq!(
                    walked,
                    expected.map(|distance| (distance.moves() as usize, Some(to))),
                    "{}",
                    case()
                );
                if let Some((needed @ 1.., _)) = walked {
                    assert_eq!(
                        search.route(terrain, from, to, &mut moves[..needed - 1]),
                        Err(SearchError::ShortOutput { needed })
                    );
                }
            }
            Ok(())
        }
    }
    check_everywhere::<Pairs>();
}

#[test]
fn matrices_match() {
    struct Matrices;
    impl Job for Matrices {
        const METHODS: &[Method] = &[Method::Tiles, Method::Rows];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            cells: &[Cell],
        ) -> Result<(), SearchError> {
            let mut distances = [Some(Distance::new(77)); 36];
            for cells in [&cells[..0], &cells[..1], &[cells, &cells[1..2]].concat()] {
                assert_eq!(
                    search.matrix(terrain, cells, &mut distances)?.distances(),
                    plain::matrix(terrain, cells)
                );
            }
            Ok(())
        }
    }
    check_everywhere::<Matrices>();
}

#[test]
fn lists_of_pairs_match() {
    struct Lists;
    impl Job for Lists {
        const METHODS: &[Method] = &[Method::Tiles];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            cells: &[Cell],
        ) -> Result<(), SearchError> {
            let pairs = [
                [cells[0], cells[1]],
                [cells[2], cells[2]],
                [cells[3], cells[0]],
            ];
            let mut distances = [Some(Distance::new(77)); 3];
            search.distances(terrain, &pairs, &mut distances)?;
            assert_eq!(
                distances,
                pairs.map(|[from, to]| plain::distance(terrain, from, to))
            );
            Ok(())
        }
    }
    check_everywhere::<Lists>();
}

#[test]
fn a_wave_gives_each_cell_once_at_its_distance() {
    struct Waves;
    impl Job for Waves {
        const METHODS: &[Method] = &[Method::Tiles];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            cells: &[Cell],
        ) -> Result<(), SearchError> {
            let size = terrain.size();
            let mut wave = search.wave(terrain, &cells[..2])?;
            let (mut distances, mut front) = (vec![None; size.area()], Vec::new());
            while let Some(distance) = wave.advance(|cell| front.push(cell)) {
                assert!(!front.is_empty());
                for cell in front.drain(..) {
                    assert_eq!(distances[size.index(cell).unwrap()].replace(distance), None);
                }
                assert_eq!(
                    wave.has_reached(cells[2]),
                    distances[size.index(cells[2]).unwrap()].is_some()
                );
            }
            assert_eq!(distances, plain::field(terrain, &cells[..2]));
            Ok(())
        }
    }
    check_everywhere::<Waves>();
}

#[test]
fn a_changed_wall_counts_in_the_next_search() {
    const SIZE: Size = Size::of::<1, 5>();
    let mut ring = Maze::open(SIZE, Topology::Torus, [[0; SIZE.words()]; 2]).unwrap();
    let (mut words, mut queue) = ([0; Roomy::words(SIZE)], Queue::<_, 1>::new());
    let mut search = Roomy::new(&mut words, &mut queue);
    let last = Cell::new(Row(0), Col(4));
    assert_eq!(
        search.distance(&ring, Cell::ORIGIN, last),
        Ok(Some(Distance::new(1)))
    );
    ring.set_open(last, Heading::East, false).unwrap();
    assert_eq!(
        search.distance(&ring, Cell::ORIGIN, last),
        Ok(Some(Distance::new(4)))
    );
}

#[test]
fn what_cannot_be_searched_is_never_unreachable() {
    let floor = grid!('.'; "...", "...");
    let (mut words, mut queue) = ([0; 4], Queue::<_, 1>::new());
    let outside = Cell::new(Row(2), Col(0));
    let mut search = Lean::new(&mut words, &mut queue);
    assert_eq!(
        search.distance(&floor, Cell::ORIGIN, outside),
        Err(Outside(outside).into())
    );
    assert_eq!(
        search.field(&floor, &[], &mut [None; 5]).err(),
        Some(SearchError::ShortOutput { needed: 6 })
    );
    let mut tall = crate::samples::blank_grid(Size::of::<3, 2>());
    assert_eq!(
        search.reachable(&floor, Cell::ORIGIN, &mut tall),
        Err(SizeMismatch.into())
    );
    let mut cramped = Lean::new(&mut words[1..], &mut queue);
    assert_eq!(
        cramped.distance(&floor, Cell::ORIGIN, Cell::ORIGIN),
        Err(SearchError::NoRoom)
    );
}

#[test]
fn workspaces_keep_to_their_budgets() {
    for size in sizes() {
        let padded = size.rows().next_multiple_of(8) * size.cols().next_multiple_of(8);
        assert!(Lean::words(size) as u32 * Word::BITS <= 4 * padded);
        assert!(Roomy::words(size) * size_of::<Word>() <= 64 * size.area());
    }
}
