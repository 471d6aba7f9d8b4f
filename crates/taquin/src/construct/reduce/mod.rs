//! Reduction: fix an outer row or column, shrink the board, repeat. It always succeeds, in time
//! proportional to the moves that it makes.

mod lesson;
mod line;
mod line_end;
mod peeling;
mod stage;

use crate::puzzle::{Move, Position, push_cancelling};
pub(crate) use lesson::teach;
pub(crate) use line::Reducer;
pub(crate) use peeling::{Peeling, Side};
use peeling::{end_within, walk_home};
pub use stage::Stage;

/// Solves a solvable position.
pub(crate) fn solve(position: &Position) -> Vec<Move> {
    let mut moves = Vec::new();
    finish(position.clone(), &mut moves);
    moves
}

/// Appends moves that solve a solvable position.
pub(crate) fn finish(position: Position, moves: &mut Vec<Move>) {
    finish_part(position, |_| true, moves);
}

/// Appends moves that bring home the blank, and the tiles of the cells that `need` theirs.
pub(crate) fn finish_part(
    position: Position,
    needs: impl Fn(usize) -> bool,
    moves: &mut Vec<Move>,
) {
    if position.size.is_line() {
        return moves.extend(walk_home(&position));
    }
    let Peeling { lines, rest } = Peeling::new(position.size, position.blank_home(), needs);
    let mut reducer = Reducer::new(position, moves);
    lines.into_iter().for_each(|(rect, side)| reducer.fix(rect, side));
    end_within(&reducer.position, rest).into_iter().for_each(|mv| push_cancelling(moves, mv));
}
