//! Finding boards in what people paste: `line` sorts lines, `brackets` and `gather` group rows
//! into boards, and `table` takes off what is not tiles.

pub mod block;
pub mod brackets;
pub mod gather;
mod ledger;
pub mod line;
mod packed;
mod preface;
pub mod rows;
mod table;
pub mod title;
