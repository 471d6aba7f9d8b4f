//! Textbook searches, for study and comparison.

pub(crate) mod bfs;
