//! The frontier, as a list of nodes.

use std::sync::Mutex;

use super::node::Node;
use super::tree::ScalarTree;
use crate::exact::additive::frontier::{self, Frontier};
use crate::exact::additive::sweep::{REMEMBERED_MOVES, Sweep};
use crate::exact::batched::{BATCH, Batched, Fringe, Tree, descend};
use crate::exact::iteration::{Iteration, Searched};
use crate::pool::lock;

/// About what stays in the last cache.
const MOST_BYTES: u64 = 8 << 20;

/// With the bound whose tree they end.
#[derive(Default)]
pub(in crate::exact::additive) struct ScalarFrontier<const GROUPS: usize>(
    Option<(usize, Vec<Node<GROUPS>>)>,
);

impl<const GROUPS: usize> Frontier for ScalarFrontier<GROUPS> {
    fn search(&mut self, sweep: Sweep, iteration: &Iteration) -> Searched {
        let (tree, bound) = (Batched(ScalarTree::<GROUPS>::new(sweep)), iteration.bound);
        let root = (bound, tree.0.roots(bound));
        let (old_bound, old) = self.0.as_ref().filter(|kept| kept.0 < bound).unwrap_or(&root);
        if root.1.is_empty() || iteration.subtrees_wanted() > old.len() {
            return tree.search(&[], iteration);
        }
        let (bytes, node_bytes) =
            (frontier::most_bytes(MOST_BYTES, iteration.control.memory), size_of::<Node<GROUPS>>());
        let fits = frontier::expected_bytes(iteration, node_bytes) <= bytes as u64;
        let most = if fits { bytes / node_bytes } else { 0 };

        let ranks = Vec::from_iter(old.iter().map(|node| REMEMBERED_MOVES - node.remembered));
        let (order, new) = (frontier::deepest_first(&ranks), Mutex::new(Some(Vec::new())));
        let parts = order.chunks(order.len().div_ceil(iteration.subtrees_wanted()));
        let finished = iteration.share(parts.collect(), |part| {
            let more = (bound - old_bound) as i16;
            let loosened = |node: &Node<GROUPS>| Node {
                slack: node.slack.loosened(more as u8 / 2),
                moves_left: node.moves_left + more,
                ..*node
            };
            let mut roots = part.iter().map(|&index| loosened(&old[index as usize]));
            let mut fringe = Fringe::deferring(most);
            let report = &|nodes, ends: &mut _| tree.report(nodes, ends, &[], iteration);
            let finished = descend(&tree.0, (&mut roots, BATCH), &mut fringe, report)?;
            let mut new = lock(&new);
            *new = new.take().zip(fringe.deferred).map(|(all, some)| frontier::joined(all, some));
            new.take_if(|all| all.len() > most);
            Ok(finished)
        })?;
        if let Some(nodes) = lock(&new).take() {
            self.0 = Some((bound, nodes));
        }
        Ok(finished)
    }

    fn clear(&mut self) {
        self.0 = None;
    }
}
