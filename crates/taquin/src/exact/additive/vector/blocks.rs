//! Nodes that wait, in blocks. A block has a cache line for each row.

use std::ops::Range;

use super::batch::{BLOCK, Batch, CHILDREN};
use super::node::{Node, STATE};
use crate::simd::Vector;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Line(pub [u32; BLOCK]);

#[derive(Default)]
pub(super) struct Blocks {
    /// Those past `len` are room.
    lines: Vec<Line>,
    len: usize,
}

impl Blocks {
    pub fn bytes(&self) -> usize {
        self.len * size_of::<Line>()
    }

    pub fn joined(mut self, others: Self) -> Self {
        if self.len == 0 {
            return others;
        }
        self.lines.truncate(self.len);
        self.lines.extend(&others.lines[..others.len]);
        Self { len: self.lines.len(), ..self }
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }

    /// The blocks, for nodes of so many `rows`.
    pub fn iter(&self, rows: usize) -> impl Iterator<Item = &[Line]> {
        self.lines[..self.len].chunks_exact(rows)
    }

    #[inline(always)]
    fn push(&mut self, batch: &Batch, first: usize) -> &mut [Line] {
        let lines = self.len..self.len + batch.rows.len();
        if self.lines.len() < lines.end {
            self.lines.resize(lines.end, Line([0; BLOCK]));
        }
        self.len = lines.end;
        for (line, row) in self.lines[lines.clone()].iter_mut().zip(&batch.rows) {
            line.0.copy_from_slice(&row.0[first % CHILDREN..][..BLOCK]);
        }
        &mut self.lines[lines]
    }

    /// Takes nodes from `batch`, or gives them back, until it has as near `most` as can be.
    #[inline(always)]
    pub fn balance(&mut self, batch: &mut Batch, most: usize) {
        while batch.len > most {
            batch.len -= BLOCK;
            self.push(batch, batch.len);
        }
        while batch.len + BLOCK <= most && self.len > 0 {
            self.len -= batch.rows.len();
            for (row, line) in batch.rows.iter_mut().zip(&self.lines[self.len..]) {
                row.0[batch.len % CHILDREN..][..BLOCK].copy_from_slice(&line.0);
            }
            batch.len += BLOCK;
        }
    }

    /// Adds some `nodes` of `batch`. Nodes without moves fill their last block.
    #[inline(always)]
    pub fn add(&mut self, batch: &Batch, nodes: Range<usize>) {
        for first in nodes.clone().step_by(BLOCK) {
            let count = (nodes.end - first) as u32;
            for (lane, state) in (0..).zip(&mut self.push(batch, first)[STATE].0) {
                *state = if lane < count { *state } else { 0 };
            }
        }
    }

    /// Gives `batch` those nodes of a `block` that have moves, with `change` added to their words.
    #[inline(always)]
    pub fn give<V: Vector>(&self, block: u32, change: &Node, batch: &mut Batch) {
        let lines = &self.lines[block as usize * batch.rows.len()..][..batch.rows.len()];
        for lane in (0..BLOCK).step_by(V::LANES) {
            let has_moves = V::load(&lines[STATE].0[lane..]).has(15);
            for ((row, line), &more) in batch.rows.iter_mut().zip(lines).zip(&change.0) {
                row.store(
                    batch.len,
                    (V::load(&line.0[lane..]) + V::splat(more)).compress(has_moves),
                );
            }
            batch.len += V::bits(has_moves).count_ones() as usize;
        }
    }
}
