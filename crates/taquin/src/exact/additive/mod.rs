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
use tree::{AdditiveTree, Course, Role};
use view::{Gauge, Team};

use super::batched::Batched;
use super::filter::{Filter, Ledger};
use super::grid::{Both, End, Grid};
use super::iteration::{Ending, Iteration, Search};
use crate::board::{Move, Position};
use crate::control::Control;
use crate::pool::lock;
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
    ledger: &Ledger,
) -> Result<Arc<dyn Search>, Damage> {
    let puzzle = Puzzle::new(tables, position, ledger)?;
    // Smaller nodes copy faster.
    Ok(match groups(&puzzle.usual) {
        0..=4 => Arc::new(AdditiveSearch::<4>::new(puzzle)),
        5..=8 => Arc::new(AdditiveSearch::<8>::new(puzzle)),
        _ => Arc::new(AdditiveSearch::<16>::new(puzzle)),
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

struct Puzzle {
    tables: Arc<Additive>,
    ends: Both<Grid>,
    usual: Team,
    ledger: Ledger,
}

/// A plan, with the boards that the other end has noted for it.
struct Prepared {
    plan: Plan,
    filter: Option<Filter>,
}

struct AdditiveSearch<const GROUPS: usize> {
    puzzle: Puzzle,
    frontier: Mutex<Option<Frontier<GROUPS>>>,
    last_plan: Mutex<Option<Plan>>,
    /// Kept for the other branches of a cluster's iteration.
    shared: Mutex<Option<Arc<Prepared>>>,
}

impl Puzzle {
    fn new(tables: &Arc<Additive>, position: &Position, ledger: &Ledger) -> Result<Self, Damage> {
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
            ledger: ledger.clone(),
        })
    }

    /// The course that finds solutions. The automaton would keep only one.
    fn course<'a>(
        &'a self,
        from: End,
        floor: i32,
        role: Role<'a>,
        iteration: &Iteration,
    ) -> Course<'a> {
        let automaton =
            if iteration.wants_all { &self.tables.lenient } else { &self.tables.automaton };
        Course { from, floor, role, automaton }
    }

    fn search(&self, team: &Team, course: Course, prefix: &[Move], iteration: &Iteration) {
        let (tables, ends) = (&self.tables, &self.ends);
        match groups(team) {
            ..=SMALL_NODE_GROUPS => {
                Batched(AdditiveTree::<SMALL_NODE_GROUPS>::new(tables, ends, team, course))
                    .search(prefix, iteration)
            }
            _ => Batched(AdditiveTree::<{ survey::MAX_GROUPS }>::new(tables, ends, team, course))
                .search(prefix, iteration),
        }
    }

    /// `None` if the iteration has halted.
    fn prepare(&self, mut plan: Plan, iteration: &Iteration) -> Option<Prepared> {
        iteration.expect(plan.nodes, plan.node_cost());
        let mut filter = None;
        if let Some(meeting) = plan.meeting {
            filter = Filter::new(meeting.filter_bytes, &self.ledger, iteration).ok();
            let (from, automaton) = (plan.from.other(), &self.tables.automaton);
            match filter.as_mut().map(Filter::writer) {
                Some(writer) => {
                    let course = Course {
                        from,
                        floor: meeting.floors[from],
                        role: Role::Noting(writer),
                        automaton,
                    };
                    self.search(&plan.team, course, &[], iteration);
                }
                // The system has less memory than the limit promised.
                None => (plan.meeting, plan.team[plan.from]) = (None, Vec::new()),
            }
        }
        (!iteration.is_halted()).then_some(Prepared { plan, filter })
    }

    fn finish(&self, Prepared { plan, filter }: &Prepared, iteration: &Iteration) {
        let floor = plan.meeting.map_or(0, |meeting| meeting.floors[plan.from]);
        let role = filter.as_ref().map_or(Role::Alone, |filter| Role::Meeting(filter.reader()));
        self.search(
            &plan.team,
            self.course(plan.from, floor, role, iteration),
            iteration.prefix,
            iteration,
        );
    }
}

impl<const GROUPS: usize> AdditiveSearch<GROUPS> {
    fn new(puzzle: Puzzle) -> Self {
        Self {
            puzzle,
            frontier: Mutex::default(),
            last_plan: Mutex::default(),
            shared: Mutex::default(),
        }
    }

    /// Once there is a plan, what is expected is its size, which says nothing of the usual search.
    fn is_short(&self, expected_nodes: u64) -> bool {
        let has_choice = self.puzzle.tables.usual[0].len() > 2;
        let least = if has_choice { NODES_WORTH_PLANNING.0 } else { NODES_WORTH_PLANNING.1 };
        expected_nodes < least && lock(&self.last_plan).is_none()
    }

    fn search_as_usual(&self, iteration: &Iteration) {
        let Puzzle { tables, ends, usual, .. } = &self.puzzle;
        let course = self.puzzle.course(End::Start, 0, Role::Alone, iteration);
        let tree = Batched(AdditiveTree::<GROUPS>::new(tables, ends, usual, course));
        if iteration.wants_all || iteration.sharers.is_some() || ends[End::Start] == ends[End::Goal]
        {
            tree.search(iteration.prefix, iteration);
        } else {
            Frontier::search(&mut lock(&self.frontier), &tree, iteration);
        }
    }

    /// `None` if the iteration has halted.
    fn plan(&self, iteration: &Iteration) -> Option<Plan> {
        let Puzzle { tables, ends, ledger, .. } = &self.puzzle;
        let planner = Planner::new(tables, ends, iteration, ledger.room(iteration));
        let planner = planner.map_err(|damage| iteration.halt(Ending::Damaged(damage))).ok()?;
        let earlier = lock(&self.last_plan).clone();
        let plan = Some(planner.plan(earlier.as_ref())).filter(|_| !iteration.is_halted())?;
        *lock(&self.last_plan) = Some(plan.clone());
        if plan.work() > SURPRISE * iteration.expected_nodes().max(NODES_WORTH_PLANNING.0) as f64 {
            iteration.halt(Ending::Underestimated { work: plan.work() as u64 });
        }
        (!iteration.is_halted()).then_some(plan)
    }

    fn prepare(&self, iteration: &Iteration) -> Option<Arc<Prepared>> {
        let mut shared = lock(&self.shared);
        if let Some(prepared) = shared.take().filter(|it| it.plan.bound == iteration.bound) {
            return Some(shared.insert(prepared).clone());
        }
        *lock(&self.frontier) = None;
        let prepared = Arc::new(self.puzzle.prepare(self.plan(iteration)?, iteration)?);
        *shared = iteration.sharers.map(|_| prepared.clone());
        Some(prepared)
    }
}

impl<const GROUPS: usize> Search for AdditiveSearch<GROUPS> {
    fn lower_bound(&self) -> usize {
        let estimates =
            self.puzzle.usual[End::Goal].iter().map(|view| view::estimate(view, End::Goal));
        estimates.map(|estimate| estimate.max(estimate & 1) as usize).max().unwrap_or(0)
    }

    fn iterate(&self, iteration: &Iteration) {
        if self.is_short(iteration.expected_nodes()) {
            self.search_as_usual(iteration);
        } else if let Some(prepared) = iteration.prepare(|| self.prepare(iteration)) {
            self.puzzle.finish(&prepared, iteration);
        }
    }

    fn finds_early(&self, expected_nodes: u64) -> bool {
        self.is_short(expected_nodes)
    }

    fn forecast(&self, bound: usize, _: &Control) -> Option<u64> {
        Some(lock(&self.last_plan).as_ref()?.work_at(bound) as u64)
    }
}
