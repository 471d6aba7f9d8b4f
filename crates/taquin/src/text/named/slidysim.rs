//! A slidysim replay link. Its field `r` is a deflated JSON array: a solution, its speed and its
//! scramble, or else a leaderboard's score, which keeps only the solutions.

use base64::Engine;
use serde_json::Value;

use super::{Puzzles, field, slashed_board};
use crate::board::{Board, Goal, Move, Size};
use crate::text::lines::MAX_BOARD_BYTES;

const DAMAGED: &str = "this slidysim link is cut short or damaged";

pub fn read(line: &str) -> Option<Puzzles> {
    let (address, fields) = line.split_once('?')?;
    let is_slidysim = address.contains("slidy") && !line.contains(' ');
    Some(puzzles(&field(fields, "r").filter(|_| is_slidysim)?))
}

fn inflate(text: &str) -> Result<String, &'static str> {
    let deflated = base64::prelude::BASE64_STANDARD_NO_PAD.decode(text.trim_end_matches('='));
    let inflate = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
    let bytes = deflated.ok().and_then(|bytes| inflate(&bytes, MAX_BOARD_BYTES).ok());
    bytes.and_then(|bytes| String::from_utf8(bytes).ok()).ok_or(DAMAGED)
}

fn puzzles(packed: &str) -> Puzzles {
    let replay: Value = serde_json::from_str(&inflate(packed)?).map_err(|_| DAMAGED)?;
    if replay[0].is_string() {
        return Ok(vec![(slashed_board(replay[2].as_str().ok_or(DAMAGED)?)?, None)]);
    }
    let mode = replay[0]["gameMode"].as_str().unwrap_or_default();
    if mode.to_lowercase().contains("relay") {
        return Err("slidysim's relays are not supported: share one solve of it".to_owned());
    }
    let side = |index: usize| replay[index].as_u64().map(|side| side as usize).ok_or(DAMAGED);
    let size = Size::new(side(5)?, side(4)?).map_err(|error| error.to_string())?;
    let record = inflate(replay[1].as_str().ok_or(DAMAGED)?)?;
    let solutions = record.split(';').next().unwrap_or_default().split(',');
    if solutions.clone().count() * size.cells() > MAX_BOARD_BYTES {
        return Err(DAMAGED.to_owned());
    }
    solutions.map(|moves| Ok((undone(size, moves).ok_or(DAMAGED)?, None))).collect()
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
