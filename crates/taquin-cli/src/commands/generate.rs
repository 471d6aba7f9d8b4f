//! `taquin generate`.

use std::io::Write;

use taquin::{Generator, Size};

use crate::args::{self, Common};
use crate::output;
use crate::status::{OutputError, Status};

#[derive(clap::Args)]
pub struct Args {
    /// ROWSxCOLS, or one number for a square
    #[arg(value_name = "SIZE")]
    board_size: Size,
    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,
    /// The same seed gives the same boards
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    common: Common,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let goal = args.common.goal(Some(args.board_size))?;
    let mut generator = Generator::new(args.board_size, &goal, args::seed_or_fresh(args.seed))?;
    let mut out = output::stdout();
    crate::interrupt::cancel();
    for _ in (0..args.count).take_while(|_| !crate::interrupt::happened()) {
        writeln!(out, "{}", generator.random()).map_err(OutputError)?;
    }
    out.flush().map_err(OutputError)?;
    Ok(Status::Done)
}
