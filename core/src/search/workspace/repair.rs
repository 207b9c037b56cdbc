//! Fields that stay right while the terrain and the sources change.

use super::jobs::{Kernels, Search, containing};
use super::lean::Lean;
use super::roomy::Roomy;
use crate::search::error::output;
use crate::search::frame::Frame;
use crate::search::kernels::repair::Repair;
use crate::search::policy::repair::{lean_budget, roomy_budget};
use crate::search::{CompactField, Distance, Entry, Field, SearchError, Terrain};
use crate::{Cell, Word};

impl Lean<'_> {
    /// Brings up to date the field of every cell that `entries` holds, in time that follows the
    /// cells whose distance changes. Where those are many, it searches anew.
    ///
    /// `changed` must name each cell that has been blocked or cleared since, or has become or
    /// ceased to be a source, and a cell on either side of each wall that has come or gone.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// const SIZE: Size = Size::of::<16, 16>();
    /// let (mut words, mut queue) = ([0; Lean::words(SIZE)], Queue::<_, 32>::new());
    /// let mut search = Lean::new(&mut words, &mut queue);
    /// let mut maze = Maze::open(SIZE, Topology::Bounded, [[0; SIZE.words()]; 2])?;
    /// let mut entries = [0u8; SIZE.area()];
    /// search.compact_field(&maze, &[at(0, 0)], &mut entries)?;
    ///
    /// maze.set_open(at(0, 14), Heading::East, false)?;
    /// let field = search.repair(&maze, &[at(0, 0)], &[at(0, 14)], &mut entries)?;
    /// assert_eq!(field.get(at(0, 15)), Some(Distance::new(17)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As [`Search::compact_field`]. After [`SearchError::TooFar`], only a new field can be mended.
    pub fn repair<'a, E: Entry>(
        &mut self,
        terrain: impl Into<Terrain<'a>>,
        sources: &[Cell],
        changed: &[Cell],
        entries: &'a mut [E],
    ) -> Result<CompactField<'a, E>, SearchError> {
        let terrain = containing(containing(terrain, sources)?, changed)?;
        let size = terrain.size();
        let entries = output(entries, size.area())?;
        if !mend(
            &terrain,
            [sources, changed],
            entries,
            self.words,
            lean_budget(size),
        ) {
            return self.compact_field(terrain, sources, entries);
        }
        let frame = Frame::whole(size);
        Ok(CompactField {
            terrain,
            frame,
            entries,
        })
    }
}

impl Roomy<'_> {
    /// [`Lean::repair`], for the distances that [`Search::field`] wrote.
    ///
    /// # Errors
    /// As [`Search::field`].
    pub fn repair<'a>(
        &mut self,
        terrain: impl Into<Terrain<'a>>,
        sources: &[Cell],
        changed: &[Cell],
        distances: &'a mut [Option<Distance>],
    ) -> Result<Field<'a>, SearchError> {
        let terrain = containing(containing(terrain, sources)?, changed)?;
        let size = terrain.size();
        let distances = output(distances, size.area())?;
        if !mend(
            &terrain,
            [sources, changed],
            distances,
            self.local().words,
            roomy_budget(size),
        ) {
            self.find_field(&terrain, sources, distances)?;
        }
        Ok(Field { terrain, distances })
    }
}

/// Whether the field could be mended within `budget`.
#[inline]
fn mend(
    terrain: &Terrain<'_>,
    [sources, changed]: [&[Cell]; 2],
    entries: &mut [impl Entry],
    words: &mut [Word],
    budget: usize,
) -> bool {
    let list = bytemuck::try_cast_slice_mut(words).unwrap_or_default();
    Repair::new(terrain, entries, list, budget)
        .run(sources, changed)
        .is_ok()
}
