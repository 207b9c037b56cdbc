//! Where the bytes of a message under construction are kept.

use core::mem;

use postcard::ser_flavors::Flavor;
use serde::Serialize;

use crate::NoRoom;

/// Storage that gathers runs of bytes, one at a time, and lends each for `'a`.
pub trait Sink<'a> {
    /// Adds `bytes` to the current run.
    ///
    /// # Errors
    /// If they do not fit.
    fn append(&mut self, bytes: &[u8]) -> Result<(), NoRoom>;

    /// Adds the first `len` of `bytes`. A sink may do it faster by copying all eight.
    ///
    /// # Errors
    /// If they do not fit, or `len` is over eight.
    #[inline]
    fn append_first(&mut self, bytes: [u8; 8], len: usize) -> Result<(), NoRoom> {
        self.append(bytes.get(..len).ok_or(NoRoom)?)
    }

    /// Ends the current run and lends it. The next [`append`](Sink::append) starts another.
    fn seal(&mut self) -> &'a [u8];
}

impl<'a, S: Sink<'a> + ?Sized> Sink<'a> for &mut S {
    #[inline]
    fn append(&mut self, bytes: &[u8]) -> Result<(), NoRoom> {
        S::append(self, bytes)
    }

    #[inline]
    fn append_first(&mut self, bytes: [u8; 8], len: usize) -> Result<(), NoRoom> {
        S::append_first(self, bytes, len)
    }

    fn seal(&mut self) -> &'a [u8] {
        S::seal(self)
    }
}

/// A [`Sink`] over the caller's buffer.
#[derive(Debug)]
pub struct Shelf<'a> {
    /// What has not been lent yet. The current run is at its start.
    free: &'a mut [u8],
    run: usize,
}

impl<'a> Shelf<'a> {
    /// A sink that fills `buffer` from its start.
    pub fn new(buffer: &'a mut [u8]) -> Self {
        Self {
            free: buffer,
            run: 0,
        }
    }
}

impl<'a> Sink<'a> for Shelf<'a> {
    fn append(&mut self, bytes: &[u8]) -> Result<(), NoRoom> {
        let place = self
            .free
            .get_mut(self.run..)
            .and_then(|rest| rest.get_mut(..bytes.len()))
            .ok_or(NoRoom)?;
        place.copy_from_slice(bytes);
        self.run += bytes.len();
        Ok(())
    }

    fn seal(&mut self) -> &'a [u8] {
        let (run, free) = mem::take(&mut self.free)
            .split_at_mut_checked(mem::take(&mut self.run))
            .unwrap_or_default();
        self.free = free;
        run
    }
}

/// Ends any run that was left open, as by a dropped [`ListWriter`](super::ListWriter), whose bytes
/// would otherwise be taken for the start of the next.
pub(crate) fn start_run<'a>(sink: &mut impl Sink<'a>) {
    sink.seal();
}

/// Adds the postcard form of `value` to the current run.
#[inline]
pub(super) fn serialize<'a>(
    value: &impl Serialize,
    sink: &mut impl Sink<'a>,
) -> Result<(), NoRoom> {
    postcard::serialize_with_flavor(value, Appending(|bytes: &[u8]| sink.append(bytes)))
        .map_err(|_| NoRoom)
}

/// Postcard's view of [`Sink::append`].
struct Appending<F>(F);

impl<F: FnMut(&[u8]) -> Result<(), NoRoom>> Flavor for Appending<F> {
    type Output = ();

    #[inline]
    fn try_extend(&mut self, bytes: &[u8]) -> postcard::Result<()> {
        self.0(bytes).map_err(|NoRoom| postcard::Error::SerializeBufferFull)
    }

    #[inline]
    fn try_push(&mut self, byte: u8) -> postcard::Result<()> {
        self.try_extend(&[byte])
    }

    fn finalize(self) -> postcard::Result<()> {
        Ok(())
    }
}
