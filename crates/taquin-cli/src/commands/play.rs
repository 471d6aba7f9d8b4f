//! `taquin play`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::ensure;
use taquin::{Method, Options, Outcome, Size};
use taquin_front::units::parse_whole;

use crate::args::{self, Common, Mix};
use crate::entries;
use crate::game::{self, Game};
use crate::input::{Argument, Input};
use crate::moves::Shown;
use crate::output;
use crate::status::{OutputError, Status};
use crate::subject::Puzzle;

#[derive(clap::Args)]
pub struct Args {
    /// A size to shuffle, a file, the board itself, or - for standard input
    #[arg(value_name = "SIZE|INPUT", default_value = "4x4", value_parser = Argument, allow_hyphen_values = true)]
    input: OsString,
    /// The same as giving the size
    #[arg(long, value_name = "SIZE", conflicts_with = "input")]
    random: Option<Size>,
    /// The seed of the shuffles
    #[arg(long, value_name = "N", value_parser = parse_whole::<u64>, allow_negative_numbers = true)]
    seed: Option<u64>,
    #[command(flatten)]
    mix: Mix,
    #[command(flatten)]
    shown: Shown,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let text = args.input.to_string_lossy();
    // Nine digits in a row are a board.
    let is_size = text.len() <= 7 && text.chars().all(|c| c.is_ascii_digit() || "xX".contains(c));
    let is_shuffle = is_size && args.common.size.is_none() && !Path::new(&args.input).exists();
    let seed = args::seed_or_fresh(args.seed);
    let (puzzle, shuffles) = if args.random.is_some() || is_shuffle {
        let size = args.random.map_or_else(|| text.parse(), Ok)?;
        let goal = args.common.goal_without_input(size)?;
        let mut shuffles = args.mix.generator(size, &goal, seed)?;
        (Puzzle::shuffled(shuffles.random(), goal, seed), shuffles)
    } else {
        let input = args.common.as_text(Input::open(Some(&args.input))?, false)?;
        let entry = entries::only(input, args.common.reader()?)?;
        let puzzle = Puzzle::of(entry, &args.common);
        let shuffles = args.mix.generator(puzzle.board.size(), &puzzle.goal, seed)?;
        (puzzle, shuffles)
    };
    let own_moves = args.shown.own_moves(&puzzle)?;
    let Puzzle { board, goal, labels, .. } = puzzle;

    let (solver, metric) = (args.common.solver(), args.common.metric());
    let limit = args.common.time_limit.unwrap_or(Options::DEFAULT_TIME_LIMIT);
    let options = Options::new().goal(goal.clone()).metric(metric).time_limit(limit);
    if let Outcome::Unsolvable(why) =
        solver.solve(&board, &options.clone().method(Method::Reduce))?
    {
        return Ok(output::refuse_unsolvable(&why, labels));
    }
    ensure!(io::stdout().is_terminal(), "play needs a terminal; `taquin solve` prints the steps");
    let pattern = goal.pattern(board.size())?;
    let game = Game::new(board, pattern, metric, labels).replaying(own_moves);
    Ok(game::play(game, shuffles, solver, options.method(args.shown.method()))
        .map_err(OutputError)?)
}
