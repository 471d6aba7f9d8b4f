//! Which sizes there are, and the moves on a rectangle without walls.

use std::str::FromStr;

use super::board::Board;
use super::moves::Move;
use crate::error::Error;
use crate::size::Size;

impl Size {
    /// A size of `rows` rows with `cols` cells each.
    pub fn new(rows: usize, cols: usize) -> Result<Self, Error> {
        if [rows, cols].iter().all(|side| (1..=Self::MAX_SIDE).contains(side)) {
            Ok(Self::of(rows, cols))
        } else {
            Err(Error::InvalidSize(format!(
                "a board cannot be {rows}x{cols}: each side must be 1 to {}",
                Self::MAX_SIDE
            )))
        }
    }

    pub(crate) fn check_count(self, found: usize) -> Result<(), Error> {
        let cells = self.cells();
        if found == cells {
            return Ok(());
        }
        Err(Error::InvalidBoard(format!("a {self} board has {cells} cells, not {found}")))
    }

    /// On the largest boards, the wall's number is a tile's.
    pub(crate) fn is_wall(self, tile: u16) -> bool {
        tile == Board::WALL && self.cells() <= Board::WALL.into()
    }

    /// Whether any walls and blanks among `tiles` are within the limits.
    pub(crate) fn check_shape(self, tiles: impl Iterator<Item = u16> + Clone) -> Result<(), Error> {
        let blanks = tiles.clone().filter(|&tile| tile == 0).count();
        let is_shaped = blanks > 1 || tiles.into_iter().any(|tile| self.is_wall(tile));
        if is_shaped && self.cells() > Board::MAX_SHAPED_CELLS {
            return Err(self.too_large_to_shape());
        } else if blanks > Board::MAX_BLANKS {
            let most = Board::MAX_BLANKS;
            return Err(Error::InvalidBoard(format!(
                "a board has at most {most} blanks, not {blanks}"
            )));
        }
        Ok(())
    }

    pub(crate) fn too_large_to_shape(self) -> Error {
        let most = Board::MAX_SHAPED_CELLS;
        Error::InvalidBoard(format!(
            "a board with walls or several blanks has at most {most} cells, as 32x32 does, and {self} has more"
        ))
    }

    /// How many tiles can slide in direction `mv` when the blank is at `blank`.
    pub(crate) fn room(self, blank: usize, mv: Move) -> usize {
        self.rooms(blank)[mv.index()]
    }

    /// The same for each direction.
    #[inline]
    pub(crate) fn rooms(self, blank: usize) -> [usize; 4] {
        let (row, col) = self.row_col(blank);
        [self.rows() - 1 - row, row, self.cols() - 1 - col, col]
    }

    /// Whether `moves` keep a blank that starts at `blank` on the board.
    pub(crate) fn allows(self, blank: usize, moves: &[Move]) -> bool {
        let (mut row, mut col) = self.row_col(blank);
        moves.iter().all(|mv| {
            let (down, right) = mv.blank_step();
            (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            row < self.rows() && col < self.cols() && mv.blank() == 0
        })
    }

    /// The cell of the tile that `mv` slides into `blank`, if there is one.
    pub(crate) fn source(self, blank: usize, mv: Move) -> Option<usize> {
        (self.room(blank, mv) > 0).then(|| blank.wrapping_add_signed(mv.blank_offset(self.cols())))
    }
}

impl FromStr for Size {
    type Err = Error;

    /// Reads `ROWSxCOLS`, or one number for a square.
    fn from_str(text: &str) -> Result<Self, Error> {
        let (rows, cols) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
        match (rows.trim().parse(), cols.trim().parse()) {
            (Ok(rows), Ok(cols)) => Self::new(rows, cols),
            _ => Err(Error::InvalidSize(format!(
                "{text:?} is not a size: write ROWSxCOLS, such as 2x3, or one number for a square"
            ))),
        }
    }
}
