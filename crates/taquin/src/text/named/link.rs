//! The address of Taquin's page: `#v=1&board=7-5-3/8-4-6/1-0-2&goal=last`.

use super::{Puzzles, field, slashed_board};
use crate::board::Goal;
use crate::text::tidy::title::standard_goal;

const VERSION: &str = "1";

pub fn read(line: &str) -> Option<Puzzles> {
    let (_, fields) = line.split_once('#').filter(|_| !line.contains(' '))?;
    let board = field(fields, "board")?;
    if field(fields, "v").is_some_and(|version| version != VERSION) {
        return Some(Err("this link was made by a newer version of Taquin".to_owned()));
    }
    Some(puzzles(&board, field(fields, "goal")))
}

fn puzzles(board: &str, goal: Option<String>) -> Puzzles {
    let read = |goal: String| {
        standard_goal(&goal).map_or_else(|| slashed_board(&goal).map(Goal::Board), Ok)
    };
    let (board, goal) = (slashed_board(board)?, goal.map(read).transpose()?);
    goal.iter()
        .try_for_each(|goal| goal.board(board.size()).map(drop))
        .map_err(|it| it.to_string())?;
    Ok(vec![(board, goal)])
}
