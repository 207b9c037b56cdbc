//! Making a grid, and getting cells in and out.

use grelha_core::{Grid, GridRef, Offset, PixelOrder, Size, Word};

use crate::arguments::{Arguments, Handle, Lent, call};
use crate::result::*;
use crate::values::{grelha_cell, grelha_rect, grelha_word};

/// A handle to a grid of one bit a cell. To searches and to sight, a set cell is floor.
#[repr(C)]
pub struct grelha_grid {
    opaque: [usize; 6],
}

/// `GRELHA_ROWS_HIGH_BIT_FIRST`, `GRELHA_ROWS_LOW_BIT_FIRST` or `GRELHA_PAGES`.
pub type grelha_pixel_order = u8;
/// Pixel order: rows padded to a byte, the leftmost pixel in the highest bit, as in PBM.
pub const GRELHA_ROWS_HIGH_BIT_FIRST: grelha_pixel_order = 0;
/// Pixel order: rows padded to a byte, the leftmost pixel in the lowest bit, as in XBM.
pub const GRELHA_ROWS_LOW_BIT_FIRST: grelha_pixel_order = 1;
/// Pixel order: pages of eight rows, a byte a column, the top in the lowest bit, as on an SSD1306.
pub const GRELHA_PAGES: grelha_pixel_order = 2;

/// A grid over exactly its own words, so that the rest of their array may serve for something else.
type LentGrid = Grid<Lent<Word>>;

impl Handle for grelha_grid {
    type Value = LentGrid;
    const TAG: [u8; 4] = *b"grid";
}

impl<'call> Arguments<'call> {
    /// A grid to read.
    pub(crate) fn grid(&mut self, grid: *const grelha_grid) -> Outcome<GridRef<'call>> {
        let grid = self.handle(grid)?;
        self.borrow(&grid.into_storage())?;
        Ok(grid.view())
    }

    /// A grid to change.
    pub(crate) fn grid_mut(&mut self, grid: *mut grelha_grid) -> Outcome<LentGrid> {
        let grid = *self.handle(grid)?;
        self.borrow_mut(&grid.into_storage())?;
        Ok(grid)
    }

    fn wrap(&mut self, size: Size, words: Lent<Word>) -> Outcome<LentGrid> {
        let [words, _] = words.split(size.words())?;
        self.borrow(&words)?;
        Ok(Grid::from_words(size, words)?)
    }
}

fn pixel_order(code: grelha_pixel_order) -> Outcome<PixelOrder> {
    match code {
        GRELHA_ROWS_HIGH_BIT_FIRST => Ok(PixelOrder::RowsHighBitFirst),
        GRELHA_ROWS_LOW_BIT_FIRST => Ok(PixelOrder::RowsLowBitFirst),
        GRELHA_PAGES => Ok(PixelOrder::Pages),
        _ => Err(GRELHA_BAD_VALUE),
    }
}

/// Sets up a grid with no cell set, in `GRELHA_GRID_WORDS(rows, cols)` words.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_init(
    grid: *mut grelha_grid,
    rows: u32,
    cols: u32,
    words: *mut grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(grid, |arguments| {
            let size = Size::new(rows, cols)?;
            let [words, _] = Lent::new(words, word_count).split(size.words())?;
            arguments.borrow_mut(&words)?;
            Ok(Grid::new(size, words)?)
        })
    })
}

/// Sets up the grid that `words` already hold, such as a map kept across a reset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_wrap(
    grid: *mut grelha_grid,
    rows: u32,
    cols: u32,
    words: *mut grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(grid, |arguments| {
            arguments.wrap(Size::new(rows, cols)?, Lent::new(words, word_count))
        })
    })
}

/// The same for words in flash. A call that would change them gives `GRELHA_READ_ONLY`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_wrap_const(
    grid: *mut grelha_grid,
    rows: u32,
    cols: u32,
    words: *const grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(grid, |arguments| {
            arguments.wrap(Size::new(rows, cols)?, Lent::constant(words, word_count))
        })
    })
}

/// Gives whether `cell` is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_get(
    grid: *const grelha_grid,
    cell: grelha_cell,
    is_set: *mut bool,
) -> grelha_result {
    call(|arguments| {
        let grid = arguments.grid(grid)?;
        grid.size().index(cell.into())?;
        arguments.output(is_set)?.write(grid.get(cell.into()));
        Ok(())
    })
}

/// Sets or clears `cell`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_set(
    grid: *mut grelha_grid,
    cell: grelha_cell,
    value: bool,
) -> grelha_result {
    call(|arguments| Ok(arguments.grid_mut(grid)?.set(cell.into(), value)?))
}

/// From a byte a cell, row after row: sets the cells whose byte is from `least` to `most`, and
/// clears the rest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_from_bytes(
    grid: *mut grelha_grid,
    bytes: *const u8,
    byte_count: usize,
    least: u8,
    most: u8,
) -> grelha_result {
    call(|arguments| {
        let (grid, bytes) = (
            arguments.grid_mut(grid)?,
            arguments.slice(bytes, byte_count)?,
        );
        let span = most.checked_sub(least).ok_or(GRELHA_BAD_VALUE)?;
        let passes = move |byte: u8| byte.wrapping_sub(least) <= span;
        Grid::from_slice(grid.size(), grid.into_storage(), bytes, passes)?;
        Ok(())
    })
}

/// Replaces every cell with the pixel of a 1-bit framebuffer of the same size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_load(
    grid: *mut grelha_grid,
    pixels: *const u8,
    byte_count: usize,
    order: grelha_pixel_order,
) -> grelha_result {
    call(|arguments| {
        let pixels = arguments.slice(pixels, byte_count)?;
        Ok(arguments
            .grid_mut(grid)?
            .load(pixels, pixel_order(order)?)?)
    })
}

/// Writes every cell to a 1-bit framebuffer of the same size.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_store(
    grid: *const grelha_grid,
    pixels: *mut u8,
    byte_count: usize,
    order: grelha_pixel_order,
) -> grelha_result {
    call(|arguments| {
        let pixels = arguments.slice_mut(pixels, byte_count)?;
        Ok(arguments.grid(grid)?.store(pixels, pixel_order(order)?)?)
    })
}

/// Writes `part` of the grid at row `top` and column `left` of a framebuffer of `rows` by `cols`
/// pixels, and changes no other pixel. What lies off the screen is left out.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_grid_store_rect(
    grid: *const grelha_grid,
    part: *const grelha_rect,
    pixels: *mut u8,
    byte_count: usize,
    order: grelha_pixel_order,
    rows: u32,
    cols: u32,
    top: i32,
    left: i32,
) -> grelha_result {
    call(|arguments| {
        let grid = arguments.grid(grid)?;
        let part = arguments.part(part, grid.size())?;
        let pixels = arguments.slice_mut(pixels, byte_count)?;
        let (screen, to) = (
            Size::new(rows, cols)?,
            Offset {
                down: top,
                right: left,
            },
        );
        Ok(grid.store_rect(part, pixels, pixel_order(order)?, screen, to)?)
    })
}
