//! Finding boards in what people paste: `line` sorts lines, `blocks` and `brackets` gather them
//! into boards, and `table` takes off what is not tiles.

pub mod blocks;
pub mod brackets;
pub mod line;
mod packed;
mod preface;
pub mod rows;
mod table;
pub mod title;
