//! A run of tiles that move together.

use super::moves::Move;

/// One or more tiles that slide one way at once: one move in the multi-tile metric.
///
/// ```
/// use taquin::{Board, Metric, Move};
///
/// let mut board: Board = "1 2 3/0 4 5".parse()?;
/// let slide = Metric::Multi.slides(&[Move::Left, Move::Left]).next().unwrap();
/// assert_eq!(board.push(slide), [4, 5]);
/// # Ok::<(), taquin::ReadError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Slide {
    /// The way that the tiles go.
    pub direction: Move,
    /// How many of them there are.
    pub tiles: usize,
}

impl Slide {
    /// The slide that takes the blank `from` one row (axis 0) or column (axis 1) `to` another.
    pub(crate) fn between(axis: usize, from: usize, to: usize) -> Self {
        let direction = Move::from_bits(2 * axis + usize::from(to < from));
        Self { direction, tiles: from.abs_diff(to) }
    }

    /// One move for each tile.
    pub fn moves(self) -> impl ExactSizeIterator<Item = Move> + Clone {
        std::iter::repeat_n(self.direction, self.tiles)
    }

    /// The slide that undoes this one.
    pub fn opposite(self) -> Self {
        Self { direction: self.direction.opposite(), ..self }
    }
}
