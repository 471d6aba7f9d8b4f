//! Benchmarks of whole processes, as a user would run them.

mod exact;
mod kinds;
mod lengths;
mod plot;
mod programs;

use std::path::PathBuf;

use programs::Taquin;

#[derive(clap::Args)]
pub struct Args {
    /// Measure this binary instead of a fresh release build
    #[arg(long, value_name = "FILE", global = true)]
    taquin: Option<PathBuf>,
    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(clap::Subcommand)]
enum Benchmark {
    /// Time proven answers, beside slidy
    Exact(exact::Args),
    /// Measure the lengths that a time limit gives
    Lengths(lengths::Args),
    /// Draw length over Manhattan sum against board size
    Plot(plot::Args),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let taquin = Taquin::new(args.taquin.clone())?;
    match &args.benchmark {
        Benchmark::Exact(args) => exact::run(&taquin, args),
        Benchmark::Lengths(args) => lengths::run(&taquin, args),
        Benchmark::Plot(args) => plot::run(&taquin, args),
    }
}
