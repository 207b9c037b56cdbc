//! Runs a kernel with the CPU's vector instructions, picked at run time.
//!
//! Kernels are safe loops over fixed-size arrays. [`run`] has the compiler build each one twice,
//! so the portable twin is the same source. This module has the crate's only `unsafe`.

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

/// A bit for each of `lanes` that equals `value`. The compiler does not find these instructions.
#[inline(always)]
pub(crate) fn matches(lanes: &[u16; 8], value: u16) -> u8 {
    // SAFETY: the target has SSE2, and these instructions touch no memory.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2", not(grelha_word32)))]
    #[allow(unsafe_code, unused_unsafe)]
    return unsafe {
        use core::arch::x86_64::{_mm_cmpeq_epi16, _mm_movemask_epi8, _mm_packs_epi16};
        let equal = _mm_cmpeq_epi16(bytemuck::cast(*lanes), bytemuck::cast([value; 8]));
        _mm_movemask_epi8(_mm_packs_epi16(equal, equal)) as u8
    };
    #[allow(unreachable_code)]
    (lanes.iter().rev()).fold(0, |bits, &lane| bits << 1 | u8::from(lane == value))
}

#[cfg(test)]
mod tests {
    #[test]
    fn each_equal_lane_sets_its_bit() {
        let lanes = [7, 0x8007, 0x0700, 7, 0, u16::MAX, 0x0107, 7];
        assert_eq!(super::matches(&lanes, 7), 0b1000_1001);
        assert_eq!(super::matches(&lanes, u16::MAX), 0b0010_0000);
        assert_eq!(super::matches(&lanes, 1), 0);
    }
}
