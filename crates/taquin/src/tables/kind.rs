//! The strengths of tables that exist for a kind of board.

use std::sync::Arc;

use super::additive::Additive;
use super::additive::plan::{AdditivePlan, Recipe};
use super::cells::MAX_CELLS;
use super::lanes::Colours;
use super::lanes::plan::ColourPlan;
use super::source::{Cost, Fetch, FetchError};
use crate::board::{Metric, Position, Size, Target};
use crate::control::{Control, Stopped};

const MOST_EVERYDAY_CELLS: usize = 25;

/// All that tables depend on, for an upright position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kind {
    pub size: Size,
    pub blank_home: usize,
    pub metric: Metric,
}

/// Tables of one strength, before their groups are listed.
#[derive(Clone, Debug)]
pub(crate) enum Strength {
    Additive(Recipe),
    Colours(ColourPlan),
}

/// Tables of one strength, not yet opened.
#[derive(Debug)]
pub(crate) enum Plan {
    Additive(AdditivePlan),
    Colours(ColourPlan),
}

pub(crate) enum Tables {
    Additive(Arc<Additive>),
    Colours(Arc<Colours>),
}

impl Kind {
    pub fn of(position: &Position, metric: Metric) -> Self {
        Self { size: position.size, blank_home: position.blank_home(), metric }
    }

    pub fn for_target(target: &Target, metric: Metric) -> Self {
        let turn = target.turn();
        Self {
            size: turn.size(target.size),
            blank_home: turn.cell(target.size, target.home(0)),
            metric,
        }
    }

    /// Boards of more cells have no tables.
    pub fn most_cells(metric: Metric) -> usize {
        if metric == Metric::Single { MAX_CELLS } else { MOST_EVERYDAY_CELLS }
    }

    pub fn has_tables(self) -> bool {
        (6..=Self::most_cells(self.metric)).contains(&self.size.cells()) && !self.size.is_line()
    }

    /// Whether a proof is so seldom in reach that its tables are only for those who ask for one.
    pub fn is_large(self) -> bool {
        self.size.cells() > MOST_EVERYDAY_CELLS
    }

    /// Weakest first. This is quick.
    pub fn strengths(self) -> Vec<Strength> {
        let Self { size, blank_home, metric } = self;
        match metric {
            Metric::Single => Recipe::all(size, blank_home).map(Strength::Additive).collect(),
            Metric::Multi => ColourPlan::all(size, blank_home).map(Strength::Colours).collect(),
        }
    }
}

impl Strength {
    /// About how long [`plan`](Self::plan) and the plan's cost take.
    pub fn planning_seconds(&self) -> f64 {
        match self {
            Strength::Additive(recipe) => recipe.planning_seconds(),
            Strength::Colours(plan) => plan.cost().open_seconds,
        }
    }

    pub fn plan(&self, control: &Control) -> Result<Plan, Stopped> {
        Ok(match self {
            Strength::Additive(recipe) => Plan::Additive(AdditivePlan::new(*recipe, control)?),
            Strength::Colours(plan) => Plan::Colours(plan.clone()),
        })
    }
}

impl Plan {
    pub fn cost(&self) -> Cost {
        match self {
            Plan::Additive(plan) => plan.cost(),
            Plan::Colours(plan) => plan.cost(),
        }
    }

    pub fn open(&self, fetch: &Fetch) -> Result<Tables, FetchError> {
        Ok(match self {
            Plan::Additive(plan) => Tables::Additive(Arc::new(plan.open(fetch)?)),
            Plan::Colours(plan) => Tables::Colours(Arc::new(plan.open(fetch)?)),
        })
    }
}
