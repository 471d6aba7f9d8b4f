//! A game ID of Simon Tatham's Fifteen, alone or in a link: `4x3:1,2,3,...`, the width first.

use super::{AllStated, Stated, slashed};
use crate::puzzle::Size;

pub fn read(line: &str) -> Option<AllStated> {
    let id = line.split_once("fifteen.html#").map_or(line, |(_, id)| id);
    let id = percent_encoding::percent_decode_str(id).decode_utf8_lossy();
    let (size, tiles) = id.split_once(':')?;
    let (cols, rows) = size.split_once('x')?;
    let (cols, rows) = (cols.parse().ok()?, rows.parse().ok()?);
    let is_list = tiles.contains(',') && tiles.chars().all(|c| c.is_ascii_digit() || c == ',');
    let tiles = Vec::from_iter(tiles.split(',').filter(|it| !it.is_empty()));
    let size =
        is_list.then(|| Size::new(rows, cols).and_then(|size| size.check_count(tiles.len())))?;
    let puzzle = |()| vec![Stated { board: slashed(&tiles, cols), ..Stated::default() }];
    Some(size.map(puzzle).map_err(|error| error.to_string()))
}
