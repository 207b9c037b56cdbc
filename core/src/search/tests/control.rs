//! The jobs of a control loop, against the plain twin.

use core::fmt::Debug;
use std::prelude::rust_2024::*;
use std::vec;

use super::{Job, check_everywhere, for_each_input, walk};
use crate::samples::{blank_grid, seeded};
use crate::search::*;
use crate::{Cell, Col, Grid, Heading, Outside, Queue, Row, Size, SizeMismatch, Word, grid};

fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

fn grid_of(size: Size, cells: &[Cell]) -> Grid<Vec<Word>> {
    let mut grid = blank_grid(size);
    cells.iter().for_each(|&cell| grid.set(cell, true).unwrap());
    grid
}

/// Requires that `moves` are a shortest route from `from` to one of `targets`, or that none is.
fn check_route(
    terrain: Terrain<'_>,
    (from, targets): (Cell, &[Cell]),
    moves: Option<impl Iterator<Item = Heading> + Clone>,
    expected: Option<Distance>,
) {
    let length = moves.clone().map(|moves| moves.count() as u32);
    assert_eq!(length.map(Distance::new), expected, "{terrain:?} {from}");
    assert!(moves.is_none_or(|moves| targets.contains(&walk(terrain, from, moves).unwrap())));
}

/// The plain answer of a search from `from` for the nearest of `targets`.
fn plain_nearest(terrain: Terrain<'_>, from: Cell, targets: &[Cell]) -> Result<Distance, NoRoute> {
    let distance = plain::field(terrain, targets)[terrain.size().index(from).unwrap()];
    distance.ok_or(if !terrain.is_passable(from) {
        NoRoute::StartBlocked
    } else if targets.iter().any(|&cell| terrain.is_passable(cell)) {
        NoRoute::Disconnected
    } else {
        NoRoute::TargetsBlocked
    })
}

fn check_field<E: Entry + Debug>(
    search: &mut impl Search,
    terrain: Terrain<'_>,
    (sources, radius): (&[Cell], Option<u32>),
    (rubbish, limit): (E, u32),
) -> Result<(), SearchError> {
    let size = terrain.size();
    let room = match (sources, radius) {
        ([_], Some(radius)) => entries_within(radius).min(size.area()),
        _ => size.area(),
    };
    let mut entries = vec![rubbish; room];
    let field = match radius {
        Some(radius) => search.field_within(terrain, sources, radius, &mut entries),
        None => search.compact_field(terrain, sources, &mut entries),
    };
    let mut expected = plain::field(terrain, sources);
    for distance in &mut expected {
        distance.take_if(|distance| Some(distance.moves()) > radius.or(Some(u32::MAX)));
    }
    let is_too_far = expected.iter().flatten().any(|far| far.moves() > limit);
    let field = match field {
        Err(error) if is_too_far && error == (SearchError::TooFar { limit }) => return Ok(()),
        field => field?,
    };
    let found: Vec<_> = size.cells().map(|cell| field.get(cell)).collect();
    assert_eq!(found, expected, "{terrain:?} {sources:?} {radius:?}");
    assert_eq!(field.get(at(size.rows(), 0)), None);
    let area = field.bounds().map_or(0, |(_, size)| size.area());
    assert_eq!(field.entries().len(), area);
    if let Some((far, &distance)) = size.cells().zip(&expected).max_by_key(|&(_, far)| far) {
        check_route(terrain, (far, sources), field.route(far), distance);
    }
    Ok(())
}

#[test]
fn compact_fields_match_at_every_width_and_radius() {
    struct Fields;
    impl Job for Fields {
        const METHODS: &[Method] = &[Method::Cells];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            cells: &[Cell],
        ) -> Result<(), SearchError> {
            let radius = cells[4].col.0 % 20;
            let wide = (Some(Distance::new(3)), u32::MAX);
            check_field(search, terrain, (&cells[..1], None), (7u8, 254))?;
            check_field(search, terrain, (&cells[1..4], None), (7u16, 65_534))?;
            check_field(search, terrain, (&cells[..1], Some(radius)), (7u8, 254))?;
            check_field(search, terrain, (&cells[..1], Some(radius)), wide)?;
            check_field(search, terrain, (&cells[1..3], Some(radius / 4)), wide)?;
            check_field(search, terrain, (&cells[..1], Some(u32::MAX)), wide)?;
            check_field(search, terrain, (&[], Some(radius)), wide)
        }
    }
    check_everywhere::<Fields>();
}

#[test]
fn a_distance_that_does_not_fit_is_an_error() {
    let mut queue = Queue::<_, 1>::new();
    let mut search = Lean::new(&mut [], &mut queue);
    let mut far_end = |cols: u32, radius: u32| {
        let mut corridor = blank_grid(Size::new(1, cols).unwrap());
        corridor.fill(true);
        let mut entries = [0u8; 300];
        let field = search.field_within(&corridor, &[Cell::ORIGIN], radius, &mut entries)?;
        Ok(field.get(at(0, 254)).map(Distance::moves))
    };
    assert_eq!(far_end(255, u32::MAX), Ok(Some(254)));
    assert_eq!(far_end(300, 254), Ok(Some(254)));
    assert_eq!(far_end(300, 255), Err(SearchError::TooFar { limit: 254 }));
    assert_eq!(far_end(256, 999), Err(SearchError::TooFar { limit: 254 }));
}

#[test]
fn directions_lead_the_shortest_way() {
    struct Ways;
    impl Job for Ways {
        const METHODS: &[Method] = &[Method::Cells];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            cells: &[Cell],
        ) -> Result<(), SearchError> {
            let size = terrain.size();
            let mut directions = Directions::new(vec![Word::MAX; Directions::words(size)]);
            assert!(!directions.reaches(cells[0]));
            let (cells, grid) = (&cells[..3], grid_of(size, &cells[..3]));
            let mut distances = vec![None; size.area()];
            distances.copy_from_slice(&plain::field(terrain, cells));
            let field = Field {
                terrain,
                distances: &distances,
            };
            for targets in [Targets::from(cells), Targets::from(&grid)] {
                search.directions(terrain, targets, &mut directions)?;
                for cell in size.cells() {
                    assert_eq!(directions.way(terrain, cell), field.way(cell));
                    assert_eq!(directions.reaches(cell), field.get(cell).is_some());
                }
            }
            let route = directions.route(terrain, Cell::ORIGIN);
            check_route(terrain, (Cell::ORIGIN, cells), route, distances[0]);
            Ok(())
        }
    }
    check_everywhere::<Ways>();
}

#[test]
fn the_nearest_target_is_found_or_the_reason_given() {
    struct Nearest;
    impl Job for Nearest {
        const METHODS: &[Method] = &[Method::Cells];

        fn check(
            search: &mut impl Search,
            terrain: Terrain<'_>,
            cells: &[Cell],
        ) -> Result<(), SearchError> {
            let mut moves = vec![Heading::North; terrain.size().area()];
            let from = cells[0];
            for cells in [&cells[1..], &cells[3..], &cells[1..2], &[]] {
                let (grid, expected) = (
                    grid_of(terrain.size(), cells),
                    plain_nearest(terrain, from, cells),
                );
                for targets in [Targets::from(&grid), Targets::from(cells)] {
                    let found = match search.nearest(terrain, from, targets, &mut moves) {
                        // One listed target is a pair, which other methods find.
                        Err(SearchError::Unsuited(_)) if cells.len() == 1 => continue,
                        found => found?,
                    };
                    assert_eq!(found.map(|route| route.distance()), expected, "{terrain:?}");
                    if let Ok(route) = found {
                        let end = walk(terrain, from, route.moves().iter().copied());
                        assert!(
                            end == Some(route.to()) && cells.contains(&route.to()),
                            "{route:?} from {from} to {targets:?} on {terrain:?}"
                        );
                    }
                }
            }
            // A blocked start is answered by no method, so end with one that is known.
            let mut directions = Directions::new(vec![0; Directions::words(terrain.size())]);
            search.directions(terrain, &from, &mut directions)
        }
    }
    check_everywhere::<Nearest>();
}

/// Runs a started search to its end, `budget` steps at a time.
fn finish<const N: usize>(
    search: &mut Resumable<Vec<Word>, N>,
    terrain: Terrain<'_>,
    targets: Targets<'_>,
    budget: u32,
) -> Progress {
    loop {
        match search.resume(terrain, targets, budget).unwrap() {
            Progress::Unfinished => {}
            progress => return progress,
        }
    }
}

#[test]
fn a_resumed_search_matches_whatever_came_before_it() {
    use rand_core::Rng;

    let mut rng = seeded(1);
    let words = Directions::words(Size::of::<67, 131>());
    let mut search = Resumable::<_, 5>::new(vec![Word::MAX / 3; words]);
    for_each_input(|terrain, cells| {
        let (size, from, cells) = (terrain.size(), cells[0], &cells[1..4]);
        let (grid, budget) = (grid_of(size, cells), 1 + rng.next_u32() % 40);
        // A search that is dropped at any stage leaves nothing for the next.
        search.start(None);
        let _ = search.resume(terrain, &from, rng.next_u32() % 60).unwrap();

        search.start(Some(from));
        assert!(!search.directions().reaches(from));
        let expected = plain_nearest(terrain, from, cells);
        let progress = expected.map_or_else(Progress::NoRoute, Progress::Found);
        assert_eq!(finish(&mut search, terrain, cells.into(), budget), progress);
        assert_eq!(search.resume(terrain, cells, 0), Ok(progress));
        let route = search.directions().route(terrain, from);
        check_route(terrain, (from, cells), route, expected.ok());

        search.start(None);
        let progress = finish(&mut search, terrain, (&grid).into(), budget);
        assert_eq!(progress, Progress::Complete);
        let distances = &plain::field(terrain, cells);
        let field = Field { terrain, distances };
        for cell in size.cells() {
            assert_eq!(search.directions().way(terrain, cell), field.way(cell));
            assert_eq!(search.directions().reaches(cell), field.get(cell).is_some());
        }
    });
}

#[test]
fn wrong_arguments_are_errors() {
    let (floor, other, outside) = (grid!('.'; "...", "..."), grid!('.'; ".."), at(2, 0));
    let (mut words, mut queue) = ([0; 4], Queue::<_, 4>::new());
    let mut search = Lean::new(&mut words, &mut queue);
    let (start, far) = (Cell::ORIGIN, [at(1, 2), at(0, 2)]);
    let mut nearest = |targets: Targets<'_>| search.nearest(&floor, start, targets, &mut []).err();
    assert_eq!(nearest((&other).into()), Some(SizeMismatch.into()));
    assert_eq!(nearest((&outside).into()), Some(Outside(outside).into()));
    let short = |needed| Some(SearchError::ShortOutput { needed });
    assert_eq!(nearest((&far).into()), short(2));
    let mut entries = [0u8; 3];
    let within = search.field_within(&floor, &[start], 1, &mut entries);
    assert_eq!(within.err(), short(4));
    let directions = search.directions(&floor, &start, &mut Directions::new([]));
    assert_eq!(directions.err(), short(Directions::words(floor.size())));

    let mut search = Resumable::<_, 4>::new([0; 2]);
    assert_eq!(
        search.resume(&floor, &outside, 9),
        Err(Outside(outside).into())
    );
    assert_eq!(search.resume(&other, &start, 9), Err(SizeMismatch.into()));
    search.start(Some(outside));
    assert_eq!(
        search.resume(&floor, &start, 9),
        Err(Outside(outside).into())
    );
    let mut cramped = Resumable::<_, 4>::new([]);
    assert_eq!(cramped.resume(&floor, &start, 9), Err(SearchError::NoRoom));
}
