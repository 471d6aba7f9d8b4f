//! First solutions, which always succeed and are never cut short.

pub(crate) mod matching;
pub(crate) mod reduce;
pub(crate) mod shaped;
mod weave;

use crate::puzzle::{Move, Position, Puzzle};

/// A solution of a solvable position: weaving where that pays, and then reduction.
pub(crate) fn classic(position: &Position) -> Vec<Move> {
    let (mut position, mut moves) = (position.clone(), Vec::new());
    weave::run(&mut position, &mut moves);
    reduce::finish(position, &mut moves);
    moves
}

/// A solution of any solvable puzzle on a rectangle with one blank.
pub(crate) fn solve(puzzle: &Puzzle) -> Vec<Move> {
    let is_mostly_open = 2 * puzzle.open_cells().count() > puzzle.size.cells();
    let freed = is_mostly_open.then(|| puzzle.with_free_blank()).flatten();
    if let Some(moves) = freed.and_then(|it| it.completed(solve(&it.puzzle))) {
        return puzzle.cut_short(moves);
    }
    let mut moves = Vec::new();
    reduce::finish_part(
        matching::numbered(puzzle, 0),
        |cell| puzzle.wants_a_tile(cell),
        &mut moves,
    );
    puzzle.cut_short(moves)
}
