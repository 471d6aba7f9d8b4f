//! Guesses that could change an answer.

use super::error::Remedy;
use crate::board::Size;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Guess {
    #[error("skipped the text {0}")]
    Text(String),
    #[error("skipped more lines of text")]
    MoreText,
    #[error("skipped {0}, though it could be tiles")]
    Tiles(String),
    #[error("there is no 0, so the highest number is taken as the blank")]
    HighestIsBlank,
    #[error("the mark is taken as the blank and 0 as a tile, since walls are not supported")]
    ZeroIsTile,
    #[error("a row is one cell short, so its gap is taken as the blank")]
    GapIsBlank,
    #[error("the letters do not run from A without a gap, and are taken in alphabetical order")]
    OddLetters,
    #[error("a first row is taken as headings, not as tiles")]
    Heading,
    #[error("the first row is read as a board: remove it if it is a heading")]
    NoHeading,
    #[error("the first row is read as tiles: remove it if it is the board's size")]
    SizeIsTiles,
    #[error("these boards can be parted in two ways: put an empty line between them")]
    Parting,
    #[error("the first cell of a row is taken as its name or number, not as a tile")]
    Index,
    #[error("the cells stand in one line, and are read as a {0} board")]
    Shape(Size, Option<Size>),
    #[error("only some rows end in a separator, and what follows it is not taken as a blank")]
    EmptyIsNoCell,
    #[error("a single cell is read as a 1x1 board")]
    Alone,
    #[error("a letter that is no tile is taken as the blank")]
    LetterIsBlank,
    #[error("the input gives a goal here, which is used")]
    GoalUsed,
    #[error("the goal that was asked for wins over this one in the input")]
    GoalIgnored,
    #[error("this is a second goal for one board, and is skipped")]
    SecondGoal,
    #[error("this goal belongs to no board, so it is read as one")]
    GoalAlone,
    #[error("the input's two boards are read as two puzzles")]
    TwoBoards,
}

/// Something that the user should hear about how the input was read. It prints the line and the
/// guess that was made there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// 0 for an array.
    pub(super) line: usize,
    pub(super) guess: Guess,
}

impl Notice {
    /// The option that gives the other reading.
    pub fn remedy(&self) -> Option<Remedy> {
        match self.guess {
            Guess::Shape(_, other) => Some(Remedy::Size(other)),
            Guess::TwoBoards => Some(Remedy::GoalNext),
            _ => None,
        }
    }
}

impl std::fmt::Display for Notice {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.line {
            0 => self.guess.fmt(f),
            line => write!(f, "line {line}: {}", self.guess),
        }
    }
}
