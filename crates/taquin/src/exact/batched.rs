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

    /// So many nodes are expanded together.
    const BATCH: usize = BATCH;

    /// The nodes from which solutions of `bound` moves may start.
    fn roots(&self, bound: usize) -> Vec<Self::Node>;

    /// Adds to `fringe` the children of at most [`BATCH`](Self::BATCH) `parents` that stay within the bound.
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

    /// Searches below the `roots`, the first ones first. Each may have much below it, so a batch takes
    /// only one.
    fn explore(&self, roots: Roots<Self::Node>, report: Report<Self::Node>) -> Searched {
        descend(self, (roots, 1), &mut Fringe::new(), report)
    }
}

/// Searches below the `roots`, of which a batch takes up to `intake`. Children of one batch are the
/// next, so most never touch the stack.
pub(super) fn descend<T: Tree + ?Sized>(
    tree: &T,
    (roots, intake): (Roots<T::Node>, usize),
    fringe: &mut Fringe<T::Node>,
    report: Report<T::Node>,
) -> Searched {
    let (mut batch, mut stack, mut scratch) = (Vec::new(), Vec::new(), T::Scratch::default());
    loop {
        let mut nodes = 0;
        cpu::accelerated(
            #[inline(always)]
            || {
                while nodes < NODES_PER_REPORT && fringe.ends.is_empty() {
                    std::mem::swap(&mut batch, &mut fringe.open);
                    fringe.open.clear();
                    if batch.len() > BATCH {
                        stack.extend_from_slice(&batch[BATCH..]);
                        batch.truncate(BATCH);
                    } else {
                        let rest = stack.len().saturating_sub(BATCH - batch.len());
                        batch.extend_from_slice(&stack[rest..]);
                        stack.truncate(rest);
                        batch.extend(roots.take(intake.min(BATCH - batch.len())));
                    }
                    if batch.is_empty() {
                        return;
                    }
                    nodes += tree.expand(&batch, fringe, &mut scratch);
                }
            },
        );
        // What is deferred below an end would have forgotten its way there.
        fringe.deferred.take_if(|all| all.len() > fringe.most_deferred || !fringe.ends.is_empty());
        report(nodes, &mut fringe.ends)?;
        if batch.is_empty() {
            return Ok(Finished);
        }
    }
}

pub(super) type Roots<'a, N> = &'a mut dyn Iterator<Item = N>;
/// Takes the nodes generated since the last report, and the ends among them.
pub(super) type Report<'a, N> = &'a dyn Fn(u64, &mut Vec<N>) -> Result<(), Halted>;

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
        let Fringe { open, mut ends, .. } =
            self.subtrees(self.follow(prefix, iteration)?, iteration)?;
        self.report(0, &mut ends, prefix, iteration)?;
        iteration.share_sampling(open, |roots| self.explore(roots, prefix, iteration))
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
    fn subtrees(
        &self,
        roots: Vec<T::Node>,
        iteration: &Iteration,
    ) -> Result<Fringe<T::Node>, Halted> {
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
                iteration.count(level.chunks(T::BATCH).map(expand).sum())?;
            }
            fringe.open.sort_by_key(|node| -self.0.promise(node));
        }
        Ok(fringe)
    }

    /// Counts `nodes`, and searches from each of the `ends`, which `moves` and its own memory lead to.
    pub fn report(
        &self,
        nodes: u64,
        ends: &mut Vec<T::Node>,
        moves: &[Move],
        iteration: &Iteration,
    ) -> Result<(), Halted> {
        let go_on = iteration.count(nodes);
        for mut end in ends.drain(..) {
            let mut moves = moves.to_vec();
            match self.0.recall(&mut end, &mut moves) {
                Some(solution) => iteration.found(solution)?,
                None => {
                    self.explore(&mut std::iter::once(end), &moves, iteration)?;
                }
            }
        }
        go_on
    }

    fn explore(&self, roots: Roots<T::Node>, moves: &[Move], iteration: &Iteration) -> Searched {
        self.0.explore(roots, &|nodes, ends| self.report(nodes, ends, moves, iteration))
    }
}
