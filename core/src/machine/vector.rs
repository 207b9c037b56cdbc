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
