//! One JSON object per line.

use std::io::{self, Write};

use serde::Serialize;
use taquin::{Labels, Unsolvable};
use taquin_front::answer;

use super::Report;

pub fn line(out: &mut impl Write, answer: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, answer)?;
    writeln!(out)
}

pub fn unsolvable(out: &mut impl Write, report: &Report, why: &Unsolvable) -> io::Result<()> {
    line(out, &report.question().unsolvable(why, super::explain(why, Labels::default())))
}

pub fn invalid(out: &mut impl Write, reason: &str) -> io::Result<()> {
    line(out, &answer::invalid(reason))
}
