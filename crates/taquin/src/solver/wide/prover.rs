//! Raising the lower bound of a wide goal. Where few boards meet it, each is searched with the usual
//! tables, which are far stronger. Otherwise one search covers all of them.

use std::sync::{Arc, Mutex};

use crate::board::{Move, Size};
use crate::control::{Control, Instant, Stopped};
use crate::exact::iteration::{Ending, Iteration, Search};
use crate::exact::pace::{Pace, growth};
use crate::exact::wide::{Flow, WideTree};
use crate::pool::lock;
use crate::solver::Solver;
use crate::solver::bounds::Bounds;
use crate::solver::engine::{Branch, Engine, Findings};
use crate::solver::options::Heuristic;
use crate::solver::prover::{FIRST_TABLES_GAIN, NEXT_TABLES_GAIN, whole};
use crate::solver::puzzle::{Puzzle, Question, WidePuzzle};
use crate::solver::schedule::{Prospect, Stronger};
use crate::tables::complete::MAX_COMPLETE_CELLS;
use crate::tables::policy::{Demand, Upgrade};
use crate::tables::projection::stock::{Stock, Tables};

/// Numberings are searched one by one while they have at most this many cells in all.
const MOST_NUMBERED_CELLS: usize = 10_000;
/// With so many numberings for each thread, every thread takes its own.
const NUMBERINGS_PER_THREAD: usize = 8;

/// One board that meets the goal.
struct Numbering {
    puzzle: Puzzle,
    plain_bound: usize,
    /// Of its last iteration, and of the one before.
    nodes: [u64; 2],
}

enum Plan {
    Each(Vec<Numbering>),
    Together { flow: Flow, stock: Option<Arc<Stock>> },
}

pub(super) struct Prover<'a> {
    puzzle: &'a WidePuzzle,
    solver: &'a Solver,
    heuristic: Heuristic,
    is_for_proof: bool,
    plan: Plan,
    pace: Pace,
}

/// Solutions, or `None` if the nodes ran out first.
type Searched = Result<Option<Vec<Vec<Move>>>, Stopped>;

fn most_numberings(size: Size) -> Option<usize> {
    // A small board's own table is exact.
    (size.cells() > MAX_COMPLETE_CELLS && !size.is_line())
        .then(|| MOST_NUMBERED_CELLS / size.cells())
}

impl<'a> Prover<'a> {
    pub fn new(
        puzzle: &'a WidePuzzle,
        solver: &'a Solver,
        heuristic: Heuristic,
        is_for_proof: bool,
    ) -> Self {
        let WidePuzzle { sorting, metric } = puzzle;
        let numbering = |position| {
            let puzzle = Puzzle::new(position, *metric);
            Numbering { plain_bound: puzzle.plain_bound(), puzzle, nodes: [0; 2] }
        };
        let plan = match most_numberings(sorting.size).and_then(|most| sorting.numberings(most)) {
            Some(all) => {
                let mut all: Vec<Numbering> = all.into_iter().map(numbering).collect();
                all.sort_by_key(|numbering| numbering.plain_bound);
                Plan::Each(all)
            }
            None => {
                let may_have_tables = matches!(heuristic, Heuristic::Auto | Heuristic::Tables);
                let stock = may_have_tables.then(|| solver.library.stock(sorting, *metric));
                Plan::Together { flow: Flow::new(sorting), stock }
            }
        };
        Self { puzzle, solver, heuristic, is_for_proof, plan, pace: Pace::default() }
    }

    /// The like for another board.
    pub fn moved_to<'b>(&'b self, puzzle: &'b WidePuzzle) -> Prover<'b> {
        Prover::new(puzzle, self.solver, self.heuristic, self.is_for_proof)
    }

    /// The lower bound that needs no tables.
    pub fn plain_bound(&self) -> usize {
        match &self.plan {
            Plan::Each(all) => all[0].plain_bound,
            Plan::Together { flow, .. } => self.with_parity(flow.moves_needed(self.puzzle.metric)),
        }
    }

    /// The least length from `bound` on that a solution can have.
    fn with_parity(&self, bound: usize) -> usize {
        let WidePuzzle { sorting, metric } = self.puzzle;
        let walk = sorting.size.distance(sorting.blank, sorting.blank_homes()[0]);
        bound + (bound + walk) % sorting.stride(*metric)
    }

    fn demand(&self) -> Demand {
        let (insists, is_for_proof) = (self.heuristic == Heuristic::Tables, self.is_for_proof);
        Demand { expected_nodes: self.pace.next_nodes(), is_for_proof, insists }
    }

    pub fn prospect(&self, control: &Control) -> Prospect {
        let (library, demand) = (&self.solver.library, self.demand());
        let (has_tables, upgrade) = match &self.plan {
            Plan::Each(all) => match self.engine(&all[0]).demand(demand.expected_nodes) {
                Some(demand) => {
                    let (tables, upgrade) = library.look(all[0].puzzle.kind(), demand, control);
                    (tables.is_some(), upgrade)
                }
                None => (false, Upgrade::NONE),
            },
            Plan::Together { stock: Some(stock), .. } => {
                let (tables, upgrade) = library.look_in(stock, demand, control);
                (!tables.is_empty(), upgrade)
            }
            Plan::Together { stock: None, .. } => (false, Upgrade::NONE),
        };
        let gain = if has_tables { NEXT_TABLES_GAIN } else { FIRST_TABLES_GAIN };
        Prospect {
            seconds: self.pace.seconds(self.pace.next_nodes()),
            growth: self.pace.growth(),
            finds_early: false,
            stronger: upgrade.seconds.map(|seconds| Stronger { seconds, gain }),
            leap: None,
        }
    }

    /// Runs iterations until the proof, or until the next would pass `most_nodes`.
    pub fn prove(
        &mut self,
        most_nodes: u64,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<(), Stopped> {
        let end = bounds.nodes.saturating_add(most_nodes);
        while !bounds.is_proven() && bounds.nodes + self.pace.next_nodes() < end {
            self.iterate_once(end - bounds.nodes, bounds, control)?;
        }
        Ok(())
    }

    /// Ends early if stronger tables fall due on the way.
    pub fn iterate_once(
        &mut self,
        most_nodes: u64,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<(), Stopped> {
        control.check()?;
        let (tables, upgrade) = self.tables(control)?;
        if let Some(tree) = self.tree(&tables).filter(|tree| tree.lower_bound() > bounds.lower()) {
            bounds.raise(self.with_parity(tree.lower_bound()));
            self.pace.forget_sizes();
        }
        if bounds.is_proven() {
            return Ok(());
        }
        let (start, mut nodes, bound) = (Instant::now(), 0, bounds.lower());
        let most_nodes = most_nodes.min(upgrade.nodes_until_due);
        let searched = self.search(&tables, (bound, false), most_nodes, &mut nodes, control);
        bounds.nodes += nodes;
        self.pace.record(nodes, start.elapsed().as_secs_f64(), matches!(searched, Ok(Some(_))));
        match searched?.map(|mut solutions| solutions.pop()) {
            Some(Some(moves)) => bounds.offer(moves),
            Some(None) => bounds.raise(self.with_parity(bound + 1)),
            // The sizes so far are those of tables that are about to be replaced.
            None if nodes >= upgrade.nodes_until_due => self.pace.forget_sizes(),
            None => {}
        }
        Ok(())
    }

    /// One or all of the solutions of `length` moves, given that none is shorter.
    pub fn all_within(
        &mut self,
        length: usize,
        wants_all: bool,
        nodes: &mut u64,
        control: &Control,
    ) -> Result<Vec<Vec<Move>>, Stopped> {
        loop {
            let (tables, upgrade) = self.tables(control)?;
            let wanted = (length, wants_all);
            if let Some(all) =
                self.search(&tables, wanted, upgrade.nodes_until_due, nodes, control)?
            {
                return Ok(all);
            }
        }
    }

    fn tables(&self, control: &Control) -> Result<(Tables, Upgrade), Stopped> {
        match &self.plan {
            Plan::Together { stock: Some(stock), .. } => {
                self.solver.library.tables_in(stock, self.demand(), control)
            }
            _ => Ok((Tables::default(), Upgrade::NONE)),
        }
    }

    fn tree<'b>(&'b self, tables: &'b Tables) -> Option<WideTree<'b>> {
        let Plan::Together { flow, .. } = &self.plan else { return None };
        Some(WideTree { start: &self.puzzle.sorting, flow, metric: self.puzzle.metric, tables })
    }

    fn engine(&self, Numbering { puzzle, .. }: &Numbering) -> Engine {
        Engine::new(puzzle.upright.clone(), puzzle.kind(), self.heuristic, self.is_for_proof)
    }

    /// Adds to `nodes`.
    fn search(
        &mut self,
        tables: &Tables,
        (bound, wants_all): (usize, bool),
        most_nodes: u64,
        nodes: &mut u64,
        control: &Control,
    ) -> Searched {
        let Some(tree) = self.tree(tables) else {
            return self.search_each((bound, wants_all), most_nodes, nodes, control);
        };
        let spare = self.solver.library.spare(control);
        let mut iteration = Iteration::new(bound, self.pace.next_nodes(), most_nodes, &spare);
        iteration.wants_all = wants_all;
        let (ending, spent) = iteration.run(&tree);
        *nodes += spent.nodes;
        if let Plan::Together { stock: Some(stock), .. } = &self.plan {
            stock.charge(spent.nodes);
        }
        match ending {
            Ending::Found(solutions) => Ok(Some(solutions)),
            Ending::Exhausted => Ok(Some(Vec::new())),
            Ending::Stopped(stopped) => Err(stopped),
            _ => Ok(None),
        }
    }

    fn search_each(
        &mut self,
        (bound, wants_all): (usize, bool),
        most_nodes: u64,
        nodes: &mut u64,
        control: &Control,
    ) -> Searched {
        let Plan::Each(mut all) = std::mem::replace(&mut self.plan, Plan::Each(Vec::new())) else {
            unreachable!("a search without a tree has numberings")
        };
        let stride = self.puzzle.metric.stride();
        let is_due = |it: &&mut Numbering| {
            it.plain_bound <= bound && (bound - it.plain_bound).is_multiple_of(stride)
        };
        let due: Vec<&mut Numbering> = all.iter_mut().filter(is_due).collect();
        let is_many = due.len() >= NUMBERINGS_PER_THREAD * control.pool.threads();
        let (outer, each) =
            if is_many { (*control, control.serial()) } else { (control.serial(), *control) };

        let found: Mutex<(Searched, u64)> = Mutex::new((Ok(Some(Vec::new())), 0));
        let goes_on =
            |_: &_| matches!(&lock(&found).0, Ok(Some(all)) if wants_all || all.is_empty());
        outer.pool.for_each(due.into_iter().take_while(goes_on), |numbering| {
            let ([last, before], mut nodes) = (numbering.nodes, 0);
            let branch = whole(bound, (last as f64 * growth(last, before)) as u64);
            let branch = Branch { most_nodes: most_nodes.saturating_sub(lock(&found).1), ..branch };
            let engine = self.engine(numbering);
            let findings = each.check().and_then(|()| {
                engine.search_branch(branch, wants_all, &mut nodes, self.solver, &each)
            });
            numbering.nodes = [nodes, last];
            let (searched, spent) = &mut *lock(&found);
            *spent += nodes;
            match (findings, &mut *searched) {
                (Ok(Findings::Solutions(mut more)), Ok(Some(all))) => {
                    more.iter_mut().for_each(|moves| numbering.puzzle.restore(moves));
                    all.append(&mut more);
                }
                (Ok(Findings::Unfinished), Ok(_)) => *searched = Ok(None),
                (Err(stopped), _) => *searched = Err(stopped),
                _ => {}
            }
        });
        self.plan = Plan::Each(all);
        let (searched, spent) = std::mem::replace(&mut *lock(&found), (Ok(None), 0));
        *nodes += spent;
        searched
    }
}
