//! An exact search on the best tables that the work has paid for.
//!
//! The search is kept while its tables are, since each iteration leaves something for the next.

use std::sync::{Arc, Mutex};

use super::Solver;
use super::options::Heuristic;
use crate::board::{Move, Position};
use crate::control::{Control, Stopped};
use crate::exact;
use crate::exact::estimate::Estimate;
use crate::exact::iteration::{Ending, Iteration, Search, Spent};
use crate::exact::plain::Plain;
use crate::pool::lock;
use crate::tables::damage::Damage;
use crate::tables::kind::{Kind, Tables};
use crate::tables::policy::{Demand, Upgrade};

/// The solutions of one length that begin with some moves: a subtree of one IDA* iteration.
#[derive(Clone, Copy, Debug)]
pub struct Branch<'a> {
    /// Legal moves. In the multi-tile metric they end with a whole slide.
    pub prefix: &'a [Move],
    /// No solution of the board may be shorter.
    pub length: usize,
    /// In a cluster, the threads among which the iteration's branches are shared.
    pub sharers: Option<usize>,
    /// This thread's part of the whole iteration. Decides how much to spend on tables and planning.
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

#[derive(Clone)]
pub(super) struct Running {
    pub tables: Option<Arc<Tables>>,
    pub search: Arc<dyn Search>,
}

pub(super) struct Engine {
    /// Its blank's home need not be that of `kind`.
    position: Position,
    kind: Kind,
    heuristic: Heuristic,
    /// Whether the caller wants nothing less than a proof.
    is_for_proof: bool,
    running: Mutex<Option<Running>>,
}

impl Engine {
    pub fn new(position: Position, kind: Kind, heuristic: Heuristic, is_for_proof: bool) -> Self {
        Self { position, kind, heuristic, is_for_proof, running: Mutex::default() }
    }

    /// The like for another position.
    pub fn moved_to(&self, position: Position) -> Self {
        Self::new(position, self.kind, self.heuristic, self.is_for_proof)
    }

    #[cfg(feature = "internal")]
    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn running(&self) -> Option<Running> {
        lock(&self.running).clone()
    }

    /// `None` if no tables may be used.
    pub fn demand(&self, expected_nodes: u64) -> Option<Demand> {
        let (insists, is_for_proof) = (self.heuristic == Heuristic::Tables, self.is_for_proof);
        let wants = self.heuristic == Heuristic::Auto && (is_for_proof || !self.kind.is_large());
        (self.kind.has_tables() && (insists || wants)).then_some(Demand {
            expected_nodes,
            is_for_proof,
            insists,
        })
    }

    /// The search, after fetching any tables that are due, and the way to stronger ones.
    pub fn start(
        &self,
        expected_nodes: u64,
        solver: &Solver,
        control: &Control,
    ) -> Result<(Running, Upgrade), Stopped> {
        loop {
            let (tables, upgrade) = self.tables(expected_nodes, solver, control)?;
            let mut running = lock(&self.running);
            let address = |tables: &Option<Arc<Tables>>| tables.as_ref().map(Arc::as_ptr);
            if let Some(running) =
                running.as_ref().filter(|it| address(&it.tables) == address(&tables))
            {
                return Ok((running.clone(), upgrade));
            }
            *running = None;
            match self.search(tables.as_deref(), solver) {
                Ok(search) => {
                    return Ok((running.insert(Running { tables, search }).clone(), upgrade));
                }
                Err(damage) => self.discard(tables.as_ref(), &damage, solver, control),
            }
        }
    }

    fn tables(
        &self,
        expected_nodes: u64,
        solver: &Solver,
        control: &Control,
    ) -> Result<(Option<Arc<Tables>>, Upgrade), Stopped> {
        let Some(demand) = self.demand(expected_nodes) else { return Ok((None, Upgrade::NONE)) };
        // The weaker tables may have to make room.
        let let_go = || *lock(&self.running) = None;
        match solver.library.tables(self.kind, demand, let_go, control)? {
            (None, _) if demand.insists => Err(Stopped::MemoryLimit),
            tables => Ok(tables),
        }
    }

    fn search(&self, tables: Option<&Tables>, solver: &Solver) -> Result<Arc<dyn Search>, Damage> {
        let metric = self.kind.metric;
        if matches!(self.heuristic, Heuristic::Auto | Heuristic::Tables) {
            return exact::search(tables, &self.position, metric, &solver.ledger);
        }
        Ok(Arc::new(Plain(Estimate::new(
            &self.position,
            metric,
            self.heuristic == Heuristic::Conflict,
        ))))
    }

    /// Runs an iteration, checks its solutions, and discards tables that prove damaged.
    pub fn run(
        &self,
        iteration: Iteration,
        running: &Running,
        solver: &Solver,
        control: &Control,
    ) -> (Ending, Spent) {
        let (mut ending, spent) = iteration.run(&*running.search);
        // A search on tables knows the goal by its distance of 0, so damage can make it claim any board.
        if matches!(&ending, Ending::Found(all) if !all.iter().all(|moves| self.position.is_solved_by(moves)))
        {
            ending = Ending::Damaged(Damage { table: None });
        }
        if let Ending::Damaged(damage) = &ending {
            self.discard(running.tables.as_ref(), damage, solver, control);
        }
        (ending, spent)
    }

    /// Counts work toward stronger tables.
    pub fn charge(&self, work: u64, solver: &Solver) {
        if self.kind.has_tables() {
            solver.library.charge(self.kind, work);
        }
    }

    fn discard(
        &self,
        tables: Option<&Arc<Tables>>,
        damage: &Damage,
        solver: &Solver,
        control: &Control,
    ) {
        let tables = tables.expect("a bug: a search without tables found moves that do not solve");
        solver.library.discard(self.kind, tables, damage, control);
    }

    /// Adds to `nodes`.
    pub fn search_branch(
        &self,
        mut branch: Branch,
        wants_all: bool,
        nodes: &mut u64,
        solver: &Solver,
        control: &Control,
    ) -> Result<Findings, Stopped> {
        loop {
            let (running, upgrade) = self.start(branch.expected_nodes, solver, control)?;
            let (allowed, spare) =
                (upgrade.nodes_until_due.min(branch.most_nodes), solver.library.spare(control));
            let mut iteration =
                Iteration::new(branch.length, branch.expected_nodes, allowed, &spare);
            (iteration.prefix, iteration.wants_all, iteration.sharers) =
                (branch.prefix, wants_all, branch.sharers);
            let (ending, spent) = self.run(iteration, &running, solver, control);
            *nodes += spent.nodes;
            self.charge(spent.work, solver);
            match ending {
                Ending::Found(solutions) => return Ok(Findings::Solutions(solutions)),
                Ending::Exhausted => return Ok(Findings::Nothing),
                Ending::Stopped(stopped) => return Err(stopped),
                Ending::OutOfNodes if allowed == branch.most_nodes => {
                    return Ok(Findings::Unfinished);
                }
                Ending::Underestimated { work } => branch.expected_nodes = work,
                // Stronger tables are due, or whole ones.
                Ending::OutOfNodes | Ending::Damaged(_) => {}
            }
        }
    }
}
