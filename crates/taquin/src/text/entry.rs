//! A puzzle that was read.

use std::sync::Arc;

use super::table_row::TableRow;
use super::timing::Timing;
use crate::puzzle::{Board, Goal, Labels};

/// A board as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) board: Board,
    pub(super) labels: Labels,
    pub(super) line: usize,
    pub(super) goal: Option<Arc<Goal>>,
    pub(super) moves: Option<Arc<str>>,
    pub(super) timing: Option<Arc<Timing>>,
    pub(super) row: Option<Arc<TableRow>>,
}

impl Entry {
    /// The board, with tiles from 1 and the blank as 0.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board by value.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The goal that the caller or else the input gives this board, if any.
    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_deref()
    }

    /// The text of the moves that the input gives this board, in a replay link, a table or the
    /// lines after it. A [`MoveReader`](crate::MoveReader) reads it.
    pub fn moves(&self) -> Option<&str> {
        self.moves.as_deref()
    }

    /// How fast those moves were made, if the input tells.
    pub fn timing(&self) -> Option<Timing> {
        self.timing.as_deref().copied()
    }

    /// What the text calls the tiles.
    pub fn labels(&self) -> Labels {
        self.labels
    }

    /// The line where the board starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The row of a table that it came from, if the reader [keeps rows](crate::Reader::keep_rows).
    pub fn row(&self) -> Option<&Arc<TableRow>> {
        self.row.as_ref()
    }
}
