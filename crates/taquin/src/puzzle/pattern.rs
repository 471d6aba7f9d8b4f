//! A goal that names only some of its cells.

use std::fmt;

use super::board::{Board, write_rows};
use super::labels::Labels;
use crate::error::Error;
use crate::size::Size;

/// What each cell of a goal must hold: a tile, the blank (0), or anything (`None`).
///
/// It prints as `1 2 3/? ? ?`. If it has no blank, the blank may end on any `?`.
///
/// ```
/// use taquin::{Goal, Options, Outcome, Pattern, Solver};
///
/// let first_row = Pattern::new("2x3".parse()?, [Some(1), Some(2), Some(3), None, None, None])?;
/// let options = Options::new().goal(Goal::Partial(first_row));
/// assert_eq!(Solver::new().distance(&"1 0 2/5 4 3".parse()?, &options)?, Outcome::Solved(2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Pattern {
    size: Size,
    cells: Box<[Option<u16>]>,
}

impl Pattern {
    /// From its cells in reading order. Tiles may repeat.
    pub fn new(size: Size, cells: impl Into<Vec<Option<u16>>>) -> Result<Self, Error> {
        let cells = cells.into();
        size.check_count(cells.len())?;
        let fault = match cells.iter().filter(|&&cell| cell == Some(0)).count() {
            0 if !cells.contains(&None) => "a goal needs the blank (0) or a ?",
            0 | 1 => return Ok(Self { size, cells: cells.into() }),
            _ => "a goal has one blank (0) at most",
        };
        Err(Error::InvalidBoard(fault.to_owned()))
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The cells in reading order.
    pub fn cells(&self) -> &[Option<u16>] {
        &self.cells
    }

    /// Whether `board` has every tile that is named, in its place.
    pub fn matches(&self, board: &Board) -> bool {
        let is_met = |(wanted, tile): (&Option<u16>, &u16)| wanted.is_none_or(|it| it == *tile);
        self.size == board.size() && self.cells.iter().zip(board.tiles()).all(is_met)
    }

    /// A board that matches: the lowest numbers that are free, and then the blank.
    pub(super) fn example(&self) -> Board {
        let mut is_named = vec![false; self.cells.len()];
        for &tile in self.cells.iter().flatten() {
            is_named.get_mut(usize::from(tile)).into_iter().for_each(|named| *named = true);
        }
        let open = self.cells.iter().filter(|cell| cell.is_none()).count();
        let tiles = (1..is_named.len()).filter(|&tile| !is_named[tile]).map(|tile| tile as u16);
        let mut free = tiles.take(open - usize::from(!is_named[0]));
        let tiles = self.cells.iter().map(|cell| cell.or_else(|| free.next()).unwrap_or(0));
        Board::of_any(self.size, tiles.collect())
    }

    /// Whether `board` has the size and the tiles for it. The error calls them by `labels`.
    pub(crate) fn check_tiles(&self, board: &Board, labels: Labels) -> Result<(), Error> {
        if self.size != board.size() {
            return Err(Error::GoalMismatch { board: board.size(), goal: self.size });
        }
        let (wanted, present) = (self.cells.iter().flatten(), board.tiles().iter());
        let highest = wanted.clone().chain(present.clone()).max().map_or(0, |&it| usize::from(it));
        let mut counts = vec![(0, 0); highest + 1];
        wanted.for_each(|&tile| counts[usize::from(tile)].0 += 1);
        present.for_each(|&tile| counts[usize::from(tile)].1 += 1);
        let Some(tile) = counts.iter().position(|(wanted, present)| wanted > present) else {
            return Ok(());
        };
        let name = labels.name(tile as u16);
        Err(Error::InvalidBoard(match counts[tile] {
            (_, 0) => format!("the goal has tile {name}, but the board does not"),
            (wanted, present) => {
                format!("the goal has {wanted} of tile {name}, but the board has {present}")
            }
        }))
    }
}

impl From<&Board> for Pattern {
    fn from(board: &Board) -> Self {
        Self { size: board.size(), cells: board.tiles().iter().copied().map(Some).collect() }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size, |f, cell| match self.cells[cell] {
            Some(tile) => write!(f, "{tile}"),
            None => f.write_str("?"),
        })
    }
}
