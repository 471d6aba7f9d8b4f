//! The dimensions of a board and the geometry of its cells, which count in reading order from 0.

use std::fmt;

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
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.rows, self.cols)
    }
}
