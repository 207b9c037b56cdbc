//! The picture: what is blocked, the cost from the start as a heat map, and the route.

use grelha_core::route::{Ground, Report, Request, Scenario, Step, Task};
use grelha_core::weighted::{Cost, Field, Roomy, Search, Spread};
use grelha_core::wire::{List, Plane};
use grelha_core::{Cell, Col, Row};
use grelha_plugin::scene::{Bitmap, Heat, Marker, Panel, Role, Scene, Shape};
use grelha_plugin::{Error, Job, Result, reserved, zeroed};

use crate::solve;
use crate::solved::{self, Ends, Solved, Walk, collected};
use crate::units::Units;

pub(crate) fn draw(request: &Request<'_>, solved: Solved<'_>, job: &Job) -> Result<Scene> {
    let (scenario, rows) = match solved {
        Solved::Route { ends, walk } => return route(request, ends, walk),
        Solved::Scenario { scenario, rows } => (scenario, rows),
    };
    // All of a scenario's routes at once would show nothing.
    let Some((number, row)) = (1u64..).zip(&rows).max_by_key(|(_, row)| row.cost) else {
        let panel = with_walls(Panel::new(request.ground.size()), request)?;
        return Ok(Scene::new("A scenario with no rows").panel(panel));
    };
    let [from, to] = row.ends;
    let goals = List::pack([to], job.sink())?;
    let request = Request {
        ground: ground_at(row.query, request.ground, scenario, job)?,
        task: Task::Route { from, goals },
        report: Report::PLAIN,
        ..*request
    };
    let solved = Solved::new(&request, &solve::answer(request, job)?)?;
    let mut scene = draw(&request, solved, job)?;
    scene.subtitle += &format!("; row {number} of {}, the scenario's longest", rows.len());
    Ok(scene)
}

/// The map as the query of that index finds it.
fn ground_at<'a>(
    query: usize,
    first: Ground<'a>,
    scenario: Scenario<'_>,
    job: &'a Job,
) -> Result<Ground<'a>> {
    let Ground::Passable(first) = first else {
        return Ok(first);
    };
    let unpack =
        |plane: Plane<'_>| -> Result<_> { Ok(plane.unpack(zeroed(plane.size().words())?)?) };
    let (mut cells, mut asked) = (unpack(first)?, 0);
    for step in scenario.steps {
        match step {
            Step::Query(_) if asked == query => break,
            Step::Query(_) => asked += 1,
            Step::Patch(patch) => {
                let laid = unpack(scenario.cells(patch)?)?;
                cells.copy_rect(&laid, patch.size.into(), patch.corner.into());
            }
        }
    }
    Ok(Ground::Passable(Plane::pack(cells.view(), job.sink())?))
}

fn route(request: &Request<'_>, ends: Ends<'_>, walk: Option<Walk>) -> Result<Scene> {
    let (units, ground) = (Units::of(request), request.ground);
    let unit = units.frame.map_or("", |_| " m");
    let (title, corners) = match &walk {
        None => ("No route to the goal".into(), Vec::new()),
        Some(walk) if request.report.waypoints => {
            let corners = walk.waypoints(request)?;
            let length = units.length(solved::length(&corners));
            (format!("Line of waypoints: {length}{unit}"), corners)
        }
        Some(walk) => {
            let cost = units.cost(walk.cost);
            (format!("Cheapest route: {cost}{unit}"), turns(walk)?)
        }
    };
    let finish = |panel| -> Result<Panel> {
        let legs = collected(corners.array_windows().copied())?;
        let goals = collected(ends.goals.iter())?;
        Ok(with_walls(panel, request)?
            .layer("route", Role::Route, Shape::Lines(legs))
            .layer(
                "start",
                Role::Start,
                Shape::markers(Marker::Square, [ends.from]),
            )
            .layer("goal", Role::Goal, Shape::Markers(Marker::Star, goals)))
    };
    let mut scene = Scene::new(title).subtitle(match units.frame {
        Some(frame) => format!("{} cells of {} m", units.size, frame.resolution),
        None => format!("{} cells", units.size),
    });
    scene = scene.panel(finish(flooded(request, ends.from)?)?);
    if let Ground::Costs { size, .. } = ground {
        let cost = |cell| Some(ground.cost(cell).into()).filter(|&cost| cost > 0);
        let costs = Shape::Heat(Heat::from_fn(size, cost)?);
        let panel = Panel::new(size).layer("cost of a cell", Role::Dim, costs);
        scene.panels[0].caption = "Cost from the start".into();
        scene = scene.panel(finish(panel.caption("Cost of each cell"))?);
    }
    Ok(scene)
}

/// The ends of `walk`, and the cells between at which it turns.
fn turns(walk: &Walk) -> Result<Vec<Cell>> {
    let legs = walk.moves.chunk_by(|one, next| one == next);
    let (mut corners, mut here) = (reserved(legs.clone().count() + 1)?, walk.from);
    corners.push(here);
    for leg in legs {
        let ((down, right), len) = (leg[0].offset(), leg.len() as i32);
        let row = Row(here.row.0.wrapping_add_signed(down * len));
        here = Cell::new(row, Col(here.col.0.wrapping_add_signed(right * len)));
        corners.push(here);
    }
    Ok(corners)
}

/// A panel of what it costs to reach each cell from `start`.
fn flooded(request: &Request<'_>, start: Cell) -> Result<Panel> {
    let (ground, size) = (request.ground, request.ground.size());
    let mut field = Field::new(size, zeroed::<u64>(size.area())?)?;
    let spread = Spread::from_sources(request.rules).limit(Cost::MAX);
    Roomy::new(&mut zeroed(Roomy::words(size))?)
        .field(&ground.map(), spread, [start], &mut field)
        .map_err(Error::failed)?;
    let heat = Heat::from_fn(
        size,
        |cell| Some(f64::from(field.get(cell)?).round() as u32),
    )?;
    let cut_off = Bitmap::from_fn(size, |cell| {
        ground.cost(cell) > 0 && field.get(cell).is_none()
    })?;
    let name = request
        .report
        .frame
        .map_or("cost from the start", |_| "cost from the start, in cells");
    Ok(Panel::new(size)
        .layer(name, Role::Route, Shape::Heat(heat))
        .layer("out of reach", Role::Dim, Shape::Cells(cut_off)))
}

fn with_walls(panel: Panel, request: &Request<'_>) -> Result<Panel> {
    let in_margin = |cell| request.report.margin.is_some_and(|margin| margin.get(cell));
    let is_blocked = |cell| request.ground.cost(cell) == 0 && !in_margin(cell);
    let (margin, blocked) = (
        Bitmap::from_fn(panel.size, in_margin)?,
        Bitmap::from_fn(panel.size, is_blocked)?,
    );
    Ok(panel
        .layer("within the clearance", Role::Hazard, Shape::Cells(margin))
        .layer("blocked", Role::Solid, Shape::Cells(blocked)))
}
