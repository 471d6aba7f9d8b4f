//! The tables for one purpose, from the weakest to the strongest, and the work that earns them.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock};

use super::complete::Complete;
use super::policy::{self, Demand, Means, Price, Upgrade};
use super::purpose::{Purpose, Strength, TablePlan, Tables};
use super::source::Cost;
use crate::pool::lock;

/// Damage that is found this many times more often than there are tables points to bad memory or a
/// file that cannot be deleted, and the search goes on without that strength.
pub(super) const MOST_DAMAGES: usize = 3;
/// Work toward a goal of the caller's own counts so many times: one that is worth stating is most
/// often used again.
const GENERAL_EAGERNESS: u64 = 10;

pub(crate) struct Series {
    pub purpose: Purpose,
    pub strengths: Vec<Strength>,
    complete: OnceLock<Arc<Complete>>,
    /// Never held while planning or fetching.
    state: Mutex<State>,
}

pub(super) struct State {
    pub work: u64,
    /// One for each strength, so there is always a way back to weaker tables.
    pub tiers: Vec<Tier>,
    pub open: Option<Open>,
}

pub(super) struct Tier {
    pub planned: Option<Arc<Planned>>,
    pub price: Price,
    damages: usize,
    /// Whether it failed for want of memory, or for damage too often.
    pub is_barred: bool,
}

pub(crate) struct Planned {
    pub plan: TablePlan,
    pub cost: Cost,
}

#[derive(Clone)]
pub(crate) struct Open {
    pub tier: usize,
    pub planned: Arc<Planned>,
    pub tables: Arc<Tables>,
    pub is_hashed: bool,
}

impl Tier {
    pub fn note_damage(&mut self) {
        self.damages += 1;
        let parts = self.planned.as_ref().map_or(0, |planned| planned.cost.parts.len());
        self.is_barred |= self.damages >= parts + MOST_DAMAGES;
    }
}

impl Series {
    pub(super) fn new(purpose: Purpose) -> Self {
        let tier = |strength: &Strength| Tier {
            price: Price { open_seconds: strength.planning_seconds(), ..Price::default() },
            planned: None,
            damages: 0,
            is_barred: false,
        };
        let strengths = purpose.strengths();
        let state = State { work: 0, tiers: strengths.iter().map(tier).collect(), open: None };
        Self { purpose, strengths, complete: OnceLock::new(), state: state.into() }
    }

    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// The distance of every board of a small classic puzzle, if it is there or `may_build`.
    pub fn complete(&self, may_build: bool) -> Option<&Arc<Complete>> {
        let Purpose::Classic(geometry) = self.purpose else { return None };
        let build =
            || Arc::new(Complete::build(geometry.size, geometry.blank_home, geometry.metric));
        if may_build { Some(self.complete.get_or_init(build)) } else { self.complete.get() }
    }

    fn eagerness(&self) -> u64 {
        if matches!(self.purpose, Purpose::General(..)) { GENERAL_EAGERNESS } else { 1 }
    }

    /// Counts work toward stronger tables.
    pub fn charge(&self, work: u64) {
        self.state().work += work * self.eagerness();
    }

    /// The tables that are open, and the way to stronger ones.
    pub(super) fn look(&self, demand: Demand, means: Means) -> (Option<Arc<Tables>>, Upgrade) {
        let state = self.state();
        let prices = state.tiers.iter().map(|tier| match tier.is_barred {
            true => Price { peak_bytes: u64::MAX, ..tier.price },
            false => tier.price,
        });
        let (open, tables) = state.open.as_ref().map(|it| (it.tier, it.tables.clone())).unzip();
        let expected_nodes = demand.expected_nodes.saturating_mul(self.eagerness());
        let mut upgrade =
            policy::decide(prices, open, state.work, Demand { expected_nodes, ..demand }, means);
        upgrade.nodes_until_due = upgrade.nodes_until_due.div_ceil(self.eagerness());
        (tables, upgrade)
    }

    /// The open tables, if it is time to hash them. Projections have no other check, whereas damage
    /// to the others often shows in use.
    pub fn due_for_hashing(&self, demand: Demand, is_batch: bool) -> Option<Open> {
        let state = self.state();
        let open = state.open.as_ref().filter(|open| !open.is_hashed)?;
        let work = state.work.saturating_add(demand.expected_nodes);
        let is_due = is_batch
            || matches!(self.purpose, Purpose::General(..))
            || policy::is_hashing_due(open.planned.cost.open_bytes(), work);
        is_due.then(|| open.clone())
    }
}
