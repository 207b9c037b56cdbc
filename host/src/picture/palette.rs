//! The colours: Okabe and Ito's for the roles and Paul Tol's for series, both made for colour-blind
//! readers, and a heat ramp that darkens steadily.

use grelha_plugin::scene::{Heat, Role};

/// Red, green and blue.
pub(super) type Rgb = [u8; 3];

pub(super) const PAPER: Rgb = rgb(0xffffff);
pub(super) const INK: Rgb = rgb(0x22272e);
pub(super) const FAINT_INK: Rgb = rgb(0x656d76);
pub(super) const RULING: Rgb = rgb(0xe9ecef);
pub(super) const BORDER: Rgb = rgb(0xb8bfc7);

const SERIES: [u32; 10] = [
    0x332288, 0xee7733, 0x117733, 0xaa4499, 0x33bbee, 0x999933, 0x882255, 0x44aa99, 0x0077bb,
    0xcc6677,
];

const fn rgb(hex: u32) -> Rgb {
    let [_, red, green, blue] = hex.to_be_bytes();
    [red, green, blue]
}

/// The colour of lines and symbols.
pub(super) fn line(role: Role) -> Rgb {
    match role {
        Role::Dim => rgb(0xa0a8b1),
        Role::Start => rgb(0x0072b2),
        Role::Goal => rgb(0xe69f00),
        Role::Hazard => rgb(0xaa3377),
        Role::Route => rgb(0xd55e00),
        Role::Highlight => rgb(0x009e73),
        Role::Series(index) => rgb(SERIES[usize::from(index) % SERIES.len()]),
        _ => INK,
    }
}

/// The colour of filled cells. The roles that lie under other things are paler.
pub(super) fn area(role: Role) -> Rgb {
    match role {
        Role::Dim => rgb(0xd9dde2),
        Role::Highlight => rgb(0xf0e442),
        _ => line(role),
    }
}

/// The colour of a heat level. The ramp stops short of its dark end, where walls would be lost.
pub(super) fn heat(level: u8) -> Rgb {
    let share = f64::from(level) / f64::from(Heat::TOP);
    colorous::YELLOW_GREEN_BLUE
        .eval_continuous(0.06 + 0.66 * share)
        .into_array()
}

/// The colour of a heat level in a terminal: eight steps that all 256-colour palettes have.
pub(super) fn coarse_heat(level: u8) -> Rgb {
    const STEPS: [u32; 8] = [
        0xffffd7, 0xd7ffaf, 0xafffaf, 0x87d7af, 0x5fd7d7, 0x5fafd7, 0x0087d7, 0x005fd7,
    ];
    rgb(STEPS[usize::from(level / 32)])
}
