//! Which projections make up each strength, and what their tables cost.

use std::sync::{Arc, Mutex};

use super::build::BUILDING_BYTES_PER_ENTRY;
use super::{Projection, Tokens};
use crate::pool::lock;
use crate::puzzle::{Metric, Puzzle};
use crate::tables::source::{Cost, Fetch, FetchError};
use crate::tables::storage::bytes::Bytes;

/// The entries of a table, and the tables, at each strength. The first is exact on 9 cells and for
/// a row of a 4x4; the last for three colours on a 4x4.
const STRENGTHS: [(f64, usize); 2] = [(1e6, 4), (2e7, 4)];
/// All the tables of a strength have at most this many, so that a plain solve may store them.
const MOST_ENTRIES: usize = 48 << 20;

pub(crate) struct Table {
    pub projection: Projection,
    entries: Arc<Bytes>,
}

impl Table {
    /// At least this many moves are needed.
    #[inline(always)]
    pub fn distance(&self, tokens: &Tokens) -> usize {
        self.entries[self.projection.index(tokens)].wrapping_sub(1).into()
    }

    /// The greatest distance, if an entry can hold it.
    pub fn farthest(&self) -> Option<usize> {
        self.entries
            .iter()
            .max()
            .filter(|&&entry| entry < u8::MAX)
            .map(|&entry| usize::from(entry) - 1)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct ProjectionPlan(Vec<Projection>);

impl ProjectionPlan {
    /// The strengths that exist for a goal, weakest first.
    pub fn all(goal: &Puzzle, metric: Metric) -> impl Iterator<Item = Self> {
        let strength = |(entries, tables)| {
            let (mut all, mut total) = (Projection::choose(goal, metric, entries, tables), 0);
            all.retain(|table| {
                total += table.entries();
                total <= MOST_ENTRIES
            });
            Self(all)
        };
        let mut strengths = STRENGTHS.map(strength).to_vec();
        strengths.dedup_by_key(|plan| plan.0.iter().map(Projection::entries).sum::<usize>());
        strengths.into_iter().filter(|plan| !plan.0.is_empty())
    }

    pub fn is_exact(&self, goal: &Puzzle) -> bool {
        self.0.iter().any(|table| table.is_exact(goal))
    }

    /// A table that is not stored is built at each opening.
    pub fn cost(&self) -> Cost {
        let unstored = || self.0.iter().filter(|table| table.part().is_none());
        let entries: usize = self.0.iter().map(Projection::entries).sum();
        Cost {
            parts: self.0.iter().filter_map(Projection::part).collect(),
            index_bytes: unstored().map(|table| table.entries() as u64).sum(),
            building_bytes: entries as u64 * BUILDING_BYTES_PER_ENTRY,
            open_seconds: unstored().map(Projection::build_seconds).sum(),
            most_threads: self.0.len(),
        }
    }

    /// Each table is built by one thread.
    pub fn open(&self, fetch: &Fetch) -> Result<Arc<[Table]>, FetchError> {
        let fetched = Mutex::new(Vec::new());
        fetch.control.pool.for_each(self.0.iter().enumerate(), |(index, projection)| {
            let build = |name: &str| projection.build(name, fetch.control);
            let entries = match projection.part() {
                Some(part) => fetch.table(&part, || build(&part.name)),
                None => build("for this goal").map(Arc::new).map_err(FetchError::from),
            };
            lock(&fetched).push((index, entries));
        });
        let mut fetched = std::mem::take(&mut *lock(&fetched));
        fetched.sort_by_key(|table| table.0);
        let table = |(index, entries): (usize, Result<_, FetchError>)| {
            Ok(Table { projection: self.0[index].clone(), entries: entries? })
        };
        fetched.into_iter().map(table).collect()
    }
}
