//! Whether another solver's answer is right, and if not, its first fault in the cave's own words.

mod chart;
mod score;

use grelha_core::wire::List;
use grelha_core::wumpus::{Answer, Chart, Position, Request, Task};
use grelha_plugin::text::Text;
use grelha_plugin::{Error, Input, Job, Quality, Result, Submission, Verdict};

use crate::cave::unpack;
use crate::{MAX_POSITIONS, threads};
use chart::Printed;

pub(crate) fn answer(
    request: &Request<'_>,
    reference: &Answer<'_>,
    answer: &Answer<'_>,
) -> Result<Verdict> {
    let fault = match (reference, answer) {
        (Answer::Chart(right), Answer::Chart(given)) => chart::fault(right, given),
        (Answer::Score(best), Answer::Score(given)) => {
            score::fault(request, best, [given.points, given.bound], given.walk)?
        }
        (Answer::Picture, Answer::Picture) => None,
        _ => Some("its answer is not of the kind asked for".into()),
    };
    Ok(fault.map_or(Verdict::Correct, Verdict::Wrong))
}

pub(crate) fn printed(
    request: &Request<'_>,
    reference: &Answer<'_>,
    printed: Input<'_>,
) -> Result<Verdict> {
    Verdict::of_printed(printed, |text| match reference {
        Answer::Chart(right) => match Printed::read(text.as_str()) {
            Ok(given) => given.fault(right),
            Err(fault) => Ok(Some(fault)),
        },
        Answer::Score(best) => score::printed_fault(request, best, text),
        Answer::Picture => Err(Error::unsupported()),
    })
}

pub(crate) fn quality(
    request: &Request<'_>,
    right: Submission<'_, Answer<'_>>,
) -> Result<Option<Quality>> {
    let points = match (request.task, right) {
        (_, Submission::Answer(Answer::Score(score))) => score.points,
        (Task::Score { .. }, Submission::Printed(printed)) => {
            score::headline(&printed.text()?).map_err(Error::failed)?[0]
        }
        _ => return Ok(None),
    };
    Ok(Some(Quality::gain("score", "higher", points as f64)))
}

/// The share of the superfluous positions that `wrong` leaves out, if keeping the rest is its only
/// fault. Otherwise 0.
pub(crate) fn share_pruned(
    request: &Request<'_>,
    right: &Chart<'_>,
    wrong: Submission<'_, Answer<'_>>,
    job: &Job,
) -> Result<f64> {
    let listed: Vec<_> = match wrong {
        _ if right.left_out.is_empty() => return Ok(0.0),
        Submission::Answer(Answer::Chart(given)) => given.positions.iter().collect(),
        Submission::Answer(_) => return Ok(0.0),
        Submission::Printed(printed) => {
            let read = |text: Text<'_>| Some(Printed::read(text.as_str()).ok()?.positions);
            printed.text().ok().and_then(read).unwrap_or_default()
        }
    };
    if listed.len() > MAX_POSITIONS {
        return Ok(0.0);
    }
    let partly = keeping(request, right, &listed, job)?;
    let verdict = match wrong {
        Submission::Answer(given) => answer(request, &Answer::Chart(partly), &given)?,
        Submission::Printed(text) => printed(request, &Answer::Chart(partly), text)?,
    };
    Ok(match verdict {
        Verdict::Correct => partly.left_out.len() as f64 / right.left_out.len() as f64,
        Verdict::Wrong(_) => 0.0,
    })
}

/// The chart that is pruned as `right` is, but keeps the superfluous positions that are `listed`.
fn keeping<'a>(
    request: &Request<'_>,
    right: &Chart<'_>,
    listed: &[Position],
    job: &'a Job,
) -> Result<Chart<'a>> {
    let superfluous = right.left_out.iter();
    let (mut kept, left_out): (Vec<_>, Vec<_>) = superfluous.partition(|it| listed.contains(it));
    kept.extend(right.positions);
    kept.sort_by_key(|position| position.cell);
    let cells: Vec<_> = kept.iter().map(|position| position.cell).collect();
    let distances = threads::matrix(unpack(request)?.maze(), &cells, job)?;
    let moves = distances.iter().flatten().map(|distance| distance.moves());
    Ok(Chart {
        positions: List::pack(kept, job.sink())?,
        left_out: List::pack(left_out, job.sink())?,
        kill: right.kill,
        distances: List::pack(moves, job.sink())?,
    })
}
