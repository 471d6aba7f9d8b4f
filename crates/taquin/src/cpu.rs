//! Processor features, chosen at run time so that one binary suits every machine.

/// Runs `work` compiled for wide vectors and bit instructions where the processor has them.
///
/// Only code inlined into `work` gains, so mark the closure and its callees `#[inline(always)]`.
#[inline(always)]
pub(crate) fn accelerated<R>(work: impl FnOnce() -> R) -> R {
    #[cfg(test)]
    if tests::PORTABLE.get() {
        return work();
    }
    dispatch(work)
}

#[multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+fma+lzcnt+popcnt"))]
fn dispatch<R, F: FnOnce() -> R>(work: F) -> R {
    work()
}

/// Starts loading `items[index]` into the cache. Any index is harmless.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    let address = items.as_ptr().wrapping_add(index);
    #[cfg(any(target_arch = "x86_64", target_arch = "aarch64"))]
    // SAFETY: a prefetch neither faults nor reads, and every processor of both kinds has it.
    unsafe {
        #[cfg(target_arch = "x86_64")]
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
        #[cfg(target_arch = "aarch64")]
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}

#[cfg(test)]
mod tests {
    use crate::{Generator, Goal, Heuristic, Method, Metric, Options, Solver};

    thread_local!(pub static PORTABLE: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });

    #[test]
    fn portable_and_vector_paths_agree() {
        let tables = Options::new().method(Method::Ida).heuristic(Heuristic::Tables).optimal(true);
        let beam = Options::new().method(Method::Beam).width(50);
        for (size, options) in
            [("3x3", &Options::new()), ("3x4", &tables), ("6x6", &beam), ("15x15", &beam)]
        {
            for metric in [Metric::Single, Metric::Multi] {
                let [portable, vector] = [true, false].map(|portable| {
                    PORTABLE.set(portable);
                    let solver = Solver::builder().threads(1);
                    #[cfg(feature = "cache")]
                    let solver = solver.cache(None);
                    let board =
                        Generator::new(size.parse().unwrap(), &Goal::Last, 1).unwrap().random();
                    let outcome = solver.build().solve(&board, &options.clone().metric(metric));
                    let solution = outcome.unwrap().solved().unwrap();
                    (solution.nodes(), solution.moves)
                });
                assert_eq!(portable, vector);
            }
        }
    }
}
