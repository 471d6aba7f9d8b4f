//! What can be wrong with a request.

use crate::size::Size;

/// A request that cannot be carried out as given.
///
/// An unsolvable board or a search that runs out of time is an [`Outcome`](crate::Outcome), not
/// an error.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A size is malformed or out of range.
    #[error("{0}")]
    InvalidSize(String),
    /// The tiles do not make a board.
    #[error("{0}")]
    InvalidBoard(String),
    /// The goal is a board of another size.
    #[error("the board is {board} but the goal is {goal}")]
    GoalMismatch {
        /// The size of the board.
        board: Size,
        /// The size of the goal.
        goal: Size,
    },
    /// No board of the size is so far from the goal.
    #[error("no {size} board is {distance} moves from the goal: none needs more than {farthest}")]
    #[non_exhaustive]
    NoSuchDistance {
        /// The size of the board.
        size: Size,
        /// The distance asked for.
        distance: usize,
        /// No board is farther than this.
        farthest: usize,
    },
    /// Moves are illegal, or do not solve a board that they should.
    #[error("{0}")]
    InvalidMoves(String),
    /// The options do not fit each other or the board.
    #[error("{0}")]
    InvalidOptions(String),
}

impl Error {
    /// For a name that is none of `choices`.
    pub(crate) fn unknown(name: &str, what: &str, choices: &[impl ToString]) -> Self {
        let choices: Vec<String> = choices.iter().map(ToString::to_string).collect();
        Self::InvalidOptions(format!("{name:?} is not a {what}: use one of {}", choices.join(", ")))
    }
}
