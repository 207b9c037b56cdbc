//! Where the shortest routes between cells that lie close together can run.

use super::plane_of;
use crate::grid::QueueView;
use crate::machine::room::Room;
use crate::search::kernels::tiles::Tiles;
use crate::search::{Terrain, Visit, Wave};
use crate::{Cell, NoRoom, Word};

/// A plane of cells that no shortest route between `cells` leaves, if a search finds them all among
/// the `allowed` cells nearest the first.
///
/// If all are within `r` moves of the first, no route is longer than `2r`. Every cell on a route
/// is then within `r` of an end, and so within `2r` of the first.
pub(in crate::search) fn vicinity<'w>(
    terrain: &Terrain<'_>,
    cells: &[Cell],
    mut allowed: usize,
    room: &mut Room<'w>,
    queue: &mut QueueView<Visit>,
) -> Result<Option<&'w [Word]>, NoRoom> {
    let size = terrain.size();
    let within = room.filled(size.words(), 0)?;
    let mut room = room.lend();
    let wanted = plane_of(size, cells, &mut room)?;
    let mut missing: u32 = wanted.iter().map(|word| word.count_ones()).sum();
    let tiles = Tiles::load(terrain, room.rest(), queue)?;
    let mut wave = Wave::new(tiles, terrain, cells.get(..1).unwrap_or_default());

    let mut radius = None;
    loop {
        let front = wave.advance(|cell| {
            let (word, bit) = size.locate(cell);
            within[word] |= bit;
            missing -= u32::from(wanted[word] & bit != 0);
            allowed = allowed.saturating_sub(1);
        });
        match (front, radius) {
            (None, _) => return Ok((missing == 0).then_some(within)),
            (Some(front), Some(radius)) if front.moves() >= 2 * radius => return Ok(Some(within)),
            (Some(front), None) if missing == 0 => radius = Some(front.moves()),
            (Some(_), None) if allowed == 0 => return Ok(None),
            _ => {}
        }
    }
}
