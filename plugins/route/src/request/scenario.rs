//! The request for a scenario's rows, on a map that may change between them.
//!
//! A solver knows nothing of water or clearance. Each patch is sent with its clearance taken out.
//! The rows that start on water are asked last, after a patch that leaves only the water passable
//! and a replay of the changes.

use grelha_core::route::{Patch, Published, Report, Request, Scenario, Step, Task};
use grelha_core::weighted::Rules;
use grelha_core::wire::{List, ListWriter, Plane, Shelf};
use grelha_core::{PixelOrder, Rect};
use grelha_movingai::{Command, Map as Piece};
use grelha_plugin::{Arena, Error, Job, Options, Result, zeroed};

use super::clearance::Clearance;
use crate::map::{self, Cells, Map};
use crate::options::{self, CLEARANCE};

/// The most bytes that the patches may take, at a bit for each cell that is laid.
const MOST_PATCH_BYTES: usize = 1 << 30;

/// What happens on a map, in order.
#[derive(Clone, Copy, Debug)]
pub(super) struct Events<'e> {
    pub(super) commands: &'e [Command],
    /// What the commands lay.
    pub(super) pieces: &'e [Piece],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Medium {
    Land,
    Water,
}

pub(super) fn request<'a>(
    mut map: Map,
    events: Events<'_>,
    options: &Options<'_>,
    job: &'a Job,
) -> Result<Request<'a>> {
    map.check_counts_in_cells()?;
    let (rules, clearance) = (options::rules(options), Clearance::of(options, map.units()));
    let mut script = Script {
        clearance,
        steps: ListWriter::new(job.sink()),
        patches: Vec::new(),
        published: ListWriter::new(job.sink()),
        order: zeroed(events.commands.iter().filter(is_query).count())?,
        asked: 0,
    };
    let ground = map::ground(&clearance.within(&map.land)?, map.costs.take(), job)?;
    script.play(Medium::Land, &map, events)?;
    if script.asked < script.order.len() {
        script.play(Medium::Water, &map, events)?;
    }
    let mut report = Report::PLAIN;
    if !script.order.is_sorted() {
        report.order = List::pack(script.order, job.sink())?;
    }
    if rules == Rules::OCTILE && CLEARANCE.get(options) == 0.0 {
        report.published = script.published.finish()?;
    }
    let task = Task::Scenario(Scenario {
        steps: script.steps.finish()?,
        patches: job.keep(script.patches),
    });
    Ok(Request {
        ground,
        rules,
        task,
        report,
    })
}

fn is_query(command: &&Command) -> bool {
    matches!(command, Command::Ask(_))
}

/// The steps for a solver, as they are written.
struct Script<'a> {
    clearance: Clearance,
    steps: ListWriter<Step, Arena<'a>>,
    patches: Vec<u8>,
    published: ListWriter<Published, Arena<'a>>,
    /// For each row, the index of its query.
    order: Vec<u32>,
    /// The queries so far.
    asked: usize,
}

impl Script<'_> {
    /// Writes every change, and the rows that start on `medium`.
    fn play(&mut self, medium: Medium, first: &Map, events: Events<'_>) -> Result<()> {
        let mut land = map::copy(Some(&first.land), first.size())?;
        let mut water = map::copy(first.water.as_ref(), first.size())?;
        if medium == Medium::Water {
            self.patch(first.size().into(), &water)?;
        }
        let mut row = 0;
        for &command in events.commands {
            match command {
                Command::Lay { patch, corner } => {
                    let piece = &events.pieces[patch];
                    let (size, to) = (piece.land.size(), corner.into());
                    land.copy_rect(&piece.land, size.into(), to);
                    water.copy_rect(&map::copy(piece.water.as_ref(), size)?, size.into(), to);
                    let passable = if medium == Medium::Land {
                        &land
                    } else {
                        &water
                    };
                    self.patch(Rect::new(corner, size), passable)?;
                }
                Command::Ask(query) => {
                    if water.get(query.ends[0]) == (medium == Medium::Water) {
                        self.steps.push(Step::Query(query.ends))?;
                        self.published.push(Published {
                            length: query.length,
                            tolerance: query.tolerance,
                        })?;
                        self.order[row] = self.asked as u32;
                        self.asked += 1;
                    }
                    row += 1;
                }
            }
        }
        Ok(())
    }

    /// Tells the solver that the part `changed` of the map is now as in `passable`.
    fn patch(&mut self, changed: Rect, passable: &Cells) -> Result<()> {
        let (corner, cells) = self.clearance.around(changed, passable)?;
        let (size, offset) = (cells.size(), self.patches.len());
        let len = PixelOrder::RowsLowBitFirst.bytes(size);
        if offset + len > MOST_PATCH_BYTES {
            return Err(Error::bad_input(
                "the patches that a scenario lays may come to 1 GiB, at a bit a cell",
            ));
        }
        self.patches.try_reserve(len)?;
        self.patches.resize(offset + len, 0);
        Plane::pack(cells.view(), Shelf::new(&mut self.patches[offset..]))?;
        Ok(self.steps.push(Step::Patch(Patch {
            corner,
            size,
            offset: offset as u32,
        }))?)
    }
}
