//! The tables that a solver has open, within its memory.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, TryLockError};
use std::time::Duration;

use super::damage::Damage;
use super::policy::{Demand, Means, Price, Upgrade};
use super::purpose::{Geometry, Purpose, Strength, Tables};
use super::series::{MOST_DAMAGES, Open, Planned, Series};
use super::source::{Cost, Fetch, FetchError, Missing, Source};
use crate::control::{Control, Stopped};
use crate::pool::{Pool, lock};
use crate::puzzle::{Metric, Puzzle};

const RETRY_EVERY: Duration = Duration::from_micros(200);
/// Left to the program and its searches: this part of the memory, and at most this many bytes.
const HEADROOM: (u64, u64) = (4, 64 << 20);

pub(crate) struct Store {
    source: Source,
    pool: Pool,
    series: Mutex<Vec<Arc<Series>>>,
    /// Held while fetching tables, which takes every thread.
    turn: Mutex<()>,
    bytes_open: AtomicU64,
    discards: AtomicU64,
    serves_batches: AtomicBool,
}

impl Store {
    pub fn new(source: Source, pool: Pool) -> Self {
        let (series, turn, bytes_open, discards, serves_batches) = Default::default();
        Self { source, pool, series, turn, bytes_open, discards, serves_batches }
    }

    pub fn classic(&self, geometry: Geometry) -> Arc<Series> {
        let serves = |it: &Purpose| matches!(it, Purpose::Classic(known) if *known == geometry);
        self.series_for(serves, || Purpose::Classic(geometry))
    }

    pub fn general(&self, goal: &Puzzle, metric: Metric) -> Arc<Series> {
        let serves = |it: &Purpose| matches!(it, Purpose::General(known, counted) if *counted == metric && known.has_goal_of(goal));
        self.series_for(serves, || Purpose::General(goal.clone(), metric))
    }

    fn series_for(
        &self,
        serves: impl Fn(&Purpose) -> bool,
        purpose: impl FnOnce() -> Purpose,
    ) -> Arc<Series> {
        let mut all = lock(&self.series);
        if let Some(known) = all.iter().find(|series| serves(&series.purpose)) {
            return known.clone();
        }
        let new = Arc::new(Series::new(purpose()));
        // There is no end of general goals, so only the latest and those in use keep their tables.
        let is_general = |series: &Series| matches!(series.purpose, Purpose::General(..));
        all.retain(|old| !(is_general(&new) && is_general(old)) || Arc::strong_count(old) > 1);
        all.push(new.clone());
        drop(all);
        self.recount();
        new
    }

    /// `control` with the memory that the open tables leave to a search.
    pub fn spare<'a>(&self, control: &Control<'a>) -> Control<'a> {
        let open = self.bytes_open.load(Ordering::Relaxed);
        Control { memory: usable(control.memory.saturating_sub(open)), ..*control }
    }

    /// How often tables that were open have proven damaged. A bound holds only while this stays.
    pub fn discards(&self) -> u64 {
        self.discards.load(Ordering::SeqCst)
    }

    /// From now on, tables of any size are hashed before they are used.
    pub fn expect_batches(&self) {
        self.serves_batches.store(true, Ordering::Relaxed);
    }

    /// The tables that are open, and the way to stronger ones. `control.memory` is the limit for
    /// all tables.
    pub fn look(
        &self,
        series: &Series,
        demand: Demand,
        control: &Control,
    ) -> (Option<Arc<Tables>>, Upgrade) {
        let (seconds, threads) = (control.seconds_left(), self.pool.threads());
        series.look(demand, Means { seconds, threads, bytes: usable(control.memory) })
    }

    /// Does [`look`](Self::look) once any tables that are due have been fetched, and hashed.
    pub fn tables(
        &self,
        series: &Series,
        demand: Demand,
        before_fetching: impl Fn(),
        control: &Control,
    ) -> Result<(Option<Arc<Tables>>, Upgrade), Stopped> {
        let mut turn = None;
        loop {
            let (tables, upgrade) = self.look(series, demand, control);
            let Some(tier) = upgrade.due else {
                match series.due_for_hashing(demand, self.serves_batches.load(Ordering::Relaxed)) {
                    Some(open) => self.hash(series, &open, control)?,
                    None => return Ok((tables, upgrade)),
                }
                continue;
            };
            drop(tables);
            match turn {
                // Whoever had the turn before may have fetched these very tables: look again.
                None => turn = Some(self.wait_for_turn(control)?),
                Some(_) => {
                    self.advance(series, tier, demand.is_for_proof, &before_fetching, control)?
                }
            }
        }
    }

    /// Stores the strongest tables that fit. Returns their names.
    pub fn build_best(&self, series: &Series, control: &Control) -> Result<Vec<String>, Stopped> {
        let _turn = self.wait_for_turn(control)?;
        for tier in (0..series.strengths.len()).rev() {
            let planned = self.plan(series, tier, control)?;
            let cost = &planned.cost;
            if cost.open_bytes() + cost.building_bytes <= usable(control.memory) {
                // An attempt that comes upon a damaged part only discards it.
                for _ in 0..MOST_DAMAGES {
                    self.open(series, tier, &planned, Missing::Build, control)?;
                    let open = series.state().open.clone();
                    open.iter().try_for_each(|open| self.hash(series, open, control))?;
                    if series.state().open.as_ref().is_some_and(|open| open.tier == tier) {
                        break;
                    }
                }
                return Ok(cost.parts.iter().map(|part| part.name.clone()).collect());
            }
        }
        Err(Stopped::MemoryLimit)
    }

    /// Tables of one strength, hashed, for the caller to keep. They count against no limit.
    pub fn fetch(&self, strength: &Strength, control: &Control) -> Result<Tables, Stopped> {
        let (_turn, plan) = (self.wait_for_turn(control)?, strength.plan(control)?);
        let control = &Control { pool: self.pool, ..*control };
        // An attempt that comes upon a damaged part only discards it.
        for _ in 0..MOST_DAMAGES {
            let fetch = Fetch { source: &self.source, missing: Missing::Build, control };
            let tables = match plan.open(&fetch) {
                Err(FetchError::Stopped(stopped)) => return Err(stopped),
                opened => opened.ok(),
            };
            let mut is_whole = true;
            for part in plan.cost().parts {
                if !self.source.is_whole(&part.name, control)? {
                    self.source.discard(&part.name, "its checksum is wrong", control);
                    is_whole = false;
                }
            }
            if let Some(tables) = tables.filter(|_| is_whole) {
                return Ok(tables);
            }
        }
        Err(Stopped::Finished)
    }

    /// Closes `tables` and all that share a damaged part with them, and sees to it that such parts
    /// are built anew.
    pub fn discard(&self, tables: &Arc<Tables>, damage: &Damage, why: &str, control: &Control) {
        let all = lock(&self.series).clone();
        let mut open = all.iter().filter_map(|series| series.state().open.clone());
        // The tables may have been closed since, but what they have proven is void all the same.
        let parts =
            open.find(|it| Arc::ptr_eq(&it.tables, tables)).map(|it| it.planned.cost.parts.clone());
        let mut names = Vec::from_iter(parts.into_iter().flatten().map(|part| part.name));
        names.retain(|name| damage.table.as_ref().is_none_or(|blamed| blamed == name));
        names.iter().for_each(|name| self.source.discard(name, why, control));
        let is_damaged = |open: &mut Open| {
            Arc::ptr_eq(&open.tables, tables)
                || open.planned.cost.parts.iter().any(|part| names.contains(&part.name))
        };
        for series in &all {
            let mut state = series.state();
            if let Some(open) = state.open.take_if(is_damaged) {
                state.tiers[open.tier].note_damage();
            }
        }
        self.discards.fetch_add(1, Ordering::SeqCst);
        self.recount();
    }

    /// The tables are then known to be whole, or are discarded.
    fn hash(&self, series: &Series, open: &Open, control: &Control) -> Result<(), Stopped> {
        for part in &open.planned.cost.parts {
            if !self.source.is_whole(&part.name, control)? {
                let damage = Damage { table: Some(part.name.clone()) };
                self.discard(&open.tables, &damage, "its checksum is wrong", control);
                return Ok(());
            }
        }
        if let Some(still) = &mut series.state().open {
            still.is_hashed |= Arc::ptr_eq(&still.tables, &open.tables);
        }
        Ok(())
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

    /// Takes the next step toward a tier: it is then planned, open, dearer or barred.
    fn advance(
        &self,
        series: &Series,
        tier: usize,
        is_for_proof: bool,
        before_fetching: &dyn Fn(),
        control: &Control,
    ) -> Result<(), Stopped> {
        let planned = series.state().tiers[tier].planned.clone();
        let Some(planned) = planned else { return self.plan(series, tier, control).map(drop) };
        before_fetching();
        let missing = match (series.state().tiers[tier].price.build_seconds == 0.0, is_for_proof) {
            (true, _) => Missing::GiveUp,
            (false, true) => Missing::Build,
            (false, false) => Missing::BuildUnasked,
        };
        match self.open(series, tier, &planned, missing, control) {
            Err(Stopped::MemoryLimit) => series.state().tiers[tier].is_barred = true,
            opened => opened?,
        }
        Ok(())
    }

    fn plan(
        &self,
        series: &Series,
        tier: usize,
        control: &Control,
    ) -> Result<Arc<Planned>, Stopped> {
        let plan = series.strengths[tier].plan(control)?;
        let planned = Arc::new(Planned { cost: plan.cost(), plan });
        let price = self.price(&planned.cost);
        let tier = &mut series.state().tiers[tier];
        (tier.planned, tier.price) = (Some(planned.clone()), price);
        Ok(planned)
    }

    fn open(
        &self,
        series: &Series,
        tier: usize,
        planned: &Arc<Planned>,
        missing: Missing,
        control: &Control,
    ) -> Result<(), Stopped> {
        let cost = &planned.cost;
        let building = if missing == Missing::GiveUp { 0 } else { cost.building_bytes };
        self.make_room(series, cost, usable(control.memory).saturating_sub(building));
        let control = &Control { pool: self.pool, ..self.spare(control) };
        let opened = planned.plan.open(&Fetch { source: &self.source, missing, control });
        // The weaker tables go before the prices are set, or they would count as at hand.
        let opened = opened.map(|tables| {
            let (planned, tables) = (planned.clone(), Arc::new(tables));
            series.state().open = Some(Open { tier, planned, tables, is_hashed: false });
        });
        self.recount();
        match opened {
            Ok(()) => Ok(()),
            Err(FetchError::Stopped(stopped)) => Err(stopped),
            Err(FetchError::NotStored) => {
                // A part that is there but cannot be read must not look free again.
                let least =
                    cost.parts.iter().map(|part| part.build_seconds).fold(f64::MAX, f64::min);
                let tier = &mut series.state().tiers[tier];
                tier.price.build_seconds = tier.price.build_seconds.max(least);
                if missing != Missing::GiveUp {
                    tier.note_damage();
                }
                Ok(())
            }
        }
    }

    fn price(&self, cost: &Cost) -> Price {
        let missing = cost.parts.iter().filter(|part| !self.source.holds(&part.name));
        let build_seconds = missing.fold(0.0, |seconds, part| seconds + part.build_seconds);
        let building = if build_seconds > 0.0 { cost.building_bytes } else { 0 };
        let (&Cost { open_seconds, most_threads, .. }, open_bytes) = (cost, cost.open_bytes());
        let peak_bytes = open_bytes + building;
        Price { build_seconds, open_seconds, open_bytes, peak_bytes, most_threads }
    }

    fn open_plans(&self) -> Vec<Arc<Planned>> {
        let planned = |series: &Arc<Series>| Some(series.state().open.as_ref()?.planned.clone());
        lock(&self.series).iter().filter_map(planned).collect()
    }

    /// Plans share parts, so opening or closing any may change every price.
    fn recount(&self) {
        let bytes = bytes_of(self.open_plans().iter().map(|it| &it.cost));
        self.bytes_open.store(bytes, Ordering::Relaxed);
        let all = lock(&self.series).clone();
        for series in all {
            for tier in 0..series.strengths.len() {
                let planned = series.state().tiers[tier].planned.clone();
                if let Some(price) = planned.map(|planned| self.price(&planned.cost)) {
                    series.state().tiers[tier].price = price;
                }
            }
        }
    }

    /// Closes tables until the rest and `wanted` fit in `bytes`. Those of `own` go last.
    fn make_room(&self, own: &Series, wanted: &Cost, bytes: u64) {
        let mut all = lock(&self.series).clone();
        all.sort_by_key(|series| std::ptr::eq(&**series, own));
        for series in all {
            if bytes_of(self.open_plans().iter().map(|it| &it.cost).chain([wanted])) <= bytes {
                break;
            }
            let mut state = series.state();
            // Two series that do not fit together must each earn their way back in.
            if state.open.take().is_some() && !std::ptr::eq(&*series, own) {
                state.work = 0;
            }
        }
        self.recount();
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
mod tests;
