//! Depth-first search that expands a batch of nodes at a time, so that their table look-ups wait
//! for memory together.

use super::iteration::{Finished, Halted, Iteration, NODES_PER_REPORT, Searched};
use crate::cpu;
use crate::puzzle::Move;

pub(super) const BATCH: usize = 32;

/// A search tree whose nodes are small values that remember their last few moves.
pub(super) trait Tree: Sync {
    type Node: Copy + Send;
    type Scratch: Default;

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

    /// Appends the moves that `node` remembers to `moves`, and makes it forget them. Returns the
    /// solution, if the node is one.
    fn recall(&self, node: &mut Self::Node, moves: &mut Vec<Move>) -> Option<Vec<Move>>;

    /// Higher for nodes with more below them.
    fn promise(&self, node: &Self::Node) -> i32;
}

pub(super) struct Fringe<N> {
    pub open: Vec<N>,
    /// Nodes that may be the goal or can remember no more moves: [`Tree::recall`] must see them.
    pub ends: Vec<N>,
    /// Nodes from which a higher bound can go on, while every one of them is kept.
    pub deferred: Option<Vec<N>>,
    most_deferred: usize,
}

impl<N> Fringe<N> {
    pub fn new() -> Self {
        Self { open: Vec::new(), ends: Vec::new(), deferred: None, most_deferred: 0 }
    }

    pub fn deferring(most_deferred: usize) -> Self {
        Self { deferred: (most_deferred > 0).then(Vec::new), most_deferred, ..Self::new() }
    }
}

pub(super) struct Batched<T>(pub T);

impl<T: Tree> Batched<T> {
    /// Searches the part of the tree that begins with `prefix`.
    pub fn search(&self, prefix: &[Move], iteration: &Iteration) -> Searched {
        let subtrees = self.subtrees(self.follow(prefix, iteration)?, iteration)?;
        iteration.share(subtrees, |root| self.explore_end(root, prefix.to_vec(), iteration))
    }

    /// The nodes within the bound that `prefix` leads to. They remember no moves.
    fn follow(&self, prefix: &[Move], iteration: &Iteration) -> Result<Vec<T::Node>, Halted> {
        let roots = self.0.roots(iteration.bound);
        if prefix.is_empty() {
            return Ok(roots);
        }
        let mut open: Vec<_> = roots.into_iter().map(|root| (root, Vec::new())).collect();
        let (mut reached, mut scratch) = (Vec::new(), T::Scratch::default());
        while let Some((mut node, mut moves)) = open.pop() {
            if let Some(solution) = self.0.recall(&mut node, &mut moves) {
                iteration.found(solution)?;
            } else if moves == prefix {
                reached.push(node);
            } else if prefix.starts_with(&moves) {
                let mut fringe = Fringe::new();
                self.0.expand(&[node], &mut fringe, &mut scratch);
                let children = fringe.open.into_iter().chain(fringe.ends);
                open.extend(children.map(|child| (child, moves.clone())));
            }
        }
        Ok(reached)
    }

    /// Expands level by level until there are enough subtrees. The largest come first.
    fn subtrees(&self, roots: Vec<T::Node>, iteration: &Iteration) -> Result<Vec<T::Node>, Halted> {
        let mut fringe = Fringe { ends: roots, ..Fringe::new() };
        if iteration.subtrees_wanted() > 1 {
            // A root may be a solution already.
            let is_solution = |&root: &T::Node| {
                self.0.recall(&mut { root }, &mut iteration.prefix.to_vec()).is_some()
            };
            (fringe.ends, fringe.open) =
                std::mem::take(&mut fringe.ends).into_iter().partition(is_solution);
            let mut scratch = T::Scratch::default();
            while (1..iteration.subtrees_wanted()).contains(&fringe.open.len()) {
                let level = std::mem::take(&mut fringe.open);
                let expand = |batch| self.0.expand(batch, &mut fringe, &mut scratch);
                iteration.count(level.chunks(BATCH).map(expand).sum())?;
            }
            fringe.open.sort_by_key(|node| -self.0.promise(node));
        }
        fringe.ends.extend(fringe.open);
        Ok(fringe.ends)
    }

    /// Searches from `end`, which `moves` and its own memory lead to.
    fn explore_end(
        &self,
        mut end: T::Node,
        mut moves: Vec<Move>,
        iteration: &Iteration,
    ) -> Searched {
        match self.0.recall(&mut end, &mut moves) {
            Some(solution) => iteration.found(solution).map(|()| Finished),
            None => self.explore(&mut std::iter::once(end), &moves, &mut Fringe::new(), iteration),
        }
    }

    /// Searches below each of `roots`, the first ones first.
    pub fn explore(
        &self,
        roots: &mut dyn Iterator<Item = T::Node>,
        moves: &[Move],
        fringe: &mut Fringe<T::Node>,
        iteration: &Iteration,
    ) -> Searched {
        let (mut batch, mut stack, mut scratch) = (Vec::new(), Vec::new(), T::Scratch::default());
        loop {
            let (nodes, is_done) = cpu::accelerated(
                #[inline(always)]
                || self.descend(roots, &mut stack, fringe, &mut batch, &mut scratch),
            );
            let go_on = iteration.count(nodes);
            // What is deferred below an end would have forgotten its way there.
            fringe
                .deferred
                .take_if(|all| all.len() > fringe.most_deferred || !fringe.ends.is_empty());
            for end in fringe.ends.drain(..) {
                self.explore_end(end, moves.to_vec(), iteration)?;
            }
            go_on?;
            if is_done {
                return Ok(Finished);
            }
        }
    }

    /// Expands batches until there is something to report. Returns the nodes generated, and whether
    /// none is left. The children of one batch are the next, so most never touch the stack.
    #[inline(always)]
    fn descend(
        &self,
        roots: &mut dyn Iterator<Item = T::Node>,
        stack: &mut Vec<T::Node>,
        fringe: &mut Fringe<T::Node>,
        batch: &mut Vec<T::Node>,
        scratch: &mut T::Scratch,
    ) -> (u64, bool) {
        let mut nodes = 0;
        while nodes < NODES_PER_REPORT && fringe.ends.is_empty() {
            std::mem::swap(batch, &mut fringe.open);
            fringe.open.clear();
            if batch.len() > BATCH {
                stack.extend_from_slice(&batch[BATCH..]);
                batch.truncate(BATCH);
            } else {
                let rest = stack.len().saturating_sub(BATCH - batch.len());
                batch.extend_from_slice(&stack[rest..]);
                stack.truncate(rest);
                batch.extend(roots.take(BATCH - batch.len()));
            }
            if batch.is_empty() {
                return (nodes, true);
            }
            nodes += self.0.expand(batch, fringe, scratch);
        }
        (nodes, false)
    }
}
