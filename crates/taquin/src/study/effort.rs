//! Counting what a textbook search does.

use super::problem::Problem;
use crate::control::{Control, Event, Stopped};
use crate::puzzle::Pattern;

/// The clock is read after expanding boards of about this many cells in all.
const CELLS_PER_CHECK: usize = 1 << 12;

/// What a textbook search took, besides the boards that it generated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    expanded: u64,
    peak_frontier: u64,
    trace: Vec<Expansion>,
}

impl Effort {
    /// How often a board's successors were made.
    pub fn expanded(&self) -> u64 {
        self.expanded
    }

    /// The most boards that waited to be expanded at one time; for iterative deepening, the most on
    /// its path.
    pub fn peak_frontier(&self) -> u64 {
        self.peak_frontier
    }

    /// The first expansions, as many as [`Options::trace`](crate::Options::trace) asked for.
    pub fn trace(&self) -> &[Expansion] {
        &self.trace
    }
}

/// A board that a search expanded.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Expansion {
    board: Pattern,
    g: usize,
    h: usize,
    /// The bits of an `f64`.
    f: u64,
}

impl Expansion {
    /// Tiles that the goal does not name are left open, since the search does not tell them apart.
    pub fn board(&self) -> &Pattern {
        &self.board
    }

    /// The moves made to reach it.
    pub fn g(&self) -> usize {
        self.g
    }

    /// The estimate of the moves left, or 0 for a search without one.
    pub fn h(&self) -> usize {
        self.h
    }

    /// What the search ranks it by.
    pub fn f(&self) -> f64 {
        f64::from_bits(self.f)
    }
}

/// A running search's counts and limits.
pub(crate) struct Tally<'a> {
    pub effort: Effort,
    /// Boards that were put on the frontier, the start included.
    pub generated: u64,
    /// No solution is shorter.
    pub lower_bound: usize,
    pub(super) control: Control<'a>,
    traced: usize,
}

impl<'a> Tally<'a> {
    /// It keeps the first `traced` expansions.
    pub fn new(traced: usize, control: Control<'a>) -> Self {
        Self { effort: Effort::default(), generated: 0, lower_bound: 0, control, traced }
    }

    /// Counts a new board, with which so many are on the `frontier`.
    pub(super) fn generate(&mut self, frontier: usize) {
        self.generated += 1;
        self.effort.peak_frontier = self.effort.peak_frontier.max(frontier as u64);
    }

    pub(super) fn expand(
        &mut self,
        problem: &Problem,
        state: &[u16],
        (g, f): (usize, f64),
    ) -> Result<(), Stopped> {
        if self.effort.expanded.is_multiple_of(CELLS_PER_CHECK.div_ceil(state.len()) as u64) {
            self.control.check()?;
        }
        if self.effort.trace.len() < self.traced {
            let bytes = size_of::<Expansion>() + state.len() * size_of::<Option<u16>>();
            let left = self.control.memory.checked_sub(2 * bytes as u64);
            self.control.memory = left.ok_or(Stopped::MemoryLimit)?;
            let (board, h) = (problem.puzzle.named(state), problem.estimate(state));
            self.effort.trace.push(Expansion { board, g, h, f: f.to_bits() });
        }
        self.effort.expanded += 1;
        Ok(())
    }

    pub(super) fn prove_at_least(&mut self, lower_bound: usize) {
        if lower_bound > self.lower_bound {
            self.lower_bound = lower_bound;
            self.control.report(Event::Bounds { lower_bound, upper_bound: None });
        }
    }
}
