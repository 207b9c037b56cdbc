//! On the OLED: a turtle draws, a pattern's matches light up, and a BFS wave crosses a maze.
//!
//! The drawing, the pattern and the maze's walls are all grids, sent to the display as images.

#![no_std]
#![no_main]

use core::convert::Infallible;

use embedded_graphics::geometry;
use embedded_graphics::image::Image;
use embedded_graphics::pixelcolor::{BinaryColor, Gray4};
use embedded_graphics::prelude::{DrawTarget, Drawable, GrayColor, OriginDimensions, Pixel, Point};
use embedded_graphics::primitives::Rectangle;
use firmware::board::{self, oled::Oled};
use firmware::{Fault, meter, say, seeded};
use grelha_core::search::{Lean, Search};
use grelha_core::turtle::{Instruction, Turtle};
use grelha_core::{Cell, Col, Grid, GridRef, Heading, Queue, Row, Size, Topology, mazes, pattern};

/// Pixels from one line of the curve, or one wall of the maze, to the next.
const PITCH: u32 = 4;
/// Each half of the display.
const PANEL: Size = Size::of::<61, 61>();
const MOTIF: Size = Size::of::<13, 13>();
const MAZE: Size = Size::of::<15, 15>();
const LEFT: Point = Point::new(1, 1);
const RIGHT: Point = Point::new(66, 1);

firmware::start!(run);

fn run() -> Result<(), Fault> {
    let mut oled = Oled::start();
    draw_and_match(&mut oled)?;
    cross_maze(&mut oled)?;
    say!("Done. Press a key to leave.");
    board::read();
    Ok(())
}

/// The turtle draws a Hilbert curve. Then a smaller one lights up wherever it occurs in it.
fn draw_and_match(oled: &mut Oled) -> Result<(), Fault> {
    let mut paper = Grid::new(PANEL, [0; PANEL.words()])?;
    let (mut turtle, mut obeyed) = (Turtle::START, 0u32);
    hilbert(4, &mut |instruction| {
        turtle.obey(instruction, paper.view_mut());
        obeyed += 1;
        if obeyed.is_multiple_of(16) {
            stamp(oled, paper.view(), LEFT, Gray4::new(7));
            next_frame(oled);
        }
    });
    stamp(oled, paper.view(), LEFT, Gray4::new(7));

    let mut motif = Grid::new(MOTIF, [0; MOTIF.words()])?;
    let mut turtle = Turtle::START;
    hilbert(2, &mut |instruction| {
        turtle.obey(instruction, motif.view_mut())
    });
    for cell in pattern::all(paper.view(), motif.view()) {
        let corner = LEFT + point(cell);
        oled.fill_solid(
            &Rectangle::new(corner, OriginDimensions::size(&motif)),
            Gray4::new(3),
        )?;
        stamp(oled, motif.view(), corner, Gray4::WHITE);
        next_frame(oled);
    }
    Ok(())
}

fn hilbert(order: u32, obey: &mut dyn FnMut(Instruction)) {
    use Instruction::{Forward, Left, PenDown, Right};

    fn curve(order: u32, [out, back]: [Instruction; 2], obey: &mut dyn FnMut(Instruction)) {
        let Some(order) = order.checked_sub(1) else {
            return;
        };
        let quarters: [(&[Instruction], _); 4] = [
            (&[out], [back, out]),
            (&[Forward(PITCH), back], [out, back]),
            (&[Forward(PITCH)], [out, back]),
            (&[back, Forward(PITCH)], [back, out]),
        ];
        for (approach, turns) in quarters {
            approach.iter().copied().for_each(&mut *obey);
            curve(order, turns, obey);
        }
        obey(out);
    }

    obey(PenDown);
    curve(order, [Right, Left], obey);
}

/// A wave spreads from one corner, brighter as it goes, until it reaches the opposite one.
fn cross_maze(oled: &mut Oled) -> Result<(), Fault> {
    let (rng, scratch) = (&mut seeded(3), &mut [0; mazes::perfect_words(MAZE)]);
    let mut maze = mazes::perfect(
        MAZE,
        Topology::Bounded,
        [[0; MAZE.words()]; 2],
        scratch,
        rng,
    )?;
    mazes::braid(&mut maze, rng);

    let mut walls = Grid::new(PANEL, [0; PANEL.words()])?;
    walls.fill(true);
    for cell in MAZE.cells() {
        let open = |heading| u32::from(maze.is_open(cell, heading));
        for (width, height) in [(open(Heading::East), 0), (0, open(Heading::South))] {
            let floor = geometry::Size::new(PITCH - 1 + width, PITCH - 1 + height);
            walls.fill_solid(&Rectangle::new(floor_of(cell), floor), BinaryColor::Off)?;
        }
    }

    let mut words = [0; Lean::words(MAZE)];
    let mut queue = Queue::<_, 32>::new();
    let mut search = Lean::new(&mut words, &mut queue);
    let goal = Cell::new(Row(MAZE.rows() - 1), Col(MAZE.cols() - 1));
    let length = search
        .distance(&maze, Cell::ORIGIN, goal)?
        .ok_or(Fault("no route"))?;
    let mut wave = search.wave(&maze, &[Cell::ORIGIN])?;
    for moves in 0..=length.moves() {
        let grey = Gray4::new((2 + 8 * moves / length.moves()) as u8);
        wave.advance(|cell| {
            let floor = Rectangle::new(RIGHT + floor_of(cell), geometry::Size::new_equal(PITCH));
            let Ok(()) = oled.fill_solid(&floor, grey);
        });
        stamp(oled, walls.view(), RIGHT, Gray4::WHITE);
        next_frame(oled);
    }
    Ok(())
}

fn point(cell: Cell) -> Point {
    Point::new(cell.col.0 as i32, cell.row.0 as i32)
}

/// The top left pixel inside the walls of a maze's cell.
fn floor_of(cell: Cell) -> Point {
    point(cell) * PITCH as i32 + Point::new(1, 1)
}

fn next_frame(oled: &Oled) {
    oled.show();
    meter::spin(2_000_000);
}

/// Draws the set cells of `grid` in `grey`, and leaves the other pixels as they are.
fn stamp(oled: &mut Oled, grid: GridRef<'_>, corner: Point, grey: Gray4) {
    let Ok(()) = Image::new(&grid, corner).draw(&mut Ink { oled, grey });
}

/// The display, as a two-colour target.
struct Ink<'a> {
    oled: &'a mut Oled,
    grey: Gray4,
}

impl OriginDimensions for Ink<'_> {
    fn size(&self) -> geometry::Size {
        self.oled.size()
    }
}

impl DrawTarget for Ink<'_> {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<BinaryColor>>,
    {
        let inked = pixels.into_iter().filter(|Pixel(_, color)| color.is_on());
        self.oled
            .draw_iter(inked.map(|Pixel(at, _)| Pixel(at, self.grey)))
    }
}
