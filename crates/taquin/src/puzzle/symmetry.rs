//! The eight ways to mirror and turn a board.

use super::moves::Move;
use crate::size::Size;

/// Mirrors first, then transposes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Symmetry {
    flip_rows: bool,
    flip_cols: bool,
    transpose: bool,
}

impl Symmetry {
    pub const IDENTITY: Self = Self { flip_rows: false, flip_cols: false, transpose: false };

    /// The identity comes first.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..8).map(|bits| Self {
            flip_rows: bits & 1 != 0,
            flip_cols: bits & 2 != 0,
            transpose: bits & 4 != 0,
        })
    }

    /// Those that map a board of this size onto itself.
    pub fn of(size: Size) -> impl Iterator<Item = Self> + Clone {
        Self::all().filter(move |symmetry| symmetry.size(size) == size)
    }

    /// Makes the board no wider than tall, with the blank's home as late as can be. Tables and
    /// weights exist for this orientation alone.
    pub fn upright(size: Size, blank_home: usize) -> Self {
        Self::all()
            .filter(|symmetry| symmetry.size(size).cols() <= symmetry.size(size).rows())
            .min_by_key(|symmetry| std::cmp::Reverse(symmetry.cell(size, blank_home)))
            .expect("a board or its transpose is no wider than tall")
    }

    pub fn size(self, size: Size) -> Size {
        if self.transpose { Size::of(size.cols(), size.rows()) } else { size }
    }

    /// Where a cell of a board of `size` goes.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (row, col) = size.row_col(cell);
        let row = if self.flip_rows { size.rows() - 1 - row } else { row };
        let col = if self.flip_cols { size.cols() - 1 - col } else { col };
        if self.transpose { col * size.rows() + row } else { row * size.cols() + col }
    }

    fn image(self, mv: Move) -> Move {
        let mv = if [self.flip_rows, self.flip_cols][mv.axis()] { mv.opposite() } else { mv };
        Move::from_bits(mv.index() ^ (usize::from(self.transpose) << 1))
    }

    /// Turns moves on the original board into moves on the transformed one.
    pub fn apply(self, moves: &mut [Move]) {
        rename(moves, Move::ALL.map(|mv| self.image(mv)));
    }

    /// Undoes [`apply`](Self::apply).
    pub fn restore(self, moves: &mut [Move]) {
        let mut originals = Move::ALL;
        Move::ALL.into_iter().for_each(|mv| originals[self.image(mv).index()] = mv);
        rename(moves, originals);
    }
}

fn rename(moves: &mut [Move], names: [Move; 4]) {
    if names != Move::ALL {
        moves.iter_mut().for_each(|mv| *mv = names[mv.index()]);
    }
}
