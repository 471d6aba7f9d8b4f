//! A goal that names only some of its cells.

use std::fmt;
use std::sync::Arc;

use super::board::{Board, write_rows};
use super::labels::Labels;
use super::zones::Zones;
use crate::error::Error;
use crate::size::Size;

/// What each cell of a goal must hold: a tile, a blank (0), a [wall](Board::WALL), or anything
/// (`None`).
///
/// It prints as `1 2 3/? ? ?`. A blank that it does not name may end on any `?`.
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
    /// If a tile need only come to the zone of its cell.
    zones: Option<Arc<Zones>>,
}

impl Pattern {
    /// From its cells in reading order. Tiles may repeat.
    pub fn new(size: Size, cells: impl Into<Vec<Option<u16>>>) -> Result<Self, Error> {
        let cells = cells.into();
        size.check_count(cells.len())?;
        size.check_shape(cells.iter().flatten().copied())?;
        if !cells.contains(&Some(0)) && !cells.contains(&None) {
            return Err(Error::InvalidBoard("a goal needs the blank (0) or a ?".to_owned()));
        }
        Ok(Self { size, cells: cells.into(), zones: None })
    }

    /// The rows and columns.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Each tile of `solved` anywhere in the zone that it has there.
    pub(super) fn zoned(solved: &Board, zone_of: fn(usize, usize) -> usize) -> Result<Self, Error> {
        Ok(Self { zones: Some(Zones::new(solved, zone_of)?.into()), ..Self::from(solved) })
    }

    /// If it has zones, the same puzzle in like tiles.
    pub(super) fn without_zones(&self, board: &Board) -> Option<(Board, Self)> {
        let zones = self.zones.as_ref()?;
        let pattern = Self { size: self.size, cells: zones.wanted[..].into(), zones: None };
        Some((zones.renamed(board), pattern))
    }

    /// Whether `tile` is wanted on the cell of this index.
    pub fn is_home(&self, cell: usize, tile: u16) -> bool {
        self.cells[cell] == Some(tile) || self.zones.as_ref().is_some_and(|it| it.holds(cell, tile))
    }

    /// The cells in reading order. For [`Goal::Rows`](crate::Goal::Rows) and
    /// [`Goal::Fringe`](crate::Goal::Fringe) they are one of the boards that match.
    pub fn cells(&self) -> &[Option<u16>] {
        &self.cells
    }

    /// Whether `board` has every tile that is named, in its place.
    pub fn matches(&self, board: &Board) -> bool {
        if let Some((renamed, pattern)) = self.without_zones(board) {
            return pattern.matches(&renamed) && self.check_tiles(board, Labels::default()).is_ok();
        }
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

    /// The tiles of `board` that it does not name, in rising order, and then the blanks.
    pub(super) fn example_like(&self, board: &Board) -> Board {
        let mut free = board.sorted_tiles();
        for tile in self.cells.iter().flatten() {
            free.binary_search(tile).into_iter().for_each(|at| _ = free.remove(at));
        }
        let mut free = free.into_iter();
        let tiles = self.cells.iter().map(|cell| cell.or_else(|| free.next()).unwrap_or(0));
        Board::of_any(self.size, tiles.collect())
    }

    /// With the walls of `board` in place of any `?` that lies on one.
    pub(super) fn walled_like(mut self, board: &Board) -> Self {
        for cell in (0..self.cells.len()).filter(|&cell| board.is_wall(cell)) {
            self.cells[cell].get_or_insert(Board::WALL);
        }
        self
    }

    /// Whether `board` has the size, the walls and the tiles for it. The error calls them by `labels`.
    pub(crate) fn check_tiles(&self, board: &Board, labels: Labels) -> Result<(), Error> {
        if self.size != board.size() {
            return Err(Error::GoalMismatch { board: board.size(), goal: self.size });
        }
        let is_wall = |tile: &u16| self.size.is_wall(*tile);
        let differs = |(wanted, tile): (&Option<u16>, _)| {
            wanted.is_some_and(|it| is_wall(&it) != is_wall(tile))
        };
        if let Some(cell) = self.cells.iter().zip(board.tiles()).position(differs) {
            let (row, col) = self.size.row_col(cell);
            let owner = if board.is_wall(cell) { "board" } else { "goal" };
            return Err(Error::InvalidBoard(format!(
                "a goal has the same walls as its board, but only the {owner} has one at row {}, column {}",
                row + 1,
                col + 1
            )));
        }
        let wanted = self.cells.iter().flatten().filter(|it| !is_wall(it));
        let present = board.tiles().iter().filter(|it| !is_wall(it));
        let highest = wanted.clone().chain(present.clone()).max().map_or(0, |&it| usize::from(it));
        let mut counts = vec![(0, 0); highest + 1];
        wanted.for_each(|&tile| counts[usize::from(tile)].0 += 1);
        present.for_each(|&tile| counts[usize::from(tile)].1 += 1);
        let Some(tile) = counts.iter().position(|(wanted, present)| wanted > present) else {
            return Ok(());
        };
        let name = labels.name(tile as u16);
        Err(Error::InvalidBoard(match counts[tile] {
            (wanted, present) if tile == 0 => {
                format!("the goal has {wanted} blanks, but the board has {present}")
            }
            (_, 0) => format!("the goal has tile {name}, but the board does not"),
            (wanted, present) => {
                format!("the goal has {wanted} of tile {name}, but the board has {present}")
            }
        }))
    }
}

impl From<&Board> for Pattern {
    fn from(board: &Board) -> Self {
        Self {
            size: board.size(),
            cells: board.tiles().iter().copied().map(Some).collect(),
            zones: None,
        }
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.size, |cell| self.cells[cell])
    }
}
