//! `taquin distance`.

use std::ffi::OsString;
use std::io::{self, Write};

use taquin::Outcome;

use super::batch::{Batch, Printer, Subject};
use crate::args::{Common, Study};
use crate::input::Input;
use crate::output::Stdout;
use crate::progress;
use crate::status::Status;

#[derive(clap::Args)]
pub struct Args {
    /// A file, the board itself, or - for standard input [default: -]
    #[arg(value_parser = crate::input::Argument, allow_hyphen_values = true)]
    input: Option<OsString>,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    study: Study,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let options =
        args.study.apply(args.common.options(args.common.goal(None)?, None)).optimal(true);
    options.validate()?;
    let solver = args.common.solver();
    let mut batch = Batch::new(Distances);
    Input::open(args.input.as_deref())?.batches(args.common.size, |entries| {
        Ok(batch.answer(entries, |boards, sink| solver.distance_each(boards, &options, sink))?)
    })?;
    Ok(batch.status)
}

struct Distances;

impl Printer<usize> for Distances {
    fn answer(
        &mut self,
        out: &mut Stdout,
        subject: Subject,
        outcome: Outcome<usize>,
    ) -> io::Result<Status> {
        match outcome {
            Outcome::Solved(distance) => writeln!(out, "{distance}").map(|()| Status::Done),
            Outcome::Unsolvable(_) => writeln!(out, "-1").map(|()| Status::Done),
            Outcome::Limit(limit) => {
                out.flush()?;
                progress::error(&format!("line {}: {limit}", subject.line));
                writeln!(out, "?").map(|()| Status::Limit)
            }
        }
    }

    fn invalid(&mut self, out: &mut Stdout, _reason: &str) -> io::Result<()> {
        writeln!(out, "?")
    }
}
