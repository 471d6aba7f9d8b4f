//! Reduction: fix an outer row or column, shrink the board, repeat. It always succeeds, in time
//! proportional to the moves that it makes.

mod line;
mod line_end;

use crate::board::{Move, Position, Rect, Slide, push_cancelling};
use line::Line;

/// An outer row or column of a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Top,
    Bottom,
    Left,
    Right,
}

impl Side {
    /// The side to fix next among the rows or the columns: the one farther from the blank's home.
    pub fn farthest(rect: Rect, (row, col): (usize, usize), among_rows: bool) -> Side {
        match among_rows {
            true if 2 * (row - rect.top) + 1 >= rect.rows => Side::Top,
            true => Side::Bottom,
            false if 2 * (col - rect.left) + 1 >= rect.cols => Side::Left,
            false => Side::Right,
        }
    }

    /// What is left of `rect` without `lines` lines on this side.
    pub fn peel(self, rect: Rect, lines: usize) -> Rect {
        match self {
            Side::Top => Rect { top: rect.top + lines, rows: rect.rows - lines, ..rect },
            Side::Bottom => Rect { rows: rect.rows - lines, ..rect },
            Side::Left => Rect { left: rect.left + lines, cols: rect.cols - lines, ..rect },
            Side::Right => Rect { cols: rect.cols - lines, ..rect },
        }
    }
}

/// Solves a solvable position.
pub(crate) fn solve(position: &Position) -> Vec<Move> {
    let mut moves = Vec::new();
    finish(position.clone(), &mut moves);
    moves
}

/// Appends moves that solve a solvable position.
pub(crate) fn finish(position: Position, moves: &mut Vec<Move>) {
    let size = position.size;
    if size.is_line() {
        let axis = usize::from(size.cols() > 1);
        return moves.extend(Slide::between(axis, position.blank, position.blank_home()).moves());
    }
    let home = size.row_col(position.blank_home());
    let mut reducer = Reducer::new(position, moves);
    let mut rect = Rect::whole(size);
    while rect.rows > 2 || rect.cols > 2 {
        // Staying near square keeps the tiles' journeys short.
        let side = Side::farthest(rect, home, rect.rows >= rect.cols);
        reducer.fix(rect, side);
        rect = side.peel(rect, 1);
    }
    let last_square = reducer.position.cropped(rect);
    turn_square(&last_square).into_iter().for_each(|mv| push_cancelling(moves, mv));
}

/// The twelve solvable 2x2 positions form one ring; go round it the shorter way.
fn turn_square(square: &Position) -> Vec<Move> {
    let turn = |first_axis: usize| {
        let mut square = square.clone();
        let mut moves = Vec::new();
        while !square.is_solved() && moves.len() < 12 {
            let mv = Move::from_bits(2 * (first_axis + moves.len()));
            let mv = if square.size.room(square.blank, mv) > 0 { mv } else { mv.opposite() };
            square.slide(mv);
            moves.push(mv);
        }
        moves
    };
    std::cmp::min_by_key(turn(0), turn(1), Vec::len)
}

/// A position being reduced, with the moves made so far.
pub(crate) struct Reducer<'a> {
    pub position: Position,
    /// The cell of each tile, by its home. The blank's entry is stale.
    cells: Vec<u16>,
    moves: &'a mut Vec<Move>,
}

impl<'a> Reducer<'a> {
    pub fn new(position: Position, moves: &'a mut Vec<Move>) -> Self {
        let mut cells = vec![0; position.homes.len()];
        position.tiles().for_each(|(cell, home)| cells[home] = cell as u16);
        Self { position, cells, moves }
    }

    /// Brings home the tiles of one side of `rect`. All outside `rect` must be home, and `rect`
    /// must be at least 3 deep from that side and 2 wide, with the blank's home not on the side.
    pub fn fix(&mut self, rect: Rect, side: Side) {
        Line::new(self, rect, side).fix();
    }

    #[inline]
    fn slide(&mut self, mv: Move) {
        let target = self.position.blank;
        self.position.slide(mv);
        self.cells[self.position.home(target)] = target as u16;
        push_cancelling(self.moves, mv);
    }
}
