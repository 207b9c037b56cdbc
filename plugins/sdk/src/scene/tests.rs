use grelha_core::wire::{self, Shelf, WireError};
use grelha_core::{Cell, Col, Heading, Maze, Row, Topology, grid};

use super::*;

const SIZE: Size = Size::of::<2, 3>();
const LAST: Cell = Cell::new(Row(1), Col(2));

fn encoded(scene: &Scene) -> Vec<u8> {
    wire::encode(Scene::VERSION, scene, &mut Shelf::new(&mut [0; 1024]))
        .unwrap()
        .to_vec()
}

fn decoded(scene: &Scene) -> Result<Scene, WireError> {
    wire::decode(Scene::VERSION, &encoded(scene))
}

fn scene_of(shape: Shape) -> Scene {
    Scene::new("").panel(Panel::new(SIZE).layer("", Role::Solid, shape))
}

#[test]
fn the_bytes_of_every_shape_are_pinned() {
    let mut edges = Edges::new(SIZE).unwrap();
    edges.insert(LAST, Heading::South);
    edges.insert(LAST, Heading::East);
    let heat = Heat::from_fn(SIZE, |cell| (cell.row.0 == 0).then_some(cell.col.0)).unwrap();
    let block = Block {
        corner: Cell::ORIGIN,
        size: SIZE,
    };
    let shapes: [(Shape, &[u8]); 8] = [
        (
            Shape::Cells(Bitmap::of(grid!('#'; "#..", ".##")).unwrap()),
            &[0, 2, 3, 2, 0b001, 0b110],
        ),
        (Shape::Heat(heat), &[1, 2, 3, 2, 6, 1, 128, 255, 0, 0, 0]),
        (
            Shape::Edges(edges, Stroke::Bold),
            &[2, 3, 3, 3, 0, 0, 0b100, 2, 4, 2, 0, 0b1000, 1],
        ),
        (Shape::walk(LAST, [Heading::West]), &[3, 1, 2, 1, 3]),
        (
            Shape::Lines(vec![[Cell::ORIGIN, LAST]]),
            &[4, 1, 0, 0, 1, 2],
        ),
        (
            Shape::markers(Marker::Arrow(Heading::East), [LAST]),
            &[5, 6, 1, 1, 1, 2],
        ),
        (Shape::Outlines(vec![block]), &[6, 1, 0, 0, 2, 3]),
        (Shape::labels([(LAST, 7)]), &[7, 1, 1, 2, 1, b'7']),
    ];
    for (shape, bytes) in shapes {
        let scene = scene_of(shape);
        let before: &[u8] = &[1, 0, 0, 1, 2, 3, 0, 1, 0, 2, 0, 2, 1, 0, 0];
        assert_eq!(encoded(&scene), [before, bytes, &[0]].concat());
        assert_eq!(decoded(&scene), Ok(scene));
    }
}

#[test]
fn a_shape_that_does_not_fit_is_refused() {
    let other = Size::of::<3, 2>();
    let outside = Cell::new(Row(2), Col(0));
    let overhanging = Block {
        corner: LAST,
        size: Size::of::<1, 2>(),
    };
    for shape in [
        Shape::Cells(Bitmap::new(other).unwrap()),
        Shape::Heat(Heat::from_fn(other, |_| None).unwrap()),
        Shape::Edges(Edges::new(other).unwrap(), Stroke::Thin),
        Shape::walk(outside, []),
        Shape::Lines(vec![[LAST, outside]]),
        Shape::markers(Marker::Dot, [outside]),
        Shape::Outlines(vec![overhanging]),
        Shape::labels([(outside, "")]),
    ] {
        let refusal = decoded(&scene_of(shape.clone()));
        assert!(
            matches!(refusal, Err(WireError::Contradiction(_))),
            "{shape:?}"
        );
    }
    assert!(decoded(&Scene::new("no panel")).is_err());
}

#[test]
fn a_wrapped_opening_is_on_both_borders() {
    let mut maze = Maze::walled(SIZE, Topology::Torus, [[0; SIZE.words()]; 2]).unwrap();
    maze.set_open(LAST, Heading::East, true).unwrap();
    let walls = Edges::walls(maze.view()).unwrap();
    let openings = Edges::openings(maze.view()).unwrap();
    for cell in SIZE.cells() {
        for side in Heading::ALL {
            assert_eq!(openings.contains(cell, side), maze.is_open(cell, side));
            assert_eq!(walls.contains(cell, side), !maze.is_open(cell, side));
        }
    }
}
