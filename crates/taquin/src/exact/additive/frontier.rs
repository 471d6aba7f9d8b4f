//! Going on from where the last iteration was cut, instead of from the root.
//!
//! That spares a fifth of the nodes. More is gained by taking the deepest cuts first: an estimate is
//! far more often exact near the goal, so the last iteration finds its solution almost at once.

use super::sweep::{REMEMBERED_MOVES, Sweep};
use crate::exact::iteration::{Iteration, Searched};

/// A frontier takes at most this part of the memory.
const MEMORY_SHARE: u64 = 64;
/// About how many nodes are generated for each that is deferred.
const NODES_PER_DEFERRED: u64 = 2;
/// The rank of a node that is left out.
pub(super) const IDLE: u8 = REMEMBERED_MOVES + 1;

/// Every path that leaves the tree of some bound does so by a move of one of its nodes.
pub(super) trait Frontier: Send + 'static {
    /// Runs an iteration, from the frontier if there is one, and keeps the next if that is small.
    fn search(&mut self, sweep: Sweep, iteration: &Iteration) -> Searched;

    fn clear(&mut self);
}

/// Past what the processor has `cached`, an older frontier serves better.
pub(super) fn most_bytes(cached: u64, memory: u64) -> usize {
    cached.min(memory / MEMORY_SHARE) as usize
}

/// Of the frontier that an iteration leaves.
pub(super) fn expected_bytes(iteration: &Iteration, node_bytes: usize) -> u64 {
    (iteration.expected_nodes() / NODES_PER_DEFERRED).saturating_mul(node_bytes as u64)
}

/// The indices of nodes, deepest first, given how many more moves each could remember.
pub(super) fn deepest_first(ranks: &[u8]) -> Vec<u32> {
    let mut starts = [0; 256];
    ranks.iter().for_each(|&rank| starts[usize::from(rank.wrapping_add(1))] += 1);
    (1..=usize::from(IDLE)).for_each(|rank| starts[rank] += starts[rank - 1]);
    let (mut order, open) = (vec![0; ranks.len()], starts[usize::from(IDLE)]);
    for (index, &rank) in ranks.iter().enumerate() {
        order[starts[usize::from(rank)]] = index as u32;
        starts[usize::from(rank)] += 1;
    }
    order.truncate(open);
    order
}

pub(super) fn joined<T>(mut all: Vec<T>, mut some: Vec<T>) -> Vec<T> {
    if all.is_empty() {
        return some;
    }
    all.append(&mut some);
    all
}
