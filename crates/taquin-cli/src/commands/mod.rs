//! One module per command.

mod batch;
pub mod check;
pub mod compare;
pub mod completions;
pub mod distance;
pub mod generate;
pub mod inspect;
pub mod play;
pub mod render;
pub mod solve;
pub mod tables;
