//! A puzzle as a search problem: a start, successors, a goal test and an estimate.

use crate::puzzle::{Heuristics, Metric, Move, Puzzle};

/// The kind of tile on each cell, with 0 for the blank.
pub(super) type State = Vec<u16>;

/// A slide into the blank on some cell.
#[derive(Clone, Copy)]
pub(super) struct Action {
    pub blank: u16,
    pub direction: Move,
    pub tiles: u8,
}

impl Action {
    pub fn new(blank: usize, direction: Move, tiles: usize) -> Self {
        Self { blank: blank as u16, direction, tiles: tiles as u8 }
    }
}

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
    order: [Move; 4],
    heuristics: Heuristics<'a>,
}

impl<'a> Problem<'a> {
    pub fn new(puzzle: &'a Puzzle, metric: Metric, estimator: Estimator, order: [Move; 4]) -> Self {
        Self { puzzle, metric, estimator, order, heuristics: Heuristics::new(puzzle) }
    }

    pub(super) fn start(&self) -> State {
        self.puzzle.kinds.clone()
    }

    pub(super) fn is_goal(&self, state: &[u16]) -> bool {
        self.puzzle.is_met_by(state)
    }

    /// Blank by blank in reading order, and for each in the order of directions; shorter slides come
    /// before longer ones.
    pub(super) fn moves(&self, state: &[u16]) -> std::vec::IntoIter<Action> {
        let mut actions = Vec::new();
        for blank in (0..state.len()).filter(|&cell| state[cell] == 0) {
            let is_tile = |cell: usize| state[cell] != 0 && !self.puzzle.is_wall(cell);
            let mut slides =
                self.metric.choices_among(self.puzzle.size, [blank].into_iter(), is_tile);
            slides.sort_by_key(|slide| self.order.iter().position(|&it| it == slide.direction));
            actions.extend(slides.iter().map(|it| Action::new(blank, it.direction, it.tiles)));
        }
        actions.into_iter()
    }

    /// Returns the action that undoes it.
    pub(super) fn make(&self, action: Action, state: &mut [u16]) -> Action {
        let Action { blank, direction, tiles } = action;
        let mut blank = usize::from(blank);
        for _ in 0..tiles {
            let source = blank.wrapping_add_signed(direction.blank_offset(self.puzzle.size.cols()));
            state.swap(blank, source);
            blank = source;
        }
        Action::new(blank, direction.opposite(), tiles.into())
    }

    /// The moves of some actions from the start.
    pub(super) fn written(&self, actions: &[Action]) -> Vec<Move> {
        let (mut board, mut moves) = (self.puzzle.clone(), Vec::new());
        for action in actions {
            let blank = board.blanks().position(|cell| cell == usize::from(action.blank));
            let mv = action.direction.of_blank(blank.expect("an action begins at a blank"));
            for _ in 0..action.tiles {
                board.slide(mv);
                moves.push(mv);
            }
        }
        moves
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
