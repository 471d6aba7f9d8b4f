//! `taquin distance`.

use std::io::{self, Write};

use taquin::{Board, Goal, Outcome};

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
    let common = &args.common;
    let options = args.study.apply(common.options(None)).optimal(true);
    options.validate()?;
    let solver = common.solver();
    let solve = |boards: &[Board], goal: &Goal, sink: Sink<usize>| {
        solver.distance_each(boards, &options.clone().goal(goal.clone()), sink)
    };
    Batch::new(Distances, &solve).answer_all("distance", &args.source, common)
}

struct Distances;

impl Printer<usize> for Distances {
    fn answer(
        &mut self,
        out: &mut Stdout,
        subject: Subject,
        outcome: Outcome<usize>,
    ) -> io::Result<Status> {
        subject::tell_shuffle(subject.board, subject.seed);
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
