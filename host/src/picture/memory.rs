//! Memory whose size follows the scene. What cannot be had is an error.

use std::hint::black_box;
use std::io::{self, Write};

use super::error::Error;

/// `len` copies of `value`, if there is memory for them.
pub(super) fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, Error> {
    let mut items = Vec::new();
    items.try_reserve_exact(len).map_err(|_| Error::NoMemory)?;
    items.resize(len, value);
    Ok(items)
}

/// Checks that `bytes` could be had, before a call into a crate that would abort without them.
pub(crate) fn headroom(bytes: usize) -> Result<(), Error> {
    // Unobserved, the allocation would be optimised away.
    black_box(&mut Vec::<u8>::new())
        .try_reserve_exact(bytes)
        .map_err(|_| Error::NoMemory)
}

/// A file in memory.
#[derive(Default)]
pub(super) struct Buffer(pub(super) Vec<u8>);

impl Write for Buffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.try_reserve(bytes.len())?;
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
