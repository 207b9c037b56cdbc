//! The picture: the walls, the distance from the start as a heat map, and the route.

use grelha_core::mazes::{Ground, Layout};
use grelha_core::search::{Distance, Field, Search};
use grelha_core::{Cell, Heading, Word};
use grelha_plugin::scene::{Bitmap, Edges, Heat, Marker, Panel, Role, Scene, Shape, Stroke};
use grelha_plugin::{Error, Result, filled, reserved, searching, zeroed};

use crate::report::Solved;

/// A scenario is shown by its longest route, since all of them at once would show nothing.
pub(crate) fn draw(ground: &Ground<'_>, solved: Solved<'_>) -> Result<Scene> {
    let size = ground.size();
    let mut words = zeroed(ground.words())?;
    let layout = ground.unpack(&mut words)?;
    let mut distances = filled(size.area(), None)?;
    let (title, panel) = match solved {
        Solved::Route(route) => {
            let field = flood(&layout, &[route.from], &mut distances)?;
            let moves = route
                .moves
                .map(|moves| collected(moves.len(), moves))
                .transpose()?;
            let title = match &moves {
                Some(moves) => format!("Shortest route: {}", counted(moves.len(), "move")),
                None => "No route to the goal".into(),
            };
            let goals = collected(route.goals.len(), route.goals)?;
            (
                title,
                with_route(backdrop(&layout, Some(field))?, route.from, moves, goals),
            )
        }
        Solved::Distances {
            pairs,
            distances: lengths,
        } => {
            let rows = pairs
                .iter()
                .zip(lengths)
                .filter_map(|(pair, moves)| Some((moves?, pair)));
            let scenario = counted(pairs.len(), "row");
            match rows.max_by_key(|&(moves, _)| moves) {
                Some((length, [from, to])) => {
                    let field = flood(&layout, &[from], &mut distances)?;
                    let title = format!(
                        "Longest route in a scenario of {scenario}: {}",
                        counted(length as usize, "move")
                    );
                    (
                        title,
                        with_route(
                            backdrop(&layout, Some(field))?,
                            from,
                            way_to(field, to)?,
                            vec![to],
                        ),
                    )
                }
                None => (
                    format!("No route in a scenario of {scenario}"),
                    backdrop(&layout, None)?,
                ),
            }
        }
    };
    Ok(Scene::new(title)
        .subtitle(format!("{size} cells"))
        .panel(panel))
}

fn flood<'a>(
    layout: &'a Layout<&mut [Word]>,
    sources: &[Cell],
    distances: &'a mut [Option<Distance>],
) -> Result<Field<'a>> {
    let terrain = layout.terrain();
    searching(terrain.size(), |search| {
        search
            .field(terrain, sources, distances)
            .map_err(Error::failed)
    })
}

/// The moves from the field's source to `to`.
fn way_to(field: Field<'_>, to: Cell) -> Result<Option<Vec<Heading>>> {
    let Some((back, distance)) = field.route(to).zip(field.get(to)) else {
        return Ok(None);
    };
    let mut moves = collected(distance.moves() as usize, back.map(Heading::reverse))?;
    moves.reverse();
    Ok(Some(moves))
}

fn backdrop(layout: &Layout<&mut [Word]>, field: Option<Field<'_>>) -> Result<Panel> {
    let terrain = layout.terrain();
    let size = terrain.size();
    let mut panel = Panel::new(size);
    if let Some(field) = field {
        let heat = Heat::from_fn(size, |cell| field.get(cell).map(Distance::moves))?;
        let cut_off = Bitmap::from_fn(size, |cell| {
            field.get(cell).is_none() && terrain.is_passable(cell)
        })?;
        panel = panel
            .layer("moves from the start", Role::Route, Shape::Heat(heat))
            .layer("out of reach", Role::Dim, Shape::Cells(cut_off));
    }
    Ok(match layout {
        Layout::Walls(maze) => panel.layer(
            "wall",
            Role::Solid,
            Shape::Edges(Edges::walls(maze.view())?, Stroke::Thin),
        ),
        Layout::Passable(map) => {
            let blocked = Bitmap::from_fn(size, |cell| !map.get(cell))?;
            panel.layer("blocked", Role::Solid, Shape::Cells(blocked))
        }
    })
}

fn with_route(panel: Panel, start: Cell, moves: Option<Vec<Heading>>, goals: Vec<Cell>) -> Panel {
    let moves = moves.unwrap_or_default();
    panel
        .layer("shortest route", Role::Route, Shape::Walk { start, moves })
        .layer(
            "start",
            Role::Start,
            Shape::markers(Marker::Square, [start]),
        )
        .layer("goal", Role::Goal, Shape::Markers(Marker::Star, goals))
}

fn collected<T>(len: usize, items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = reserved(len)?;
    all.extend(items);
    Ok(all)
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
