//! Taquin's benchmarks and its trainer. Not shipped.

mod bench;
mod train;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Run a benchmark
    Bench(bench::Args),
    /// Train the beam's weights
    Train(train::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Bench(args) => bench::run(&args),
        Command::Train(args) => train::run(&args),
    }
}
