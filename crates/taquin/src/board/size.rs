//! The dimensions of a board and the geometry of its cells, which count in reading order from 0.

use std::fmt;
use std::str::FromStr;

use super::Move;
use crate::error::Error;

/// The rows and columns of a board, each from 1 to [`Size::MAX_SIDE`].
///
/// ```
/// let size: taquin::Size = "2x3".parse()?;
/// assert_eq!((size.rows(), size.cols()), (2, 3));
/// # Ok::<(), taquin::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    rows: u16,
    cols: u16,
}

impl Size {
    /// The longest side that a board can have.
    pub const MAX_SIDE: usize = 256;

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

    /// For sides that are known to be in range.
    pub(crate) fn of(rows: usize, cols: usize) -> Self {
        debug_assert!(rows.min(cols) >= 1 && rows.max(cols) <= Self::MAX_SIDE);
        Self { rows: rows as u16, cols: cols as u16 }
    }

    /// The number of rows.
    pub fn rows(self) -> usize {
        self.rows.into()
    }

    /// The number of columns.
    pub fn cols(self) -> usize {
        self.cols.into()
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.rows() * self.cols()
    }

    pub(crate) fn check_count(self, found: usize) -> Result<(), Error> {
        let cells = self.cells();
        if found == cells {
            return Ok(());
        }
        Err(Error::InvalidBoard(format!("a {self} board has {cells} cells, not {found}")))
    }

    /// Tiles cannot pass each other on a single row or column.
    pub(crate) fn is_line(self) -> bool {
        self.rows == 1 || self.cols == 1
    }

    pub(crate) fn row_col(self, cell: usize) -> (usize, usize) {
        let (cell, cols) = (cell as u32, u32::from(self.cols));
        ((cell / cols) as usize, (cell % cols) as usize)
    }

    /// The Manhattan distance between two cells.
    pub(crate) fn distance(self, a: usize, b: usize) -> usize {
        let ((row_a, col_a), (row_b, col_b)) = (self.row_col(a), self.row_col(b));
        row_a.abs_diff(row_b) + col_a.abs_diff(col_b)
    }

    /// Its row and column.
    pub(crate) fn nearest_corner(self, cell: usize) -> (usize, usize) {
        let (row, col) = self.row_col(cell);
        let end = |at: usize, side: usize| if 2 * at + 1 >= side { side - 1 } else { 0 };
        (end(row, self.rows()), end(col, self.cols()))
    }

    /// How many tiles can slide in direction `mv` when the blank is at `blank`.
    pub(crate) fn room(self, blank: usize, mv: Move) -> usize {
        let (row, col) = self.row_col(blank);
        [self.rows() - 1 - row, row, self.cols() - 1 - col, col][mv as usize]
    }

    /// Whether `moves` keep a blank that starts at `blank` on the board.
    pub(crate) fn allows(self, blank: usize, moves: &[Move]) -> bool {
        let (mut row, mut col) = self.row_col(blank);
        moves.iter().all(|mv| {
            let (down, right) = mv.blank_step();
            (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            row < self.rows() && col < self.cols()
        })
    }

    /// The cell of the tile that `mv` slides into `blank`, if there is one.
    pub(crate) fn source(self, blank: usize, mv: Move) -> Option<usize> {
        (self.room(blank, mv) > 0).then(|| blank.wrapping_add_signed(mv.blank_offset(self.cols())))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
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
