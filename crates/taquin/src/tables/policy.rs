//! When to fetch stronger tables: once searching has cost about as much as fetching them would.
//! No workload then takes more than about twice the time of the best choice in hindsight.
//!
//! It is pure, and counts work in nodes, so that a run on one thread makes the same choices each
//! time, on a machine of any speed.

use super::source::UNASKED_BYTES;

/// Of the machine on which the tables' seconds were estimated.
pub(crate) const NODES_PER_SECOND: f64 = 4e7;
/// Until this many nodes are spent, even looking for tables costs too much.
const NODES_BEFORE_LOOKING: u64 = 20_000;
/// A fetch may take this part of the time left. The rest is for the search, and for slow machines.
const FETCH_SHARE: f64 = 0.5;
/// Of the same machine, from its cache of files.
const BYTES_HASHED_PER_SECOND: f64 = 1e10;
/// Open tables are hashed once that is at most this part of the work.
const HASHING_SHARE: f64 = 0.25;

/// What a search is about to do, and may do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Demand {
    pub expected_nodes: u64,
    /// Whether the caller asked for a proof, which allows large tables.
    pub is_for_proof: bool,
    /// Whether the caller asked for tables, however easy the board.
    pub insists: bool,
}

impl Demand {
    pub const STRONGEST: Self =
        Self { expected_nodes: u64::MAX, is_for_proof: true, insists: true };
}

/// What the next step toward one strength costs: planning it, or else fetching it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Price {
    /// Thread-seconds for the parts that are not stored.
    pub build_seconds: f64,
    pub open_seconds: f64,
    pub open_bytes: u64,
    /// While fetching.
    pub peak_bytes: u64,
    /// That building can keep busy.
    pub most_threads: usize,
}

/// What a fetch may use.
#[derive(Clone, Copy, Debug)]
pub(super) struct Means {
    pub seconds: f64,
    pub threads: usize,
    pub bytes: u64,
}

/// The way to stronger tables.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Upgrade {
    /// The index of the strength that is due now.
    pub(super) due: Option<usize>,
    /// After this many more nodes, one is due.
    pub nodes_until_due: u64,
    /// The time that the quickest takes, if any is in reach.
    pub seconds: Option<f64>,
}

impl Upgrade {
    pub const NONE: Self = Self { due: None, nodes_until_due: u64::MAX, seconds: None };
}

impl Price {
    fn nodes(&self) -> u64 {
        let nodes = (self.build_seconds + self.open_seconds) * NODES_PER_SECOND;
        (nodes as u64).max(NODES_BEFORE_LOOKING)
    }

    fn seconds(&self, threads: usize) -> f64 {
        self.build_seconds / threads.min(self.most_threads).max(1) as f64 + self.open_seconds
    }
}

/// Whether hashing so many bytes is cheap beside so many nodes.
pub(super) fn is_hashing_due(bytes: u64, nodes: u64) -> bool {
    bytes as f64 / BYTES_HASHED_PER_SECOND <= HASHING_SHARE * nodes as f64 / NODES_PER_SECOND
}

/// `prices` are weakest first, and `open` indexes the one in use.
pub(super) fn decide(
    prices: impl DoubleEndedIterator<Item = Price> + ExactSizeIterator + Clone,
    open: Option<usize>,
    nodes_spent: u64,
    demand: Demand,
    means: Means,
) -> Upgrade {
    let must_fetch = demand.insists && open.is_none();
    let in_reach = prices.enumerate().filter(|&(index, price)| {
        let is_allowed =
            demand.is_for_proof || price.build_seconds == 0.0 || price.open_bytes <= UNASKED_BYTES;
        let is_in_time = must_fetch || price.seconds(means.threads) < FETCH_SHARE * means.seconds;
        open < Some(index) && price.peak_bytes <= means.bytes && is_allowed && is_in_time
    });
    let worth = nodes_spent.saturating_add(demand.expected_nodes);
    let is_due = |price: Price| price.nodes() <= worth || must_fetch && price.build_seconds == 0.0;
    let due = in_reach.clone().rfind(|&(_, price)| is_due(price));
    let due = due.or(in_reach.clone().next().filter(|_| must_fetch));
    let prices = in_reach.map(|(_, price)| price);
    let nodes_until_due =
        prices.clone().map(|price| price.nodes().saturating_sub(nodes_spent)).min();
    Upgrade {
        due: due.map(|(index, _)| index),
        nodes_until_due: nodes_until_due.unwrap_or(u64::MAX),
        seconds: prices.map(|price| price.seconds(means.threads)).reduce(f64::min),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const AMPLE: Means = Means { seconds: f64::INFINITY, threads: 1, bytes: u64::MAX };

    /// Of strengths that take 0.1, 1 and 10 seconds to build, and as many times 10 MiB.
    fn due(open: Option<usize>, seconds_spent: f64, demand: Demand, means: Means) -> Option<usize> {
        let prices = [0.1, 1.0, 10.0].map(|build_seconds: f64| {
            let open_bytes = (build_seconds * f64::from(10 << 20)) as u64;
            Price { build_seconds, open_bytes, peak_bytes: 2 * open_bytes, ..Price::default() }
        });
        let spent = (seconds_spent * NODES_PER_SECOND) as u64;
        decide(prices.into_iter(), open, spent, demand, means).due
    }

    #[test]
    fn the_strongest_tables_that_the_work_has_paid_for_are_due() {
        let proof = Demand { is_for_proof: true, ..Demand::default() };
        let found = [0.05, 0.2, 2.0, 20.0].map(|spent| due(None, spent, proof, AMPLE));
        assert_eq!(found, [None, Some(0), Some(1), Some(2)]);
        assert_eq!(due(Some(1), 2.0, proof, AMPLE), None);
        assert_eq!(due(None, 0.0, Demand { insists: true, ..proof }, AMPLE), Some(0));
    }

    #[test]
    fn weaker_tables_stand_in_for_those_out_of_reach() {
        let proof = Demand { is_for_proof: true, ..Demand::default() };
        assert_eq!(due(None, 20.0, Demand::default(), AMPLE), Some(1));
        assert_eq!(due(None, 20.0, proof, Means { bytes: 100 << 20, ..AMPLE }), Some(1));
        assert_eq!(due(None, 20.0, proof, Means { seconds: 1.0, ..AMPLE }), Some(0));
    }
}
