//! What the iterations so far say about the next one.

use crate::tables::policy::NODES_PER_SECOND;

/// Iterations smaller than this grow erratically, and faster than later ones.
const NODES_THAT_TELL: u64 = 1_000;
const EARLY_GROWTH: f64 = 8.0;
/// Measured growth outside this range is chance.
const GROWTH_RANGE: (f64, f64) = (2.0, 12.0);
/// A shorter time says more about the clock than about the search.
const SECONDS_THAT_TELL: f64 = 5e-4;
/// Until a rate is measured, a machine is taken for this part of the usual speed.
const UNMEASURED_SPEED: f64 = 0.5;
/// An iteration that was cut short is taken for this many times what it had spent.
const UNFINISHED_FACTOR: u64 = 2;

/// How many times the nodes of the `last` iteration the next one takes, given the one `before`.
pub fn growth(last: u64, before: u64) -> f64 {
    if before < NODES_THAT_TELL {
        return EARLY_GROWTH;
    }
    (last as f64 / before as f64).clamp(GROWTH_RANGE.0, GROWTH_RANGE.1)
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pace {
    /// The nodes of the last whole iteration and of the one before.
    nodes: [u64; 2],
    /// The most that an attempt at the next iteration has spent.
    unfinished: u64,
    /// In nodes per second. The best one seen, since a stall only ever lowers it.
    rate: Option<f64>,
    /// The nodes and seconds of iterations too short to time one by one.
    untimed: (u64, f64),
}

impl Pace {
    pub fn growth(self) -> f64 {
        growth(self.nodes[0], self.nodes[1])
    }

    pub fn next_nodes(self) -> u64 {
        ((self.nodes[0] as f64 * self.growth()) as u64).max(UNFINISHED_FACTOR * self.unfinished)
    }

    pub fn seconds(self, nodes: u64) -> f64 {
        nodes as f64 / self.rate.unwrap_or(UNMEASURED_SPEED * NODES_PER_SECOND)
    }

    /// How long this machine needs for what takes the usual one `seconds`.
    pub fn here(self, seconds: f64) -> f64 {
        seconds * self.rate.map_or(1.0, |rate| (NODES_PER_SECOND / rate).max(1.0))
    }

    pub fn record(&mut self, nodes: u64, seconds: f64, was_whole: bool) {
        if was_whole {
            (self.nodes, self.unfinished) = ([nodes, self.nodes[0]], 0);
        } else {
            self.unfinished = self.unfinished.max(nodes);
        }
        self.time(nodes, seconds);
    }

    /// Takes note of the speed alone.
    pub fn time(&mut self, nodes: u64, seconds: f64) {
        self.untimed = (self.untimed.0 + nodes, self.untimed.1 + seconds);
        if self.untimed.1 > SECONDS_THAT_TELL && self.untimed.0 > 0 {
            let (nodes, seconds) = std::mem::take(&mut self.untimed);
            self.rate = Some(self.rate.unwrap_or(0.0).max(nodes as f64 / seconds));
        }
    }

    /// Stronger tables make what was learnt of the iterations' sizes far too gloomy.
    pub fn forget_sizes(&mut self) {
        (self.nodes, self.unfinished) = ([0; 2], 0);
    }
}
