//! The picture of a cave: what can be reached, what matters, and the best walk if one was asked for.

use grelha_core::Cell;
use grelha_core::wumpus::{ENTRANCE, Kill, Listing, Request, Score, Survey};
use grelha_plugin::scene::{Bitmap, Edges, Marker, Panel, Role, Scene, Shape, Stroke};
use grelha_plugin::{Error, Output, Result, reserved};

use crate::cave::surveyed;
use crate::drawing;

pub(crate) fn draw(request: &Request<'_>, score: Option<&Score<'_>>) -> Result<Scene> {
    // The best walk need not fetch every coin, so with a score nothing is superfluous.
    let listing = score.map_or(Listing::Pruned, |_| Listing::Full);
    let scene = surveyed(request, listing, |survey| {
        let title = score.map_or_else(|| positions_title(survey), score_title);
        let panel = panel(request, survey, score)?;
        Ok(Scene::new(title).subtitle(subtitle(survey)).panel(panel))
    })?;
    let text = Output::collect(|out| drawing::draw(request, out))?;
    Ok(scene.text(String::from_utf8(text).map_err(Error::failed)?))
}

fn panel(request: &Request<'_>, survey: &Survey<'_>, score: Option<&Score<'_>>) -> Result<Panel> {
    let (cave, reached) = (survey.cave(), survey.reached());
    let unreachable = Bitmap::from_fn(cave.size(), |cell| !reached.get(cell))?;
    let walls = Shape::Edges(Edges::walls(cave.maze())?, Stroke::Thin);
    let openings = Shape::Edges(Edges::openings(cave.maze())?, Stroke::Dotted);
    let mut moves = reserved(score.map_or(0, |score| score.walk.len()))?;
    moves.extend(score.iter().flat_map(|score| score.walk));
    let neighbours = cave
        .neighbours(request.aim)
        .filter(|&cell| reached.get(cell));
    let superfluous = survey.left_out().map(|position| position.cell);
    Ok(Panel::new(cave.size())
        .layer("unreachable", Role::Dim, Shape::Cells(unreachable))
        .layer("opening that wraps", Role::Start, openings)
        .layer("wall", Role::Solid, walls)
        .layer(
            "walk",
            Role::Route,
            Shape::Walk {
                start: ENTRANCE,
                moves,
            },
        )
        .layer(
            "entrance",
            Role::Start,
            Shape::markers(Marker::Square, [ENTRANCE]),
        )
        .layer(
            "coin",
            Role::Goal,
            markers(Marker::Dot, cave.coins().ones())?,
        )
        .layer(
            "Wumpus",
            Role::Hazard,
            Shape::markers(Marker::Star, cave.wumpus()),
        )
        .layer(
            "its neighbour",
            Role::Hazard,
            Shape::markers(Marker::Ring, neighbours),
        )
        .layer(
            "superfluous",
            Role::Solid,
            markers(Marker::Cross, superfluous)?,
        ))
}

/// Markers on what may be every cell of the cave.
fn markers(marker: Marker, cells: impl Iterator<Item = Cell> + Clone) -> Result<Shape> {
    let mut all = reserved(cells.clone().count())?;
    all.extend(cells);
    Ok(Shape::Markers(marker, all))
}

fn positions_title(survey: &Survey<'_>) -> String {
    let superfluous = survey.left_out().count();
    let positions = counted(survey.count() + superfluous, "interesting position");
    match superfluous {
        0 => format!("{positions}, none superfluous"),
        _ => format!("{positions}, {superfluous} of them superfluous"),
    }
}

fn score_title(score: &Score<'_>) -> String {
    let (points, moves) = (score.points, counted(score.walk.len(), "move"));
    if score.bound == points {
        format!("The best score is {points}, in {moves}")
    } else {
        format!(
            "A score of {points} in {moves}; the best is at most {}",
            score.bound
        )
    }
}

fn subtitle(survey: &Survey<'_>) -> String {
    let (cave, reached) = (survey.cave(), survey.reached());
    let within_reach = cave
        .coins()
        .ones()
        .filter(|&coin| reached.get(coin))
        .count();
    let coins = counted(cave.coins().count(), "coin");
    let kill = match survey.kill() {
        Kill::Free => "the kill comes free",
        Kill::Detour => "the kill needs a detour",
        Kill::Impossible if cave.wumpus().is_none() => "no Wumpus",
        Kill::Impossible => "the Wumpus cannot be killed",
    };
    format!(
        "{} torus; {within_reach} of {coins} within reach; {kill}",
        cave.size()
    )
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
