//! What a solver answers.

use std::fmt;
use std::time::Duration;

use crate::construct::reduce::Stage;
use crate::control::Stopped;
use crate::puzzle::{Metric, Move, Unsolvable};
use crate::study::{Effort, Iteration};

/// The end of a search.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome<T = Solution> {
    /// The answer that was asked for.
    Solved(T),
    /// No moves lead to the goal.
    Unsolvable(Unsolvable),
    /// The board is solvable, but a limit ended the search before the answer.
    Limit(Limit),
}

impl<T> Outcome<T> {
    pub(super) fn map<U>(self, change: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Outcome::Solved(answer) => Outcome::Solved(change(answer)),
            Outcome::Unsolvable(why) => Outcome::Unsolvable(why),
            Outcome::Limit(limit) => Outcome::Limit(limit),
        }
    }

    /// The answer, if there is one.
    pub fn solved(self) -> Option<T> {
        match self {
            Outcome::Solved(answer) => Some(answer),
            _ => None,
        }
    }
}

/// Moves that have been replayed to the goal, with what is proven about them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    pub(crate) moves: Vec<Move>,
    pub(crate) metric: Metric,
    pub(crate) length: usize,
    pub(crate) lower_bound: usize,
    pub(crate) stopped: Stopped,
    pub(crate) nodes: u64,
    pub(crate) elapsed: Duration,
    pub(crate) stages: Vec<Stage>,
    pub(crate) effort: Option<Box<Effort>>,
    pub(crate) iterations: Vec<Iteration>,
}

impl Solution {
    /// One move per tile moved, whatever the metric.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// What the length and the lower bound count.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The number of moves in the metric.
    pub fn length(&self) -> usize {
        self.length
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// Whether the solution is proven shortest.
    pub fn is_optimal(&self) -> bool {
        self.length == self.lower_bound
    }

    /// Why the search ended.
    pub fn stopped(&self) -> Stopped {
        self.stopped
    }

    /// How many boards the search generated.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// How long the search took.
    pub fn elapsed(&self) -> Duration {
        self.elapsed
    }

    /// The stages of [`Method::Human`](crate::Method::Human), which cover all the moves in order.
    /// Other methods have none.
    pub fn stages(&self) -> &[Stage] {
        &self.stages
    }

    /// The further counts of a textbook search.
    pub fn effort(&self) -> Option<&Effort> {
        self.effort.as_deref()
    }

    /// Those of [`Method::Ida`](crate::Method::Ida) or [`Method::Iddfs`](crate::Method::Iddfs).
    pub fn iterations(&self) -> &[Iteration] {
        &self.iterations
    }
}

/// What was known when a limit ended a search. It prints the cause and the bounds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limit {
    pub(crate) stopped: Stopped,
    pub(crate) lower_bound: usize,
    pub(crate) upper_bound: Option<usize>,
    pub(crate) nodes: u64,
    pub(crate) effort: Option<Box<Effort>>,
    pub(crate) iterations: Vec<Iteration>,
}

impl Limit {
    /// Which limit it was.
    pub fn stopped(&self) -> Stopped {
        self.stopped
    }

    /// No solution is shorter than this.
    pub fn lower_bound(&self) -> usize {
        self.lower_bound
    }

    /// The length of the best solution found, if any was.
    pub fn upper_bound(&self) -> Option<usize> {
        self.upper_bound
    }

    /// How many boards the search generated.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The further counts of a textbook search.
    pub fn effort(&self) -> Option<&Effort> {
        self.effort.as_deref()
    }

    /// Those of [`Method::Ida`](crate::Method::Ida) or [`Method::Iddfs`](crate::Method::Iddfs).
    pub fn iterations(&self) -> &[Iteration] {
        &self.iterations
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cause = match self.stopped {
            Stopped::MemoryLimit => "stopped at the memory limit",
            Stopped::NodeLimit => "stopped at the node limit",
            Stopped::Interrupted => "interrupted",
            Stopped::TimeLimit => "stopped at the time limit",
            Stopped::Proven | Stopped::Finished => "the method gave up",
        };
        let nodes = if self.nodes == 1 { "node" } else { "nodes" };
        write!(f, "{cause} after {} {nodes}; at least {}", self.nodes, self.lower_bound)?;
        if let Some(upper_bound) = self.upper_bound {
            write!(f, " and at most {upper_bound}")?;
        }
        let is_one = self.upper_bound.unwrap_or(self.lower_bound) == 1;
        f.write_str(if is_one { " move is needed" } else { " moves are needed" })
    }
}
