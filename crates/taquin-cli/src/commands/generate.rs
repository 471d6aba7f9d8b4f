//! `taquin generate`.

use std::io::Write;
use std::time::Duration;

use taquin::{Size, Stopped};
use taquin_front::answer;
use taquin_front::options::{Dealing, Drawing, Shuffling};
use taquin_front::wording::not_dealt;

use crate::args::{self, Common};
use crate::output::json;
use crate::status::{OutputError, Status};
use crate::{interrupt, opening, output, progress};

pub const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// ROWSxCOLS, or one number for a square
    #[arg(value_name = "SIZE")]
    board_size: Size,
    #[command(flatten)]
    dealing: Dealing,
    #[command(flatten)]
    drawing: Drawing,
    #[command(flatten)]
    shuffling: Shuffling,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// One board per line
    Text,
    /// One object per line, with the board, its goal and its distance
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if args.common.reading.size.is_some_and(|size| size != args.board_size) {
        anyhow::bail!("--size differs from the size to generate, {}", args.board_size);
    }
    let goal = opening::goal_without_input(&args.common, args.board_size)?;
    let seed = args::seed_or_fresh(args.shuffling.seed);
    let generator = args.shuffling.generator(args.board_size, &goal, seed)?;
    let mut deck = args.drawing.deck(generator)?.unique(args.dealing.unique);
    let limit = args.common.limits.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
    let (solver, options) = (
        args.common.solver(),
        args.common.options(Some(limit)).goal(goal.clone()).time_limit(limit),
    );
    let mut out = output::stdout();
    for _ in (0..args.dealing.count.unwrap_or(1)).take_while(|_| !interrupt::happened()) {
        let dealt = deck.deal(&solver, &options)?;
        progress::clear();
        let written = match dealt {
            Ok(level) if args.format == Format::Json => {
                json::line(&mut out, &answer::level(&level, &goal))
            }
            Ok(level) => writeln!(out, "{}", level.board),
            Err(Stopped::Interrupted) => break,
            Err(_) => return Ok(give_up(&args.drawing, limit)),
        };
        written
            .and_then(|()| if args.drawing.distance.is_some() { out.flush() } else { Ok(()) })
            .map_err(OutputError)?;
    }
    out.flush().map_err(OutputError)?;
    Ok(Status::Done)
}

/// Says that no board was found.
pub fn give_up(drawing: &Drawing, limit: Duration) -> Status {
    let limit = format!("within the time limit of {limit:?}; one may still exist");
    progress::error(&not_dealt(drawing.distance.as_ref(), limit));
    Status::Limit
}
