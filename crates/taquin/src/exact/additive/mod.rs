//! Exact search for single-tile moves, on pattern tables.
//!
//! Short iterations go from the start with the usual views. Long ones are planned, and mostly come
//! from both ends: the error sum of BAE* (Sadhukhan, 2013), run depth-first.

mod frontier;
mod plan;
mod planner;
mod scalar;
mod shortlist;
mod survey;
mod sweep;
#[cfg(test)]
mod tests;
mod trial;
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
mod vector;
mod view;

use std::sync::{Arc, Mutex};

use frontier::Frontier;
use plan::{Costs, Plan, SMALL_NODE_GROUPS};
use planner::Planner;
use scalar::{ScalarFrontier, ScalarTree};
use shortlist::Shortlist;
use sweep::Sweep;
pub(crate) use vector::Headway;
use vector::{VectorFrontier, VectorTree};
use view::{MAX_GROUPS, Team, Term};

use super::batched::Batched;
use super::filter::{Filter, FilterMemory, Role};
use super::grid::{Both, End, Grid};
use super::iteration::{Ending, Halted, Iteration, Search, Searched};
use crate::control::Control;
use crate::pool::lock;
use crate::puzzle::{Move, Position};
use crate::simd::InstructionSet;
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
    Ok(Arc::new(AdditiveSearch::new(Instance::new(tables, position, filters)?)))
}

/// Searches many boards together, each for at most `most_nodes`. Their blanks have the home that the
/// tables were made for. `None` where that is no faster than one by one, or a table is damaged.
pub(crate) fn side_by_side(
    tables: &Arc<Additive>,
    positions: &[&Position],
    most_nodes: u64,
    control: &Control,
) -> Option<Vec<Headway>> {
    let (instructions, filters) = (InstructionSet::best()?, FilterMemory::default());
    assert!(positions.iter().all(|it| it.blank_home() == tables.blank_home), "a bug: views differ");
    let instances = positions.iter().map(|position| Instance::new(tables, position, &filters).ok());
    let instances = instances.collect::<Option<Vec<_>>>()?;
    let sweeps = instances
        .iter()
        .map(|it| (Sweep::new(tables, &it.ends, &it.usual, End::Start), it.lower_bound()));
    Some(vector::side_by_side(&Vec::from_iter(sweeps), most_nodes, instructions, control))
}

/// The time of a node with the usual views, beside one of the usual cost.
pub(crate) fn usual_node_cost() -> f64 {
    Costs::of(InstructionSet::best()).usual()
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

struct Instance {
    tables: Arc<Additive>,
    ends: Both<Grid>,
    usual: Team,
    /// `None` for the scalar kernel.
    instructions: Option<InstructionSet>,
    filters: FilterMemory,
}

/// A plan, with the boards that the other end has noted for it.
struct Prepared {
    plan: Plan,
    filter: Option<Filter>,
}

struct AdditiveSearch {
    instance: Instance,
    frontier: Mutex<Box<dyn Frontier>>,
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
            let mut terms =
                Term::all(tables, &tables.usual.concat(), &ends[End::Goal], &ends)?.into_iter();
            tables.usual.iter().map(|groups| terms.by_ref().take(groups.len()).collect()).collect()
        } else {
            Shortlist::best(tables, &ends, End::Goal, tables.usual.len())?
        };
        Ok(Self {
            tables: tables.clone(),
            ends,
            usual: Both([Vec::new(), views]),
            instructions: InstructionSet::best(),
            filters: filters.clone(),
        })
    }

    fn lower_bound(&self) -> usize {
        let estimates = self.usual[End::Goal].iter().map(|view| view::estimate(view, End::Goal));
        estimates.map(|estimate| estimate.max(estimate & 1) as usize).max().unwrap_or(0)
    }

    /// The sweep that finds solutions. The usual automaton would keep only one.
    fn sweep<'a>(&'a self, team: &'a Team, from: End, iteration: &Iteration) -> Sweep<'a> {
        let sweep = Sweep::new(&self.tables, &self.ends, team, from);
        if iteration.wants_all { Sweep { automaton: &self.tables.lenient, ..sweep } } else { sweep }
    }

    fn search(&self, sweep: Sweep, prefix: &[Move], iteration: &Iteration) -> Searched {
        match (self.instructions, sweep.views().flatten().count()) {
            (Some(set), _) => Batched(VectorTree::new(sweep, set)).search(prefix, iteration),
            (None, ..=SMALL_NODE_GROUPS) => {
                Batched(ScalarTree::<SMALL_NODE_GROUPS>::new(sweep)).search(prefix, iteration)
            }
            (None, _) => Batched(ScalarTree::<MAX_GROUPS>::new(sweep)).search(prefix, iteration),
        }
    }

    fn frontier(&self) -> Box<dyn Frontier> {
        // Smaller nodes copy faster.
        match (self.instructions, self.usual[End::Goal].iter().flatten().count()) {
            (Some(set), _) => Box::new(VectorFrontier::new(set)),
            (None, ..=4) => Box::<ScalarFrontier<4>>::default(),
            (None, ..=8) => Box::<ScalarFrontier<8>>::default(),
            (None, _) => Box::<ScalarFrontier<16>>::default(),
        }
    }

    fn prepare(&self, mut plan: Plan, iteration: &Iteration) -> Result<Prepared, Halted> {
        iteration.expect(plan.nodes, plan.node_cost());
        let mut filter = None;
        if let Some(meeting) = plan.meeting {
            filter = Filter::new(meeting.filter_bytes, &self.filters, iteration).ok();
            let from = plan.from.other();
            match filter.as_mut().map(Filter::writer) {
                Some(writer) => {
                    let sweep = Sweep::new(&self.tables, &self.ends, &plan.team, from);
                    let (floor, role) = (meeting.floors[from], Role::Noting(writer));
                    self.search(Sweep { floor, role, ..sweep }, &[], iteration)?;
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
        let sweep = Sweep { floor, role, ..self.sweep(&plan.team, plan.from, iteration) };
        self.search(sweep, iteration.prefix, iteration)
    }
}

impl AdditiveSearch {
    fn new(instance: Instance) -> Self {
        Self {
            frontier: instance.frontier().into(),
            instance,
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
        let Instance { ends, usual, .. } = &self.instance;
        iteration.weigh(Costs::of(self.instance.instructions).usual());
        let sweep = self.instance.sweep(usual, End::Start, iteration);
        if iteration.wants_all || iteration.sharers.is_some() || ends[End::Start] == ends[End::Goal]
        {
            self.instance.search(sweep, iteration.prefix, iteration)
        } else {
            lock(&self.frontier).search(sweep, iteration)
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
        lock(&self.frontier).clear();
        let prepared = Arc::new(self.instance.prepare(self.plan(iteration)?, iteration)?);
        *shared = iteration.sharers.map(|_| prepared.clone());
        Ok(prepared)
    }
}

impl Search for AdditiveSearch {
    fn lower_bound(&self) -> usize {
        self.instance.lower_bound()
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
