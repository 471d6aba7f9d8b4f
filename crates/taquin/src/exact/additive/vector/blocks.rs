//! Nodes that wait, in blocks. A block has a cache line for each row.

use std::ops::Range;

use super::batch::{BLOCK, Batch, CHILDREN};
use super::node::{Node, PLACE, STATE, place, remembered};
use crate::exact::additive::frontier;
use crate::exact::additive::sweep::REMEMBERED_MOVES;
use crate::simd::Vector;
use crate::tables::cells;

/// Depths that differ only in so many low bits are one band. Finer bands save few more nodes, and each
/// takes a pass over its block.
const BAND_BITS: u32 = 2;

#[derive(Clone, Copy)]
#[repr(align(64))]
struct Line([u32; BLOCK]);

/// The nodes of a block that have moves, and are at about one depth.
#[derive(Clone, Copy)]
pub(super) struct Band {
    block: u32,
    number: u32,
}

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

    /// All its bands, for nodes of so many `rows`.
    #[inline(always)]
    pub fn deepest_first(&self, rows: usize) -> Vec<Band> {
        let (mut bands, mut ranks) = (Vec::new(), Vec::new());
        for (block, lines) in (0..).zip(self.lines[..self.len].chunks_exact(rows)) {
            let nodes = lines[STATE].0.iter().zip(&lines[PLACE].0);
            let numbers = nodes.fold(0, |numbers, (&state, &place)| {
                numbers | u64::from(state & 15 != 0) << (remembered(place) >> BAND_BITS)
            });
            for number in cells::members(numbers) {
                bands.push(Band { block, number: number as u32 });
                ranks.push(REMEMBERED_MOVES - number as u8);
            }
        }
        frontier::deepest_first(&ranks).into_iter().map(|index| bands[index as usize]).collect()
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

    /// Gives `batch` the nodes of a `band`, with `change` added to their words.
    #[inline(always)]
    pub fn give<V: Vector>(&self, band: Band, change: &Node, batch: &mut Batch) {
        let lines = &self.lines[band.block as usize * batch.rows.len()..][..batch.rows.len()];
        for lane in (0..BLOCK).step_by(V::LANES) {
            let [states, places] =
                [V::load(&lines[STATE].0[lane..]), V::load(&lines[PLACE].0[lane..])];
            let depths = places.field(place::REMEMBERED_SHIFT, place::REMEMBERED_BITS);
            let is_in =
                states.has(15) & (depths >> V::splat(BAND_BITS)).equals(V::splat(band.number));
            for ((row, line), &more) in batch.rows.iter_mut().zip(lines).zip(&change.0) {
                row.store(batch.len, (V::load(&line.0[lane..]) + V::splat(more)).compress(is_in));
            }
            batch.len += V::bits(is_in).count_ones() as usize;
        }
    }
}
