//! An exact search on the best tables that the work has paid for.
//!
//! The search is kept while its tables are, since each iteration leaves something for the next.

use std::sync::{Arc, Mutex};

use super::options::Heuristic;
use crate::control::{Control, Stopped};
use crate::exact::filter::FilterMemory;
use crate::exact::iteration::{Ending, Iteration, Search, Searched, Spent};
use crate::pool::lock;
use crate::puzzle::{Metric, Move, Symmetry};
use crate::tables::damage::Damage;
use crate::tables::policy::{Demand, Upgrade};
use crate::tables::purpose::Tables;
use crate::tables::series::Series;
use crate::tables::store::Store;

/// The exact searches of one puzzle: all that differs between kinds of puzzle.
pub(super) trait Searches: Send + Sync {
    /// The lower bound that needs no tables.
    fn plain_bound(&self) -> usize;

    /// The best search with these tables of its [`series`](Self::series), or with none.
    fn search(&self, tables: Option<&Tables>) -> Result<Arc<dyn Search>, Damage>;

    /// `moves` are as the search makes them.
    fn is_solved_by(&self, moves: &[Move]) -> bool;

    /// The tables that it is given.
    fn series(&self) -> Option<&Series> {
        None
    }

    /// The tables on which its speed depends most, even if it fetches them itself.
    fn main_series(&self) -> Option<&Series> {
        self.series()
    }

    /// What turns the caller's moves into the search's.
    fn turn(&self) -> Symmetry {
        Symmetry::IDENTITY
    }

    /// The distance, if it is known without a search.
    fn distance(&self) -> Option<usize> {
        None
    }
}

/// What the searches of one solver share.
pub(super) struct Shared {
    pub store: Store,
    pub filters: FilterMemory,
}

/// What the caller asks of exact searches, and what they may use.
#[derive(Clone)]
pub(super) struct Terms {
    pub shared: Arc<Shared>,
    /// Bytes, for tables and searches together.
    pub memory: u64,
    pub metric: Metric,
    pub heuristic: Heuristic,
    /// Whether the caller wants nothing less than a proof.
    pub is_for_proof: bool,
    /// Whether the caller asked for reduction and nothing else.
    pub only_reduces: bool,
    /// The time for building a table of every distance, or `None` if the caller has chosen a search.
    pub seconds_for_complete: Option<f64>,
}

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

impl Branch<'_> {
    pub(super) fn whole(length: usize, expected_nodes: u64) -> Self {
        Self { prefix: &[], length, sharers: None, expected_nodes, most_nodes: u64::MAX }
    }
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
    /// Tables have proven damaged, which voids every bound that came from tables.
    Damaged,
}

#[derive(Clone)]
pub(super) struct Running {
    pub tables: Option<Arc<Tables>>,
    pub search: Arc<dyn Search>,
}

pub(super) struct Engine {
    pub searches: Arc<dyn Searches>,
    pub terms: Terms,
    running: Mutex<Option<Running>>,
}

impl Engine {
    pub fn new(searches: Arc<dyn Searches>, terms: Terms) -> Self {
        Self { searches, terms, running: Mutex::default() }
    }

    pub fn store(&self) -> &Store {
        &self.terms.shared.store
    }

    pub fn running(&self) -> Option<Running> {
        lock(&self.running).clone()
    }

    pub fn demand(&self, expected_nodes: u64) -> Demand {
        let Terms { heuristic, is_for_proof, .. } = self.terms;
        Demand { expected_nodes, is_for_proof, insists: heuristic == Heuristic::Tables }
    }

    /// Whether the next [`start`](Self::start) would hash the open tables.
    pub fn is_hashing_due(&self, expected_nodes: u64) -> bool {
        let demand = self.demand(expected_nodes);
        self.searches.series().is_some_and(|it| it.due_for_hashing(demand, false).is_some())
    }

    /// The search, after fetching any tables that are due, and the way to stronger ones.
    pub fn start(
        &self,
        expected_nodes: u64,
        control: &Control,
    ) -> Result<(Running, Upgrade), Stopped> {
        loop {
            let (tables, upgrade) = self.tables(self.demand(expected_nodes), control)?;
            let mut running = lock(&self.running);
            let address = |tables: &Option<Arc<Tables>>| tables.as_ref().map(Arc::as_ptr);
            if let Some(running) =
                running.as_ref().filter(|it| address(&it.tables) == address(&tables))
            {
                return Ok((running.clone(), upgrade));
            }
            *running = None;
            match self.searches.search(tables.as_deref()) {
                Ok(search) => {
                    return Ok((running.insert(Running { tables, search }).clone(), upgrade));
                }
                Err(damage) => self.discard(tables.as_ref(), &damage, control),
            }
        }
    }

    fn tables(
        &self,
        demand: Demand,
        control: &Control,
    ) -> Result<(Option<Arc<Tables>>, Upgrade), Stopped> {
        let Some(series) = self.searches.series() else { return Ok((None, Upgrade::NONE)) };
        // The weaker tables may have to make room.
        let let_go = || *lock(&self.running) = None;
        match self.store().tables(series, demand, let_go, control)? {
            (None, _) if demand.insists => Err(Stopped::MemoryLimit),
            tables => Ok(tables),
        }
    }

    /// Runs an iteration, checks its solutions, and discards tables that prove damaged.
    pub fn run(
        &self,
        iteration: Iteration,
        running: &Running,
        way: impl FnOnce(&dyn Search, &Iteration) -> Searched,
    ) -> (Ending, Spent) {
        let control = iteration.control;
        let (mut ending, spent) = iteration.run(|it| way(&*running.search, it));
        if let Ending::Found(all) = &mut ending {
            if all.iter().all(|moves| self.searches.is_solved_by(moves)) {
                all.iter_mut().for_each(|moves| self.searches.turn().restore(moves));
            } else {
                // A search on tables knows the goal by its distance of 0, so damage can make it claim any board.
                assert!(running.tables.is_some(), "a bug: the moves do not solve the board");
                ending = Ending::Damaged(Damage { table: None });
            }
        }
        if let Ending::Damaged(damage) = &ending {
            self.discard(running.tables.as_ref(), damage, control);
        }
        self.searches.series().into_iter().for_each(|series| series.charge(spent.work));
        (ending, spent)
    }

    /// A search that fetches its own tables has discarded them itself.
    fn discard(&self, tables: Option<&Arc<Tables>>, damage: &Damage, control: &Control) {
        if let Some(tables) = tables {
            self.store().discard(tables, damage, "it does not lead to the goal", control);
        }
    }

    /// Adds to `nodes`.
    pub fn search_branch(
        &self,
        mut branch: Branch,
        wants_all: bool,
        nodes: &mut u64,
        control: &Control,
    ) -> Result<Findings, Stopped> {
        let mut prefix = branch.prefix.to_vec();
        self.searches.turn().apply(&mut prefix);
        loop {
            let (running, upgrade) = self.start(branch.expected_nodes, control)?;
            let (allowed, spare) =
                (upgrade.nodes_until_due.min(branch.most_nodes), self.store().spare(control));
            let mut iteration =
                Iteration::new(branch.length, branch.expected_nodes, allowed, &spare);
            (iteration.prefix, iteration.wants_all, iteration.sharers) =
                (&prefix, wants_all, branch.sharers);
            let (ending, spent) = self.run(iteration, &running, |search, it| search.iterate(it));
            *nodes += spent.nodes;
            match ending {
                Ending::Found(solutions) => return Ok(Findings::Solutions(solutions)),
                Ending::Exhausted => return Ok(Findings::Nothing),
                Ending::Damaged(_) => return Ok(Findings::Damaged),
                Ending::Stopped(stopped) => return Err(stopped),
                Ending::OutOfNodes if allowed == branch.most_nodes => {
                    return Ok(Findings::Unfinished);
                }
                Ending::Underestimated { work } => branch.expected_nodes = work,
                // Stronger tables are due.
                Ending::OutOfNodes => {}
            }
        }
    }
}
