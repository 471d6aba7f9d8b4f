//! `taquin play`.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;

use anyhow::ensure;
use taquin::{Goal, Method, Options, Outcome, Size, Stopped};
use taquin_front::options::{Drawing, Shuffling};

use super::generate;
use crate::args::{self, Common};
use crate::game::{self, Adviser, Dealer, Game};
use crate::input::{Argument, Input};
use crate::moves::Shown;
use crate::source::Record;
use crate::status::{OutputError, Status};
use crate::{opening, output, progress};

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
    drawing: Drawing,
    #[command(flatten)]
    shown: Shown,
    /// How to solve the board
    #[arg(long, value_enum)]
    method: Option<Way>,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Way {
    /// In few moves
    Auto,
    /// As people are taught to, with the reason for each stage
    Human,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let text = args.input.to_string_lossy();
    // Nine digits in a row are a board.
    let is_size = text.len() <= 7 && text.chars().all(|c| c.is_ascii_digit() || "xX".contains(c));
    let is_shuffle =
        is_size && args.common.reading.size.is_none() && !Path::new(&args.input).exists();
    let seed = args::seed_or_fresh(args.shuffling.seed);
    let (solver, metric) = (Arc::new(args.common.solver()), args.common.metric());
    let dealing_limit = args.common.limits.time_limit.unwrap_or(generate::DEFAULT_TIME_LIMIT);
    let (record, deck, par) = if args.random.is_some() || is_shuffle {
        let size = args.random.map_or_else(|| text.parse(), Ok)?;
        let goal = opening::goal_without_input(&args.common, size)?;
        let mut deck = args.drawing.deck(args.shuffling.generator(size, &goal, seed)?)?;
        let options = args.common.options(Some(dealing_limit)).time_limit(dealing_limit);
        let dealt = deck.deal(&solver, &options.goal(goal.clone()))?;
        progress::clear();
        match dealt {
            Ok(level) => (Record::shuffled(level.board, goal, seed), deck, level.distance),
            Err(Stopped::Interrupted) => return Ok(Status::Interrupted),
            Err(_) => return Ok(generate::give_up(&args.drawing, dealing_limit)),
        }
    } else {
        ensure!(
            args.drawing.distance.is_none() && args.drawing.walk.is_none(),
            "--distance and --walk make a board, so they take a size and not a board"
        );
        let record =
            Record::only(opening::open(Input::open(Some(&args.input))?, &args.common, false)?)?;
        // A named goal has no walls of its own.
        let goal = match record.board.is_shaped() {
            true => Goal::Board(record.goal.board_for(&record.board)?),
            false => record.goal.clone(),
        };
        let shuffles = args.shuffling.generator(record.board.size(), &goal, seed)?;
        (record, args.drawing.deck(shuffles)?, None)
    };
    let method =
        args.method.map(|way| if way == Way::Human { Method::Human } else { Method::Auto });
    let own_moves = args.shown.own_moves(&record, method, None)?;
    let Record { board, goal, labels, .. } = record;

    let limit = args.common.limits.time_limit.unwrap_or(Options::DEFAULT_TIME_LIMIT);
    let options = Options::new().goal(goal.clone()).metric(metric).time_limit(limit);
    let quickest = method.filter(|&it| it == Method::Human);
    if let Outcome::Unsolvable(why) =
        solver.solve(&board, &options.clone().method(quickest.unwrap_or(Method::Reduce)))?
    {
        return Ok(output::refuse_unsolvable(&why, labels));
    }
    ensure!(io::stdout().is_terminal(), "play needs a terminal; `taquin solve` prints the steps");
    let pattern = goal.pattern_for(&board)?;
    let mut game = Game::new(board, pattern, metric, labels).replaying(own_moves);
    game.par = par;
    let adviser = Adviser::new(solver.clone(), options.clone().method(method.unwrap_or_default()));
    let dealer = Dealer::new(deck, solver, (options.clone().time_limit(dealing_limit), options));
    Ok(game::play(game, dealer, adviser).map_err(OutputError)?)
}
