//! Boards and moves as text.
//!
//! A board is read in four steps: characters become tokens, tokens become rows, rows are grouped
//! into a shape, and the shape's numbers are checked.

mod brackets;
mod decode;
mod error;
mod grid;
mod line;
mod move_reader;
mod notation;
mod numbering;
mod reader;
mod shape;
mod source;
mod tokens;

pub use error::ReadError;
pub use move_reader::{MoveReader, Replay};
pub use notation::{Notation, WrittenMoves};
pub use reader::{Entry, Reader};
