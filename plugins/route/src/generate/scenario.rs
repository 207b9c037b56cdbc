//! A scenario of random rows for a given map, with their true lengths.

use std::io::Write;

use grelha_core::rand_core::Rng;
use grelha_core::route::{Answer, Report, Request, Scenario, Step, Task};
use grelha_core::weighted::{Cost, Rules};
use grelha_core::wire::List;
use grelha_core::{Cell, Size};
use grelha_plugin::{Error, Input, Job, Options, Output, Result, reserved};

use super::sketch::below;
use crate::read::File;
use crate::{map, solve};

pub(super) fn write(
    input: Input<'_>,
    queries: usize,
    rng: &mut impl Rng,
    out: &mut Output<'_>,
    job: &Job,
) -> Result<()> {
    let map = File::open(input)?.map(&Options::default(), job)?;
    map.check_counts_in_cells()?;
    let mut land = reserved(map.land.count())?;
    land.extend(map.land.ones());
    if land.is_empty() {
        return Err(Error::bad_input("every cell of this map is blocked"));
    }
    let query = |_| Step::Query([(); 2].map(|()| land[below(land.len(), rng)]));
    let scenario = Scenario {
        steps: List::pack((0..queries).map(query), job.sink())?,
        patches: &[],
    };
    let request = Request {
        ground: map::ground(&map.land, map.costs, job)?,
        rules: Rules::OCTILE,
        task: Task::Scenario(scenario),
        report: Report::PLAIN,
    };
    let Answer::Costs(costs) = solve::answer(request, job)? else {
        unreachable!("a scenario's answer is its costs");
    };
    // A line break in the name would start a row.
    let name = job
        .name_of(input)
        .unwrap_or("map")
        .replace(char::is_control, "?");
    out.text("version 1\n")?;
    let mut rows = scenario.queries().zip(costs);
    rows.try_for_each(|(ends, cost)| write_row(&name, map.land.size(), ends, cost, out))
}

/// As in the published scenarios, a bucket spans four units of length.
pub(super) fn write_row(
    name: &str,
    size: Size,
    [from, to]: [Cell; 2],
    cost: Option<Cost>,
    out: &mut Output<'_>,
) -> Result<()> {
    write!(out, "{}\t{name}", cost.map_or(0, Cost::floor) / 4)?;
    for number in [
        size.cols(),
        size.rows(),
        from.col.0,
        from.row.0,
        to.col.0,
        to.row.0,
    ] {
        write!(out, "\t{number}")?;
    }
    match cost {
        Some(cost) => Ok(writeln!(out, "\t{cost}")?),
        None => out.text("\t-1\n"),
    }
}
