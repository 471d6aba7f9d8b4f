//! A sliding-tile puzzle solver: proven shortest solutions where they can be had, and short ones
//! on any rectangle up to 256x256.
//!
//! ```
//! use taquin::{Board, Notation, Options, Outcome, Solver};
//!
//! let board: Board = "4 1 2/5 0 3".parse()?;
//! match Solver::new().solve(&board, &Options::new())? {
//!     Outcome::Solved(solution) => {
//!         let moves = Notation::Numbers.display(&board, solution.moves());
//!         assert_eq!(moves.to_string(), "5 4 1 2 3");
//!     }
//!     Outcome::Unsolvable(why) => println!("{why}"),
//!     Outcome::Limit(limit) => println!("{limit}"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The library prints nothing. Its features, both on by default, are `cache`, which keeps tables
//! in files between runs, and `threads`.

// Each uses only those before it.

mod size;

mod error;

mod puzzle;

mod text;

mod cpu;
mod pool;
mod random;
#[cfg_attr(not(target_arch = "x86_64"), allow(dead_code, unused_imports, unused_macros))]
mod simd;

mod control;

mod construct;
mod study;
mod tables;

mod beam;
mod exact;

mod solver;

mod coach;
mod generate;

pub use coach::{Detour, Guide, Hint, Outlook, Phase, Review};
pub use construct::reduce::Stage;
pub use control::{Cancel, Event, Stopped};
pub use error::Error;
pub use generate::{Deck, Draw, Generator, Level};
pub use puzzle::{Board, Estimates, Goal, Labels, Metric, Move, Pattern, Size, Slide, Unsolvable};
pub use solver::{
    Heuristic, Limit, Method, Options, Outcome, Solution, Solver, SolverBuilder, TableBounds,
};
pub use study::{Effort, Expansion, GoalTest, Iteration, Node};
#[cfg(feature = "cache")]
pub use tables::storage::cache::{Cache, CachedTable};
pub use text::{
    Columns, Entry, Goals, MoveReader, Notation, Notice, ReadError, Reader, Remedy, Replay,
    TableRow, Timing, WrittenMoves,
};

#[cfg(doctest)]
#[doc = include_str!("../../../docs/rust.md")]
struct ExampleInTheManual;

// For Taquin's own Python package, trainer and page.
#[cfg(feature = "internal")]
#[doc(hidden)]
pub use {beam::training, solver::cluster, tables::storage::shelf::Shelf, text::read_plain};
