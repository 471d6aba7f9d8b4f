//! How a long iteration is to be searched, and what that costs.

use super::survey::Survey;
use super::view::Team;
use crate::exact::filter::Sizing;
use crate::exact::grid::{Both, End};
use crate::simd::InstructionSet;

/// How many times more nodes a search has for one more spare, which is also how an iteration grows.
pub(super) const ONE_END_GROWTH: f64 = 6.0;
pub(super) const BOTH_ENDS_GROWTH: f64 = 5.0;

/// Past this many terms a scalar node has twice the size, and a batch outgrows the first cache.
pub(super) const SMALL_NODE_GROUPS: usize = 16;

/// The time of a node in one kernel, beside a scalar one with two views.
#[derive(Clone, Copy)]
pub(super) struct Costs {
    one_end: f64,
    /// The filter and the bookkeeping add to that.
    both_ends: f64,
    per_view: f64,
    large_node: f64,
}

impl Costs {
    /// Fitted to iterations of 5x5 boards.
    pub fn of(instructions: Option<InstructionSet>) -> Self {
        match instructions.map_or(1, InstructionSet::lanes) {
            16.. => Self { one_end: 0.25, both_ends: 0.36, per_view: 0.125, large_node: 0.0 },
            8.. => Self { one_end: 0.3, both_ends: 0.42, per_view: 0.17, large_node: 0.0 },
            _ => Self { one_end: 0.6, both_ends: 1.4, per_view: 0.2, large_node: 0.7 },
        }
    }

    pub fn usual(self) -> f64 {
        self.node([0, 2], 0, 1.0)
    }

    /// With so many views toward each end, each of so many `groups`. Views count for the part
    /// `weight` of their cost.
    pub fn node(self, [start, goal]: [usize; 2], groups: usize, weight: f64) -> f64 {
        let base = if start.min(goal) > 0 { self.both_ends } else { self.one_end };
        let size = if (start + goal) * groups > SMALL_NODE_GROUPS { self.large_node } else { 0.0 };
        base + size + weight * self.per_view * (start + goal) as f64
    }
}

#[derive(Clone)]
pub(super) struct Plan {
    pub bound: usize,
    pub team: Team,
    /// The end whose search finds the solutions.
    pub from: End,
    pub meeting: Option<Meeting>,
    /// Of both searches, on one thread of a cluster.
    pub nodes: f64,
}

/// Before the search for solutions, one from the other end notes its boards in a filter.
#[derive(Clone, Copy, Debug)]
pub(super) struct Meeting {
    /// They add up to one more than the spare of either root, so every board of a solution is on
    /// or over one of them.
    pub floors: Both<i32>,
    pub filter_bytes: u64,
}

impl Plan {
    pub fn node_cost(&self) -> f64 {
        let groups = self.team[self.from.other()][0].len();
        Costs::of(InstructionSet::best()).node(End::BOTH.map(|to| self.team[to].len()), groups, 1.0)
    }

    pub fn work(&self) -> f64 {
        self.nodes * self.node_cost()
    }

    pub fn work_at(&self, bound: usize) -> f64 {
        let growth = if self.meeting.is_some() { BOTH_ENDS_GROWTH } else { ONE_END_GROWTH };
        self.work() * growth.powf((bound as f64 - self.bound as f64) / 2.0)
    }
}

impl Meeting {
    /// The one with this `floor` for the search `from` an end, and its nodes, of which a thread
    /// has a `share`. `None` if the filter does not fit in `room`.
    pub fn priced(
        surveys: &Both<Survey>,
        from: End,
        floor: i32,
        share: f64,
        room: u64,
    ) -> Option<(Self, f64)> {
        let mut floors = Both([surveys[from].spare() + 1 - floor; 2]);
        floors[from] = floor;
        let (noted, branching) =
            (surveys[from.other()].expanded(floors[from.other()]), surveys[from].branching);
        let Sizing { bytes, false_claims } = Sizing::new(noted, room)?;
        // A false claim has its move made again, and then its children, which may be claimed too.
        let strays = (branching - 1.0) * false_claims / (1.0 - branching * false_claims).max(0.01);
        let meeting = surveys[from].expanded(floor) * (branching + strays * (branching + 1.0));
        Some((Self { floors, filter_bytes: bytes }, noted * branching + meeting * share))
    }
}
