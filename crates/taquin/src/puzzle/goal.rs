//! The arrangement to reach.

use std::fmt;

use super::board::Board;
use super::labels::Labels;
use super::pattern::Pattern;
use crate::error::Error;
use crate::size::Size;

/// The arrangement that counts as solved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// `1 2 ... 0`: the blank comes last.
    #[default]
    Last,
    /// `0 1 2 ...`: the blank comes first.
    First,
    /// The tiles wind clockwise and inward from the top left, and the blank comes last.
    Snail,
    /// Each tile anywhere in the row that it has in [`Last`](Self::Last).
    Rows,
    /// Each tile anywhere in the fringe that it has in [`Last`](Self::Last): the first row with the
    /// first column, and so on inward.
    Fringe,
    /// Any given board. Like tiles may end in each other's places.
    Board(Board),
    /// Any board that matches a pattern, such as one whose first row is finished.
    Partial(Pattern),
}

impl Goal {
    /// Whether it is one of those that have a name, and fit any size.
    pub fn is_named(&self) -> bool {
        self.size().is_none()
    }

    /// Its own size, unless it is named.
    pub fn size(&self) -> Option<Size> {
        match self {
            Goal::Board(board) => Some(board.size()),
            Goal::Partial(pattern) => Some(pattern.size()),
            _ => None,
        }
    }

    /// Whether several boards may meet it, as where it leaves cells open or has like tiles.
    pub fn is_wide(&self) -> bool {
        match self {
            Goal::Board(board) => board.has_like_tiles(),
            other => matches!(other, Goal::Rows | Goal::Fringe | Goal::Partial(_)),
        }
    }

    /// Whether it has walls or several blanks of its own.
    pub fn is_shaped(&self) -> bool {
        match self {
            Goal::Board(board) => board.is_shaped(),
            Goal::Partial(pattern) => pattern.example().is_shaped(),
            _ => false,
        }
    }

    /// What each cell of `board` must hold. `last`, `first` and `snail` lay its tiles in rising
    /// order on the cells that are no walls.
    pub fn pattern_for(&self, board: &Board) -> Result<Pattern, Error> {
        if !board.is_shaped() {
            return self.pattern(board.size());
        } else if !self.is_named() {
            return Ok(self.pattern(board.size())?.walled_like(board));
        }
        let (mut tiles, mut cells) = (board.sorted_tiles(), board.tiles().to_vec());
        let at = if *self == Goal::First { 0 } else { tiles.len() };
        tiles.splice(at..at, board.blanks().map(|_| 0));
        let open = self.order(board.size()).into_iter().filter(|&cell| !board.is_wall(cell));
        open.zip(tiles).for_each(|(cell, tile)| cells[cell] = tile);
        self.met_like(&Board::of_any(board.size(), cells))
    }

    /// Its pattern, given one board that meets it.
    fn met_like(&self, solved: &Board) -> Result<Pattern, Error> {
        match self {
            Goal::Rows => Pattern::zoned(solved, |row, _| row),
            Goal::Fringe => Pattern::zoned(solved, usize::min),
            _ => Ok(Pattern::from(solved)),
        }
    }

    /// [`board`](Self::board), with the walls and the blanks of `board`.
    pub fn board_for(&self, board: &Board) -> Result<Board, Error> {
        if !board.is_shaped() {
            return self.board(board.size());
        }
        let pattern = self.pattern_for(board)?;
        pattern.check_tiles(board, Labels::default())?;
        Ok(pattern.example_like(board))
    }

    /// The cells in the order in which a named goal fills them.
    pub(super) fn order(&self, size: Size) -> Vec<usize> {
        match self {
            Goal::Snail => spiral(size).into_iter().map(usize::from).collect(),
            _ => (0..size.cells()).collect(),
        }
    }

    /// What each cell must hold on a board of this size. A named goal then has no walls, and one blank.
    pub fn pattern(&self, size: Size) -> Result<Pattern, Error> {
        match self {
            Goal::Partial(pattern) if pattern.size() == size => Ok(pattern.clone()),
            _ => self.met_like(&self.board(size)?),
        }
    }

    /// The solved board of this size. The open cells of a partial goal get the lowest numbers that
    /// are free, and then the blank.
    pub fn board(&self, size: Size) -> Result<Board, Error> {
        let given = match self {
            Goal::Board(board) => Some(board.clone()),
            Goal::Partial(pattern) => Some(pattern.example()),
            _ => None,
        };
        if let Some(board) = given {
            let mismatch = Error::GoalMismatch { board: size, goal: board.size() };
            return if board.size() == size { Ok(board) } else { Err(mismatch) };
        }
        let mut tiles = vec![0; size.cells()];
        for (tile, home) in self.homes(size)?.into_iter().enumerate() {
            tiles[usize::from(home)] = tile as u16;
        }
        Ok(Board::of(size, tiles))
    }

    /// The cell where each tile belongs, for a goal that is named, or neither wide nor shaped.
    pub(crate) fn homes(&self, size: Size) -> Result<Vec<u16>, Error> {
        let mut homes: Vec<u16> = (0..size.cells()).map(|cell| cell as u16).collect();
        match self {
            Goal::First => {}
            Goal::Last | Goal::Rows | Goal::Fringe => homes.rotate_right(1),
            Goal::Snail => {
                homes = spiral(size);
                homes.rotate_right(1);
            }
            Goal::Board(goal) if goal.size() == size => {
                for (cell, &tile) in goal.tiles().iter().enumerate() {
                    homes[usize::from(tile)] = cell as u16;
                }
            }
            Goal::Board(goal) => {
                return Err(Error::GoalMismatch { board: size, goal: goal.size() });
            }
            Goal::Partial(_) => unreachable!("a partial goal is wide"),
        }
        Ok(homes)
    }
}

/// The cells, clockwise and inward from the top left.
fn spiral(size: Size) -> Vec<u16> {
    let mut cells = Vec::with_capacity(size.cells());
    let mut legs = [size.cols(), size.rows() - 1];
    let mut cell = -1;
    let cols = size.cols() as isize;
    for (turn, step) in [1, cols, -1, -cols].into_iter().cycle().enumerate() {
        let leg = &mut legs[turn % 2];
        if *leg == 0 {
            break;
        }
        for _ in 0..*leg {
            cell += step;
            cells.push(cell as u16);
        }
        *leg -= 1;
    }
    cells
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Goal::Last => f.write_str("last"),
            Goal::First => f.write_str("first"),
            Goal::Snail => f.write_str("snail"),
            Goal::Rows => f.write_str("rows"),
            Goal::Fringe => f.write_str("fringe"),
            Goal::Board(board) => board.fmt(f),
            Goal::Partial(pattern) => pattern.fmt(f),
        }
    }
}
