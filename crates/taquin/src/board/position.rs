//! A board relabelled by its goal: the form that every search works on.

use super::{Board, Move, Size, Slide, Symmetry};

/// Each cell holds the home cell of its tile, so every goal becomes `0 1 2 ...`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub size: Size,
    /// The blank's entry is the blank's home.
    pub homes: Vec<u16>,
    pub blank: usize,
}

/// A rectangle of cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Rect {
    pub top: usize,
    pub left: usize,
    pub rows: usize,
    pub cols: usize,
}

impl Rect {
    pub fn whole(size: Size) -> Self {
        Self { top: 0, left: 0, rows: size.rows(), cols: size.cols() }
    }

    /// The smallest rectangle that also holds a cell.
    pub fn including(self, (row, col): (usize, usize)) -> Self {
        let (top, left) = (self.top.min(row), self.left.min(col));
        let (bottom, right) =
            ((self.top + self.rows).max(row + 1), (self.left + self.cols).max(col + 1));
        Self { top, left, rows: bottom - top, cols: right - left }
    }

    pub fn contains(self, (row, col): (usize, usize)) -> bool {
        row.wrapping_sub(self.top) < self.rows && col.wrapping_sub(self.left) < self.cols
    }
}

impl Position {
    pub fn solved(size: Size, blank: usize) -> Self {
        Self { size, homes: (0..size.cells()).map(|cell| cell as u16).collect(), blank }
    }

    /// The board that this position stands for under `goal`.
    pub fn to_board(&self, goal: &Board) -> Board {
        let tiles = self.homes.iter().map(|&home| goal.tiles()[usize::from(home)]);
        Board::of(self.size, tiles.collect())
    }

    pub fn home(&self, cell: usize) -> usize {
        self.homes[cell].into()
    }

    pub fn blank_home(&self) -> usize {
        self.home(self.blank)
    }

    pub fn is_solved(&self) -> bool {
        (0..self.homes.len()).all(|cell| self.home(cell) == cell)
    }

    /// The cell and the home of each tile, without the blank.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.homes.len()).filter(|&cell| cell != self.blank).map(|cell| (cell, self.home(cell)))
    }

    pub fn manhattan(&self) -> usize {
        self.tiles().map(|(cell, home)| self.size.distance(cell, home)).sum()
    }

    /// `mv` must be legal.
    #[inline(always)]
    pub fn slide(&mut self, mv: Move) {
        debug_assert!(self.size.room(self.blank, mv) > 0);
        let source = self.blank.wrapping_add_signed(mv.blank_offset(self.size.cols()));
        self.homes.swap(self.blank, source);
        self.blank = source;
    }

    /// `moves` must be legal.
    pub fn play(&mut self, moves: &[Move]) {
        moves.iter().for_each(|&mv| self.slide(mv));
    }

    /// `slide` must be legal.
    pub fn push(&mut self, slide: Slide) {
        slide.moves().for_each(|mv| self.slide(mv));
    }

    /// Whether `moves` are legal and end at the goal.
    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        let mut position = self.clone();
        let (mut row, mut col) = self.size.row_col(self.blank);
        for &mv in moves {
            let (down, right) = mv.blank_step();
            (row, col) = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
            if row >= self.size.rows() || col >= self.size.cols() {
                return false;
            }
            position.slide(mv);
        }
        position.is_solved()
    }

    pub fn transformed(&self, symmetry: Symmetry) -> Self {
        if symmetry == Symmetry::IDENTITY {
            return self.clone();
        }
        let map = |cell| symmetry.cell(self.size, cell);
        let mut homes = vec![0; self.homes.len()];
        for cell in 0..homes.len() {
            homes[map(cell)] = map(self.home(cell)) as u16;
        }
        Self { size: symmetry.size(self.size), homes, blank: map(self.blank) }
    }

    /// The way from the goal to this position, as a puzzle of its own.
    pub fn inverse(&self) -> Self {
        let mut homes = vec![0; self.homes.len()];
        (0..homes.len()).for_each(|cell| homes[self.home(cell)] = cell as u16);
        Self { size: self.size, homes, blank: self.blank_home() }
    }

    /// The part inside `rect`, which must hold the blank and the home of every tile in it.
    pub fn cropped(&self, rect: Rect) -> Self {
        let inner = |cell| {
            let (row, col) = self.size.row_col(cell);
            debug_assert!(rect.contains((row, col)));
            (row - rect.top) * rect.cols + col - rect.left
        };
        let homes = (rect.top..rect.top + rect.rows)
            .flat_map(|row| (0..rect.cols).map(move |col| row * self.size.cols() + rect.left + col))
            .map(|cell| inner(self.home(cell)) as u16)
            .collect();
        Self { size: Size::of(rect.rows, rect.cols), homes, blank: inner(self.blank) }
    }
}
