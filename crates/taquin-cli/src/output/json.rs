//! One JSON object per line. Moves are streamed, since a solution can have millions.

use std::io::{self, Write};

use serde_json::{Value, json};
use taquin::{Board, Limit, Move, Solution, Unsolvable};

use super::Report;

pub fn rows(board: &Board) -> Value {
    json!(board.rows().collect::<Vec<_>>())
}

/// Opens an object with its status and the question.
pub fn begin(out: &mut impl Write, status: &str, report: &Report) -> io::Result<()> {
    let size = report.board.size();
    let metric = report.metric;
    write!(out, r#"{{"status":"{status}","rows":{},"cols":{}"#, size.rows(), size.cols())?;
    write!(
        out,
        r#","board":{},"goal":{},"metric":"{metric}""#,
        rows(report.board),
        rows(&report.goal_board())
    )
}

/// Tile numbers are those of the `board` field, whatever the input called them.
pub fn moves(out: &mut impl Write, name: &str, report: &Report, moves: &[Move]) -> io::Result<()> {
    write!(out, r#","{name}":"{}""#, report.notation.display(report.board, moves))
}

/// Closes an object with more fields, in this order.
pub fn end(out: &mut impl Write, fields: &[(&str, Value)]) -> io::Result<()> {
    fields.iter().try_for_each(|(name, value)| write!(out, r#","{name}":{value}"#))?;
    writeln!(out, "}}")
}

pub fn solution(out: &mut impl Write, report: &Report, solution: &Solution) -> io::Result<()> {
    begin(out, if solution.is_optimal() { "optimal" } else { "solved" }, report)?;
    write!(out, r#","length":{},"lower_bound":{}"#, solution.length(), solution.lower_bound())?;
    moves(out, "moves", report, solution.moves())?;
    end(
        out,
        &[
            ("stopped", json!(solution.stopped().to_string())),
            ("nodes", json!(solution.nodes())),
            ("seconds", json!(solution.elapsed().as_micros() as f64 / 1e6)),
        ],
    )
}

pub fn unsolvable(out: &mut impl Write, report: &Report, why: &Unsolvable) -> io::Result<()> {
    begin(out, "unsolvable", report)?;
    let goals: Vec<String> = why.other_goals().iter().map(ToString::to_string).collect();
    end(
        out,
        &[
            ("reason", json!(super::explain(why, 1))),
            ("swap", json!(why.swap())),
            ("other_goals", json!(goals)),
        ],
    )
}

pub fn limit(out: &mut impl Write, report: &Report, limit: &Limit) -> io::Result<()> {
    begin(out, "limit", report)?;
    end(
        out,
        &[
            ("reason", json!(limit.to_string())),
            ("lower_bound", json!(limit.lower_bound())),
            ("stopped", json!(limit.stopped().to_string())),
            ("nodes", json!(limit.nodes())),
        ],
    )
}

pub fn invalid(out: &mut impl Write, reason: &str) -> io::Result<()> {
    writeln!(out, r#"{{"status":"invalid","reason":{}}}"#, json!(reason))
}
