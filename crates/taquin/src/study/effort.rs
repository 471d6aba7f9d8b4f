//! Counting what a textbook search does.

use super::problem::{Action, Problem};
use super::tree::{self, Node};
use crate::control::{Control, Event, Stopped};
use crate::puzzle::{Move, Pattern, Slide};

/// The clock is read after expanding boards of about this many cells in all.
const CELLS_PER_CHECK: usize = 1 << 12;

/// What a textbook search took, besides the boards that it generated.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Effort {
    expanded: u64,
    peak_frontier: u64,
    trace: Vec<Expansion>,
    tree: Vec<Node>,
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

    /// The boards that were generated before any later expansion, in that order.
    pub fn tree(&self) -> &[Node] {
        &self.tree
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

/// One round of a deepening search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Iteration {
    /// The length that it tried.
    pub bound: usize,
    /// The boards that it generated.
    pub nodes: u64,
}

impl Iteration {
    /// Gives the iteration at `bound` those of so many `nodes` in all that none has yet.
    pub(crate) fn note(iterations: &mut Vec<Self>, bound: usize, nodes: u64) {
        let new = nodes - iterations.iter().map(|it| it.nodes).sum::<u64>();
        match iterations.last_mut() {
            Some(last) if last.bound == bound => last.nodes += new,
            _ => iterations.push(Self { bound, nodes: new }),
        }
    }
}

/// Boards are numbered as they are generated, from 0.
pub(super) type Serial = u64;

/// A running search's counts and limits.
pub(crate) struct Tally<'a> {
    pub effort: Effort,
    pub iterations: Vec<Iteration>,
    /// Boards that were put on the frontier, the start included.
    pub generated: u64,
    /// No solution is shorter.
    pub lower_bound: usize,
    pub(super) control: Control<'a>,
    problem: &'a Problem<'a>,
    traced: usize,
    node_limit: u64,
    /// The start, as it was last generated.
    root: Serial,
}

impl<'a> Tally<'a> {
    /// It keeps the first `traced` expansions, and the boards that they generate.
    pub fn new(
        problem: &'a Problem,
        traced: usize,
        node_limit: Option<u64>,
        control: Control<'a>,
    ) -> Self {
        let (effort, iterations, generated, lower_bound, root) = Default::default();
        let node_limit = node_limit.unwrap_or(u64::MAX);
        Self {
            effort,
            iterations,
            generated,
            lower_bound,
            control,
            problem,
            traced,
            node_limit,
            root,
        }
    }

    /// Counts a new board, with which so many are on the `frontier`.
    pub(super) fn generate(
        &mut self,
        state: &[u16],
        origin: Option<(Serial, Action)>,
        (g, f): (usize, f64),
        frontier: usize,
    ) -> Result<Serial, Stopped> {
        let serial = self.generated;
        if serial == self.node_limit {
            return Err(Stopped::NodeLimit);
        } else if self.traced > 0 && self.effort.expanded <= self.traced as u64 {
            self.reserve(size_of::<Node>(), state)?;
            let (board, h) = (self.problem.puzzle.named(state), self.problem.estimate(state));
            let origin = origin.map(|(parent, Action { direction, tiles, .. })| {
                (parent as usize, Slide { direction, tiles: tiles.into() })
            });
            let node = Node { board, origin, g, h, f, expansion: None, is_on_solution: false };
            self.effort.tree.push(node);
        }
        self.root = if origin.is_none() { serial } else { self.root };
        self.generated += 1;
        self.effort.peak_frontier = self.effort.peak_frontier.max(frontier as u64);
        Ok(serial)
    }

    pub(super) fn expand(&mut self, serial: Serial, state: &[u16]) -> Result<(), Stopped> {
        if self.effort.expanded.is_multiple_of(CELLS_PER_CHECK.div_ceil(state.len()) as u64) {
            self.control.check()?;
        }
        if self.effort.trace.len() < self.traced {
            self.reserve(size_of::<Expansion>(), state)?;
            let Effort { tree, trace, .. } = &mut self.effort;
            let Node { board, g, h, f, expansion, .. } = &mut tree[serial as usize];
            trace.push(Expansion { board: board.clone(), g: *g, h: *h, f: f.to_bits() });
            *expansion = Some(trace.len());
        }
        self.effort.expanded += 1;
        Ok(())
    }

    /// Takes the memory to keep a board with so many `bytes` beside it. Lists may be twice their contents.
    fn reserve(&mut self, bytes: usize, state: &[u16]) -> Result<(), Stopped> {
        let bytes = bytes + state.len() * size_of::<Option<u16>>();
        let left = self.control.memory.checked_sub(2 * bytes as u64);
        self.control.memory = left.ok_or(Stopped::MemoryLimit)?;
        Ok(())
    }

    /// Marks a solution in the tree, and gives its moves.
    pub(super) fn solved_by(&mut self, actions: &[Action]) -> Vec<Move> {
        let (problem, mut state) = (self.problem, self.problem.start());
        let boards = actions.iter().map(|&action| {
            problem.make(action, &mut state);
            problem.puzzle.named(&state)
        });
        tree::mark(&mut self.effort.tree, self.root.try_into().unwrap_or(usize::MAX), boards);
        problem.written(actions)
    }

    pub(super) fn prove_at_least(&mut self, lower_bound: usize) {
        if lower_bound > self.lower_bound {
            self.lower_bound = lower_bound;
            self.control.report(Event::Bounds { lower_bound, upper_bound: None });
        }
    }
}
