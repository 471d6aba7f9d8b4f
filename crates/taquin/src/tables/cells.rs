//! Sets of cells as bit masks, for boards small enough to have tables.

use crate::puzzle::{Size, Symmetry};

/// Boards with more cells than this have no tables.
pub(crate) const MAX_CELLS: usize = 36;

/// A byte for each cell, or for each tile. It is padded to whole words, which copy faster.
pub(crate) type CellMap = [u8; MAX_CELLS.next_multiple_of(8)];

/// The cells of a set, in reading order.
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let cell = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        cell
    })
}

/// How many cells of `set` come before `cell`.
#[inline(always)]
pub(crate) fn rank_in(set: u64, cell: usize) -> usize {
    (set & ((1 << cell) - 1)).count_ones() as usize
}

pub(crate) fn transformed(size: Size, set: u64, symmetry: Symmetry) -> u64 {
    members(set).fold(0, |image, cell| image | 1 << symmetry.cell(size, cell))
}

/// Every set of `count` cells on the board, in rising order of its mask.
pub(crate) fn subsets(size: Size, count: usize) -> impl Iterator<Item = u64> {
    let next_with_as_many_bits = |&set: &u64| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some((1u64 << count) - 1), next_with_as_many_bits)
        .take_while(move |set| set >> size.cells() == 0)
}

pub(crate) fn binomial(n: usize, k: usize) -> u64 {
    (0..k as u64).fold(1, |ways, i| ways * (n as u64).saturating_sub(i) / (i + 1))
}

pub(crate) fn factorial(n: usize) -> usize {
    (1..=n).product()
}

/// Which cells touch which.
#[derive(Clone, Copy)]
pub(crate) struct Adjacency {
    cols: usize,
    all: u64,
    first_col: u64,
    /// The cells whose row and column sum to an odd number.
    odd: u64,
}

impl Adjacency {
    pub fn new(size: Size) -> Self {
        let cells_where = |test: fn((usize, usize)) -> bool| {
            (0..size.cells())
                .filter(|&cell| test(size.row_col(cell)))
                .map(|cell| 1u64 << cell)
                .sum()
        };
        Self {
            cols: size.cols(),
            all: cells_where(|_| true),
            first_col: cells_where(|(_, col)| col == 0),
            odd: cells_where(|(row, col)| (row + col) % 2 == 1),
        }
    }

    /// The cells next to any cell of `set`.
    #[inline(always)]
    pub fn neighbours(self, set: u64) -> u64 {
        let sideways = (set << 1 & !self.first_col) | (set & !self.first_col) >> 1;
        (sideways | set << self.cols | set >> self.cols) & self.all
    }

    /// The cells that a blank at `cell` reaches without moving a tile off `occupied`.
    #[inline(always)]
    pub fn region(self, occupied: u64, cell: usize) -> u64 {
        let mut region = 1 << cell;
        loop {
            let grown = region | self.neighbours(region) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    /// The regions into which `occupied` cuts the other cells, by their first cell.
    pub fn regions(self, occupied: u64) -> impl Iterator<Item = u64> {
        let mut free = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(free).next()?);
            free &= !region;
            Some(region)
        })
    }

    /// Flips whenever one cell of `set` moves one step.
    pub fn parity(self, set: u64) -> usize {
        (set & self.odd).count_ones() as usize % 2
    }
}
