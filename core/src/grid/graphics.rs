//! Grids as `embedded-graphics` draw targets and images.
//!
//! A pixel's `x` is a column and its `y` a row. A set cell is [`BinaryColor::On`].

use core::convert::Infallible;

use embedded_graphics::Pixel;
use embedded_graphics::draw_target::DrawTarget;
use embedded_graphics::geometry::{self, Dimensions, OriginDimensions, Point};
use embedded_graphics::image::ImageDrawable;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::primitives::{PointsIter, Rectangle};

use crate::{Cell, Col, Grid, Rect, Row, Size, Word};

/// The cell under `point`. A negative coordinate wraps to one beyond every grid.
fn cell_at(point: Point) -> Cell {
    Cell::new(Row(point.y.cast_unsigned()), Col(point.x.cast_unsigned()))
}

/// The part of `area` inside `bounds`, which start at the origin.
///
/// `Rectangle::intersection` overflows on rectangles that reach past `i32::MAX`.
fn clip(area: &Rectangle, bounds: geometry::Size) -> Rectangle {
    let span = |start: i32, len: u32, side: u32| {
        let clamp = |at: i64| at.max(0).min(side.into());
        let (first, end) = (
            clamp(start.into()),
            clamp(i64::from(start) + i64::from(len)),
        );
        (first as i32, (end - first) as u32)
    };
    let (x, width) = span(area.top_left.x, area.size.width, bounds.width);
    let (y, height) = span(area.top_left.y, area.size.height, bounds.height);
    Rectangle::new(Point::new(x, y), geometry::Size::new(width, height))
}

impl<S> OriginDimensions for Grid<S> {
    fn size(&self) -> geometry::Size {
        let size = Grid::size(self);
        geometry::Size::new(size.cols(), size.rows())
    }
}

/// Shapes and text drawn on a grid set and clear its cells. What falls outside is clipped.
///
/// ```
/// use embedded_graphics::pixelcolor::BinaryColor;
/// use embedded_graphics::prelude::{Drawable, Point, Primitive};
/// use embedded_graphics::primitives::{Line, PrimitiveStyle};
/// use grelha_core::{Grid, Size, grid};
///
/// const SIZE: Size = Size::of::<3, 4>();
/// let mut canvas = Grid::new(SIZE, [0; SIZE.words()])?;
/// Line::new(Point::new(0, 0), Point::new(9, 9))
///     .into_styled(PrimitiveStyle::with_stroke(BinaryColor::On, 1))
///     .draw(&mut canvas)?;
/// assert_eq!(canvas, grid!('*'; "*...", ".*..", "..*."));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
impl<S: AsRef<[Word]> + AsMut<[Word]>> DrawTarget for Grid<S> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        for Pixel(point, color) in pixels {
            // A draw target must ignore the pixels outside it.
            let _ = self.set(cell_at(point), color.is_on());
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: BinaryColor) -> Result<(), Infallible> {
        let area = clip(area, self.bounding_box().size);
        if let Ok(size) = Size::new(area.size.height, area.size.width) {
            self.fill_rect(Rect::new(cell_at(area.top_left), size), color.is_on());
        }
        Ok(())
    }

    fn clear(&mut self, color: BinaryColor) -> Result<(), Infallible> {
        self.fill(color.is_on());
        Ok(())
    }
}

/// A grid goes to any display as an image, one pixel a cell.
///
/// ```
/// use embedded_graphics::image::Image;
/// use embedded_graphics::mock_display::MockDisplay;
/// use embedded_graphics::prelude::{Drawable, Point};
/// use grelha_core::grid;
///
/// let mut display = MockDisplay::new();
/// Image::new(&grid!('*'; "**.", ".**"), Point::new(1, 0)).draw(&mut display)?;
/// display.assert_pattern(&[" ##.", " .##"]);
/// # Ok::<(), core::convert::Infallible>(())
/// ```
impl<S: AsRef<[Word]>> ImageDrawable for Grid<S> {
    type Color = BinaryColor;

    fn draw<D>(&self, target: &mut D) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = BinaryColor>,
    {
        self.draw_sub_image(target, &self.bounding_box())
    }

    fn draw_sub_image<D>(&self, target: &mut D, area: &Rectangle) -> Result<(), D::Error>
    where
        D: DrawTarget<Color = BinaryColor>,
    {
        // As with the crate's own images, an area that is not wholly inside draws nothing.
        if clip(area, self.bounding_box().size) != *area {
            return Ok(());
        }
        target.fill_contiguous(
            &Rectangle::new(Point::zero(), area.size),
            area.points().map(|point| self.get(cell_at(point)).into()),
        )
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::Drawable;
    use embedded_graphics::image::{Image, ImageDrawableExt};
    use embedded_graphics::mock_display::MockDisplay;
    use rand_core::Rng;

    use super::*;
    use crate::grid;
    use crate::samples::{blank_grid, random_grid, seeded, sizes};

    fn rectangle(x: i32, y: i32, width: u32, height: u32) -> Rectangle {
        Rectangle::new(Point::new(x, y), geometry::Size::new(width, height))
    }

    #[test]
    fn a_solid_fill_is_its_pixels_one_by_one() {
        let mut rng = seeded(1);
        for size in sizes() {
            let mut filled = random_grid(size, 0.5, &mut rng);
            let mut plotted = filled.clone();
            for round in 0..12 {
                let [x, y, width, height] = [size.cols(), size.rows(), size.cols(), size.rows()]
                    .map(|side| rng.next_u32() % (side + 6));
                let area = rectangle(x as i32 - 3, y as i32 - 3, width, height);
                let color = BinaryColor::from(round % 2 == 0);
                let Ok(()) = filled.fill_solid(&area, color);
                let Ok(()) = plotted.draw_iter(area.points().map(|point| Pixel(point, color)));
                assert_eq!(filled, plotted, "{area:?}");
            }
        }
    }

    #[test]
    fn rectangles_at_the_ends_of_the_plane_are_clipped() {
        let mut canvas = blank_grid(Size::of::<2, 3>());
        for area in [
            rectangle(i32::MAX, i32::MAX, u32::MAX, u32::MAX),
            rectangle(i32::MIN, 1, u32::MAX, u32::MAX),
        ] {
            let Ok(()) = canvas.fill_solid(&area, BinaryColor::On);
        }
        assert_eq!(canvas, grid!('*'; "...", "***"));
    }

    #[test]
    fn a_grid_drawn_on_a_grid_is_a_copy() {
        let mut rng = seeded(2);
        for size in sizes() {
            let original = random_grid(size, 0.5, &mut rng);
            let mut copy = blank_grid(size);
            let Ok(()) = copy.clear(BinaryColor::On);
            let Ok(()) = Image::new(&original, Point::zero()).draw(&mut copy);
            assert_eq!(copy, original);
        }
    }

    #[test]
    fn a_sub_image_is_drawn_from_its_own_corner() {
        let picture = grid!('*'; "....", ".**.", "..**");
        let mut display = MockDisplay::new();
        let part = picture.sub_image(&rectangle(1, 1, 9, 9));
        let Ok(()) = Image::new(&part, Point::zero()).draw(&mut display);
        let Ok(()) = picture.draw_sub_image(&mut display, &rectangle(-1, 0, 3, 3));
        display.assert_pattern(&["##.", ".##"]);
    }
}
