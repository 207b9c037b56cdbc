//! The tables of ratios. Answers are compared before anything is timed.

use std::hint::black_box;
use std::time::Duration;

use grelha_core::weighted::{
    Corners, Costs, Direction, Entry, Field, Map, Moves, Roomy, Rules, Search, Spread,
};
use grelha_core::{Cell, Grid, Size, Word};

use super::peers;
use super::plain::{PlainAStar, PlainDijkstra};
use super::workload::{LANDS, Land, by_length, jump_grid, sample};
use crate::plan::{SEEDS, median};
use crate::table::three_figures;
use crate::{Plan, Scenario, Table, time};

/// The pairs of a scenario that one seed takes: of all its rows, and of the shortest tenth.
const SAMPLES: [(&str, usize, usize); 2] = [("all", 1, 100), ("shortest-tenth", 10, 400)];
/// A peer is slower, and takes one in so many of those.
const PEER_SHARE: usize = 8;
const MOVES: [(&str, Moves); 3] = [
    ("four", Moves::Four),
    ("king", Moves::King),
    ("octile", Moves::Octile),
];

/// The rows `weighted/maps/`, `weighted/pair/` and `weighted/field/`.
pub fn tables(plan: &Plan) -> Vec<Table> {
    let columns = [
        "Workload",
        "grelha, a call",
        "× plain A*",
        "× pathfinding",
        "× grid_pathfinding, squeezing",
    ];
    let mut maps = Table::new("Octile routes", &columns);
    for scenario in Scenario::all(plan.scale) {
        let mut read = None;
        for (part, share, count) in SAMPLES {
            let name = format!("{}/{part}", scenario.name());
            if plan.wants(&format!("weighted/maps/{name}")) {
                let (grid, pairs) = read.get_or_insert_with(|| {
                    let (grid, pairs) = scenario.read();
                    let pairs = by_length(&grid, &pairs);
                    (grid, pairs)
                });
                let pairs = &pairs[..pairs.len().div_ceil(share)];
                let count = plan.scale.pick(count, PEER_SHARE);
                maps.push(row(name, |seed| {
                    on_grid(plan, grid, &sample(pairs, count, seed))
                }));
            }
        }
    }

    let mut pairs = Table::new("Routes over costs", &columns[..4]);
    let mut fields = Table::new(
        "Fields over costs",
        &["Workload", "grelha", "× plain Dijkstra"],
    );
    for (land, (name, moves)) in LANDS
        .into_iter()
        .flat_map(|land| MOVES.map(|moves| (land, moves)))
    {
        let (name, rules) = (
            format!("{}/{name}", land.name),
            Rules::new(moves, Corners::Strict),
        );
        let side = plan.scale.pick(land.side, land.side / 32);
        let size = Size::new(side, side).expect("it is a size");
        if plan.wants(&format!("weighted/pair/{name}")) {
            pairs.push(row(name.clone(), |seed| {
                over_costs(plan, land, size, rules, seed)
            }));
        }
        if plan.wants(&format!("weighted/field/{name}")) {
            fields.push(row(name, |seed| match moves {
                Moves::Octile => field::<u64>(plan, land, size, rules, seed),
                _ => field::<u32>(plan, land, size, rules, seed),
            }));
        }
    }
    vec![maps, pairs, fields]
}

/// Our time for a call, and our speed-up over a rival, unless it was left out.
type Lap = Option<(Duration, f64)>;

/// The medians over the seeds. The time is that beside the first rival.
fn row<const RIVALS: usize>(name: String, race: impl FnMut(u64) -> [Lap; RIVALS]) -> Vec<String> {
    let laps = SEEDS.map(race);
    let ours = median(laps.map(|laps| laps[0].map(|(ours, _)| ours)));
    let speed_up = |rival: usize| median(laps.map(|laps| laps[rival].map(|(_, ratio)| ratio)));
    let figures = (0..RIVALS).map(|rival| speed_up(rival).map(three_figures));
    let entries = [Some(name), ours.map(time)].into_iter().chain(figures);
    entries.map(Option::unwrap_or_default).collect()
}

fn on_grid(plan: &Plan, grid: &Grid<Vec<Word>>, pairs: &[[Cell; 2]]) -> [Lap; 3] {
    let (map, mut plain) = (jump_grid(grid), PlainAStar::new(grid, Moves::Octile));
    let squeeze = Rules::new(Moves::Octile, Corners::Squeeze);
    let few = &pairs[..pairs.len().div_ceil(PEER_SHARE)];
    [
        Some(race(plan, &map, Rules::OCTILE, pairs, |from, to| {
            plain.route(from, to)
        })),
        (plan.peers).then(|| {
            race(
                plan,
                &map,
                Rules::OCTILE,
                few,
                peers::pathfinding(grid, Moves::Octile),
            )
        }),
        (plan.peers)
            .then(|| where_right(plan, &map, squeeze, few, peers::grid_pathfinding(grid)))
            .flatten(),
    ]
}

/// Races a rival whose routes are not always the cheapest, on the pairs for which they are.
fn where_right(
    plan: &Plan,
    map: &impl Map,
    rules: Rules,
    pairs: &[[Cell; 2]],
    mut rival: impl FnMut(Cell, Cell) -> Option<f64>,
) -> Lap {
    let mut words = vec![0; Roomy::words(map.size())];
    let mut search = Roomy::new(&mut words);
    let mut pairs = pairs.to_vec();
    pairs.retain(|&[from, to]| {
        let ours = search.cost(map, rules, from, to).expect("it has its room");
        let both = rival(from, to).zip(ours.map(f64::from));
        // Any other disagreement is left to stop the race.
        !both.is_some_and(|(theirs, ours)| theirs > ours && !agrees(Some(theirs), Some(ours)))
    });
    (!pairs.is_empty()).then(|| race(plan, map, rules, &pairs, rival))
}

fn over_costs(plan: &Plan, land: Land, size: Size, rules: Rules, seed: u64) -> [Lap; 2] {
    // The same work on any size of map.
    let (costs, pairs) = land.draw(size, (4 << 20) / land.side.pow(2) as usize, seed);
    let map = Costs::new(size, &costs).expect("there is a cost a cell");
    let mut plain = PlainAStar::new(&map, rules.moves);
    let few = &pairs[..pairs.len().div_ceil(PEER_SHARE)];
    [
        Some(race(plan, &map, rules, &pairs, |from, to| {
            plain.route(from, to)
        })),
        (plan.peers).then(|| {
            race(
                plan,
                &map,
                rules,
                few,
                peers::pathfinding(&map, rules.moves),
            )
        }),
    ]
}

/// Whether a rival's cost is ours, but for its own rounding of √2.
pub(crate) fn agrees(theirs: Option<f64>, ours: Option<f64>) -> bool {
    match theirs.zip(ours) {
        Some((theirs, ours)) => (theirs - ours).abs() <= ours * 1e-6,
        None => theirs == ours,
    }
}

fn race(
    plan: &Plan,
    map: &impl Map,
    rules: Rules,
    pairs: &[[Cell; 2]],
    mut rival: impl FnMut(Cell, Cell) -> Option<f64>,
) -> (Duration, f64) {
    let mut words = vec![0; Roomy::words(map.size())];
    let mut search = Roomy::new(&mut words);
    let mut moves = vec![Direction::North; map.size().area()];
    let mut ours = |from, to| {
        let route = search.route(map, rules, from, to, &mut moves);
        black_box(route.expect("it has its room")).map(|route| route.cost)
    };
    for &[from, to] in pairs {
        let (theirs, ours) = (rival(from, to), ours(from, to));
        assert!(
            agrees(theirs, ours.map(f64::from)),
            "{from} to {to}: {theirs:?}, but {ours:?}"
        );
    }
    let (ours, speed_up) = compare(
        plan,
        || pairs.iter().for_each(|&[from, to]| _ = ours(from, to)),
        || (pairs.iter()).for_each(|&[from, to]| _ = black_box(rival(from, to))),
    );
    (ours / pairs.len() as u32, speed_up)
}

fn field<T: Entry + Default>(
    plan: &Plan,
    land: Land,
    size: Size,
    rules: Rules,
    seed: u64,
) -> [Lap; 1] {
    let (costs, pairs) = land.draw(size, 1, seed);
    let (map, source) = (
        Costs::new(size, &costs).expect("there is a cost a cell"),
        pairs[0][0],
    );
    let mut words = vec![0; Roomy::words(size)];
    let mut search = Roomy::new(&mut words);
    let mut field = Field::new(size, vec![T::default(); size.area()]).expect("it has its room");
    let mut fill = |field: &mut Field<T, Vec<T>>| {
        (search.field(&map, Spread::from_sources(rules), [source], field)).expect("the costs fit")
    };
    let mut plain = PlainDijkstra::new(&map, rules.moves);
    fill(&mut field);
    plain.fill(source);
    for cell in size.cells() {
        assert!(
            agrees(plain.get(cell), field.get(cell).map(f64::from)),
            "{cell}"
        );
    }
    [Some(compare(
        plan,
        || fill(&mut field),
        || plain.fill(source),
    ))]
}

/// Our time, and our speed-up. Each side has already run once.
fn compare(plan: &Plan, mut ours: impl FnMut(), mut theirs: impl FnMut()) -> (Duration, f64) {
    let before = plan.brief(&mut ours);
    let theirs_once = plan.brief(&mut theirs);
    let ours = before.min(plan.brief(ours));
    let theirs = theirs_once.min(plan.brief(theirs));
    (ours, theirs.div_duration_f64(ours))
}

#[cfg(test)]
mod tests {
    use grelha_core::weighted::CostFn;

    use super::*;
    use crate::{Clock, Scale};

    fn small() -> Plan {
        Plan {
            filter: Vec::new(),
            clock: Clock::Wall,
            scale: Scale::Small,
            peers: true,
        }
    }

    #[test]
    fn every_rival_agrees_with_us() {
        let text: String = tables(&small()).iter().map(Table::to_string).collect();
        assert_eq!(text.matches("| 1-255/octile |").count(), 2, "{text}");
        assert!(text.contains("/shortest-tenth |"), "{text}");
    }

    #[test]
    #[should_panic(expected = "Some(2.0), but Some(1 + 0√2)")]
    fn a_wrong_answer_stops_the_race() {
        let size = Size::of::<1, 2>();
        let pair = [Cell::ORIGIN, size.cell(1).unwrap()];
        race(
            &small(),
            &CostFn::new(size, |_| 1),
            Rules::FOUR,
            &[pair],
            |_, _| Some(2.0),
        );
    }
}
