use super::*;
use crate::samples::sizes;
use crate::{Outside, grid};

/// Checks the route to the nearest of `goals`, found `budget` cells at a time, against `expected`.
fn check(
    search: &mut impl Search,
    map: &impl Map,
    (rules, from, goals): (Rules, Cell, &[Cell]),
    budget: u32,
    expected: Option<Cost>,
) {
    search.start(map, rules, from, goals).unwrap();
    while search.resume(map, budget).unwrap() == Progress::Unfinished {}
    let mut moves = vec![Direction::North; map.size().area()];
    let route = search.finish(map, &mut moves).unwrap();
    let cost = route.map(|route| route.cost);
    assert_eq!(
        cost,
        expected,
        "{rules:?} {from} {goals:?} {:?}",
        passable(map)
    );
    if let Some(route) = route {
        assert_eq!(
            follow(map, rules, from, route.moves),
            (route.goal, route.cost)
        );
        assert!(goals.contains(&route.goal));
    }
}

/// Some goals, and the cost from each cell to them.
fn goals(map: &impl Map, rules: Rules, rng: &mut impl Rng) -> (Vec<Cell>, Vec<Option<Cost>>) {
    // As many goals as cells outgrow the queue.
    let count = [1, 1, 1, 3, map.size().area()][rng.next_u32() as usize % 5];
    let goals: Vec<_> = (0..count).map(|_| random_cell(map.size(), rng)).collect();
    let sources: Vec<_> = goals.iter().map(|&goal| (goal, Cost::ZERO)).collect();
    (goals, plain::field(map, rules, false, &sources))
}

#[test]
fn routes_are_the_cheapest_under_every_rule() {
    let rng = &mut seeded(2);
    // The workspaces serve every size in turn, with fields in between.
    let largest = sizes().max_by_key(|size| size.area()).unwrap();
    let mut lean_words = dirty(Lean::words(largest, largest.area()));
    let mut roomy_words = dirty(Roomy::words(largest));
    let (lean, roomy) = (
        &mut Lean::new(&mut lean_words),
        &mut Roomy::new(&mut roomy_words),
    );
    for (size, rules) in sizes().flat_map(|size| all_rules().map(move |rules| (size, rules))) {
        let dearest = [1, 2, 9, 255][rng.next_u32() as usize % 4];
        let costs = random_costs(size, dearest, rng);
        let map = Costs::new(size, &costs).unwrap();
        let (goals, expected) = goals(&map, rules, rng);
        for budget in [1, 7, u32::MAX] {
            let from = random_cell(size, rng);
            let (ask, expected) = ((rules, from, &*goals), expected[size.index(from).unwrap()]);
            check(lean, &map, ask, budget, expected);
            check(roomy, &map, ask, budget, expected);
            let function = CostFn::new(size, |cell| costs[size.index(cell).unwrap()]);
            let mut least = dirty(Roomy::words(size));
            check(
                &mut Roomy::new(&mut least),
                &function,
                ask,
                budget,
                expected,
            );
            if dearest == 1 {
                check(lean, &passable(&map), ask, budget, expected);
                check(roomy, &passable(&map), ask, budget, expected);
                check(roomy, &jump_grid(&passable(&map)), ask, budget, expected);
            }
        }
        let mut field = Field::new(size, vec![0u64; size.area()]).unwrap();
        let spread = Spread::to_sources(rules).limit(Cost::from(3));
        lean.field(&map, spread, &goals, &mut field).unwrap();
        roomy.field(&map, spread, &goals, &mut field).unwrap();
    }
}

#[test]
fn jumps_find_the_cheapest_routes() {
    let rng = &mut seeded(3);
    let large = [
        (130, 9),
        (64, 64),
        (63, 127),
        (150, 140),
        (200, 1),
        (40, 40),
    ];
    let large = large.map(|(rows, cols)| Size::new(rows, cols).unwrap());
    for size in sizes().chain(large.into_iter().cycle().take(48)) {
        let costs = random_costs(size, 1, rng);
        let map = jump_grid(&passable(&Costs::new(size, &costs).unwrap()));
        let (goals, expected) = goals(&map, Rules::OCTILE, rng);
        let mut words = dirty(Roomy::words(size));
        let roomy = &mut Roomy::new(&mut words);
        for budget in [1, u32::MAX].repeat(20) {
            let from = random_cell(size, rng);
            let expected = expected[size.index(from).unwrap()];
            check(roomy, &map, (Rules::OCTILE, from, &goals), budget, expected);
        }
    }
}

#[test]
fn a_small_frontier_gives_the_right_route_or_no_room() {
    let rng = &mut seeded(4);
    let size = Size::of::<20, 30>();
    let mut refused = 0;
    for frontier in (0..200).step_by(2) {
        let costs = random_costs(size, 9, rng);
        let map = Costs::new(size, &costs).unwrap();
        let (from, to) = (random_cell(size, rng), random_cell(size, rng));
        let expected = plain::field(&map, Rules::OCTILE, true, &[(from, Cost::ZERO)]);
        let mut words = dirty(Lean::words(size, frontier));
        match Lean::new(&mut words).cost(&map, Rules::OCTILE, from, to) {
            Err(RouteError::NoRoom) if frontier < 2 * (20 + 30) + 50 => refused += 1,
            cost => assert_eq!(cost, Ok(expected[size.index(to).unwrap()])),
        }
    }
    assert!((5..50).contains(&refused), "{refused}");
}

fn refusals(search: &mut impl Search) {
    let floor = grid!('.'; "...#.");
    let mut ends = |from, goals: &[Cell]| {
        search.start(&floor, Rules::KING, from, goals)?;
        search.resume(&floor, 9)
    };
    let none = |why| Ok(Progress::NoRoute(why));
    assert_eq!(ends(at(0, 3), &[at(0, 3)]), none(NoRoute::StartBlocked));
    assert_eq!(ends(at(0, 0), &[at(0, 3)]), none(NoRoute::TargetsBlocked));
    assert_eq!(
        ends(at(0, 0), &[at(0, 3), at(0, 4)]),
        none(NoRoute::Disconnected)
    );
    assert_eq!(ends(at(0, 0), &[]), none(NoRoute::TargetsBlocked));
    assert_eq!(ends(at(0, 0), &[at(1, 0)]), Err(Outside(at(1, 0)).into()));
    assert_eq!(ends(at(0, 5), &[]), Err(Outside(at(0, 5)).into()));

    search
        .start(&floor, Rules::KING, at(0, 0), &[at(0, 2)])
        .unwrap();
    let moves = &mut [Direction::North; 2];
    assert_eq!(
        search.finish(&floor, &mut moves[..1]),
        Err(RouteError::ShortOutput { needed: 2 })
    );
    assert_eq!(
        search.finish(&floor, moves).unwrap().unwrap().moves,
        [Direction::East; 2]
    );

    assert_eq!(
        search.resume(&grid!('.'; ".."), 9),
        Err(RouteError::NotStarted)
    );

    let huge = CostFn::new(Size::of::<1000, 1000>(), |_| 1);
    assert_eq!(
        search.cost(&huge, Rules::KING, at(0, 0), at(0, 1)),
        Err(RouteError::NoRoom)
    );
    assert_eq!(search.resume(&floor, 9), Err(RouteError::NotStarted));
}

#[test]
fn what_cannot_be_searched_says_why() {
    refusals(&mut Lean::new(&mut [0; 64]));
    refusals(&mut Roomy::new(&mut [0; 64]));
}

#[test]
fn a_route_past_the_largest_cost_is_an_error() {
    fn check(search: &mut impl Search, map: &impl Map) {
        let mut cost = |col| search.cost(map, Rules::FOUR, at(0, 0), at(0, col));
        assert_eq!(cost(2_000_000), Ok(Some(Cost::MAX)));
        assert_eq!(cost(2_000_001), Err(RouteError::Overflow));
    }
    let map = CostFn::new(Size::of::<1, 2_000_002>(), |_| 250);
    check(
        &mut Lean::new(&mut vec![0; Lean::words(map.size(), 4)]),
        &map,
    );
    check(
        &mut Roomy::new(&mut vec![0; Roomy::words(map.size())]),
        &map,
    );
}

#[test]
fn open_ground_is_crossed_in_a_line() {
    fn check(search: &mut impl Search, map: &impl Map, rules: Rules) {
        search.start(map, rules, at(3, 5), &[at(190, 120)]).unwrap();
        assert!(
            matches!(search.resume(map, 2000), Ok(Progress::Found(_))),
            "{rules:?}"
        );
    }
    let map = CostFn::new(Size::of::<200, 200>(), |_| 1);
    for rules in all_rules() {
        check(
            &mut Lean::new(&mut dirty(Lean::words(map.size(), 2000))),
            &map,
            rules,
        );
        check(
            &mut Roomy::new(&mut dirty(Roomy::words(map.size()))),
            &map,
            rules,
        );
    }
}
