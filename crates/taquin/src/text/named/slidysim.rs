//! A slidysim replay link. Its field `r` is a deflated JSON array: a solution, its speed and its
//! scramble, or else a leaderboard's score, which keeps only the solutions.

use base64::Engine;
use json_event_parser::{JsonEvent, SliceJsonParser};

use super::{Puzzle, Puzzles, field, slashed_board};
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
    let bytes = inflate(&deflated.map_err(|_| DAMAGED)?, MAX_BOARD_BYTES).map_err(|error| {
        match error.status {
            miniz_oxide::inflate::TINFLStatus::HasMoreOutput => {
                "this slidysim link inflates to more than 4 MiB"
            }
            _ => DAMAGED,
        }
    })?;
    String::from_utf8(bytes).map_err(|_| DAMAGED)
}

/// The text of each item of the array. Of an item that is a score, it is the game's mode.
fn items(json: &str) -> Option<Vec<String>> {
    let (mut items, mut depth, mut is_mode) = (Vec::new(), 0, false);
    for event in SliceJsonParser::new(json.as_bytes()) {
        let event = event.ok()?;
        if depth == 1 {
            items.push(String::new());
        }
        match &event {
            JsonEvent::StartArray | JsonEvent::StartObject => depth += 1,
            JsonEvent::EndArray | JsonEvent::EndObject => depth -= 1,
            JsonEvent::String(text) | JsonEvent::Number(text) if depth == 1 || is_mode => {
                *items.last_mut()? = text.to_string();
            }

            _ => {}
        }
        is_mode = matches!(&event, JsonEvent::ObjectKey(key) if key == "gameMode");
    }
    Some(items)
}

fn puzzles(packed: &str) -> Puzzles {
    let replay = items(&inflate(packed)?).ok_or(DAMAGED)?;
    let (mode, record, width, height) = match &replay[..] {
        [moves, _, scramble, ..] if scramble.contains('/') => {
            return Ok(vec![Puzzle {
                moves: Some(moves.clone()),
                ..Puzzle::of(slashed_board(scramble)?)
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
    if solutions.clone().count() * size.cells() > MAX_BOARD_BYTES {
        return Err(DAMAGED.to_owned());
    }
    let puzzle = |moves: &str| {
        Ok(Puzzle {
            moves: Some(moves.to_owned()),
            ..Puzzle::of(undone(size, moves).ok_or(DAMAGED)?)
        })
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
