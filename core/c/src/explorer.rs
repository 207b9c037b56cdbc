//! The explorer of a micromouse.

use grelha_core::mouse::{Advice, Aim, Explorer, Wall};
use grelha_core::{Cell, Size, Word};

use crate::arguments::{Arguments, Handle, Lent, call};
use crate::result::*;
use crate::run::grelha_times;
use crate::values::{self, grelha_cell, grelha_heading, grelha_word};

/// A handle to a mouse's map and mind. It is told of walls, and asked where to go: to a goal, then
/// to the unseen walls that could still give a better run, and then home.
///
/// Its goals, squares and words are its own for as long as it is used: change none of them, and
/// use no copy of the handle beside it.
#[repr(C)]
pub struct grelha_explorer {
    opaque: [usize; 40],
}

/// `GRELHA_OPEN`, `GRELHA_CLOSED` or `GRELHA_UNSEEN`.
pub type grelha_wall = u8;
/// Wall: there is a way through.
pub const GRELHA_OPEN: grelha_wall = 0;
/// Wall: it stands.
pub const GRELHA_CLOSED: grelha_wall = 1;
/// Wall: nobody has looked, or the reading is not to be trusted.
pub const GRELHA_UNSEEN: grelha_wall = 2;

/// `GRELHA_GO`, `GRELHA_LOOK`, `GRELHA_HOME`, `GRELHA_WALLED_IN` or `GRELHA_STRANDED`.
pub type grelha_advice = u8;
/// Advice: move one cell that way, which has been seen open.
pub const GRELHA_GO: grelha_advice = 0;
/// Advice: read the wall on that side. A mouse that reports all four sides never hears this.
pub const GRELHA_LOOK: grelha_advice = 1;
/// Advice: it is at the start, and the best run is proved or it was told to stop.
pub const GRELHA_HOME: grelha_advice = 2;
/// Advice: the walls seen cut every goal off. Doubt one of them, or stop to go home.
pub const GRELHA_WALLED_IN: grelha_advice = 3;
/// Advice: the walls seen cut the mouse off from the start, so one of the readings was wrong.
pub const GRELHA_STRANDED: grelha_advice = 4;

/// An explorer, and the arrays that it refers to, which every call checks its arguments against.
pub(crate) struct Mouse {
    explorer: Explorer<'static>,
    goals: Lent<Cell>,
    squares: Lent<u16>,
    words: Lent<Word>,
}

impl Handle for grelha_explorer {
    type Value = Mouse;
    const TAG: [u8; 4] = *b"xplr";
}

impl<'call> Arguments<'call> {
    /// All of a mouse but the words that it plans in.
    #[inline]
    fn mouse(&mut self, explorer: *mut grelha_explorer) -> Outcome<&'call mut Mouse> {
        let mouse = self.handle_mut(explorer)?;
        self.reserve(&mouse.goals)?;
        self.reserve(&mouse.squares)?;
        Ok(mouse)
    }

    #[inline(never)]
    fn explorer(
        &mut self,
        explorer: *mut grelha_explorer,
    ) -> Outcome<&'call mut Explorer<'static>> {
        let mouse = self.mouse(explorer)?;
        self.reserve(&mouse.words)?;
        Ok(&mut mouse.explorer)
    }
}

/// Sets up an explorer that knows only the outer wall, and aims for the shortest run. It takes a
/// square for each cell, of which there may be 4,094.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_init(
    explorer: *mut grelha_explorer,
    rows: u32,
    cols: u32,
    start: grelha_cell,
    goals: *const grelha_cell,
    goal_count: usize,
    squares: *mut u16,
    square_count: usize,
) -> grelha_result {
    call(|arguments| {
        arguments.set_up(explorer, |arguments| {
            let goals = Lent::constant(goals.cast::<Cell>(), goal_count);
            let squares = Lent::new(squares, square_count);
            let explorer = Explorer::new(
                Size::new(rows, cols)?,
                start.into(),
                arguments.keep(&goals)?,
                arguments.keep_mut(&squares)?,
                Aim::Shortest,
            )?;
            Ok(Mouse {
                explorer,
                goals,
                squares,
                words: Lent::new(core::ptr::null_mut(), 0),
            })
        })
    })
}

/// Makes it prove the fastest run, in `GRELHA_RUN_WORDS` words, and keeps the walls. The times are
/// copied. If this fails, it aims for the shortest.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_aim_for_fastest(
    explorer: *mut grelha_explorer,
    times: *const grelha_times,
    words: *mut grelha_word,
    word_count: usize,
) -> grelha_result {
    call(|arguments| {
        // The new words may be the old ones.
        let mouse = arguments.mouse(explorer)?;
        mouse.explorer.aim_for(Aim::Shortest)?;
        mouse.words = Lent::new(core::ptr::null_mut(), 0);
        let lent = Lent::new(words, word_count);
        let words = arguments.keep_mut(&lent)?;
        let (times, words) = arguments.plan(times, words)?;
        mouse.explorer.aim_for(Aim::Fastest { times, words })?;
        mouse.words = lent;
        Ok(())
    })
}

/// Notes the wall on one side of `cell`, in place of any earlier reading of it from either side.
/// The outer wall stays closed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_see(
    explorer: *mut grelha_explorer,
    cell: grelha_cell,
    side: grelha_heading,
    wall: grelha_wall,
) -> grelha_result {
    call(|arguments| {
        let explorer = arguments.explorer(explorer)?;
        let wall = match wall {
            GRELHA_OPEN => Wall::Open,
            GRELHA_CLOSED => Wall::Closed,
            GRELHA_UNSEEN => Wall::Unseen,
            _ => return Err(GRELHA_BAD_VALUE),
        };
        Ok(explorer.see(cell.into(), values::heading(side)?, wall)?)
    })
}

/// Gives what it knows of the wall on one side of `cell`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_wall(
    explorer: *mut grelha_explorer,
    cell: grelha_cell,
    side: grelha_heading,
    wall: *mut grelha_wall,
) -> grelha_result {
    call(|arguments| {
        let (explorer, wall) = (arguments.explorer(explorer)?, arguments.output(wall)?);
        explorer.size().index(cell.into())?;
        wall.write(match explorer.wall(cell.into(), values::heading(side)?) {
            Wall::Open => GRELHA_OPEN,
            Wall::Closed => GRELHA_CLOSED,
            Wall::Unseen => GRELHA_UNSEEN,
        });
        Ok(())
    })
}

/// Gives what a mouse that stands `here` should do, and for `GRELHA_GO` or `GRELHA_LOOK` which
/// way. Of equal ways it prefers the one that it is `facing`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_advise(
    explorer: *mut grelha_explorer,
    here: grelha_cell,
    facing: grelha_heading,
    advice: *mut grelha_advice,
    way: *mut grelha_heading,
) -> grelha_result {
    call(|arguments| {
        let (explorer, facing) = (arguments.explorer(explorer)?, values::heading(facing)?);
        let (advice, way) = (arguments.output(advice)?, arguments.output(way)?);
        let (code, heading) = match explorer.advise(here.into(), facing)? {
            Advice::Go(way) => (GRELHA_GO, way),
            Advice::Look(side) => (GRELHA_LOOK, side),
            Advice::Home => (GRELHA_HOME, facing),
            Advice::WalledIn => (GRELHA_WALLED_IN, facing),
            Advice::Stranded => (GRELHA_STRANDED, facing),
        };
        advice.write(code);
        way.write(heading as grelha_heading);
        Ok(())
    })
}

/// Gives up exploring, so that the advice leads home, or with `false` takes it up again.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_stop(
    explorer: *mut grelha_explorer,
    is_stopped: bool,
) -> grelha_result {
    call(|arguments| {
        let explorer = arguments.explorer(explorer)?;
        match is_stopped {
            true => explorer.stop(),
            false => explorer.resume(),
        }
        Ok(())
    })
}

/// Lists the moves of the best run through ways seen open, and gives its time, or its length if the
/// aim is the shortest. It is `GRELHA_NO_ROUTE` until there is one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_best_run(
    explorer: *mut grelha_explorer,
    moves: *mut grelha_heading,
    capacity: usize,
    length: *mut usize,
    cost: *mut u64,
) -> grelha_result {
    call(|arguments| {
        let explorer = arguments.explorer(explorer)?;
        let written = arguments.run((moves, capacity), length, cost)?;
        written.write(explorer.best_run()?)
    })
}

/// Gives the cost of the best run if every unseen wall is open, which no run can beat. It is
/// `GRELHA_NO_ROUTE` if the goals are walled in.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_bound(
    explorer: *mut grelha_explorer,
    cost: *mut u64,
) -> grelha_result {
    call(|arguments| {
        let (explorer, cost) = (arguments.explorer(explorer)?, arguments.output(cost)?);
        cost.write(explorer.bound()?.ok_or(GRELHA_NO_ROUTE)?);
        Ok(())
    })
}

/// Writes all that it has learnt to `GRELHA_EXPLORER_BYTES` bytes, to keep across a reset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_save(
    explorer: *mut grelha_explorer,
    bytes: *mut u8,
    byte_count: usize,
) -> grelha_result {
    call(|arguments| {
        let explorer = arguments.explorer(explorer)?;
        Ok(explorer.save(arguments.slice_mut(bytes, byte_count)?)?)
    })
}

/// Takes up a saved state. The start, the goals and the aim stay as they are, and so does all else
/// if the bytes are refused.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_explorer_restore(
    explorer: *mut grelha_explorer,
    bytes: *const u8,
    byte_count: usize,
) -> grelha_result {
    call(|arguments| {
        let explorer = arguments.explorer(explorer)?;
        Ok(explorer.restore(arguments.slice(bytes, byte_count)?)?)
    })
}
