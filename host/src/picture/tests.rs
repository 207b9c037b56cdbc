use std::io::Cursor;

use grelha_core::{Cell, Col, Heading, Maze, Row, Size, Topology, grid};
use grelha_plugin::scene::{
    Axes, Axis, Bitmap, Block, Edges, Heat, Marker, Panel, Role, Shape, Stroke,
};
use quick_xml::events::Event;

use super::palette::{self, Rgb};
use super::terminal::Colours;
use super::*;

fn at(row: u32, col: u32) -> Cell {
    Cell::new(Row(row), Col(col))
}

fn terminal(columns: usize, colours: Colours) -> Format {
    let columns = Some(columns);
    Format::Text(Screen { columns, colours })
}

fn text(scene: &Scene, format: Format) -> String {
    String::from_utf8(render(scene, format).unwrap()).unwrap()
}

/// How many pixels of the PNG have exactly each of `colours`.
fn pixels<const N: usize>(scene: &Scene, colours: [Rgb; N]) -> [usize; N] {
    let file = Cursor::new(render(scene, Format::Png).unwrap());
    let mut reader = ::png::Decoder::new(file).read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut bytes).unwrap();
    let (pixels, _) = bytes.as_chunks::<3>();
    colours.map(|colour| pixels.iter().filter(|&&pixel| pixel == colour).count())
}

/// A walk out through the west border of a torus.
fn wrapped_walk() -> Panel {
    const SIZE: Size = Size::of::<2, 3>();
    let mut maze = Maze::walled(SIZE, Topology::Torus, [[0; SIZE.words()]; 2]).unwrap();
    maze.set_open(at(0, 0), Heading::West, true).unwrap();
    maze.set_open(at(0, 2), Heading::South, true).unwrap();
    let (walls, openings) = (Edges::walls(maze.view()), Edges::openings(maze.view()));
    Panel::new(SIZE)
        .layer(
            "wall",
            Role::Solid,
            Shape::Edges(walls.unwrap(), Stroke::Thin),
        )
        .layer(
            "gate",
            Role::Start,
            Shape::Edges(openings.unwrap(), Stroke::Dotted),
        )
        .layer(
            "walk",
            Role::Route,
            Shape::walk(at(0, 0), [Heading::West, Heading::South]),
        )
        .layer(
            "prize",
            Role::Goal,
            Shape::markers(Marker::Star, [at(1, 2)]),
        )
        .layer("absent", Role::Hazard, Shape::markers(Marker::Dot, []))
}

/// Every shape, reaching the far corner.
fn everything(size: Size) -> Panel {
    let last = at(size.rows() - 1, size.cols() - 1);
    let mut edges = Edges::new(size).unwrap();
    Heading::ALL
        .into_iter()
        .for_each(|side| edges.insert(last, side));
    let block = Block {
        corner: last,
        size: Size::of::<1, 1>(),
    };
    let shapes = [
        Shape::Heat(Heat::from_fn(size, |cell| Some(cell.col.0)).unwrap()),
        Shape::Cells(Bitmap::from_fn(size, |cell| cell == last).unwrap()),
        Shape::Edges(edges.clone(), Stroke::Bold),
        Shape::Edges(edges, Stroke::Dotted),
        Shape::walk(last, [Heading::East, Heading::South, Heading::North]),
        Shape::walk(last, [Heading::East; 20_001]),
        Shape::Lines(vec![[at(0, 0), last], [last, last]]),
        Shape::markers(Marker::Ring, [last]),
        Shape::Outlines(vec![block; 5_001]),
        Shape::labels([(last, "far"), (last, ""), (at(0, 0), "near")]),
    ];
    let extreme = Axis {
        first: i64::MIN,
        step: i64::MIN,
    };
    let panel = Panel::new(size).axes(Axes::Lines {
        rows: extreme,
        cols: extreme,
    });
    (0..).zip(shapes).fold(panel, |panel, (index, shape)| {
        panel.layer(index.to_string(), Role::Series(index), shape)
    })
}

#[test]
fn a_terminal_gets_the_widest_drawing_that_fits() {
    let scene = Scene::new("Out and in").panel(wrapped_walk());
    let wide = "\
Out and in

╶───┬───┬───╴
┆ ← │   │ ↓ ┆
┌───┼───┤   ╷
│   │   │ ★ │
└───┴───┴───┘

─ wall   ┄ gate   → walk   ★ prize
";
    assert_eq!(text(&scene, terminal(80, Colours::None)), wide);
    assert!(text(&scene, terminal(12, Colours::None)).contains("\n┆←│ │↓┆\n"));
    let refusal = render(&scene, terminal(6, Colours::None))
        .unwrap_err()
        .to_string();
    assert!(refusal.contains("2 by 3 cells") && refusal.contains("-o"));
}

#[test]
fn panels_stand_side_by_side_while_there_is_room() {
    let panel = |caption| {
        let cells = Bitmap::of(grid!('#'; "#.", ".#")).unwrap();
        Panel::new(Size::of::<2, 2>()).caption(caption).layer(
            "ink",
            Role::Solid,
            Shape::Cells(cells),
        )
    };
    let scene = Scene::new("")
        .panel(panel("a"))
        .panel(panel("b"))
        .panel(panel("c"));
    let expected = "a      b\n██·    ██·\n· ██   · ██\n\nc\n██·\n· ██\n\n█ ink\n";
    assert_eq!(text(&scene, terminal(12, Colours::None)), expected);
}

#[test]
fn a_prescribed_drawing_keeps_its_characters() {
    let drawing = "-------\n  | |\n----- -\n| | |m|\n-------\n";
    let scene = Scene::new("Unseen").panel(wrapped_walk()).text(drawing);
    assert_eq!(text(&scene, Format::Text(Screen::FILE)), drawing);
    let tinted = text(&scene, terminal(80, Colours::Full));
    assert!(tinted.starts_with("-------\n") && tinted.contains("48;2;230;159;0mm\x1b[0m|\n"));
    assert!(render(&scene, terminal(6, Colours::Full)).is_err());
}

#[test]
fn a_plugins_text_stays_text() {
    let hostile = "<g/>&\"\x1b[2J\0\u{202e}";
    let panel = Panel::new(Size::of::<1, 9>()).caption(hostile).layer(
        hostile,
        Role::Goal,
        Shape::labels([(at(0, 0), hostile)]),
    );
    let scene = Scene::new(hostile).subtitle(hostile).panel(panel);

    let svg = text(&scene, Format::Svg);
    assert_eq!(svg.matches("&lt;g/&gt;&amp;").count(), 6);
    let mut reader = quick_xml::Reader::from_str(&svg);
    loop {
        match reader.read_event().unwrap() {
            Event::Empty(element) => assert!(!element.starts_with('g')),
            Event::Eof => break,
            _ => {}
        }
    }
    let plain = Format::Text(Screen::FILE);
    for shown in [svg, text(&scene, plain), text(&scene.text(hostile), plain)] {
        assert!(!shown.contains(['\x1b', '\0', '\u{202e}']));
    }
}

#[test]
fn a_png_has_its_cells_and_its_title() {
    let red = palette::area(Role::Route);
    let scene = |title: &str, side: u32| {
        let size = Size::new(2, side).unwrap();
        let cells = Bitmap::from_fn(size, |cell| cell.col.0 % 2 == 0).unwrap();
        Scene::new(title).panel(Panel::new(size).layer("", Role::Route, Shape::Cells(cells)))
    };
    // As paths, then as an image: the cells get 11 pixels, then 2.
    assert_eq!(
        pixels(&scene("", 100), [red, palette::INK]),
        [100 * 11 * 11, 0]
    );
    let [cells, title] = pixels(&scene("Título", 600), [red, palette::INK]);
    assert_eq!(cells, 600 * 2 * 2);
    assert!(title > 100);
}

#[test]
fn a_large_maze_makes_a_small_svg() {
    let size = Size::of::<300, 300>();
    let maze = Maze::walled(
        size,
        Topology::Bounded,
        [(); 2].map(|()| vec![0; size.words()]),
    );
    let walls = Shape::Edges(Edges::walls(maze.unwrap().view()).unwrap(), Stroke::Thin);
    let svg = text(
        &Scene::new("").panel(Panel::new(size).layer("", Role::Solid, walls)),
        Format::Svg,
    );
    assert!(svg.contains("<image") && svg.len() < 20_000);
}

#[test]
fn every_shape_is_drawn_at_every_scale() {
    for (rows, cols) in [
        (1, 1),
        (3, 40),
        (2, 250),
        (1, 3000),
        (3, 9000),
        (100_000, 1),
    ] {
        let scene = Scene::new("").panel(everything(Size::new(rows, cols).unwrap()));
        let svg = text(&scene, Format::Svg);
        assert!(
            svg.contains(">far<") && !svg.contains("NaN"),
            "{rows} by {cols}"
        );
        let in_colour = render(&scene, terminal(300, Colours::Indexed));
        assert_eq!(in_colour.is_ok(), rows.max(cols) <= 40, "{rows} by {cols}");
    }
    let small = Scene::new("").panel(everything(Size::of::<2, 250>()));
    assert!(pixels(&small, [palette::line(Role::Series(6))])[0] > 0);
}

#[test]
fn the_extension_names_the_format() {
    assert_eq!(Format::of(Path::new("a.b.PNG")).unwrap(), Format::Png);
    assert_eq!(Format::of(Path::new("a.svg")).unwrap(), Format::Svg);
    assert!(Format::of(Path::new("svg")).is_err());
}
