//! The tables that a solver has open, and when to get stronger ones.
//!
//! Stronger tables are fetched once searching has cost about as much as fetching them would. No
//! workload then takes more than about twice the time of the best choice in hindsight.

use std::sync::{Arc, Mutex, OnceLock, TryLockError};
use std::time::Duration;

use crate::control::{Control, Stopped};
use crate::pool::{Pool, lock};
use crate::tables::{Complete, Kind, Licence, Part, Plan, Store, Supply, Tables, UNASKED_BYTES};

/// Work is counted in nodes, so that a run on one thread makes the same choices each time.
pub(super) const NODES_PER_SECOND: f64 = 4e7;
/// Until this many nodes are spent, even looking for tables costs too much.
const NODES_BEFORE_LOOKING: u64 = 20_000;

pub(super) struct Shelf {
    store: Store,
    pool: Pool,
    entries: Mutex<Vec<Entry>>,
    complete: Mutex<Vec<(Kind, Arc<OnceLock<Complete>>)>>,
    /// Held while fetching tables, which takes every thread.
    fetching: Mutex<()>,
}

struct Entry {
    kind: Kind,
    nodes_spent: u64,
    open: Option<Open>,
    /// The rungs above the open tables that may still fit in memory. `None` until first needed.
    ladder: Option<Vec<Rung>>,
}

struct Open {
    tables: Arc<Tables>,
    bytes: u64,
}

#[derive(Clone)]
struct Rung {
    plan: Arc<dyn Plan>,
    /// Thread-seconds to build the parts that are not cached.
    build_seconds: f64,
    /// Whether it turned out too large to build unasked.
    large: bool,
}

/// What a search is about to do, and may do.
#[derive(Clone, Copy)]
pub(super) struct Need {
    pub expected_nodes: u64,
    /// Whether the caller asked for a proof, which allows large tables.
    pub proof: bool,
    /// Whether the caller asked for tables, however easy the board.
    pub insists: bool,
}

pub(super) struct Grant {
    pub tables: Option<Arc<Tables>>,
    /// After this many more nodes, stronger tables are due.
    pub nodes_allowed: u64,
}

impl Rung {
    fn nodes(&self) -> u64 {
        ((self.build_seconds + self.plan.open_seconds()) * NODES_PER_SECOND) as u64
    }
}

impl Shelf {
    pub fn new(store: Store, pool: Pool) -> Self {
        Self {
            store,
            pool,
            entries: Mutex::default(),
            complete: Mutex::default(),
            fetching: Mutex::default(),
        }
    }

    /// The cell holds the table.
    pub fn complete(&self, kind: Kind) -> Arc<OnceLock<Complete>> {
        let mut known = lock(&self.complete);
        let index = known.iter().position(|(known, _)| *known == kind).unwrap_or_else(|| {
            known.push((kind, Arc::default()));
            known.len() - 1
        });
        known[index].1.clone()
    }

    pub fn bytes_open(&self) -> u64 {
        lock(&self.entries).iter().flat_map(|entry| &entry.open).map(|open| open.bytes).sum()
    }

    pub fn charge(&self, kind: Kind, nodes: u64) {
        self.with_entry(kind, |entry| entry.nodes_spent += nodes);
    }

    /// The tables to search with now. `control.memory` is the limit for all tables.
    pub fn grant(&self, kind: Kind, need: Need, control: &Control) -> Result<Grant, Stopped> {
        let mut turn = None;
        loop {
            let (grant, due) = self.with_entry(kind, |entry| self.decide(entry, need, control));
            match (due, &turn) {
                (None, _) => return Ok(grant),
                // Whoever had the turn before may have fetched these very tables: decide again.
                (Some(_), None) => turn = Some(self.wait_for_turn(control)?),
                (Some(rung), Some(_)) => self.fetch(kind, &rung, need.proof, control)?,
            }
        }
    }

    /// Opens the strongest tables that fit, building what is missing. Returns their names.
    pub fn build_best(&self, kind: Kind, control: &Control) -> Result<Vec<String>, Stopped> {
        let _turn = self.wait_for_turn(control)?;
        let fits = |plan: &dyn Plan| {
            let (bytes, building) = plan.bytes();
            bytes + building <= usable(control.memory)
        };
        let plan = kind.ladder().into_iter().rev().find(|plan| fits(&**plan));
        let plan = plan.ok_or(Stopped::MemoryLimit)?;
        plan.open(&Supply { store: &self.store, licence: Licence::BuildAny, control })?;
        self.with_entry(kind, |entry| (entry.open, entry.ladder) = (None, None));
        Ok(plan.parts().into_iter().map(|part| part.name).collect())
    }

    fn with_entry<R>(&self, kind: Kind, work: impl FnOnce(&mut Entry) -> R) -> R {
        let mut entries = lock(&self.entries);
        let index = entries.iter().position(|entry| entry.kind == kind).unwrap_or_else(|| {
            entries.push(Entry { kind, nodes_spent: 0, open: None, ladder: None });
            entries.len() - 1
        });
        work(&mut entries[index])
    }

    fn build_seconds(&self, plan: &dyn Plan) -> f64 {
        let missing = plan.parts().into_iter().filter(|part| !self.store.holds(&part.name));
        missing.map(|Part { build_seconds, .. }| build_seconds).sum()
    }

    /// What there is now, and the rung to fetch first if one is due.
    fn decide(&self, entry: &mut Entry, need: Need, control: &Control) -> (Grant, Option<Rung>) {
        let tables = entry.open.as_ref().map(|open| open.tables.clone());
        let spent = entry.nodes_spent;
        let must_fetch = need.insists && tables.is_none();
        if entry.ladder.is_none() && !must_fetch && spent < NODES_BEFORE_LOOKING {
            return (Grant { tables, nodes_allowed: NODES_BEFORE_LOOKING - spent }, None);
        }
        let ladder = entry.ladder.get_or_insert_with(|| {
            let rung = |plan: Box<dyn Plan>| Rung {
                build_seconds: self.build_seconds(&*plan),
                plan: plan.into(),
                large: false,
            };
            entry.kind.ladder().into_iter().map(rung).collect()
        });
        let seconds_left = control.seconds_left();
        let in_reach = ladder.iter().filter(|rung| {
            let seconds =
                rung.build_seconds / self.pool.threads() as f64 + rung.plan.open_seconds();
            (must_fetch || 2.0 * seconds < seconds_left) && (need.proof || !rung.large)
        });
        let worth = spent.saturating_add(need.expected_nodes);
        let cached = |rung: &&Rung| must_fetch && rung.build_seconds == 0.0;
        let due = in_reach.clone().rfind(|rung| rung.nodes() <= worth || cached(rung));
        let due = due.or(in_reach.clone().next().filter(|_| must_fetch));
        let next_due = in_reach.map(Rung::nodes).min().unwrap_or(u64::MAX);
        (Grant { tables, nodes_allowed: next_due.saturating_sub(spent) }, due.cloned())
    }

    fn wait_for_turn(&self, control: &Control) -> Result<std::sync::MutexGuard<'_, ()>, Stopped> {
        loop {
            match self.fetching.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
                Err(TryLockError::WouldBlock) => control.check()?,
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    /// Opens `rung`, or changes the ladder so that it is no longer due. Only the holder of the
    /// turn changes a ladder once it exists.
    fn fetch(
        &self,
        kind: Kind,
        rung: &Rung,
        proof: bool,
        control: &Control,
    ) -> Result<(), Stopped> {
        let (bytes, building) = rung.plan.bytes();
        let cached = rung.build_seconds == 0.0;
        let large = !cached && !proof && bytes > UNASKED_BYTES;
        let (licence, peak) = match (cached, proof) {
            (true, _) => (Licence::LoadOnly, bytes),
            (false, true) => (Licence::BuildAny, bytes + building),
            (false, false) => (Licence::BuildSmall, bytes + building),
        };
        let opened = match usable(control.memory).checked_sub(peak) {
            None => Err(Stopped::MemoryLimit),
            Some(_) if large => Err(Stopped::Finished),
            Some(spare) => {
                self.make_room(kind, spare);
                let control = &Control { pool: self.pool, ..*control };
                rung.plan.open(&Supply { store: &self.store, licence, control })
            }
        };
        self.with_entry(kind, |entry| {
            let ladder = entry.ladder.as_mut().expect("the rung came from this ladder");
            let index = ladder.iter().position(|known| Arc::ptr_eq(&known.plan, &rung.plan));
            let index = index.expect("the rung came from this ladder");
            match opened {
                Ok(tables) => {
                    entry.open = Some(Open { tables: Arc::new(tables), bytes });
                    ladder.drain(..=index);
                }
                Err(Stopped::MemoryLimit) => drop(ladder.remove(index)),
                Err(Stopped::Finished) if large => ladder[index].large = true,
                // A cached part was unusable.
                Err(Stopped::Finished) => {
                    let parts = rung.plan.parts();
                    let seconds = self.build_seconds(&*rung.plan);
                    ladder[index].build_seconds = seconds.max(parts[parts.len() - 1].build_seconds);
                }
                Err(stopped) => {
                    ladder[index].build_seconds = self.build_seconds(&*rung.plan);
                    return Err(stopped);
                }
            }
            Ok(())
        })
    }

    /// Closes tables until at most `spare` bytes are open.
    fn make_room(&self, kind: Kind, spare: u64) {
        while self.bytes_open() > spare {
            let mut entries = lock(&self.entries);
            if let Some(entry) = entries.iter_mut().find(|entry| entry.open.is_some()) {
                entry.open = None;
                if entry.kind != kind {
                    (entry.ladder, entry.nodes_spent) = (None, 0);
                }
            }
        }
    }
}

/// Leaves room for the program itself and its searches.
fn usable(memory: u64) -> u64 {
    memory - (memory / 4).min(32 << 20)
}
