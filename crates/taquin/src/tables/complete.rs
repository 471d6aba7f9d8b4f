//! The distance of every board of a small size.

use super::breadth_first::{self, Space};
use super::cells::factorial;
use super::storage::bytes::{Bytes, BytesMut};
use crate::puzzle::{Metric, Move, Position, Size};

/// 10 cells have 1,814,400 solvable boards; 12 have 132 times as many.
pub(crate) const MAX_COMPLETE_CELLS: usize = 10;

pub(crate) struct Complete {
    size: Size,
    metric: Metric,
    blank_home: usize,
    /// The solvable boards with the blank on any one cell.
    per_blank: usize,
    room: [[u8; 4]; MAX_COMPLETE_CELLS],
    entries: Bytes,
}

/// A nibble per cell for the home of its tile, and the blank's cell in the top nibble.
#[derive(Clone, Copy)]
pub(crate) struct Packed(u64);

impl Packed {
    pub fn new(position: &Position) -> Self {
        Self::of(position.tiles(), position.blank)
    }

    /// From the cell and the home of each tile, and the blank's cell.
    pub fn of(tiles: impl Iterator<Item = (usize, usize)>, blank: usize) -> Self {
        let tiles = tiles.map(|(cell, home)| (home as u64) << (4 * cell));
        Self(tiles.sum::<u64>() | (blank as u64) << 60)
    }

    fn home(self, cell: usize) -> usize {
        (self.0 >> (4 * cell) & 15) as usize
    }

    pub fn unpacked(self, size: Size, blank_home: usize) -> Position {
        let home = |cell| {
            if cell == self.blank() { blank_home as u16 } else { self.home(cell) as u16 }
        };
        Position { size, homes: (0..size.cells()).map(home).collect(), blank: self.blank() }
    }

    #[inline(always)]
    fn blank(self) -> usize {
        (self.0 >> 60) as usize
    }
}

impl Complete {
    /// Both sides must be at least 2.
    pub fn build(size: Size, blank_home: usize, metric: Metric) -> Self {
        Self::build_visiting(size, blank_home, metric, |_, _| ())
    }

    /// Also shows `visit` the boards, the nearest first, with their distance.
    pub fn build_visiting(
        size: Size,
        blank_home: usize,
        metric: Metric,
        mut visit: impl FnMut(usize, &[Packed]),
    ) -> Self {
        let per_blank = factorial(size.cells() - 1) / 2;
        let room = |cell| Move::ALL.map(|mv| size.room(cell % size.cells(), mv) as u8);
        let room = std::array::from_fn(room);
        let entries = BytesMut::Heap(Vec::new()).freeze();
        let empty = Self { size, metric, blank_home, per_blank, room, entries };
        let goal = Packed::new(&Position::solved(size, blank_home));
        let entries = breadth_first::distances(&empty, vec![goal], |boards, distance, _| {
            visit(distance, boards);
            Ok(())
        });
        Self { entries: entries.expect("there is memory for two mebibytes"), ..empty }
    }

    /// `None` if `board` cannot reach the goal.
    pub fn distance_if_solvable(&self, board: Packed) -> Option<usize> {
        let (mut seen, mut inversions) = (0u32, 0);
        for cell in 0..self.size.cells() {
            let home = if cell == board.blank() { self.blank_home } else { board.home(cell) };
            inversions += (seen >> home).count_ones() as usize;
            seen |= 1 << home;
        }
        let blank_steps = self.size.distance(board.blank(), self.blank_home);
        (inversions % 2 == blank_steps % 2).then(|| self.distance(board))
    }

    /// `board` must be solvable.
    pub fn distance(&self, board: Packed) -> usize {
        usize::from(self.entries[self.index(&board)]) - 1
    }

    /// Visits each board one move away, with the move's direction and the tiles that it slides.
    #[inline(always)]
    pub fn for_each_move(&self, board: Packed, mut visit: impl FnMut(Packed, Move, usize)) {
        for mv in Move::ALL {
            let room = usize::from(self.room[board.blank()][mv.index()]);
            let mut next = board;
            for tiles in 1..=if self.metric == Metric::Single { room.min(1) } else { room } {
                let blank = next.blank();
                let source = blank.wrapping_add_signed(mv.blank_offset(self.size.cols()));
                let tile = next.0 >> (4 * source) & 15;
                next.0 ^=
                    tile << (4 * source) | tile << (4 * blank) | ((blank ^ source) as u64) << 60;
                visit(next, mv, tiles);
            }
        }
    }
}

impl Space for Complete {
    type State = Packed;

    fn entries(&self) -> usize {
        self.per_blank * self.size.cells()
    }

    #[inline(always)]
    fn for_each_neighbour(&self, &board: &Packed, mut visit: impl FnMut(Packed)) {
        self.for_each_move(
            board,
            #[inline(always)]
            |next, _, _| visit(next),
        );
    }

    /// The blank's cell, then the rank of the tiles' order. Parity fixes the last two tiles.
    #[inline(always)]
    fn index(&self, board: &Packed) -> usize {
        let tiles = self.size.cells() - 1;
        let before_blank = (1 << (4 * board.blank())) - 1;
        let mut order = board.0 & before_blank | board.0 >> 4 & !before_blank;
        let mut unplaced = !(1u32 << self.blank_home);
        let mut rank = 0;
        for choices in (3..=tiles).rev() {
            let home = 1 << (order & 15);
            rank = rank * choices + (unplaced & (home - 1)).count_ones() as usize;
            unplaced ^= home;
            order >>= 4;
        }
        board.blank() * self.per_blank + rank
    }
}
