//! The state space of multi-tile moves, with tiles merged into four colours.
//!
//! Boards that differ only in where the blank is along one row are one *lane*; likewise for a
//! column. A slide stays in its lane, and the next slide is along the crossing lane, so a solution
//! is a path of lanes that alternate between the axes. Distances between lanes then change by
//! exactly one, and a table needs a bit per lane, as a pattern table does per state.

use super::words::{Counts, Words};
use crate::puzzle::Size;

/// A coloured board, twice: column by column, then row by row, so that the cells along an axis
/// are neighbours in that axis's word. The blank's two bits are zero.
pub(crate) type Coloured = [u64; 2];

/// One slide of one or more tiles.
#[derive(Clone, Copy, Default)]
pub(crate) struct LaneSlide {
    moved: [u64; 2],
    turns: [u8; 2],
    /// The blank's cell afterwards.
    pub blank: u8,
    /// The blank's row or column afterwards, along the slide's axis.
    pub stop: u8,
    /// The blank's place in the crossing axis's word.
    crossing_shift: u8,
}

impl LaneSlide {
    #[inline(always)]
    pub fn word(&self, board: &Coloured, axis: usize) -> u64 {
        let moved = board[axis] & self.moved[axis];
        board[axis] ^ moved | moved.rotate_left(self.turns[axis].into())
    }

    #[inline(always)]
    pub fn applied(&self, board: &Coloured) -> Coloured {
        [self.word(board, 0), self.word(board, 1)]
    }

    /// The index, among its axis's lanes, of the lane that crosses this slide's at its end.
    #[inline(always)]
    pub fn crossing_lane(&self, board: &Coloured, crossing_axis: usize, words: &Words) -> usize {
        let word = self.word(board, crossing_axis);
        let before_blank = (1 << self.crossing_shift) - 1;
        let rank = words.rank(word & before_blank | word >> 2 & !before_blank);
        usize::from(self.stop) * words.count() + rank
    }
}

pub(crate) struct Lanes {
    pub size: Size,
    pub words: Words,
    /// By axis and the blank's cell: every slide, the first being the one that moves nothing.
    slides: [Vec<Vec<LaneSlide>>; 2],
}

impl Lanes {
    pub fn new(size: Size, counts: Counts) -> Self {
        let slides = [0, 1]
            .map(|axis| (0..size.cells()).map(|blank| slides_from(size, blank, axis)).collect());
        Self { size, words: Words::new(counts), slides }
    }

    #[inline(always)]
    pub fn slides(&self, axis: usize, blank: usize) -> &[LaneSlide] {
        &self.slides[axis][blank]
    }

    /// How many columns (axis 0) or rows (axis 1) the blank can slide in.
    pub fn lines(size: Size, axis: usize) -> usize {
        [size.cols(), size.rows()][axis]
    }

    /// The bytes for one axis's lanes: whole 64-bit words.
    pub fn bytes_for(size: Size, counts: Counts, axis: usize) -> u64 {
        (Self::lines(size, axis) as u64 * Words::count_for(counts)).div_ceil(64) * 8
    }

    /// The lane along `axis` that a board is in.
    pub fn lane(&self, board: &Coloured, blank: usize, axis: usize) -> usize {
        self.slides(1 - axis, blank)[0].crossing_lane(board, axis, &self.words)
    }
}

/// Where a cell's two bits are in the word of `axis`.
pub(super) fn shift(size: Size, cell: usize, axis: usize) -> usize {
    let (row, col) = size.row_col(cell);
    2 * [col * size.rows() + row, cell][axis]
}

pub(crate) fn coloured(size: Size, tiles: impl Iterator<Item = (usize, u8)>) -> Coloured {
    tiles.fold([0; 2], |board, (cell, colour)| {
        [0, 1].map(|axis| board[axis] | u64::from(colour) << shift(size, cell, axis))
    })
}

fn slides_from(size: Size, blank: usize, axis: usize) -> Vec<LaneSlide> {
    let (start, step) =
        ([size.row_col(blank).0, size.row_col(blank).1][axis], [size.cols(), 1][axis]);
    let cell_at = |stop: usize| blank - start * step + stop * step;
    let slide = |stop: usize| {
        let moved = (start.min(stop)..=start.max(stop)).filter(|&at| at != start);
        let turn = |word| {
            let forward = shift(size, cell_at(1), word) - shift(size, cell_at(0), word);
            (if stop < start { forward } else { 64 - forward }) as u8
        };
        LaneSlide {
            moved: coloured(size, moved.map(|at| (cell_at(at), 3))),
            turns: [0, 1].map(turn),
            blank: cell_at(stop) as u8,
            stop: stop as u8,
            crossing_shift: shift(size, cell_at(stop), 1 - axis) as u8,
        }
    };
    let others = (0..Lanes::lines(size, 1 - axis)).filter(|&stop| stop != start);
    std::iter::once(start).chain(others).map(slide).collect()
}
