//! Lines that are all known beforehand, so that their store can be chosen.
//!
//! Crowded lines fill most tiles of their bounding box. A plain array of those tiles is then
//! smaller than a hash table, and much faster.

use super::tile::{BATCH, Key, Planes, SIDE, Tiles, for_each_piece, locate};
use super::{Answer, Lights, Line, Point, reading};
use crate::machine::room::{Room, words_for};
use crate::{NoRoom, Word};

/// Where some lines lie and how many tiles they touch: all it takes to read them fastest.
///
/// ```
/// use grelha_core::digits::{Axis, Digit, Extent, Line, Point};
///
/// let lines = [Line::new(Point::new(-5, 40), Axis::Horizontal, 30)?];
/// let extent = Extent::of(lines);
/// let mut scratch = [0; 64];
/// assert!(extent.words() <= scratch.len());
/// assert!(extent.read(lines, &mut scratch, 0)?.digits().map(Digit::value).eq([1]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Extent {
    /// The lower left tile of the bounding box, and the box's sides in tiles.
    origin: Key,
    sides: [u64; 2],
    /// No fewer than the tiles that the lines touch.
    touched: u64,
}

impl Extent {
    /// Measures `lines`.
    pub fn of(lines: impl IntoIterator<Item = Line>) -> Self {
        let mut low = Point::new(i64::MAX, i64::MAX);
        let mut high = Point::new(i64::MIN, i64::MIN);
        let mut touched = 0u64;
        for line in lines {
            let start = line.start();
            let (mut last, further) = (start, line.length() - 1);
            if further > 0 {
                last = start.along(line.axis(), further);
            }
            low = Point::new(low.x.min(start.x), low.y.min(start.y));
            high = Point::new(high.x.max(last.x), high.y.max(last.y));
            touched = touched.saturating_add(1 + u64::from(further).div_ceil(SIDE.into()));
        }
        let tiles = |low: i64, high: i64| (high >> SIDE.ilog2()).abs_diff(low >> SIDE.ilog2()) + 1;
        Self {
            origin: locate(low).0,
            sides: [tiles(low.x, high.x), tiles(low.y, high.y)],
            touched,
        }
    }

    /// The words of scratch that are sure to be enough for [`Extent::read`]: never more than
    /// [`Lights::words`] for the tiles that the lines touch, counted line by line.
    pub fn words(&self) -> usize {
        self.hashed_words()
            .min(words_for::<Planes>(self.boxed_tiles()))
    }

    /// What [`Lights::read`] gives once `lines` are lit. `seed` is that of [`Lights::new`].
    ///
    /// # Errors
    /// If `scratch` is too short. If `lines` are not those that were measured, it may be an error
    /// too, but never a wrong answer.
    pub fn read(
        &self,
        lines: impl IntoIterator<Item = Line>,
        scratch: &mut [Word],
        seed: u64,
    ) -> Result<Answer, NoRoom> {
        if words_for::<Planes>(self.boxed_tiles()) > scratch.len().min(self.hashed_words()) {
            let mut lights = Lights::new(scratch, seed);
            for_each_batch(lines, |batch| {
                lights.fetch(batch);
                batch.iter().try_for_each(|&line| lights.light(line))
            })?;
            return Ok(lights.read());
        }
        let tiles = Room::new(scratch).filled(self.boxed_tiles(), [0; 2])?;
        let mut light = |&line: &Line| {
            for_each_piece(line, |key, edges| {
                let planes = self.index(key).and_then(|index| tiles.get_mut(index));
                planes.ok_or(NoRoom)?[line.axis() as usize] |= edges;
                Ok(())
            })
        };
        for_each_batch(lines, |batch| batch.iter().try_for_each(&mut light))?;
        Ok(reading::read(&Boxed {
            extent: *self,
            tiles,
        }))
    }

    fn hashed_words(&self) -> usize {
        Lights::words(usize::try_from(self.touched).unwrap_or(usize::MAX))
    }

    fn boxed_tiles(&self) -> usize {
        usize::try_from(self.sides[0].saturating_mul(self.sides[1])).unwrap_or(usize::MAX)
    }

    /// Where the tile at `key` stands among those of the box, row after row.
    #[inline]
    fn index(&self, key: Key) -> Option<usize> {
        let steps = |axis: usize| key[axis].wrapping_sub(self.origin[axis]) / u64::from(SIDE);
        let is_inside = steps(0) < self.sides[0] && steps(1) < self.sides[1];
        is_inside.then(|| (steps(1) * self.sides[0] + steps(0)) as usize)
    }
}

/// Keeps the making of lines, which may mean decoding them, from between the visits to memory.
#[inline]
fn for_each_batch(
    lines: impl IntoIterator<Item = Line>,
    mut visit: impl FnMut(&[Line]) -> Result<(), NoRoom>,
) -> Result<(), NoRoom> {
    let mut batch = heapless::Vec::<Line, BATCH>::new();
    for line in lines {
        batch.push(line).map_err(|_| NoRoom)?;
        if batch.is_full() {
            visit(&batch)?;
            batch.clear();
        }
    }
    visit(&batch)
}

/// Every tile of a bounding box.
struct Boxed<'w> {
    extent: Extent,
    tiles: &'w [Planes],
}

impl Tiles for Boxed<'_> {
    #[inline]
    fn planes(&self, key: Key) -> Planes {
        let planes = self
            .extent
            .index(key)
            .and_then(|index| self.tiles.get(index));
        planes.copied().unwrap_or_default()
    }

    fn tiles(&self) -> impl Iterator<Item = (Key, Planes)> {
        let Extent { origin, sides, .. } = self.extent;
        let at = |start: u64, steps: u64| start.wrapping_add(steps * u64::from(SIDE));
        let rows = (0..).zip(self.tiles.chunks((sides[0] as usize).max(1)));
        rows.flat_map(move |(up, row)| {
            let lit = (0..).zip(row).filter(|(_, planes)| **planes != [0; 2]);
            lit.map(move |(right, &planes)| ([at(origin[0], right), at(origin[1], up)], planes))
        })
    }
}
