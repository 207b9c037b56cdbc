//! C's pointers as Rust's references. What the borrow checker would prove is checked as the call runs.

use core::marker::PhantomData;
use core::mem::MaybeUninit;
use core::ptr::{self, NonNull};
use core::slice;

use grelha_core::Word;
use heapless::Vec;

use crate::result::*;

/// Runs the body of an exported function.
///
/// # Safety
/// Each pointer that `body` gives to its [`Arguments`] is null, misaligned, or points to as many
/// items as is claimed, and so does each that a handle has kept. Nothing else writes them, or reads
/// those that are written, until this returns.
#[inline(always)]
pub(crate) unsafe fn call(body: impl FnOnce(&mut Arguments<'_>) -> Outcome) -> grelha_result {
    let mut arguments = Arguments {
        loans: Vec::new(),
        call: PhantomData,
    };
    body(&mut arguments).err().unwrap_or(GRELHA_OK)
}

/// The memory that one call has borrowed.
pub(crate) struct Arguments<'call> {
    loans: Vec<Loan, 12>,
    call: PhantomData<&'call ()>,
}

struct Loan {
    start: usize,
    end: usize,
    access: Access,
}

/// It fills a word, since copying the padding after a byte would link `memcpy`.
#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(usize)]
enum Access {
    Read,
    Write,
}

/// An array of the caller's, which a handle may keep from one call to the next.
///
/// It is checked, and may be used, only in a call whose [`Arguments`] borrow it.
#[derive(Clone, Copy)]
pub(crate) struct Lent<T> {
    start: *mut T,
    len: usize,
    access: Access,
}

/// A C struct whose bytes hold a Rust value, once it has been set up.
pub(crate) trait Handle {
    /// What it holds.
    type Value: 'static;
    /// Tells it from zeroed memory and from the other kinds.
    const TAG: [u8; 4];
}

#[repr(C)]
struct Tagged<T> {
    tag: u32,
    value: T,
}

impl<'call> Arguments<'call> {
    /// One value to read.
    #[inline]
    pub(crate) fn value<T: Copy>(&mut self, pointer: *const T) -> Outcome<T> {
        self.lend(pointer, 1, Access::Read)?;
        // SAFETY: it is lent.
        Ok(unsafe { pointer.read() })
    }

    /// One value to write.
    #[inline]
    pub(crate) fn output<T>(&mut self, pointer: *mut T) -> Outcome<&'call mut MaybeUninit<T>> {
        self.lend(pointer, 1, Access::Write)?;
        // SAFETY: it is lent to write.
        Ok(unsafe { &mut *pointer.cast() })
    }

    /// An array to read.
    #[inline]
    pub(crate) fn slice<T>(&mut self, start: *const T, len: usize) -> Outcome<&'call [T]> {
        self.borrow(&Lent::constant(start, len))
    }

    /// An array to write, of a type that any bytes are a value of.
    #[inline]
    pub(crate) fn slice_mut<T>(&mut self, start: *mut T, len: usize) -> Outcome<&'call mut [T]> {
        self.borrow_mut(&Lent::new(start, len))
    }

    /// An array of a byte-sized enum to write, whose every item starts as `blank`.
    #[inline]
    pub(crate) fn codes<T: Copy>(
        &mut self,
        start: *mut u8,
        len: usize,
        blank: T,
    ) -> Outcome<&'call mut [T]> {
        const { assert!(size_of::<T>() == 1) };
        let codes = self.slice_mut(start.cast::<MaybeUninit<T>>(), len)?;
        codes.fill(MaybeUninit::new(blank));
        // SAFETY: they have just been filled.
        Ok(unsafe { slice::from_raw_parts_mut(codes.as_mut_ptr().cast(), len) })
    }

    /// A kept array to read.
    #[inline]
    pub(crate) fn borrow<T>(&mut self, lent: &Lent<T>) -> Outcome<&'call [T]> {
        self.lend(lent.start, lent.len, Access::Read)?;
        // SAFETY: it is lent.
        Ok(unsafe { slice::from_raw_parts(lent.start, lent.len) })
    }

    /// A kept array to write.
    #[inline]
    pub(crate) fn borrow_mut<T>(&mut self, lent: &Lent<T>) -> Outcome<&'call mut [T]> {
        if lent.access == Access::Read {
            return Err(GRELHA_READ_ONLY);
        }
        self.lend(lent.start, lent.len, Access::Write)?;
        // SAFETY: it is lent to write.
        Ok(unsafe { slice::from_raw_parts_mut(lent.start, lent.len) })
    }

    /// An array that a handle is to hold a reference to, and to [`reserve`](Self::reserve) in
    /// every later call.
    #[inline]
    pub(crate) fn keep<T>(&mut self, lent: &Lent<T>) -> Outcome<&'static [T]> {
        // SAFETY: the header binds the caller to leave it alone for as long as the handle is used.
        Ok(unsafe { &*ptr::from_ref(self.borrow(lent)?) })
    }

    /// The same, to write.
    #[inline]
    pub(crate) fn keep_mut<T>(&mut self, lent: &Lent<T>) -> Outcome<&'static mut [T]> {
        // SAFETY: likewise.
        Ok(unsafe { &mut *ptr::from_mut(self.borrow_mut(lent)?) })
    }

    /// Keeps the other arguments off an array that a handle holds a reference to.
    #[inline]
    pub(crate) fn reserve<T>(&mut self, lent: &Lent<T>) -> Outcome {
        self.lend(lent.start, lent.len, lent.access)
    }

    /// What a handle holds.
    #[inline]
    pub(crate) fn handle<H: Handle>(&mut self, handle: *const H) -> Outcome<&'call H::Value> {
        let tagged = self.ready(handle.cast_mut(), Access::Read)?;
        // SAFETY: it is lent, and has been set up.
        Ok(unsafe { &(*tagged).value })
    }

    /// What a handle holds, to change.
    #[inline]
    pub(crate) fn handle_mut<H: Handle>(&mut self, handle: *mut H) -> Outcome<&'call mut H::Value> {
        let tagged = self.ready(handle, Access::Write)?;
        // SAFETY: it is lent to write, and has been set up.
        Ok(unsafe { &mut (*tagged).value })
    }

    /// Sets a handle up with what `make` gives. If that fails, the handle is no longer set up.
    #[inline]
    pub(crate) fn set_up<H: Handle>(
        &mut self,
        handle: *mut H,
        make: impl FnOnce(&mut Self) -> Outcome<H::Value>,
    ) -> Outcome {
        let place = self.output(tagged(handle))?;
        // SAFETY: the tag comes first.
        unsafe { place.as_mut_ptr().cast::<u32>().write(0) };
        let (tag, value) = (u32::from_ne_bytes(H::TAG), make(self)?);
        place.write(Tagged { tag, value });
        Ok(())
    }

    /// Lends a handle, if it has been set up.
    #[inline]
    fn ready<H: Handle>(
        &mut self,
        handle: *mut H,
        access: Access,
    ) -> Outcome<*mut Tagged<H::Value>> {
        self.lend(handle, 1, access)?;
        // SAFETY: it is lent, and the tag comes first.
        let is_set_up = unsafe { handle.cast::<u32>().read() } == u32::from_ne_bytes(H::TAG);
        is_set_up.then_some(tagged(handle)).ok_or(GRELHA_BAD_HANDLE)
    }

    /// Succeeds if a reference to the items may be made, given what [`call`] vouches for.
    #[inline(always)]
    fn lend<T>(&mut self, start: *const T, len: usize, access: Access) -> Outcome {
        if len > isize::MAX as usize / size_of::<T>() || !start.is_aligned() {
            return Err(GRELHA_BAD_POINTER);
        }
        match self.lend_bytes(start.addr(), len * size_of::<T>(), access) {
            GRELHA_OK => Ok(()),
            refusal => Err(refusal),
        }
    }

    #[inline(never)]
    fn lend_bytes(&mut self, start: usize, len: usize, access: Access) -> grelha_result {
        let Some(end) = start.checked_add(len).filter(|_| start != 0) else {
            return GRELHA_BAD_POINTER;
        };
        for other in &self.loans {
            let is_written = access == Access::Write || other.access == Access::Write;
            if is_written && start.max(other.start) < end.min(other.end) {
                return GRELHA_OVERLAP;
            }
        }
        let noted = self.loans.push(Loan { start, end, access });
        noted.map_or(GRELHA_NO_ROOM, |()| GRELHA_OK)
    }
}

/// A place for a `T` at the start of `words`, and the words after it.
#[inline(always)]
pub(crate) fn emplace<T>(words: &mut [Word]) -> Outcome<(&mut MaybeUninit<T>, &mut [Word])> {
    const { assert!(align_of::<T>() <= align_of::<Word>()) };
    let count = size_of::<T>().div_ceil(size_of::<Word>());
    let (place, words) = words.split_at_mut_checked(count).ok_or(GRELHA_NO_ROOM)?;
    // SAFETY: the place is large enough and aligned, and is not read as words while it is borrowed.
    Ok((unsafe { &mut *place.as_mut_ptr().cast() }, words))
}

#[inline(always)]
fn tagged<H: Handle>(handle: *mut H) -> *mut Tagged<H::Value> {
    const {
        assert!(size_of::<Tagged<H::Value>>() <= size_of::<H>());
        assert!(align_of::<Tagged<H::Value>>() <= align_of::<H>());
    }
    handle.cast()
}

impl<T> Lent<T> {
    /// An array that may be written.
    #[inline]
    pub(crate) fn new(start: *mut T, len: usize) -> Self {
        // C may give NULL for no items, and Rust may not.
        let start = if len == 0 {
            NonNull::dangling().as_ptr()
        } else {
            start
        };
        let access = Access::Write;
        Self { start, len, access }
    }

    /// An array that may lie in flash.
    #[inline]
    pub(crate) fn constant(start: *const T, len: usize) -> Self {
        Self {
            access: Access::Read,
            ..Self::new(start.cast_mut(), len)
        }
    }

    /// Its first `len` items, and the rest.
    #[inline]
    pub(crate) fn split(self, len: usize) -> Outcome<[Self; 2]> {
        let rest = Self {
            len: self.len.checked_sub(len).ok_or(GRELHA_NO_ROOM)?,
            start: self.start.wrapping_add(len),
            ..self
        };
        Ok([Self { len, ..self }, rest])
    }

    /// Undoes a [`split`](Self::split).
    #[inline]
    pub(crate) fn followed_by(self, rest: Self) -> Self {
        let len = self.len + rest.len;
        Self { len, ..self }
    }
}

impl<T> AsRef<[T]> for Lent<T> {
    #[inline]
    fn as_ref(&self) -> &[T] {
        // SAFETY: the call has borrowed it.
        unsafe { slice::from_raw_parts(self.start, self.len) }
    }
}

impl<T> AsMut<[T]> for Lent<T> {
    #[inline]
    fn as_mut(&mut self) -> &mut [T] {
        // SAFETY: the call has borrowed it to write.
        unsafe { slice::from_raw_parts_mut(self.start, self.len) }
    }
}
