//! Raising the lower bound with IDA*, on the best tables that the work has paid for.

use std::sync::Arc;

use super::bounds::Bounds;
use super::options::Heuristic;
use super::puzzle::Puzzle;
use super::schedule::{Prospect, Stronger};
use crate::board::{Move, Position};
use crate::control::{Control, Instant, Stopped};
use crate::exact::estimate::Estimate;
use crate::exact::iteration::{Ending, Iteration, Search};
use crate::exact::pace::Pace;
use crate::exact::plain::Plain;
use crate::exact::with_tables;
use crate::tables::damage::Damage;
use crate::tables::kind::Tables;
use crate::tables::library::Library;
use crate::tables::policy::{Demand, Upgrade};

/// About how many times fewer nodes the first tables search than linear conflicts do, on a board
/// that needs them, and each further strength than the one before.
const FIRST_TABLES_GAIN: f64 = 300.0;
const NEXT_TABLES_GAIN: f64 = 10.0;

pub(super) struct Prover<'a> {
    puzzle: &'a Puzzle,
    library: &'a Library,
    heuristic: Heuristic,
    /// Whether the caller wants nothing less than a proof.
    is_for_proof: bool,
    pace: Pace,
}

/// The solutions of one length that begin with some moves: a subtree of one IDA* iteration.
#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    /// Legal moves. In the multi-tile metric they end with a whole slide.
    pub prefix: &'a [Move],
    /// No solution of the board may be shorter.
    pub length: usize,
    /// Decides how much to spend on tables, and on choosing among them.
    pub expected_nodes: u64,
    /// Past this many nodes the search gives up.
    pub most_nodes: u64,
}

/// What a branch holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Findings {
    /// One solution, or all if all were asked for.
    Solutions(Vec<Vec<Move>>),
    /// The whole branch was searched in vain.
    Nothing,
    /// The branch has more nodes than were allowed.
    Unfinished,
}

impl<'a> Prover<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        library: &'a Library,
        heuristic: Heuristic,
        is_for_proof: bool,
    ) -> Self {
        Self { puzzle, library, heuristic, is_for_proof, pace: Pace::default() }
    }

    pub fn next_nodes(&self) -> u64 {
        self.pace.next_nodes()
    }

    pub fn prospect(&self, control: &Control) -> Prospect {
        let stronger = self.demand(self.next_nodes()).and_then(|demand| {
            let (tables, upgrade) = self.library.look(self.puzzle.kind(), demand, control);
            let gain = if tables.is_some() { NEXT_TABLES_GAIN } else { FIRST_TABLES_GAIN };
            Some(Stronger { seconds: self.pace.here(upgrade.seconds?), gain })
        });
        Prospect { seconds: self.pace.next_seconds(), growth: self.pace.growth(), stronger }
    }

    /// Runs iterations until the proof, or until the next would pass `most_nodes`.
    pub fn prove(
        &mut self,
        most_nodes: u64,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<(), Stopped> {
        let last_node = bounds.nodes.saturating_add(most_nodes);
        while !bounds.is_proven() && bounds.nodes.saturating_add(self.next_nodes()) < last_node {
            self.advance(last_node, last_node, bounds, control)?;
        }
        Ok(())
    }

    /// Ends early if stronger tables fall due on the way.
    pub fn iterate_once(&mut self, bounds: &mut Bounds, control: &Control) -> Result<(), Stopped> {
        self.advance(0, u64::MAX, bounds, control)
    }

    /// On one set of tables, runs an iteration, and more while they are expected to end by node
    /// `begin_by`. Gives up at `last_node`.
    fn advance(
        &mut self,
        begin_by: u64,
        last_node: u64,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<(), Stopped> {
        let (tables, upgrade) = self.tables(self.next_nodes(), control)?;
        let (position, first_node) = (&self.puzzle.upright, bounds.nodes);
        let last_node = last_node.min(first_node.saturating_add(upgrade.nodes_until_due));
        let ending = match self.search(tables.as_deref(), position, false) {
            Ok(search) => {
                self.iterate(&*search, begin_by.min(last_node), last_node, bounds, control)
            }
            Err(damage) => Ending::Damaged(damage),
        };
        self.charge(bounds.nodes - first_node);
        match ending {
            Ending::Found(mut solutions) => bounds.offer(solutions.swap_remove(0)),
            Ending::Exhausted | Ending::OutOfNodes => {}
            Ending::Stopped(stopped) => return Err(stopped),
            Ending::Damaged(damage) => {
                self.discard(tables, &damage, control);
                self.pace.forget_sizes();
                bounds.distrust_tables();
            }
        }
        Ok(())
    }

    /// Returns how the last iteration ended.
    fn iterate(
        &mut self,
        search: &dyn Search,
        begin_by: u64,
        last_node: u64,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Ending {
        if search.lower_bound() > bounds.lower() {
            bounds.raise(search.lower_bound());
            self.pace.forget_sizes();
        }
        while !bounds.is_proven() {
            let (start, allowed) = (Instant::now(), last_node.saturating_sub(bounds.nodes));
            let iteration = Iteration::new(bounds.lower(), self.next_nodes(), allowed, control);
            let (ending, nodes) = iteration.run(search);
            bounds.nodes += nodes;
            self.pace.record(nodes, start.elapsed().as_secs_f64(), ending == Ending::Exhausted);
            if ending != Ending::Exhausted {
                return verified(ending, &self.puzzle.upright);
            }
            bounds.raise(bounds.lower() + self.puzzle.metric.stride());
            if bounds.nodes.saturating_add(self.next_nodes()) >= begin_by {
                break;
            }
        }
        Ending::Exhausted
    }

    /// Searches a branch of `position`, which is the upright one or some moves from it, and adds to
    /// `nodes`. Listing all may take `memory_for_all` bytes.
    pub fn search_branch(
        &self,
        position: &Position,
        branch: Branch,
        memory_for_all: Option<u64>,
        nodes: &mut u64,
        control: &Control,
    ) -> Result<Findings, Stopped> {
        let wants_all = memory_for_all.is_some();
        let listing = Control { memory: memory_for_all.unwrap_or(control.memory), ..*control };
        loop {
            let (tables, upgrade) = self.tables(branch.expected_nodes, control)?;
            let allowed = upgrade.nodes_until_due.min(branch.most_nodes);
            let mut iteration =
                Iteration::new(branch.length, branch.expected_nodes, allowed, &listing);
            (iteration.prefix, iteration.wants_all) = (branch.prefix, wants_all);
            let (ending, spent) = match self.search(tables.as_deref(), position, wants_all) {
                Ok(search) => iteration.run(&*search),
                Err(damage) => (Ending::Damaged(damage), 0),
            };
            *nodes += spent;
            self.charge(spent);
            match verified(ending, position) {
                Ending::Found(solutions) => return Ok(Findings::Solutions(solutions)),
                Ending::Exhausted => return Ok(Findings::Nothing),
                Ending::Stopped(stopped) => return Err(stopped),
                Ending::OutOfNodes if allowed == branch.most_nodes => {
                    return Ok(Findings::Unfinished);
                }
                // Stronger tables are due.
                Ending::OutOfNodes => {}
                Ending::Damaged(damage) => self.discard(tables, &damage, control),
            }
        }
    }

    /// `None` if no tables may be used.
    fn demand(&self, expected_nodes: u64) -> Option<Demand> {
        let insists = self.heuristic == Heuristic::Tables;
        (self.puzzle.kind().has_tables() && (insists || self.heuristic == Heuristic::Auto))
            .then_some(Demand { expected_nodes, is_for_proof: self.is_for_proof, insists })
    }

    fn tables(
        &self,
        expected_nodes: u64,
        control: &Control,
    ) -> Result<(Option<Arc<Tables>>, Upgrade), Stopped> {
        let Some(demand) = self.demand(expected_nodes) else { return Ok((None, Upgrade::NONE)) };
        match self.library.tables(self.puzzle.kind(), demand, control)? {
            (None, _) if demand.insists => Err(Stopped::MemoryLimit),
            tables => Ok(tables),
        }
    }

    fn search<'t>(
        &self,
        tables: Option<&'t Tables>,
        position: &'t Position,
        keep_all: bool,
    ) -> Result<Box<dyn Search + 't>, Damage> {
        let Some(tables) = tables else {
            let conflicts = self.heuristic != Heuristic::Manhattan;
            return Ok(Box::new(Plain(Estimate::new(position, self.puzzle.metric, conflicts))));
        };
        with_tables(tables, position, keep_all)
    }

    fn charge(&self, nodes: u64) {
        if self.puzzle.kind().has_tables() {
            self.library.charge(self.puzzle.kind(), nodes);
        }
    }

    fn discard(&self, tables: Option<Arc<Tables>>, damage: &Damage, control: &Control) {
        let tables = tables.expect("a bug: a search without tables found moves that do not solve");
        self.library.discard(self.puzzle.kind(), &tables, damage, control);
    }
}

/// A search on tables knows the goal by its distance of 0, so damage can make it claim any board.
fn verified(ending: Ending, position: &Position) -> Ending {
    match &ending {
        Ending::Found(solutions) if !solutions.iter().all(|moves| position.is_solved_by(moves)) => {
            Ending::Damaged(Damage { table: None })
        }
        _ => ending,
    }
}
