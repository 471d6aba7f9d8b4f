//! The tables that a solver has open.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, TryLockError};
use std::time::Duration;

use super::complete::Complete;
use super::damage::Damage;
use super::kind::{Kind, Plan, Strength, Tables};
use super::policy::{self, Demand, Means, Price, Upgrade};
use super::projection::stock::{self, Stock};
use super::source::{Cost, Fetch, FetchError, Missing, Source};
use crate::board::{Metric, Sorting};
use crate::control::{Control, Stopped};
use crate::pool::{Pool, lock};

const RETRY_EVERY: Duration = Duration::from_micros(200);
/// Damage that is found this many times more often than there are tables points to bad memory or a
/// file that cannot be deleted, and the search goes on without that strength.
const MOST_DAMAGES: usize = 3;
/// Left to the program and its searches: this part of the memory, and at most this many bytes.
const HEADROOM: (u64, u64) = (4, 32 << 20);

/// Threads that want a table which another is building wait on this, and not on the whole list.
type CompleteSlot = OnceLock<Arc<Complete>>;

pub(crate) struct Library {
    source: Source,
    pool: Pool,
    /// Never held while planning or fetching.
    entries: Mutex<Vec<Entry>>,
    complete: Mutex<Vec<(Kind, Arc<CompleteSlot>)>>,
    /// Only the latest wide goal keeps its tables, since there is no end of such goals.
    stock: Mutex<Option<Arc<Stock>>>,
    /// Held while fetching tables, which takes every thread.
    turn: Mutex<()>,
}

struct Entry {
    kind: Kind,
    nodes_spent: u64,
    /// Weakest first. None is ever dropped, so there is always a way back to weaker tables.
    rungs: Vec<Rung>,
    open: Option<(usize, Arc<Tables>)>,
}

struct Rung {
    strength: Strength,
    planned: Option<Arc<(Plan, Cost)>>,
    price: Price,
    damages: usize,
    /// Whether it failed for want of memory, or for damage too often.
    is_barred: bool,
}

impl Rung {
    fn note_damage(&mut self) {
        self.damages += 1;
        let parts = self.planned.as_ref().map_or(0, |planned| planned.1.parts.len());
        self.is_barred |= self.damages >= parts + MOST_DAMAGES;
    }
}

impl Entry {
    fn new(kind: Kind) -> Self {
        let rung = |strength: Strength| Rung {
            price: Price { open_seconds: strength.planning_seconds(), ..Price::default() },
            strength,
            planned: None,
            damages: 0,
            is_barred: false,
        };
        let rungs = kind.strengths().into_iter().map(rung).collect();
        Self { kind, nodes_spent: 0, rungs, open: None }
    }

    fn open_cost(&self) -> Option<&Cost> {
        Some(&self.rungs[self.open.as_ref()?.0].planned.as_ref()?.1)
    }
}

impl Library {
    pub fn new(source: Source, pool: Pool) -> Self {
        let (entries, complete, stock, turn) = Default::default();
        Self { source, pool, entries, complete, stock, turn }
    }

    /// The complete table of a small kind, if it is there or `may_build`.
    pub fn complete(&self, kind: Kind, may_build: bool) -> Option<Arc<Complete>> {
        let cell = {
            let mut known = lock(&self.complete);
            let index = known.iter().position(|(known, _)| *known == kind).unwrap_or_else(|| {
                known.push((kind, Arc::default()));
                known.len() - 1
            });
            known[index].1.clone()
        };
        let build = || Arc::new(Complete::build(kind.size, kind.blank_home, kind.metric));
        if may_build { Some(cell.get_or_init(build).clone()) } else { cell.get().cloned() }
    }

    pub fn stock(&self, goal: &Sorting, metric: Metric) -> Arc<Stock> {
        let mut latest = lock(&self.stock);
        latest.take_if(|stock| !stock.serves(goal, metric));
        latest.get_or_insert_with(|| Arc::new(Stock::new(goal, metric))).clone()
    }

    /// Does [`look`](Self::look) for a wide goal.
    pub fn look_in(
        &self,
        stock: &Stock,
        demand: Demand,
        control: &Control,
    ) -> (stock::Tables, Upgrade) {
        let bytes = usable(control.memory.saturating_sub(self.bytes_open()));
        let means = Means { seconds: control.seconds_left(), threads: self.pool.threads(), bytes };
        stock.look(demand, means, &self.source)
    }

    /// Does [`tables`](Self::tables) for a wide goal.
    pub fn tables_in(
        &self,
        stock: &Stock,
        demand: Demand,
        control: &Control,
    ) -> Result<(stock::Tables, Upgrade), Stopped> {
        let missing = if demand.is_for_proof { Missing::Build } else { Missing::BuildUnasked };
        let mut turn = None;
        loop {
            let (tables, upgrade) = self.look_in(stock, demand, control);
            let Some(strength) = upgrade.due else { return Ok((tables, upgrade)) };
            let control = &Control { pool: self.pool, ..self.spare(control) };
            match turn {
                None => turn = Some(self.wait_for_turn(control)?),
                Some(_) => {
                    stock.open(strength, &Fetch { source: &self.source, missing, control })?
                }
            }
        }
    }

    fn bytes_open(&self) -> u64 {
        let wide = lock(&self.stock).as_ref().map_or(0, |stock| stock.bytes_open());
        let entries = lock(&self.entries);
        let costs = || entries.iter().filter_map(Entry::open_cost);
        // Asked for each board of a batch, which mostly has one kind.
        wide + if costs().count() > 1 {
            bytes_of(costs())
        } else {
            costs().map(Cost::open_bytes).sum()
        }
    }

    /// `control` with the memory that the open tables leave to a search.
    pub fn spare<'a>(&self, control: &Control<'a>) -> Control<'a> {
        Control { memory: usable(control.memory.saturating_sub(self.bytes_open())), ..*control }
    }

    /// Counts work toward stronger tables.
    pub fn charge(&self, kind: Kind, nodes: u64) {
        self.with_entry(kind, |entry| entry.nodes_spent += nodes);
    }

    /// The tables that are open, and the way to stronger ones. `control.memory` is the limit for
    /// all tables.
    pub fn look(
        &self,
        kind: Kind,
        demand: Demand,
        control: &Control,
    ) -> (Option<Arc<Tables>>, Upgrade) {
        let (seconds, threads) = (control.seconds_left(), self.pool.threads());
        let means = Means { seconds, threads, bytes: usable(control.memory) };
        self.with_entry(kind, |entry| {
            let prices = entry.rungs.iter().map(|rung| match rung.is_barred {
                true => Price { peak_bytes: u64::MAX, ..rung.price },
                false => rung.price,
            });
            let (open, tables) = entry.open.clone().unzip();
            (tables, policy::decide(prices, open, entry.nodes_spent, demand, means))
        })
    }

    /// Does [`look`](Self::look) once any tables that are due have been fetched.
    pub fn tables(
        &self,
        kind: Kind,
        demand: Demand,
        before_fetching: impl Fn(),
        control: &Control,
    ) -> Result<(Option<Arc<Tables>>, Upgrade), Stopped> {
        let mut turn = None;
        loop {
            let (tables, upgrade) = self.look(kind, demand, control);
            let Some(rung) = upgrade.due else { return Ok((tables, upgrade)) };
            drop(tables);
            match turn {
                // Whoever had the turn before may have fetched these very tables: look again.
                None => turn = Some(self.wait_for_turn(control)?),
                Some(_) => {
                    self.advance(kind, rung, demand.is_for_proof, &before_fetching, control)?
                }
            }
        }
    }

    /// Stores the strongest tables that fit. Returns their names.
    pub fn build_best(&self, kind: Kind, control: &Control) -> Result<Vec<String>, Stopped> {
        let _turn = self.wait_for_turn(control)?;
        for rung in (0..kind.strengths().len()).rev() {
            let planned = self.plan(kind, rung, control)?;
            let cost = &planned.1;
            if cost.open_bytes() + cost.building_bytes <= usable(control.memory) {
                // An attempt that comes upon a damaged part only discards it.
                for _ in 0..MOST_DAMAGES {
                    self.open(kind, rung, &planned, Missing::Build, control)?;
                    if self.with_entry(kind, |entry| {
                        entry.open.as_ref().is_some_and(|open| open.0 == rung)
                    }) {
                        break;
                    }
                }
                return Ok(cost.parts.iter().map(|part| part.name.clone()).collect());
            }
        }
        Err(Stopped::MemoryLimit)
    }

    /// Closes `tables`, and sees to it that the damaged ones are built anew.
    pub fn discard(&self, kind: Kind, tables: &Arc<Tables>, damage: &Damage, control: &Control) {
        let planned = self.with_entry(kind, |entry| {
            // Another search may have come upon the same damage first.
            let (rung, _) = entry.open.take_if(|(_, open)| Arc::ptr_eq(open, tables))?;
            let rung = &mut entry.rungs[rung];
            rung.note_damage();
            rung.planned.clone()
        });
        for part in planned.iter().flat_map(|planned| &planned.1.parts) {
            if damage.table.as_ref().is_none_or(|name| *name == part.name) {
                self.source.discard(&part.name, "it does not lead to the goal", control);
            }
        }
        self.reprice();
    }

    fn with_entry<R>(&self, kind: Kind, work: impl FnOnce(&mut Entry) -> R) -> R {
        let mut entries = lock(&self.entries);
        let index = entries.iter().position(|entry| entry.kind == kind).unwrap_or_else(|| {
            entries.push(Entry::new(kind));
            entries.len() - 1
        });
        work(&mut entries[index])
    }

    fn wait_for_turn(&self, control: &Control) -> Result<MutexGuard<'_, ()>, Stopped> {
        loop {
            match self.turn.try_lock() {
                Ok(turn) => return Ok(turn),
                Err(TryLockError::Poisoned(turn)) => return Ok(turn.into_inner()),
                Err(TryLockError::WouldBlock) => control.check()?,
            }
            std::thread::sleep(RETRY_EVERY);
        }
    }

    /// Takes the next step toward a rung: it is then planned, open, dearer or barred.
    fn advance(
        &self,
        kind: Kind,
        rung: usize,
        is_for_proof: bool,
        before_fetching: &dyn Fn(),
        control: &Control,
    ) -> Result<(), Stopped> {
        let (planned, price) = self
            .with_entry(kind, |entry| (entry.rungs[rung].planned.clone(), entry.rungs[rung].price));
        let Some(planned) = planned else { return self.plan(kind, rung, control).map(drop) };
        before_fetching();
        let missing = match (price.build_seconds == 0.0, is_for_proof) {
            (true, _) => Missing::GiveUp,
            (false, true) => Missing::Build,
            (false, false) => Missing::BuildUnasked,
        };
        match self.open(kind, rung, &planned, missing, control) {
            Err(Stopped::MemoryLimit) => {
                self.with_entry(kind, |entry| entry.rungs[rung].is_barred = true);
                Ok(())
            }
            opened => opened,
        }
    }

    fn plan(
        &self,
        kind: Kind,
        rung: usize,
        control: &Control,
    ) -> Result<Arc<(Plan, Cost)>, Stopped> {
        let plan =
            self.with_entry(kind, |entry| entry.rungs[rung].strength.clone()).plan(control)?;
        let cost = plan.cost();
        let (price, planned) = (self.price(&cost), Arc::new((plan, cost)));
        self.with_entry(kind, |entry| {
            (entry.rungs[rung].planned, entry.rungs[rung].price) = (Some(planned.clone()), price);
        });
        Ok(planned)
    }

    fn open(
        &self,
        kind: Kind,
        rung: usize,
        (plan, cost): &(Plan, Cost),
        missing: Missing,
        control: &Control,
    ) -> Result<(), Stopped> {
        let building = if missing == Missing::GiveUp { 0 } else { cost.building_bytes };
        self.make_room(kind, cost, usable(control.memory).saturating_sub(building));
        let control = &Control { pool: self.pool, ..*control };
        let opened = plan.open(&Fetch { source: &self.source, missing, control });
        let opened = opened.map(|tables| {
            self.with_entry(kind, |entry| entry.open.replace((rung, Arc::new(tables))))
        });
        // The weaker tables go before the prices are set, or they would count as at hand.
        let opened = opened.map(drop);
        self.reprice();
        match opened {
            Ok(()) => Ok(()),
            Err(FetchError::Stopped(stopped)) => Err(stopped),
            Err(FetchError::NotStored) => {
                // A part that is there but cannot be read must not look free again.
                let least =
                    cost.parts.iter().map(|part| part.build_seconds).fold(f64::MAX, f64::min);
                self.with_entry(kind, |entry| {
                    let rung = &mut entry.rungs[rung];
                    rung.price.build_seconds = rung.price.build_seconds.max(least);
                    if missing != Missing::GiveUp {
                        rung.note_damage();
                    }
                });
                Ok(())
            }
        }
    }

    fn price(&self, cost: &Cost) -> Price {
        let missing = cost.parts.iter().filter(|part| !self.source.holds(&part.name));
        let build_seconds = missing.fold(0.0, |seconds, part| seconds + part.build_seconds);
        let building = if build_seconds > 0.0 { cost.building_bytes } else { 0 };
        let (open_seconds, open_bytes) = (cost.open_seconds, cost.open_bytes());
        Price { build_seconds, open_seconds, open_bytes, peak_bytes: open_bytes + building }
    }

    /// Plans share parts, so any fetch may change any price.
    fn reprice(&self) {
        let mut known = Vec::new();
        for entry in lock(&self.entries).iter() {
            let rungs = entry.rungs.iter().enumerate();
            known.extend(
                rungs.filter_map(|(at, rung)| Some((entry.kind, at, rung.planned.clone()?))),
            );
        }
        for (kind, rung, planned) in known {
            let price = self.price(&planned.1);
            self.with_entry(kind, |entry| entry.rungs[rung].price = price);
        }
    }

    /// Closes tables until the rest and `wanted` fit in `bytes`. Those of `kind` go last.
    fn make_room(&self, kind: Kind, wanted: &Cost, bytes: u64) {
        let mut entries = lock(&self.entries);
        while bytes_of(entries.iter().filter_map(Entry::open_cost).chain([wanted])) > bytes {
            let open = entries.iter_mut().filter(|entry| entry.open.is_some());
            let Some(entry) = open.min_by_key(|entry| entry.kind == kind) else { return };
            entry.open = None;
            // Two kinds that do not fit together must each earn their way back in.
            if entry.kind != kind {
                entry.nodes_spent = 0;
            }
        }
    }
}

/// A part that several plans have counts once.
fn bytes_of<'a>(costs: impl Iterator<Item = &'a Cost>) -> u64 {
    let (mut parts, mut indices) = (HashMap::new(), 0);
    for cost in costs {
        parts.extend(cost.parts.iter().map(|part| (&part.name, part.bytes.unwrap_or(0))));
        indices += cost.index_bytes;
    }
    indices + parts.values().sum::<u64>()
}

fn usable(memory: u64) -> u64 {
    memory - (memory / HEADROOM.0).min(HEADROOM.1)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Size;
    use crate::control::{Cancel, Event};

    const PROOF: Demand = Demand { expected_nodes: 0, is_for_proof: true, insists: false };

    fn kind(rows: usize, cols: usize) -> Kind {
        Kind { size: Size::of(rows, cols), blank_home: rows * cols - 1, metric: Metric::Single }
    }

    fn open_rung(library: &Library, kind: Kind) -> Option<usize> {
        library.with_entry(kind, |entry| Some(entry.open.as_ref()?.0))
    }

    /// The least memory in which a rung can be built.
    fn memory_for(kind: Kind, rung: usize) -> u64 {
        let cost = kind.strengths()[rung].plan(&Control::unlimited()).unwrap().cost();
        (cost.open_bytes() + cost.building_bytes).div_ceil(3) * 4
    }

    #[test]
    fn tables_make_room_for_those_of_another_size() {
        let (library, kinds) =
            (Library::new(Source::default(), Pool::new(1)), [kind(4, 3), kind(6, 2)]);
        let memory = memory_for(kinds[0], 0).max(memory_for(kinds[1], 0));
        let control = Control { memory, ..Control::unlimited() };
        for turn in [0, 1, 0] {
            library
                .tables(kinds[turn], Demand { insists: true, ..PROOF }, || (), &control)
                .unwrap();
            assert!(library.bytes_open() <= memory);
            assert_eq!(open_rung(&library, kinds[turn]), Some(0));
            assert_eq!(open_rung(&library, kinds[1 - turn]), None);
        }
    }

    #[test]
    fn a_cancelled_upgrade_leaves_the_way_back_to_weaker_tables() {
        let (library, kind) = (Library::new(Source::default(), Pool::new(1)), kind(4, 3));
        let tight = Control { memory: memory_for(kind, 1), ..Control::unlimited() };
        library.tables(kind, Demand { insists: true, ..PROOF }, || (), &tight).unwrap();
        let cancel = Cancel::new();
        let flag = cancel.clone();
        let observer = move |event: Event| {
            if let Event::Building { .. } = event {
                flag.cancel();
            }
        };
        let cancelled = Control { cancel: Some(&cancel), observer: Some(&observer), ..tight };
        let upgrade =
            library.tables(kind, Demand { expected_nodes: u64::MAX, ..PROOF }, || (), &cancelled);
        assert_eq!((upgrade.err(), open_rung(&library, kind)), (Some(Stopped::Interrupted), None));

        let weakest = library.with_entry(kind, |entry| entry.rungs[0].price);
        let seconds = weakest.build_seconds + weakest.open_seconds;
        library.charge(kind, (1.01 * seconds * policy::NODES_PER_SECOND) as u64);
        library
            .tables(kind, PROOF, || (), &Control { memory: memory_for(kind, 0), ..tight })
            .unwrap();
        assert_eq!(open_rung(&library, kind), Some(0));
    }

    #[test]
    fn planning_obeys_the_limits() {
        let late = Control::unlimited().within(0.0);
        let catalogue = kind(5, 5).strengths().pop().unwrap();
        assert_eq!(catalogue.plan(&late).err(), Some(Stopped::TimeLimit));
    }
}
