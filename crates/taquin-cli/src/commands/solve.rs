//! `taquin solve`.

use std::io;

use anyhow::bail;
use clap::ValueEnum;
use taquin::{Board, Notation, Options, Outcome, Solution, Solver};

use taquin_front::units::parse_whole;

use super::batch::{Batch, Printer, Sink, Solve, Subject};
use crate::args::{Common, NotationArg, Study};
use crate::output::{self, Report, Stdout, json, plain, text};
use crate::progress;
use crate::status::Status;
use crate::subject::Source;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// Go on until the solution is proven shortest, instead of stopping after 2s
    #[arg(long)]
    optimal: bool,
    /// Print every shortest solution, sorted, one per line
    #[arg(long)]
    all: bool,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    /// How to write moves
    #[arg(long, value_enum, default_value = "tile")]
    notation: NotationArg,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    study: Study,
    /// With --method beam: search once at this width, with the same moves each run
    #[arg(long, value_name = "N", value_parser = parse_whole::<usize>, allow_negative_numbers = true)]
    width: Option<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The steps, for a person
    Text,
    /// Every board from start to goal, as plain grids
    Steps,
    /// One line of moves per board
    Moves,
    /// One object per line
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if args.all && args.format == Format::Steps {
        bail!("--all prints one solution per line, so it cannot be used with --format steps");
    }
    let wants_proof = args.optimal || args.all;
    let default_limit =
        (!wants_proof && args.width.is_none()).then_some(Options::DEFAULT_TIME_LIMIT);
    let mut options = args.study.apply(args.common.options(default_limit)).optimal(wants_proof);
    if let Some(width) = args.width {
        options = options.width(width);
    }
    options.validate()?;
    let solver = args.common.solver();
    if args.all {
        answer(args, options, &|boards, options, sink| {
            list_shortest(&solver, boards, options, sink)
        })
    } else {
        answer(args, options, &|boards, options, sink| solver.solve_each(boards, options, sink))
    }
}

fn list_shortest(solver: &Solver, boards: &[Board], options: &Options, sink: Sink<Vec<Solution>>) {
    let boards = boards.iter().take_while(|_| !crate::interrupt::cancel().is_cancelled());
    boards
        .enumerate()
        .for_each(|(index, board)| sink(index, solver.shortest_solutions(board, options)));
}

fn answer<'a, T>(args: &'a Args, options: Options, solve: Solve<T>) -> anyhow::Result<Status>
where
    Solutions<'a>: Printer<T>,
{
    let (source, common) = (&args.source, &args.common);
    let batch = |seed| Batch::new(Solutions { args, seed, is_first: true }, options, solve);
    let is_single = args.format == Format::Steps || args.all && args.format != Format::Json;
    if is_single || source.random.is_some() {
        let puzzle = source.only("solve", common)?;
        return batch(puzzle.seed).answer_one(puzzle);
    }
    let (goal, mut batch) = (common.goal(None)?, batch(None));
    source
        .open("solve", common)?
        .batches(common.reader(), |entries| batch.answer(entries, &goal))?;
    Ok(batch.status)
}

struct Solutions<'a> {
    args: &'a Args,

    seed: Option<u64>,
    is_first: bool,
}

impl Solutions<'_> {
    fn report<'a>(&'a self, subject: Subject<'a>) -> Report<'a> {
        Report {
            board: subject.board,
            labels: subject.labels,
            goal: subject.goal,
            metric: self.args.common.metric(),
            notation: self.args.notation.into(),
            seed: self.seed,
        }
    }

    /// `solved` prints what an outcome holds if it is a solution.
    fn outcome<T>(
        &mut self,
        out: &mut Stdout,
        subject: Subject,
        outcome: Outcome<T>,
        solved: impl FnOnce(&mut Stdout, &Report, T) -> io::Result<Status>,
    ) -> io::Result<Status> {
        let format = self.args.format;
        if format == Format::Text && !std::mem::take(&mut self.is_first) {
            plain::line(out, "")?;
        }
        let report = self.report(subject);
        let aside = |out: &mut Stdout, message: String| {
            io::Write::flush(out)
                .map(|()| progress::notice(&format!("line {}: {message}", subject.line)))
        };
        match outcome {
            Outcome::Solved(answer) => solved(out, &report, answer),
            Outcome::Unsolvable(why) => {
                match format {
                    Format::Text => text::unsolvable(out, &report, &why)?,
                    Format::Json => json::unsolvable(out, &report, &why)?,
                    Format::Moves => plain::line(out, "unsolvable")?,
                    Format::Steps => {}
                }
                if matches!(format, Format::Moves | Format::Steps) {
                    aside(out, format!("unsolvable: {}", output::explain(&why, subject.labels)))?;
                }
                Ok(Status::Unsolved)
            }
            Outcome::Limit(limit) => {
                match format {
                    Format::Text => text::limit(out, &report)?,
                    Format::Json => json::limit(out, &report, &limit)?,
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
        subject: Subject,
        outcome: Outcome,
    ) -> io::Result<Status> {
        let args = self.args;
        self.outcome(out, subject, outcome, |out, report, solution| {
            match args.format {
                Format::Text => text::solution(out, report, &solution)?,
                Format::Steps => plain::steps(out, report.board, solution.moves())?,
                Format::Moves => plain::line(out, report.moves(solution.moves()))?,
                Format::Json => json::solution(out, report, &solution)?,
            }
            if !args.optimal || solution.is_optimal() {
                return Ok(Status::Done);
            }
            io::Write::flush(out)?;
            let (line, stopped, least) = (subject.line, solution.stopped(), solution.lower_bound());
            progress::notice(&format!(
                "line {line}: no proof ({stopped}): at least {least} moves are needed"
            ));
            Ok(Status::Limit)
        })
    }

    fn invalid(&mut self, out: &mut Stdout, reason: &str) -> io::Result<()> {
        match self.args.format {
            Format::Moves => plain::line(out, "invalid"),
            Format::Json => json::invalid(out, reason),
            Format::Text | Format::Steps => Ok(()),
        }
    }
}

impl Printer<Vec<Solution>> for Solutions<'_> {
    fn answer(
        &mut self,
        out: &mut Stdout,
        subject: Subject,
        outcome: Outcome<Vec<Solution>>,
    ) -> io::Result<Status> {
        let format = self.args.format;
        self.outcome(out, subject, outcome, |out, report, mut solutions| {
            solutions.sort_by_cached_key(|solution| report.moves(solution.moves()).to_string());
            if format == Format::Text {
                let (count, notation): (_, Notation) = (solutions.len(), report.notation);
                let length = output::count_moves(solutions[0].length(), report.metric);
                progress::notice(&format!(
                    "{count} shortest, of {length} each; {}",
                    output::legend(notation)
                ));
            }
            for solution in &solutions {
                match format {
                    Format::Json => json::solution(out, report, solution)?,
                    _ => plain::line(out, report.moves(solution.moves()))?,
                }
            }
            Ok(Status::Done)
        })
    }

    fn invalid(&mut self, out: &mut Stdout, reason: &str) -> io::Result<()> {
        Printer::<Solution>::invalid(self, out, reason)
    }
}
