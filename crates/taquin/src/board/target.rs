//! What counts as solved on boards of one size.

use super::Board;
use super::goal::Goal;
use super::position::Position;
use super::size::Size;
use super::symmetry::Symmetry;
use crate::error::Error;

/// A [`Goal`] worked out for one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub size: Size,
    /// The cell where each tile belongs, the blank first.
    homes: Vec<u16>,
}

impl Target {
    pub fn new(goal: &Goal, size: Size) -> Result<Self, Error> {
        Ok(Self { size, homes: goal.homes(size)? })
    }

    pub fn home(&self, tile: u16) -> usize {
        self.homes[usize::from(tile)].into()
    }

    /// What turns its boards upright.
    pub fn turn(&self) -> Symmetry {
        Symmetry::upright(self.size, self.home(0))
    }

    /// `board` must have the target's size.
    pub fn position(&self, board: &Board) -> Position {
        let homes = board.tiles().iter().map(|&tile| self.homes[usize::from(tile)]).collect();
        Position { size: self.size, homes, blank: board.blank() }
    }
}
