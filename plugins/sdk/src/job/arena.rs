//! Where a job's messages are built.

use std::mem;

use grelha_core::NoRoom;
use grelha_core::wire::Sink;

use super::Job;

/// A [`Sink`] that grows, from [`Job::sink`]. What it lends lasts as long as the job.
#[derive(Debug)]
pub struct Arena<'a> {
    job: &'a Job,
    run: Vec<u8>,
}

impl<'a> Arena<'a> {
    pub(super) fn new(job: &'a Job) -> Self {
        let run = Vec::new();
        Self { job, run }
    }

    #[cold]
    fn grow(&mut self, more: usize) -> Result<(), NoRoom> {
        let grown = self.job.overhead(|| self.run.try_reserve(more));
        grown.map_err(|_| NoRoom)
    }
}

impl<'a> Sink<'a> for Arena<'a> {
    #[inline]
    fn append(&mut self, bytes: &[u8]) -> Result<(), NoRoom> {
        if self.run.capacity() - self.run.len() < bytes.len() {
            self.grow(bytes.len())?;
        }
        self.run.extend_from_slice(bytes);
        Ok(())
    }

    #[inline]
    fn append_first(&mut self, bytes: [u8; 8], len: usize) -> Result<(), NoRoom> {
        let spare = bytes.len().checked_sub(len).ok_or(NoRoom)?;
        self.append(&bytes)?;
        self.run.truncate(self.run.len() - spare);
        Ok(())
    }

    fn seal(&mut self) -> &'a [u8] {
        self.job.keep(mem::take(&mut self.run))
    }
}

#[cfg(test)]
mod tests {
    use grelha_core::wire::{List, Shelf};

    use super::*;

    #[test]
    fn the_first_bytes_are_appended_as_a_plain_sink_does() {
        let (job, mut buffer) = (Job::detached(), [0; 64]);
        let (mut arena, mut shelf) = (job.sink(), Shelf::new(&mut buffer));
        for len in (0..=9).chain([3]) {
            let bytes = *b"abcdefgh";
            assert_eq!(
                arena.append_first(bytes, len),
                shelf.append_first(bytes, len)
            );
        }
        assert_eq!(arena.seal(), shelf.seal());
    }

    #[test]
    fn what_was_lent_outlives_later_runs() {
        let job = Job::detached();
        let lists: Vec<_> = (0..100u32)
            .map(|len| List::pack(0..len, job.sink()).unwrap())
            .collect();
        assert!((0..).zip(lists).all(|(len, list)| list.iter().eq(0..len)));
    }
}
