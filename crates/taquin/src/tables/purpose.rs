//! What tables are for, and the strengths of them that exist.

use std::sync::Arc;

use super::additive::Additive;
use super::additive::plan::{AdditivePlan, Recipe};
use super::cells::MAX_CELLS;
use super::lanes::Colours;
use super::lanes::plan::ColourPlan;
use super::projection::plan::{ProjectionPlan, Table};
use super::source::{Cost, Fetch, FetchError};
use crate::control::{Control, Stopped};
use crate::puzzle::{Metric, Puzzle, Size, Symmetry};

const MOST_EVERYDAY_CELLS: usize = 25;

/// What a series of tables is for.
pub(crate) enum Purpose {
    Classic(Geometry),
    /// The goal of this puzzle, and its kinds of tiles.
    General(Puzzle, Metric),
}

/// All that the classic puzzle's tables depend on, once it is upright.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Geometry {
    pub size: Size,
    pub blank_home: usize,
    pub metric: Metric,
}

/// Tables of one strength, before their groups are listed.
#[derive(Clone, Debug)]
pub(crate) enum Strength {
    Additive(Recipe),
    Colours(ColourPlan),
    Projections(ProjectionPlan),
}

/// Tables of one strength, not yet opened.
#[derive(Debug)]
pub(crate) enum TablePlan {
    Additive(AdditivePlan),
    Colours(ColourPlan),
    Projections(ProjectionPlan),
}

pub(crate) enum Tables {
    Additive(Arc<Additive>),
    Colours(Arc<Colours>),
    Projections(Arc<[Table]>),
}

impl Purpose {
    /// Weakest first. This is quick.
    pub fn strengths(&self) -> Vec<Strength> {
        match *self {
            Purpose::Classic(geometry) if !geometry.has_tables() => Vec::new(),
            Purpose::Classic(Geometry { size, blank_home, metric: Metric::Single }) => {
                Recipe::all(size, blank_home).map(Strength::Additive).collect()
            }
            Purpose::Classic(Geometry { size, blank_home, metric: Metric::Multi }) => {
                ColourPlan::all(size, blank_home).map(Strength::Colours).collect()
            }
            Purpose::General(ref goal, metric) => {
                ProjectionPlan::all(goal, metric).map(Strength::Projections).collect()
            }
        }
    }
}

impl Geometry {
    pub fn upright(size: Size, blank_home: usize, metric: Metric) -> Self {
        let turn = Symmetry::upright(size, blank_home);
        Self { size: turn.size(size), blank_home: turn.cell(size, blank_home), metric }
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
}

impl Strength {
    /// About how long [`plan`](Self::plan) and the plan's cost take.
    pub fn planning_seconds(&self) -> f64 {
        match self {
            Strength::Additive(recipe) => recipe.planning_seconds(),
            Strength::Colours(plan) => plan.cost().open_seconds,
            Strength::Projections(_) => 0.0,
        }
    }

    pub fn plan(&self, control: &Control) -> Result<TablePlan, Stopped> {
        Ok(match self {
            Strength::Additive(recipe) => TablePlan::Additive(AdditivePlan::new(*recipe, control)?),
            Strength::Colours(plan) => TablePlan::Colours(plan.clone()),
            Strength::Projections(plan) => TablePlan::Projections(plan.clone()),
        })
    }
}

impl TablePlan {
    pub fn cost(&self) -> Cost {
        match self {
            TablePlan::Additive(plan) => plan.cost(),
            TablePlan::Colours(plan) => plan.cost(),
            TablePlan::Projections(plan) => plan.cost(),
        }
    }

    pub fn open(&self, fetch: &Fetch) -> Result<Tables, FetchError> {
        Ok(match self {
            TablePlan::Additive(plan) => Tables::Additive(Arc::new(plan.open(fetch)?)),
            TablePlan::Colours(plan) => Tables::Colours(Arc::new(plan.open(fetch)?)),
            TablePlan::Projections(plan) => Tables::Projections(plan.open(fetch)?),
        })
    }
}
