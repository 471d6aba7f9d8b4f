//! Getting one table: from memory or storage if it is there, else by building it.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, Weak};

use super::storage::Storage;
use super::storage::bytes::Bytes;
use crate::control::{Control, Event, Stopped};
use crate::pool::lock;

/// The most that a solver writes for searches that did not ask for a proof.
pub(crate) const UNASKED_BYTES: u64 = 64 << 20;
/// A stored table also takes a header, a stamp, and a block of the disk for each.
const BYTES_BESIDE_A_TABLE: u64 = 16 << 10;
/// Smaller tables are written without a notice.
const BYTES_WORTH_A_NOTICE: usize = 1 << 20;
/// Another builder gets these seconds, plus this many times the usual time. One that takes longer
/// is frozen, or is a dead parent whose claim this process inherited.
const PATIENCE: (f64, f64) = (5.0, 20.0);

/// A table of up to so many bytes is hashed whenever it is loaded, in well under a millisecond.
const ALWAYS_HASHED_BYTES: u64 = 4 << 20;

/// One table, which is one item in storage.
#[derive(Clone, Debug)]
pub(crate) struct TableSpec {
    pub name: String,
    /// `None` for a small table whose length only building tells.
    pub bytes: Option<u64>,
    /// About how long building it takes on one thread.
    pub build_seconds: f64,
}

/// What it takes to have the tables of one strength.
#[derive(Clone, Debug)]
pub(crate) struct Cost {
    pub parts: Vec<TableSpec>,
    /// What the open tables take besides their parts.
    pub index_bytes: u64,
    /// What building takes besides the open tables.
    pub building_bytes: u64,
    /// About how long opening takes when every part is stored.
    pub open_seconds: f64,
    /// That building can keep busy.
    pub most_threads: usize,
}

impl Cost {
    pub fn open_bytes(&self) -> u64 {
        self.index_bytes + self.parts.iter().filter_map(|part| part.bytes).sum::<u64>()
    }
}

/// Where a solver's tables come from.
#[derive(Default)]
pub(crate) struct Source {
    storage: Option<Box<dyn Storage>>,
    /// Plans that have a part in common share one copy.
    in_memory: Mutex<HashMap<String, Weak<Bytes>>>,
    written_unasked: AtomicU64,
    write_failed: AtomicBool,
}

/// What a fetch may do about a table that is not stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Missing {
    GiveUp,
    /// Build it, but write no more than [`UNASKED_BYTES`] in all.
    BuildUnasked,
    Build,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum FetchError {
    /// A table is not stored, or was damaged, and the fetch may not build it.
    NotStored,
    Stopped(Stopped),
}

impl From<Stopped> for FetchError {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(stopped)
    }
}

/// One attempt to get the tables of a plan.
pub(crate) struct Fetch<'a> {
    pub source: &'a Source,
    pub missing: Missing,
    pub control: &'a Control<'a>,
}

impl Source {
    pub fn new(storage: Option<Box<dyn Storage>>) -> Self {
        Self { storage, ..Self::default() }
    }

    fn in_memory(&self, name: &str) -> Option<Arc<Bytes>> {
        lock(&self.in_memory).get(name)?.upgrade()
    }

    /// Whether a table can be had without building it.
    pub fn holds(&self, name: &str) -> bool {
        self.in_memory(name).is_some() || self.storage.as_ref().is_some_and(|it| it.holds(name))
    }

    /// Hashes an open table, unless that has been done.
    pub fn is_whole(&self, name: &str, control: &Control) -> Result<bool, Stopped> {
        self.in_memory(name).map_or(Ok(true), |table| table.is_whole(control))
    }

    /// Sees to it that a damaged table is built anew, and says so.
    pub fn discard(&self, name: &str, why: &str, control: &Control) {
        lock(&self.in_memory).remove(name);
        let stored = self.storage.as_ref().and_then(|storage| storage.remove(name));
        let place = stored.unwrap_or_else(|| format!("the table {name}"));
        control.report(Event::Notice(&format!(
            "{place} is damaged ({why}); it will be rebuilt when needed"
        )));
    }
}

impl Fetch<'_> {
    pub fn table(
        &self,
        part: &TableSpec,
        build: impl FnOnce() -> Result<Bytes, Stopped>,
    ) -> Result<Arc<Bytes>, FetchError> {
        if let Some(table) = self.source.in_memory(&part.name) {
            return Ok(table);
        }
        let table = Arc::new(match (self.load(part)?, &self.source.storage) {
            (Some(table), _) => table,
            _ if self.missing == Missing::GiveUp => return Err(FetchError::NotStored),
            (None, Some(storage)) => self.build_and_save(&**storage, part, build)?,
            (None, None) => build()?,
        });
        lock(&self.source.in_memory).insert(part.name.clone(), Arc::downgrade(&table));
        Ok(table)
    }

    fn load(&self, part: &TableSpec) -> Result<Option<Bytes>, Stopped> {
        let Some(storage) = &self.source.storage else { return Ok(None) };
        let may_defer = part.bytes > Some(ALWAYS_HASHED_BYTES);
        let why = match storage.load(&part.name, may_defer, self.control)? {
            None => return Ok(None),
            Some(Ok(table)) if part.bytes.is_none_or(|bytes| bytes == table.len() as u64) => {
                return Ok(Some(table));
            }
            Some(Ok(_)) => "its length is wrong",
            Some(Err(why)) => why,
        };
        self.source.discard(&part.name, why, self.control);
        Ok(None)
    }

    fn build_and_save(
        &self,
        storage: &dyn Storage,
        part: &TableSpec,
        build: impl FnOnce() -> Result<Bytes, Stopped>,
    ) -> Result<Bytes, Stopped> {
        let (source, control) = (self.source, self.control);
        let patience = PATIENCE.0 + PATIENCE.1 * part.build_seconds;
        let claim = storage.claim(&part.name, patience, control)?;
        if let Some(table) = self.load(part)? {
            return Ok(table);
        }
        let table = build()?;
        let bytes = table.len() as u64 + BYTES_BESIDE_A_TABLE;
        if self.missing == Missing::BuildUnasked
            && source.written_unasked.fetch_add(bytes, Ordering::Relaxed) + bytes > UNASKED_BYTES
        {
            return Ok(table);
        }
        match claim.save(&table, control)? {
            Ok(place) if self.missing == Missing::Build && table.len() >= BYTES_WORTH_A_NOTICE => {
                let mebibytes = table.len() as f64 / f64::from(1 << 20);
                control.report(Event::Notice(&format!("wrote {place} ({mebibytes:.1} MiB)")));
            }
            Err(failure) if !source.write_failed.swap(true, Ordering::Relaxed) => {
                control.report(Event::Notice(&format!("{failure}; going on in memory")));
            }
            _ => {}
        }
        Ok(table)
    }
}
