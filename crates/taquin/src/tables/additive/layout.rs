//! Where each state of a pattern sits in its table.
//!
//! A table is a row of blocks. A block is one set of occupied cells with one region that the blank
//! is in, and holds a bit for each order of the tiles. Blocks of even sets come first: a move
//! always leads to the other half, so a build reads one half while it writes the other.

use super::orders::{Orders, Shifts};
use crate::control::{Control, Stopped};
use crate::cpu;
use crate::puzzle::Size;
use crate::tables::cells::{self, Adjacency, MAX_CELLS};
use crate::tables::storage::bytes::BytesMut;

/// An entry begins with this many nibbles for the set's first block.
pub(crate) const BLOCK_NIBBLES: usize = 7;
/// Entries take a whole number of these: one up to 25 cells.
type Unit = [u8; 16];
/// One size for every board spares bounds checks. The pages that a small board leaves are not touched.
const HALF_SETS: usize = 1 << MAX_CELLS.div_ceil(2);
const SETS_PER_CHECK: usize = 1 << 12;

pub(crate) struct Layout {
    pub size: Size,
    pub tiles: usize,
    pub orders: Orders,
    pub adjacency: Adjacency,
    /// The row and column of each cell.
    places: Vec<[u8; 2]>,
    /// The number of blocks of even and of odd sets.
    pub halves: [usize; 2],
    /// A set's rank is the sum of an entry for its low bits and one for its high bits.
    low_bits: usize,
    low_rank: Box<[u16; HALF_SETS]>,
    high_rank: Box<[u32; HALF_SETS]>,
    /// The [`Entry`] of each set, by rank. Ranks count units.
    entries: BytesMut,
}

/// A set's first block, then a nibble per cell for the number of its region. It may run on into
/// the next entry.
type Entry = [Unit; 2];

impl Layout {
    pub fn bytes_per_set(size: Size) -> u64 {
        (BLOCK_NIBBLES + size.cells()).div_ceil(2).next_multiple_of(size_of::<Unit>()) as u64
    }

    pub fn new(size: Size, tiles: usize, control: &Control) -> Result<Self, Stopped> {
        let (adjacency, low_bits) = (Adjacency::new(size), size.cells().div_ceil(2));
        let (mut low_rank, mut high_rank) = (zeroed::<u16>(), zeroed::<u32>());

        let (sets, stride) =
            (cells::binomial(size.cells(), tiles) as usize, Self::bytes_per_set(size) as usize);
        let mut entries = BytesMut::zeroed(stride * sets + size_of::<Entry>())?;
        let add_block = |entry: &mut [u8], block: usize| {
            let word = entry.first_chunk_mut().expect("an entry has at least a unit");
            *word = (u32::from_le_bytes(*word) + block as u32).to_le_bytes();
        };
        let mut halves = [0; 2];
        let mut high = usize::MAX;
        for (index, (set, entry)) in
            cells::subsets(size, tiles).zip(entries.chunks_mut(stride)).enumerate()
        {
            if index % SETS_PER_CHECK == 0 {
                control.check()?;
            }
            let rank = (index * stride / size_of::<Unit>()) as u32;
            if high != (set >> low_bits) as usize {
                high = (set >> low_bits) as usize;
                high_rank[high] = rank;
            }
            low_rank[(set % (1 << low_bits)) as usize] = (rank - high_rank[high]) as u16;
            let next_block = &mut halves[adjacency.parity(set)];
            add_block(entry, *next_block);
            for (number, region) in adjacency.regions(set).enumerate() {
                for cell in cells::members(if number > 0 { region } else { 0 }) {
                    let nibble = BLOCK_NIBBLES + cell;
                    entry[nibble / 2] |= (number as u8) << (nibble % 2 * 4);
                }
                *next_block += 1;
            }
        }
        for (set, entry) in cells::subsets(size, tiles).zip(entries.chunks_mut(stride)) {
            add_block(entry, adjacency.parity(set) * halves[0]);
        }
        let orders = Orders::new(tiles, size.cols() - 1);
        let places = (0..size.cells())
            .map(|cell| <[usize; 2]>::from(size.row_col(cell)).map(|at| at as u8))
            .collect();
        Ok(Self {
            size,
            tiles,
            orders,
            adjacency,
            places,
            halves,
            low_bits,
            low_rank,
            high_rank,
            entries,
        })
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

    /// The bits of a set that count as low, what they and the others add to its rank, and the entries.
    pub(super) fn parts(&self) -> (usize, &[u16], &[u32], &[Unit]) {
        let (low_bits, high_bits) = (self.low_bits, self.size.cells() - self.low_bits);
        (
            low_bits,
            &self.low_rank[..1 << low_bits],
            &self.high_rank[..1 << high_bits],
            self.entries.as_chunks().0,
        )
    }

    /// The block for tiles on the cells of `set` and the blank at `blank`.
    #[inline(always)]
    pub fn block(&self, set: u64, blank: usize) -> usize {
        self.index().locate(set).block(blank)
    }

    #[inline(always)]
    pub fn index(&self) -> Index<'_> {
        Index {
            shifts: self.orders.shifts(),
            classes: self.orders.classes(),
            low_bits: self.low_bits,
            low_rank: &self.low_rank,
            high_rank: &self.high_rank,
            entries: self.entries.as_chunks().0,
        }
    }

    /// Whether `cell` is nearer `home` than `other` is.
    #[inline(always)]
    pub fn is_nearer(&self, cell: usize, other: usize, home: usize) -> bool {
        let [cell, other, home] = [self.places[cell], self.places[other], self.places[home]];
        let distance = |[row, col]: [u8; 2]| row.abs_diff(home[0]) + col.abs_diff(home[1]);
        distance(cell) < distance(other)
    }

    /// Each tile move open to a blank in `region`, as the cells that the tile leaves and enters.
    #[inline(always)]
    pub fn moves(&self, set: u64, region: u64) -> impl Iterator<Item = (usize, usize)> {
        let adjacency = self.adjacency;
        cells::members(set & adjacency.neighbours(region)).flat_map(move |from| {
            cells::members(region & adjacency.neighbours(1 << from)).map(move |to| (from, to))
        })
    }
}

fn zeroed<T: Clone + Default + std::fmt::Debug>() -> Box<[T; HALF_SETS]> {
    vec![T::default(); HALF_SETS].try_into().expect("that is its length")
}

/// What a look-up needs of a [`Layout`], with no pointer to follow on the way.
#[derive(Clone, Copy)]
pub(crate) struct Index<'a> {
    pub shifts: Shifts<'a>,
    pub classes: usize,
    low_bits: usize,
    low_rank: &'a [u16; HALF_SETS],
    high_rank: &'a [u32; HALF_SETS],
    entries: &'a [Unit],
}

/// Where the numbers of a set's blocks can be read.
#[derive(Clone, Copy)]
pub(crate) struct Locator<'a>(&'a Entry);

impl<'a> Index<'a> {
    /// Does not yet read what it returns.
    #[inline(always)]
    pub fn locate(&self, set: u64) -> Locator<'a> {
        let low = self.low_rank[(set & ((1 << self.low_bits) - 1)) as usize % HALF_SETS];
        let rank =
            usize::from(low) + self.high_rank[(set >> self.low_bits) as usize % HALF_SETS] as usize;
        Locator(self.entries[rank..rank + 2].try_into().expect("that is two units"))
    }
}

impl Locator<'_> {
    pub const NOWHERE: Self = Self(&[[0; 16]; 2]);

    #[inline(always)]
    pub fn prefetch(self) {
        cpu::prefetch(self.0, 0);
    }

    #[inline(always)]
    pub fn block(self, blank: usize) -> usize {
        let (bytes, nibble) = (self.0.as_flattened(), BLOCK_NIBBLES + blank);
        let first = u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]])
            % (1 << (4 * BLOCK_NIBBLES));
        first as usize + usize::from(bytes[nibble / 2 % 32] >> (nibble % 2 * 4) & 15)
    }
}
