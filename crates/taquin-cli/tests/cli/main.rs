//! The `taquin` binary, end to end.

mod distance;
mod harness;
mod process;
mod solve;
mod tables;
