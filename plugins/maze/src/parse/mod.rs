//! From a file in any of the formats, and the options, to a request.

mod map;

use grelha_core::Size;
use grelha_core::mazes::micromouse::Format;
use grelha_core::mazes::{Request, Task};
use grelha_core::wire::List;
use grelha_micromouse::{Maze, chosen_ends};
use grelha_movingai::{Format as MovingAi, Map, Scenario};
use grelha_plugin::options::File;
use grelha_plugin::text::Text;
use grelha_plugin::{Error, Input, Job, Options, Result};

pub(crate) const SCEN: File = File::new(
    "scen",
    "Give the distance of each row of this Moving AI scenario",
);

const CHANGING: &str = "this scenario is on a changing map, which `grelha run route` reads";

/// What a file holds.
enum Contents<'a> {
    Map(Map),
    Maze(Maze<'a>),
}

pub(crate) fn request<'a>(
    input: Input<'a>,
    options: &Options<'a>,
    job: &'a Job,
) -> Result<Request<'a>> {
    let (input, contents, scenario) = match (read(input, job)?, SCEN.get(options)) {
        (Some(contents), scenario) => (input, Some(contents), scenario),
        (None, Some(_)) => (input, None, None),
        (None, None) => {
            let map = Scenario::fetch_map(input, &input.text()?, job)?;
            (map, read(map, job)?, Some(input))
        }
    };
    let contents =
        contents.ok_or_else(|| Error::bad_input("this is a scenario, where its map should be"))?;
    let size = match &contents {
        Contents::Map(map) => map.land.size(),
        Contents::Maze(maze) => maze.size(),
    };
    let [from, to] = chosen_ends(options, size)?;
    match (contents, scenario) {
        (_, Some(_)) if from.or(to).is_some() => Err(Error::bad_input(
            "a scenario gives the ends, so --scen cannot go with --from or --to",
        )),
        (contents, Some(scenario)) => distances(contents, input, size, &scenario.text()?, job),
        (Contents::Maze(maze), None) => {
            let (from, goals) = maze.ends(options, job)?;
            let (ground, task) = (maze.ground(), Task::Route { from, goals });
            Ok(Request { ground, task })
        }
        (Contents::Map(map), None) => {
            let why = "a Moving AI map has no start or goal: give --from and --to, or --scen";
            let (from, to) = from.zip(to).ok_or_else(|| Error::bad_input(why))?;
            map::route(&map, from, to, job)
        }
    }
}

/// `contents`, of `size`, are those of the file `input`.
fn distances<'a>(
    contents: Contents<'a>,
    input: Input<'_>,
    size: Size,
    text: &Text<'_>,
    job: &'a Job,
) -> Result<Request<'a>> {
    if MovingAi::of(text) == Some(MovingAi::Changing) {
        return Err(text.error(first_line(text), CHANGING));
    }
    let scenario = Scenario::read(text, size)?;
    scenario.warn_of_doubts(input, job);
    let queries = &scenario.queries;
    match contents {
        Contents::Map(map) => map::distances(&map, queries, job),
        Contents::Maze(maze) => {
            let pairs = List::pack(queries.iter().map(|query| query.ends), job.sink())?;
            let (ground, task) = (maze.ground(), Task::Distances(pairs));
            Ok(Request { ground, task })
        }
    }
}

pub(crate) fn is_scenario(input: Input<'_>) -> bool {
    let is_text_scenario =
        |text: Text<'_>| MovingAi::of(&text) == Some(MovingAi::Scenario) && !Maze::is_text(&text);
    input.text().is_ok_and(is_text_scenario)
}

pub(crate) fn recognise(start: Input<'_>) -> bool {
    let is_moving_ai = |text: Text<'_>| {
        matches!(
            MovingAi::of(&text),
            Some(MovingAi::Map | MovingAi::Scenario)
        )
    };
    grelha_micromouse::Maze::is_start(start) || start.text().is_ok_and(is_moving_ai)
}

fn first_line<'t>(text: &'t Text<'_>) -> &'t str {
    text.lines().next().unwrap_or(text.end())
}

/// Nothing, for a scenario.
fn read<'a>(input: Input<'a>, job: &'a Job) -> Result<Option<Contents<'a>>> {
    if Format::of(input.bytes()) == Some(Format::Binary) {
        return Ok(Some(Contents::Maze(Maze::read(input, job)?)));
    }
    let text = input.text()?;
    Ok(Some(match MovingAi::of(&text) {
        Some(MovingAi::Map) => Contents::Map(Map::read(&text)?),
        _ if Maze::is_text(&text) => Contents::Maze(Maze::of_text(&text, job)?),
        Some(MovingAi::Scenario) => return Ok(None),
        Some(MovingAi::Changing) => return Err(text.error(first_line(&text), CHANGING)),
        _ => {
            let what = "a Moving AI map (`type octile`) or a micromouse maze (`o---o`, \
                        `X Y N E S W` or binary)";
            return Err(text.expected(first_line(&text), what));
        }
    }))
}
