//! Boards and moves as text.
//!
//! Text goes one way:
//!
//! | Step | Modules |
//! |---|---|
//! | Bytes become records: statements with balanced brackets, or rows of a table | `lines`, `statements`, `table`, `records` |
//! | A record's cells are found and laid out, with the tokens that they took | `forms`, `named` |
//! | All other tokens are accounted for | `account` |
//! | Boards meet their goals | `page`, `paragraph`, `prefaces`, `pairing` |
//! | Board and goal are checked together | `validate` |
//!
//! No step guesses. What could change the puzzle becomes part of it, or an error.

mod account;
mod decode;
mod draft;
mod entry;
mod error;
mod forms;
mod lines;
mod moves;
mod named;
mod notation;
mod page;
mod pairing;
mod paragraph;
mod prefaces;
mod reader;
mod records;
mod settings;
mod statements;
mod table;
mod table_row;
mod tiles;
mod timing;
mod validate;
mod vocabulary;

pub use entry::Entry;
pub use error::{Notice, ReadError, Remedy};
#[cfg(feature = "internal")]
pub use forms::plain::read as read_plain;
pub use moves::{MoveReader, Replay};
pub use notation::{Notation, WrittenMoves};
pub use reader::Reader;
pub use settings::{Columns, Goals};
pub use table_row::TableRow;
pub use timing::Timing;
