//! Runs a kernel with the CPU's vector instructions, picked at run time.
//!
//! Kernels are safe loops over fixed-size arrays. [`run`] has the compiler build each one twice,
//! so the portable twin is the same source. This is the crate's only `unsafe`.

/// Calls `kernel`, compiled for AVX2 and BMI where the CPU has them.
///
/// Only code inlined into the closure benefits: mark it, and what it calls, `#[inline(always)]`.
#[inline]
pub(crate) fn run<R>(kernel: impl FnOnce() -> R) -> R {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(grelha_word32)))]
    {
        cpufeatures::new!(avx2, "avx2", "bmi1", "bmi2", "popcnt");

        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }

        if avx2::get() {
            // SAFETY: the CPU has just reported every feature that `with_avx2` enables.
            #[allow(unsafe_code)]
            return unsafe { with_avx2(kernel) };
        }
    }
    kernel()
}

/// Starts to bring `items[index]` into the cache, where the CPU takes such hints. Any index will do.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let _address = items.as_ptr().wrapping_add(index);
    // SAFETY: the target has SSE, and a prefetch neither faults nor shows what is at its address.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[allow(unsafe_code, unused_unsafe)]
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(_address.cast());
    }
}
