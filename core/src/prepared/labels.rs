//! Hub labels: for each corner, its key to every corner that is the highest on all shortest routes
//! between the two. The best route between any two corners then passes a hub of both.

use core::hint::select_unpredictable;

use super::hierarchy::Hierarchy;
use super::key::{FAR, Key, MAX_KEY};
use super::links::Link;
use crate::NoRoom;
use crate::machine::room::{Room, words_for};

/// The hub's depth in 2 bytes, its key in 6, and which of the corner's edges leads towards it.
pub(super) type Entry = [u8; 9];

#[inline(always)]
fn load(entry: &Entry) -> (usize, Key) {
    let both = entry.first_chunk().copied().map_or(0, u64::from_le_bytes);
    (usize::from(both as u16), both >> 16)
}

fn store(hub: u16, key: Key, edge: u8) -> Entry {
    let [a, b, c, d, e, f, g, h] = (key << 16 | u64::from(hub)).to_le_bytes();
    [a, b, c, d, e, f, g, h, edge]
}

/// The labels of the highest corners. In them, a corner is known by its *depth*: how many corners
/// outrank it. Each is sorted by depth, and so ends with its own corner.
#[derive(Clone, Copy)]
pub(super) struct Labels<'a> {
    pub(super) corners: usize,
    pub(super) entries: &'a [Entry],
    /// Where the label of each depth ends.
    pub(super) ends: &'a [[u8; 4]],
}

impl<'a> Labels<'a> {
    /// The lowest rank that has a label.
    #[inline(always)]
    pub(super) fn floor(&self) -> usize {
        self.corners - self.ends.len()
    }

    /// Turns a rank into a depth, and back.
    #[inline(always)]
    fn flip(&self, number: usize) -> usize {
        self.corners.wrapping_sub(number + 1)
    }

    #[inline(always)]
    fn at_depth(&self, depth: usize) -> &'a [Entry] {
        let end = |depth| {
            self.ends
                .get(depth)
                .map_or(0, |&end| u32::from_le_bytes(end) as usize)
        };
        self.entries
            .get(end(depth.wrapping_sub(1))..end(depth))
            .unwrap_or_default()
    }

    #[inline(always)]
    fn of(&self, rank: u32) -> &'a [Entry] {
        self.at_depth(self.flip(rank as usize))
    }

    #[inline(always)]
    fn find(&self, rank: u32, hub: u32) -> Option<&'a Entry> {
        let (label, hub) = (self.of(rank), self.flip(hub as usize));
        label.get(
            label
                .binary_search_by_key(&hub, |entry| load(entry).0)
                .ok()?,
        )
    }

    /// Of `links`, the corner by which `hub` is nearest.
    #[inline(always)]
    pub(super) fn nearest(&self, links: &[Link], hub: u32) -> Option<u32> {
        let routes = links
            .iter()
            .filter_map(|link| Some((link.key + load(self.find(link.rank, hub)?).1, link.rank)));
        Some(routes.min()?.1)
    }

    /// The corner after `rank` on the way up to `hub`, unless it is the hub.
    #[inline(always)]
    pub(super) fn towards(&self, hierarchy: &Hierarchy<'_>, rank: u32, hub: u32) -> Option<u32> {
        let &[.., edge] = self.find(rank, hub).filter(|_| rank != hub)?;
        Some(hierarchy.up(rank).nth(edge.into())?.to)
    }
}

/// Writes as many labels as fit, from the top down. Returns their number and their entries.
///
/// # Errors
/// As soon as it is plain that fewer than half the corners would have one. A climb would then reach
/// so many of those that it is better off without.
pub(super) fn build(
    hierarchy: &Hierarchy<'_>,
    bytes: &mut [u8],
    mut room: Room<'_>,
) -> Result<(usize, usize), NoRoom> {
    let corners = hierarchy.corners();
    let (least, most) = (corners.div_ceil(2), corners.min(1 << u16::BITS));
    let mut merge = Merge {
        keys: room.filled(most, FAR)?,
        edges: room.take(most)?,
        hubs: room.take(most + 1)?,
    };
    let ends = room.take::<[u8; 4]>(most)?;
    let (mut labelled, mut used) = (0, 0);
    while labelled < most && least <= most {
        let for_entries = bytes.len().saturating_sub(size_of_val(&ends[..=labelled]));
        let (entries, _) = bytes[..for_entries].as_chunks_mut();
        let Some((entries, free)) = entries.split_at_mut_checked(used) else {
            break;
        };
        let above = Labels {
            corners,
            entries,
            ends: &ends[..labelled],
        };
        let Some(count) = merge.next_label(hierarchy, &above, free) else {
            break;
        };
        used += count;
        ends[labelled] = (used as u32).to_le_bytes();
        labelled += 1;
        // Labels grow on the way down.
        if used / labelled * size_of::<Entry>() > bytes.len() / least {
            break;
        }
    }
    if labelled < least {
        return Err(NoRoom);
    }
    let ends = ends[..labelled].as_flattened();
    bytes[used * size_of::<Entry>()..][..ends.len()].copy_from_slice(ends);
    Ok((labelled, used))
}

/// The scratch for merging the labels of a corner's neighbours into its own.
struct Merge<'w> {
    /// For each depth, the best key, which is [`FAR`] between merges, and the edge that gave it.
    keys: &'w mut [Key],
    edges: &'w mut [u8],
    hubs: &'w mut [u16],
}

impl Merge<'_> {
    /// Writes the label of the highest corner that has none, and returns its length if it fits.
    fn next_label(
        &mut self,
        hierarchy: &Hierarchy<'_>,
        above: &Labels<'_>,
        label: &mut [Entry],
    ) -> Option<usize> {
        let Self { keys, edges, hubs } = self;
        let mut count = 0;
        for (which, edge) in hierarchy.up(above.floor() as u32 - 1).enumerate() {
            let which = u8::try_from(which).ok()?;
            for (hub, key) in above.of(edge.to).iter().map(load) {
                hubs[count] = hub as u16;
                count += usize::from(keys[hub] == FAR);
                let key = (edge.key + key).min(MAX_KEY);
                edges[hub] = select_unpredictable(key < keys[hub], which, edges[hub]);
                keys[hub] = keys[hub].min(key);
            }
        }
        let hubs = &mut hubs[..count];
        hubs.sort_unstable();
        let mut length = 0;
        for &hub in &*hubs {
            let (key, (_, higher)) = (
                keys[usize::from(hub)],
                above.at_depth(hub.into()).split_last()?,
            );
            if higher
                .iter()
                .map(load)
                .all(|(other, rest)| keys[other] + rest > key)
            {
                *label.get_mut(length)? = store(hub, key, edges[usize::from(hub)]);
                length += 1;
            }
        }
        hubs.iter().for_each(|&hub| keys[usize::from(hub)] = FAR);
        *label.get_mut(length)? = store(above.ends.len() as u16, 0, 0);
        Some(length + 1)
    }
}

/// The scratch for joining labels: the best key from the start to each hub.
///
/// Each query adds a smaller base to its keys than the one before, so nothing needs clearing.
pub(super) struct Hubs<'w> {
    keys: &'w mut [Key],
    base: Key,
}

impl<'w> Hubs<'w> {
    /// The unit tests should see the base run out.
    const FIRST_BASE: Key = if cfg!(test) { 16 * FAR } else { 1 << 63 };

    pub(super) const fn words(corners: usize) -> usize {
        words_for::<Key>(corners)
    }

    pub(super) fn new(corners: usize, room: &mut Room<'w>) -> Result<Self, NoRoom> {
        let base = Self::FIRST_BASE;
        Ok(Self {
            keys: room.filled(corners, base)?,
            base,
        })
    }

    /// The key of the best route through `links` if it is below `best`, and the goal's link on it.
    #[inline(never)]
    pub(super) fn meet(
        &mut self,
        labels: &Labels<'_>,
        [starts, goals]: [&[Link]; 2],
        mut best: Key,
    ) -> Option<(Key, u32)> {
        if self.base == 0 {
            self.base = Self::FIRST_BASE;
            self.keys.fill(self.base);
        }
        self.base -= FAR;
        for link in starts {
            let first = self.base + link.key.min(MAX_KEY);
            for (hub, key) in labels.of(link.rank).iter().map(load) {
                let known = self.keys.get_mut(hub)?;
                *known = (first + key).min(*known);
            }
        }
        let mut last = None;
        for link in goals {
            let mut nearest = self.base + FAR;
            for (hub, key) in labels.of(link.rank).iter().map(load) {
                nearest = nearest.min(self.keys.get(hub)? + key);
            }
            let key = nearest - self.base + link.key;
            (best, last) = if key < best {
                (key, Some(link.rank))
            } else {
                (best, last)
            };
        }
        last.map(|last| (best, last))
    }

    /// The hub by which the last query's start is nearest to `rank`.
    #[inline(always)]
    pub(super) fn best(&self, labels: &Labels<'_>, rank: u32) -> Option<u32> {
        let hubs = labels.of(rank).iter().map(load);
        let routes = hubs.filter_map(|(hub, key)| Some((self.keys.get(hub)? + key, hub)));
        Some(labels.flip(routes.min()?.1) as u32)
    }
}
