//! The strengths of tables that exist for a kind of board, and what each costs.

use super::additive::{Additive, AdditivePlan};
use super::cells::MAX_CELLS;
use super::colours::{ColourPlan, Colours};
use super::store::Supply;
use crate::board::{Metric, Position, Size};
use crate::control::Stopped;

/// All that tables depend on, for an upright position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    pub size: Size,
    pub blank_home: usize,
    pub metric: Metric,
}

impl Kind {
    pub fn of(position: &Position, metric: Metric) -> Self {
        Self { size: position.size, blank_home: position.blank_home(), metric }
    }

    pub fn has_tables(self) -> bool {
        (6..=MAX_CELLS).contains(&self.size.cells()) && !self.size.is_line()
    }

    /// Weakest first.
    pub fn ladder(self) -> Vec<Box<dyn Plan>> {
        match self.metric {
            Metric::Single => AdditivePlan::ladder(self.size, self.blank_home),
            Metric::Multi => ColourPlan::ladder(self.size, self.blank_home),
        }
    }
}

/// One table of a plan, which is one file in the cache.
pub(crate) struct Part {
    pub name: String,
    /// About how long building it takes on one thread.
    pub build_seconds: f64,
}

/// Tables of one strength, not yet opened.
pub(crate) trait Plan: Send + Sync {
    fn parts(&self) -> Vec<Part>;

    /// About how long opening takes when every part is cached.
    fn open_seconds(&self) -> f64;

    /// The bytes that the open tables take, and how many more building them takes. This may take
    /// as long as opening.
    fn bytes(&self) -> (u64, u64);

    fn open(&self, supply: &Supply) -> Result<Tables, Stopped>;
}

pub(crate) enum Tables {
    Additive(Additive),
    Colours(Box<Colours>),
}
