//! The jobs of a control loop, which go a cell at a time and cost what they touch in any workspace.

use crate::grid::QueueView;
use crate::search::error::output;
use crate::search::frame::Frame;
use crate::search::kernels::bfs::Bfs;
use crate::search::kernels::bfs::marks::Entries;
use crate::search::kernels::bfs::nearest::nearest;
use crate::search::kernels::labels::window::Window;
use crate::search::kernels::labels::{self, Labels};
use crate::search::{CompactField, Entry, Method, Route, SearchError, Targets, Terrain, Visit};
use crate::{Cell, Heading, Word};

/// The parts of a workspace.
pub(super) struct Local<'w> {
    pub(super) words: &'w mut [Word],
    pub(super) queue: &'w mut QueueView<Visit>,
    pub(super) forced: Option<Method>,
    pub(super) used: &'w mut Option<Method>,
}

impl Local<'_> {
    /// Fails if a method is forced that is not the one.
    #[inline(always)]
    fn start(&mut self) -> Result<(), SearchError> {
        if let Some(other) = self.forced.filter(|&method| method != Method::Cells) {
            return Err(SearchError::Unsuited(other));
        }
        *self.used = Some(Method::Cells);
        Ok(())
    }

    /// The field within `radius` of `sources`, all of which `frame` holds.
    #[inline(always)]
    pub(super) fn framed_field<'a, E: Entry>(
        mut self,
        terrain: Terrain<'a>,
        frame: Frame,
        sources: &[Cell],
        radius: u32,
        entries: &'a mut [E],
    ) -> Result<CompactField<'a, E>, SearchError> {
        let entries = output(entries, frame.area())?;
        self.start()?;
        entries.fill(E::NONE);
        let mut bfs = Bfs::new(&terrain, Entries { frame, entries }, self.queue);
        sources.iter().for_each(|&source| bfs.seed(source));
        if bfs.run(radius.min(E::TOO_FAR)) && radius >= E::TOO_FAR {
            let limit = E::TOO_FAR - 1;
            return Err(SearchError::TooFar { limit });
        }
        Ok(CompactField {
            terrain,
            frame,
            entries,
        })
    }

    /// Labels, in `storage`, every cell that can reach `targets`.
    #[inline]
    pub(super) fn label(
        mut self,
        terrain: &Terrain<'_>,
        targets: Targets<'_>,
        storage: &mut [Word],
    ) -> Result<(), SearchError> {
        let storage = output(storage, labels::words(terrain.size()))?;
        self.start()?;
        storage.fill(0);
        let labels = Labels::over(terrain.size(), storage).ok_or(SearchError::NoRoom)?;
        let (mut bfs, mut cursor) = (Bfs::new(terrain, labels, self.queue), Cell::ORIGIN);
        while let Some(found) = targets.next(&mut cursor) {
            found.into_iter().for_each(|cell| bfs.seed(cell));
        }
        bfs.run(u32::MAX);
        Ok(())
    }

    /// A route from `from`, which is passable, to the nearest of `targets`.
    #[inline]
    pub(super) fn nearest_of<'a>(
        mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        targets: Targets<'_>,
        moves: &'a mut [Heading],
    ) -> Result<Option<Route<'a>>, SearchError> {
        self.start()?;
        let labels = Labels::over(terrain.size(), self.words).ok_or(SearchError::NoRoom)?;
        let window = Window::new(labels, terrain.size(), from);
        nearest(terrain, from, targets, (window, self.queue), moves)
    }
}
