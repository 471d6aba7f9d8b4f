//! A pattern table: how many moves of some tiles it takes to bring those tiles home.
//!
//! It knows the blank's region, so every move of a pattern tile changes the distance by exactly
//! one. Bit 1 of the distance is then enough to tell nearer from farther, and is all it stores.

use std::sync::Arc;

use super::layout::{Index, Layout};
use crate::puzzle::{Size, Symmetry};
use crate::tables::cells::{self, Adjacency};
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

    /// Its distance is right only in parity until it is [`checked`](Self::checked).
    pub fn new(set: u64, order: u16, parity: usize) -> Self {
        Self(set | u64::from(order) << ORDER_SHIFT | (parity as u64) << DISTANCE_SHIFT)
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
}
