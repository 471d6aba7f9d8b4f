//! `taquin play`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::ensure;
use taquin::{Goal, Method, Options, Outcome, Size};
use taquin_front::options::Shuffling;

use crate::args::{self, Common};
use crate::game::{self, Game};
use crate::input::{Argument, Input};
use crate::moves::Shown;
use crate::opening;
use crate::output;
use crate::source::Record;
use crate::status::{OutputError, Status};

#[derive(clap::Args)]
pub struct Args {
    /// A size to shuffle, a file, the board itself, or - for standard input
    #[arg(value_name = "SIZE|INPUT", default_value = "4x4", value_parser = Argument, allow_hyphen_values = true)]
    input: OsString,
    /// The same as giving the size
    #[arg(long, value_name = "SIZE", conflicts_with = "input")]
    random: Option<Size>,
    #[command(flatten)]
    shuffling: Shuffling,
    #[command(flatten)]
    shown: Shown,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let text = args.input.to_string_lossy();
    // Nine digits in a row are a board.
    let is_size = text.len() <= 7 && text.chars().all(|c| c.is_ascii_digit() || "xX".contains(c));
    let is_shuffle =
        is_size && args.common.reading.size.is_none() && !Path::new(&args.input).exists();
    let seed = args::seed_or_fresh(args.shuffling.seed);
    let (record, shuffles) = if args.random.is_some() || is_shuffle {
        let size = args.random.map_or_else(|| text.parse(), Ok)?;
        let goal = opening::goal_without_input(&args.common, size)?;
        let mut shuffles = args.shuffling.generator(size, &goal, seed)?;
        (Record::shuffled(shuffles.random(), goal, seed), shuffles)
    } else {
        let record =
            Record::only(opening::open(Input::open(Some(&args.input))?, &args.common, false)?)?;
        // A named goal has no walls of its own.
        let goal = match record.board.is_shaped() {
            true => Goal::Board(record.goal.board_for(&record.board)?),
            false => record.goal.clone(),
        };
        let shuffles = args.shuffling.generator(record.board.size(), &goal, seed)?;
        (record, shuffles)
    };
    let own_moves = args.shown.own_moves(&record)?;
    let Record { board, goal, labels, .. } = record;

    let (solver, metric) = (args.common.solver(), args.common.metric());
    let limit = args.common.limits.time_limit.unwrap_or(Options::DEFAULT_TIME_LIMIT);
    let options = Options::new().goal(goal.clone()).metric(metric).time_limit(limit);
    let quickest = Some(args.shown.method()).filter(|&it| it == Method::Human);
    if let Outcome::Unsolvable(why) =
        solver.solve(&board, &options.clone().method(quickest.unwrap_or(Method::Reduce)))?
    {
        return Ok(output::refuse_unsolvable(&why, labels));
    }
    ensure!(io::stdout().is_terminal(), "play needs a terminal; `taquin solve` prints the steps");
    let pattern = goal.pattern_for(&board)?;
    let game = Game::new(board, pattern, metric, labels).replaying(own_moves);
    Ok(game::play(game, shuffles, solver, options.method(args.shown.method()))
        .map_err(OutputError)?)
}
