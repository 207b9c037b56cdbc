//! grelha's side of the race. Every run starts from the bit planes.

use std::hint::black_box;

use grelha_core::search::{Distance, Method, Roomy, Search, SearchError, Visit};
use grelha_core::{Cell, Grid, Queue, Word};

use super::{Job, UNREACHED, Workload};

pub(super) const QUEUE: usize = 1 << 13;

/// The distance of each of `pairs`.
pub(super) fn distances(grid: &Grid<Vec<Word>>, pairs: &[[Cell; 2]]) -> Vec<Option<Distance>> {
    let (mut words, mut queue) = (vec![0; Roomy::words(grid.size())], Queue::<_, QUEUE>::new());
    let mut distances = vec![None; pairs.len()];
    (Roomy::new(&mut words, &mut queue).distances(grid, pairs, &mut distances))
        .expect("there is room");
    distances
}

/// grelha with a roomy workspace, ready for one workload.
#[derive(Debug)]
pub struct Ours<'a> {
    workload: &'a Workload,
    cells: Vec<Cell>,
    words: Vec<Word>,
    queue: Box<Queue<Visit, QUEUE>>,
    reached: Grid<Vec<Word>>,
    distances: Vec<Option<Distance>>,
    /// The methods that it has chosen so far.
    methods: Vec<Method>,
}

impl<'a> Ours<'a> {
    /// Takes the memory, and answers the workload once.
    pub fn new(workload: &'a Workload) -> Self {
        let size = workload.ground.size();
        let cell = |&index: &u32| size.cell(index as usize).expect("it is inside");
        let answers = match workload.job {
            Job::Reachable => 0,
            Job::Field => size.area(),
            Job::Pair | Job::Scenario => workload.searches(),
            Job::Matrix => workload.searches().pow(2),
        };
        let mut ours = Self {
            workload,
            cells: workload.cells.iter().map(cell).collect(),
            words: vec![0; Roomy::words(size)],
            queue: Box::new(Queue::new()),
            reached: Grid::new(size, vec![0; size.words()]).expect("the plane fits"),
            distances: vec![None; answers],
            methods: Vec::new(),
        };
        ours.run();
        ours
    }

    /// Answers the whole workload.
    pub fn run(&mut self) {
        match self.workload.job {
            Job::Scenario | Job::Matrix => self.call(0),
            _ => (0..self.workload.searches()).for_each(|index| self.call(index)),
        }
    }

    /// What a contender should answer for one of the workload's searches.
    pub(super) fn answers(&mut self, index: usize) -> Vec<u32> {
        if matches!(self.workload.job, Job::Reachable | Job::Field) {
            self.call(index);
        }
        let side = self.cells.len();
        let distances = match self.workload.job {
            Job::Reachable => {
                let answer = |cell| if self.reached.get(cell) { 0 } else { UNREACHED };
                return self.reached.size().cells().map(answer).collect();
            }
            Job::Field => &self.distances[..],
            Job::Pair | Job::Scenario => &self.distances[index..=index],
            Job::Matrix => &self.distances[index * side..][index + 1..side],
        };
        let moves = |distance: &Option<Distance>| distance.map_or(UNREACHED, Distance::moves);
        distances.iter().map(moves).collect()
    }

    pub(super) fn methods(&self) -> &[Method] {
        &self.methods
    }

    /// How much of the workspace a run writes to.
    pub(super) fn bytes_written(&mut self) -> usize {
        const UNTOUCHED: Word = Word::MAX / 0xff * 0xa7;
        self.words.fill(UNTOUCHED);
        self.run();
        self.words.iter().filter(|&&word| word != UNTOUCHED).count() * size_of::<Word>()
    }

    fn call(&mut self, index: usize) {
        self.try_call(index)
            .expect("the workspace and outputs are large enough");
        black_box((&self.reached, &self.distances));
    }

    fn try_call(&mut self, index: usize) -> Result<(), SearchError> {
        let terrain = self.workload.ground.terrain();
        let mut search = Roomy::new(&mut self.words, &mut *self.queue);
        let (cells, distances) = (&self.cells[..], &mut self.distances[..]);
        match self.workload.job {
            Job::Reachable => search.reachable(terrain, cells[index], &mut self.reached)?,
            Job::Field => _ = search.field(terrain, &cells[index..=index], distances)?,
            Job::Pair => {
                distances[index] =
                    search.distance(terrain, cells[2 * index], cells[2 * index + 1])?;
            }
            Job::Scenario => search.distances(terrain, cells.as_chunks().0, distances)?,
            Job::Matrix => _ = search.matrix(terrain, cells, distances)?,
        }
        self.methods.extend(
            search
                .method()
                .filter(|method| !self.methods.contains(method)),
        );
        Ok(())
    }
}
