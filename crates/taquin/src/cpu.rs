//! Processor features, chosen at run time so that one binary suits every machine.

/// Runs `work` compiled for wide vectors and bit instructions where the processor has them.
///
/// Only code inlined into `work` gains, so mark the closure and its callees `#[inline(always)]`.
#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+fma+lzcnt+popcnt"))]
pub(crate) fn accelerated<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}

/// Starts loading `items[index]` into the cache. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch neither faults nor reads, and every x86-64 processor has it.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
