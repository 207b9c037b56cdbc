//! A round robot maps an unknown floor. It keeps its clearance, and always makes for the nearest
//! frontier between the known and the unknown. Only the printing needs `std`.

use grelha_core::search::{Lean, Search};
use grelha_core::{Cell, Col, Grid, GridRef, Heading, Queue, Row, Shape, Size, Topology};
use grelha_core::{grid, sight};

/// The world, which only the sensor may read.
const FLOOR: GridRef = grid!('.';
    "########################################",
    "#............#.............#...........#",
    "#............#.............#...........#",
    "#..........................#...........#",
    "#....##............###.................#",
    "#....##............###.................#",
    "#............#.........................#",
    "#............#.............#...........#",
    "######...#######.###############...#####",
    "#............#.......#.................#",
    "#............#.......#.................#",
    "#............#.......#.................#",
    "########################################",
);
const SIZE: Size = FLOOR.size();
const BODY: Shape = Shape::Disc(1);
const SENSOR: Shape = Shape::Disc(6);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [
        mut seen,
        mut unknown,
        mut free,
        mut safe,
        mut frontier,
        mut trail,
    ] = [Grid::new(SIZE, [0; SIZE.words()])?; 6];
    let (mut words, mut queue) = ([0; Lean::words(SIZE)], Queue::<_, 64>::new());
    let mut search = Lean::new(&mut words, &mut queue);
    let mut moves = [Heading::North; SIZE.area()];

    let mut here = Cell::new(Row(2), Col(2));
    loop {
        trail.set(here, true)?;
        sight::field_of_view(FLOOR, here, SENSOR, seen.view_mut())?;
        free.copy_from(&seen)?;
        free.and(&FLOOR)?;
        unknown.copy_from(&seen)?;
        unknown.invert();

        // Where the whole body fits on known floor, and where that is near the unknown.
        free.shrink_into(BODY, &mut safe)?;
        safe.border_into(&unknown, Shape::Square(2), &mut frontier)?;
        // What could not be seen from a place will not be seen by going back there.
        frontier.and_not(&trail)?;

        let Ok(route) = search.nearest(&safe, here, &frontier, &mut moves)? else {
            break;
        };
        let next = SIZE.neighbour(here, route.moves()[0], Topology::Bounded);
        here = next.ok_or("the route leaves the map")?;
    }

    for cell in SIZE.cells() {
        let layers = [(trail, 'o'), (free, '.'), (seen, '#')];
        let top = layers.iter().find(|(layer, _)| layer.get(cell));
        let end = if cell.col.0 + 1 == SIZE.cols() {
            "\n"
        } else {
            ""
        };
        print!("{}{end}", top.map_or('?', |&(_, mark)| mark));
    }
    println!("{} of {} floor cells mapped", free.count(), FLOOR.count());
    // All but the corners of the room whose door is too narrow.
    assert!((350..FLOOR.count()).contains(&free.count()));
    Ok(())
}
