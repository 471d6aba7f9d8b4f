//! A slidysim replay link. Its field `r` is a deflated JSON array: a solution, its speed in
//! thousandths, its scramble and the millisecond of each move; or else a leaderboard's score, whose
//! record lists the solutions, their seconds, their lengths and their speeds.

use base64::Engine;
use serde_json::Value;

use super::{AllStated, Stated, field};
use crate::puzzle::{Board, Goal, Move, Size, Slide};
use crate::text::lines::MAX_RECORD_BYTES;
use crate::text::timing::Timing;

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
        [moves, speed, scramble, rest @ ..] if scramble.contains('/') => {
            let last =
                rest.first().and_then(|times| times.strip_suffix(']')?.rsplit([',', '[']).next());
            let [seconds, speed] =
                [last, Some(speed)].map(|text| Some(text?.trim().parse::<f64>().ok()? / 1e3));
            return Ok(vec![Stated {
                board: scramble.clone(),
                goal: None,
                moves: Some(moves.clone()),
                timing: steps(moves).and_then(|it| Timing::new(seconds, speed, length(&it))),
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
    let list = |index: usize| record.split(';').nth(index).unwrap_or_default().split(',');
    let figures =
        |index| list(index).map(|it| it.trim().parse().ok()).chain(std::iter::repeat(None));
    let solutions = list(0);
    if solutions.clone().count() * size.cells() > MAX_RECORD_BYTES {
        return Err(DAMAGED.to_owned());
    }
    let puzzle = |(moves, (seconds, speed)): (&str, _)| {
        let steps = steps(moves).ok_or(DAMAGED)?;
        let board = undone(size, &steps).ok_or(DAMAGED)?.to_string();
        let timing = Timing::new(seconds, speed, length(&steps));
        Ok(Stated { board, goal: None, moves: Some(moves.to_owned()), timing })
    };
    solutions.zip(figures(1).zip(figures(3))).map(puzzle).collect()
}

/// Those of moves such as `RD2L`, the last first.
fn steps(solution: &str) -> Option<Vec<Slide>> {
    let (mut rest, mut steps) = (Some(solution.trim()).filter(|it| !it.is_empty())?, Vec::new());
    while !rest.is_empty() {
        let (before, step) = rest.split_at(rest.rfind(['U', 'D', 'L', 'R'])?);
        let direction = Move::ALL["UDLR".find(&step[..1])?];
        let tiles: u16 = if step.len() == 1 { 1 } else { step[1..].parse().ok()? };
        steps.push(Slide { direction, tiles: tiles.into() });
        rest = before;
    }
    Some(steps)
}

fn length(steps: &[Slide]) -> usize {
    steps.iter().map(|step| step.tiles).sum()
}

/// The board that they solve.
fn undone(size: Size, steps: &[Slide]) -> Option<Board> {
    let mut board = Goal::Last.board(size).ok()?;
    let mut back = steps.iter().flat_map(|step| step.opposite().moves());
    back.all(|mv| board.slide(mv).is_some()).then_some(board)
}
