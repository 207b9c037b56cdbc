//! A number for each cell, which a new search wipes in time that follows the last one's work.

use bytemuck::Pod;

use crate::NoRoom;
use crate::machine::room::Room;
use crate::weighted::Entry;

/// The label of a cell that has not been reached. It is above every other.
pub(crate) const BLANK: u64 = u64::MAX;
/// Wiping a label that was logged costs about as much as wiping this many in a row.
const LABELS_A_LOG_ENTRY: usize = 8;

#[derive(Debug)]
pub(crate) struct Labels<'w, T = u64> {
    pub(crate) values: &'w mut [T],
    pub(crate) log: Log<'w>,
    /// How many values are blank but for those in the log.
    blank: usize,
}

/// The labels that have been written, while they fit. More than fit are worth a wipe of them all.
#[derive(Debug)]
pub(crate) struct Log<'w> {
    indices: &'w mut [u32],
    len: usize,
}

impl Log<'_> {
    /// Notes that `N` labels in a row may have been written.
    #[inline(always)]
    pub(crate) fn note_run<const N: usize>(&mut self, first: usize) {
        let end = self.len.saturating_add(N);
        let free = self.indices.get_mut(self.len..).unwrap_or_default();
        if let Some(indices) = free.first_chunk_mut::<N>() {
            *indices = core::array::from_fn(|at| (first + at) as u32);
        }
        self.len = end;
    }
}

impl<'w, T: Entry + Pod> Labels<'w, T> {
    /// So many labels, or none if they do not fit in `room`, which may hold anything.
    pub(crate) fn new(count: usize, room: &mut Room<'w>) -> Self {
        Self {
            values: room.take(count).unwrap_or_default(),
            log: Log {
                indices: room.take(count / LABELS_A_LOG_ENTRY).unwrap_or_default(),
                len: 0,
            },
            blank: 0,
        }
    }

    /// Makes the first `count` labels blank.
    #[inline]
    pub(crate) fn wipe(&mut self, count: usize) -> Result<(), NoRoom> {
        match self.log.indices.get(..core::mem::take(&mut self.log.len)) {
            Some(log) => log.iter().for_each(|&index| {
                if let Some(value) = self.values.get_mut(index as usize) {
                    *value = T::UNREACHED;
                }
            }),
            None => self.blank = 0,
        }
        if count > self.blank {
            (self.values.get_mut(self.blank..count).ok_or(NoRoom)?).fill(T::UNREACHED);
            self.blank = count;
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> T {
        self.values.get(index).copied().unwrap_or(T::UNREACHED)
    }

    #[inline(always)]
    pub(crate) fn blank(&mut self, index: usize) {
        if let Some(value) = self.values.get_mut(index) {
            *value = T::UNREACHED;
        }
    }

    #[inline(always)]
    pub(crate) fn set(&mut self, index: usize, label: T) {
        if let Some(value) = self.values.get_mut(index) {
            *value = label;
            self.log.note_run::<1>(index);
        }
    }

    /// Writes `label` if it is below what the cell has, and says whether it was.
    #[inline(always)]
    pub(crate) fn lower(&mut self, index: usize, label: T) -> bool {
        let is_lower = self.values.get(index).is_some_and(|&value| label < value);
        if is_lower {
            self.set(index, label);
        }
        is_lower
    }
}
