//! The address of Taquin's page: `#v=1&board=7-5-3/8-4-6/1-0-2&goal=last`. Version 2 may also have a
//! wide goal, like tiles and moves.

use super::{AllStated, Stated, field};

const VERSIONS: [&str; 2] = ["1", "2"];

pub fn read(line: &str) -> Option<AllStated> {
    let (_, fields) = line.split_once('#').filter(|_| !line.contains(' '))?;
    let cells = |name| field(fields, name).map(|text| text.replace(['-', '+'], " "));
    let board = cells("board")?;
    if field(fields, "v").is_some_and(|version| !VERSIONS.contains(&&*version)) {
        return Some(Err("this link was made by a newer version of Taquin".to_owned()));
    }
    if fields.split('&').any(|field| !field.is_empty() && !field.contains('=')) {
        return Some(Err("this link is damaged: one of its fields has no name".to_owned()));
    }
    Some(Ok(vec![Stated {
        board,
        goal: cells("goal"),
        moves: field(fields, "moves"),
        timing: None,
    }]))
}
