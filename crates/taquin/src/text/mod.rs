//! Boards and moves as text.
//!
//! `grammar` says what a board is, and guesses nothing. `tidy` finds boards in what people paste,
//! and `named` in other programs' formats. Every token ends up in a board, in a notice or in an
//! error, unless it is of a kind that cannot be part of a board.

mod decode;
mod entry;
mod error;
mod goals;
mod grammar;
mod lines;
mod moves;
mod named;
mod notation;
mod notice;
mod page;
mod reader;
mod source;
mod tidy;
mod tokens;
mod wide;

pub use entry::Entry;
pub use error::{ReadError, Remedy};
pub use goals::Goals;
pub use moves::{MoveReader, Replay};
pub use notation::{Notation, WrittenMoves};
pub use notice::Notice;
pub use reader::Reader;
