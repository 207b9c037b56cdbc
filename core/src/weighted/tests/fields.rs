use super::*;
use crate::samples::sizes;
use crate::{Outside, SizeMismatch, grid};

/// Checks every cost, and that the ways from a cell pay that cost.
fn check<T: Entry>(
    map: &impl Map,
    spread: Spread,
    sources: &[(Cell, Cost)],
    field: &Field<T, Vec<T>>,
) {
    let expected = plain::field(map, spread.rules, spread.is_outward, sources);
    for (cell, expected) in map.size().cells().zip(expected) {
        let expected = expected.filter(|&cost| spread.limit.is_none_or(|limit| cost <= limit));
        assert_eq!(field.get(cell), expected, "{cell} {spread:?} {sources:?}");
        let Some(way) = field.way(map, cell) else {
            assert!(expected.is_none_or(|cost| sources.contains(&(cell, cost))));
            continue;
        };
        let next = way.after(cell, 1);
        let (_, paid) = match spread.is_outward {
            true => follow(map, spread.rules, next, &[way.reverse()]),
            false => follow(map, spread.rules, cell, &[way]),
        };
        assert_eq!(field.get(next).unwrap().plus(paid).ok(), expected);
    }
}

/// Fills one field several times over, and then turns it into a flee map.
fn exercise<T: Entry + Default>(
    search: &mut impl Search,
    size: Size,
    rules: Rules,
    rng: &mut impl Rng,
) {
    let mut field = Field::new(size, vec![T::default(); size.area()]).unwrap();
    let mut pick = |choices: &[u32]| choices[rng.next_u32() as usize % choices.len()];
    let (dearest, count, highest) = (pick(&[1, 9, 100]), pick(&[1, 2, 9]), pick(&[1, 20, 5000]));
    let costs = random_costs(size, dearest, rng);
    let map = Costs::new(size, &costs).unwrap();
    for budget in [u32::MAX, 3] {
        let spread = Spread {
            rules,
            is_outward: rng.next_u32().is_multiple_of(2),
            limit: Cost::new(rng.next_u32() % (highest + 9 * dearest), 1)
                .ok()
                .filter(|_| rng.next_u32().is_multiple_of(2)),
        };
        let mut source = |_| {
            let start = Cost::new(rng.next_u32() % highest, u32::from(!T::IS_WHOLE));
            (random_cell(size, rng), start.unwrap())
        };
        let sources: Vec<_> = (0..count).map(&mut source).collect();
        search
            .start_field(&map, spread, sources.clone(), &mut field)
            .unwrap();
        while !search.resume_field(&map, &mut field, budget).unwrap() {}
        check(&map, spread, &sources, &field);
    }
    let flee = |_, chase: Cost| Cost::new(50_000u32.checked_sub(chase.floor() * 6 / 5)?, 0).ok();
    let sources: Vec<_> = (field.reached())
        .filter_map(|(cell, cost)| Some((cell, flee(cell, cost)?)))
        .collect();
    let spread = Spread::to_sources(rules).limit(Cost::from(49_990));
    search.refield(&map, spread, flee, &mut field).unwrap();
    check(&map, spread, &sources, &field);
}

#[test]
fn fields_are_right_under_every_rule_and_with_any_room() {
    let rng = &mut seeded(5);
    for (size, rules) in sizes().flat_map(|size| all_rules().map(move |rules| (size, rules))) {
        let frontier = [0, 1, 5, 40, 4000][rng.next_u32() as usize % 5];
        let mut lean_words = dirty(Lean::field_words(frontier));
        let mut roomy_words = dirty(Roomy::words(size));
        let (lean, roomy) = (
            &mut Lean::new(&mut lean_words),
            &mut Roomy::new(&mut roomy_words),
        );
        match (rules.moves, rng.next_u32() % 3) {
            (Moves::Octile, _) | (_, 0) => {
                exercise::<u64>(lean, size, rules, rng);
                exercise::<u64>(roomy, size, rules, rng);
            }
            (_, 1) => {
                exercise::<u32>(lean, size, rules, rng);
                exercise::<u32>(roomy, size, rules, rng);
            }
            _ => {
                exercise::<u16>(lean, size, rules, rng);
                exercise::<u16>(roomy, size, rules, rng);
            }
        }
    }
}

fn overflows<T: Entry + Default>(search: &mut impl Search) {
    let map = Costs::new(Size::of::<2, 2>(), &[255, 255, 1, 1]).unwrap();
    let mut field = Field::new(map.size(), [T::default(); 4]).unwrap();
    let spread = Spread::from_sources(Rules::FOUR);
    let below_top = |gap| [(at(1, 0), Cost::new(T::TOP.floor() - gap, 0).unwrap())];
    // Some moves overflow, but no cell needs them.
    assert_eq!(
        search.field(&map, spread, below_top(256), &mut field),
        Ok(())
    );
    assert_eq!(field.get(at(0, 1)), Some(T::TOP));
    assert_eq!(
        search.field(&map, spread, below_top(255), &mut field),
        Err(RouteError::Overflow)
    );
    assert_eq!(
        search.field(&map, spread.limit(T::TOP), below_top(255), &mut field),
        Ok(())
    );
    assert_eq!(field.reached().count(), 3);
}

#[test]
fn a_cost_that_does_not_fit_is_an_error() {
    overflows::<u16>(&mut Lean::new(&mut [0; 16]));
    overflows::<u64>(&mut Lean::new(&mut []));
    overflows::<u16>(&mut Roomy::new(&mut [0; 16]));
    overflows::<u32>(&mut Roomy::new(&mut [0; 16]));
    overflows::<u64>(&mut Roomy::new(&mut [0; 16]));
}

#[test]
fn a_field_refuses_what_it_cannot_hold() {
    let (floor, mut words) = (grid!('.'; "..."), [0; 16]);
    let mut search = Lean::new(&mut words);
    let mut field = Field::new(floor.size(), [0u16; 3]).unwrap();
    let mut fill = |rules, cell, start: Result<_, _>| {
        search.field(
            &floor,
            Spread::to_sources(rules),
            [(cell, start.unwrap())],
            &mut field,
        )
    };
    assert_eq!(
        fill(Rules::OCTILE, at(0, 0), Cost::new(0, 0)),
        Err(RouteError::NotWhole)
    );
    assert_eq!(
        fill(Rules::KING, at(0, 0), Cost::new(0, 1)),
        Err(RouteError::NotWhole)
    );
    assert_eq!(
        fill(Rules::KING, at(0, 0), Cost::new(65_535, 0)),
        Err(RouteError::Overflow)
    );
    assert_eq!(
        fill(Rules::KING, at(0, 3), Cost::new(0, 0)),
        Err(Outside(at(0, 3)).into())
    );
    let other = search.field(
        &grid!('.'; ".."),
        Spread::to_sources(Rules::KING),
        [at(0, 0)],
        &mut field,
    );
    assert_eq!(other, Err(SizeMismatch.into()));
    assert!(Field::new(floor.size(), [0u16; 2]).is_err());
}

#[test]
fn a_limit_overflows_only_if_it_admits_a_cost_that_does_not_fit() {
    let size = Size::of::<1, 300>();
    let map = Costs::new(size, &[255; 300]).unwrap();
    let mut field = Field::new(size, [0u16; 300]).unwrap();
    let mut words = vec![0; Roomy::words(size)];
    let mut within = |limit| {
        let spread = Spread::to_sources(Rules::KING).limit(limit);
        Roomy::new(&mut words)
            .field(&map, spread, [Cell::ORIGIN], &mut field)
            .map(drop)
    };
    assert_eq!(within(Cost::new(65_532, 2).unwrap()), Ok(()));
    assert_eq!(within(Cost::from(65_535)), Err(RouteError::Overflow));
}
