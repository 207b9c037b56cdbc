//! The nearest of some targets, and the route to it.

use super::{Bfs, Step};
use crate::grid::QueueView;
use crate::search::error::output;
use crate::search::kernels::labels::SPAN;
use crate::search::kernels::labels::window::Window;
use crate::search::kernels::visit::Visit;
use crate::search::{Route, SearchError, Targets, Terrain};
use crate::{Cell, Heading};

/// A shortest route from `from`, which `window` covers, to any of `targets`.
pub(in crate::search) fn nearest<'a>(
    terrain: &Terrain<'_>,
    from: Cell,
    targets: Targets<'_>,
    (window, queue): (Window<'_>, &mut QueueView<Visit>),
    moves: &'a mut [Heading],
) -> Result<Option<Route<'a>>, SearchError> {
    let mut bfs = Bfs::new(terrain, window, queue);
    bfs.seed(from);
    let Some((to, length)) = bfs.find(targets) else {
        return Ok(None);
    };
    let moves = output(moves, length)?;
    let mut cell = to;
    for place in moves.iter_mut().rev() {
        if let Some((back, before)) = bfs.marks.labels.step(terrain, cell) {
            (*place, cell) = (back.reverse(), before);
        }
    }
    Ok(Some(Route { to, moves }))
}

impl Bfs<'_, Window<'_>> {
    /// The first target on a front, and its distance. It is covered, as is its route.
    #[inline(always)]
    fn find(&mut self, targets: Targets<'_>) -> Option<(Cell, usize)> {
        let mut length = 0;
        while self.advance() {
            // A list is looked through once a move, and a grid is asked once a cell.
            let listed = match targets {
                Targets::Cells(cells) => cells.iter().find(|&&cell| self.marks.get(cell).is_some()),
                Targets::Grid(_) => None,
            };
            loop {
                let cell = match listed.map_or_else(|| self.step(), |&cell| Step::Cell(cell)) {
                    Step::Cell(cell) => cell,
                    Step::Idle => continue,
                    Step::End => break,
                };
                self.marks.cover(cell.row.0, cell.col.0 / SPAN);
                if listed.is_some() || matches!(targets, Targets::Grid(grid) if grid.get(cell)) {
                    return Some((cell, length));
                }
                self.expand(cell);
            }
            length += 1;
        }
        None
    }
}
