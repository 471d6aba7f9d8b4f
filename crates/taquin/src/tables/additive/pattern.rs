//! A pattern table: how many moves of some tiles it takes to bring those tiles home.
//!
//! It knows the blank's region, so every move of a pattern tile changes the distance by exactly
//! one. Bit 1 of the distance is then enough to tell nearer from farther, and is all it stores.

use std::sync::Arc;

use super::layout::{Blocks, Index, Layout, block_in};
use super::orders::MAX_TILES;
use crate::board::{Size, Symmetry};
use crate::tables::cells::{self, Adjacency};
use crate::tables::damage::{Damage, LONGEST_WALK};
use crate::tables::storage::bytes::Bytes;

/// What a table is for: the tiles' homes, and the region that the blank ends in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Pattern {
    pub size: Size,
    pub homes: u32,
    pub blank_region: u32,
}

impl Pattern {
    /// The pattern that serves the tiles of `homes`, and the symmetry that takes them to it.
    /// Mirror images share one table.
    pub fn canonical(size: Size, homes: u32, blank_home: usize) -> (Self, Symmetry) {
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

/// The tiles of one pattern on a board, and their distance from home.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C, align(8))]
pub(crate) struct Placement {
    pub set: u32,
    pub order: u16,
    pub distance: u16,
}

pub(crate) struct PatternTable {
    pub pattern: Pattern,
    pub layout: Arc<Layout>,
    pub bits: Arc<Bytes>,
}

impl Placement {
    /// The placement after a tile goes `from` one cell `to` the next, with its distance not yet
    /// updated.
    #[inline(always)]
    pub fn moved(self, index: &Index, from: usize, to: usize) -> Self {
        let set = self.set ^ (1 << from | 1 << to);
        let places = (cells::rank_in(self.set, from), cells::rank_in(set, to));
        Self { set, order: index.shifts.apply(self.order, places.0, places.1), ..self }
    }

    /// Where the table's byte is, given the set's `blocks` and the blank's cell.
    #[inline(always)]
    pub fn byte(self, index: &Index, blocks: &Blocks, blank: usize) -> usize {
        block_in(blocks, blank) * index.classes + usize::from(self.order >> 3)
    }

    /// 1 if the move that led here, whose table byte is `byte`, led away from home; else 0.
    #[inline(always)]
    pub fn went_farther(self, byte: u8) -> u16 {
        !(u16::from(byte) >> (self.order & 7) ^ self.distance.wrapping_add(1) >> 1) & 1
    }
}

impl PatternTable {
    /// Finds the distance by walking home. `home_at` gives the home of the tile on a cell.
    #[inline(always)]
    pub fn place(&self, home_at: &[u8], blank: usize) -> Result<Placement, Damage> {
        let Self { pattern, layout, .. } = self;
        let mut labels = [0; MAX_TILES];
        let mut set = 0u32;
        for (cell, &home) in home_at.iter().enumerate() {
            if pattern.homes >> home & 1 == 1 {
                labels[set.count_ones() as usize] =
                    cells::rank_in(pattern.homes, home.into()) as u8;
                set |= 1 << cell;
            }
        }
        let order = layout.orders.code(&labels[..pattern.tiles()]);
        let (bits, index) = (&self.bits[..], &layout.index());
        let byte =
            bits[Placement { set, order, distance: 0 }.byte(index, index.blocks(set), blank)];
        let parity = layout.adjacency.parity(set) ^ layout.adjacency.parity(pattern.homes);
        let modulo_four = u16::from(byte >> (order & 7) & 1) * 2 + parity as u16;

        let (mut here, mut blank) = (Placement { set, order, distance: modulo_four }, blank);
        let mut distance = 0;
        let is_home = |here: Placement, blank: usize| {
            here.set == pattern.homes && here.order == 0 && pattern.blank_region >> blank & 1 == 1
        };
        'walk: while usize::from(distance) < LONGEST_WALK {
            if is_home(here, blank) {
                // Each step was one nearer, so the bits at home must say 0.
                if here.distance % 4 != 0 {
                    break;
                }
                return Ok(Placement { set, order, distance });
            }
            for (from, to) in layout.moves(here.set, layout.adjacency.region(here.set, blank)) {
                let next = here.moved(index, from, to);
                if next.went_farther(bits[next.byte(index, index.blocks(next.set), from)]) == 0 {
                    here = Placement { distance: next.distance.wrapping_sub(1), ..next };
                    (blank, distance) = (from, distance + 1);
                    continue 'walk;
                }
            }
            break;
        }
        Err(Damage { table: Some(pattern.name()) })
    }
}
