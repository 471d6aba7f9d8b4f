//! What counts as solved on boards of one size.

use super::Board;
use super::goal::Goal;
use super::moves::Move;
use super::position::Position;
use super::size::Size;
use super::sorting::Sorting;
use super::symmetry::Symmetry;
use crate::error::Error;

/// A board under its goal.
#[derive(Clone, Debug)]
pub(crate) enum Task {
    /// One board meets the goal.
    One(Position),
    Many(Sorting),
}

impl Task {
    pub fn new(board: &Board, goal: &Goal) -> Result<Self, Error> {
        Ok(match Target::new(goal, board.size())? {
            Some(target) if !board.has_like_tiles() => Self::One(target.position(board)),
            _ => Self::Many(Sorting::new(board, &goal.pattern(board.size())?)?),
        })
    }

    /// The same, as a position if only one board that meets the goal can be reached.
    pub fn narrowed(self) -> Self {
        let Self::Many(sorting) = &self else { return self };
        sorting
            .numberings(1)
            .filter(|all| all.len() == 1)
            .and_then(|mut all| all.pop())
            .map_or(self, Self::One)
    }

    /// `moves` must be legal.
    pub fn after(&self, moves: &[Move]) -> Self {
        match self {
            Self::One(position) => {
                let mut later = position.clone();
                later.play(moves);
                Self::One(later)
            }
            Self::Many(sorting) => Self::Many(sorting.after(moves)),
        }
    }

    pub fn is_solvable(&self) -> bool {
        match self {
            Self::One(position) => position.is_solvable(),
            Self::Many(sorting) => sorting.is_solvable(),
        }
    }

    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        match self {
            Self::One(position) => position.is_solved_by(moves),
            Self::Many(sorting) => sorting.is_solved_by(moves),
        }
    }
}

/// A [`Goal`] of one board, worked out for one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Target {
    pub size: Size,
    /// The cell where each tile belongs, the blank first.
    homes: Vec<u16>,
}

impl Target {
    /// `None` for a wide goal.
    pub fn new(goal: &Goal, size: Size) -> Result<Option<Self>, Error> {
        (!goal.is_wide()).then(|| Ok(Self { size, homes: goal.homes(size)? })).transpose()
    }

    pub fn home(&self, tile: u16) -> usize {
        self.homes[usize::from(tile)].into()
    }

    /// What turns its boards upright.
    pub fn turn(&self) -> Symmetry {
        Symmetry::upright(self.size, self.home(0))
    }

    /// `board` must have the target's size, and no like tiles.
    pub fn position(&self, board: &Board) -> Position {
        let homes = board.tiles().iter().map(|&tile| self.homes[usize::from(tile)]).collect();
        Position { size: self.size, homes, blank: board.blank() }
    }
}
