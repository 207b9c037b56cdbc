//! {{name}}: a solver of the `tour` problem, by a table over every set of positions.

use grelha_core::tour::{Answer, Request, Tour};
use grelha_core::wire::List;
use grelha_plugin::{Error, Job, Result, export_solver};

export_solver!(Tour, solve);

/// The table doubles with each position. Going further is the challenge.
const MOST_POSITIONS: usize = 18;

fn solve<'a>(request: Request<'a>, job: &'a Job) -> Result<Answer<'a>> {
    let count = request.positions.len();
    if count > MOST_POSITIONS {
        return Err(Error::failed(format!(
            "more than {MOST_POSITIONS} positions"
        )));
    }
    let mut entries = vec![0; count * count];
    request.unpack(&mut entries).map_err(Error::failed)?;
    let distance = |from: usize, to: usize| u64::from(entries[from * count + to]);

    // A set of positions has a bit for each.
    let positions = request.positions.iter().enumerate();
    let optional: usize = positions
        .map(|(at, position)| usize::from(position.is_optional()) << at)
        .sum();
    let everything = (1 << count) - 1;
    let is_enough = |set| set | optional == everything && (optional == 0 || set & optional != 0);

    // With `set` visited and the walk at `last`: the length still to go, and where to go next.
    let mut onward = vec![vec![(u64::MAX, 0); count]; 1 << count];
    for set in (1..=everything).rev().step_by(2) {
        for last in 0..count {
            let unvisited = (1..count).filter(|next| set & (1 << next) == 0);
            let ways = unvisited.map(|next| {
                (
                    distance(last, next) + onward[set | (1 << next)][next].0,
                    next,
                )
            });
            let home = is_enough(set).then(|| (distance(last, 0), 0));
            onward[set][last] = ways.chain(home).min().unwrap_or_default();
        }
    }

    let (length, mut next) = onward[1][0];
    let (mut order, mut set) = (vec![0], 1);
    while next != 0 {
        order.push(next as u32);
        set |= 1 << next;
        next = onward[set][next].1;
    }
    Ok(Answer {
        length,
        bound: length,
        order: List::pack(order, job.sink())?,
    })
}

#[cfg(test)]
mod tests {
    use grelha_core::tour::{Minus, Position};
    use grelha_core::{Cell, Col, Row};

    use super::*;

    #[test]
    fn the_nearer_optional_position_is_chosen() -> Result<()> {
        let job = Job::detached();
        let at = |row, minus| Position {
            cell: Cell::new(Row(row), Col(0)),
            minus,
        };
        let positions = [
            at(0, None),
            at(5, Some(Minus::Row)),
            at(2, Some(Minus::Row)),
        ];
        let request = Request {
            positions: List::pack(positions, job.sink())?,
            distances: List::pack([5, 2, 3], job.sink())?,
            time_limit_ms: 1000,
        };
        let answer = solve(request, &job)?;
        assert_eq!(answer.length, 4);
        assert!(answer.order.iter().eq([0, 2]));
        Ok(())
    }
}
