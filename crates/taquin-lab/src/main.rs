//! Taquin's benchmarks, stress test and trainer. Not shipped.

mod bench;
mod stress;
mod train;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Run a benchmark
    Bench(bench::Args),
    /// Solve and check many boards of every kind
    Stress(stress::Args),
    /// Train the beam's weights
    Train(train::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Bench(args) => bench::run(&args),
        Command::Stress(args) => stress::run(&args),
        Command::Train(args) => train::run(&args),
    }
}
