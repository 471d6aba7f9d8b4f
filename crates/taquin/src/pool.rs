//! Sharing work among threads, or doing it alone when the `threads` feature is off.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// A number of threads. Each call starts its own, so that one search never waits behind another
/// and misses its deadline.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Pool {
    threads: usize,
}

impl Pool {
    pub fn new(threads: usize) -> Self {
        Self { threads: if cfg!(feature = "threads") { threads.max(1) } else { 1 } }
    }

    pub fn threads(self) -> usize {
        self.threads
    }

    /// Runs `work` on every job. Jobs start in order, each on the next free thread.
    pub fn for_each<J>(self, jobs: impl Iterator<Item = J> + Send, work: impl Fn(J) + Sync) {
        let threads = self.threads.min(jobs.size_hint().1.unwrap_or(usize::MAX));
        if threads <= 1 {
            return jobs.for_each(work);
        }
        let jobs = Mutex::new(jobs);
        let drain = || std::iter::from_fn(|| lock(&jobs).next()).for_each(&work);
        std::thread::scope(|scope| {
            for _ in 1..threads {
                // If the system refuses a thread, the others do its share.
                let _ = std::thread::Builder::new().spawn_scoped(scope, drain);
            }
            drain();
        });
    }
}

/// Locks `mutex` even if another thread panicked: that panic is reported on its own.
pub(crate) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
