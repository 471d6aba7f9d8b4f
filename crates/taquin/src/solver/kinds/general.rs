//! Partial goals and like tiles: one search covers all the boards that meet the goal.

use std::sync::Arc;

use crate::beam::{Attempt, GeneralPortfolio, Width};
use crate::construct;
use crate::control::Control;
use crate::exact::depth_first::{DepthFirst, Walker};
use crate::exact::general::General;
use crate::exact::iteration::Search;
use crate::puzzle::{Metric, Move, Puzzle};
use crate::solver::engine::{Searches, Terms};
use crate::solver::improver::Beams;
use crate::solver::options::Heuristic;
use crate::tables::damage::Damage;
use crate::tables::purpose::Tables;
use crate::tables::series::Series;

pub(super) struct GeneralSearches {
    puzzle: Puzzle,
    metric: Metric,
    series: Option<Arc<Series>>,
}

impl GeneralSearches {
    pub fn new(puzzle: &Puzzle, terms: &Terms) -> Self {
        let wants_tables = matches!(terms.heuristic, Heuristic::Auto | Heuristic::Tables);
        let series = wants_tables.then(|| terms.shared.store.general(puzzle, terms.metric));
        let series = series.filter(|series| !series.strengths.is_empty());
        Self { puzzle: puzzle.clone(), metric: terms.metric, series }
    }
}

impl Searches for GeneralSearches {
    fn plain_bound(&self) -> usize {
        General::new(&self.puzzle, self.metric, Arc::default()).lower_bound()
    }

    fn search(&self, tables: Option<&Tables>) -> Result<Arc<dyn Search>, Damage> {
        let tables = match tables {
            Some(Tables::Projections(tables)) => tables.clone(),
            _ => Arc::default(),
        };
        Ok(Arc::new(DepthFirst(General::new(&self.puzzle, self.metric, tables))))
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.puzzle.is_solved_by(moves)
    }

    fn series(&self) -> Option<&Series> {
        self.series.as_deref()
    }
}

impl Beams for GeneralPortfolio<'_> {
    fn construct(&self) -> Vec<Move> {
        construct::solve(self.puzzle)
    }

    fn expected_levels(&mut self) -> usize {
        GeneralPortfolio::expected_levels(self)
    }

    fn is_erratic(&mut self) -> bool {
        false
    }

    fn solve(&mut self, width: Width, attempts: usize, control: &Control) -> Attempt {
        GeneralPortfolio::solve(self, width, attempts, control)
    }

    fn rework(&mut self, moves: &[Move], pass: usize, control: &Control) -> Attempt {
        GeneralPortfolio::rework(self, moves, pass, control)
    }
}
