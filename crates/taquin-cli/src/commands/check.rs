//! `taquin check`.

use std::ffi::OsString;
use std::io::Write;

use anyhow::{anyhow, bail};
use clap::ValueEnum;
use taquin::{MoveReader, Notation, Options, Replay};

use crate::args::{Common, NotationArg};
use crate::input::{BadText, Input};
use crate::output::verdict::Verdict;
use crate::output::{self, Report, json, plain};
use crate::progress;
use crate::status::{OutputError, Status};
use crate::subject::{Puzzle, Source};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The moves, a file with them, or - for standard input
    #[arg(long, value_name = "MOVES|FILE")]
    moves: OsString,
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
    /// One object
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let mut out = output::stdout();
    let (puzzle, replay) = read(args).inspect_err(|error| {
        let reason = error.to_string();
        // The error itself follows, and matters more than a failure to print this.
        let _ = match args.format {
            Format::Json => json::invalid(&mut out, reason.lines().next().unwrap_or_default()),
            Format::Moves => plain::line(&mut out, "invalid"),
            Format::Text => Ok(()),
        };
    })?;
    let Puzzle { ref board, goal, labels, seed, .. } = puzzle;
    let solves = *replay.end() == goal.board(board.size())? && replay.illegal().is_none();
    let review = if solves && (args.shorten || args.format != Format::Moves) {
        let options = args.common.options(Some(Options::DEFAULT_TIME_LIMIT)).goal(goal.clone());
        Some(args.common.solver().review(board, replay.moves(), &options)?)
    } else {
        None
    };
    progress::clear();

    let notation = args.output_notation.map_or(replay.notation(), Notation::from);
    let report =
        Report { board, labels, goal: &goal, metric: args.common.metric(), notation, seed };
    let verdict = Verdict {
        report: &report,
        replay: &replay,
        review: review.as_ref(),
        shorten: args.shorten,
    };
    match args.format {
        Format::Text => verdict.text(&mut out),
        Format::Json => verdict.json(&mut out),
        Format::Moves => {
            verdict.faults().iter().for_each(|fault| progress::notice(fault));
            match &review {
                _ if replay.illegal().is_some() => plain::line(&mut out, "invalid"),
                Some(review) => plain::line(&mut out, report.moves(review.best().moves())),
                None => plain::line(&mut out, report.moves(replay.moves())),
            }
        }
    }
    .and_then(|()| out.flush())
    .map_err(OutputError)?;
    Ok(if solves { Status::Done } else { Status::Unsolved })
}

fn read(args: &Args) -> anyhow::Result<(Puzzle, Replay)> {
    if args.moves == "-" && args.source.is_standard_input() {
        bail!("the board and the moves cannot both come from standard input");
    }
    let puzzle = args.source.only("check", &args.common)?;
    let mut reader =
        MoveReader::new(&puzzle.board, args.notation.map(Notation::from)).labels(puzzle.labels);
    let bad = |error| anyhow!(BadText::new("--moves", &error).shown);
    let mut moves = if args.moves == "-" { Input::standard()? } else { Input::named(&args.moves)? };
    moves.stream(|bytes| reader.feed(bytes).map_err(bad))?;
    let replay = reader.finish().map_err(bad)?;
    if args.notation.is_none() && replay.notation() == Notation::Blank {
        progress::notice(
            "the moves are read as the way the blank goes, since only so are they legal",
        );
    }
    Ok((puzzle, replay))
}
