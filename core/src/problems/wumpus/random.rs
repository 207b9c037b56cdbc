//! Random caves.
//!
//! What a seed generates is promised for good, so the draws are fixed. Each is one `next_u32`:
//!
//! 1. the way west of each cell, row after row, and then the way north of each;
//! 2. the coins, by Floyd's sampling;
//! 3. the Wumpus, unless the entrance is the only cell;
//! 4. if the cave is to be connected, the further walls. So it is the same cave with more open.

use rand_core::Rng;

use super::Cave;
use crate::machine::room::{Room, words_for};
use crate::machine::word::WORD_BITS;
use crate::{Grid, Heading, Maze, MazeMut, NoRoom, Size, Topology, Word};

/// A probability, in steps of 2^-32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Chance(u64);

impl Chance {
    /// One in two.
    pub const EVEN: Self = Self::one_in(2);

    /// The probability `p`, rounded down, or `None` unless it is from 0 to 1.
    pub const fn new(p: f64) -> Option<Self> {
        if p >= 0.0 && p <= 1.0 {
            Some(Self((p * (1u64 << 32) as f64) as u64))
        } else {
            None
        }
    }

    const fn one_in(n: u64) -> Self {
        Self((1 << 32) / n)
    }

    fn draw(self, rng: &mut impl Rng) -> bool {
        u64::from(rng.next_u32()) < self.0
    }
}

/// What a random cave is to be like.
///
/// ```
/// use grelha_core::rand_core::SeedableRng;
/// use grelha_core::wumpus::Recipe;
/// use grelha_core::Size;
///
/// const SIZE: Size = Size::of::<8, 8>();
/// const RECIPE: Recipe = Recipe::new(SIZE, 5).connected(true);
/// let mut rng = rand_xoshiro::Xoshiro128PlusPlus::seed_from_u64(1);
/// let cave = RECIPE.draw(&mut rng, [[0; SIZE.words()]; 3], &mut [0; RECIPE.words()])?;
/// assert_eq!(cave.coins().count(), 5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Recipe {
    size: Size,
    coins: u32,
    open: Chance,
    connected: bool,
}

/// Why a [`Recipe`] made no cave.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum RecipeError {
    /// A cell holds one coin at most.
    #[error("there are more coins than cells")]
    TooManyCoins,
    /// A store or the scratch is too short.
    #[error(transparent)]
    NoRoom(#[from] NoRoom),
}

impl Recipe {
    /// A cave with exactly `coins` coins, half its ways open, and a Wumpus anywhere but the entrance.
    pub const fn new(size: Size, coins: u32) -> Self {
        Self {
            size,
            coins,
            open: Chance::EVEN,
            connected: false,
        }
    }

    /// Sets the chance that each way is open.
    pub const fn open(self, open: Chance) -> Self {
        Self { open, ..self }
    }

    /// Sets whether to open the fewest further walls that make every cell reachable.
    pub const fn connected(self, connected: bool) -> Self {
        Self { connected, ..self }
    }

    /// The scratch words that [`draw`](Self::draw) needs: 4 bytes a cell to connect, else none.
    pub const fn words(self) -> usize {
        if self.connected {
            words_for::<u32>(self.size.area())
        } else {
            0
        }
    }

    /// Draws a cave into three stores of [`Size::words`] words each.
    ///
    /// # Errors
    /// If there are more coins than cells, or too little room. Nothing is then drawn from `rng`.
    pub fn draw<S: AsRef<[Word]> + AsMut<[Word]>>(
        self,
        rng: &mut impl Rng,
        [west, north, coins]: [S; 3],
        scratch: &mut [Word],
    ) -> Result<Cave<S>, RecipeError> {
        let size = self.size;
        let cells = size.area() as u32;
        let first = cells.checked_sub(self.coins);
        let first = first.ok_or(RecipeError::TooManyCoins)?;
        let parents = Room::new(scratch).take(if self.connected { size.area() } else { 0 })?;
        let mut planes = [Grid::new(size, west)?, Grid::new(size, north)?];
        let mut coins = Grid::new(size, coins)?;

        for row in planes.iter_mut().flat_map(Grid::word_rows_mut) {
            for (start, word) in (0..size.cols() as usize).step_by(WORD_BITS).zip(row) {
                let bits = 0..WORD_BITS.min(size.cols() as usize - start);
                *word = bits.fold(0, |word, bit| word | Word::from(self.open.draw(rng)) << bit);
            }
        }
        for last in first..cells {
            let free = size
                .cell(below(last + 1, rng) as usize)
                .filter(|&cell| !coins.get(cell));
            if let Some(cell) = free.or(size.cell(last as usize)) {
                _ = coins.set(cell, true);
            }
        }
        let wumpus = (cells > 1).then(|| 1 + below(cells - 1, rng));

        let [west, north] = planes;
        let mut maze = Maze::from_planes(west, north, Topology::Torus).map_err(|_| NoRoom)?;
        if self.connected {
            connect(maze.view_mut(), Regions::apart(parents), rng);
        }
        Ok(Cave {
            maze,
            coins,
            wumpus: wumpus.and_then(|index| size.cell(index as usize)),
        })
    }
}

/// A number below `bound`, each equally likely: draws that would favour some are thrown away.
fn below(bound: u32, rng: &mut impl Rng) -> u32 {
    /// Under a quarter of the draws are thrown away, so only a stuck generator uses these up.
    const TRIES: u32 = 64;

    let surplus = bound.wrapping_neg().checked_rem(bound).unwrap_or(0);
    let mut draws = (0..TRIES).map(|_| u64::from(rng.next_u32()) * u64::from(bound));
    let fair = draws.find(|&scaled| scaled as u32 >= surplus);
    fair.map_or(0, |scaled| (scaled >> 32) as u32)
}

/// Opens only walls that join two regions, so one fewer than there are regions: the least possible.
///
/// Taking every such wall in one sweep would leave long straight halls. Shuffling the walls would
/// need more memory. Sweeps that take each with a growing chance look as good.
fn connect(mut maze: MazeMut<'_>, mut regions: Regions<'_>, rng: &mut impl Rng) {
    let size = maze.size();
    let mut sweep = |chance: Option<Chance>| {
        for (here, cell) in (0..).zip(size.cells()) {
            for heading in [Heading::West, Heading::North] {
                // The first sweep has no chance: it learns of the ways that are open already.
                if maze.is_open(cell, heading) == chance.is_some() {
                    continue;
                }
                let there = size.neighbour(cell, heading, Topology::Torus);
                let there = there.and_then(|cell| size.index(cell).ok());
                let roots =
                    [here, there.map_or(here, |index| index as u32)].map(|at| regions.root(at));
                if roots[0] != roots[1] && chance.is_none_or(|chance| chance.draw(rng)) {
                    regions.join(roots);
                    _ = maze.set_open(cell, heading, true);
                }
            }
        }
    };
    sweep(None);
    for odds in [4, 3, 2, 1] {
        sweep(Some(Chance::one_in(odds)));
    }
}

/// Sets of cells, by their indices, that can reach one another: a union-find forest.
struct Regions<'w> {
    parents: &'w mut [u32],
}

impl<'w> Regions<'w> {
    fn apart(parents: &'w mut [u32]) -> Self {
        for (index, parent) in (0..).zip(parents.iter_mut()) {
            *parent = index;
        }
        Self { parents }
    }

    fn root(&mut self, mut index: u32) -> u32 {
        while self.parent(index) != index {
            let grandparent = self.parent(self.parent(index));
            self.set_parent(index, grandparent);
            index = grandparent;
        }
        index
    }

    fn join(&mut self, [a, b]: [u32; 2]) {
        self.set_parent(a.max(b), a.min(b));
    }

    fn parent(&self, index: u32) -> u32 {
        self.parents.get(index as usize).copied().unwrap_or(index)
    }

    fn set_parent(&mut self, index: u32, parent: u32) {
        if let Some(slot) = self.parents.get_mut(index as usize) {
            *slot = parent;
        }
    }
}
