//! `taquin check`.

use std::ffi::OsString;
use std::io::{self, Write};

use anyhow::{Context, anyhow, bail, ensure};
use clap::ValueEnum;
use taquin::{Entry, MoveReader, Notation, Options, Replay, Solver};
use taquin_front::verdict::Verdict;
use taquin_front::wording::Voice;

use crate::args::{Common, NotationArg};
use crate::input::{BadText, Input};
use crate::output::{self, Stdout, json, plain};
use crate::status::{OutputError, Status};
use crate::subject::{Puzzle, Source};
use crate::{moves, progress};

const NO_MOVES: &str = "the input has no moves for this board: give them with --moves";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The moves, a file with them, or - for standard input; a line for each of several boards [default: the input's own]
    #[arg(long, value_name = "MOVES|FILE")]
    moves: Option<OsString>,
    /// Split the solve where rows, columns or halves were finished, and find the best way through each phase
    #[arg(long)]
    phases: bool,
    /// Also give a shorter solution
    #[arg(long)]
    shorten: bool,
    /// How the moves are written [default: tile, or numbers if they are numbers]
    #[arg(long, value_enum)]
    notation: Option<NotationArg>,
    /// How to write moves [default: as they were given]
    #[arg(long, value_enum, value_name = "NOTATION")]
    output_notation: Option<NotationArg>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// The verdict, for a person
    Text,
    /// Only the moves, or with --shorten the shorter ones
    Moves,
    /// One object per line
    Json,
}

/// Checks boards in turn.
struct Checker<'a> {
    args: &'a Args,
    solver: Solver,
    out: Stdout,
    status: Status,
    /// The boards so far.
    count: usize,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut checker = Checker {
        args,
        solver: args.common.solver(),
        out: output::stdout(),
        status: Status::Done,
        count: 0,
    };
    // The error itself follows, and matters more than a failure to print this.
    checker.all().inspect_err(|error| drop(checker.invalid(&error.to_string())))?;
    Ok(checker.status)
}

impl Checker<'_> {
    /// One board has all of `--moves`, and each of several has one line of it.
    fn all(&mut self) -> anyhow::Result<()> {
        let Args { source, common, moves: given, .. } = self.args;
        if given.as_ref().is_some_and(|given| given == "-") && source.is_standard_input() {
            bail!("the board and the moves cannot both come from standard input");
        } else if source.random.is_some() {
            return self.only(&source.only("check", common)?);
        }
        let (mut waiting, mut lines) = (Vec::new(), None);
        source.open("check", common)?.batches(common.reader()?, |entries| {
            waiting.extend(entries);
            if self.count + waiting.len() > 1 {
                if self.count == 0 {
                    lines = given.as_deref().map(moves::lines).transpose()?;
                }
                waiting.drain(..).try_for_each(|entry| self.one_of_many(entry, lines.as_mut()))?;
            }
            Ok(())
        })?;
        if let Some(only) = waiting.pop() {
            return self.only(&Puzzle::of(only.map_err(|bad| anyhow!(bad.shown))?, common)?);
        }
        lines.iter_mut().try_for_each(|lines| {
            lines.stream(|rest| {
                ensure!(
                    rest.trim_ascii().is_empty(),
                    "--moves has more lines than the {} boards",
                    self.count
                );
                Ok(())
            })
        })
    }

    fn only(&mut self, puzzle: &Puzzle) -> anyhow::Result<()> {
        let replay = moves::replay(
            puzzle,
            self.args.moves.as_deref(),
            self.args.notation.map(Notation::from),
        )?;
        self.judge(puzzle, replay.context(NO_MOVES)?)
    }

    /// A bad board or line is reported, and the others go on.
    fn one_of_many(
        &mut self,
        entry: Result<Entry, BadText>,
        lines: Option<&mut Input>,
    ) -> anyhow::Result<()> {
        let notation = self.args.notation.map(Notation::from);
        let puzzle = entry
            .map_err(|bad| anyhow!(bad.shown))
            .and_then(|entry| Puzzle::of(entry, &self.args.common));
        let number = self.count + 1;
        let replay = match (lines, &puzzle) {
            (None, Ok(puzzle)) => {
                moves::replay(puzzle, None, notation).and_then(|it| it.context(NO_MOVES))
            }
            (None, Err(_)) => Err(anyhow!(NO_MOVES)),
            (Some(lines), puzzle) => {
                let mut reader =
                    puzzle.as_ref().ok().map(|puzzle| Ok(moves::reader(puzzle, notation)));
                let has_line = lines.line(|bytes| {
                    reader = reader
                        .take()
                        .map(|it| it.and_then(|mut it: MoveReader| it.feed(bytes).map(|()| it)));
                })?;
                ensure!(
                    has_line,
                    "there is a board {number}, but --moves has no line {number}: several boards take a line of moves each, and a goal after a board takes --goal next"
                );
                let replay =
                    reader.context(NO_MOVES).map(|reader| reader.and_then(MoveReader::finish));
                replay.and_then(|it| {
                    it.map_err(|error| {
                        anyhow!(
                            "--moves: line {number}, column {}: {}",
                            error.column(),
                            error.cause()
                        )
                    })
                })
            }
        };
        if self.args.format == Format::Text && self.count > 0 {
            plain::line(&mut self.out, "").map_err(OutputError)?;
        }
        self.count += 1;
        match puzzle.and_then(|puzzle| self.judge(&puzzle, replay?)) {
            Err(error) if !error.is::<OutputError>() => {
                self.status = self.status.max(Status::BadInput);
                progress::error(&format!("board {number}: {error:#}"));
                Ok(self.invalid(&error.to_string()).map_err(OutputError)?)
            }
            judged => judged,
        }
    }

    fn invalid(&mut self, reason: &str) -> io::Result<()> {
        match self.args.format {
            Format::Json => json::invalid(&mut self.out, reason.lines().next().unwrap_or_default()),
            Format::Moves => plain::line(&mut self.out, "invalid"),
            Format::Text => Ok(()),
        }
    }

    fn judge(&mut self, puzzle: &Puzzle, replay: Replay) -> anyhow::Result<()> {
        let (args, out) = (self.args, &mut self.out);
        let notation = args.output_notation.map_or(replay.notation(), Notation::from);
        let mut verdict = Verdict::new(&puzzle.board, &puzzle.goal, replay)?;
        if args.shorten || args.format != Format::Moves {
            let options =
                args.common.options(Some(Options::DEFAULT_TIME_LIMIT)).goal(puzzle.goal.clone());
            verdict.search(&self.solver, &options, args.phases && args.format != Format::Moves)?;
        }
        progress::clear();

        let report = puzzle.report(args.common.metric(), notation);
        match args.format {
            Format::Text => output::verdict::text(out, &report, &verdict, args.shorten),
            Format::Json => json::line(
                out,
                &verdict.json((report.metric, notation), args.shorten, Voice::Command),
            ),
            Format::Moves => {
                verdict.faults(Voice::Command).iter().for_each(|fault| progress::notice(fault));
                match &verdict.review {
                    _ if verdict.replay.illegal().is_some() => plain::line(out, "invalid"),
                    Some(review) => plain::line(out, report.moves(review.best().moves())),
                    None => plain::line(out, report.moves(verdict.replay.moves())),
                }
            }
        }
        .and_then(|()| out.flush())
        .map_err(OutputError)?;
        self.status =
            self.status.max(if verdict.solves() { Status::Done } else { Status::Unsolved });
        Ok(())
    }
}
