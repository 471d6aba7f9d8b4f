//! A batch's puzzles sorted by size and goal, since the solver takes one goal for many boards.

use std::borrow::Cow;
use std::collections::HashMap;
use std::ops::Range;

use taquin::{Board, Error, Goal};
use taquin_front::refusal::Refusal;

use crate::puzzles::{Puzzle, Puzzles};

/// Boards of one size with one goal.
pub struct Group {
    pub goal: Goal,
    pub boards: Vec<Board>,
    /// Where each stands in the range that was sorted, in rising order.
    pub places: Vec<usize>,
}

/// In the order of their first boards. Tiles may be renamed, which changes no move.
pub fn groups(puzzles: &Puzzles, range: Range<usize>) -> Result<Vec<Group>, Refusal> {
    let (mut groups, mut known, mut last) = (Vec::<Group>::new(), HashMap::new(), 0);
    for (place, index) in range.enumerate() {
        let Puzzle { mut board, mut goal, .. } = puzzles.get(index)?;
        if let Cow::Owned(Goal::Board(own)) = &mut goal
            && !board.is_shaped()
        {
            (board, *own) = renamed(&board, own)?;
        }
        let fits = |it: &Group| it.goal == *goal && it.boards[0].size() == board.size();
        if !groups.get(last).is_some_and(fits) {
            last = *known.entry((board.size(), Goal::clone(&goal))).or_insert(groups.len());
        }
        if last == groups.len() {
            groups.push(Group { goal: goal.into_owned(), boards: Vec::new(), places: Vec::new() });
        }
        groups[last].boards.push(board);
        groups[last].places.push(place);
    }
    Ok(groups)
}

/// With tiles numbered as they come in `goal`. A million goals thus become one for each home of
/// the blank.
fn renamed(board: &Board, goal: &Board) -> Result<(Board, Board), Error> {
    let mut names = HashMap::new();
    let mut rename = |board: &Board| {
        let name = |&tile: &u16| {
            let next = names.len() as u16 + 1;
            if tile == 0 { tile } else { *names.entry(tile).or_insert(next) }
        };
        Board::with_like_tiles(board.size(), Vec::from_iter(board.tiles().iter().map(name)))
    };
    let goal = rename(goal)?;
    Ok((rename(board)?, goal))
}
