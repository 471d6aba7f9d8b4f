//! A slidysim replay link. Its field `r` is a deflated JSON array: a solution, its speed and its
//! scramble, or else a leaderboard's score, which keeps only the solutions.

use base64::Engine;
use serde_json::Value;

use super::{AllStated, Stated, field};
use crate::puzzle::{Board, Goal, Move, Size};
use crate::text::lines::MAX_RECORD_BYTES;

const DAMAGED: &str = "this slidysim link is cut short or damaged";

pub fn read(line: &str) -> Option<AllStated> {
    let (address, fields) = line.split_once('?')?;
    let is_slidysim = address.contains("slidy") && !line.contains(' ');
    Some(puzzles(&field(fields, "r").filter(|_| is_slidysim)?))
}

fn inflate(text: &str) -> Result<String, &'static str> {
    let deflated = base64::prelude::BASE64_STANDARD_NO_PAD.decode(text.trim_end_matches('='));
    let inflate = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
    let bytes =
        inflate(&deflated.map_err(|_| DAMAGED)?, MAX_RECORD_BYTES).map_err(|error| match error
            .status
        {
            miniz_oxide::inflate::TINFLStatus::HasMoreOutput => {
                "this slidysim link inflates to more than 4 MiB"
            }
            _ => DAMAGED,
        })?;
    String::from_utf8(bytes).map_err(|_| DAMAGED)
}

/// The text of each item of the array. Of an item that is a score, it is the game's mode.
fn items(json: &str) -> Option<Vec<String>> {
    let text = |item: &Value| match item.get("gameMode").unwrap_or(item) {
        Value::String(text) => text.clone(),
        other => other.to_string(),
    };
    Some(serde_json::from_str::<Vec<Value>>(json).ok()?.iter().map(text).collect())
}

fn puzzles(packed: &str) -> AllStated {
    let replay = items(&inflate(packed)?).ok_or(DAMAGED)?;
    let (mode, record, width, height) = match &replay[..] {
        [moves, _, scramble, ..] if scramble.contains('/') => {
            return Ok(vec![Stated {
                board: scramble.clone(),
                goal: None,
                moves: Some(moves.clone()),
            }]);
        }
        [mode, record, _, _, width, height, ..] => (mode, record, width, height),
        _ => return Err(DAMAGED.to_owned()),
    };
    if mode.to_lowercase().contains("relay") {
        return Err("slidysim's relays are not supported: share one solve of it".to_owned());
    }
    let size: Size = format!("{height}x{width}").parse().map_err(|_| DAMAGED)?;
    let record = inflate(record)?;
    let solutions = record.split(';').next().unwrap_or_default().split(',');
    if solutions.clone().count() * size.cells() > MAX_RECORD_BYTES {
        return Err(DAMAGED.to_owned());
    }
    let puzzle = |moves: &str| {
        let board = undone(size, moves).ok_or(DAMAGED)?.to_string();
        Ok(Stated { board, goal: None, moves: Some(moves.to_owned()) })
    };
    solutions.map(puzzle).collect()
}

/// The board that moves such as `RD2L` solve.
fn undone(size: Size, solution: &str) -> Option<Board> {
    let mut board = Goal::Last.board(size).ok()?;
    let mut rest = Some(solution.trim()).filter(|moves| !moves.is_empty())?;
    while !rest.is_empty() {
        let (before, step) = rest.split_at(rest.rfind(['U', 'D', 'L', 'R'])?);
        let mv = Move::ALL["UDLR".find(&step[..1])?];
        let count = if step.len() == 1 { 1 } else { step[1..].parse().ok()? };
        (0..count).try_for_each(|_: usize| board.slide(mv.opposite()).map(drop))?;
        rest = before;
    }
    Some(board)
}
