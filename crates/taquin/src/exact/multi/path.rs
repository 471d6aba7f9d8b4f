//! The slides that a node remembers: four bits each for the row or column where the blank stopped,
//! the latest lowest.

use crate::puzzle::{Move, Position, Slide};

pub(super) const REMEMBERED_SLIDES: u8 = 32;

/// Plays `moves` and then the last `slides` of `path`, which it appends. The slide after those is
/// along `next_axis`.
pub(super) fn follow(
    start: &Position,
    moves: &mut Vec<Move>,
    path: u128,
    slides: u8,
    next_axis: usize,
) -> Position {
    let mut position = start.clone();
    position.play(moves);
    for age in (0..usize::from(slides)).rev() {
        slide_to(
            &mut position,
            (next_axis + age + 1) % 2,
            (path >> (4 * age)) as usize % 16,
            moves,
        );
    }
    position
}

/// The solution, if `moves` have led to the goal, or to where one slide along `last_axis` does.
pub(super) fn finished(
    mut position: Position,
    moves: &[Move],
    last_axis: Option<usize>,
) -> Option<Vec<Move>> {
    let mut last = Vec::new();
    if let Some(axis) = last_axis {
        let home = <[usize; 2]>::from(position.size.row_col(position.blank_home()));
        slide_to(&mut position, axis, home[axis], &mut last);
    }
    position.is_solved().then(|| [moves, &last].concat())
}

fn slide_to(position: &mut Position, axis: usize, stop: usize, moves: &mut Vec<Move>) {
    let start = <[usize; 2]>::from(position.size.row_col(position.blank))[axis];
    for mv in Slide::between(axis, start, stop).moves() {
        position.slide(mv);
        moves.push(mv);
    }
}
