//! The jobs that every workspace does, and the checks that they share.

use super::local::Local;
use crate::search::error::output;
use crate::search::frame::Frame;
use crate::search::{CompactField, Directions, Entry, NoRoute, Route, Targets};
use crate::search::{Component, Distance, Field, Matrix, Method, SearchError, Terrain, Wave};
use crate::{Cell, Grid, GridMut, Heading, SizeMismatch, Word};

/// The searches. [`Lean`](crate::search::Lean) and [`Roomy`](crate::search::Roomy) implement it, and nothing else
/// can.
///
/// An output may be longer than needed; the rest is left alone.
///
/// # Errors
/// Every search fails with a [`SearchError`] if a cell is outside the terrain, if the workspace or
/// the output is too small, or if the forced method cannot do it.
#[allow(
    private_bounds,
    reason = "the unchecked searches must stay out of reach"
)]
pub trait Search: Kernels {
    /// Sets in `reached` exactly the cells that can be reached from `from`, itself included.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// const FLOOR: GridRef = grid!('.'; ".#.", "..#");
    /// let mut reached = Grid::new(FLOOR.size(), [0; FLOOR.size().words()])?;
    /// search.reachable(&FLOOR, Cell::ORIGIN, &mut reached)?;
    /// assert_eq!(reached, grid!('*'; "*..", "**."));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn reachable<'t>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        from: Cell,
        reached: &mut Grid<impl AsRef<[Word]> + AsMut<[Word]>>,
    ) -> Result<(), SearchError> {
        let terrain = containing(terrain, &[from])?;
        if reached.size() != terrain.size() {
            return Err(SizeMismatch.into());
        }
        self.find_reachable(&terrain, from, reached.view_mut())
    }

    /// Labels each cell, row after row, with its component, or `None` if it is blocked. Returns
    /// the number of components.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// let mut labels = [None; 4];
    /// assert_eq!(search.components(&grid!('.'; "..#."), &mut labels)?, 2);
    /// assert_eq!(labels.map(|label| label.map(Component::index)), [Some(0), Some(0), None, Some(1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn components<'t>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        labels: &mut [Option<Component>],
    ) -> Result<usize, SearchError> {
        let terrain = terrain.into();
        self.find_components(&terrain, output(labels, terrain.size().area())?)
    }

    /// Writes the distance from each cell, row after row, to the nearest of `sources`.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// let floor = grid!('.'; ".#.", "...");
    /// let mut distances = [None; 6];
    /// let field = search.field(&floor, &[Cell::ORIGIN], &mut distances)?;
    /// assert_eq!(field.get(at(0, 2)), Some(Distance::new(4)));
    /// assert_eq!(field.way(at(0, 2)), Some(Heading::South));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn field<'a>(
        &mut self,
        terrain: impl Into<Terrain<'a>>,
        sources: &[Cell],
        distances: &'a mut [Option<Distance>],
    ) -> Result<Field<'a>, SearchError> {
        let terrain = containing(terrain, sources)?;
        let distances = output(distances, terrain.size().area())?;
        self.find_field(&terrain, sources, distances)?;
        Ok(Field { terrain, distances })
    }

    /// [`field`](Self::field) in [entries](Entry) of 8 or 16 bits, or of 32 with the least code.
    /// It needs no words, but the narrow ones are faster with them.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// let floor = grid!('.'; ".#.", "...");
    /// let mut entries = [0u8; 6];
    /// let field = search.compact_field(&floor, &[Cell::ORIGIN], &mut entries)?;
    /// assert_eq!(field.get(at(0, 2)), Some(Distance::new(4)));
    /// assert_eq!(entries, [0, u8::MAX, 4, 1, 2, 3]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Also [`SearchError::TooFar`], if a distance does not fit. Those that do are then written.
    fn compact_field<'a, E: Entry>(
        &mut self,
        terrain: impl Into<Terrain<'a>>,
        sources: &[Cell],
        entries: &'a mut [E],
    ) -> Result<CompactField<'a, E>, SearchError> {
        let terrain = containing(terrain, sources)?;
        self.local().whole_field(terrain, sources, entries)
    }

    /// The distances of up to `radius` moves from the nearest of `sources`. It needs no words,
    /// but is faster with them.
    ///
    /// Only the rectangle around the sources and the radius has entries, so neither the memory nor
    /// the time depends on the terrain's size. [`entries_within`](crate::search::entries_within)
    /// is enough for one source.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// let floor = grid!('.'; "...#....", "........");
    /// let mut entries = [0u8; entries_within(2)];
    /// let field = search.field_within(&floor, &[at(0, 4)], 2, &mut entries)?;
    /// assert_eq!(field.get(at(1, 3)), Some(Distance::new(2)));
    /// assert_eq!(field.get(at(0, 2)), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// Also [`SearchError::TooFar`], if a distance within the radius does not fit in an [`Entry`].
    fn field_within<'a, E: Entry>(
        &mut self,
        terrain: impl Into<Terrain<'a>>,
        sources: &[Cell],
        radius: u32,
        entries: &'a mut [E],
    ) -> Result<CompactField<'a, E>, SearchError> {
        let terrain = containing(terrain, sources)?;
        let frame = Frame::around(&terrain, sources, radius);
        self.local()
            .framed_field(terrain, frame, sources, radius, entries)
    }

    /// Fills `directions` with the way from each cell to the nearest of `targets`. It needs no words.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// const FLOOR: GridRef = grid!('.'; ".#.", "...");
    /// let mut directions = Directions::new([0; Directions::words(FLOOR.size())]);
    /// search.directions(&FLOOR, &Cell::ORIGIN, &mut directions)?;
    /// assert_eq!(directions.way(&FLOOR, at(0, 2)), Some(Heading::South));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn directions<'t>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        targets: impl Into<Targets<'t>>,
        directions: &mut Directions<impl AsMut<[Word]>>,
    ) -> Result<(), SearchError> {
        let (terrain, targets) = (terrain.into(), targets.into());
        targets.check(&terrain)?;
        self.local()
            .label(&terrain, targets, directions.storage.as_mut())?;
        directions.size = Some(terrain.size());
        Ok(())
    }

    /// A shortest route from `from` to the nearest of `targets`, with its moves written at the
    /// start of `moves`, or why there is none. Which of equally near targets it takes is unspecified.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// let floor = grid!('.'; "..#.", "..#.");
    /// let mut moves = [Heading::North; 8];
    /// let route = search.nearest(&floor, at(0, 1), &[at(0, 3), at(1, 0)], &mut moves)??;
    /// assert_eq!((route.to(), route.moves().len()), (at(1, 0), 2));
    ///
    /// let mut why_not = |to| search.nearest(&floor, at(0, 1), &to, &mut moves).map(Result::err);
    /// assert_eq!(why_not(at(0, 2))?, Some(NoRoute::TargetsBlocked));
    /// assert_eq!(why_not(at(0, 3))?, Some(NoRoute::Disconnected));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn nearest<'t, 'a>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        from: Cell,
        targets: impl Into<Targets<'t>>,
        moves: &'a mut [Heading],
    ) -> Result<Result<Route<'a>, NoRoute>, SearchError> {
        let (terrain, targets) = (containing(terrain, &[from])?, targets.into());
        targets.check(&terrain)?;
        if !terrain.is_passable(from) {
            return Ok(Err(NoRoute::StartBlocked));
        }
        let route = match targets {
            Targets::Cells(&[to]) => self
                .route(terrain, from, to, moves)?
                .map(|moves| Route { to, moves }),
            // Without a target, the search would only end when it had been everywhere.
            Targets::Cells(cells) if !cells.iter().any(|&to| terrain.is_passable(to)) => None,
            _ => self.local().nearest_of(&terrain, from, targets, moves)?,
        };
        Ok(route.ok_or_else(|| targets.why_not(&terrain)))
    }

    /// The distance between two cells, or `None` if there is no route.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// let floor = grid!('.'; "..#.");
    /// assert_eq!(search.distance(&floor, at(0, 0), at(0, 1))?, Some(Distance::new(1)));
    /// assert_eq!(search.distance(&floor, at(0, 0), at(0, 3))?, None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn distance<'t>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        from: Cell,
        to: Cell,
    ) -> Result<Option<Distance>, SearchError> {
        self.find_pair(&containing(terrain, &[from, to])?, from, to, None)
    }

    /// The moves of a shortest route, written at the start of `moves`, or `None` if there is no
    /// route. From a cell to itself there are no moves. One entry a cell is always enough.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// use Heading::{East, North, South};
    /// let mut moves = [North; 6];
    /// let route = search.route(&grid!('.'; ".#.", "..."), at(0, 0), at(0, 2), &mut moves)?;
    /// assert_eq!(route, Some(&[South, East, East, North][..]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn route<'t, 'a>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        from: Cell,
        to: Cell,
        moves: &'a mut [Heading],
    ) -> Result<Option<&'a [Heading]>, SearchError> {
        let distance = self.find_pair(
            &containing(terrain, &[from, to])?,
            from,
            to,
            Some(&mut *moves),
        )?;
        Ok(distance.and_then(|distance| moves.get(..distance.moves() as usize)))
    }

    /// Writes the distance between every two of `cells`: the square of their number in all.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// let mut distances = [None; 9];
    /// let stops = [at(0, 0), at(0, 2), at(1, 1)];
    /// let matrix = search.matrix(&grid!('.'; ".#.", "..."), &stops, &mut distances)?;
    /// assert_eq!(matrix.get(0, 1), Some(Distance::new(4)));
    /// assert_eq!(matrix.get(2, 1), Some(Distance::new(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn matrix<'t, 'a>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        cells: &[Cell],
        distances: &'a mut [Option<Distance>],
    ) -> Result<Matrix<'a>, SearchError> {
        let side = cells.len();
        let distances = output(distances, side.saturating_mul(side))?;
        self.find_matrix(&containing(terrain, cells)?, cells, distances)?;
        Ok(Matrix { side, distances })
    }

    /// Writes the distance of each of `pairs`, preparing the terrain once for all of them.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// let mut distances = [None; 2];
    /// let pairs = [[at(0, 0), at(0, 1)], [at(0, 1), at(0, 3)]];
    /// search.distances(&grid!('.'; "..#."), &pairs, &mut distances)?;
    /// assert_eq!(distances, [Some(Distance::new(1)), None]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn distances<'t>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        pairs: &[[Cell; 2]],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError> {
        let terrain = containing(terrain, pairs.as_flattened())?;
        self.find_distances(&terrain, pairs, output(distances, pairs.len())?)
    }

    /// Starts a search from `sources` that the caller advances a step at a time.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// let mut wave = search.wave(&grid!('.'; "...", "..#"), &[Cell::ORIGIN])?;
    /// let mut cells_at = [0; 3];
    /// for count in &mut cells_at {
    ///     wave.advance(|_cell| *count += 1);
    /// }
    /// assert_eq!(cells_at, [1, 2, 2]);
    /// assert_eq!(wave.advance(|_| ()), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn wave<'t>(
        &mut self,
        terrain: impl Into<Terrain<'t>>,
        sources: &[Cell],
    ) -> Result<Wave<'_>, SearchError> {
        self.start_wave(&containing(terrain, sources)?, sources)
    }

    /// Makes later searches use `method`, or with `None` choose for themselves again.
    ///
    /// ```
    /// # use grelha_core::{*, search::*};
    /// # let at = |row, col| Cell::new(Row(row), Col(col));
    /// # let (mut words, mut queue) = ([0; 16], Queue::<_, 8>::new());
    /// # let mut search = Lean::new(&mut words, &mut queue);
    /// search.force(Some(Method::Tiles));
    /// search.distance(&grid!('.'; "...."), at(0, 0), at(0, 3))?;
    /// assert_eq!(search.method(), Some(Method::Tiles));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    fn force(&mut self, method: Option<Method>);

    /// The method that did the last search, or `None` before the first. Of a job that was a search
    /// for each pair, it is the one that finished the hardest.
    fn method(&self) -> Option<Method>;
}

/// The terrain, if all of `cells` lie inside it.
#[inline]
pub(super) fn containing<'t>(
    terrain: impl Into<Terrain<'t>>,
    cells: &[Cell],
) -> Result<Terrain<'t>, SearchError> {
    let terrain = terrain.into();
    cells
        .iter()
        .try_for_each(|&cell| terrain.size().index(cell).map(drop))?;
    Ok(terrain)
}

/// The searches once their arguments are checked: cells are inside, and outputs are exactly as
/// large as the answer. It is private, which seals [`Search`].
pub(super) trait Kernels {
    /// What does the jobs that are the same in any workspace.
    fn local(&mut self) -> Local<'_>;

    fn find_reachable(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        reached: GridMut<'_>,
    ) -> Result<(), SearchError>;

    fn find_components(
        &mut self,
        terrain: &Terrain<'_>,
        labels: &mut [Option<Component>],
    ) -> Result<usize, SearchError>;

    fn find_field(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError>;

    /// Also writes a route, if given `moves`, whose length is not yet checked.
    fn find_pair(
        &mut self,
        terrain: &Terrain<'_>,
        from: Cell,
        to: Cell,
        moves: Option<&mut [Heading]>,
    ) -> Result<Option<Distance>, SearchError>;

    fn find_matrix(
        &mut self,
        terrain: &Terrain<'_>,
        cells: &[Cell],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError>;

    fn find_distances(
        &mut self,
        terrain: &Terrain<'_>,
        pairs: &[[Cell; 2]],
        distances: &mut [Option<Distance>],
    ) -> Result<(), SearchError>;

    fn start_wave(
        &mut self,
        terrain: &Terrain<'_>,
        sources: &[Cell],
    ) -> Result<Wave<'_>, SearchError>;
}
