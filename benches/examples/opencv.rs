//! grelha's side of `benches/opencv/compare`, which runs it.
//!
//! It reads a grid from stdin, as rows with the lowest bit first. It writes the seconds of the
//! job's fastest run, as a little-endian `f64`, and then the answer.

use std::error::Error;
use std::io::{self, Read, Write};
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use grelha_benches::Clock;
use grelha_core::search::{Roomy, Search};
use grelha_core::{Grid, PixelOrder, Queue, Shape, Size, Word, masked};

const BUDGET: Duration = Duration::from_millis(200);
const ORDER: PixelOrder = PixelOrder::RowsLowBitFirst;

type Plane = Grid<Vec<Word>>;
type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Arguments {
    rows: u32,
    cols: u32,
    #[command(subcommand)]
    job: Job,
}

#[derive(Subcommand)]
enum Job {
    Grow { outline: Outline, radius: u32 },
    Shrink { outline: Outline, radius: u32 },
    Transpose,
    Corners,
    Components,
}

#[derive(Clone, Copy, ValueEnum)]
enum Outline {
    Square,
    Diamond,
    Disc,
}

impl Outline {
    fn of(self, radius: u32) -> Shape {
        match self {
            Self::Square => Shape::Square(radius),
            Self::Diamond => Shape::Diamond(radius),
            Self::Disc => Shape::Disc(radius),
        }
    }
}

fn main() -> Outcome<()> {
    let Arguments { rows, cols, job } = Arguments::parse();
    let size = Size::new(rows, cols)?;
    let (mut grid, mut pixels) = (blank(size)?, Vec::new());
    io::stdin().read_to_end(&mut pixels)?;
    grid.load(&pixels, ORDER)?;

    let (time, answer) = match job {
        Job::Grow { outline, radius } => {
            drawn(size, |out| grid.grow_into(outline.of(radius), out))?
        }
        Job::Shrink { outline, radius } => {
            drawn(size, |out| grid.shrink_into(outline.of(radius), out))?
        }
        Job::Transpose => drawn(size.transposed(), |out| grid.transpose_into(out))?,
        Job::Corners => {
            let corner = std::hint::black_box(masked!('*', '?'; "..?", ".**", "?**"));
            let count = || corner.count(grid.view()) as u64;
            (
                Clock::Wall.best(BUDGET, count),
                count().to_le_bytes().into(),
            )
        }
        Job::Components => labelled(&grid)?,
    };
    let reply = [&time.as_secs_f64().to_le_bytes()[..], &answer].concat();
    Ok(io::stdout().write_all(&reply)?)
}

fn blank(size: Size) -> Outcome<Plane> {
    Ok(Grid::new(size, vec![0; size.words()])?)
}

/// Times the labelling of components, and gives a `u32` a cell: 0 if it is clear, or its label from 1.
fn labelled(grid: &Plane) -> Outcome<(Duration, Vec<u8>)> {
    let (mut queue, mut labels) = (Queue::<_, 1>::new(), vec![None; grid.size().area()]);
    let mut search = Roomy::new(&mut [], &mut queue);
    search.components(grid, &mut labels)?;
    let time = Clock::Wall.best(BUDGET, || search.components(grid, &mut labels));
    let numbers = (labels.iter()).map(|label| label.map_or(0, |label| label.index() as u32 + 1));
    Ok((time, numbers.flat_map(u32::to_le_bytes).collect()))
}

/// Times a job whose answer is a grid of `size`, and gives that grid's bytes.
fn drawn<E: Error + 'static>(
    size: Size,
    job: impl Fn(&mut Plane) -> Result<(), E>,
) -> Outcome<(Duration, Vec<u8>)> {
    let (mut out, mut pixels) = (blank(size)?, vec![0; ORDER.bytes(size)]);
    job(&mut out)?;
    out.store(&mut pixels, ORDER)?;
    Ok((Clock::Wall.best(BUDGET, || job(&mut out)), pixels))
}
