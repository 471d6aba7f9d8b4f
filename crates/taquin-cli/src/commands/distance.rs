//! `taquin distance`.

use std::io::{self, Write};

use taquin::{Board, Goal, Notation, Outcome};

use super::batch::{Batch, Printer, Sink};
use crate::args::Common;
use crate::entries::BadText;
use crate::output::csv::Csv;
use crate::output::data::Data;
use crate::output::{Report, Stdout};
use crate::progress;
use crate::source::{self, Source};
use crate::status::Status;
use taquin_front::options::{Rules, Study, Writing};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    study: Study,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    writing: Writing,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// One number per line
    Text,
    /// Each row's columns, and then its distance
    Csv,
    /// One object per line
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let common = &args.common;
    let options = args.study.apply(common.options(None)).optimal(true);
    let options = args.rules.apply(options, args.writing.notation.unwrap_or_default());
    options.validate()?;
    let solver = common.solver();
    let solve = |boards: &[Board], goal: &Goal, sink: Sink<usize>| {
        solver.distance_each(boards, &options.clone().goal(goal.clone()), sink)
    };
    let data = match args.format {
        Format::Text => Data::None,
        Format::Csv => Data::Csv(Csv::new(&["distance"])),
        Format::Json => Data::Json,
    };
    Batch::new(Distances { data }, &solve, common.metric(), Notation::Tile).answer_all(
        "distance",
        &args.source,
        common,
    )
}

struct Distances {
    data: Data,
}

impl Printer<usize> for Distances {
    fn answer(
        &mut self,
        out: &mut Stdout,
        report: &Report,
        outcome: Outcome<usize>,
    ) -> io::Result<Status> {
        source::tell_shuffle(report.board, report.seed);
        let mut digits = itoa::Buffer::new();
        let (text, status) = match &outcome {
            Outcome::Solved(distance) => (digits.format(*distance), Status::Done),
            Outcome::Unsolvable(_) => ("-1", Status::Done),
            Outcome::Limit(limit) => {
                out.flush()?;
                progress::error(&format!("line {}: {limit}", report.line));
                ("?", Status::Limit)
            }
        };
        match (&mut self.data, outcome) {
            (Data::None, _) => out.write_all(text.as_bytes()).and_then(|()| out.write_all(b"\n")),
            (Data::Csv(csv), _) => csv.write(out, report.row, Some(report), &[text]),
            (data, Outcome::Limit(limit)) => {
                data.write(out, report, &report.question().limited(&limit))
            }
            (data, outcome) => {
                data.write(out, report, &report.question().distance(outcome.solved()))
            }
        }
        .map(|()| status)
    }

    fn invalid(&mut self, out: &mut Stdout, bad: &BadText) -> io::Result<()> {
        match &mut self.data {
            Data::None => writeln!(out, "?"),
            Data::Csv(csv) => csv.write(out, bad.row.as_deref(), None, &["?"]),
            data => data.invalid(out, bad),
        }
    }

    fn data(&mut self) -> &mut Data {
        &mut self.data
    }
}
