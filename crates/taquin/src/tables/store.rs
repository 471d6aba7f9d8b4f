//! Getting a table: from the cache if it is there, else by building it.

#[cfg(feature = "cache")]
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::bytes::Bytes;
#[cfg(feature = "cache")]
use super::cache::Cache;
#[cfg(feature = "cache")]
use crate::control::Event;
use crate::control::{Control, Stopped};

/// The most that a solver writes for searches that did not ask for a proof.
pub(crate) const UNASKED_BYTES: u64 = 64 << 20;

/// A solver's cache, if it has one, and what it has done to it.
#[derive(Debug, Default)]
pub(crate) struct Store {
    #[cfg(feature = "cache")]
    cache: Option<Cache>,
    #[cfg(feature = "cache")]
    written_unasked: AtomicU64,
    #[cfg(feature = "cache")]
    write_failed: AtomicBool,
}

/// What a request may do to get tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Licence {
    LoadOnly,
    /// Build, but keep within [`UNASKED_BYTES`].
    BuildSmall,
    BuildAny,
}

pub(crate) struct Supply<'a> {
    pub store: &'a Store,
    pub licence: Licence,
    pub control: &'a Control<'a>,
}

impl Supply<'_> {
    /// A table that is neither cached nor may be built ends the attempt as [`Stopped::Finished`].
    pub fn table(
        &self,
        name: &str,
        length: Option<usize>,
        build: impl FnOnce() -> Result<Bytes, Stopped>,
    ) -> Result<Bytes, Stopped> {
        let build =
            || if self.licence == Licence::LoadOnly { Err(Stopped::Finished) } else { build() };
        #[cfg(feature = "cache")]
        if let Some(cache) = &self.store.cache {
            return self.through(cache, name, length, build);
        }
        let _ = (self.store, name, length);
        build()
    }
}

#[cfg(not(feature = "cache"))]
impl Store {
    pub fn holds(&self, _name: &str) -> bool {
        false
    }
}

#[cfg(feature = "cache")]
impl Store {
    pub fn new(cache: Option<Cache>) -> Self {
        Self { cache, ..Self::default() }
    }

    pub fn holds(&self, name: &str) -> bool {
        self.cache.as_ref().is_some_and(|cache| cache.holds(name))
    }
}

#[cfg(feature = "cache")]
impl Supply<'_> {
    fn through(
        &self,
        cache: &Cache,
        name: &str,
        length: Option<usize>,
        build: impl FnOnce() -> Result<Bytes, Stopped>,
    ) -> Result<Bytes, Stopped> {
        let control = self.control;
        if let Some(table) = cache.load(name, length, control)? {
            return Ok(table);
        } else if self.licence == Licence::LoadOnly {
            return Err(Stopped::Finished);
        }
        let lock = cache.lock(name, control)?;
        if lock.is_ok()
            && let Some(table) = cache.load(name, length, control)?
        {
            return Ok(table);
        }
        let table = build()?;
        if self.licence == Licence::BuildSmall {
            // A file takes a header, a stamp and a block of the disk for each.
            let bytes = table.len() as u64 + (16 << 10);
            if self.store.written_unasked.fetch_add(bytes, Ordering::Relaxed) + bytes
                > UNASKED_BYTES
            {
                return Ok(table);
            }
        }
        let saved = match lock {
            Ok(_held) => cache.save(name, &table, control)?,
            Err(error) => Err(error),
        };
        match saved {
            Ok(path) if self.licence == Licence::BuildAny && table.len() >= 1 << 20 => {
                let mebibytes = table.len() as f64 / f64::from(1 << 20);
                control.report(Event::Notice(&format!(
                    "wrote {} ({mebibytes:.1} MiB)",
                    path.display()
                )));
            }
            Err(error) if !self.store.write_failed.swap(true, Ordering::Relaxed) => {
                control.report(Event::Notice(&format!(
                    "cannot write tables to {}: {error}; going on in memory",
                    cache.folder().display()
                )));
            }
            _ => {}
        }
        Ok(table)
    }
}
