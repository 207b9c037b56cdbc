use std::vec::Vec;

use rand_core::Rng;

use super::shadowcast::shadowcast;
use super::*;
use crate::samples::{blank_grid, random_cell, random_grid, seeded, sizes};
use crate::{Cell, Col, GridRef, Offset, Outside, Row, Shape, Size, SizeMismatch, grid};

/// A row and a column that may be negative.
type Point = [i64; 2];

fn point(cell: Cell) -> Point {
    [cell.row.0.into(), cell.col.0.into()]
}

fn inside(size: Size, [row, col]: Point) -> Option<Cell> {
    let cell = Cell::new(Row(row.try_into().ok()?), Col(col.try_into().ok()?));
    size.contains(cell).then_some(cell)
}

/// Each point of the line on its own, by division.
fn plain_line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let steps = (to[0] - from[0]).abs().max((to[1] - from[1]).abs());
    (0..=steps).map(move |step| {
        [0, 1].map(|axis| {
            let doubled = 2 * step * (to[axis] - from[axis]) + steps - 1;
            from[axis] + doubled.checked_div_euclid(2 * steps).unwrap_or(0)
        })
    })
}

#[test]
fn a_line_takes_the_nearest_cells_both_ways() {
    let size = Size::of::<7, 9>();
    for (from, to) in size
        .cells()
        .flat_map(|from| size.cells().map(move |to| (from, to)))
    {
        let cells: Vec<Cell> = line(from, to).collect();
        let expected = plain_line(point(from), point(to));
        assert!(cells.iter().copied().map(point).eq(expected), "{cells:?}");
        assert!(line(to, from).eq(cells.into_iter().rev()));
    }
    let far = Cell::new(Row(u32::MAX), Col(u32::MAX / 3));
    let start = line(far, Cell::ORIGIN).take(99).map(point);
    assert!(start.eq(plain_line(point(far), [0, 0]).take(99)));
}

#[test]
fn a_ray_ends_with_its_first_obstacle_or_at_the_edge() {
    let mut rng = seeded(1);
    for size in sizes() {
        let floor = random_grid(size, 0.9, &mut rng);
        for scale in [1, 1, 1, 9, 1 << 28] {
            let from = random_cell(size, &mut rng);
            let [down, right] = [(); 2].map(|()| (rng.next_u32() as i32 >> 28) * scale);
            let [row, col] = point(from);
            let line = plain_line([row, col], [row + i64::from(down), col + i64::from(right)]);
            let mut cells: Vec<Cell> = line.skip(1).map_while(|at| inside(size, at)).collect();
            let hit = cells.iter().position(|&cell| !floor.get(cell));
            cells.truncate(hit.map_or(usize::MAX, |hit| hit + 1));

            let reach = Offset { down, right };
            assert_eq!(
                cast(floor.view(), from, reach),
                Ok(hit.map(|hit| cells[hit]))
            );
            assert!(ray(floor.view(), from, reach).unwrap().eq(cells));
        }
    }
}

/// Whether `cell` is seen, by trying lines of sight to it one at a time.
fn plain_sees(floor: GridRef<'_>, eye: Cell, cell: Cell) -> bool {
    let (eye, target) = (point(eye), point(cell));
    let in_quarter = |ahead: usize| {
        let (rank, place) = (
            target[ahead] - eye[ahead],
            target[1 - ahead] - eye[1 - ahead],
        );
        let (forwards, rank) = (rank.signum(), rank.abs());
        // The place in `rank` of the line with a slope a hair to one side of `rise / run`.
        let crossing = |(rise, run, hair): (i64, i64, i64), rank: i64| {
            (2 * rise * rank + run + hair.min(0)).div_euclid(2 * run)
        };
        let is_clear = |slope| {
            (1..rank).all(|nearer| {
                let mut at = eye;
                at[ahead] += forwards * nearer;
                at[1 - ahead] += crossing(slope, nearer);
                inside(floor.size(), at).is_some_and(|cell| floor.get(cell))
            })
        };
        if place.abs() > rank || rank == 0 {
            return false;
        } else if floor.get(cell) {
            return is_clear((place, rank, -1)) || is_clear((place, rank, 1));
        }
        // Any light on an obstacle starts at the side of a cell, or at that of the quarter.
        let sides =
            (1..=rank).flat_map(|near| (1 - near..=near).map(move |at| (2 * at - 1, 2 * near, 1)));
        let mut slopes = sides.chain([(-1, 1, 1)]);
        slopes.any(|slope| crossing(slope, rank) == place && is_clear(slope))
    };
    eye == target || in_quarter(0) || in_quarter(1)
}

#[test]
fn a_view_holds_what_lines_of_sight_reach_whatever_its_stack() {
    let mut rng = seeded(2);
    for size in sizes().chain([Size::of::<41, 41>(); 20]) {
        for density in [0.6, 0.85, 0.97] {
            let floor = random_grid(size, density, &mut rng);
            let (eye, radius) = (random_cell(size, &mut rng), rng.next_u32() % 20);
            let shapes = [Shape::Square, Shape::Diamond, Shape::Disc];
            let range = shapes[rng.next_u32() as usize % 3](radius);
            let expected = size.cells().filter(|&cell| {
                range.contains(
                    cell.row.0.abs_diff(eye.row.0),
                    cell.col.0.abs_diff(eye.col.0),
                ) && plain_sees(floor.view(), eye, cell)
            });
            let (mut seen, mut cramped) = (blank_grid(size), blank_grid(size));
            field_of_view(floor.view(), eye, range, seen.view_mut()).unwrap();
            shadowcast::<1>(floor.view(), eye, range, cramped.view_mut()).unwrap();
            assert!(
                seen.ones().eq(expected),
                "{eye} {range:?} {floor:?} {seen:?}"
            );
            assert_eq!(cramped, seen);
        }
    }
}

#[test]
fn floor_cells_see_each_other_or_neither_does() {
    let size = Size::of::<19, 34>();
    for density in [0.7, 0.93] {
        let floor = random_grid(size, density, &mut seeded(3));
        let view = |eye| {
            let mut seen = blank_grid(size);
            field_of_view(floor.view(), eye, Shape::Disc(u32::MAX), seen.view_mut()).unwrap();
            (eye, seen)
        };
        let views: Vec<_> = floor.ones().map(view).collect();
        for (one, from_one) in &views {
            for (other, from_other) in &views {
                assert_eq!(from_one.get(*other), from_other.get(*one), "{one} {other}");
            }
        }
    }
}

#[test]
fn an_eye_outside_and_an_output_of_another_size_are_refused() {
    let (floor, beside) = (grid!('.'; ".."), Cell::new(Row(0), Col(2)));
    let view = |eye, size| field_of_view(floor, eye, Shape::Disc(1), blank_grid(size).view_mut());
    assert_eq!(view(beside, floor.size()), Err(Outside(beside).into()));
    assert_eq!(
        view(Cell::ORIGIN, Size::of::<2, 1>()),
        Err(SizeMismatch.into())
    );
    assert_eq!(cast(floor, beside, Offset::default()), Err(Outside(beside)));
}
