//! The tables for single-tile moves on one size with one blank home: sums of pattern distances.

pub(crate) mod automaton;
mod build;
mod catalogue;
mod covers;
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code))]
pub(crate) mod directory;
pub(crate) mod homeward;
pub(crate) mod layout;
pub(crate) mod orders;
mod partition;
pub(crate) mod pattern;
pub(crate) mod plan;

use automaton::Transitions;
use directory::Directory;
use once_cell::race::OnceBox;
use pattern::{PatternTable, TileGroup};

use super::cells::CellMap;
use crate::puzzle::{Size, Symmetry};

pub(crate) struct Additive {
    pub size: Size,
    pub blank_home: usize,
    /// By the blank's cell and the move, the cell of the tile that moves, or 0 if none does.
    pub sources: [[u8; 4]; 64],
    pub tables: Vec<PatternTable>,
    /// For the vector kernel, where there is one.
    pub directory: Option<Directory>,
    /// The one or two partitions that serve until choosing among all pays.
    pub usual: Vec<Vec<Group>>,
    /// By the cell that they leave free, all partitions.
    covers: Vec<OnceBox<Vec<Vec<Group>>>>,
    /// Keeps one shortest solution.
    pub automaton: Transitions,
    /// Keeps every shortest solution.
    pub lenient: Transitions,
}

/// Some cells of the board, as seen by the table of their mirror image.
#[derive(Clone, Copy)]
pub(crate) struct Group {
    pub homes: u64,
    /// Where the table lets the blank end.
    blank_region: u64,
    pub table: usize,
    /// The table's cell for each cell of the board.
    pub image: CellMap,
}

impl Group {
    /// The cells that `symmetry` takes to `pattern`.
    fn new(pattern: TileGroup, table: usize, symmetry: Symmetry) -> Self {
        let size = pattern.size;
        let image: CellMap =
            std::array::from_fn(|cell| symmetry.cell(size, cell % size.cells()) as u8);
        let sources =
            |set: u64| (0..size.cells()).map(|cell| (set >> image[cell] & 1) << cell).sum();
        Self {
            homes: sources(pattern.homes),
            blank_region: sources(pattern.blank_region),
            table,
            image,
        }
    }
}
