//! The address of Taquin's page: `#v=1&board=7-5-3/8-4-6/1-0-2&goal=last`. Version 2 may also have a
//! wide goal, like tiles and moves.

use super::{Puzzle, Puzzles, field, slashed, slashed_board};
use crate::board::{Goal, Size};
use crate::text::entry::Entry;
use crate::text::tidy::title::standard_goal;
use crate::text::tokens::kind_of;
use crate::text::wide::WideCells;

const VERSIONS: [&str; 2] = ["1", "2"];

pub fn read(line: &str) -> Option<Puzzles> {
    let (_, fields) = line.split_once('#').filter(|_| !line.contains(' '))?;
    let board = field(fields, "board")?;
    if field(fields, "v").is_some_and(|version| !VERSIONS.contains(&&*version)) {
        return Some(Err("this link was made by a newer version of Taquin".to_owned()));
    }
    let moves = field(fields, "moves");
    Some(puzzle(&board, field(fields, "goal")).map(|puzzle| vec![Puzzle { moves, ..puzzle }]))
}

fn wide(text: &str) -> Option<WideCells> {
    let (rows, cols, cells) = slashed(text).ok()?;
    WideCells::new(Size::new(rows, cols).ok()?, cells.into_iter().map(kind_of).collect(), 0)
}

fn puzzle(board: &str, goal: Option<String>) -> Result<Puzzle, String> {
    if let Some(goal) = goal.as_deref().and_then(wide) {
        let plain = slashed_board(board).map(|board| Entry::new(board, 0));
        let entry = plain.or_else(|cause| wide(board).and_then(|it| it.board()).ok_or(cause))?;
        return Ok(Puzzle { goal: Some(goal.goal_of(&entry)?), ..Puzzle::of(entry.board) });
    }
    let read = |goal: String| {
        standard_goal(&goal).map_or_else(|| slashed_board(&goal).map(Goal::Board), Ok)
    };
    let (board, goal) = (slashed_board(board)?, goal.map(read).transpose()?);
    goal.iter()
        .try_for_each(|goal| goal.board(board.size()).map(drop))
        .map_err(|it| it.to_string())?;
    Ok(Puzzle { goal, ..Puzzle::of(board) })
}
