//! The forms that boards are written in. Each is a pure function from text to cells, and none
//! decides which cell is the blank or whether the cells are a puzzle.

pub mod cells;
pub mod figures;
pub mod layout;
pub mod plain;
pub mod row;
pub mod shape;
mod signs;
pub mod tokens;
