//! A board relabelled by its goal: the form that searches of the classic puzzle work on.

use super::board::Board;
use super::moves::Move;
use super::slide::Slide;
use super::symmetry::Symmetry;
use crate::size::Size;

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

    pub fn at((top, left): (usize, usize)) -> Self {
        Self { top, left, rows: 1, cols: 1 }
    }

    pub fn size(self) -> Size {
        Size::of(self.rows, self.cols)
    }

    /// Its cells on a board of `size`, in reading order.
    pub fn cells(self, size: Size) -> impl Iterator<Item = usize> {
        let firsts = (self.top..self.top + self.rows).map(move |row| row * size.cols() + self.left);
        firsts.flat_map(move |first| first..first + self.cols)
    }

    /// Where a cell comes among its own, if it is one.
    pub fn index(self, (row, col): (usize, usize)) -> Option<usize> {
        self.contains((row, col)).then(|| (row - self.top) * self.cols + col - self.left)
    }

    pub fn nearest(self, (row, col): (usize, usize)) -> (usize, usize) {
        (
            row.clamp(self.top, self.top + self.rows - 1),
            col.clamp(self.left, self.left + self.cols - 1),
        )
    }

    pub fn distance(self, cell: (usize, usize)) -> usize {
        let nearest = self.nearest(cell);
        nearest.0.abs_diff(cell.0) + nearest.1.abs_diff(cell.1)
    }

    /// Grown evenly until each side has at least `side` cells, as far as a board of `size` allows.
    pub fn widened(self, size: Size, side: usize) -> Self {
        let grow = |first: usize, length: usize, room: usize| {
            let grown = length.max(side).min(room);
            (first.saturating_sub((grown - length) / 2).min(room - grown), grown)
        };
        let ((top, rows), (left, cols)) =
            (grow(self.top, self.rows, size.rows()), grow(self.left, self.cols, size.cols()));
        Self { top, left, rows, cols }
    }

    /// The smallest rectangle that also holds a cell.
    pub fn including(self, (row, col): (usize, usize)) -> Self {
        let (top, left) = (self.top.min(row), self.left.min(col));
        let (bottom, right) =
            ((self.top + self.rows).max(row + 1), (self.left + self.cols).max(col + 1));
        Self { top, left, rows: bottom - top, cols: right - left }
    }

    pub fn including_all(self, size: Size, cells: impl Iterator<Item = usize>) -> Self {
        cells.map(|cell| size.row_col(cell)).fold(self, Self::including)
    }

    pub fn contains(self, (row, col): (usize, usize)) -> bool {
        row.wrapping_sub(self.top) < self.rows && col.wrapping_sub(self.left) < self.cols
    }
}

impl Position {
    pub fn solved(size: Size, blank: usize) -> Self {
        Self { size, homes: (0..size.cells()).map(|cell| cell as u16).collect(), blank }
    }

    /// The position that `moves` solve, which leave the blank at `end`.
    pub fn solved_by(size: Size, end: usize, moves: &[Move]) -> Self {
        let mut position = Self::solved(size, end);
        Move::undoing(moves).for_each(|mv| position.slide(mv));
        position
    }

    /// The board that this position stands for under `goal`.
    pub fn to_board(&self, goal: &Board) -> Board {
        let tiles = self.homes.iter().map(|&home| goal.tiles()[usize::from(home)]);
        goal.rearranged(tiles.collect())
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
        self.size.allows(self.blank, moves) && {
            position.play(moves);
            position.is_solved()
        }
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

    /// The least rectangle that holds the blank and every misplaced tile, with room to solve it.
    pub fn disturbed(&self) -> Rect {
        let misplaced = (0..self.homes.len()).filter(|&cell| self.home(cell) != cell);
        let blank = Rect::at(self.size.row_col(self.blank));
        blank.including_all(self.size, misplaced).widened(self.size, 3)
    }

    /// The part inside `rect`, which must hold the blank and the home of every tile in it.
    pub fn cropped(&self, rect: Rect) -> Self {
        let inner = |cell| rect.index(self.size.row_col(cell)).expect("it is inside");
        let homes = rect.cells(self.size).map(|cell| inner(self.home(cell)) as u16).collect();
        Self { size: Size::of(rect.rows, rect.cols), homes, blank: inner(self.blank) }
    }
}
