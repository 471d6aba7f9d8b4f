//! A puzzle as the text states it, before it is checked.

use std::sync::Arc;

use super::error::ReadError;
use super::forms::cells::Cells;
use super::forms::tokens::Kind;
use super::table_row::TableRow;
use crate::board::{Goal, Labels, Size};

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
    /// Cells stand in the text, which matter if they could be more rows of the board: its tokens,
    /// and for a packed board its characters.
    Loose(Loose, Loose),
    /// It touches a record with a fault, and may be only a part of that.
    Part,
}

/// A bit for each number and letter among some cells. A mark for the blank counts as 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Loose {
    numbers: u64,
    letters: u32,
    cells: usize,
}

impl Loose {
    pub fn of(kinds: impl Iterator<Item = Kind>) -> Self {
        kinds.fold(Self::default(), |it, kind| {
            let number = kind.number().or(kind.is_marker().then_some(0));
            Self {
                numbers: it.numbers
                    | number.and_then(|it| 1u64.checked_shl(it as u32)).unwrap_or(0),
                letters: it.letters | kind.place().map_or(0, |place| 1 << place),
                cells: it.cells + 1,
            }
        })
    }

    pub fn len(self) -> usize {
        if self.numbers == 0 && self.letters == 0 { 0 } else { self.cells }
    }

    /// Whether they are about a row or more, and nearly all the tiles that would come after `count`.
    pub fn continues(self, labels: Labels, count: usize, width: usize, lacks_blank: bool) -> bool {
        let is_next =
            |tile: u32| (count..=count + width.max(self.cells)).contains(&(tile as usize));
        let numbers = (1..u64::BITS).filter(|&it| self.numbers >> it & 1 == 1);
        let letters = (0..u32::BITS).filter(|&it| self.letters >> it & 1 == 1);
        let tiles = numbers
            .filter_map(|it| labels.tile_numbered(it))
            .chain(letters.map(|it| labels.rank_of(it)));
        let fitting = tiles.filter(|&tile| is_next(tile)).count()
            + usize::from(lacks_blank && self.numbers & 1 == 1);
        // A slip may spoil a cell, and add a few characters.
        self.cells + usize::from(width > 3) >= width
            && fitting + 1 >= width
            && 2 * fitting + 1 >= self.cells
            && fitting > 0
    }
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
    pub row: Option<Arc<TableRow>>,
}

impl Draft {
    pub fn new(board: Written, line: usize) -> Self {
        Self { board, line, goal: None, claims: Claims::new(), size: None, moves: None, row: None }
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
