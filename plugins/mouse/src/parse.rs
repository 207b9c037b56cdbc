//! From a maze and the options to a request.

use grelha_core::Size;
use grelha_core::mouse::{Request, TimeLists, Times};
use grelha_micromouse::Maze;
use grelha_plugin::options::{File, Flag};
use grelha_plugin::{Error, Input, Job, Options, Result};

use crate::times;

pub(crate) const TIMES: File = File::new(
    "times",
    "The times of steps and turns, instead of the defaults",
);
pub(crate) const EXPLORE: Flag = Flag::new(
    "explore",
    "Find the run by exploring, seeing only the walls of the cells stood in",
);

/// A plan takes about 110 bytes a cell.
pub(crate) const MAX_CELLS: usize = 1 << 22;

/// An explorer plans again at many a cell, so its time grows with the square of their number.
const MAX_EXPLORED_CELLS: usize = 1 << 14;

pub(crate) fn request<'a>(
    input: Input<'a>,
    options: &Options<'a>,
    job: &'a Job,
) -> Result<Request<'a>> {
    let (maze, explore) = (Maze::read(input, job)?, EXPLORE.get(options));
    check_size(maze.size(), explore)?;
    let (start, goals) = maze.ends(options, job)?;
    let times = match TIMES.get(options) {
        Some(file) => times::read(&file.text()?)?,
        None => Times::DEFAULT,
    };
    Ok(Request {
        west: maze.west,
        north: maze.north,
        start,
        goals,
        times: TimeLists::pack(&times, job.sink())?,
        explore,
    })
}

pub(crate) fn check_size(size: Size, is_explored: bool) -> Result<()> {
    let (maze, most) = match is_explored {
        true => ("a maze to explore", MAX_EXPLORED_CELLS),
        false => ("a mouse's maze", MAX_CELLS),
    };
    if size.area() > most {
        let power = most.ilog2();
        return Err(Error::bad_input(format_args!(
            "{maze} has at most 2^{power} cells, not {size}"
        )));
    }
    Ok(())
}
