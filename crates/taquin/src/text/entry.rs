//! A board that was read.

use std::sync::Arc;

use super::wide::WideCells;
use crate::board::{Board, Goal, Labels};

/// A board as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) board: Board,
    pub(super) labels: Labels,
    pub(super) line: usize,
    pub(super) goal: Option<Arc<Goal>>,
    /// How a wide goal was written.
    pub(super) wide_goal: Option<Arc<WideCells>>,
    pub(super) moves: Option<Arc<str>>,
}

impl Entry {
    pub(super) fn new(board: Board, line: usize) -> Self {
        Self { board, labels: Labels::default(), line, goal: None, wide_goal: None, moves: None }
    }

    /// The board, with tiles from 1 and the blank as 0.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board by value.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// The goal that the input gives this board, if any.
    pub fn goal(&self) -> Option<&Goal> {
        self.goal.as_deref()
    }

    /// The text of the moves that the input gives this board, as a replay link does. A
    /// [`MoveReader`](crate::MoveReader) reads it.
    pub fn moves(&self) -> Option<&str> {
        self.moves.as_deref()
    }

    /// What the text calls tile 1: 1, or 0 where its tiles count from 0.
    pub fn first_label(&self) -> u16 {
        self.labels.first()
    }

    /// What the text calls the tiles.
    pub fn labels(&self) -> Labels {
        self.labels
    }

    /// The line where the board starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}
