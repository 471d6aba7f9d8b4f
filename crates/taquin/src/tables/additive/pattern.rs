//! A pattern table: how many moves of some tiles it takes to bring those tiles home.
//!
//! It knows the blank's region, so every move of a pattern tile changes the distance by exactly
//! one. Bit 1 of the distance is then enough to tell nearer from farther, and is all it stores.

use std::sync::Arc;

use super::layout::{Index, Layout};
use super::orders::MAX_TILES;
use crate::puzzle::{Size, Symmetry};
use crate::tables::cells::{self, Adjacency, CellMap};
use crate::tables::damage::{Damage, LONGEST_WALK};
use crate::tables::storage::bytes::Bytes;

/// What a table is for: the tiles' homes, and the region that the blank ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct TileGroup {
    pub size: Size,
    pub homes: u64,
    pub blank_region: u64,
}

impl TileGroup {
    /// The pattern that serves the tiles of `homes`, and the symmetry that takes them to it.
    /// Mirror images share one table.
    pub fn canonical(size: Size, homes: u64, blank_home: usize) -> (Self, Symmetry) {
        let region = Adjacency::new(size).region(homes, blank_home);
        Symmetry::of(size)
            .map(|symmetry| {
                let homes = cells::transformed(size, homes, symmetry);
                let blank_region = cells::transformed(size, region, symmetry);
                (Self { size, homes, blank_region }, symmetry)
            })
            .min_by_key(|(pattern, _)| (pattern.homes, pattern.blank_region))
            .expect("the identity is a symmetry")
    }

    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    pub fn name(self) -> String {
        let blank = self.blank_region.trailing_zeros();
        format!("{}-{}tiles-{:x}-{blank}", self.size, self.tiles(), self.homes)
    }
}

/// The tiles of one pattern on a board. From the low bits up: their cells, the code of their order,
/// and in the top two bits their distance from home modulo 4.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Placement(u64);

const ORDER_SHIFT: u32 = 40;
const DISTANCE_SHIFT: u32 = 62;

pub(crate) struct PatternTable {
    pub pattern: TileGroup,
    pub layout: Arc<Layout>,
    pub bits: Arc<Bytes>,
}

impl Placement {
    pub fn home(pattern: TileGroup) -> Self {
        Self(pattern.homes)
    }

    #[inline(always)]
    pub fn set(self) -> u64 {
        self.0 % (1 << ORDER_SHIFT)
    }

    #[inline(always)]
    pub fn order(self) -> u16 {
        (self.0 >> ORDER_SHIFT) as u16
    }

    /// Modulo 4.
    pub fn distance(self) -> u64 {
        self.0 >> DISTANCE_SHIFT
    }

    /// The placement after a tile goes `from` one cell `to` the next, taken to be farther from home
    /// until it is [`checked`](Self::checked).
    #[inline(always)]
    pub fn moved(self, index: &Index, from: usize, to: usize) -> Self {
        let moved = self.0 ^ (1 << from | 1 << to);
        let places = (cells::rank_in(self.0, from), cells::rank_in(moved, to));
        let change = index.shifts.apply(self.order(), places.0, places.1) ^ self.order();
        Self((moved ^ u64::from(change) << ORDER_SHIFT).wrapping_add(1 << DISTANCE_SHIFT))
    }

    /// Where the table's byte is, given the `block` of the set and the blank.
    #[inline(always)]
    pub fn byte(self, index: &Index, block: usize) -> usize {
        block * index.classes + usize::from(self.order() >> 3)
    }

    /// Corrects the distance by the table's `byte`. Also gives 1 if that changed it; else 0.
    #[inline(always)]
    pub fn checked(self, byte: u8) -> (Self, u8) {
        let is_nearer = (u64::from(byte) >> (self.order() & 7) ^ self.0 >> 63) & 1;
        (Self(self.0 ^ is_nearer << 63), is_nearer as u8)
    }

    /// The whole look-up of one move: the new placement, and whether it is nearer home.
    #[inline(always)]
    pub fn step(self, index: &Index, bits: &[u8], from: usize, to: usize) -> (Self, bool) {
        let next = self.moved(index, from, to);
        let (next, is_nearer) =
            next.checked(bits[next.byte(index, index.locate(next.set()).block(from))]);
        (next, is_nearer == 1)
    }
}

impl PatternTable {
    /// Finds the distance by walking home. `homes` gives the home of the tile on a cell.
    #[inline(always)]
    pub fn place(&self, mut homes: CellMap, mut blank: usize) -> Result<(Placement, i16), Damage> {
        let Self { pattern, layout, .. } = self;
        let mut labels = [0; MAX_TILES];
        let mut set = 0u64;
        for (cell, &home) in homes.iter().enumerate().take(pattern.size.cells()) {
            if pattern.homes >> home & 1 == 1 {
                labels[set.count_ones() as usize] =
                    cells::rank_in(pattern.homes, home.into()) as u8;
                set |= 1 << cell;
            }
        }
        let order = u64::from(layout.orders.code(&labels[..pattern.tiles()]));
        let parity = layout.adjacency.parity(set) ^ layout.adjacency.parity(pattern.homes);
        let start = Placement(set | order << ORDER_SHIFT | (parity as u64) << DISTANCE_SHIFT);
        let (bits, index) = (&self.bits[..], &layout.index());
        let (start, _) = start.checked(bits[start.byte(index, layout.block(set, blank))]);

        let mut here = start;
        for distance in 0..LONGEST_WALK {
            // Each step was one nearer, so the bits at home must say 0.
            if here == Placement::home(*pattern) && pattern.blank_region >> blank & 1 == 1 {
                return Ok((start, distance as i16));
            }
            let region = layout.adjacency.region(here.set(), blank);
            // Each try waits for memory, and a tile's step toward its home is the likelier one.
            let homeward =
                |&(from, to): &(usize, usize)| layout.is_nearer(to, from, homes[from].into());
            let likely = layout.moves(here.set(), region).filter(homeward);
            let mut nearer = None;
            for (from, to) in
                likely.chain(layout.moves(here.set(), region).filter(|mv| !homeward(mv)))
            {
                if let (next, true) = here.step(index, bits, from, to) {
                    nearer = Some((next, from, to));
                    break;
                }
            }
            let Some((next, from, to)) = nearer else { break };
            (here, blank, homes[to]) = (next, from, homes[from]);
        }
        Err(Damage { table: Some(pattern.name()) })
    }
}
