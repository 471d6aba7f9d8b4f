//! `taquin check`.

use std::ffi::OsString;
use std::io::{self, Write};
use std::sync::Arc;

use anyhow::{Context, anyhow, bail, ensure};
use clap::ValueEnum;
use taquin::{Entry, Metric, MoveReader, Notation, Options, Replay, Review, Solver, TableRow};
use taquin_front::verdict::Verdict;
use taquin_front::wording::Voice;

use crate::args::Common;
use crate::entries::{self, BadText};
use crate::input::Input;
use crate::opening::Opened;
use crate::output::csv::Csv;
use crate::output::data::Data;
use crate::output::{self, Stdout, plain};
use crate::source::{Record, Source};
use crate::status::{OutputError, Status};
use crate::{moves, progress};
use taquin_front::image::Seen;
use taquin_front::options::{Judging, Writing, choice};

const NO_MOVES: &str = "the input has no moves for this board: give them with --moves, or name their column with --moves-column";

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The moves, a file with them, or - for standard input; a line for each of several boards [default: the input's own]
    #[arg(long, value_name = "MOVES|FILE")]
    moves: Option<OsString>,
    #[command(flatten)]
    judging: Judging,
    /// Also give a shorter solution
    #[arg(long)]
    shorten: bool,
    #[command(flatten)]
    writing: Writing,
    /// How to write moves [default: as they were given]
    #[arg(long, value_name = "NOTATION", value_parser = choice::<Notation>())]
    output_notation: Option<Notation>,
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
    /// Each row's columns, and then the answer's
    Csv,
    /// One object per line
    Json,
}

/// Checks boards in turn.
struct Checker<'a> {
    args: &'a Args,
    solver: Solver,
    out: Stdout,
    status: Status,
    data: Data,
    summary: Summary,
}

/// The verdicts so far.
#[derive(Default)]
struct Summary {
    boards: usize,
    solved: usize,
    shortest: usize,
    illegal: usize,
    /// The solutions that were compared with a search's, and their moves over it.
    reviewed: usize,
    excess: usize,
}

impl Summary {
    fn add(&mut self, verdict: &Verdict, metric: Metric) {
        self.solved += usize::from(verdict.solves());
        self.illegal += usize::from(verdict.replay.illegal().is_some());
        if let Some(best) = verdict.review.as_ref().map(Review::best) {
            let length = metric.length(verdict.replay.moves());
            self.reviewed += 1;
            self.shortest += usize::from(length == best.lower_bound());
            self.excess += length - best.length();
        }
    }

    fn tell(&self) {
        let Self { boards, solved, shortest, illegal, reviewed, excess } = *self;
        progress::notice(&match reviewed {
            0 => format!("{boards} boards: {solved} solved, {illegal} illegal"),
            _ => format!(
                "{boards} boards: {solved} solved, {shortest} shortest, {illegal} illegal; mean excess {:.2}",
                excess as f64 / reviewed as f64
            ),
        });
    }
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let columns = [
        "status",
        "length",
        "best_length",
        "lower_bound",
        "excess",
        "illegal_move",
        "reason",
        "can_be_shortest",
        "time",
        "tps",
        "best_moves",
    ];
    let data = match args.format {
        Format::Csv => Data::Csv(Csv::new(&columns[..columns.len() - usize::from(!args.shorten)])),
        Format::Json => Data::Json,
        _ => Data::None,
    };
    let (solver, out) = (args.common.solver(), output::stdout());
    let mut checker =
        Checker { args, solver, out, status: Status::Done, data, summary: Summary::default() };
    // The error itself follows, and matters more than a failure to print this.
    let checked = checker.all().inspect_err(|error| drop(checker.invalid(error, None)));
    let finished = checker.data.finish(&mut checker.out).and_then(|()| checker.out.flush());
    checked.and(finished.map_err(|error| OutputError(error).into()))?;
    if checker.summary.boards > 1 {
        checker.summary.tell();
    }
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
        let Opened { text, reader, seen } =
            source.open("check", common, self.args.judging.moves_column.as_ref())?;
        let name = text.name.clone();
        entries::batches(text, reader.keep_rows(), |entries| {
            waiting.extend(
                entries.into_iter().map(|it| it.map_err(|error| BadText::new(&name, &error))),
            );
            if self.summary.boards + waiting.len() > 1 {
                if self.summary.boards == 0 {
                    lines = given.as_deref().map(moves::lines).transpose()?;
                }
                waiting
                    .drain(..)
                    .try_for_each(|entry| self.one_of_many(entry, &seen, lines.as_mut()))?;
            }
            Ok(())
        })?;
        if let Some(only) = waiting.pop() {
            return self.only(&Record::of(only?, &seen));
        }
        lines.iter_mut().try_for_each(|lines| {
            lines.stream(|rest| {
                ensure!(
                    rest.trim_ascii().is_empty(),
                    "--moves has more lines than the {} boards",
                    self.summary.boards
                );
                Ok(())
            })
        })
    }

    fn only(&mut self, record: &Record) -> anyhow::Result<()> {
        let replay = moves::replay(record, self.args.moves.as_deref(), self.args.writing.notation)?;
        self.judge(record, replay.context(NO_MOVES)?)
    }

    /// A bad board or line is reported, and the others go on.
    fn one_of_many(
        &mut self,
        entry: Result<Entry, BadText>,
        seen: &[Arc<Seen>],
        lines: Option<&mut Input>,
    ) -> anyhow::Result<()> {
        let notation = self.args.writing.notation;
        let row = entry.as_ref().map_or_else(|bad| bad.row.clone(), |entry| entry.row().cloned());
        let record = entry.map(|entry| Record::of(entry, seen)).map_err(anyhow::Error::new);
        let number = self.summary.boards + 1;
        let replay = match (lines, &record) {
            (None, Ok(record)) => {
                moves::replay(record, None, notation).and_then(|it| it.context(NO_MOVES))
            }
            (None, Err(_)) => Err(anyhow!(NO_MOVES)),
            (Some(lines), record) => {
                let mut reader =
                    record.as_ref().ok().map(|record| Ok(moves::reader(record, notation)));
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
        if self.args.format == Format::Text && self.summary.boards > 0 {
            plain::line(&mut self.out, "").map_err(OutputError)?;
        }
        self.summary.boards += 1;
        match record.and_then(|record| self.judge(&record, replay?)) {
            Err(error) if !error.is::<OutputError>() => {
                self.status = self.status.max(Status::BadInput);
                progress::error(&format!("board {number}: {error:#}"));
                Ok(self.invalid(&error, row).map_err(OutputError)?)
            }
            judged => judged,
        }
    }

    fn invalid(&mut self, error: &anyhow::Error, row: Option<Arc<TableRow>>) -> io::Result<()> {
        let reason = error.to_string().lines().next().unwrap_or_default().to_owned();
        let row = row.or_else(|| error.downcast_ref::<BadText>()?.row.clone());
        match self.args.format {
            Format::Moves => plain::line(&mut self.out, "invalid"),
            _ => self.data.invalid(&mut self.out, &BadText { row, ..BadText::plain("", reason) }),
        }
    }

    fn judge(&mut self, record: &Record, replay: Replay) -> anyhow::Result<()> {
        let (args, out) = (self.args, &mut self.out);
        let notation = args.output_notation.unwrap_or(replay.notation());
        let mut verdict = Verdict::new(&record.board, &record.goal, replay)?;
        verdict.timing = record.timing.filter(|_| args.moves.is_none());
        if args.shorten && verdict.solves() || args.format != Format::Moves {
            let options =
                args.common.options(Some(Options::DEFAULT_TIME_LIMIT)).goal(record.goal.clone());
            verdict.search(
                &self.solver,
                &options,
                args.judging.phases && args.format != Format::Moves,
            )?;
        }
        progress::clear();

        let report = record.report(args.common.metric(), notation);
        match args.format {
            Format::Text => output::verdict::text(out, &report, &verdict, args.shorten),
            Format::Json | Format::Csv => self.data.write(
                out,
                &report,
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
        self.summary.add(&verdict, report.metric);
        self.status =
            self.status.max(if verdict.solves() { Status::Done } else { Status::Unsolved });
        Ok(())
    }
}
