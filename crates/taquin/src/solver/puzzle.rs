//! The question that a search answers.

use crate::board::{Metric, Move, Position, Sorting, Symmetry};
use crate::exact::estimate::Estimate;
use crate::tables::kind::Kind;

/// What an answer is checked against.
pub(super) trait Question: Sync {
    fn metric(&self) -> Metric;

    fn is_solved_by(&self, moves: &[Move]) -> bool;

    /// Turns a search's moves into the caller's.
    fn restore(&self, _moves: &mut [Move]) {}
}

/// A solvable board under a wide goal, and what counts as a move.
pub(super) struct WidePuzzle {
    pub sorting: Sorting,
    pub metric: Metric,
}

impl Question for WidePuzzle {
    fn metric(&self) -> Metric {
        self.metric
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.sorting.is_solved_by(moves)
    }
}

/// A solvable position, and what counts as a move.
pub(super) struct Puzzle {
    /// As the caller sees it.
    pub original: Position,
    /// As tables and weights see it.
    pub upright: Position,
    pub turn: Symmetry,
    pub metric: Metric,
}

impl Puzzle {
    pub fn new(original: Position, metric: Metric) -> Self {
        let turn = Symmetry::upright(original.size, original.blank_home());
        Self { upright: original.transformed(turn), original, turn, metric }
    }

    pub fn kind(&self) -> Kind {
        Kind::of(&self.upright, self.metric)
    }

    /// The lower bound that needs no tables.
    pub fn plain_bound(&self) -> usize {
        let estimate = Estimate::new(&self.upright, self.metric, true);
        estimate.moves_needed(None) + estimate.detours()
    }
}

impl Question for Puzzle {
    fn metric(&self) -> Metric {
        self.metric
    }

    fn is_solved_by(&self, moves: &[Move]) -> bool {
        self.original.is_solved_by(moves)
    }

    fn restore(&self, moves: &mut [Move]) {
        self.turn.restore(moves);
    }
}
