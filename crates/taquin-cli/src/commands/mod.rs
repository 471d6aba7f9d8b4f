//! One module per command.

mod batch;
pub mod check;
pub mod completions;
pub mod distance;
pub mod generate;
pub mod play;
pub mod render;
pub mod solve;
pub mod tables;
