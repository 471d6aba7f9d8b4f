//! Taquin's benchmarks and its trainer. Not shipped.

mod bench;
mod train;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Run a benchmark
    #[command(subcommand)]
    Bench(bench::Command),
    /// Train the beam's weights
    Train(train::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Bench(command) => bench::run(&command),
        Command::Train(args) => train::run(&args),
    }
}
