//! Boards, goals and moves, and the puzzle that they make.

mod board;
mod estimates;
mod free_blank;
mod goal;
mod kinds;
mod labels;
mod metric;
mod moves;
mod numbering;
mod pattern;
mod position;
mod rectangle;
pub(crate) mod shaped;
mod slide;
mod solvability;
mod symmetry;
mod tile_fault;
mod zones;

pub use board::Board;
pub use estimates::Estimates;
pub(crate) use estimates::Heuristics;
pub use goal::Goal;
pub(crate) use kinds::Puzzle;
pub use labels::Labels;
pub use metric::Metric;
pub use moves::Move;
pub(crate) use moves::push_cancelling;
pub use pattern::Pattern;
pub(crate) use position::{Position, Rect};
pub use slide::Slide;
pub use solvability::Unsolvable;
pub(crate) use symmetry::Symmetry;
pub(crate) use tile_fault::TileFault;

pub use crate::size::Size;
