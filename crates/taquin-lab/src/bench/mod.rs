//! Benchmarks of whole processes, as a user would run them.

mod exact;
mod lengths;
mod plot;
mod programs;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Time proven answers, beside slidy
    Exact(exact::Args),
    /// Measure the lengths that a time limit gives
    Lengths(lengths::Args),
    /// Draw length over Manhattan sum against board size
    Plot(plot::Args),
}

pub fn run(command: &Command) -> anyhow::Result<()> {
    match command {
        Command::Exact(args) => exact::run(args),
        Command::Lengths(args) => lengths::run(args),
        Command::Plot(args) => plot::run(args),
    }
}
