//! A number for each cell, which a new search wipes in time that follows the last one's work.

use crate::NoRoom;

/// The label of a cell that has not been reached. It is above every other.
pub(crate) const BLANK: u64 = u64::MAX;

#[derive(Debug)]
pub(crate) struct Labels<'w> {
    pub(crate) values: &'w mut [u64],
    /// The cells that have been written, while they fit. More than fit are worth a wipe of them all.
    log: &'w mut [u32],
    written: usize,
    /// How many values are blank but for those that were written.
    blank: usize,
}

impl<'w> Labels<'w> {
    /// Labels over memory that may hold anything.
    pub(crate) fn new(values: &'w mut [u64], log: &'w mut [u32]) -> Self {
        Self {
            values,
            log,
            written: 0,
            blank: 0,
        }
    }

    /// Makes the first `cells` labels blank.
    #[inline]
    pub(crate) fn wipe(&mut self, cells: usize) -> Result<(), NoRoom> {
        match self.log.get(..core::mem::take(&mut self.written)) {
            Some(log) => log.iter().for_each(|&index| {
                if let Some(value) = self.values.get_mut(index as usize) {
                    *value = BLANK;
                }
            }),
            None => self.blank = 0,
        }
        if cells > self.blank {
            (self.values.get_mut(self.blank..cells).ok_or(NoRoom)?).fill(BLANK);
            self.blank = cells;
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> u64 {
        self.values.get(index).copied().unwrap_or(BLANK)
    }

    /// Notes that a value has been written.
    #[inline(always)]
    pub(crate) fn note(&mut self, index: usize) {
        if let Some(entry) = self.log.get_mut(self.written) {
            *entry = index as u32;
        }
        self.written = self.written.saturating_add(1);
    }

    /// Writes `label` if it is below what the cell has, and says whether it was.
    #[inline(always)]
    pub(crate) fn lower(&mut self, index: usize, label: u64) -> bool {
        let Some(value) = self.values.get_mut(index).filter(|value| label < **value) else {
            return false;
        };
        *value = label;
        self.note(index);
        true
    }
}
