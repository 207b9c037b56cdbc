//! A hero looks around a dungeon. A goblin that sees the hero gives chase, and a rat flees.
//! Only the printing needs `std`.

use grelha_core::weighted::{Cost, Direction, Field, Lean, Rules, Search, Spread};
use grelha_core::{Cell, Col, Grid, Row, Shape, Size, sight};

const SIZE: Size = Size::of::<8, 32>();
const TILES: &[u8] = b"\
    ################################\
    #.........#########............#\
    #...#..........................#\
    #.........####.####....##......#\
    #.........####.####....##......#\
    #......#..####.................#\
    #.........#########............#\
    ################################";
const RULES: Rules = Rules::KING;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let floor = Grid::from_slice(SIZE, [0; SIZE.words()], TILES, |tile| tile == b'.')?;
    let [mut in_view, mut remembered] = [Grid::new(SIZE, [0; SIZE.words()])?; 2];
    let mut words = [0; Lean::field_words(64)];
    let mut search = Lean::new(&mut words);
    let mut field = Field::new(SIZE, [0u16; SIZE.area()])?;
    let spread = Spread::to_sources(RULES);
    let at = |row, col| Cell::new(Row(row), Col(col));
    let walk = |from, way: Option<Direction>| {
        let step = way.and_then(|way| RULES.step(&floor, from, way));
        step.map_or(from, |(to, _)| to)
    };

    let (mut hero, mut goblin, mut rat) = (at(2, 6), at(2, 24), at(2, 12));
    for step in sight::line(hero, at(2, 20)) {
        hero = step;
        in_view.fill(false);
        sight::field_of_view(floor.view(), hero, Shape::Disc(8), in_view.view_mut())?;
        remembered.or(&in_view)?;

        // Sight is symmetric, so the hero's view also says who sees the hero.
        search.field(&floor, spread, [hero], &mut field)?;
        if in_view.get(goblin) && field.get(goblin) > Some(Cost::from(1)) {
            goblin = walk(goblin, field.way(&floor, goblin));
        }
        // Far cells start cheapest, so the rat runs for open ground and not into the nearest corner.
        let fear = |_, distance: Cost| Cost::new(200 - distance.floor() * 6 / 5, 0).ok();
        search.refield(&floor, spread, fear, &mut field)?;
        rat = walk(rat, field.way(&floor, rat));
    }

    for (cell, &tile) in SIZE.cells().zip(TILES) {
        let actors = [(hero, '@'), (goblin, 'g'), (rat, 'r')];
        let ground = if remembered.get(cell) {
            tile.into()
        } else {
            '?'
        };
        let actor = actors.iter().find(|&&(place, _)| place == cell);
        let end = if cell.col.0 + 1 == SIZE.cols() {
            "\n"
        } else {
            ""
        };
        print!("{}{end}", actor.map_or(ground, |&(_, mark)| mark));
    }
    let moves_to = |monster| sight::line(hero, monster).count() - 1;
    assert!(moves_to(goblin) == 1 && moves_to(rat) > 6);
    Ok(())
}
