//! How the network sees a board: a byte per cell for how far its tile is from home.

use crate::puzzle::{Position, Size};

/// Offsets along one axis fall into this many classes.
pub const CLASSES: usize = 15;
/// The symbol of a cell beyond the edge.
pub const WALL: u8 = 254;
/// The symbol of the blank.
pub const BLANK: u8 = 255;
/// Cells of wall around the board, so that no window needs an edge case.
const MARGIN: usize = 2;

/// By offset plus 256: exact up to 4, then coarser.
static CLASS: [u8; 512] = {
    let mut classes = [0; 512];
    let mut index = 0;
    while index < 512 {
        let magnitude = match usize::abs_diff(index, 256) {
            exact @ 0..=4 => exact as u8,
            5..=6 => 5,
            7..=9 => 6,
            _ => 7,
        };
        classes[index] = if index < 256 { 7 - magnitude } else { 7 + magnitude };
        index += 1;
    }
    classes
};

/// For something that has `down` rows and `right` columns to go.
#[inline(always)]
pub(super) fn symbol(down: i32, right: i32) -> u8 {
    let class = |offset: i32| CLASS[(offset + 256) as usize % 512];
    class(down) * CLASSES as u8 + class(right)
}

/// A board's cells within a margin of wall. Rows share their side margins.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub size: Size,
}

impl Frame {
    #[inline(always)]
    pub fn stride(self) -> usize {
        self.size.cols() + MARGIN
    }

    pub fn len(self) -> usize {
        (self.size.rows() + 2 * MARGIN) * self.stride() + MARGIN
    }

    #[inline(always)]
    pub fn index(self, (row, col): (usize, usize)) -> usize {
        (row + MARGIN) * self.stride() + col + MARGIN
    }

    pub fn symbol_between(self, from: usize, to: usize) -> u8 {
        let ((row, col), (to_row, to_col)) = (self.size.row_col(from), self.size.row_col(to));
        symbol(to_row as i32 - row as i32, to_col as i32 - col as i32)
    }

    /// A value for each cell, and `margin` around them.
    pub fn fill<T: Clone>(self, margin: T, value: impl Fn(usize) -> T) -> Vec<T> {
        let mut grid = vec![margin; self.len()];
        let cols = self.size.cols();
        for row in 0..self.size.rows() {
            let line = grid[self.index((row, 0))..][..cols].iter_mut();
            line.zip(row * cols..).for_each(|(slot, cell)| *slot = value(cell));
        }
        grid
    }

    pub fn symbols(self, position: &Position) -> Vec<u8> {
        let tile = |cell| self.symbol_between(cell, position.home(cell));
        self.fill(WALL, |cell| if cell == position.blank { BLANK } else { tile(cell) })
    }

    /// The way from each cell to the blank's home, where the solution must end.
    pub fn places(self, blank_home: usize) -> Vec<u8> {
        self.fill(WALL, |cell| self.symbol_between(cell, blank_home))
    }
}
