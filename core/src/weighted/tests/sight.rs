use super::*;
use crate::grid;

/// Whether the line between two centres meets the closed square of `cell`, by separating axes.
fn touches(from: Cell, to: Cell, cell: Cell) -> bool {
    let point = |cell: Cell| (i64::from(cell.row.0), i64::from(cell.col.0));
    let ((r0, c0), (r1, c1), (r, c)) = (point(from), point(to), point(cell));
    let across = (r - r0) * (c1 - c0) - (c - c0) * (r1 - r0);
    (r0.min(r1)..=r0.max(r1)).contains(&r)
        && (c0.min(c1)..=c0.max(c1)).contains(&c)
        && 2 * across.abs() <= (r1 - r0).abs() + (c1 - c0).abs()
}

#[test]
fn sight_is_blocked_by_any_cell_that_the_line_touches() {
    let size = Size::of::<6, 8>();
    for blocked in size.cells() {
        let map = CostFn::new(size, |cell| u8::from(cell != blocked));
        for (from, to) in size
            .cells()
            .flat_map(|from| size.cells().map(move |to| (from, to)))
        {
            assert_eq!(
                in_sight(&map, from, to),
                !touches(from, to, blocked),
                "{from} {to} {blocked}"
            );
        }
        assert!(!in_sight(&map, at(0, 0), at(u32::MAX, u32::MAX)));
    }
}

#[test]
fn waypoints_are_in_sight_and_none_can_be_dropped() {
    let (rng, size) = (&mut seeded(6), Size::of::<24, 30>());
    let mut words = dirty(Roomy::words(size));
    let mut search = Roomy::new(&mut words);
    let mut moves = vec![Direction::North; size.area()];
    for _ in 0..400 {
        let costs = random_costs(size, 1, rng);
        let map = Costs::new(size, &costs).unwrap();
        let (from, to) = (random_cell(size, rng), random_cell(size, rng));
        let Some(route) = search
            .route(&map, Rules::OCTILE, from, to, &mut moves)
            .unwrap()
        else {
            continue;
        };
        let mut corners = vec![from; route.moves.len() + 1];
        let line = waypoints(&map, from, route.moves, &mut corners).unwrap();
        assert_eq!((line.first(), line.last()), (Some(&from), Some(&to)));
        assert!(line.windows(2).all(|leg| in_sight(&map, leg[0], leg[1])));
        assert!(
            line.windows(3)
                .all(|legs| !in_sight(&map, legs[0], legs[2]))
        );
        let length = |leg: &[Cell]| {
            let rows = f64::from(leg[0].row.0.abs_diff(leg[1].row.0));
            rows.hypot(leg[0].col.0.abs_diff(leg[1].col.0).into())
        };
        assert!(line.windows(2).map(length).sum::<f64>() <= f64::from(route.cost) + 1e-9);
    }
}

#[test]
fn waypoints_need_room_and_a_route_on_the_map() {
    let (floor, corners) = (grid!('.'; ".."), &mut [at(0, 0); 2]);
    assert_eq!(
        waypoints(&floor, at(0, 1), &[], corners),
        Ok(&[at(0, 1)][..])
    );
    let short = waypoints(&floor, at(0, 0), &[Direction::East], &mut corners[..1]);
    assert_eq!(short, Err(RouteError::ShortOutput { needed: 2 }));
    let outside = waypoints(&floor, at(0, 0), &[Direction::South], corners);
    assert_eq!(outside, Err(crate::Outside(at(1, 0)).into()));
}
