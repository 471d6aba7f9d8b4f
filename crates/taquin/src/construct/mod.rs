//! First solutions, which always succeed and are never cut short.

pub(crate) mod matching;
pub(crate) mod reduce;

use crate::puzzle::{Move, Puzzle};

/// A solution of any solvable puzzle.
pub(crate) fn solve(puzzle: &Puzzle) -> Vec<Move> {
    let mut moves = Vec::new();
    reduce::finish_part(
        matching::numbered(puzzle, 0),
        |cell| puzzle.wants_a_tile(cell),
        &mut moves,
    );
    puzzle.cut_short(moves)
}
