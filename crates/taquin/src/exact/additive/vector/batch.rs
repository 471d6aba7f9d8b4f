//! Nodes side by side: a row for each of their words, so that a vector holds one word of many.

use std::ops::Range;

use super::node::{Node, STATE};
use crate::simd::{LARGEST_WINDOW, MOST_LANES, Vector};

/// So many nodes of one board are expanded together. Their look-ups then take longer than one wait
/// for memory, and with many views more would outgrow the first cache.
pub(super) const WIDTH: usize = 128;
/// The most that a batch may expand.
pub(super) const PARENTS: usize = 256;
pub(super) const CHILDREN: usize = 4 * PARENTS;
/// Nodes leave a batch and come back so many at a time.
pub(super) const BLOCK: usize = MOST_LANES;
/// A vector may be stored at any child, and a window read at any parent. It is an odd number of cache
/// lines, so that rows fall in different sets of the cache.
const ROW: usize = CHILDREN + 3 * MOST_LANES;
const _: () = assert!(PARENTS <= 256 && ROW >= 256 + LARGEST_WINDOW);

#[derive(Clone)]
#[repr(align(64))]
pub(super) struct Row(pub [u32; ROW]);

impl Row {
    pub const ZERO: Self = Self([0; ROW]);

    /// The bound on `at` spares a check.
    #[inline(always)]
    pub fn load<V: Vector>(&self, at: usize) -> V {
        V::load(&self.0[at.min(CHILDREN)..])
    }

    #[inline(always)]
    pub fn store<V: Vector>(&mut self, at: usize, words: V) {
        words.store(&mut self.0[at.min(CHILDREN)..]);
    }
}

impl AsRef<[u32]> for Row {
    #[inline(always)]
    fn as_ref(&self) -> &[u32] {
        &self.0
    }
}

pub(super) struct Batch {
    pub rows: Vec<Row>,
    pub len: usize,
}

impl Batch {
    pub fn new(rows: usize) -> Self {
        Self { rows: vec![Row::ZERO; rows], len: 0 }
    }

    pub fn node(&self, at: usize) -> Node {
        let mut node = Node::EMPTY;
        node.0.iter_mut().zip(&self.rows).for_each(|(word, row)| *word = row.0[at]);
        node
    }

    #[inline(always)]
    pub fn push(&mut self, words: impl Iterator<Item = u32>) {
        let at = self.len % CHILDREN;
        self.rows.iter_mut().zip(words).for_each(|(row, word)| row.0[at] = word);
        self.len += 1;
    }

    /// How many moves its nodes have yet to try.
    #[inline(always)]
    pub fn open_moves<V: Vector>(&self) -> u64 {
        let mut count = 0;
        for at in (0..self.len).step_by(V::LANES) {
            let is_in = V::lane_numbers().is_below(V::splat((self.len - at) as u32));
            let states = self.rows[STATE].load::<V>(at);
            for mv in [1, 2, 4, 8] {
                count += V::bits(states.has(mv) & is_in).count_ones();
            }
        }
        count.into()
    }

    /// Adds some `nodes` of another.
    #[inline(always)]
    pub fn append<V: Vector>(&mut self, other: &Self, nodes: Range<usize>) {
        for first in nodes.clone().step_by(V::LANES) {
            let at = self.len + first - nodes.start;
            for (row, source) in self.rows.iter_mut().zip(&other.rows) {
                row.store(at, source.load::<V>(first));
            }
        }
        self.len += nodes.len();
    }
}
