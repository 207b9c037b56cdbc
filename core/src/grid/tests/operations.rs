use super::*;
use crate::samples::random_cell;
use crate::{Heading, Shape, SizeMismatch};

type Owned = Grid<Vec<Word>>;

#[test]
fn sets_combine_cell_by_cell() {
    type Combine = fn(&mut Owned, &Owned) -> Result<(), SizeMismatch>;
    // Each rule's results for two clear cells, theirs alone, ours alone, and both.
    let rules: [(Combine, [u8; 4]); 5] = [
        (Owned::copy_from, [0, 1, 0, 1]),
        (Owned::and, [0, 0, 0, 1]),
        (Owned::or, [0, 1, 1, 1]),
        (Owned::xor, [0, 1, 1, 0]),
        (Owned::and_not, [0, 0, 1, 0]),
    ];
    let mut rng = seeded(1);
    for (size, (combine, table)) in sizes().flat_map(|size| rules.map(|rule| (size, rule))) {
        let [mut ours, theirs] = [(); 2].map(|()| random_grid(size, 0.5, &mut rng));
        let case = |cell| 2 * usize::from(ours.get(cell)) + usize::from(theirs.get(cell));
        let expected = painted(size, |cell| table[case(cell)] == 1);
        let stranger = blank_grid(Size::of::<5, 5>());
        assert_eq!(combine(&mut ours, &stranger), Err(SizeMismatch));
        combine(&mut ours, &theirs).unwrap();
        assert_eq!(ours, expected);
    }
}

#[test]
fn rectangles_are_filled_counted_and_searched() {
    let mut rng = seeded(2);
    for size in sizes() {
        for value in [true, false].repeat(5) {
            let mut grid = random_grid(size, 0.5, &mut rng);
            let part = random_rect(size, &mut rng);
            let inside: Vec<Cell> = grid.ones().filter(|&cell| part.contains(cell)).collect();
            assert_eq!(grid.ones_in(part).collect::<Vec<_>>(), inside);
            assert_eq!(grid.count_in(part), inside.len());
            let expected = painted(size, |cell| match part.contains(cell) {
                true => value,
                false => grid.get(cell),
            });
            grid.fill_rect(part, value);
            assert_eq!(grid, expected, "{part}");
        }
    }
}

#[test]
fn rectangles_are_copied_at_any_offset() {
    let mut rng = seeded(3);
    let sizes: Vec<Size> = sizes().collect();
    for _ in 0..2000 {
        let [from, size] = [(); 2].map(|()| sizes[rng.next_u32() as usize % sizes.len()]);
        let [source, before] = [from, size].map(|size| random_grid(size, 0.5, &mut rng));
        let (part, to) = (random_rect(from, &mut rng), random_offset(size, &mut rng));
        let expected = |rule: fn(bool, bool) -> bool| {
            painted(size, |cell| match landing(&source, part, to, cell) {
                Some(theirs) => rule(before.get(cell), theirs),
                None => before.get(cell),
            })
        };
        let (mut copied, mut blended) = (before.clone(), before.clone());
        copied.copy_rect(&source, part, to);
        blended.blend_rect(&source, part, to, |ours, theirs| !(ours ^ theirs));
        assert_eq!(copied, expected(|_, theirs| theirs), "{part} to {to}");
        assert_eq!(blended, expected(|ours, theirs| ours == theirs));
    }
}

#[test]
fn bounds_touch_the_outermost_cells() {
    let mut rng = seeded(4);
    for size in sizes() {
        let mut grid = blank_grid(size);
        assert_eq!(grid.bounds(), None);
        for _ in 0..6 {
            grid.set(random_cell(size, &mut rng), true).unwrap();
            let extent = |along: fn(Cell) -> u32| {
                let first = grid.ones().map(along).min().unwrap();
                (first, grid.ones().map(along).max().unwrap() + 1 - first)
            };
            let ((top, rows), (left, cols)) = (extent(|at| at.row.0), extent(|at| at.col.0));
            let (corner, size) = (Cell::new(Row(top), Col(left)), Size::new(rows, cols));
            assert_eq!(grid.bounds(), Some(Rect::new(corner, size.unwrap())));
        }
    }
}

#[test]
fn a_shift_is_a_copy_onto_a_blank_grid() {
    let mut rng = seeded(5);
    for size in sizes().flat_map(|size| [size; 20]) {
        let mut grid = random_grid(size, 0.5, &mut rng);
        let by = random_offset(size, &mut rng);
        let expected = painted(size, |at| landing(&grid, size.into(), by, at) == Some(true));
        grid.shift(by);
        assert_eq!(grid, expected, "{by}");
    }
}

#[test]
fn flips_and_turns_move_each_cell() {
    let mut rng = seeded(6);
    let large = [Size::of::<64, 64>(), Size::of::<131, 70>()];
    for size in sizes()
        .chain(large)
        .flat_map(|size| [size, size.transposed()])
    {
        let grid = random_grid(size, 0.3, &mut rng);
        let at = |row, col| grid.get(Cell::new(Row(row), Col(col)));
        let (bottom, right) = (size.rows() - 1, size.cols() - 1);
        let check = |result: &Owned, source: &dyn Fn(u32, u32) -> bool| {
            let expected = painted(result.size(), |cell| source(cell.row.0, cell.col.0));
            assert_eq!(*result, expected);
        };

        let mut upright = grid.clone();
        upright.flip_left_to_right();
        check(&upright, &|row, col| at(row, right - col));
        grid.turn_into(Heading::South, &mut upright).unwrap();
        check(&upright, &|row, col| at(bottom - row, right - col));
        grid.turn_into(Heading::North, &mut upright).unwrap();
        upright.flip_top_to_bottom();
        check(&upright, &|row, col| at(bottom - row, col));

        let mut lying = random_grid(size.transposed(), 0.5, &mut rng);
        grid.transpose_into(&mut lying).unwrap();
        check(&lying, &|row, col| at(col, row));
        grid.turn_into(Heading::East, &mut lying).unwrap();
        check(&lying, &|row, col| at(bottom - col, row));
        grid.turn_into(Heading::West, &mut lying).unwrap();
        check(&lying, &|row, col| at(col, right - row));
        let is_square = size.rows() == size.cols();
        assert_eq!(grid.transpose_into(&mut upright).is_ok(), is_square);
    }
}

fn is_within(shape: Shape, one: Cell, other: Cell) -> bool {
    let rows = u64::from(one.row.0.abs_diff(other.row.0));
    let cols = u64::from(one.col.0.abs_diff(other.col.0));
    match shape {
        Shape::Square(radius) => rows.max(cols) <= radius.into(),
        Shape::Diamond(radius) => rows + cols <= radius.into(),
        Shape::Disc(radius) => rows * rows + cols * cols <= u64::from(radius).pow(2),
        Shape::DiscSquared(limit) => rows * rows + cols * cols <= limit,
    }
}

#[track_caller]
fn assert_grows_as_its_twin(size: Size, shape: Shape, seeds: u32, rng: &mut impl Rng) {
    let seeds: Vec<Cell> = (0..seeds).map(|_| random_cell(size, rng)).collect();
    let mut source = painted(size, |cell| seeds.contains(&cell));
    let is_near = |cell| seeds.iter().any(|&seed| is_within(shape, seed, cell));
    let mut result = random_grid(size, 0.5, rng);

    source.grow_into(shape, &mut result).unwrap();
    assert_eq!(result, painted(size, is_near), "{shape:?} {seeds:?}");
    let free = random_grid(size, 0.5, rng);
    free.border_into(&source, shape, &mut result).unwrap();
    assert_eq!(result, painted(size, |at| free.get(at) && is_near(at)));
    source.invert();
    source.shrink_into(shape, &mut result).unwrap();
    assert_eq!(result, painted(size, |at| !is_near(at)), "{shape:?}");
}

#[test]
fn growing_and_shrinking_reach_as_far_as_the_shape() {
    let mut rng = seeded(7);
    for size in sizes() {
        for radius in [0, 1, 2, 3, 6, 8 + rng.next_u32() % 120, u32::MAX] {
            let squared = u64::from(radius).pow(2) + u64::from(rng.next_u32() % 9);
            let whole = [Shape::Square, Shape::Diamond, Shape::Disc].map(|shape| shape(radius));
            for shape in whole.into_iter().chain([Shape::DiscSquared(squared)]) {
                assert_grows_as_its_twin(size, shape, rng.next_u32() % 4, &mut rng);
            }
        }
    }
}

#[test]
fn growing_crosses_bands_and_long_rows() {
    let mut rng = seeded(8);
    for (size, shape, seeds) in [
        (Size::of::<2500, 9>(), Shape::Disc(60), 20),
        (Size::of::<2500, 9>(), Shape::Diamond(1100), 1),
        (Size::of::<80, 1100>(), Shape::Disc(25), 20),
        (Size::of::<2, 140_000>(), Shape::Disc(66_000), 1),
    ] {
        assert_grows_as_its_twin(size, shape, seeds, &mut rng);
    }
}

#[test]
fn growing_into_another_size_changes_nothing() {
    let (wide, tall) = (grid!('*'; "**"), grid!('*'; "*", "*"));
    let (mut target, shape) = (blank_grid(wide.size()), Shape::Square(1));
    assert_eq!(tall.grow_into(shape, &mut target), Err(SizeMismatch));
    assert_eq!(tall.shrink_into(shape, &mut target), Err(SizeMismatch));
    assert_eq!(
        tall.border_into(&wide, shape, &mut target),
        Err(SizeMismatch)
    );
    assert_eq!(target.count(), 0);
}
