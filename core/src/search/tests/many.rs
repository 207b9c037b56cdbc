//! Each method against textbook BFS, with more cells and more kinds of ground than other searches
//! need: these methods change their ways with both.

use std::prelude::rust_2024::*;
use std::vec;

use rand_core::Rng;

use crate::samples::{
    blank_grid, grid_where, random_cell, random_grid, random_maze, seeded, sizes,
};
use crate::search::{
    Distance, Lean, MatrixPlan, Method, Roomy, Search, SearchError, Terrain, plain,
};
use crate::{Cell, Col, Grid, Maze, Queue, Row, Size, Topology, Word, mazes};

const TOPOLOGIES: [Topology; 2] = [Topology::Bounded, Topology::Torus];
const RUBBISH: Word = Word::MAX / 3;

fn random_cells(size: Size, count: usize, rng: &mut impl Rng) -> Vec<Cell> {
    (0..count).map(|_| random_cell(size, rng)).collect()
}

fn perfect(size: Size, topology: Topology, rng: &mut impl Rng) -> Maze<Vec<Word>> {
    let stores = [(); 2].map(|()| blank_grid(size).into_storage());
    mazes::perfect(
        size,
        topology,
        stores,
        &mut vec![0; mazes::perfect_words(size)],
        rng,
    )
    .unwrap()
}

/// Room for any method, even on a terrain of one cell.
fn ample(size: Size) -> Vec<Word> {
    vec![RUBBISH; 2 * Roomy::words(size) + 4096]
}

/// Checks a matrix, and returns the method that gave it.
fn check(
    terrain: Terrain<'_>,
    cells: &[Cell],
    expected: &[Option<Distance>],
    forced: Option<Method>,
    words: &mut [Word],
) -> Method {
    let mut queue = Queue::<_, 16>::new();
    let mut search = Roomy::new(words, &mut queue);
    search.force(forced);
    let mut found = vec![Some(Distance::new(7)); expected.len()];
    search.matrix(terrain, cells, &mut found).unwrap();
    assert_eq!(found, expected, "{forced:?}, {cells:?} on {terrain:?}");
    search.method().unwrap()
}

/// Checks each method, and returns the one that is chosen.
fn check_matrix(terrain: Terrain<'_>, cells: &[Cell]) -> Method {
    let (expected, mut words) = (plain::matrix(terrain, cells), ample(terrain.size()));
    let mut check = |forced| check(terrain, cells, &expected, forced, &mut words);
    for method in [Method::Hierarchy, Method::Detours] {
        assert_eq!(check(Some(method)), method);
    }
    check(None)
}

/// Checks the list of every pair of `cells`, and returns the method that gave the last answer.
fn check_pairs(
    terrain: Terrain<'_>,
    cells: &[Cell],
    forced: Option<Method>,
    words: &mut [Word],
) -> Method {
    let mut queue = Queue::<_, 16>::new();
    let mut search = Roomy::new(words, &mut queue);
    search.force(forced);
    let pairs = |&from| cells.iter().map(move |&to| [from, to]);
    let pairs: Vec<_> = cells.iter().flat_map(pairs).collect();
    let mut found = vec![Some(Distance::new(7)); pairs.len()];
    search.distances(terrain, &pairs, &mut found).unwrap();
    assert_eq!(
        found,
        plain::matrix(terrain, cells),
        "{forced:?}, {cells:?} on {terrain:?}"
    );
    search.method().unwrap()
}

/// Checks both jobs by each method, and returns the method that is chosen for the matrix.
fn check_all(terrain: Terrain<'_>, cells: &[Cell]) -> Method {
    let words = &mut ample(terrain.size());
    assert_eq!(
        check_pairs(terrain, cells, Some(Method::Hierarchy), words),
        Method::Hierarchy
    );
    check_pairs(terrain, cells, None, words);
    check_matrix(terrain, cells)
}

#[test]
fn both_methods_match_on_every_shape_of_ground() {
    let rng = &mut seeded(1);
    for size in sizes() {
        for topology in TOPOLOGIES {
            for open in [0.4, 0.55, 0.75, 0.9, 1.0] {
                let cells = random_cells(size, 1 + rng.next_u32() as usize % 9, rng);
                check_all((&random_maze(size, topology, open, rng)).into(), &cells);
                let grid = random_grid(size, open, rng);
                check_all(Terrain::passable(grid.view(), topology), &cells);
            }
            check_all(
                (&perfect(size, topology, rng)).into(),
                &random_cells(size, 5, rng),
            );
        }
    }
}

#[test]
fn both_methods_match_with_several_bands_of_cells() {
    let rng = &mut seeded(2);
    for (rows, cols) in [(41, 131), (40, 128), (70, 33), (3, 261)] {
        let size = Size::new(rows, cols).unwrap();
        for topology in TOPOLOGIES {
            for open in [0.52, 0.7, 0.95] {
                let maze = random_maze(size, topology, open, rng);
                check_all((&maze).into(), &random_cells(size, 35, rng));
            }
        }
    }
}

#[test]
fn cells_close_together_match_on_a_large_torus() {
    let (size, rng) = (Size::of::<190, 181>(), &mut seeded(3));
    for open in [0.5, 0.55, 0.6, 0.7, 1.0] {
        let maze = random_maze(size, Topology::Torus, open, rng);
        for start in [Cell::ORIGIN, random_cell(size, rng)] {
            let field = plain::field((&maze).into(), &[start])
                .into_iter()
                .zip(size.cells());
            let mut near: Vec<_> = field
                .filter_map(|(moves, cell)| Some((moves?, cell)))
                .collect();
            near.sort();
            let cells: Vec<_> = near
                .iter()
                .step_by(20)
                .take(6)
                .map(|&(_, cell)| cell)
                .collect();
            check_matrix((&maze).into(), &cells);
        }
    }
}

#[test]
fn neighbours_across_a_long_wall_are_far_apart() {
    let size = Size::of::<200, 200>();
    let mut floor: Grid<_> = blank_grid(size);
    floor.fill(true);
    floor.row_mut(Row(100)).unwrap()[..190].fill(false);
    let cells =
        [(99, 3), (98, 5), (101, 3), (102, 4)].map(|(row, col)| Cell::new(Row(row), Col(col)));
    assert_eq!(
        plain::distance((&floor).into(), cells[0], cells[2]),
        Some(Distance::new(376))
    );
    check_all((&floor).into(), &cells);
}

#[test]
fn routes_cross_squares_with_few_obstacles_or_none() {
    let rng = &mut seeded(7);
    for (rows, cols) in [(33, 32), (34, 65), (67, 70), (17, 129)] {
        let size = Size::new(rows, cols).unwrap();
        for topology in TOPOLOGIES {
            for (open, count) in [(1.0, 3), (1.0, 25), (0.998, 12), (0.98, 25)] {
                let grid = random_grid(size, open, rng);
                check_all(
                    Terrain::passable(grid.view(), topology),
                    &random_cells(size, count, rng),
                );
            }
        }
    }
}

#[test]
fn only_a_long_list_of_pairs_gets_a_hierarchy() {
    let (size, rng) = (Size::of::<64, 64>(), &mut seeded(8));
    let maze = perfect(size, Topology::Bounded, rng);
    let mut method = |count| {
        check_pairs(
            (&maze).into(),
            &random_cells(size, count, rng),
            None,
            &mut ample(size),
        )
    };
    assert_ne!(method(1), Method::Hierarchy);
    assert_eq!(method(10), Method::Hierarchy);
}

#[test]
fn the_method_follows_the_ground() {
    let (size, rng) = (Size::of::<128, 128>(), &mut seeded(4));
    let cells = random_cells(size, 60, rng);
    let open = random_maze(size, Topology::Torus, 0.9, rng);
    assert_eq!(check_matrix((&open).into(), &cells), Method::Detours);
    assert_eq!(check_matrix((&open).into(), &cells[..4]), Method::Guided);
    assert_eq!(
        check_matrix((&perfect(size, Topology::Torus, rng)).into(), &cells),
        Method::Hierarchy
    );
}

#[test]
fn any_room_from_lean_up_gives_the_same_distances() {
    let (size, rng) = (Size::of::<24, 30>(), &mut seeded(5));
    for open in [0.55, 0.9] {
        let (maze, cells) = (
            random_maze(size, Topology::Torus, open, rng),
            random_cells(size, 12, rng),
        );
        let expected = plain::matrix((&maze).into(), &cells);
        let methods: Vec<_> = (Lean::words(size)..Roomy::words(size))
            .step_by(23)
            .map(|words| {
                let words = &mut vec![RUBBISH; words];
                check_pairs((&maze).into(), &cells, None, words);
                check((&maze).into(), &cells, &expected, None, words)
            })
            .collect();
        assert_eq!(methods[0], Method::Tiles);
        assert_ne!(methods.last(), Some(&Method::Tiles));
    }
}

#[test]
fn a_plan_can_be_filled_in_any_order_and_any_shares() {
    let (size, rng) = (Size::of::<30, 31>(), &mut seeded(6));
    let (maze, cells) = (
        random_maze(size, Topology::Torus, 0.6, rng),
        random_cells(size, 37, rng),
    );
    let (mut words, mut queue) = (ample(size), Queue::<_, 16>::new());
    let mut search = Roomy::new(&mut words, &mut queue);
    for method in [Method::Detours, Method::Hierarchy] {
        search.force(Some(method));
        let plan = search.plan_matrix(&maze, &cells).unwrap();
        let mut scratch = vec![RUBBISH; plan.words()];
        for share in [1, 5, MatrixPlan::BAND, 40] {
            let mut found = vec![Some(Distance::new(7)); 40 * 37];
            for (index, rows) in found.chunks_mut(share * 37).enumerate().rev() {
                plan.fill(index * share, rows, &mut scratch).unwrap();
            }
            let matrix = plan.finish(&mut found).unwrap();
            assert_eq!(matrix.distances(), plain::matrix((&maze).into(), &cells));
        }
        assert!(plan.fill(0, &mut [None; 37], &mut scratch[1..]).is_err());
        assert_eq!(
            plan.finish(&mut []),
            Err(SearchError::ShortOutput { needed: 37 * 37 })
        );
    }
    assert!(
        search
            .matrix(&maze, &[], &mut [])
            .unwrap()
            .distances()
            .is_empty()
    );
    let outside = [Cell::new(Row(30), Col(0))];
    assert!(matches!(
        search.plan_matrix(&maze, &outside),
        Err(SearchError::Outside(_))
    ));
    search.force(Some(Method::Tiles));
    assert_eq!(
        search.plan_matrix(&maze, &cells).err(),
        Some(SearchError::Unsuited(Method::Tiles))
    );
}

#[test]
fn a_small_matrix_names_the_method_of_its_hardest_pair() {
    let size = Size::of::<64, 64>();
    let maze = perfect(size, Topology::Bounded, &mut seeded(9));
    let corners = [Cell::ORIGIN, Cell::new(Row(63), Col(63))];
    assert_eq!(check_matrix((&maze).into(), &corners), Method::Cells);
    assert_eq!(check_matrix((&maze).into(), &corners[..1]), Method::Guided);
}

#[test]
fn routes_survive_the_trimming_of_wide_corridors() {
    let rng = &mut seeded(10);
    for (rows, cols, width) in [(40, 200, 2), (66, 128, 3), (90, 70, 9), (21, 333, 20)] {
        let size = Size::new(rows, cols).unwrap();
        let coarse = Size::new(rows.div_ceil(width), cols.div_ceil(width)).unwrap();
        for open in [0.55, 0.65, 0.8] {
            let blocks = random_grid(coarse, open, rng);
            let is_open =
                |Cell { row, col }| blocks.get(Cell::new(Row(row.0 / width), Col(col.0 / width)));
            let floor = grid_where(size, is_open);
            for topology in TOPOLOGIES {
                let count = 2 + rng.next_u32() as usize % 7;
                check_matrix(
                    Terrain::passable(floor.view(), topology),
                    &random_cells(size, count, rng),
                );
            }
        }
    }
}

#[test]
fn corridors_may_be_longer_than_sixteen_bits_count() {
    const LENGTHS: [u32; 7] = [32_767, 32_768, 65_535, 65_536, 65_600, 65_601, 65_602];
    let size = Size::of::<20, 65_700>();
    let ends = |row: u32| LENGTHS[(row as usize / 2).min(LENGTHS.len() - 1)];
    let is_open = |Cell { row, col }| row.0 % 2 == 0 && col.0 <= ends(row.0);
    let floor = grid_where(size, is_open);
    let rows = (0..size.rows()).step_by(2);
    let pairs = Vec::from_iter(
        rows.clone()
            .map(|row| [0, ends(row)].map(|col| Cell::new(Row(row), Col(col)))),
    );
    let (mut words, mut queue) = (vec![0; Roomy::words(size) / 16], Queue::<_, 16>::new());
    let mut search = Roomy::new(&mut words, &mut queue);
    search.force(Some(Method::Hierarchy));
    let mut found = vec![None; pairs.len()];
    search.distances(&floor, &pairs, &mut found).unwrap();
    assert_eq!(search.method(), Some(Method::Hierarchy));
    assert_eq!(
        found,
        Vec::from_iter(rows.map(|row| Some(Distance::new(ends(row)))))
    );
}

#[test]
fn a_ladder_of_long_rungs_adds_up_past_sixteen_bits() {
    let size = Size::of::<3, 70_001>();
    let is_open = |Cell { row, col }: Cell| row.0 != 1 || col.0 % 7_000 == 0;
    let floor = grid_where(size, is_open);
    let cells = [Cell::ORIGIN, Cell::new(Row(2), Col(70_000))];
    let expected = [0, 70_002, 70_002, 0].map(|moves| Some(Distance::new(moves)));
    let words = &mut vec![RUBBISH; Roomy::words(size) / 8];
    check(
        (&floor).into(),
        &cells,
        &expected,
        Some(Method::Hierarchy),
        words,
    );
}

#[test]
fn a_matrix_is_right_after_sweeps_have_overrun() {
    // The first cell is in the only gap of a long wall. It is near all the others by direct routes,
    // so sweeps look cheap, but routes between those turn back a long way.
    let size = Size::of::<300, 900>();
    let gap = Cell::new(Row(150), Col(0));
    let is_open = |cell: Cell| cell.row != gap.row || cell == gap;
    let floor = grid_where(size, is_open);
    let mut cells = vec![gap];
    cells.extend((0..40).map(|at| Cell::new(Row(at * 37 % 150 * 2 + 1), Col(20 + at * at / 2))));
    let expected = plain::matrix((&floor).into(), &cells);
    check((&floor).into(), &cells, &expected, None, &mut ample(size));
}

#[test]
fn forced_sweeps_fit_the_stated_words_on_a_thin_terrain() {
    let rng = &mut seeded(12);
    for (rows, cols, topology) in [(140, 3, Topology::Bounded), (120, 2, Topology::Torus)] {
        let size = Size::new(rows, cols).unwrap();
        let (maze, cells) = (
            random_maze(size, topology, 0.8, rng),
            random_cells(size, 6, rng),
        );
        let expected = plain::matrix((&maze).into(), &cells);
        let words = &mut vec![RUBBISH; Roomy::words(size)];
        check(
            (&maze).into(),
            &cells,
            &expected,
            Some(Method::Detours),
            words,
        );
    }
}
