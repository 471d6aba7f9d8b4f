//! First solutions, which always succeed and are never cut short.

pub(crate) mod matching;
pub(crate) mod reduce;
pub(crate) mod shaped;

use crate::puzzle::{Move, Puzzle};

/// A solution of any solvable puzzle on a rectangle with one blank.
pub(crate) fn solve(puzzle: &Puzzle) -> Vec<Move> {
    let mut moves = Vec::new();
    reduce::finish_part(
        matching::numbered(puzzle, 0),
        |cell| puzzle.wants_a_tile(cell),
        &mut moves,
    );
    puzzle.cut_short(moves)
}
