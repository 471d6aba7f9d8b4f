//! A depth-first search by batches: the children of one are the next, so most never touch the stack.

use super::batch::{BLOCK, Batch};
use super::blocks::{Band, Blocks};
use super::kernel::{Kernel, Scratch};
use super::node::{Node, STATE};
use crate::exact::batched::Roots;
use crate::simd::{Vector, Work};

pub(in crate::exact::additive) struct Walk {
    /// The nodes to expand next.
    pub(super) batch: Batch,
    pub(super) ends: Vec<Node>,
    /// Nodes from which a higher bound can go on, with the moves that were cut, if they are wanted.
    pub(super) deferred: Option<Blocks>,
    children: Batch,
    stack: Blocks,
    scratch: Box<Scratch>,
}

/// Where a walk's roots come from.
pub(super) enum Feed<'a> {
    Roots(Roots<'a, Node>),
    /// `next` gives a band of the blocks, and `change` is added to its nodes.
    Blocks {
        blocks: &'a Blocks,
        change: &'a Node,
        next: &'a mut dyn FnMut() -> Option<Band>,
    },
}

impl Feed<'_> {
    /// Brings `batch` near `width`, from the `stack` while that lasts. It is empty only if both are.
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, batch: &mut Batch, stack: &mut Blocks, width: usize) {
        stack.balance(batch, width);
        match self {
            _ if batch.len + BLOCK > width => {}
            // Each may have much below it, which other threads could share.
            Feed::Roots(roots) => roots.take(1).for_each(|root| batch.push(root.0.into_iter())),
            Feed::Blocks { blocks, change, next } => {
                while batch.len + BLOCK <= width
                    && let Some(band) = next()
                {
                    blocks.give::<V>(band, change, batch);
                }
            }
        }
    }
}

/// Expands batches of up to `width`, until they have generated so many nodes or an end. It gives the
/// nodes, and whether none is left.
pub(super) struct Stretch<'a, 'b, 'c> {
    pub kernel: &'b Kernel<'a>,
    pub walk: &'b mut Walk,
    pub feed: &'b mut Feed<'c>,
    pub width: usize,
    pub nodes: u64,
}

impl Walk {
    pub(super) fn new(kernel: &Kernel) -> Self {
        let (rows, scratch) = (kernel.lookups.shape.rows, Box::new(Scratch::new(kernel)));
        let (batch, children) = (Batch::new(rows), Batch::new(rows));
        Self {
            batch,
            ends: Vec::new(),
            deferred: None,
            children,
            stack: Blocks::default(),
            scratch,
        }
    }
}

impl Work for Stretch<'_, '_, '_> {
    type Output = (u64, bool);

    #[inline(always)]
    fn run<V: Vector>(self) -> (u64, bool) {
        let (Walk { batch, ends, deferred, children, stack, scratch }, mut nodes) = (self.walk, 0);
        loop {
            self.feed.fill::<V>(batch, stack, self.width);
            if batch.len == 0 {
                return (nodes, true);
            }
            nodes += self.kernel.expand::<V>(batch, children, scratch);
            for at in scratch.ends.drain(..) {
                ends.push(children.node(at));
                children.rows[STATE].0[at] = 0;
            }
            if let Some(deferred) = deferred {
                scratch.drop_made_moves(batch);
                deferred.add(batch, 0..batch.len);
            }
            std::mem::swap(batch, children);
            if nodes >= self.nodes || !ends.is_empty() {
                return (nodes, false);
            }
        }
    }
}
