//! Making boards and levels.

mod climb;
mod deck;
mod farthest;
mod generator;
mod rings;
mod shuffle;

pub use deck::{Deck, Draw, Level};
pub use generator::Generator;
