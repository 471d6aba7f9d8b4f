//! What `taquin solve` prints for a person. Its boards in boxes are steps, not puzzles.

use std::ops::Range;

const BOARD: &str = "Board    ";
const GOAL: &str = "Goal     ";

pub fn board(line: &str) -> Option<Range<usize>> {
    line.starts_with(BOARD).then_some(BOARD.len()..line.len())
}

pub fn is_goal(line: &str) -> bool {
    line.starts_with(GOAL)
}

/// `None` for a goal that is given by name.
pub fn goal_board(line: &str) -> Option<Range<usize>> {
    line.contains('/').then_some(GOAL.len()..line.len())
}

/// Every line of a report is empty, indented, boxed, or has a word or an arrow and no bracket.
pub fn goes_on(line: &str) -> bool {
    let has_word =
        line.contains(|c: char| c.is_alphabetic() && c != 'x' || ('←'..='↓').contains(&c));
    line.is_empty()
        || line.starts_with(['╭', '│', '╰'])
        || line.starts_with("         ")
        || has_word && !line.contains('[')
}
