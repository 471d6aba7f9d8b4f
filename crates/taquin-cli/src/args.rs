//! The options that every command takes.

use std::time::Duration;

use taquin::{Metric, Options, Solver};
use taquin_front::options::{Limits, Reading};

use crate::{interrupt, progress};

#[derive(clap::Args)]
pub struct Common {
    /// The board to reach: last (1 2 ... 0), first (0 1 2 ...), snail, rows or fringe (each tile anywhere in its own), a board with ? for any tile and = for a wall, an image, or next if each board is followed by its goal [default: the input's own, else last]
    #[arg(long, value_name = "GOAL", allow_hyphen_values = true)]
    pub goal: Option<String>,
    #[command(flatten)]
    pub reading: Reading,
    /// Take an image's reading as it stands, even if it is in doubt
    #[arg(long)]
    pub as_read: bool,
    #[command(flatten)]
    pub limits: Limits,
}

impl Common {
    pub fn is_goal_next(&self) -> bool {
        self.goal.as_ref().is_some_and(|goal| goal.eq_ignore_ascii_case("next"))
    }

    pub fn metric(&self) -> Metric {
        self.limits.metric()
    }

    pub fn solver(&self) -> Solver {
        self.limits.solver()
    }

    /// Options that obey Ctrl-C and show progress. `default_limit` is the one the library applies.
    pub fn options(&self, default_limit: Option<Duration>) -> Options {
        let observer = progress::observer(self.limits.time_limit.or(default_limit));
        self.limits.options().cancel(interrupt::cancel().clone()).on_event(observer)
    }
}

/// The seed asked for, else a new one each run.
pub fn seed_or_fresh(seed: Option<u64>) -> u64 {
    use std::hash::{BuildHasher, RandomState};
    seed.unwrap_or_else(|| RandomState::new().hash_one(std::process::id()) % 1_000_000_000_000)
}
