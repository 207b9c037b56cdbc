//! The picture: the walls, the run with its diagonals, and what an explorer saw.

use grelha_core::Heading;
use grelha_core::mouse::Request;
use grelha_plugin::Result;
use grelha_plugin::scene::{Bitmap, Edges, Marker, Panel, Role, Scene, Shape, Stroke};

use crate::solved::{self, Exploration, Solved};

pub(crate) fn draw(request: &Request<'_>, Solved { run, exploration }: Solved) -> Result<Scene> {
    let (size, start) = (request.size(), request.start);
    let mut subtitle = format!("{size} cells");
    let panel = match &exploration {
        Some(exploration) => {
            let (moves, cells) = (exploration.moves.len(), exploration.visited.count());
            subtitle += &format!(", {cells} of them explored in {moves} moves");
            explored(request, exploration)?
        }
        None => {
            let walls = Edges::walls(solved::maze(request, |_, _, is_open| is_open)?.view())?;
            Panel::new(size).layer("wall", Role::Solid, Shape::Edges(walls, Stroke::Thin))
        }
    };
    let (title, moves) = match run {
        Some(run) => (format!("Fastest run: time {}", run.time), run.moves),
        None => ("No route to the goal".into(), Vec::new()),
    };
    let panel = panel
        .layer("fastest run", Role::Route, Shape::Run { start, moves })
        .layer(
            "start",
            Role::Start,
            Shape::markers(Marker::Square, [start]),
        )
        .layer(
            "goal",
            Role::Goal,
            Shape::markers(Marker::Star, request.goals),
        );
    Ok(Scene::new(title).subtitle(subtitle).panel(panel))
}

/// The mouse's own map. It does not tell which of the unseen walls stand.
fn explored(request: &Request<'_>, exploration: &Exploration) -> Result<Panel> {
    let size = request.size();
    let (mut walls, mut unseen) = (Edges::new(size)?, Edges::new(size)?);
    for cell in size.cells() {
        for side in Heading::ALL {
            if !exploration.has_seen(cell, side) {
                unseen.insert(cell, side);
            } else if request.ground().step(cell, side).is_none() {
                walls.insert(cell, side);
            }
        }
    }
    let unvisited = Bitmap::from_fn(size, |cell| !exploration.visited.get(cell))?;
    Ok(Panel::new(size)
        .layer("never entered", Role::Dim, Shape::Cells(unvisited))
        .layer("unseen", Role::Dim, Shape::Edges(unseen, Stroke::Dotted))
        .layer("wall", Role::Solid, Shape::Edges(walls, Stroke::Thin)))
}
