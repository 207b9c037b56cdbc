//! A Logo turtle that draws on a grid.

use grelha_core::turtle::{Instruction, Statistics, Turtle};

use crate::arguments::{Handle, call};
use crate::grid::grelha_grid;
use crate::result::*;
use crate::values::{grelha_cell, grelha_heading};

/// A handle that holds a turtle.
#[repr(C)]
pub struct grelha_turtle {
    opaque: [u32; 4],
}

/// `GRELHA_PEN_UP`, `GRELHA_PEN_DOWN`, `GRELHA_LEFT`, `GRELHA_RIGHT` or `GRELHA_FORWARD`.
pub type grelha_verb = u8;
/// Verb: lift the pen.
pub const GRELHA_PEN_UP: grelha_verb = 0;
/// Verb: lower the pen, which marks the cell under the turtle.
pub const GRELHA_PEN_DOWN: grelha_verb = 1;
/// Verb: turn a quarter anticlockwise.
pub const GRELHA_LEFT: grelha_verb = 2;
/// Verb: turn a quarter clockwise.
pub const GRELHA_RIGHT: grelha_verb = 3;
/// Verb: go so many cells, or as far as the border, marking each if the pen is down.
pub const GRELHA_FORWARD: grelha_verb = 4;

/// One order to a turtle.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct grelha_instruction {
    /// What to do.
    pub verb: grelha_verb,
    /// How far, for `GRELHA_FORWARD`.
    pub cells: u32,
}

/// How a turtle stands.
#[repr(C)]
pub struct grelha_pose {
    /// The cell that it is on.
    pub cell: grelha_cell,
    /// The way that it faces.
    pub heading: grelha_heading,
    /// Whether it marks the cells that it crosses.
    pub is_pen_down: bool,
}

/// How much of a grid is marked.
#[repr(C)]
pub struct grelha_statistics {
    /// The cells that are set.
    pub marked: u32,
    /// The rows with none.
    pub empty_rows: u32,
    /// The columns with none.
    pub empty_cols: u32,
}

impl Handle for grelha_turtle {
    type Value = Turtle;
    const TAG: [u8; 4] = *b"logo";
}

fn instruction(order: &grelha_instruction) -> Outcome<Instruction> {
    match order.verb {
        GRELHA_PEN_UP => Ok(Instruction::PenUp),
        GRELHA_PEN_DOWN => Ok(Instruction::PenDown),
        GRELHA_LEFT => Ok(Instruction::Left),
        GRELHA_RIGHT => Ok(Instruction::Right),
        GRELHA_FORWARD => Ok(Instruction::Forward(order.cells)),
        _ => Err(GRELHA_BAD_VALUE),
    }
}

/// Sets up a turtle on the top left cell, facing east, with its pen up.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_turtle_init(turtle: *mut grelha_turtle) -> grelha_result {
    call(|arguments| arguments.set_up(turtle, |_| Ok(Turtle::START)))
}

/// Carries out `program` on `grid`. If one of its verbs is unknown, it carries out none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_turtle_run(
    turtle: *mut grelha_turtle,
    grid: *mut grelha_grid,
    program: *const grelha_instruction,
    instruction_count: usize,
) -> grelha_result {
    call(|arguments| {
        let (turtle, mut grid) = (arguments.handle_mut(turtle)?, arguments.grid_mut(grid)?);
        let program = arguments
            .slice(program, instruction_count)?
            .iter()
            .map(instruction);
        program.clone().try_for_each(|checked| checked.map(drop))?;
        (program.flatten()).for_each(|instruction| turtle.obey(instruction, grid.view_mut()));
        Ok(())
    })
}

/// Gives how the turtle stands.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_turtle_pose(
    turtle: *const grelha_turtle,
    pose: *mut grelha_pose,
) -> grelha_result {
    call(|arguments| {
        let turtle = arguments.handle(turtle)?;
        arguments.output(pose)?.write(grelha_pose {
            cell: turtle.cell().into(),
            heading: turtle.heading() as u8,
            is_pen_down: turtle.is_pen_down(),
        });
        Ok(())
    })
}

/// Gives how much of `grid` is marked.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn grelha_turtle_statistics(
    grid: *const grelha_grid,
    statistics: *mut grelha_statistics,
) -> grelha_result {
    call(|arguments| {
        let counted = Statistics::of(arguments.grid(grid)?);
        arguments.output(statistics)?.write(grelha_statistics {
            marked: counted.marked,
            empty_rows: counted.empty_rows,
            empty_cols: counted.empty_cols,
        });
        Ok(())
    })
}
