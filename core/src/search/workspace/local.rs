//! The jobs of a control loop, which are the same in any workspace.

use crate::grid::QueueView;
use crate::search::error::output;
use crate::search::frame::Frame;
use crate::search::kernels::bfs::Bfs;
use crate::search::kernels::bfs::marks::Entries;
use crate::search::kernels::bfs::nearest::nearest;
use crate::search::kernels::labels::window::Window;
use crate::search::kernels::labels::{self, Labels};
use crate::search::kernels::tiles::Tiles;
use crate::search::kernels::{bitmap, linked};
use crate::search::{
    CompactField, Entry, Method, Route, SearchError, Targets, Terrain, Visit, Wave,
};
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

    /// The field of every cell.
    #[inline(always)]
    pub(super) fn whole_field<'a, E: Entry>(
        mut self,
        terrain: Terrain<'a>,
        sources: &[Cell],
        entries: &'a mut [E],
    ) -> Result<CompactField<'a, E>, SearchError> {
        let frame = Frame::whole(terrain.size());
        let entries = output(entries, frame.area())?;
        match E::wide(entries) {
            Some(wide) if wide.len() <= linked::MOST_CELLS => {
                self.start()?;
                linked::field(&terrain, sources, wide);
            }
            Some(wide)
                if self.forced.is_none() && self.words.len() >= Tiles::words(terrain.size()) =>
            {
                *self.used = Some(Method::Tiles);
                Wave::new(
                    Tiles::load(&terrain, self.words, self.queue)?,
                    &terrain,
                    sources,
                )
                .field(wide);
            }
            _ => return self.framed_field(terrain, frame, sources, u32::MAX, entries),
        }
        Ok(CompactField {
            terrain,
            frame,
            entries,
        })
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
        let limit = radius.min(E::TOO_FAR);
        let is_at_limit =
            bitmap::field::fill(&terrain, self.words, &frame, (sources, limit), entries)
                .unwrap_or_else(|bitmap::Unfit| {
                    entries.fill(E::NONE);
                    let mut bfs = Bfs::new(&terrain, Entries { frame, entries }, self.queue);
                    sources.iter().for_each(|&source| bfs.seed(source));
                    bfs.run(limit)
                });
        if is_at_limit && limit == E::TOO_FAR {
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
        if let Ok(arrived) = bitmap::nearest::search(terrain, from, targets, self.words) {
            return arrived.map(|arrived| arrived.route(moves)).transpose();
        }
        let labels = Labels::over(terrain.size(), self.words).ok_or(SearchError::NoRoom)?;
        let window = Window::new(labels, terrain.size(), from);
        nearest(terrain, from, targets, (window, self.queue), moves)
    }
}
