//! The `taquin` binary, end to end.

mod check;
mod distance;
mod generate;
mod harness;
mod images;
mod input;
mod process;
mod render;
mod rows;
mod solve;
mod study;
mod tables;
mod wide;
