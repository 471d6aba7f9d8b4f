//! The `taquin` binary, end to end.

mod check;
mod distance;
mod generate;
mod harness;
mod process;
mod render;
mod solve;
mod tables;
