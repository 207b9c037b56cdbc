//! The kernel's account of what processes have used.

use std::ffi::c_int;
use std::time::Duration;

use super::limits::Memory;

pub(super) struct Usage {
    /// In all threads, the kernel's work included.
    pub(super) cpu_time: Duration,
    /// Exact, but only of the largest single process.
    pub(super) peak_memory: Memory,
}

impl Usage {
    pub(super) fn of_this_process() -> Self {
        Self::of(libc::RUSAGE_SELF)
    }

    /// Of the descendants that have ended and been waited for.
    pub(super) fn of_children() -> Self {
        Self::of(libc::RUSAGE_CHILDREN)
    }

    #[allow(unsafe_code)]
    fn of(who: c_int) -> Self {
        // SAFETY: zeros are a valid `rusage`, and the call writes nothing but that.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(who, &raw mut usage);
            usage
        };
        let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, 1000 * it.tv_usec as u32);
        let per_kibibyte = if cfg!(target_vendor = "apple") {
            1024
        } else {
            1
        };
        Self {
            cpu_time: time(usage.ru_utime) + time(usage.ru_stime),
            peak_memory: Memory::kibibytes((usage.ru_maxrss / per_kibibyte) as u64),
        }
    }
}
