//! Going on from where the last iteration was cut, instead of from the root.
//!
//! That spares a fifth of the nodes. More is gained by taking the deepest cuts first: an estimate is
//! far more often exact near the goal, so the last iteration finds its solution almost at once.

use std::sync::Mutex;

use super::node::{Node, REMEMBERED_MOVES};
use super::tree::AdditiveTree;
use crate::exact::batched::{Batched, Fringe, Tree};
use crate::exact::iteration::{Iteration, Searched};
use crate::pool::lock;

/// A frontier takes at most this many bytes, and this part of the memory. Past that it no longer
/// fits in the processor's cache, and an older one serves nearly as well.
const MOST_BYTES: (u64, u64) = (8 << 20, 64);
/// About how many nodes are generated for each that is deferred.
const NODES_PER_DEFERRED: u64 = 2;

/// Every path that leaves the tree of `bound` does so by a move of one of the `nodes`.
pub(super) struct Frontier<const GROUPS: usize> {
    bound: usize,
    nodes: Vec<Node<GROUPS>>,
}

impl<const GROUPS: usize> Frontier<GROUPS> {
    /// Runs an iteration, which `kept` speeds up if it can, and keeps its frontier if that is small.
    pub fn search(
        kept: &mut Option<Self>,
        tree: &Batched<AdditiveTree<GROUPS>>,
        iteration: &Iteration,
    ) -> Searched {
        let bound = iteration.bound;
        let root = Self { bound, nodes: tree.0.roots(bound) };
        let old = kept.as_ref().filter(|kept| kept.bound < bound).unwrap_or(&root);
        if root.nodes.is_empty() || iteration.subtrees_wanted() > old.nodes.len() {
            return tree.search(&[], iteration);
        }
        let bytes = MOST_BYTES.0.min(iteration.control.memory / MOST_BYTES.1);
        let most = bytes / size_of::<Node<GROUPS>>() as u64;
        let most =
            if iteration.expected_nodes() <= NODES_PER_DEFERRED * most { most as usize } else { 0 };

        let (order, new) = (old.deepest_first(), Mutex::new(Some(Vec::new())));
        let parts = order.chunks(order.len().div_ceil(iteration.subtrees_wanted()));
        let finished = iteration.share(parts.collect(), |part| {
            let more = (bound - old.bound) as i16;
            let loosened = |node: &Node<GROUPS>| Node {
                slack: node.slack.loosened(more as u8 / 2),
                moves_left: node.moves_left + more,
                ..*node
            };
            let mut roots = part.iter().map(|&index| loosened(&old.nodes[index as usize]));
            let mut fringe = Fringe::deferring(most);
            let finished = tree.explore(&mut roots, &[], &mut fringe, iteration)?;
            let mut new = lock(&new);
            *new = new.take().zip(fringe.deferred).map(|(all, some)| joined(all, some));
            new.take_if(|all| all.len() > most);
            Ok(finished)
        })?;
        if let Some(nodes) = lock(&new).take() {
            *kept = Some(Self { bound, nodes });
        }
        Ok(finished)
    }

    fn deepest_first(&self) -> Vec<u32> {
        let ranks: Vec<u8> =
            self.nodes.iter().map(|node| REMEMBERED_MOVES - node.remembered).collect();
        let mut starts = [0; REMEMBERED_MOVES as usize + 2];
        ranks.iter().for_each(|&rank| starts[usize::from(rank) + 1] += 1);
        (1..starts.len()).for_each(|rank| starts[rank] += starts[rank - 1]);
        let mut order = vec![0; ranks.len()];
        for (index, &rank) in ranks.iter().enumerate() {
            order[starts[usize::from(rank)]] = index as u32;
            starts[usize::from(rank)] += 1;
        }
        order
    }
}

fn joined<T>(mut all: Vec<T>, mut some: Vec<T>) -> Vec<T> {
    if all.is_empty() {
        return some;
    }
    all.append(&mut some);
    all
}
