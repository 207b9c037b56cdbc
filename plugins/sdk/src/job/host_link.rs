//! The way back to the host, of this release or any other.

#![allow(unsafe_code)]

use std::mem::offset_of;

use crate::abi::{Bytes, Channel, Host, Status};

/// Each field that a host's table has gained is a pointer.
type Field = *const ();

/// The host's table, which exists only within a call from the host and so is always live.
pub(crate) struct HostLink(Host);

// SAFETY: the contract lets any thread use the host's table during the call.
unsafe impl Send for HostLink {}
// SAFETY: likewise.
unsafe impl Sync for HostLink {}

impl HostLink {
    /// The size of a host's table in the first release.
    const FIRST_SIZE: usize = offset_of!(Host, should_stop) + size_of::<extern "C" fn()>();

    /// Copies the table of a host of any release. A later field that it lacks is as in
    /// [`Host::new`]. So is a null one, which an old C host has once it is built on a newer header.
    ///
    /// # Safety
    /// `host` is null, or a table of the size that it starts with, and outlives the link.
    pub(crate) unsafe fn new(host: *const Host) -> Option<Self> {
        // SAFETY: the caller's promise.
        let size = *unsafe { host.cast::<u32>().as_ref() }? as usize;
        if size < Self::FIRST_SIZE {
            return None;
        }
        // SAFETY: the first release had these fields.
        let mut table = unsafe { Host::new((*host).context, (*host).write) };
        let (ours, theirs) = ((&raw mut table).cast::<Field>(), host.cast::<Field>());
        let shared = size.min(size_of::<Host>()) / size_of::<Field>();
        // SAFETY: both tables have that many fields, and the same ones.
        unsafe {
            ours.copy_from(theirs, Self::FIRST_SIZE / size_of::<Field>());
            for index in Self::FIRST_SIZE / size_of::<Field>()..shared {
                if !theirs.add(index).read().is_null() {
                    ours.add(index).copy_from(theirs.add(index), 1);
                }
            }
        }
        Some(Self(table))
    }

    pub(crate) fn threads(&self) -> usize {
        self.0.threads as usize
    }

    pub(crate) fn write(&self, channel: Channel, bytes: &[u8]) -> bool {
        // SAFETY: the table is live, and the host only reads the bytes.
        unsafe { (self.0.write)(self.0.context, channel, Bytes::of(bytes)) == 0 }
    }

    pub(crate) fn progress(&self, done: u64, total: u64, note: &str) {
        // SAFETY: the table is live, and the host only reads the note.
        unsafe { (self.0.progress)(self.0.context, done, total, Bytes::of(note.as_bytes())) }
    }

    pub(crate) fn should_stop(&self) -> bool {
        // SAFETY: the table is live.
        unsafe { (self.0.should_stop)(self.0.context) != 0 }
    }

    pub(crate) fn name(&self, input: u32) -> &[u8] {
        // SAFETY: the table is live, and the name is lent for as long.
        unsafe { (self.0.name)(self.0.context, input).as_slice() }
    }

    /// A status, a file's number, and its bytes or else the reason.
    pub(crate) fn fetch(&self, beside: u32, path: &str) -> (Status, u32, &[u8]) {
        let (path, mut input, mut bytes) = (Bytes::of(path.as_bytes()), 0, Bytes::of(&[]));
        // SAFETY: the table is live, and the bytes are lent for as long.
        unsafe {
            let status = (self.0.fetch)(self.0.context, beside, path, &mut input, &mut bytes);
            (status, input, bytes.as_slice())
        }
    }
}
