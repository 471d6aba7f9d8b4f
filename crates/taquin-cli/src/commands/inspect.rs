//! `taquin inspect`.

use std::io::{self, Write};

use clap::ValueEnum;
use taquin::{Board, Estimates, Goal, Notation, Outcome};
use taquin_front::answer;
use taquin_front::image::Seen;

use super::batch::{Batch, Printer, Sink};
use crate::args::Common;
use crate::entries::BadText;
use crate::output::csv::Csv;
use crate::output::data::Data;
use crate::output::frames::{self, Painter};
use crate::output::text::{field, heading};
use crate::output::{Report, Stdout};
use crate::source::Source;
use crate::status::Status;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// For a person
    Text,
    /// Each row's columns, and then the answer's
    Csv,
    /// One object per line
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let measure = |boards: &[Board], goal: &Goal, sink: Sink<Estimates>| {
        for (index, board) in boards.iter().enumerate() {
            sink(index, board.estimates(goal).map(Outcome::Solved));
        }
    };
    let data = match args.format {
        Format::Text => Data::None,
        Format::Csv => {
            Data::Csv(Csv::new(&["solvable", "inversions", "misplaced", "manhattan", "conflict"]))
        }
        Format::Json => Data::Json,
    };
    Batch::new(
        Inspections { args, data, is_first: true },
        &measure,
        args.common.metric(),
        Notation::Tile,
    )
    .answer_all("inspect", &args.source, &args.common)
}

struct Inspections<'a> {
    args: &'a Args,
    data: Data,
    is_first: bool,
}

impl Printer<Estimates> for Inspections<'_> {
    fn answer(
        &mut self,
        out: &mut Stdout,
        report: &Report,
        outcome: Outcome<Estimates>,
    ) -> io::Result<Status> {
        match (self.args.format, outcome.solved()) {
            (Format::Text, Some(estimates)) => {
                if !std::mem::take(&mut self.is_first) {
                    writeln!(out)?;
                }
                text(out, report, estimates)?;
            }
            _ => self.data.write(
                out,
                report,
                &answer::inspection(report.board, report.goal, report.seen.map(Seen::doubtful))
                    .map_err(io::Error::other)?,
            )?,
        }
        Ok(Status::Done)
    }

    fn invalid(&mut self, out: &mut Stdout, bad: &BadText) -> io::Result<()> {
        self.data.invalid(out, bad)
    }

    fn data(&mut self) -> &mut Data {
        &mut self.data
    }
}

fn text(out: &mut Stdout, report: &Report, estimates: Estimates) -> io::Result<()> {
    heading(out, report)?;
    field(
        out,
        "Solvable",
        if report.board.is_solvable(report.goal) == Ok(true) { "yes" } else { "no" },
    )?;
    let (painter, goal) = (Painter::new(report), report.pattern());
    if painter.fits() {
        let board = painter.still(" Start".into(), &report.board.into(), &goal);
        frames::write_rows(out, &[board, painter.still(" Goal".into(), &goal, &goal)])?;
    }
    let figures = [
        (
            "Inversions",
            estimates.inversions,
            "pairs of tiles that the goal has the other way round",
        ),
        ("Misplaced", estimates.misplaced as u64, "tiles that are not home"),
        (
            "Manhattan",
            estimates.manhattan as u64,
            "rows and columns between the tiles and their homes",
        ),
        (
            "Conflict",
            estimates.conflict as u64,
            "Manhattan, plus 2 for each tile that must let others pass",
        ),
    ];
    let width = figures.iter().map(|figure| figure.1.to_string().len()).max().unwrap_or(0);
    writeln!(out)?;
    figures.iter().try_for_each(|(name, value, meaning)| {
        writeln!(out, "{name:11}{value:width$}  {}", console::style(meaning).dim())
    })
}
