//! `taquin._native`, whose only caller is the Python package. `_native.pyi` gives its types.
//!
//! A request is a dictionary of values that JSON can hold. Moves cross as letters in
//! tile notation, and arrays of boards as little-endian 16-bit tiles.

mod batch;
mod deck;
mod errors;
mod facts;
mod groups;
mod job;
mod moves;
mod packed;
mod puzzles;
mod request;
mod session;
mod share;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use super::batch::{compare, distances, goal_cells, optimal_moves, read_file, solutions};
    #[pymodule_export]
    use super::deck::Deck;
    #[pymodule_export]
    use super::facts::{
        apply, check, estimates, legal_moves, scores, sizes, solvable, table_bounds,
    };
    #[pymodule_export]
    use super::job::Job;
    #[pymodule_export]
    use super::request::{memory, read_image, seconds};
    #[pymodule_export]
    use super::session::Flag;
    #[pymodule_export]
    use super::share::{Share, growth};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const SEARCH_VERSION: u32 = taquin::cluster::SEARCH_VERSION;
}
