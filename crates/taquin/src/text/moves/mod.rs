//! Reading moves in any notation, and replaying them as they arrive.

pub(super) mod listing;
mod reader;
mod replay;

pub use reader::MoveReader;
pub use replay::Replay;
