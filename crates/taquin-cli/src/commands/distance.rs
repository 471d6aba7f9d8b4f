//! `taquin distance`.

use std::io::{self, Write};

use taquin::{Board, Options, Outcome};

use super::batch::{Batch, Printer, Sink, Subject};
use crate::args::{Common, Study};
use crate::output::Stdout;
use crate::progress;
use crate::status::Status;
use crate::subject::{self, Source};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    study: Study,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let (source, common) = (&args.source, &args.common);
    let options = args.study.apply(common.options(None)).optimal(true);
    options.validate()?;
    let solver = common.solver();
    let solve = |boards: &[Board], options: &Options, sink: Sink<usize>| {
        solver.distance_each(boards, options, sink)
    };
    let mut batch = Batch::new(Distances, options, &solve);
    if source.random.is_some() {
        return batch.answer_one(source.only("distance", common).inspect(subject::tell_shuffle)?);
    }
    let goal = common.goal(None)?;
    source
        .open("distance", common)?
        .batches(common.reader(), |entries| batch.answer(entries, &goal))?;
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
            Outcome::Solved(distance) => {
                out.write_all(itoa::Buffer::new().format(distance).as_bytes())?;
                out.write_all(b"\n").map(|()| Status::Done)
            }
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
