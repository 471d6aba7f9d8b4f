//! The tables for single-tile moves on one size with one blank home: sums of pattern distances.

pub(crate) mod automaton;
mod build;
mod catalogue;
pub(crate) mod layout;
mod orders;
mod partition;
pub(crate) mod pattern;
pub(crate) mod plan;

use automaton::Automaton;
use pattern::PatternTable;

pub(crate) struct Additive {
    pub tables: Vec<PatternTable>,
    pub partitions: Vec<Vec<Group>>,
    /// Keeps one shortest solution.
    pub automaton: Automaton,
    /// Keeps every shortest solution.
    pub lenient: Automaton,
}

/// Some tiles of the board, as seen by the table of their mirror image.
pub(crate) struct Group {
    pub homes: u32,
    pub table: usize,
    /// The table's cell for each cell of the board.
    pub image: [u8; 32],
}
