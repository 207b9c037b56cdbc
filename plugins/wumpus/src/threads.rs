//! The matrix of the positions, in as much room as can be had and on as many threads as pay.

use std::iter;
use std::sync::Mutex;
use std::thread::{self, Builder};

use grelha_core::search::{Distance, MatrixPlan, Search};
use grelha_core::{Cell, MazeRef, NoRoom, Word};
use grelha_plugin::{Error, Job, Result, filled, searching, zeroed};

/// The distances between `cells`, row after row.
pub(crate) fn matrix(
    maze: MazeRef<'_>,
    cells: &[Cell],
    job: &Job,
) -> Result<Vec<Option<Distance>>> {
    let side = cells.len();
    let mut distances = filled(side * side, None)?;
    searching(maze.size(), |search| {
        let filling = if side > MatrixPlan::BAND
            && let Ok(plan) = search.plan_matrix(&maze, cells)
            && let threads = job.threads().get().min(plan.threads())
            && share(&plan, side, threads, &mut distances).is_ok()
        {
            plan.finish(&mut distances)
        } else {
            search.matrix(&maze, cells, &mut distances)
        };
        filling.map(drop).map_err(Error::failed)
    })?;
    Ok(distances)
}

/// Fills every row. Threads take a band at a time, since the early rows are the longest.
fn share(
    plan: &MatrixPlan<'_>,
    side: usize,
    threads: usize,
    distances: &mut [Option<Distance>],
) -> Result<(), NoRoom> {
    let bands = Mutex::new(
        distances
            .chunks_mut(MatrixPlan::BAND * side.max(1))
            .enumerate(),
    );
    let next_band = || bands.lock().ok()?.next();
    let work = |mut scratch: Vec<Word>| {
        iter::from_fn(next_band)
            .try_for_each(|(band, rows)| plan.fill(band * MatrixPlan::BAND, rows, &mut scratch))
    };
    let scratch = || zeroed(plan.words()).ok();
    let own = scratch().ok_or(NoRoom)?;
    thread::scope(|scope| {
        // A thread that cannot be had leaves its bands to the others.
        let others: Vec<_> = iter::from_fn(scratch)
            .take(threads - 1)
            .map_while(|scratch| Builder::new().spawn_scoped(scope, || work(scratch)).ok())
            .collect();
        let join = |other: thread::ScopedJoinHandle<'_, _>| {
            other
                .join()
                .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        others.into_iter().map(join).fold(work(own), Result::and)
    })
}

#[cfg(test)]
mod tests {
    use grelha_core::search::Roomy;
    use grelha_core::{Col, Maze, Queue, Row, Size, Topology};

    use super::*;

    #[test]
    fn any_number_of_threads_gives_the_distances_round_an_open_torus() {
        const SIZE: Size = Size::of::<50, 61>();
        let maze = Maze::open(SIZE, Topology::Torus, [[0; SIZE.words()]; 2]).unwrap();
        let cells: Vec<_> = (0..70)
            .map(|at| Cell::new(Row(at * 7 % 50), Col(at * 13 % 61)))
            .collect();
        let gap = |a: u32, b: u32, side: u32| a.abs_diff(b).min(side - a.abs_diff(b));
        let moves = |a: &Cell, b: &Cell| gap(a.row.0, b.row.0, 50) + gap(a.col.0, b.col.0, 61);
        let expected: Vec<_> = (cells.iter())
            .flat_map(|a| cells.iter().map(move |b| Some(Distance::new(moves(a, b)))))
            .collect();
        assert_eq!(
            matrix(maze.view(), &cells, &Job::detached()),
            Ok(expected.clone())
        );

        let (mut words, mut queue) = (vec![0; Roomy::words(SIZE)], Queue::<_, 64>::new());
        let mut search = Roomy::new(&mut words, &mut queue);
        let plan = search.plan_matrix(&maze, &cells).unwrap();
        for threads in [1, 2, 9] {
            let mut distances = vec![None; expected.len()];
            share(&plan, cells.len(), threads, &mut distances).unwrap();
            assert_eq!(plan.finish(&mut distances).unwrap().distances(), expected);
        }
    }
}
