//! The question that a search answers.

use crate::board::{Metric, Position, Symmetry};
use crate::tables::kind::Kind;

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
}
