//! `taquin solve`.

use std::io;

use anyhow::bail;
use clap::ValueEnum;
use taquin::{Board, Goal, Labels, Options, Outcome, Solution, Solver};

use taquin_front::options::{Rules, Solving, Study, Tracing, Writing};

use super::batch::{Batch, Printer, Sink, Solve};
use crate::args::Common;
use crate::entries::BadText;
use crate::output::csv::Csv;
use crate::output::data::Data;
use crate::output::{self, Report, Stdout, plain, text};
use crate::progress;
use crate::source::Source;
use crate::status::Status;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    #[command(flatten)]
    solving: Solving,
    /// Print every shortest solution, sorted, one per line
    #[arg(long)]
    all: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    study: Study,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    tracing: Tracing,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The steps, for a person
    Text,
    /// Every board from start to goal, as plain grids
    Steps,
    /// One line of moves per board
    Moves,
    /// Each row's columns, and then the answer's
    Csv,
    /// One object per line
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if args.all && args.format == Format::Steps {
        bail!("--all prints one solution per line, so it cannot be used with --format steps");
    }
    let wants_proof = args.solving.optimal || args.all;
    let default_limit =
        args.rules.default_limit().filter(|_| !wants_proof && args.solving.width.is_none());
    let options = args.study.apply(args.common.options(default_limit));
    let options = args.rules.apply(options, args.writing.notation.unwrap_or_default());
    let options = args.tracing.apply(args.solving.apply(options)).optimal(wants_proof);
    options.validate()?;
    let solver = args.common.solver();
    let toward = |goal: &Goal| options.clone().goal(goal.clone());
    if args.all {
        answer(args, &|boards, goal, sink| list_shortest(&solver, boards, &toward(goal), sink))
    } else {
        answer(args, &|boards, goal, sink| solver.solve_each(boards, &toward(goal), sink))
    }
}

fn list_shortest(solver: &Solver, boards: &[Board], options: &Options, sink: Sink<Vec<Solution>>) {
    let boards = boards.iter().take_while(|_| !crate::interrupt::cancel().is_cancelled());
    boards
        .enumerate()
        .for_each(|(index, board)| sink(index, solver.shortest_solutions(board, options)));
}

fn answer<'a, T>(args: &'a Args, solve: Solve<T>) -> anyhow::Result<Status>
where
    Solutions<'a>: Printer<T>,
{
    let data = match args.format {
        Format::Csv => Data::Csv(Csv::new(&["status", "length", "lower_bound", "moves"])),
        Format::Json => Data::Json,
        _ => Data::None,
    };
    let takes_one = args.format == Format::Steps || args.all && !data.is_wanted();
    let batch = Batch::new(
        Solutions { args, data, is_first: true },
        solve,
        args.common.metric(),
        args.writing.notation.unwrap_or_default(),
    );
    if takes_one {
        return batch.answer_one(args.source.only("solve", &args.common)?);
    }
    batch.answer_all("solve", &args.source, &args.common)
}

struct Solutions<'a> {
    args: &'a Args,
    data: Data,
    is_first: bool,
}

impl Solutions<'_> {
    /// `solved` prints what an outcome holds if it is a solution.
    fn outcome<T>(
        &mut self,
        out: &mut Stdout,
        report: &Report,
        outcome: Outcome<T>,
        solved: impl FnOnce(&mut Stdout, &mut Data, &Report, T) -> io::Result<Status>,
    ) -> io::Result<Status> {
        let format = self.args.format;
        if format == Format::Text && !std::mem::take(&mut self.is_first) {
            plain::line(out, "")?;
        }
        let aside = |out: &mut Stdout, message: String| {
            io::Write::flush(out)
                .map(|()| progress::notice(&format!("line {}: {message}", report.line)))
        };
        match outcome {
            Outcome::Solved(answer) => solved(out, &mut self.data, report, answer),
            Outcome::Unsolvable(why) => {
                match format {
                    Format::Text => text::unsolvable(out, report, &why)?,
                    Format::Json | Format::Csv => {
                        let reason = output::explain(&why, Labels::default());
                        self.data.write(out, report, &report.question().unsolvable(&why, reason))?
                    }
                    Format::Moves => plain::line(out, "unsolvable")?,
                    Format::Steps => {}
                }
                if matches!(format, Format::Moves | Format::Steps) {
                    aside(out, format!("unsolvable: {}", output::explain(&why, report.labels)))?;
                }
                Ok(Status::Unsolved)
            }
            Outcome::Limit(limit) => {
                match format {
                    Format::Text => text::limit(out, report, &limit)?,
                    Format::Json | Format::Csv => {
                        self.data.write(out, report, &report.question().limited(&limit))?
                    }
                    Format::Moves => plain::line(out, "limit")?,
                    Format::Steps => {}
                }
                aside(out, limit.to_string()).map(|()| Status::Limit)
            }
        }
    }
}

impl Printer<Solution> for Solutions<'_> {
    fn answer(
        &mut self,
        out: &mut Stdout,
        report: &Report,
        outcome: Outcome,
    ) -> io::Result<Status> {
        let args = self.args;
        self.outcome(out, report, outcome, |out, data, report, solution| {
            match args.format {
                Format::Text => text::solution(out, report, &solution)?,
                Format::Steps => plain::steps(out, report.board, solution.moves())?,
                Format::Moves => plain::line(out, report.moves(solution.moves()))?,
                Format::Json | Format::Csv => {
                    let is_lesson = args.study.is_lesson();
                    data.write(out, report, &report.question().solved(&solution, is_lesson))?
                }
            }
            if !args.solving.optimal || solution.is_optimal() {
                return Ok(Status::Done);
            }
            io::Write::flush(out)?;
            let (line, stopped, least) = (report.line, solution.stopped(), solution.lower_bound());
            progress::notice(&format!(
                "line {line}: no proof ({stopped}): at least {least} moves are needed"
            ));
            Ok(Status::Limit)
        })
    }

    fn invalid(&mut self, out: &mut Stdout, bad: &BadText) -> io::Result<()> {
        match self.args.format {
            Format::Moves => plain::line(out, "invalid"),
            _ => self.data.invalid(out, bad),
        }
    }

    fn data(&mut self) -> &mut Data {
        &mut self.data
    }
}

impl Printer<Vec<Solution>> for Solutions<'_> {
    fn answer(
        &mut self,
        out: &mut Stdout,
        report: &Report,
        outcome: Outcome<Vec<Solution>>,
    ) -> io::Result<Status> {
        let format = self.args.format;
        self.outcome(out, report, outcome, |out, data, report, mut solutions| {
            solutions.sort_by_cached_key(|solution| report.moves(solution.moves()).to_string());
            if format == Format::Text {
                let count = solutions.len();
                let length = output::count_moves(solutions[0].length(), report.metric);
                progress::notice(&format!(
                    "{count} shortest, of {length} each; {}",
                    output::legend(report)
                ));
            }
            for solution in &solutions {
                match format {
                    Format::Json | Format::Csv => {
                        data.write(out, report, &report.question().solved(solution, false))?
                    }
                    _ => plain::line(out, report.moves(solution.moves()))?,
                }
            }
            Ok(Status::Done)
        })
    }

    fn invalid(&mut self, out: &mut Stdout, bad: &BadText) -> io::Result<()> {
        Printer::<Solution>::invalid(self, out, bad)
    }

    fn data(&mut self) -> &mut Data {
        &mut self.data
    }
}
