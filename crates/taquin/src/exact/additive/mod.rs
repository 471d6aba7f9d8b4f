//! Exact search for single-tile moves, on pattern tables.
//!
//! Short iterations go from the start with the usual views. Long ones are planned, and mostly come
//! from both ends: the error sum of BAE* (Sadhukhan, 2013), run depth-first.

mod frontier;
mod lookup;
mod node;
mod plan;
mod planner;
mod shortlist;
mod slack;
mod survey;
#[cfg(test)]
mod tests;
mod tree;
mod trial;
mod view;

use std::sync::{Arc, Mutex};

use frontier::Frontier;
use plan::{Plan, SMALL_NODE_GROUPS};
use planner::Planner;
use shortlist::Shortlist;
use tree::{AdditiveTree, Sweep};
use view::{Gauge, Team};

use super::batched::Batched;
use super::filter::{Filter, FilterMemory, Role};
use super::grid::{Both, End, Grid};
use super::iteration::{Ending, Halted, Iteration, Search, Searched};
use crate::control::Control;
use crate::pool::lock;
use crate::puzzle::{Move, Position};
use crate::tables::additive::Additive;
use crate::tables::damage::Damage;

/// An iteration that is expected to be shorter would not repay planning, nor the loss of its
/// frontier. The second figure is for tables of two large groups, which leave few views to choose.
const NODES_WORTH_PLANNING: (u64, u64) = (2_000_000, 20_000_000);

/// An iteration that proves this many times longer than was expected goes back to its caller. It
/// deserves more careful planning, and wider beams that may spare it.
const SURPRISE: f64 = 2.5;

/// The blank's home need not be the one that the tables were made for.
pub(super) fn search(
    tables: &Arc<Additive>,
    position: &Position,
    filters: &FilterMemory,
) -> Result<Arc<dyn Search>, Damage> {
    let instance = Instance::new(tables, position, filters)?;
    // Smaller nodes copy faster.
    Ok(match groups(&instance.usual) {
        0..=4 => Arc::new(AdditiveSearch::<4>::new(instance)),
        5..=8 => Arc::new(AdditiveSearch::<8>::new(instance)),
        _ => Arc::new(AdditiveSearch::<16>::new(instance)),
    })
}

/// The end from which an iteration is best searched, if it cannot choose for itself.
#[cfg(feature = "internal")]
pub(crate) fn better_end(
    tables: &Arc<Additive>,
    position: &Position,
    iteration: &Iteration,
) -> Result<End, Damage> {
    Ok(Planner::new(tables, &Grid::ends(position), iteration, iteration.control.memory)?
        .better_end())
}

fn groups(team: &Team) -> usize {
    team.0.iter().flatten().map(Vec::len).sum()
}

struct Instance {
    tables: Arc<Additive>,
    ends: Both<Grid>,
    usual: Team,
    filters: FilterMemory,
}

/// A plan, with the boards that the other end has noted for it.
struct Prepared {
    plan: Plan,
    filter: Option<Filter>,
}

struct AdditiveSearch<const GROUPS: usize> {
    instance: Instance,
    frontier: Mutex<Option<Frontier<GROUPS>>>,
    last_plan: Mutex<Option<Plan>>,
    /// Kept for the other branches of a cluster's iteration.
    shared: Mutex<Option<Arc<Prepared>>>,
}

impl Instance {
    fn new(
        tables: &Arc<Additive>,
        position: &Position,
        filters: &FilterMemory,
    ) -> Result<Self, Damage> {
        let ends = Grid::ends(position);
        let views = if position.blank_home() == tables.blank_home {
            let gauge = |&group| Gauge::new(tables, group, &ends[End::Goal], &ends);
            tables
                .usual
                .iter()
                .map(|groups| groups.iter().map(gauge).collect())
                .collect::<Result<_, _>>()?
        } else {
            Shortlist::best(tables, &ends, End::Goal, tables.usual.len())?
        };
        Ok(Self {
            tables: tables.clone(),
            ends,
            usual: Both([Vec::new(), views]),
            filters: filters.clone(),
        })
    }

    /// The sweep that finds solutions. The automaton would keep only one.
    fn sweep<'a>(
        &'a self,
        from: End,
        floor: i32,
        role: Role<'a>,
        iteration: &Iteration,
    ) -> Sweep<'a> {
        let automaton =
            if iteration.wants_all { &self.tables.lenient } else { &self.tables.automaton };
        Sweep { from, floor, role, automaton }
    }

    fn search(
        &self,
        team: &Team,
        sweep: Sweep,
        prefix: &[Move],
        iteration: &Iteration,
    ) -> Searched {
        let (tables, ends) = (&self.tables, &self.ends);
        match groups(team) {
            ..=SMALL_NODE_GROUPS => {
                Batched(AdditiveTree::<SMALL_NODE_GROUPS>::new(tables, ends, team, sweep))
                    .search(prefix, iteration)
            }
            _ => Batched(AdditiveTree::<{ survey::MAX_GROUPS }>::new(tables, ends, team, sweep))
                .search(prefix, iteration),
        }
    }

    fn prepare(&self, mut plan: Plan, iteration: &Iteration) -> Result<Prepared, Halted> {
        iteration.expect(plan.nodes, plan.node_cost());
        let mut filter = None;
        if let Some(meeting) = plan.meeting {
            filter = Filter::new(meeting.filter_bytes, &self.filters, iteration).ok();
            let (from, automaton) = (plan.from.other(), &self.tables.automaton);
            match filter.as_mut().map(Filter::writer) {
                Some(writer) => {
                    let sweep = Sweep {
                        from,
                        floor: meeting.floors[from],
                        role: Role::Noting(writer),
                        automaton,
                    };
                    self.search(&plan.team, sweep, &[], iteration)?;
                }
                // The system has less memory than the limit promised.
                None => (plan.meeting, plan.team[plan.from]) = (None, Vec::new()),
            }
        }
        Ok(Prepared { plan, filter })
    }

    fn finish(&self, Prepared { plan, filter }: &Prepared, iteration: &Iteration) -> Searched {
        let floor = plan.meeting.map_or(0, |meeting| meeting.floors[plan.from]);
        let role = filter.as_ref().map_or(Role::Alone, |filter| Role::Meeting(filter.reader()));
        self.search(
            &plan.team,
            self.sweep(plan.from, floor, role, iteration),
            iteration.prefix,
            iteration,
        )
    }
}

impl<const GROUPS: usize> AdditiveSearch<GROUPS> {
    fn new(instance: Instance) -> Self {
        Self {
            instance,
            frontier: Mutex::default(),
            last_plan: Mutex::default(),
            shared: Mutex::default(),
        }
    }

    /// Once there is a plan, what is expected is its size, which says nothing of the usual search.
    fn is_short(&self, expected_nodes: u64) -> bool {
        let has_choice = self.instance.tables.usual[0].len() > 2;
        let least = if has_choice { NODES_WORTH_PLANNING.0 } else { NODES_WORTH_PLANNING.1 };
        expected_nodes < least && lock(&self.last_plan).is_none()
    }

    fn search_as_usual(&self, iteration: &Iteration) -> Searched {
        let Instance { tables, ends, usual, .. } = &self.instance;
        let sweep = self.instance.sweep(End::Start, 0, Role::Alone, iteration);
        let tree = Batched(AdditiveTree::<GROUPS>::new(tables, ends, usual, sweep));
        if iteration.wants_all || iteration.sharers.is_some() || ends[End::Start] == ends[End::Goal]
        {
            tree.search(iteration.prefix, iteration)
        } else {
            Frontier::search(&mut lock(&self.frontier), &tree, iteration)
        }
    }

    fn plan(&self, iteration: &Iteration) -> Result<Plan, Halted> {
        let Instance { tables, ends, filters, .. } = &self.instance;
        let planner = Planner::new(tables, ends, iteration, filters.room(iteration));
        let planner = planner.map_err(|damage| iteration.halt(Ending::Damaged(damage)))?;
        let earlier = lock(&self.last_plan).clone();
        let plan = planner.plan(earlier.as_ref());
        iteration.go_on()?;
        *lock(&self.last_plan) = Some(plan.clone());
        if plan.work() > SURPRISE * iteration.expected_nodes().max(NODES_WORTH_PLANNING.0) as f64 {
            return Err(iteration.halt(Ending::Underestimated { work: plan.work() as u64 }));
        }
        Ok(plan)
    }

    fn prepare(&self, iteration: &Iteration) -> Result<Arc<Prepared>, Halted> {
        let mut shared = lock(&self.shared);
        if let Some(prepared) = shared.take().filter(|it| it.plan.bound == iteration.bound) {
            return Ok(shared.insert(prepared).clone());
        }
        *lock(&self.frontier) = None;
        let prepared = Arc::new(self.instance.prepare(self.plan(iteration)?, iteration)?);
        *shared = iteration.sharers.map(|_| prepared.clone());
        Ok(prepared)
    }
}

impl<const GROUPS: usize> Search for AdditiveSearch<GROUPS> {
    fn lower_bound(&self) -> usize {
        let estimates =
            self.instance.usual[End::Goal].iter().map(|view| view::estimate(view, End::Goal));
        estimates.map(|estimate| estimate.max(estimate & 1) as usize).max().unwrap_or(0)
    }

    fn iterate(&self, iteration: &Iteration) -> Searched {
        if self.is_short(iteration.expected_nodes()) {
            self.search_as_usual(iteration)
        } else {
            self.leap(iteration)
        }
    }

    /// A planned search tests every board that may be the goal, at any depth.
    fn leap(&self, iteration: &Iteration) -> Searched {
        self.instance.finish(&*iteration.prepare(|| self.prepare(iteration))?, iteration)
    }

    fn finds_early(&self, expected_nodes: u64) -> bool {
        self.is_short(expected_nodes)
    }

    fn forecast(&self, bound: usize, _: &Control) -> Option<u64> {
        Some(lock(&self.last_plan).as_ref()?.work_at(bound) as u64)
    }
}
