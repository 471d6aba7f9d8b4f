//! The `taquin` binary, end to end.

mod check;
mod distance;
mod generate;
mod harness;
mod images;
mod input;
#[cfg(target_os = "linux")]
mod play;
mod process;
mod render;
mod rows;
mod solve;
mod study;
mod tables;
mod wide;
