//! Raising the lower bound, an iteration at a time.

use super::Solver;
use super::bounds::Bounds;
use super::engine::{Branch, Engine, Findings, Running};
use super::options::Heuristic;
use super::puzzle::Puzzle;
use super::schedule::{Prospect, Stronger};
use crate::board::Position;
use crate::control::{Control, Instant, Stopped};
use crate::exact::iteration::{Ending, Iteration};
use crate::exact::pace::Pace;

/// About how many times fewer nodes the first tables search than linear conflicts do, on a board
/// that needs them, and each further strength than the one before.
pub(super) const FIRST_TABLES_GAIN: f64 = 300.0;
pub(super) const NEXT_TABLES_GAIN: f64 = 10.0;
/// With no moves to spare, one move's subtree is about this many times smaller than an iteration.
const FIRST_MOVES: u64 = 4;

/// It counts work, in nodes of the usual cost.
pub(super) struct Prover<'a> {
    puzzle: &'a Puzzle,
    solver: &'a Solver,
    engine: Engine,
    pace: Pace,
    work: u64,
    /// False once a leap has failed for want of memory.
    can_leap: bool,
}

impl<'a> Prover<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        solver: &'a Solver,
        heuristic: Heuristic,
        is_for_proof: bool,
    ) -> Self {
        let engine = Engine::new(puzzle.upright.clone(), puzzle.kind(), heuristic, is_for_proof);
        Self { puzzle, solver, engine, pace: Pace::default(), work: 0, can_leap: true }
    }

    pub fn prospect(&self, bounds: &Bounds, control: &Control) -> Prospect {
        let stronger = self.engine.demand(self.pace.next_nodes()).and_then(|demand| {
            let (tables, upgrade) = self.solver.library.look(self.puzzle.kind(), demand, control);
            let gain = if tables.is_some() { NEXT_TABLES_GAIN } else { FIRST_TABLES_GAIN };
            Some(Stronger { seconds: self.pace.here(upgrade.seconds?), gain })
        });
        let leap = self.next_leap(bounds, control).map(|(_, work)| self.pace.seconds(work));
        let work = self.next_work(bounds, control);
        let finds_early = self.engine.running().is_some_and(|it| it.search.finds_early(work));
        Prospect {
            seconds: self.pace.seconds(work),
            growth: self.pace.growth(),
            finds_early,
            stronger,
            leap,
        }
    }

    fn forecast(&self, bound: usize, control: &Control) -> Option<u64> {
        self.engine.running()?.search.forecast(bound, &self.solver.library.spare(control))
    }

    fn next_work(&self, bounds: &Bounds, control: &Control) -> u64 {
        self.forecast(bounds.lower(), control).unwrap_or(self.pace.next_nodes())
    }

    /// The bound just under the best solution, and the work there, if the search can leap to it.
    fn next_leap(&self, bounds: &Bounds, control: &Control) -> Option<(usize, u64)> {
        let bound =
            bounds.upper().filter(|_| self.can_leap)?.checked_sub(self.puzzle.metric.stride())?;
        Some((
            bound,
            self.forecast(Some(bound).filter(|&bound| bound >= bounds.lower())?, control)?,
        ))
    }

    /// Runs iterations until the proof, or until the next would pass `most_work`.
    pub fn prove(
        &mut self,
        most_work: u64,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<(), Stopped> {
        let end = self.work.saturating_add(most_work);
        while !bounds.is_proven() && self.work.saturating_add(self.pace.next_nodes()) < end {
            self.advance(end, end, bounds, control)?;
        }
        Ok(())
    }

    /// Ends early if stronger tables fall due on the way.
    pub fn iterate_once(&mut self, bounds: &mut Bounds, control: &Control) -> Result<(), Stopped> {
        self.advance(0, u64::MAX, bounds, control)
    }

    /// Proves the best solution shortest, or finds a shorter one.
    pub fn leap(&mut self, bounds: &mut Bounds, control: &Control) -> Result<(), Stopped> {
        let Some((_, expected)) = self.next_leap(bounds, control) else { return Ok(()) };
        let (running, _) = self.start(expected, bounds, control)?;
        // The search on new tables must first learn its way.
        let Some((bound, expected)) = self.next_leap(bounds, control) else { return Ok(()) };
        let (start, spare) = (Instant::now(), self.solver.library.spare(control));
        let mut iteration = Iteration::new(bound, expected, u64::MAX, &spare);
        iteration.is_leap = true;
        let (ending, spent) = self.engine.run(iteration, &running, self.solver, control);
        self.pace.time(spent.work, start.elapsed().as_secs_f64());
        self.engine.charge(spent.work, self.solver);
        bounds.nodes += spent.nodes;
        self.can_leap = ending != Ending::OutOfNodes;
        self.conclude(ending, bound, bounds)
    }

    /// Returns the search, and the work after which stronger tables are due.
    fn start(
        &mut self,
        expected: u64,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<(Running, u64), Stopped> {
        let (running, upgrade) = self.engine.start(expected, self.solver, control)?;
        if running.search.lower_bound() > bounds.lower() {
            bounds.raise(running.search.lower_bound());
            self.pace.forget_sizes();
        }
        Ok((running, upgrade.nodes_until_due))
    }

    /// On one set of tables, runs an iteration, and more while they are expected to end with the
    /// work under `begin_by`. Gives up at `end`.
    fn advance(
        &mut self,
        begin_by: u64,
        end: u64,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<(), Stopped> {
        let (running, until_due) = self.start(self.next_work(bounds, control), bounds, control)?;
        let (before, spare) = (self.work, self.solver.library.spare(control));
        let (end, mut ended) = (end.min(before.saturating_add(until_due)), Ok(()));
        while !bounds.is_proven() {
            let (start, bound) = (Instant::now(), bounds.lower());
            let expected = running.search.forecast(bound, &spare).unwrap_or(self.pace.next_nodes());
            let iteration = Iteration::new(bound, expected, end.saturating_sub(self.work), &spare);
            let (ending, spent) = self.engine.run(iteration, &running, self.solver, control);
            let is_whole = ending == Ending::Exhausted;
            (bounds.nodes, self.work) = (bounds.nodes + spent.nodes, self.work + spent.work);
            self.pace.record(spent.work, start.elapsed().as_secs_f64(), is_whole);
            ended = self.conclude(ending, bound, bounds);
            if !is_whole || self.work.saturating_add(self.pace.next_nodes()) >= begin_by.min(end) {
                break;
            }
        }
        self.engine.charge(self.work - before, self.solver);
        ended
    }

    fn conclude(
        &mut self,
        ending: Ending,
        bound: usize,
        bounds: &mut Bounds,
    ) -> Result<(), Stopped> {
        match ending {
            Ending::Found(mut solutions) => bounds.offer(solutions.swap_remove(0)),
            Ending::Exhausted => bounds.raise(bound + self.puzzle.metric.stride()),
            Ending::OutOfNodes | Ending::Underestimated { .. } => {}
            Ending::Stopped(stopped) => return Err(stopped),
            Ending::Damaged(_) => {
                self.pace.forget_sizes();
                bounds.distrust_tables(self.puzzle.plain_bound());
            }
        }
        Ok(())
    }

    /// Every solution as short as the proven one.
    pub fn list_shortest(
        &self,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<Findings, Stopped> {
        let branch = whole(bounds.lower(), self.next_work(bounds, control));
        self.engine.search_branch(branch, true, &mut bounds.nodes, self.solver, control)
    }

    /// Whether a position one move from the upright one is nearer the goal, once that is proven.
    pub fn is_nearer(
        &self,
        next: Position,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<bool, Stopped> {
        let branch = whole(bounds.lower() - 1, self.next_work(bounds, control) / FIRST_MOVES);
        let found = self.engine.moved_to(next).search_branch(
            branch,
            false,
            &mut bounds.nodes,
            self.solver,
            control,
        );
        Ok(found? != Findings::Nothing)
    }
}

pub(super) fn whole(length: usize, expected_nodes: u64) -> Branch<'static> {
    Branch { prefix: &[], length, sharers: None, expected_nodes, most_nodes: u64::MAX }
}
