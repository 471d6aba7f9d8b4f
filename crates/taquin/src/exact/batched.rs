//! Depth-first search that expands a batch of nodes at a time, so that their table look-ups wait
//! for memory together.

use super::iteration::{Iteration, NODES_PER_REPORT, Search};
use crate::board::Move;
use crate::cpu;

pub(super) const BATCH: usize = 32;

/// A search tree whose nodes are small values that remember their last few moves.
pub(super) trait Tree: Sync {
    type Node: Copy + Send;
    type Scratch: Default;

    fn lower_bound(&self) -> usize;

    /// The nodes from which solutions of `bound` moves may start.
    fn roots(&self, bound: usize) -> Vec<Self::Node>;

    /// Adds to `fringe` the children of at most [`BATCH`] `parents` that stay within the bound.
    /// Returns how many it generated.
    fn expand(
        &self,
        parents: &[Self::Node],
        fringe: &mut Fringe<Self::Node>,
        scratch: &mut Self::Scratch,
    ) -> u64;

    /// Appends the moves that `node` remembers to `moves`, and makes it forget them. Returns
    /// whether `moves` now solve the board.
    fn recall(&self, node: &mut Self::Node, moves: &mut Vec<Move>) -> bool;

    /// Higher for nodes with more below them.
    fn promise(&self, node: &Self::Node) -> i32;
}

pub(super) struct Fringe<N> {
    pub open: Vec<N>,
    /// Nodes that may be the goal or can remember no more moves: [`Tree::recall`] must see them.
    pub ends: Vec<N>,
}

pub(super) struct Batched<T>(pub T);

impl<T: Tree> Search for Batched<T> {
    fn lower_bound(&self) -> usize {
        self.0.lower_bound()
    }

    fn iterate(&self, iteration: &Iteration) {
        let roots = self.follow_prefix(iteration);
        iteration.share(self.subtrees(roots, iteration), |root| {
            self.explore(root, iteration.prefix.to_vec(), iteration);
        });
    }
}

impl<T: Tree> Batched<T> {
    /// The nodes within the bound that the iteration's prefix leads to. They remember no moves.
    fn follow_prefix(&self, iteration: &Iteration) -> Vec<T::Node> {
        let roots = self.0.roots(iteration.bound);
        if iteration.prefix.is_empty() {
            return roots;
        }
        let mut open: Vec<_> = roots.into_iter().map(|root| (root, Vec::new())).collect();
        let (mut reached, mut scratch) = (Vec::new(), T::Scratch::default());
        while let Some((mut node, mut moves)) = open.pop() {
            if self.0.recall(&mut node, &mut moves) {
                iteration.found(moves);
            } else if moves == iteration.prefix {
                reached.push(node);
            } else if iteration.prefix.starts_with(&moves) {
                let mut fringe = Fringe { open: Vec::new(), ends: Vec::new() };
                self.0.expand(&[node], &mut fringe, &mut scratch);
                let children = fringe.open.into_iter().chain(fringe.ends);
                open.extend(children.map(|child| (child, moves.clone())));
            }
        }
        reached
    }

    /// Expands level by level until there are enough subtrees. The largest come first.
    fn subtrees(&self, roots: Vec<T::Node>, iteration: &Iteration) -> Vec<T::Node> {
        let mut fringe = Fringe { open: roots, ends: Vec::new() };
        if iteration.subtrees_wanted() > 1 {
            let mut scratch = T::Scratch::default();
            while (1..iteration.subtrees_wanted()).contains(&fringe.open.len()) {
                let level = std::mem::take(&mut fringe.open);
                let expand = |batch| self.0.expand(batch, &mut fringe, &mut scratch);
                iteration.count(level.chunks(BATCH).map(expand).sum());
            }
            fringe.open.sort_by_key(|node| -self.0.promise(node));
        }
        fringe.ends.extend(fringe.open);
        fringe.ends
    }

    /// Searches below `root`, which `moves` and its own memory lead to. Says whether to go on.
    fn explore(&self, mut root: T::Node, mut moves: Vec<Move>, iteration: &Iteration) -> bool {
        if self.0.recall(&mut root, &mut moves) {
            return iteration.found(moves);
        }
        let mut fringe = Fringe { open: Vec::with_capacity(8 * BATCH), ends: Vec::new() };
        fringe.open.push(root);
        let (mut batch, mut scratch) = (Vec::with_capacity(BATCH), T::Scratch::default());
        while !fringe.open.is_empty() {
            let nodes = cpu::accelerated(
                #[inline(always)]
                || self.descend(&mut fringe, &mut batch, &mut scratch),
            );
            let go_on = iteration.count(nodes);
            if !fringe.ends.drain(..).all(|end| self.explore(end, moves.clone(), iteration))
                || !go_on
            {
                return false;
            }
        }
        true
    }

    /// Expands batches from the top of the stack until there is something to report.
    #[inline(always)]
    pub(super) fn descend(
        &self,
        fringe: &mut Fringe<T::Node>,
        batch: &mut Vec<T::Node>,
        scratch: &mut T::Scratch,
    ) -> u64 {
        let mut nodes = 0;
        while nodes < NODES_PER_REPORT && !fringe.open.is_empty() && fringe.ends.is_empty() {
            let rest = fringe.open.len().saturating_sub(BATCH);
            batch.clear();
            batch.extend_from_slice(&fringe.open[rest..]);
            fringe.open.truncate(rest);
            nodes += self.0.expand(batch, fringe, scratch);
        }
        nodes
    }
}
