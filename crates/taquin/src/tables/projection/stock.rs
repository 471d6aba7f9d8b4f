//! The tables of the latest wide goal, and the way to stronger ones.

use std::sync::{Arc, Mutex};

use super::build::BUILDING_BYTES_PER_ENTRY;
use super::{Projection, Tokens};
use crate::board::{Metric, Sorting};
use crate::control::Stopped;
use crate::pool::lock;
use crate::tables::policy::{self, Demand, Means, Price, Upgrade};
use crate::tables::source::{Fetch, FetchError, Source};
use crate::tables::storage::bytes::Bytes;

/// The entries of a table, and the tables, at each strength. The first is exact on 9 cells and for
/// a row of a 4x4; the last for three colours on a 4x4.
const STRENGTHS: [(f64, usize); 2] = [(1e6, 4), (2e7, 4)];
/// All the tables of a strength have at most this many, so that a plain solve may store them.
const MOST_ENTRIES: usize = 48 << 20;
/// A node counts as this many of the usual cost. It costs three, and tables are fetched early: a
/// goal that is worth stating is most often used again.
const WORK_PER_NODE: u64 = 30;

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

pub(crate) type Tables = Arc<Vec<Table>>;

/// What one goal has earned. Searches for that goal share it.
pub(crate) struct Stock {
    goal: Sorting,
    metric: Metric,
    /// Weakest first.
    strengths: Vec<Vec<Projection>>,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    work: u64,
    /// Empty until they are first needed, since they ask the storage.
    prices: Vec<Price>,
    open: Option<(usize, Tables)>,
}

impl Stock {
    pub fn new(goal: &Sorting, metric: Metric) -> Self {
        let strength = |(entries, tables)| {
            let (mut all, mut total) = (Projection::choose(goal, metric, entries, tables), 0);
            all.retain(|table| {
                total += table.entries();
                total <= MOST_ENTRIES
            });
            all
        };
        let mut strengths = STRENGTHS.map(strength).to_vec();
        let entries = |tables: &[Projection]| tables.iter().map(Projection::entries).sum::<usize>();
        strengths.dedup_by_key(|tables| entries(tables));
        strengths.retain(|tables| !tables.is_empty());
        Self { goal: goal.clone(), metric, strengths, state: Mutex::default() }
    }

    pub fn serves(&self, goal: &Sorting, metric: Metric) -> bool {
        (self.metric, self.goal.size, &self.goal.wanted) == (metric, goal.size, &goal.wanted)
            && self.goal.tallies() == goal.tallies()
    }

    pub fn can_be_exact(&self) -> bool {
        self.strengths.iter().flatten().any(|table| table.is_exact(&self.goal))
    }

    pub fn charge(&self, nodes: u64) {
        lock(&self.state).work += nodes * WORK_PER_NODE;
    }

    pub fn bytes_open(&self) -> u64 {
        let state = lock(&self.state);
        state.open.as_ref().map_or(0, |open| state.prices[open.0].open_bytes)
    }

    /// The names under which the open tables are stored.
    pub fn names(&self) -> Vec<String> {
        let open = lock(&self.state).open.as_ref().map(|open| open.0);
        let tables = open.iter().flat_map(|&strength| &self.strengths[strength]);
        tables.filter_map(|table| Some(table.part()?.name)).collect()
    }

    /// The open tables. The nodes of the demand and of the upgrade are those of a wide search.
    pub(in crate::tables) fn look(
        &self,
        demand: Demand,
        means: Means,
        source: &Source,
    ) -> (Tables, Upgrade) {
        let mut state = lock(&self.state);
        if state.prices.is_empty() {
            state.prices = self.strengths.iter().map(|tables| price(tables, source)).collect();
        }
        let expected_nodes = demand.expected_nodes.saturating_mul(WORK_PER_NODE);
        let (open, tables) = state.open.clone().unzip();
        let (prices, demand) = (state.prices.iter().copied(), Demand { expected_nodes, ..demand });
        let mut upgrade = policy::decide(prices, open, state.work, demand, means);
        upgrade.nodes_until_due = upgrade.nodes_until_due.div_ceil(WORK_PER_NODE);
        (tables.unwrap_or_default(), upgrade)
    }

    /// Opens a strength, or bars it if memory runs out.
    pub(in crate::tables) fn open(&self, strength: usize, fetch: &Fetch) -> Result<(), Stopped> {
        let (projections, fetched) = (&self.strengths[strength], Mutex::new(Vec::new()));
        fetch.control.pool.for_each(projections.iter().enumerate(), |(index, projection)| {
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
            Ok(Table { projection: projections[index].clone(), entries: entries? })
        };
        let mut state = lock(&self.state);
        match fetched.into_iter().map(table).collect() {
            Ok(tables) => state.open = Some((strength, Arc::new(tables))),
            Err(FetchError::Stopped(stopped @ (Stopped::TimeLimit | Stopped::Interrupted))) => {
                return Err(stopped);
            }
            Err(_) => state.prices[strength].peak_bytes = u64::MAX,
        }
        Ok(())
    }
}

fn price(tables: &[Projection], source: &Source) -> Price {
    let mut price = Price::default();
    for table in tables {
        let bytes = table.entries() as u64;
        price.open_bytes += bytes;
        price.peak_bytes += bytes;
        if !table.part().is_some_and(|part| source.holds(&part.name)) {
            price.build_seconds += table.build_seconds();
            price.peak_bytes += bytes * BUILDING_BYTES_PER_ENTRY;
        }
    }
    // A single table is built by one thread, so the time counts as that of opening.
    if tables.len() == 1 {
        price.open_seconds = std::mem::take(&mut price.build_seconds);
    }
    price
}
