//! Chooses the parts of the unbounded grid that a picture shows.

use grelha_core::digits::{Line, Point};

/// Groups are far apart if more than this many units lie between them.
const GAP: i64 = 8;

/// The longest side of a group that is shown whole.
const MAX_SIDE: u64 = 96;

/// How far the view of a larger group reaches around what it is centred on.
const CROP: i64 = 10;

/// Enough for each digit to have its own.
const MAX_WINDOWS: usize = 12;

/// The rounds of cutting, which bound the work on lines laid out to need many.
const CUTS: u32 = 6;

/// A rectangle of points, its border included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Window {
    pub(crate) low: Point,
    pub(crate) high: Point,
}

impl Window {
    /// The least window that holds all of `lines`, if there are any.
    pub(crate) fn around(lines: impl IntoIterator<Item = Line>) -> Option<Self> {
        lines.into_iter().map(Self::of).reduce(|one, other| Self {
            low: Point::new(one.low.x.min(other.low.x), one.low.y.min(other.low.y)),
            high: Point::new(one.high.x.max(other.high.x), one.high.y.max(other.high.y)),
        })
    }

    pub(crate) fn of(line: Line) -> Self {
        let (low, high) = (line.start(), line.end());
        Self { low, high }
    }

    /// With a margin all round, as far as there are coordinates.
    pub(crate) fn grown(self, margin: i64) -> Self {
        let moved =
            |from: Point, by| Point::new(from.x.saturating_add(by), from.y.saturating_add(by));
        Self {
            low: moved(self.low, -margin),
            high: moved(self.high, margin),
        }
    }

    /// The part that lies in `other` too, if any.
    pub(crate) fn within(self, other: Self) -> Option<Self> {
        let low = Point::new(self.low.x.max(other.low.x), self.low.y.max(other.low.y));
        let high = Point::new(self.high.x.min(other.high.x), self.high.y.min(other.high.y));
        (low.x <= high.x && low.y <= high.y).then_some(Self { low, high })
    }

    pub(crate) fn holds(self, other: Self) -> bool {
        other.within(self) == Some(other)
    }

    pub(crate) fn width(self) -> u64 {
        self.high.x.abs_diff(self.low.x)
    }

    pub(crate) fn height(self) -> u64 {
        self.high.y.abs_diff(self.low.y)
    }
}

/// Windows, from left to right, on every one of `digits` and on as many other groups of `lines` as
/// there is room for. It reorders the lines.
pub(crate) fn choose(lines: &mut [Line], digits: &[Window]) -> Vec<Window> {
    let (mut windows, mut others) = (Vec::<Window>::new(), Vec::new());
    for_each_group(lines, CUTS, &mut |group| {
        let Some(whole) = Window::around(group.iter().copied()) else {
            return;
        };
        let is_small = whole.width().max(whole.height()) <= MAX_SIDE;
        let view = |centre: Window| match centre.grown(CROP).within(whole) {
            Some(part) if !is_small => part.grown(1),
            _ => whole.grown(1),
        };
        let mut held = digits
            .iter()
            .filter(|&&digit| whole.holds(digit))
            .peekable();
        if held.peek().is_none() && others.len() < MAX_WINDOWS {
            others.extend(group[0].edges().next().map(Window::of).map(view));
        }
        for &digit in held {
            if !windows.iter().any(|window| window.holds(digit)) {
                windows.push(view(digit));
            }
        }
    });
    windows.extend(others);
    windows.truncate(MAX_WINDOWS);
    windows.sort_by_key(|window| window.low);
    windows
}

/// Cuts `lines` wherever a wide empty band crosses them, along x and y in turn.
fn for_each_group(lines: &mut [Line], cuts: u32, visit: &mut impl FnMut(&[Line])) {
    if cuts == 0 || lines.len() == 1 {
        return visit(lines);
    }
    let along = |point: Point| {
        if cuts.is_multiple_of(2) {
            point.x
        } else {
            point.y
        }
    };
    lines.sort_unstable_by_key(|line| along(line.start()));
    let (mut start, mut reach) = (0, i64::MIN);
    for index in 0..lines.len() {
        reach = reach.max(along(lines[index].end()));
        let next = lines.get(index + 1);
        if next.is_none_or(|next| along(next.start()) > reach.saturating_add(GAP)) {
            for_each_group(&mut lines[start..=index], cuts - 1, visit);
            start = index + 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use grelha_core::digits::Axis;

    use super::*;

    fn across(x: i64, y: i64, length: u32) -> Line {
        Line::new(Point::new(x, y), Axis::Horizontal, length).unwrap()
    }

    #[test]
    fn far_apart_groups_get_a_window_each() {
        let mut lines = [
            across(0, 99, 1),
            across(i64::MIN, 0, 1),
            across(0, 0, 1),
            across(5, 2, 1),
        ];
        let sides = |window: &Window| (window.low.y, window.width(), window.height());
        let windows = choose(&mut lines, &[]);
        assert!(
            windows
                .iter()
                .map(sides)
                .eq([(-1, 2, 2), (-1, 8, 4), (98, 3, 2)])
        );
    }

    #[test]
    fn a_digit_is_shown_however_much_else_is_lit() {
        let mut lines: Vec<_> = (0..100).map(|row| across(0, row * 20, 1_000_000)).collect();
        let digit = Window::of(across(500_000, 99 * 20, 2));
        let windows = choose(&mut lines, &[digit]);
        assert_eq!(windows.len(), MAX_WINDOWS);
        assert!(windows.iter().any(|window| window.holds(digit)));
        assert!(windows.iter().all(|window| window.width() <= MAX_SIDE));
    }
}
