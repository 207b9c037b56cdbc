//! Sets aside the stops whose cost is the same in every tour: those on dead ends and cut vertices.
//!
//! Suppose that the other stops fall into two sides, that calling at `s` between any two of them
//! costs at least `toll`, and that it costs exactly `toll` between opposite sides:
//!
//! ```text
//!     one side ----+---- other side
//!                  |
//!                  s        toll = twice the stub
//! ```
//!
//! Every tour of the others changes sides, so `s` can join it for `toll`, and never for less. The
//! shortest tour is then the shortest without `s`, plus `toll`. Repeating this takes whole trees
//! away, so a cave without loops needs no search.

use super::distances::{Distances, Stop};
use super::watch::{Pulse, Span, Stopped};

/// Moves such stops past `order[..*kept]`, the first found last, and their tolls into `pulse`.
/// The stops that are kept stay in order. `sides` is scratch as long as `order`.
pub(super) fn peel(
    distances: Distances<'_>,
    order: &mut [Stop],
    kept: &mut usize,
    sides: &mut [Stop],
    pulse: &mut Pulse<'_>,
) -> Result<(), Stopped> {
    let (mut index, mut tried) = (0, 0);
    while tried < *kept && *kept > 3 {
        index %= *kept;
        let others = &mut sides[..*kept - 1];
        others[..index].copy_from_slice(&order[..index]);
        others[index..].copy_from_slice(&order[index + 1..*kept]);
        let mut work = 0;
        if let Some(toll) = fixed_toll(distances, order[index], others, &mut work) {
            order[index..*kept].rotate_left(1);
            *kept -= 1;
            tried = 0;
            pulse.toll += toll;
            pulse.known = Span {
                length: distances.around(&order[..*kept]),
                bound: (pulse.known.bound - toll).max(0),
            };
        } else {
            index += 1;
            tried += 1;
        }
        pulse.spend(work)?;
    }
    Ok(())
}

/// Puts each stop past `order[..kept]` back into the tour, for exactly its toll.
pub(super) fn restore(distances: Distances<'_>, order: &mut [Stop], kept: usize) {
    for last in kept..order.len() {
        distances.place_last(&mut order[..=last]);
    }
}

/// What `stop` adds to a tour of `others`, if that is the same for all of them.
fn fixed_toll(
    distances: Distances<'_>,
    stop: Stop,
    others: &mut [Stop],
    work: &mut usize,
) -> Option<i64> {
    // Whichever side the first stop is on, its cheapest detour is one to the other side.
    let (&first, rest) = others.split_first()?;
    let detours = rest.iter().map(|&to| distances.detour(stop, first, to));
    let toll = detours.min()?;

    // Gather its side at the front: a pair with any other detour cannot be on opposite sides.
    let (mut gathered, mut next) = (1, 0);
    while next < gathered && gathered < others.len() {
        let from = others[next];
        let unplaced = gathered..others.len();
        *work += 2 * unplaced.len();
        for index in unplaced {
            if distances.detour(stop, from, others[index]) != toll {
                others.swap(gathered, index);
                gathered += 1;
            }
        }
        next += 1;
    }
    if gathered == others.len() {
        return None;
    }
    *work += others.len() * others.len();
    (toll == 0 || distances.least_detour(stop, others) == toll).then_some(toll)
}
