//! From a file in any of the formats, and the options, to a request.

mod clearance;
mod scenario;
mod single;

use grelha_core::route::Request;
use grelha_movingai::{Changing, Command, Format as MovingAi, Scenario};
use grelha_plugin::{Error, Input, Job, Options, Result};

use crate::map::{self, Map};
use crate::options::{FROM, SCEN, TO, WAYPOINTS};
use crate::read::{File, Format};
use crate::solved::collected;
use scenario::Events;

pub(crate) fn parse<'a>(
    input: Input<'a>,
    options: &Options<'a>,
    job: &'a Job,
) -> Result<Request<'a>> {
    let file = File::open(input)?;
    let given = SCEN.get(options);
    let is_scenario = matches!(
        file.format,
        Format::MovingAi(MovingAi::Scenario | MovingAi::Changing)
    );
    if !is_scenario && given.is_none() {
        return single::request(file.map(options, job)?, options, job);
    }
    if FROM.get(options).or(TO.get(options)).is_some() || WAYPOINTS.get(options) {
        return Err(Error::bad_input(
            "a scenario has its own ends and gives only costs, so it cannot go with --from, --to \
             or --waypoints",
        ));
    }
    match given {
        Some(_) if is_scenario => Err(Error::bad_input(
            "the input is a scenario already: --scen goes with a map",
        )),
        Some(scenario) => on_file(&file, &File::open(scenario)?, options, job),
        None if file.format == Format::MovingAi(MovingAi::Changing) => {
            changing(&file, options, job)
        }
        None => {
            let map = File::open(Scenario::fetch_map(input, &file.text, job)?)?;
            on_file(&map, &file, options, job)
        }
    }
}

fn on_file<'a>(
    file: &File<'a>,
    scenario: &File<'_>,
    options: &Options<'_>,
    job: &'a Job,
) -> Result<Request<'a>> {
    if scenario.format == Format::MovingAi(MovingAi::Changing) {
        return Err(Error::bad_input(
            "a scenario of version 2 makes its own map: give it as the input, with no --scen",
        ));
    }
    let map = file.map(options, job)?;
    let scenario = Scenario::read(&scenario.text, map.size())?;
    scenario.warn_of_doubts(file.input, job);
    let events = Events {
        commands: &collected(scenario.queries.into_iter().map(Command::Ask))?,
        pieces: &[],
    };
    scenario::request(map, events, options, job)
}

fn changing<'a>(file: &File<'a>, options: &Options<'_>, job: &'a Job) -> Result<Request<'a>> {
    file.warn_of_idle_options(options, job);
    let changing = Changing::read(file.input, &file.text, job)?;
    let mut land = map::no_cells(changing.size)?;
    land.fill(true);
    let events = Events {
        commands: &changing.commands,
        pieces: &changing.patches,
    };
    scenario::request(Map::of_land(land, None), events, options, job)
}
