//! `taquin solve`.

use std::ffi::OsString;
use std::io;

use anyhow::bail;
use clap::ValueEnum;
use taquin::{Board, Generator, Goal, Notation, Options, Outcome, Size, Solution, Solver};

use super::batch::{Batch, Printer, Sink, Subject};
use crate::args::{self, Common, NotationArg, Study};
use crate::input::Input;
use crate::output::{self, Report, Stdout, json, plain, text};
use crate::progress;
use crate::status::{OutputError, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A file, the board itself, or - for standard input [default: -]
    #[arg(value_parser = crate::input::Argument, allow_hyphen_values = true)]
    input: Option<OsString>,
    /// Solve a random board of this size instead
    #[arg(long, value_name = "SIZE", conflicts_with = "input")]
    random: Option<Size>,
    /// The seed of the random board
    #[arg(long, value_name = "N", requires = "random", conflicts_with = "input")]
    seed: Option<u64>,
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
    #[arg(long, value_name = "N")]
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
    let goal = args.common.goal(args.random)?;
    let wants_proof = args.optimal || args.all;
    let default_limit =
        (!wants_proof && args.width.is_none()).then_some(Options::DEFAULT_TIME_LIMIT);
    let mut options =
        args.study.apply(args.common.options(goal.clone(), default_limit)).optimal(wants_proof);
    if let Some(width) = args.width {
        options = options.width(width);
    }
    options.validate()?;
    let solver = args.common.solver();
    let mut printer = Solutions { args, goal: &goal, seed: None, is_first: true };
    if args.all {
        answer(args, &goal, printer, |boards, sink| list_shortest(&solver, boards, &options, sink))
    } else {
        printer.seed = args.random.map(|_| args::seed_or_fresh(args.seed));
        answer(args, &goal, printer, |boards, sink| solver.solve_each(boards, &options, sink))
    }
}

fn list_shortest(solver: &Solver, boards: &[Board], options: &Options, sink: Sink<Vec<Solution>>) {
    let boards = boards.iter().take_while(|_| !crate::interrupt::cancel().is_cancelled());
    boards
        .enumerate()
        .for_each(|(index, board)| sink(index, solver.shortest_solutions(board, options)));
}

fn answer<'a, T>(
    args: &Args,
    goal: &Goal,
    printer: Solutions<'a>,
    solve: impl Fn(&[Board], Sink<T>),
) -> anyhow::Result<Status>
where
    Solutions<'a>: Printer<T>,
{
    let seed = printer.seed.unwrap_or_else(|| args::seed_or_fresh(args.seed));
    let mut batch = Batch::new(printer);
    if let Some(size) = args.random {
        let board = Generator::new(size, goal, seed)?.random();
        batch
            .answer_boards(&[board], &[(1, taquin::Labels::default())], Vec::new(), solve)
            .map_err(OutputError)?;
        return Ok(batch.status);
    }
    let input = Input::open(args.input.as_deref())?;
    if args.format == Format::Steps || args.all && args.format != Format::Json {
        let entry = input.only_board(args.common.size)?;
        batch.answer(vec![Ok(entry)], solve)?;
    } else {
        input.batches(args.common.size, |entries| Ok(batch.answer(entries, &solve)?))?;
    }
    Ok(batch.status)
}

struct Solutions<'a> {
    args: &'a Args,
    goal: &'a Goal,
    seed: Option<u64>,
    is_first: bool,
}

impl Solutions<'_> {
    fn report<'a>(&'a self, subject: Subject<'a>) -> Report<'a> {
        Report {
            board: subject.board,
            labels: subject.labels,
            goal: self.goal,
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
