//! The trainer and the benchmarks of Taquin's image reader. Not shipped.

mod bench;
mod draw;
mod train;

use clap::Parser;

#[derive(Parser)]
enum Command {
    /// Count how many drawn images are read exactly
    Bench(bench::Args),
    /// Train the networks that find and read numbers
    Train(train::Args),
}

fn main() -> anyhow::Result<()> {
    match Command::parse() {
        Command::Bench(args) => bench::run(&args),
        Command::Train(args) => train::run(&args),
    }
}
