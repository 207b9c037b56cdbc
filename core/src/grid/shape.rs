//! The cells within some distance of a centre.

/// The cells around a centre, itself included: how far a grid grows, or an eye sees.
///
/// ```text
/// Square(2)    Diamond(2)   Disc(2)      DiscSquared(5)
/// * * * * *    . . * . .    . . * . .    . * * * .
/// * * * * *    . * * * .    . * * * .    * * * * *
/// * * * * *    * * * * *    * * * * *    * * * * *
/// * * * * *    . * * * .    . * * * .    * * * * *
/// * * * * *    . . * . .    . . * . .    . * * * .
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Shape {
    /// Within so many rows and so many columns.
    Square(u32),
    /// Within so many rows and columns together.
    Diamond(u32),
    /// Within this distance, from centre to centre.
    Disc(u32),
    /// Within the square root of this. For a radius `r` that is not whole, give `r * r` rounded down.
    DiscSquared(u64),
}

impl Shape {
    /// Whether it holds the cell that is `rows` above or below the centre and `cols` to one side.
    #[inline]
    pub const fn contains(self, rows: u32, cols: u32) -> bool {
        // A Cortex-M0 has no long multiplication, and short lengths need none.
        let is_short = rows | cols < 1 << 15;
        match self {
            Self::Square(radius) => rows <= radius && cols <= radius,
            Self::Diamond(radius) => rows <= radius && cols <= radius - rows,
            Self::Disc(radius @ ..0x1_0000) if is_short => {
                rows * rows + cols * cols <= radius * radius
            }
            Self::DiscSquared(limit) if is_short => (rows * rows + cols * cols) as u64 <= limit,
            Self::Disc(radius) => is_within(rows, cols, (radius as u64).pow(2)),
            Self::DiscSquared(limit) => is_within(rows, cols, limit),
        }
    }

    /// How far it reaches to one side, `rows` from the centre, up to `most`.
    ///
    /// It is `None` if it does not reach that row.
    pub(crate) fn half_width(self, rows: u32, most: u32) -> Option<u32> {
        if self.contains(rows, most) {
            return Some(most);
        }
        // A binary search, since a small processor has no division for a square root.
        let (mut inside, mut outside) = (self.contains(rows, 0).then_some(0)?, most);
        while outside - inside > 1 {
            let middle = inside.midpoint(outside);
            if self.contains(rows, middle) {
                inside = middle;
            } else {
                outside = middle;
            }
        }
        Some(inside)
    }
}

#[cold]
#[inline(never)]
const fn is_within(rows: u32, cols: u32, squared_radius: u64) -> bool {
    match squared_radius.checked_sub((rows as u64).pow(2)) {
        Some(rest) => (cols as u64).pow(2) <= rest,
        None => false,
    }
}
