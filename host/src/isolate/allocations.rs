//! Counts a library's heap allocations, whatever its language.
//!
//! Rust, C and C++ all allocate through the C library. This executable defines those functions
//! itself, so the dynamic linker gives every library ours, which count and pass the call on.

use std::cell::Cell;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

static IS_COUNTING: AtomicBool = AtomicBool::new(false);
static COUNT: AtomicU64 = AtomicU64::new(0);

thread_local! {
    /// How many spells of work on the messages this thread is within.
    static OVERHEAD: Cell<u32> = const { Cell::new(0) };
}

/// What `work` gives, and the allocations that all threads made meanwhile, if they can be counted.
pub(super) fn counting<T>(work: impl FnOnce() -> T) -> (T, Option<u64>) {
    IS_COUNTING.store(true, Relaxed);
    // This allocates once here and once in the C library, so it shows whether others reach ours.
    _ = std::fs::canonicalize("/");
    let is_seen = COUNT.swap(0, Relaxed) > 1;
    let outcome = work();
    IS_COUNTING.store(false, Relaxed);
    (outcome, is_seen.then(|| COUNT.load(Relaxed)))
}

/// This thread begins or ends work whose allocations do not count.
pub(super) fn overhead(begins: bool) {
    OVERHEAD.set((OVERHEAD.get()).saturating_add_signed(if begins { 1 } else { -1 }));
}

#[cfg(all(
    target_os = "linux",
    target_env = "gnu",
    not(target_feature = "crt-static")
))]
#[allow(unsafe_code)]
mod interposed {
    use std::ffi::{CStr, c_int, c_void};
    use std::ptr::{NonNull, null_mut};
    use std::sync::atomic::AtomicPtr;

    use super::{COUNT, Cell, IS_COUNTING, OVERHEAD, Relaxed};

    /// The function that would be called `name` but for ours, so a preloaded allocator still serves.
    fn next(name: &CStr, known: &AtomicPtr<c_void>) -> Option<NonNull<c_void>> {
        thread_local!(static IS_LOOKING: Cell<bool> = const { Cell::new(false) });
        // An older `dlsym` allocates, but can do without.
        if known.load(Relaxed).is_null() && !IS_LOOKING.replace(true) {
            // SAFETY: the name ends in a NUL.
            known.store(
                unsafe { libc::dlsym(libc::RTLD_NEXT, name.as_ptr()) },
                Relaxed,
            );
            IS_LOOKING.set(false);
        }
        NonNull::new(known.load(Relaxed))
    }

    macro_rules! counted {
        ($($name:ident($($argument:ident: $type:ty),*) -> $result:ty, or $failure:expr;)*) => {$(
            #[unsafe(no_mangle)]
            unsafe extern "C" fn $name($($argument: $type),*) -> $result {
                const NAME: &CStr = match CStr::from_bytes_with_nul(concat!(stringify!($name), "\0").as_bytes()) {
                    Ok(name) => name,
                    Err(_) => unreachable!(),
                };
                static KNOWN: AtomicPtr<c_void> = AtomicPtr::new(null_mut());
                if IS_COUNTING.load(Relaxed) && OVERHEAD.get() == 0 {
                    COUNT.fetch_add(1, Relaxed);
                }
                let Some(next) = next(NAME, &KNOWN) else {
                    return $failure;
                };
                type Function = unsafe extern "C" fn($($type),*) -> $result;
                // SAFETY: it is the C library's function of this signature, given what ours was.
                unsafe { std::mem::transmute::<NonNull<c_void>, Function>(next)($($argument),*) }
            }
        )*};
    }

    counted! {
        malloc(size: usize) -> *mut c_void, or null_mut();
        calloc(count: usize, size: usize) -> *mut c_void, or null_mut();
        realloc(old: *mut c_void, size: usize) -> *mut c_void, or null_mut();
        aligned_alloc(alignment: usize, size: usize) -> *mut c_void, or null_mut();
        memalign(alignment: usize, size: usize) -> *mut c_void, or null_mut();
        valloc(size: usize) -> *mut c_void, or null_mut();
        pvalloc(size: usize) -> *mut c_void, or null_mut();
        posix_memalign(out: *mut *mut c_void, alignment: usize, size: usize) -> c_int, or libc::ENOMEM;
    }
}
