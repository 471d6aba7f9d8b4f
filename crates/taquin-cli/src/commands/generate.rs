//! `taquin generate`.

use std::io::Write;
use std::time::Duration;

use taquin::{Generator, Size, Stopped};
use taquin_front::units::parse_whole;

use crate::args::{self, Common};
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
    /// Make boards exactly this many moves from the goal, in at most 60s each unless --time-limit says otherwise
    #[arg(long, value_name = "D", value_parser = parse_whole::<usize>, allow_negative_numbers = true)]
    distance: Option<usize>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    if args.common.size.is_some_and(|size| size != args.board_size) {
        anyhow::bail!("--size differs from the size to generate, {}", args.board_size);
    }
    let goal = args.common.goal_without_input(args.board_size)?;
    let mut generator = Generator::new(args.board_size, &goal, args::seed_or_fresh(args.seed))?;
    let limit = args.common.time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
    let (solver, options) =
        (args.common.solver(), args.common.options(Some(limit)).goal(goal).time_limit(limit));
    let mut out = output::stdout();
    for _ in (0..args.count).take_while(|_| !interrupt::happened()) {
        let Some(distance) = args.distance else {
            writeln!(out, "{}", generator.random()).map_err(OutputError)?;
            continue;
        };
        let found = generator.at_distance(distance, &solver, &options)?;
        progress::clear();
        match found {
            Ok(board) => {
                writeln!(out, "{board}").and_then(|()| out.flush()).map_err(OutputError)?
            }
            Err(Stopped::Interrupted) => break,
            Err(_) => {
                progress::error(&format!(
                    "no board was proven to be {distance} moves from the goal within the time limit of {limit:?}; one may still exist"
                ));
                return Ok(Status::Limit);
            }
        }
    }
    out.flush().map_err(OutputError)?;
    Ok(Status::Done)
}
