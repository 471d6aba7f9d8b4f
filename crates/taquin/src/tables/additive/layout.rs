//! Where each state of a pattern sits in its table.
//!
//! A table is a row of blocks. A block is one set of occupied cells with one region that the blank
//! is in, and holds a bit for each order of the tiles. Blocks of even sets come first: a move
//! always leads to the other half, so a build reads one half while it writes the other.

use super::orders::{Orders, Shifts};
use crate::board::Size;
use crate::control::{Control, Stopped};
use crate::tables::cells::{self, Adjacency, MAX_CELLS};
use crate::tables::storage::bytes::BytesMut;

const LOW_BITS: usize = 13;
const SETS_PER_CHECK: usize = 1 << 12;

pub(crate) struct Layout {
    pub size: Size,
    pub tiles: usize,
    pub orders: Orders,
    pub adjacency: Adjacency,
    /// The number of blocks of even and of odd sets.
    pub halves: [usize; 2],
    /// A set's rank is the sum of an entry for its low bits and one for its high bits.
    low_rank: Box<[u16; 1 << LOW_BITS]>,
    high_rank: Box<[u32; 1 << (MAX_CELLS - LOW_BITS)]>,
    /// The [`Blocks`] of each set, by rank.
    sets: BytesMut,
}

/// A nibble per cell for the number of its region, and above those the set's first block.
pub(crate) type Blocks = [u8; 16];

impl Layout {
    pub const BYTES_PER_SET: u64 = size_of::<Blocks>() as u64;

    pub fn new(size: Size, tiles: usize, control: &Control) -> Result<Self, Stopped> {
        let adjacency = Adjacency::new(size);
        let mut low_rank = Box::new([0; 1 << LOW_BITS]);
        let mut high_rank = Box::new([0; 1 << (MAX_CELLS - LOW_BITS)]);
        let mut sets = BytesMut::zeroed(16 * cells::binomial(size.cells(), tiles) as usize)?;
        let (entries, _) = sets.as_chunks_mut::<16>();
        let mut halves = [0; 2];
        let mut high = usize::MAX;
        for (rank, set) in cells::subsets(size, tiles).enumerate() {
            if rank % SETS_PER_CHECK == 0 {
                control.check()?;
            }
            if high != set as usize >> LOW_BITS {
                high = set as usize >> LOW_BITS;
                high_rank[high] = rank as u32;
            }
            low_rank[set as usize % (1 << LOW_BITS)] = (rank as u32 - high_rank[high]) as u16;
            let next_block = &mut halves[adjacency.parity(set)];
            let mut packed = (*next_block as u128) << (4 * MAX_CELLS);
            for (number, region) in adjacency.regions(set).enumerate() {
                if number > 0 {
                    packed |= spread(region) * number as u128;
                }
                *next_block += 1;
            }
            entries[rank] = packed.to_le_bytes();
        }
        for (entry, set) in entries.iter_mut().zip(cells::subsets(size, tiles)) {
            let before = (adjacency.parity(set) * halves[0]) as u128;
            *entry = (u128::from_le_bytes(*entry) + (before << (4 * MAX_CELLS))).to_le_bytes();
        }
        let orders = Orders::new(tiles, size.cols() - 1);
        Ok(Self { size, tiles, orders, adjacency, halves, low_rank, high_rank, sets })
    }

    /// The bytes of a table, without the cost of laying it out.
    pub fn bytes_for(size: Size, tiles: usize, control: &Control) -> Result<u64, Stopped> {
        let (adjacency, mut regions) = (Adjacency::new(size), 0);
        for (rank, set) in cells::subsets(size, tiles).enumerate() {
            if rank % SETS_PER_CHECK == 0 {
                control.check()?;
            }
            regions += adjacency.regions(set).count() as u64;
        }
        Ok(regions * Orders::class_count(tiles) as u64)
    }

    pub fn bytes(&self) -> usize {
        (self.halves[0] + self.halves[1]) * self.orders.classes()
    }

    /// The block for tiles on the cells of `set` and the blank at `blank`.
    #[inline(always)]
    pub fn block(&self, set: u32, blank: usize) -> usize {
        block_in(self.index().blocks(set), blank)
    }

    #[inline(always)]
    pub fn index(&self) -> Index<'_> {
        Index {
            shifts: self.orders.shifts(),
            classes: self.orders.classes(),
            low_rank: &self.low_rank,
            high_rank: &self.high_rank,
            sets: self.sets.as_chunks().0,
        }
    }

    /// Each tile move open to a blank in `region`, as the cells that the tile leaves and enters.
    #[inline(always)]
    pub fn moves(&self, set: u32, region: u32) -> impl Iterator<Item = (usize, usize)> {
        let adjacency = self.adjacency;
        cells::members(set & adjacency.neighbours(region)).flat_map(move |from| {
            cells::members(region & adjacency.neighbours(1 << from)).map(move |to| (from, to))
        })
    }
}

/// What a look-up needs of a [`Layout`], with no pointer to follow on the way.
#[derive(Clone, Copy)]
pub(crate) struct Index<'a> {
    pub shifts: Shifts<'a>,
    pub classes: usize,
    low_rank: &'a [u16; 1 << LOW_BITS],
    high_rank: &'a [u32; 1 << (MAX_CELLS - LOW_BITS)],
    sets: &'a [Blocks],
}

impl<'a> Index<'a> {
    /// Does not yet read what it returns.
    #[inline(always)]
    pub fn blocks(&self, set: u32) -> &'a Blocks {
        let low = self.low_rank[set as usize % (1 << LOW_BITS)];
        let high = self.high_rank[(set as usize >> LOW_BITS) % (1 << (MAX_CELLS - LOW_BITS))];
        &self.sets[usize::from(low) + high as usize]
    }
}

#[inline(always)]
pub(super) fn block_in(blocks: &Blocks, blank: usize) -> usize {
    let first = u32::from_le_bytes([blocks[12], blocks[13], blocks[14], blocks[15]]) >> 4;
    first as usize + usize::from(blocks[blank / 2 % 16] >> (blank % 2 * 4) & 15)
}

/// Moves bit `n` to bit `4 n`.
fn spread(set: u32) -> u128 {
    cells::members(set).map(|cell| 1 << (4 * cell)).sum()
}
