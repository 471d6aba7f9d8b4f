//! A puzzle as a search problem: a start, successors, a goal test and an estimate.

use crate::puzzle::{Heuristics, Metric, Puzzle, Slide};

/// The kind of tile on each cell, with 0 for the blank.
pub(super) type State = Vec<u16>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Estimator {
    Zero,
    Misplaced,
    Manhattan,
    Conflict,
}

/// Its start must be solvable.
pub(crate) struct Problem<'a> {
    pub(super) puzzle: &'a Puzzle,
    pub(super) metric: Metric,
    estimator: Estimator,
    heuristics: Heuristics<'a>,
}

impl<'a> Problem<'a> {
    pub fn new(puzzle: &'a Puzzle, metric: Metric, estimator: Estimator) -> Self {
        Self { puzzle, metric, estimator, heuristics: Heuristics::new(puzzle) }
    }

    pub(super) fn start(&self) -> State {
        self.puzzle.kinds.clone()
    }

    pub(super) fn is_goal(&self, state: &[u16]) -> bool {
        self.puzzle.is_met_by(state)
    }

    /// A tile slides up, down, left, right; shorter slides come before longer ones.
    pub(super) fn moves(&self, state: &[u16]) -> impl Iterator<Item = Slide> + use<> {
        self.metric.choices(self.puzzle.size, blank(state))
    }

    pub(super) fn make(&self, slide: Slide, state: &mut [u16]) {
        let mut blank = blank(state);
        for mv in slide.moves() {
            let source = blank.wrapping_add_signed(mv.blank_offset(self.puzzle.size.cols()));
            state.swap(blank, source);
            blank = source;
        }
    }

    /// It never overestimates: a slide moves a limited number of tiles by one step each.
    pub(super) fn estimate(&self, state: &[u16]) -> usize {
        let steps = match self.estimator {
            Estimator::Zero => 0,
            Estimator::Misplaced => self.heuristics.misplaced(state),
            Estimator::Manhattan => self.heuristics.manhattan(state),
            Estimator::Conflict => self.heuristics.conflict(state),
        };
        let longest_slide = self.puzzle.size.rows().max(self.puzzle.size.cols()).max(2) - 1;
        if self.metric == Metric::Single { steps } else { steps.div_ceil(longest_slide) }
    }
}

fn blank(state: &[u16]) -> usize {
    state.iter().position(|&kind| kind == 0).expect("a board has a blank")
}
