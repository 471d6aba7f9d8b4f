//! The classic puzzle: one board meets the goal.

use std::sync::Arc;

use crate::beam::{Attempt, Portfolio, Width, shorten};
use crate::construct::{self, reduce};
use crate::control::Control;
use crate::exact;
use crate::exact::depth_first::DepthFirst;
use crate::exact::descent::Descent;
use crate::exact::estimate::Estimate;
use crate::exact::iteration::Search;
use crate::puzzle::{Move, Position, Symmetry};
use crate::solver::engine::{Searches, Terms};
use crate::solver::improver::Beams;
use crate::solver::options::Heuristic;
use crate::tables::complete::{Complete, MAX_COMPLETE_CELLS, Packed};
use crate::tables::damage::Damage;
use crate::tables::purpose::{Geometry, Tables};
use crate::tables::series::Series;

/// With less time left, a board of the largest size that has a complete table is searched instead.
const LARGEST_COMPLETE_TABLE_SECONDS: f64 = 1.0;

pub(in crate::solver) struct Classic {
    /// As tables and weights see it.
    pub upright: Position,
    turn: Symmetry,
    terms: Terms,
    complete: Option<Arc<Complete>>,
    series: Option<Arc<Series>>,
}

/// The table of every distance, if the `terms` call for one.
pub(in crate::solver) fn complete_table(
    geometry: Geometry,
    terms: &Terms,
) -> Option<Arc<Complete>> {
    let (cells, seconds) = (geometry.size.cells(), terms.seconds_for_complete?);
    if cells > MAX_COMPLETE_CELLS || geometry.size.is_line() {
        return None;
    }
    let may_build = cells < MAX_COMPLETE_CELLS || seconds > LARGEST_COMPLETE_TABLE_SECONDS;
    terms.shared.store.classic(geometry).complete(may_build).cloned()
}

impl Classic {
    pub fn new(position: Position, terms: &Terms) -> Self {
        let turn = Symmetry::upright(position.size, position.blank_home());
        let upright =
            if turn == Symmetry::IDENTITY { position } else { position.transformed(turn) };
        let geometry =
            Geometry { size: upright.size, blank_home: upright.blank_home(), metric: terms.metric };
        let complete = complete_table(geometry, terms);
        let wants_tables = match terms.heuristic {
            Heuristic::Auto => complete.is_none() && (terms.is_for_proof || !geometry.is_large()),
            other => other == Heuristic::Tables,
        };
        let series =
            (wants_tables && geometry.has_tables()).then(|| terms.shared.store.classic(geometry));
        Self { upright, turn, terms: terms.clone(), complete, series }
    }

    /// The way from the goal to the board, on the same tables. Only additive ones serve any home of
    /// the blank.
    #[cfg(feature = "internal")]
    pub fn reversed(self) -> Self {
        Self { upright: self.upright.inverse(), ..self }
    }
}

impl Searches for Classic {
    fn plain_bound(&self) -> usize {
        let estimate = Estimate::new(&self.upright, self.terms.metric, true);
        estimate.moves_needed(None) + estimate.detours()
    }

    fn search(&self, tables: Option<&Tables>) -> Result<Arc<dyn Search>, Damage> {
        let Terms { shared, metric, heuristic, .. } = &self.terms;
        if let Some(table) = self.complete.clone() {
            Ok(Arc::new(Descent { table, start: Packed::new(&self.upright) }))
        } else if matches!(heuristic, Heuristic::Auto | Heuristic::Tables) {
            exact::search(tables, &self.upright, *metric, &shared.filters)
        } else {
            let has_conflicts = *heuristic == Heuristic::Conflict;
            Ok(Arc::new(DepthFirst(Estimate::new(&self.upright, *metric, has_conflicts))))
        }
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.upright.is_solved_by(moves)
    }

    fn series(&self) -> Option<&Series> {
        self.series.as_deref()
    }

    fn turn(&self) -> Symmetry {
        self.turn
    }

    fn distance(&self) -> Option<usize> {
        Some(self.complete.as_ref()?.distance(Packed::new(&self.upright)))
    }
}

pub(super) struct ClassicBeams {
    classic: Arc<Classic>,
    /// Made when first needed: a line has none.
    portfolio: Option<Portfolio>,
}

impl ClassicBeams {
    pub fn new(classic: Arc<Classic>) -> Self {
        Self { classic, portfolio: None }
    }

    fn portfolio(&mut self) -> &mut Portfolio {
        let Classic { upright, terms, .. } = &*self.classic;
        self.portfolio.get_or_insert_with(|| Portfolio::new(upright, terms.metric))
    }

    fn restored(&self, mut attempt: Attempt) -> Attempt {
        self.classic.turn.restore(&mut attempt.moves);
        attempt
    }
}

impl Beams for ClassicBeams {
    fn construct(&self) -> Vec<Move> {
        let solve =
            if self.classic.terms.only_reduces { reduce::solve } else { construct::classic };
        self.restored(Attempt { moves: solve(&self.classic.upright), nodes: 0 }).moves
    }

    fn expected_levels(&mut self) -> usize {
        self.portfolio().expected_levels()
    }

    fn is_erratic(&mut self) -> bool {
        self.portfolio().is_erratic()
    }

    fn solve(&mut self, width: Width, attempts: usize, control: &Control) -> Attempt {
        let attempt = self.portfolio().solve(width, attempts, control);
        self.restored(attempt)
    }

    fn rework(&mut self, moves: &[Move], pass: usize, control: &Control) -> Attempt {
        let (Classic { upright, turn, terms, .. }, mut moves) = (&*self.classic, moves.to_vec());
        turn.apply(&mut moves);
        self.restored(shorten::rework(upright, &moves, terms.metric, pass, control))
    }
}
