//! What is known of a puzzle's distance: the best solution, and a length that none is under.

use std::borrow::Cow;
use std::time::Duration;

use super::outcome::{Limit, Solution};
use crate::control::{Control, Event, Instant, Stopped};
use crate::puzzle::{Metric, Move, Puzzle};
use crate::study::Iteration;

pub(super) struct Bounds<'a> {
    puzzle: &'a Puzzle,
    metric: Metric,
    /// Only for its observer and its memory.
    control: Control<'a>,
    /// With its length.
    best: Option<(Cow<'a, [Move]>, usize)>,
    /// Where all solutions share a parity, it has that too, once raised.
    lower: usize,
    pub nodes: u64,
    /// Only if they are to be reported.
    pub iterations: Option<Vec<Iteration>>,
    /// Time that was spent on it before the start.
    pub earlier: Duration,
    start: Instant,
}

impl<'a> Bounds<'a> {
    pub fn new(puzzle: &'a Puzzle, metric: Metric, control: Control<'a>) -> Self {
        Self {
            puzzle,
            metric,
            control,
            best: None,
            lower: 0,
            nodes: 0,
            iterations: None,
            earlier: Duration::ZERO,
            start: Instant::now(),
        }
    }

    pub fn lower(&self) -> usize {
        self.lower
    }

    pub fn upper(&self) -> Option<usize> {
        self.best.as_ref().map(|best| best.1)
    }

    pub fn best(&self) -> Option<&[Move]> {
        self.best.as_ref().map(|best| &*best.0)
    }

    pub fn is_proven(&self) -> bool {
        self.upper() == Some(self.lower)
    }

    /// Keeps a solution, if it is the shortest so far.
    pub fn offer(&mut self, moves: impl Into<Cow<'a, [Move]>>) {
        let mut moves = moves.into();
        let length = self.metric.length(&moves);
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

    /// The nodes since the last call are those of the iteration at `bound`.
    pub fn note_iteration(&mut self, bound: usize) {
        self.iterations.iter_mut().for_each(|all| Iteration::note(all, bound, self.nodes));
    }

    /// Takes back whatever tables have proven beyond `plain_bound`.
    pub fn distrust_tables(&mut self, plain_bound: usize) {
        self.lower = 0;
        self.raise(plain_bound);
    }

    /// Whether a second solution fits in memory beside the best.
    pub fn has_room(&self) -> bool {
        self.best().is_none_or(|best| 2 * best.len() as u64 <= self.control.memory)
    }

    /// Why a search that has `ended` so has stopped.
    pub fn stopped(&self, ended: Result<(), Stopped>) -> Stopped {
        if self.is_proven() { Stopped::Proven } else { ended.err().unwrap_or(Stopped::Finished) }
    }

    fn report(&self) {
        self.control.report(Event::Bounds { lower_bound: self.lower, upper_bound: self.upper() });
    }

    pub fn distance(&self, stopped: Stopped) -> Result<usize, Limit> {
        match (stopped, self.best()) {
            (Stopped::Proven, Some(best)) => Ok(self.replayed(best.to_vec(), stopped).length),
            _ => Err(self.limit(stopped)),
        }
    }

    pub fn take_solution(&mut self, stopped: Stopped) -> Result<Solution, Limit> {
        match self.best.take() {
            Some((moves, _)) => Ok(self.replayed(moves.into_owned(), stopped)),
            None => Err(self.limit(stopped)),
        }
    }

    /// Every answer passes through here.
    pub fn replayed(&self, moves: Vec<Move>, stopped: Stopped) -> Solution {
        let (metric, lower_bound, nodes) = (self.metric, self.lower, self.nodes);
        let length = metric.length(&moves);
        assert!(self.puzzle.is_solved_by(&moves), "a bug: the moves do not solve the board");
        assert!(lower_bound <= length, "a bug: a solution is shorter than the lower bound");
        Solution {
            moves,
            metric,
            length,
            lower_bound,
            stopped,
            nodes,
            elapsed: self.earlier + self.start.elapsed(),
            stages: Vec::new(),
            effort: None,
            iterations: self.iterations.clone().unwrap_or_default(),
        }
    }

    pub fn limit(&self, stopped: Stopped) -> Limit {
        Limit {
            stopped,
            lower_bound: self.lower,
            upper_bound: self.upper(),
            nodes: self.nodes,
            effort: None,
            iterations: self.iterations.clone().unwrap_or_default(),
        }
    }
}
