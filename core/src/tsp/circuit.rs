//! The shortest round trip through a fixed set of stops, and through one of a choice besides.

use super::branch::Prover;
use super::distances::{Distances, Stop};
use super::peel::{peel, restore};
use super::watch::{Pulse, Span, Watch};
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// The lengths that matter to the caller of a search.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Window {
    /// No tour is shorter than this, as the caller has proved.
    pub(crate) floor: i64,
    /// The search may end once it has proved that no tour is shorter than this.
    pub(crate) ceiling: i64,
}

impl Window {
    pub(crate) const ANY: Self = Self {
        floor: 0,
        ceiling: i64::MAX,
    };
}

/// The words that [`through_all`] and [`through_one_more`] need for that many stops.
pub(crate) const fn words(stops: usize) -> usize {
    3 * words_for::<Stop>(stops) + words_for::<u32>(stops * stops) + Prover::words(stops)
}

/// Orders the stops so that each is followed by the nearest of those left.
pub(crate) fn nearest_first(distances: Distances<'_>, order: &mut [Stop]) {
    for index in 1..order.len() {
        let from = order[index - 1];
        let nearest = (index..order.len()).min_by_key(|&at| distances.between(from, order[at]));
        order.swap(index, nearest.unwrap_or(index));
    }
}

/// Rearranges the round trip `order` into the shortest found, with the same stop first.
///
/// The span that it returns is open only if `watch` stopped it.
pub(crate) fn through_all(
    distances: Distances<'_>,
    order: &mut [Stop],
    window: Window,
    mut room: Room<'_>,
    watch: Watch<'_>,
) -> Result<Span, NoRoom> {
    let Some(&first) = order.first() else {
        return Ok(Span::exactly(0));
    };
    let known = Span {
        length: distances.around(order),
        bound: window.floor,
    };
    if !known.is_open(window.ceiling) {
        return Ok(known);
    }
    let mut pulse = Pulse::new(known, watch);
    let spare = room.take(order.len())?;
    let mut kept = order.len();
    let peeled = peel(distances, order, &mut kept, spare, &mut pulse);
    if kept <= 3 {
        // Three stops have one round trip.
        pulse.raise_bound(i64::MAX);
    } else if peeled.is_ok() {
        let names = &mut spare[..kept];
        names.copy_from_slice(&order[..kept]);
        let entries = room.take(kept * kept)?;
        for (row, &from) in entries.chunks_exact_mut(kept).zip(&*names) {
            for (entry, &to) in row.iter_mut().zip(&*names) {
                *entry = distances.between(from, to) as u32;
            }
        }
        let ceiling = window.ceiling - pulse.toll;
        let mut prover = Prover::new(Distances::of_closed(kept, entries), ceiling, &mut room)?;
        // Stopped or not, it holds its best tour.
        let _ = prover.run(&mut pulse);
        for (stop, &index) in order.iter_mut().zip(prover.improver.best()) {
            *stop = names[usize::from(index)];
        }
    }
    restore(distances, order, kept);
    let start = order.iter().position(|&stop| stop == first);
    order.rotate_left(start.unwrap_or(0));
    Ok(pulse.known.plus(pulse.toll))
}

/// As [`through_all`], for a trip that must also call at one of `choices`, of which there is at
/// least one. The last place of `order` is for that one, and what it holds at first is ignored.
pub(crate) fn through_one_more(
    distances: Distances<'_>,
    order: &mut [Stop],
    choices: &[Stop],
    window: Window,
    mut room: Room<'_>,
    watch: Watch<'_>,
) -> Result<Span, NoRoom> {
    let fixed = order.len() - 1;
    let base = room.take(fixed)?;
    let trial = room.take(order.len())?;
    base.copy_from_slice(&order[..fixed]);

    // Leaving a stop out makes no trip longer, so a bound without the choice is a bound with it.
    let detours = choices.iter().flat_map(|&choice| {
        let ways = base
            .iter()
            .map(move |&stop| distances.between(choice, stop));
        ways.min()
    });
    let detour = 2 * detours.min().unwrap_or(0);
    let mut watch_base = |known: Span| {
        watch(Span {
            length: known.length + detour,
            bound: known.bound.max(window.floor),
        })
    };
    let base_window = Window { floor: 0, ..window };
    let without = through_all(distances, base, base_window, room.lend(), &mut watch_base)?;

    let extend = |trip: &mut [Stop], choice| {
        trip[..fixed].copy_from_slice(base);
        trip[fixed] = choice;
        distances.place_last(trip);
    };
    let cheapest = (choices.iter().copied())
        .min_by_key(|&choice| distances.cheapest_insertion(choice, base).0);
    extend(order, cheapest.unwrap_or(0));
    let mut known = Span {
        length: distances.around(order),
        bound: without.bound.max(window.floor),
    };
    if without.is_open(window.ceiling) {
        return Ok(known);
    }

    for &choice in choices {
        if !known.is_open(window.ceiling) {
            break;
        }
        // Taking the choice out of a trip saves at least its least detour, and leaves a trip.
        let choice_window = Window {
            floor: (without.bound + distances.least_detour(choice, base)).max(window.floor),
            ceiling: known.length.min(window.ceiling),
        };
        extend(trial, choice);
        let mut watch_choice = |with: Span| {
            let length = known.length.min(with.length);
            watch(Span { length, ..known })
        };
        let with = through_all(
            distances,
            trial,
            choice_window,
            room.lend(),
            &mut watch_choice,
        )?;
        if with.length < known.length {
            known.length = with.length;
            order.copy_from_slice(trial);
        }
        let is_last = Some(&choice) == choices.last();
        if with.is_open(choice_window.ceiling) || !is_last && watch(known).is_break() {
            return Ok(known);
        }
    }
    known.bound = known.bound.max(known.length.min(window.ceiling));
    Ok(known)
}
