//! A board in the search for single-tile moves, as a column of words.

use std::ops::Range;

use crate::puzzle::Size;
use crate::tables::additive::directory::Directory;
use crate::tables::additive::pattern::Placement;

const MOST_ROWS: usize = 72;

/// The blank's row and column, and the fields of [`place`].
pub(super) const PLACE: usize = 0;
/// A word of the automaton, whose moves are those that are still to be tried.
pub(super) const STATE: usize = 1;
/// The bytes of [`standing`].
pub(super) const STANDING: usize = 2;
/// Two bits a move, the latest lowest.
pub(super) const PATH: Range<usize> = 3..7;

pub(super) mod place {
    /// The row is in the low half, and the column in the high one.
    pub const CELL: u32 = 0x0007_001f;
    pub const REMEMBERED_SHIFT: u32 = 5;
    pub const REMEMBERED_BITS: u32 = 7;
    /// The node's moves lead to boards that the other end has reached.
    pub const VOUCHED_FOR: u32 = 1 << 12;
    pub const MOVES_LEFT_SHIFT: u32 = 19;
}

pub(super) mod standing {
    /// The views whose slack is that ahead or that behind.
    pub const LEADING_SHIFT: u32 = 0;
    /// The views that are still looked up. One that is dropped never returns.
    pub const LIVE_SHIFT: u32 = 8;
    pub const AHEAD_SHIFT: u32 = 16;
    pub const BEHIND_SHIFT: u32 = 24;
}

/// A view's byte is its slack plus this, which keeps it from going under 0.
pub(super) const SLACK_BIAS: u32 = 1;

/// Where the other words of a node are, which depends on the board and the views.
#[derive(Clone)]
pub(super) struct Shape {
    /// A byte for each view. Only those of live views are kept up to date.
    pub slack: Range<usize>,
    /// Two sums of each tile's key times its cell, if a filter is to be asked.
    pub hash: Range<usize>,
    /// A byte for each cell. The blank's is stale.
    pub board: Range<usize>,
    /// A placement is its cells, then its order's code, then its distance modulo 4. Each group of a
    /// view has a row for the low 32 bits, and then the overflows share rows.
    pub groups: usize,
    pub overflow_bits: u32,
    pub code_bits: u32,
    pub cells: u32,
    pub rows_per_view: usize,
    pub rows: usize,
}

impl Shape {
    pub fn new(
        size: Size,
        directory: &Directory,
        views: usize,
        groups: usize,
        has_hash: bool,
    ) -> Self {
        let (cells, code_bits) = (size.cells() as u32, directory.class_bits + 3);
        let overflow_bits = (cells + code_bits + 2).saturating_sub(32).max(1);
        let after = |rows: &Range<usize>, count: usize| rows.end..rows.end + count;
        let slack = after(&PATH, views.div_ceil(4));
        let hash = after(&slack, if has_hash { 2 } else { 0 });
        let board = after(&hash, size.cells().div_ceil(4));
        let rows_per_view = groups + groups.div_ceil((32 / overflow_bits) as usize);
        let rows = board.end + views * rows_per_view;
        assert!(rows <= MOST_ROWS, "a bug: the team is too large");
        Self { slack, hash, board, groups, overflow_bits, code_bits, cells, rows_per_view, rows }
    }

    #[inline(always)]
    pub fn view(&self, view: usize) -> Range<usize> {
        let first = self.board.end + view * self.rows_per_view;
        first..first + self.rows_per_view
    }

    /// Which of a view's rows of overflows has a group's, and its shift there.
    pub fn overflow(&self, group: usize) -> (usize, u32) {
        let per_row = (32 / self.overflow_bits) as usize;
        (group / per_row, (group % per_row) as u32 * self.overflow_bits)
    }
}

/// Its rows past those of its [`Shape`] are unused.
#[derive(Clone, Copy)]
pub(in crate::exact::additive) struct Node(pub [u32; MOST_ROWS]);

pub(super) fn packed_cell(size: Size, cell: usize) -> u32 {
    let (row, col) = size.row_col(cell);
    (row | col << 16) as u32
}

impl Node {
    pub const EMPTY: Self = Self([0; MOST_ROWS]);

    pub fn byte(&self, rows: &Range<usize>, index: usize) -> u8 {
        self.0[rows.start + index / 4].to_le_bytes()[index % 4]
    }

    /// The byte must be 0 so far.
    pub fn set_byte(&mut self, rows: &Range<usize>, index: usize, byte: u8) {
        self.0[rows.start + index / 4] |= u32::from(byte) << (8 * (index % 4));
    }

    /// The placement must be 0 so far.
    pub(super) fn set_placement(
        &mut self,
        shape: &Shape,
        view: usize,
        group: usize,
        placement: Placement,
    ) {
        let rest = u64::from(placement.order()) | placement.distance() << shape.code_bits;
        let (bits, (row, shift)) = (placement.set() | rest << shape.cells, shape.overflow(group));
        let rows = &mut self.0[shape.view(view)];
        rows[group] = bits as u32;
        rows[shape.groups + row] |= ((bits >> 32) as u32) << shift;
    }

    pub fn blank(&self, size: Size) -> usize {
        let cell = (self.0[PLACE] & place::CELL) as usize;
        (cell & 0xffff) * size.cols() + (cell >> 16)
    }

    pub fn moves_left(&self) -> i32 {
        (self.0[PLACE] >> place::MOVES_LEFT_SHIFT) as i32
    }

    pub fn ahead(&self) -> i32 {
        (self.0[STANDING] >> standing::AHEAD_SHIFT & 255) as i32
    }

    pub fn behind(&self) -> i32 {
        (self.0[STANDING] >> standing::BEHIND_SHIFT) as i32
    }

    pub fn spare(&self) -> i32 {
        self.ahead() + self.behind()
    }

    pub fn path(&self) -> u128 {
        self.0[PATH].iter().rev().fold(0, |path, &word| path << 32 | u128::from(word))
    }

    /// Returns how many moves it remembered. It then remembers none, and has `path`.
    pub fn forget(&mut self, path: u32) -> u32 {
        let remembered = remembered(self.0[PLACE]);
        self.0[PLACE] -= remembered << place::REMEMBERED_SHIFT;
        self.0[PATH].copy_from_slice(&[path, 0, 0, 0]);
        remembered
    }
}

#[inline(always)]
pub(super) fn remembered(place: u32) -> u32 {
    place >> place::REMEMBERED_SHIFT & ((1 << place::REMEMBERED_BITS) - 1)
}
