//! What is known of a puzzle's distance: the best solution, and a length that none is under.

use std::borrow::Cow;

use super::outcome::{Limit, Solution};
use super::puzzle::Puzzle;
use crate::board::Move;
use crate::control::{Control, Event, Instant, Stopped};
use crate::exact::estimate::Estimate;

pub(super) struct Bounds<'a> {
    puzzle: &'a Puzzle,
    /// Only for its observer.
    control: Control<'a>,
    /// Moves on the original position, and their length.
    best: Option<(Cow<'a, [Move]>, usize)>,
    /// For single-tile moves it has the parity of every solution, once raised.
    lower: usize,
    pub nodes: u64,
    start: Instant,
}

impl<'a> Bounds<'a> {
    pub fn new(puzzle: &'a Puzzle, control: Control<'a>) -> Self {
        Self { puzzle, control, best: None, lower: 0, nodes: 0, start: Instant::now() }
    }

    pub fn lower(&self) -> usize {
        self.lower
    }

    pub fn upper(&self) -> Option<usize> {
        self.best.as_ref().map(|best| best.1)
    }

    /// On the original position.
    pub fn best(&self) -> Option<&[Move]> {
        self.best.as_ref().map(|best| &*best.0)
    }

    pub fn is_proven(&self) -> bool {
        self.upper() == Some(self.lower)
    }

    /// Keeps a solution of the upright position, if it is the shortest so far.
    pub fn offer(&mut self, mut moves: Vec<Move>) {
        self.puzzle.turn.restore(&mut moves);
        self.offer_original(moves.into());
    }

    pub fn offer_original(&mut self, mut moves: Cow<'a, [Move]>) {
        let length = self.puzzle.metric.length(&moves);
        if self.upper().is_none_or(|upper| length < upper) {
            if let Cow::Owned(moves) = &mut moves {
                // On the largest boards the spare capacity is tens of megabytes.
                moves.shrink_to_fit();
            }
            self.control.report(Event::Improved { moves: &moves });
            self.best = Some((moves, length));
            self.report();
        }
    }

    pub fn raise(&mut self, lower: usize) {
        if lower > self.lower {
            self.lower = lower;
            self.report();
        }
    }

    pub fn raise_without_tables(&mut self) {
        let estimate = Estimate::new(&self.puzzle.upright, self.puzzle.metric, true);
        self.raise(estimate.moves_needed(None) + estimate.detours());
    }

    /// Takes back whatever tables have proven.
    pub fn distrust_tables(&mut self) {
        self.lower = 0;
        self.raise_without_tables();
    }

    fn report(&self) {
        self.control.report(Event::Bounds { lower_bound: self.lower, upper_bound: self.upper() });
    }

    pub fn into_solution(mut self, stopped: Stopped) -> Result<Solution, Limit> {
        match self.best.take() {
            Some((moves, _)) => Ok(self.replayed(moves.into_owned(), stopped)),
            None => Err(self.limit(stopped)),
        }
    }

    /// Every answer passes through here. `moves` are on the original position.
    pub fn replayed(&self, moves: Vec<Move>, stopped: Stopped) -> Solution {
        let (metric, lower_bound, nodes) = (self.puzzle.metric, self.lower, self.nodes);
        let length = metric.length(&moves);
        assert!(
            self.puzzle.original.is_solved_by(&moves),
            "a bug: the moves do not solve the board"
        );
        assert!(lower_bound <= length, "a bug: a solution is shorter than the lower bound");
        Solution {
            moves,
            metric,
            length,
            lower_bound,
            stopped,
            nodes,
            elapsed: self.start.elapsed(),
        }
    }

    pub fn limit(&self, stopped: Stopped) -> Limit {
        Limit { stopped, lower_bound: self.lower, upper_bound: self.upper(), nodes: self.nodes }
    }
}
