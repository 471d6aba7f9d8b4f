//! How a long iteration is to be searched, and what that costs.

use super::survey::Survey;
use super::view::Team;
use crate::exact::filter::Sizing;
use crate::exact::grid::{Both, End};

/// How many times more nodes a search has for one more spare, which is also how an iteration grows.
pub(super) const ONE_END_GROWTH: f64 = 6.0;
pub(super) const BOTH_ENDS_GROWTH: f64 = 5.0;

/// The time of a node beside one of the usual search, as a base and what each view adds. From both
/// ends, the filter and the bookkeeping add to the base.
const ONE_END_COST: (f64, f64) = (0.6, 0.2);
const BOTH_ENDS_COST: (f64, f64) = (1.3, 0.22);
/// Past this many gauges a node has twice the size, and a batch outgrows the fastest cache.
pub(super) const SMALL_NODE_GROUPS: usize = 16;
const LARGE_NODE_COST: f64 = 0.7;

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

/// Of a team with so many views toward each end, each of so many `groups`. Views count for the
/// part `weight` of their cost.
pub(super) fn node_cost([start, goal]: [usize; 2], groups: usize, weight: f64) -> f64 {
    let (base, per_view) = if start.min(goal) > 0 { BOTH_ENDS_COST } else { ONE_END_COST };
    let size = if (start + goal) * groups > SMALL_NODE_GROUPS { LARGE_NODE_COST } else { 0.0 };
    base + size + weight * per_view * (start + goal) as f64
}

impl Plan {
    pub fn node_cost(&self) -> f64 {
        let groups = self.team[self.from.other()][0].len();
        node_cost(End::BOTH.map(|to| self.team[to].len()), groups, 1.0)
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
