//! Limits, cancellation and progress.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
#[cfg(not(all(target_family = "wasm", target_os = "unknown")))]
pub(crate) use std::time::Instant;

#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub(crate) use web_time::Instant;

use crate::pool::Pool;
use crate::puzzle::Move;

/// Stops a search from another thread. Clones share one flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not yet set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Asks every search that holds this flag to return what it has.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// Why a search ended. It prints as `proven`, `time-limit`, `memory-limit`, `node-limit`,
/// `interrupted` or `finished`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Stopped {
    /// The answer is proven shortest.
    Proven,
    /// The time limit passed.
    TimeLimit,
    /// The method needs more memory than it may use.
    MemoryLimit,
    /// A textbook search generated as many boards as it may.
    NodeLimit,
    /// The search was cancelled.
    Interrupted,
    /// The chosen method did all that it can, without a proof.
    Finished,
}

/// News from a running search.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A shorter solution or a higher lower bound was found.
    #[non_exhaustive]
    Bounds {
        /// No solution is shorter.
        lower_bound: usize,
        /// The length of the best solution so far.
        upper_bound: Option<usize>,
    },
    /// A shorter solution was found. [`Bounds`](Self::Bounds) follows.
    #[non_exhaustive]
    Improved {
        /// One move per tile moved.
        moves: &'a [Move],
    },
    /// An exact search is trying every way to solve the board in `depth` moves.
    #[non_exhaustive]
    Iteration {
        /// The length being tried.
        depth: usize,
        /// Boards generated in this iteration so far.
        nodes: u64,
        /// Time spent in this iteration so far.
        elapsed: Duration,
        /// The estimated time of the whole iteration.
        estimate: Duration,
    },
    /// A table is being built.
    #[non_exhaustive]
    Building {
        /// The table's name.
        name: &'a str,
        /// The part that is done, from 0 to 1.
        done: f64,
    },
    /// Something that the user should hear of, such as a file written or found damaged.
    Notice(&'a str),
}

pub(crate) type Observer = dyn Fn(Event<'_>) + Send + Sync;

/// What one search may use, and whom it tells.
#[derive(Clone, Copy)]
pub(crate) struct Control<'a> {
    pub deadline: Option<Instant>,
    pub cancel: Option<&'a Cancel>,
    pub observer: Option<&'a Observer>,
    pub pool: Pool,
    /// Bytes.
    pub memory: u64,
}

impl Control<'_> {
    /// One thread, no limits and no observer.
    pub fn unlimited() -> Control<'static> {
        Control {
            deadline: None,
            cancel: None,
            observer: None,
            pool: Pool::new(1),
            memory: 1 << 40,
        }
    }

    pub fn check(&self) -> Result<(), Stopped> {
        if self.cancel.is_some_and(Cancel::is_cancelled) {
            Err(Stopped::Interrupted)
        } else if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            Err(Stopped::TimeLimit)
        } else {
            Ok(())
        }
    }

    /// Infinite without a deadline.
    pub fn seconds_left(&self) -> f64 {
        self.deadline.map_or(f64::INFINITY, |deadline| {
            deadline.saturating_duration_since(Instant::now()).as_secs_f64()
        })
    }

    /// The same, but ending within `seconds` from now.
    pub fn within(&self, seconds: f64) -> Self {
        let span = Duration::try_from_secs_f64(seconds.max(0.0)).ok();
        let end = span.and_then(|span| Instant::now().checked_add(span));
        Self { deadline: self.deadline.into_iter().chain(end).min(), ..*self }
    }

    /// The same on one thread.
    pub fn serial(&self) -> Self {
        Self { pool: Pool::new(1), ..*self }
    }

    pub fn report(&self, event: Event<'_>) {
        if let Some(observer) = self.observer {
            observer(event);
        }
    }
}
