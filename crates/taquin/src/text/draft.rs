//! A puzzle as the text states it, before it is checked.

use std::sync::Arc;

use super::error::ReadError;
use super::forms::cells::{Cells, misfits};
use super::forms::tokens::Kind;
use super::table_row::TableRow;
use super::timing::Timing;
use crate::puzzle::{Goal, Size};

/// The cells of a board or a goal.
#[derive(Clone, Debug)]
pub(super) enum Written {
    /// Each number from 0 once, in so many rows. One row is a flat list.
    Plain(Vec<u16>, usize),
    Cells(Cells),
    Bad(ReadError),
}

impl Written {
    pub fn len(&self) -> usize {
        match self {
            Written::Plain(tiles, _) => tiles.len(),
            Written::Cells(cells) => cells.len(),
            Written::Bad(_) => 0,
        }
    }

    /// Whether it is surely not each tile once.
    pub fn has_misfits(&self) -> bool {
        matches!(self, Written::Cells(cells) if cells.is_ragged() || misfits(cells.kinds()) > 0)
    }

    pub fn has_letters(&self) -> bool {
        matches!(self, Written::Cells(cells) if cells.kinds().any(Kind::is_letter_tile))
    }

    /// The rows and columns of a grid.
    pub fn sides(&self) -> Option<(usize, usize)> {
        match self {
            Written::Plain(tiles, rows @ 2..) => Some((*rows, tiles.len() / rows)),
            Written::Cells(cells) => cells.sides(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(super) enum WrittenGoal {
    Named(Arc<Goal>),
    /// With its line.
    Board(Arc<(Written, usize)>),
}

/// What text beside a board says of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Claim {
    /// Something is left over, whatever the board is.
    Fault,
    /// There is a goal, which could not be read.
    Goal,
    /// Its rows and columns, in either order.
    Sides(usize, usize),
    /// A size is mentioned, which matters if a flat list has that many cells.
    Size(usize, usize),
    /// One of its sides is.
    Side(usize),
    /// The blank has this label, or this place.
    Blank(usize),
    /// The reading is not sure, which is said if the puzzle has no other fault.
    Unsure,
}

/// Each with the error for a puzzle that does not bear it out.
pub(super) type Claims = Vec<(Claim, ReadError)>;

#[derive(Debug)]
pub(super) struct Draft {
    pub board: Written,
    pub line: usize,
    pub goal: Option<WrittenGoal>,
    pub claims: Claims,
    /// The shape that the text gives flat lists of this many cells.
    pub size: Option<Size>,
    pub moves: Option<Arc<str>>,
    pub timing: Option<Arc<Timing>>,
    pub row: Option<Arc<TableRow>>,
}

impl Draft {
    pub fn new(board: Written, line: usize) -> Self {
        Self {
            board,
            line,
            goal: None,
            claims: Claims::new(),
            size: None,
            moves: None,
            timing: None,
            row: None,
        }
    }

    pub fn bad(error: ReadError) -> Self {
        Self::new(Written::Bad(error.clone()), error.line())
    }

    /// For text that was given as a goal. If it has a start and a goal, the goal is meant.
    pub fn into_goal(self) -> WrittenGoal {
        let fault = self.claims.into_iter().find(|it| it.0 == Claim::Fault);
        match (fault, self.goal) {
            (None, Some(goal)) => goal,
            (fault, _) => {
                let board = fault.map_or(self.board, |it| Written::Bad(it.1));
                WrittenGoal::Board(Arc::new((board, self.line)))
            }
        }
    }
}
