use super::*;
use crate::samples::random_maze;
use crate::{GridRef, Maze, PixelOrder, Topology, WordsError};

const ORDERS: [PixelOrder; 3] = [
    PixelOrder::RowsHighBitFirst,
    PixelOrder::RowsLowBitFirst,
    PixelOrder::Pages,
];

/// The byte of a framebuffer that holds `cell`, and its bit there.
fn place(size: Size, order: PixelOrder, cell: Cell) -> (usize, u8) {
    let (row, col) = (cell.row.0 as usize, cell.col.0 as usize);
    match order {
        PixelOrder::RowsHighBitFirst => (row * size.row_bytes() + col / 8, 0x80 >> (col % 8)),
        PixelOrder::RowsLowBitFirst => (row * size.row_bytes() + col / 8, 1 << (col % 8)),
        PixelOrder::Pages => (row / 8 * size.cols() as usize + col, 1 << (row % 8)),
    }
}

fn plot(pixels: &mut [u8], (byte, bit): (usize, u8), value: bool) {
    pixels[byte] = pixels[byte] & !bit | if value { bit } else { 0 };
}

fn noise(len: usize, rng: &mut impl Rng) -> Vec<u8> {
    let mut bytes = vec![0; len];
    rng.fill_bytes(&mut bytes);
    bytes
}

#[test]
fn framebuffers_load_and_store_pixel_for_pixel() {
    let mut rng = seeded(2);
    for (size, order) in sizes().flat_map(|size| ORDERS.map(|order| (size, order))) {
        let mut pixels = noise(order.bytes(size) + 1, &mut rng);
        let mut grid = random_grid(size, 0.5, &mut rng);
        assert_eq!(grid.load(&pixels[2..], order), Err(NoRoom));
        grid.load(&pixels, order).unwrap();
        let lit = |(byte, bit): (usize, u8)| pixels[byte] & bit != 0;
        assert_eq!(grid, painted(size, |cell| lit(place(size, order, cell))));

        let grid = random_grid(size, 0.5, &mut rng);
        let mut expected = pixels.clone();
        expected[..order.bytes(size)].fill(0);
        for cell in grid.ones() {
            plot(&mut expected, place(size, order, cell), true);
        }
        assert_eq!(grid.store(&mut pixels[2..], order), Err(NoRoom));
        grid.store(&mut pixels, order).unwrap();
        assert_eq!(pixels, expected, "{order:?} {grid:?}");
    }
}

#[test]
fn storing_a_part_changes_no_other_pixel() {
    let mut rng = seeded(3);
    let sizes: Vec<Size> = sizes().collect();
    for order in ORDERS.repeat(500) {
        let [size, screen] = [(); 2].map(|()| sizes[rng.next_u32() as usize % sizes.len()]);
        let grid = random_grid(size, 0.5, &mut rng);
        let (part, to) = (random_rect(size, &mut rng), random_offset(screen, &mut rng));
        let mut pixels = noise(order.bytes(screen), &mut rng);
        let mut expected = pixels.clone();
        for cell in screen.cells() {
            if let Some(value) = landing(&grid, part, to, cell) {
                plot(&mut expected, place(screen, order, cell), value);
            }
        }
        let short = grid.store_rect(part, &mut pixels[1..], order, screen, to);
        assert_eq!(short, Err(NoRoom));
        (grid.store_rect(part, &mut pixels, order, screen, to)).unwrap();
        assert_eq!(pixels, expected, "{order:?}: {part} to {to} of {screen}");
    }
}

#[test]
fn words_are_laid_out_as_promised_and_wrap_again() {
    let mut rng = seeded(4);
    for size in sizes() {
        let grid = random_grid(size, 0.5, &mut rng);
        let mut words = vec![0; size.words()];
        for Cell { row, col } in grid.ones() {
            let index = row.0 * size.cols().div_ceil(Word::BITS) + col.0 / Word::BITS;
            words[index as usize] |= 1 << (col.0 % Word::BITS);
        }
        assert_eq!(grid.words(), words);
        assert_eq!(Grid::from_words(size, &words).unwrap(), grid);
        assert_eq!(GridRef::const_from_words(size, &words).unwrap(), grid);
        let short = &grid.words()[..size.words() - 1];
        assert_eq!(Grid::from_words(size, short), Err(WordsError::TooFew));
        if size.cols() % Word::BITS != 0 {
            *words.last_mut().unwrap() |= 1 << (size.cols() % Word::BITS);
            let damage = WordsError::Padding(Row(size.rows() - 1));
            assert_eq!(Grid::from_words(size, &words), Err(damage));
            assert_eq!(GridRef::const_from_words(size, &words), None);
        }
    }
}

#[test]
fn functions_and_slices_fill_every_word() {
    let mut rng = seeded(5);
    for size in sizes() {
        let bytes = noise(size.area(), &mut rng);
        let test = |cell| bytes[size.index(cell).unwrap()] > 99;
        let dirty = |short| vec![Word::MAX; size.words() - short];
        let from_slice = |words, bytes| Grid::from_slice(size, words, bytes, |byte| byte > 99);
        assert_eq!(Grid::from_fn(size, dirty(0), test), Ok(painted(size, test)));
        assert_eq!(from_slice(dirty(0), &bytes), Ok(painted(size, test)));
        assert_eq!(Grid::from_fn(size, dirty(1), test), Err(NoRoom));
        assert_eq!(from_slice(dirty(1), &bytes), Err(NoRoom));
        assert_eq!(from_slice(dirty(0), &bytes[1..]), Err(NoRoom));
    }
}

#[test]
fn every_way_to_make_a_maze_agrees() {
    const ROOM: usize = 100;
    let (mut rng, torus) = (seeded(6), Topology::Torus);
    for size in sizes() {
        let stores = [[0; ROOM]; 2];
        let open = Maze::<[Word; ROOM]>::const_open(size, torus).unwrap();
        let walled = Maze::<[Word; ROOM]>::const_walled(size, torus).unwrap();
        assert_eq!(
            open.words(),
            Maze::open(size, torus, stores).unwrap().words()
        );
        assert_eq!(
            walled.words(),
            Maze::walled(size, torus, stores).unwrap().words()
        );

        let maze = random_maze(size, torus, 0.5, &mut rng);
        let copy = Maze::from_fn(size, torus, stores, |cell, way| maze.is_open(cell, way));
        let kept = Maze::from_words(size, torus, copy.unwrap().into_storage());
        assert_eq!(kept.unwrap().words(), maze.words());
    }
    assert!(Maze::<[Word; 1]>::const_open(Size::of::<2, 1>(), torus).is_none());
    assert!(Maze::const_from_planes(grid!('*'; "*"), grid!('*'; "**"), torus).is_none());
}
