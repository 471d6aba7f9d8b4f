//! `taquin generate`.

use std::io::Write;
use std::ops::RangeInclusive;
use std::time::Duration;

use taquin::{Deck, Draw, Size, Stopped};
use taquin_front::answer;
use taquin_front::units::{parse_range, parse_whole};
use taquin_front::wording::not_dealt;

use crate::args::{self, Common, Mix};
use crate::output::json;
use crate::status::{OutputError, Status};
use crate::{interrupt, output, progress};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(clap::Args)]
pub struct Args {
    /// ROWSxCOLS, or one number for a square
    #[arg(value_name = "SIZE")]
    board_size: Size,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    count: u64,
    /// The same seed gives the same boards
    #[arg(long, value_name = "N", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
    /// Make boards exactly this many moves from the goal, in at most 60s each unless --time-limit says otherwise; a range includes both ends
    #[arg(long, value_name = "D|LOW..HIGH", value_parser = parse_range, allow_negative_numbers = true)]
    distance: Option<RangeInclusive<usize>>,
    /// Make boards by this many random moves from the goal
    #[arg(long, value_name = "N", conflicts_with = "distance", value_parser = parse_whole::<usize>, allow_negative_numbers = true)]
    walk: Option<usize>,
    #[command(flatten)]
    mix: Mix,
    /// Print no board twice
    #[arg(long)]
    unique: bool,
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
    if args.common.size.is_some_and(|size| size != args.board_size) {
        anyhow::bail!("--size differs from the size to generate, {}", args.board_size);
    }
    let goal = args.common.goal_without_input(args.board_size)?;
    let generator = args.mix.generator(args.board_size, &goal, args::seed_or_fresh(args.seed))?;
    let draw = args.distance.clone().map(Draw::Distance).or(args.walk.map(Draw::Walk));
    let mut deck = Deck::new(generator, draw.unwrap_or(Draw::Uniform)).unique(args.unique);
    let limit = args.common.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
    let (solver, options) = (
        args.common.solver(),
        args.common.options(Some(limit)).goal(goal.clone()).time_limit(limit),
    );
    let mut out = output::stdout();
    for _ in (0..args.count).take_while(|_| !interrupt::happened()) {
        let dealt = deck.deal(&solver, &options)?;
        progress::clear();
        let written = match dealt {
            Ok(level) if args.format == Format::Json => {
                json::line(&mut out, &answer::level(&level, &goal))
            }
            Ok(level) => writeln!(out, "{}", level.board),
            Err(Stopped::Interrupted) => break,
            Err(_) => {
                let limit = format!("within the time limit of {limit:?}; one may still exist");
                progress::error(&not_dealt(args.distance.as_ref(), limit));
                return Ok(Status::Limit);
            }
        };
        written
            .and_then(|()| if args.distance.is_some() { out.flush() } else { Ok(()) })
            .map_err(OutputError)?;
    }
    out.flush().map_err(OutputError)?;
    Ok(Status::Done)
}
