//! Seeded caves with an exact number of positions, and the two jobs that are timed on them.

use std::ops::ControlFlow;
use std::time::Duration;

use grelha_core::rand_core::SeedableRng;
use grelha_core::search::{Distance, Roomy, Search};
use grelha_core::tour::{self, Distances};
use grelha_core::wire::Shelf;
use grelha_core::wumpus::score::Plan;
use grelha_core::wumpus::{Aim, Cave, Chance, Listing, Position, Recipe, Role, Survey};
use grelha_core::{Heading, Queue, Size, Word};
use rand_xoshiro::Xoshiro128PlusPlus;

use crate::Clock;

/// A connected cave, as `grelha gen tour` draws it, with the matrix of its positions.
#[derive(Debug)]
pub struct Workload {
    cave: Cave<Vec<Word>>,
    positions: Vec<Position>,
    distances: Vec<Option<Distance>>,
}

/// How a search ended.
#[derive(Clone, Copy, Debug)]
pub struct Outcome {
    /// From the matrix to the order of visits.
    pub time: Duration,
    /// How far apart the walk and the bound are, as a share of the smaller. 0 is a proof.
    pub gap: f64,
}

impl Workload {
    /// Cave `number` of a series: that of the first seed from `1000 * number` up which gives exactly
    /// that many `positions`. The entrance and the Wumpus's neighbours are among them.
    ///
    /// # Panics
    /// If so many do not fit, or they are fewer than 5.
    pub fn new(side: u32, open: f64, positions: u32, number: u64) -> Self {
        let size = Size::new(side, side).expect("a cave's side");
        let open = Chance::new(open).expect("a probability");
        let draw = |seed: u64| {
            let coins = positions - 2 - (seed % 4) as u32;
            let recipe = Recipe::new(size, coins).open(open).connected(true);
            let rng = &mut Xoshiro128PlusPlus::seed_from_u64(seed);
            let stores = [(); 3].map(|()| vec![0; size.words()]);
            let cave = recipe.draw(rng, stores, &mut vec![0; recipe.words()]);
            let mut cave = cave.expect("room for the coins");
            let listed: Vec<_> = surveyed(&mut cave, |survey, _| survey.positions().collect());
            (listed.len() == positions as usize).then_some((cave, listed))
        };
        let (mut cave, positions) = (1000 * number..).find_map(draw).expect("endless seeds");
        let cells: Vec<_> = positions.iter().map(|position| position.cell).collect();
        let mut distances = vec![None; cells.len().pow(2)];
        surveyed(&mut cave, |survey, search| {
            let matrix = search.matrix(&survey.cave().maze(), &cells, &mut distances);
            matrix.expect("room for the matrix");
        });
        Self {
            cave,
            positions,
            distances,
        }
    }

    /// Searches for the shortest tour until `limit`.
    ///
    /// # Panics
    /// If the walk is not allowed, or not as long as it is said to be.
    pub fn tour(&self, limit: Duration, clock: Clock) -> Outcome {
        let stops = self.positions.len();
        let is_optional = |stop: usize| self.positions[stop].role == Role::Neighbour;
        let moves = self.distances.iter().flatten().map(|far| far.moves());
        let (mut entries, mut scratch): (Vec<_>, _) =
            (moves.collect(), vec![0; tour::shortest_words(stops)]);

        let elapsed = clock.start();
        let distances = Distances::close(stops, &mut entries).expect("a cave's matrix");
        let watch = |_| until(limit, elapsed());
        let walk = tour::shortest(distances, is_optional, &mut scratch, watch).expect("room");
        let time = elapsed();

        let order: Vec<_> = walk.order.iter().map(|&stop| usize::from(stop)).collect();
        let legs = order.iter().zip(order.iter().cycle().skip(1));
        let legs = legs.filter_map(|(from, to)| self.distances[from * stops + to]);
        let tour::Estimate { length, bound, .. } = walk.estimate;
        assert_eq!(legs.map(|leg| u64::from(leg.moves())).sum::<u64>(), length);
        assert!((0..stops).all(|stop| is_optional(stop) || order.contains(&stop)));
        assert_eq!(
            (0..stops).any(is_optional),
            order.into_iter().any(is_optional)
        );
        let gap = (length - bound) as f64 / bound as f64;
        Outcome { time, gap }
    }

    /// Searches for the best score until `limit`.
    ///
    /// # Panics
    /// If the walk cannot be played.
    pub fn score(&mut self, limit: Duration, clock: Clock) -> Outcome {
        let (size, stops) = (self.cave.size(), self.positions.len());
        let mut scratch = vec![0; Plan::words(size, stops)];
        surveyed(&mut self.cave, |survey, search| {
            let elapsed = clock.start();
            let watch = |_| until(limit, elapsed());
            let plan = Plan::best(survey, &self.distances, &mut scratch, watch);
            let time = elapsed();

            let mut moves = vec![Heading::North; size.area()];
            let mut bytes = vec![0; 2 * size.area()];
            let score = plan.and_then(|plan| plan.walk(search, &mut moves, Shelf::new(&mut bytes)));
            let score = score.expect("a walk that can be played");
            let gap = (score.bound - score.points) as f64 / score.points as f64;
            Outcome { time, gap }
        })
    }
}

fn until(limit: Duration, spent: Duration) -> ControlFlow<()> {
    if spent < limit {
        ControlFlow::Continue(())
    } else {
        ControlFlow::Break(())
    }
}

fn surveyed<T>(
    cave: &mut Cave<Vec<Word>>,
    read: impl FnOnce(&Survey<'_>, &mut Roomy<'_>) -> T,
) -> T {
    let size = cave.size();
    let (mut words, mut queue) = (vec![0; Roomy::words(size)], Queue::<_, 4096>::new());
    let mut search = Roomy::new(&mut words, &mut queue);
    let mut scratch = vec![0; Survey::words(size)];
    let survey = Survey::new(
        cave.view_mut(),
        Aim::OpenWays,
        Listing::Full,
        &mut search,
        &mut scratch,
    );
    read(&survey.expect("room for a survey"), &mut search)
}
