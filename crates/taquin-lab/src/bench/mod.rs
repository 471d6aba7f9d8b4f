//! Benchmarks of whole processes, as a user would run them.

mod exact;
mod headline;
mod kinds;
mod lengths;
mod plot;
mod programs;
mod relations;

use std::path::PathBuf;

use programs::Taquin;

#[derive(clap::Args)]
pub struct Args {
    /// Measure this binary instead of a fresh release build
    #[arg(long, value_name = "FILE", global = true)]
    taquin: Option<PathBuf>,
    /// Keep tables in this folder
    #[arg(long, value_name = "FOLDER", global = true)]
    cache: Option<PathBuf>,
    #[command(subcommand)]
    benchmark: Benchmark,
}

#[derive(clap::Subcommand)]
enum Benchmark {
    /// Measure the headline tables
    Headline(headline::Args),
    /// Time proven answers, beside slidy
    Exact(exact::Args),
    /// Measure the lengths that a time limit gives
    Lengths(lengths::Args),
    /// Check lengths that must stand in a known order
    Relations(relations::Args),
    /// Draw length over Manhattan sum against board size
    Plot(plot::Args),
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let taquin = || Taquin::new(args.taquin.clone(), args.cache.clone());
    match &args.benchmark {
        Benchmark::Headline(args) => headline::run(&taquin()?, args),
        Benchmark::Exact(args) => exact::run(&taquin()?, args),
        Benchmark::Lengths(args) => lengths::run(&taquin()?, args),
        Benchmark::Relations(args) => relations::run(args),
        Benchmark::Plot(args) => plot::run(&taquin()?, args),
    }
}
