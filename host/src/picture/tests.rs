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
    String::from_utf8(render(scene, &[], format).unwrap()).unwrap()
}

/// How many pixels of the PNG have exactly each of `colours`.
fn pixels<const N: usize>(scene: &Scene, colours: [Rgb; N]) -> [usize; N] {
    let file = Cursor::new(render(scene, &[], Format::Png).unwrap());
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
    let refusal = render(&scene, &[], terminal(6, Colours::None))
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
    assert!(render(&scene, &[], terminal(6, Colours::Full)).is_err());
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
        if rows.max(cols) < 1000 {
            assert!(
                render(&scene, &[], Format::Gif)
                    .unwrap()
                    .starts_with(b"GIF89a")
            );
        }
        let in_colour = render(&scene, &[], terminal(300, Colours::Indexed));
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

/// A corridor of `len` cells, with a wave from its left end and a route along it.
fn corridor(len: u32) -> Scene {
    let size = Size::new(1, len).unwrap();
    let heat = Shape::Heat(Heat::from_fn(size, |cell| Some(cell.col.0)).unwrap());
    let walk = Shape::walk(at(0, 0), (1..len).map(|_| Heading::East));
    let panel = Panel::new(size).layer("", Role::Route, heat);
    Scene::new("").panel(panel.layer("", Role::Route, walk))
}

#[test]
fn a_gif_spreads_the_wave_a_move_a_frame_and_then_draws_the_route() {
    let scene = corridor(5);
    let file = render(&scene, &[], Format::Gif).unwrap();
    let mut options = ::gif::DecodeOptions::new();
    options.set_color_output(::gif::ColorOutput::RGBA);
    let decoder = options.read_info(Cursor::new(file)).unwrap();
    let width = usize::from(decoder.width());
    let mut screen = vec![[0; 3]; width * usize::from(decoder.height())];
    // After each frame: how many of the cells' colours show, and how much of the route's.
    let mut story = Vec::new();
    for frame in decoder.into_iter().map(Result::unwrap) {
        let rows = frame.buffer.as_chunks::<4>().0.chunks(frame.width.into());
        for (y, row) in (usize::from(frame.top)..).zip(rows) {
            let shown = screen[y * width + usize::from(frame.left)..].iter_mut();
            for (old, &[red, green, blue, _]) in shown.zip(row).filter(|(_, new)| new[3] > 0) {
                *old = [red, green, blue];
            }
        }
        let count = |colour| screen.iter().filter(|&&pixel| pixel == colour).count();
        let wave = [0, 63, 127, 190, 254].map(|level| count(palette::heat(level)) > 1000);
        let reached = wave.iter().take_while(|&&shows| shows).count();
        assert!(!wave[reached..].contains(&true));
        story.push((reached, count(palette::line(Role::Route))));
    }
    let (wave, route) = story.split_at(6);
    assert_eq!(wave, [0, 1, 2, 3, 4, 5].map(|cells| (cells, 0)));
    assert!(route[..5].is_sorted_by(|before, after| before.1 < after.1));

    let still = png::pixels(&Figure::new(&scene, &[]).page(Stage::Whole)).unwrap();
    let errors = still
        .data()
        .chunks(4)
        .zip(screen)
        .flat_map(|(exact, shown)| {
            [0, 1, 2].map(|channel| exact[channel].abs_diff(shown[channel]))
        });
    assert!(errors.max() < Some(8));
}

#[test]
fn distances_are_exact_at_every_peak() {
    let size = Size::of::<16, 16>();
    let index = |cell| size.index(cell).unwrap() as u32;
    for peak in 0..=255 {
        let value = |cell| Some(index(cell)).filter(|&value| value <= peak);
        let heat = Shape::Heat(Heat::from_fn(size, value).unwrap());
        let scene = Scene::new("").panel(Panel::new(size).layer("", Role::Route, heat));
        match Numbers::of(&scene, || None) {
            Ok(numbers) => assert!(numbers[0].iter().map(|(_, value)| value).eq(0..=peak)),
            Err(error) => assert!(peak == 255 && matches!(error, Error::InexactDistances)),
        }
    }
}

#[test]
fn numbers_are_printed_where_there_are_distances_and_room() {
    let scene = corridor(12);
    let numbers = Numbers::of(&scene, || None).unwrap();
    let shown = |format| String::from_utf8(render(&scene, &numbers, format).unwrap()).unwrap();
    assert!(shown(Format::Text(Screen::FILE)).starts_with(" 0→ 1→ 2→ 3→ 4→ 5→ 6→ 7→ 8→ 9→10→11"));
    let elevens = |svg: String| svg.matches(">11<").count();
    assert_eq!(
        elevens(shown(Format::Svg)),
        elevens(text(&scene, Format::Svg)) + 1
    );

    let refusal = |scene| Numbers::of(&scene, || None).unwrap_err();
    assert!(matches!(refusal(corridor(65)), Error::TooManyNumbers(..)));
    assert!(matches!(
        refusal(Scene::new("").panel(wrapped_walk())),
        Error::NoDistances
    ));
}
