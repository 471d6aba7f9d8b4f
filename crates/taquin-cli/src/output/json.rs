//! One JSON object per line.

use std::io::{self, Write};

use serde::Serialize;
use taquin::{Board, Labels, Limit, Solution, Unsolvable};
use taquin_front::answer::{self, Question};

use super::Report;

pub fn question<'a>(report: &Report<'a>, goal: &'a Board) -> Question<'a> {
    Question { board: report.board, goal, metric: report.metric, notation: report.notation }
}

pub fn line(out: &mut impl Write, answer: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, answer)?;
    writeln!(out)
}

pub fn solution(out: &mut impl Write, report: &Report, solution: &Solution) -> io::Result<()> {
    line(out, &question(report, &report.goal_board()).solved(solution))
}

pub fn unsolvable(out: &mut impl Write, report: &Report, why: &Unsolvable) -> io::Result<()> {
    let reason = super::explain(why, Labels::default());
    line(out, &question(report, &report.goal_board()).unsolvable(why, reason))
}

pub fn limit(out: &mut impl Write, report: &Report, limit: &Limit) -> io::Result<()> {
    line(out, &question(report, &report.goal_board()).limited(limit))
}

pub fn invalid(out: &mut impl Write, reason: &str) -> io::Result<()> {
    line(out, &answer::invalid(reason))
}
