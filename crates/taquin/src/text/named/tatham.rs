//! A game ID of Simon Tatham's Fifteen, alone or in a link: `4x3:1,2,3,...`, the width first.

use super::{Puzzle, Puzzles, board, numbers};

pub fn read(line: &str) -> Option<Puzzles> {
    let id = line.split_once("fifteen.html#").map_or(line, |(_, id)| id);
    let id = percent_encoding::percent_decode_str(id).decode_utf8_lossy();
    let (size, tiles) = id.split_once(':')?;
    let (cols, rows) = size.split_once('x')?;
    let (cols, rows) = (cols.parse().ok()?, rows.parse().ok()?);
    let is_list = tiles.contains(',') && tiles.chars().all(|c| c.is_ascii_digit() || c == ',');
    is_list
        .then(|| Ok(vec![Puzzle::of(board(rows, cols, &numbers(tiles.split_terminator(','))?)?)]))
}
