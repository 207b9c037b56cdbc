//! `{{name}}`, a solver of grelha's `digits` problem.
//!
//! It keeps the lit edges in a sorted set, and tries each digit beside each of them.

use std::collections::BTreeSet;

use grelha_core::digits::{Answer, Digit, Digits, Line, Place, Point, Request, Rotation};
use grelha_plugin::{Job, Result, export_solver};

export_solver!(Digits, solve);

fn solve(request: Request<'_>, _: &Job) -> Result<Answer> {
    let lit: BTreeSet<Line> = request.lines.iter().flat_map(Line::edges).collect();
    let places = Digit::ALL.map(|digit| find(digit, &lit));
    Ok(Answer { places })
}

fn find(digit: Digit, lit: &BTreeSet<Line>) -> Option<Place> {
    // A digit's lowest edge starts at its corner, or up to two units to the right of it.
    let corners = lit.iter().flat_map(|edge| {
        let Point { x, y } = edge.start();
        (0..=2).map(move |back| Point::new(x.saturating_sub(back), y))
    });
    corners
        .flat_map(|corner| Rotation::ALL.map(|rotation| Place { corner, rotation }))
        .find(|&place| {
            let segments = digit.segments(place);
            segments.is_some_and(|mut segments| segments.all(|edge| lit.contains(&edge)))
        })
}

#[cfg(test)]
mod tests {
    use grelha_core::wire::List;

    use super::*;

    #[test]
    fn a_seven_holds_a_one() -> Result<()> {
        let job = Job::detached();
        let corner = Point::new(1, 2);
        let strokes = [Point::new(0, 2), Point::new(1, 0)].map(|end| Line::between(corner, end));
        let lines = List::pack(strokes.into_iter().flatten(), job.sink())?;
        let answer = solve(Request { lines }, &job)?;
        assert!(answer.digits().map(Digit::value).eq([1, 7]));
        Ok(())
    }
}
