//! The frontier, in blocks.

use std::sync::Mutex;

use super::batch::{BLOCK, Batch, WIDTH};
use super::blocks::Blocks;
use super::tree::VectorTree;
use super::walk::{Feed, Walk};
use crate::exact::additive::frontier::{self, Frontier};
use crate::exact::additive::sweep::Sweep;
use crate::exact::batched::{Batched, Tree};
use crate::exact::iteration::{Finished, Iteration, Searched};
use crate::pool::lock;
use crate::simd::InstructionSet;

/// Nodes are cheap to make again, so it must stay in the second cache.
const MOST_BYTES: u64 = 512 << 10;
/// A batch is this part of the iteration, within the limits. The last iteration is over soonest if
/// it keeps to the deepest cuts, and a wide batch takes in others.
const NODES_PER_PARENT: u64 = 200;
const NARROWEST: u64 = 48;

pub(in crate::exact::additive) struct VectorFrontier {
    instructions: InstructionSet,
    kept: Option<Cut>,
    /// Of the last iteration, whose memory serves again.
    walk: Option<Walk>,
}

/// The nodes that end the tree of `bound`.
pub(super) struct Cut {
    pub bound: usize,
    pub nodes: Blocks,
}

impl Cut {
    /// The `batch` is empty before and after, and the `nodes` before.
    pub fn at_root(
        tree: &VectorTree,
        bound: usize,
        (batch, mut nodes): (&mut Batch, Blocks),
    ) -> Self {
        tree.roots(bound).into_iter().for_each(|root| batch.push(root.0.into_iter()));
        nodes.add(batch, 0..batch.len);
        batch.len = 0;
        Self { bound, nodes }
    }
}

impl VectorFrontier {
    pub fn new(instructions: InstructionSet) -> Self {
        Self { instructions, kept: None, walk: None }
    }
}

impl Frontier for VectorFrontier {
    fn search(&mut self, sweep: Sweep, iteration: &Iteration) -> Searched {
        let tree = Batched(VectorTree::new(sweep, self.instructions));
        let (bound, rows) = (iteration.bound, tree.0.shape().rows);
        let mut walk = self.walk.take().unwrap_or_else(|| Walk::new(&tree.0.kernel));
        let root = Cut::at_root(&tree.0, bound, (&mut walk.batch, Blocks::default()));
        let old = self.kept.as_ref().filter(|kept| kept.bound < bound).unwrap_or(&root);
        let order = old.nodes.deepest_first(rows);
        if root.nodes.bytes() == 0 || iteration.subtrees_wanted() > (BLOCK * order.len()).max(1) {
            return tree.search(&[], iteration);
        }
        let most_bytes = frontier::most_bytes(MOST_BYTES, iteration.control.memory);
        let expected_bytes = frontier::expected_bytes(iteration, 4 * rows);
        let new = Mutex::new((expected_bytes <= most_bytes as u64).then(Blocks::default));

        let (change, threads) = (tree.0.loosening(bound - old.bound), iteration.threads_wanted());
        let width = (iteration.expected_nodes() / NODES_PER_PARENT).clamp(NARROWEST, WIDTH as u64);
        let (order, spare) = (Mutex::new(&order[..]), Mutex::new(None));
        let walks = [Some(walk)].into_iter().chain((1..threads).map(|_| None));
        let finished = iteration.share(walks.collect(), |walk| {
            let mut walk = walk.unwrap_or_else(|| Walk::new(&tree.0.kernel));
            walk.deferred = lock(&new).is_some().then(Blocks::default);
            let next = &mut || lock(&order).split_off_first().copied();
            let feed = Feed::Blocks { blocks: &old.nodes, change: &change, next };
            let finished = tree.0.walk(&mut walk, (feed, width as usize), |nodes, walk| {
                // What is deferred below an end would have forgotten its way there.
                walk.deferred.take_if(|all| all.bytes() > most_bytes || !walk.ends.is_empty());
                tree.report(nodes, &mut walk.ends, &[], iteration).map(|()| Finished)
            })?;
            let mut new = lock(&new);
            *new = new.take().zip(walk.deferred.take()).map(|(all, some)| all.joined(some));
            new.take_if(|all| all.bytes() > most_bytes);
            *lock(&spare) = Some(walk);
            Ok(finished)
        })?;
        self.walk = lock(&spare).take();
        if let Some(nodes) = lock(&new).take() {
            self.kept = Some(Cut { bound, nodes });
        }
        Ok(finished)
    }

    fn clear(&mut self) {
        (self.kept, self.walk) = (None, None);
    }
}
