//! Raising the lower bound, an iteration at a time.

use super::bounds::Bounds;
use super::engine::{Engine, Running};
use super::schedule::{Prospect, Stronger};
use crate::control::{Control, Instant, Stopped};
use crate::exact::iteration::{Ending, Iteration};
use crate::exact::pace::Pace;

/// About how many times fewer nodes the first tables search than linear conflicts do, on a board
/// that needs them, and each further strength than the one before.
const FIRST_TABLES_GAIN: f64 = 300.0;
const NEXT_TABLES_GAIN: f64 = 10.0;

/// It counts work, in nodes of the usual cost.
pub(super) struct Prover {
    pub engine: Engine,
    /// The least gap between two solution lengths.
    pub stride: usize,
    pace: Pace,
    work: u64,
    /// False once the search has refused a leap.
    can_leap: bool,
    /// The store's count, when the bounds were last known to hold.
    discards: u64,
}

impl Prover {
    pub fn new(engine: Engine, stride: usize) -> Self {
        let discards = engine.store().discards();
        Self { engine, stride, pace: Pace::default(), work: 0, can_leap: true, discards }
    }

    /// Whether any search of this solver has come upon damaged tables since this was last asked. If
    /// so, it takes back what tables have proven.
    pub fn heeds_damage(&mut self, bounds: &mut Bounds) -> bool {
        let now = self.engine.store().discards();
        let is_damaged = std::mem::replace(&mut self.discards, now) != now;
        if is_damaged {
            self.pace.forget_sizes();
            bounds.distrust_tables(self.engine.searches.plain_bound());
        }
        is_damaged
    }

    pub fn prospect(&self, bounds: &Bounds, control: &Control) -> Prospect {
        let stronger = self.engine.searches.main_series().and_then(|series| {
            let demand = self.engine.demand(self.pace.next_nodes());
            let (tables, upgrade) = self.engine.store().look(series, demand, control);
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
        self.engine.running()?.search.forecast(bound, &self.engine.store().spare(control))
    }

    /// Of an iteration at the lower bound.
    pub fn next_work(&self, bounds: &Bounds, control: &Control) -> u64 {
        self.forecast(bounds.lower(), control).unwrap_or(self.pace.next_nodes())
    }

    /// The bound just under the best solution, and the work there, if the search can tell it.
    fn next_leap(&self, bounds: &Bounds, control: &Control) -> Option<(usize, u64)> {
        let bound = bounds.upper().filter(|_| self.can_leap)?.checked_sub(self.stride)?;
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
        let (start, spare) = (Instant::now(), self.engine.store().spare(control));
        let iteration = Iteration::new(bound, expected, u64::MAX, &spare);
        let (ending, spent) = self.engine.run(iteration, &running, |search, it| search.leap(it));
        self.pace.time(spent.work, start.elapsed().as_secs_f64());
        bounds.nodes += spent.nodes;
        self.can_leap = ending != Ending::OutOfNodes;
        self.conclude(ending, bound, bounds).map(drop)
    }

    /// Returns the search, and the work after which stronger tables are due.
    fn start(
        &mut self,
        expected: u64,
        bounds: &mut Bounds,
        control: &Control,
    ) -> Result<(Running, u64), Stopped> {
        let (running, upgrade) = loop {
            let started = self.engine.start(expected, control);
            if !self.heeds_damage(bounds) {
                break started?;
            }
        };
        let lower_bound = running.search.lower_bound();
        if lower_bound > bounds.lower() {
            bounds.raise(lower_bound);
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
        let spare = self.engine.store().spare(control);
        let end = end.min(self.work.saturating_add(until_due));
        while !bounds.is_proven() {
            let (start, bound) = (Instant::now(), bounds.lower());
            let expected = running.search.forecast(bound, &spare).unwrap_or(self.pace.next_nodes());
            let iteration = Iteration::new(bound, expected, end.saturating_sub(self.work), &spare);
            let (ending, spent) =
                self.engine.run(iteration, &running, |search, it| search.iterate(it));
            (bounds.nodes, self.work) = (bounds.nodes + spent.nodes, self.work + spent.work);
            self.pace.record(
                spent.work,
                start.elapsed().as_secs_f64(),
                ending == Ending::Exhausted,
            );
            if !self.conclude(ending, bound, bounds)?
                || self.work.saturating_add(self.pace.next_nodes()) >= begin_by.min(end)
                || self.engine.is_hashing_due(self.pace.next_nodes())
            {
                break;
            }
        }
        Ok(())
    }

    /// Returns whether the lower bound has risen.
    fn conclude(
        &mut self,
        ending: Ending,
        bound: usize,
        bounds: &mut Bounds,
    ) -> Result<bool, Stopped> {
        bounds.note_iteration(bound);
        let is_damaged = self.heeds_damage(bounds);
        match ending {
            Ending::Exhausted if !is_damaged => {
                bounds.raise(bound + self.stride);
                return Ok(true);
            }
            Ending::Found(mut solutions) => bounds.offer(solutions.swap_remove(0)),
            Ending::Stopped(stopped) => return Err(stopped),
            Ending::Exhausted
            | Ending::OutOfNodes
            | Ending::Underestimated { .. }
            | Ending::Damaged(_) => {}
        }
        Ok(false)
    }
}
