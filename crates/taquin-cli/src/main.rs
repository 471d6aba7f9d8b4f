//! The `taquin` command.

mod animation;
mod args;
mod commands;
mod entries;
mod game;
mod input;
mod interrupt;
mod moves;
mod opening;
mod output;
mod progress;
mod source;
mod status;

use std::process::ExitCode;

use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    check, compare, completions, distance, generate, inspect, play, render, solve, tables,
};

/// Solves sliding-tile puzzles: the least number of moves, and every step, at any size.
#[derive(Parser)]
#[command(name = "taquin", version, max_term_width = 100, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXAMPLES: &str = "Examples:
  taquin solve \"7 5 3/8 4 6/1 0 2\"
  taquin solve screenshot.png
  taquin solve --random 5x5 --seed 1
  taquin generate 4 --count 1000 | taquin distance";

#[derive(Subcommand)]
enum Command {
    /// Show the way from each board to the goal
    Solve(solve::Args),
    /// Print the least number of moves for each board, or -1 if it cannot be solved
    Distance(distance::Args),
    /// Print random solvable boards
    Generate(generate::Args),
    /// Replay moves, and say whether they solve the board and how well
    Check(check::Args),
    /// Show how each board is read, whether it can be solved, and its estimates, without a search
    Inspect(inspect::Args),
    /// Run every method and print their lengths and counts side by side: the means, for several boards
    Compare(compare::Args),
    /// Draw the solution as an animated GIF or a sheet of steps, or the tree of a search
    Render(render::Args),
    /// Play the puzzle in the terminal
    Play(play::Args),
    /// Manage the cached tables
    Tables(tables::Args),
    /// Print a completion script for a shell
    Completions(completions::Args),
}

fn main() -> ExitCode {
    // It wins over CLICOLOR_FORCE, which the styles would otherwise obey.
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        console::set_colors_enabled(false);
        console::set_colors_enabled_stderr(false);
    }
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(error) => match command_meant(&error) {
            Some(advice) => return status::conclude(Err(anyhow::anyhow!(advice))),
            // The parser would echo an argument's escape codes.
            None if error.use_stderr()
                && std::env::args_os().any(|it| it.as_encoded_bytes().contains(&0x1b)) =>
            {
                let message = error.render().to_string();
                return status::conclude(Err(anyhow::anyhow!(
                    "{}",
                    message.trim_start_matches("error: ")
                )));
            }
            None => error.exit(),
        },
    };
    let result = match cli.command {
        Command::Solve(args) => solve::run(&args),
        Command::Distance(args) => distance::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Inspect(args) => inspect::run(&args),
        Command::Compare(args) => compare::run(&args),
        Command::Render(args) => render::run(&args),
        Command::Play(args) => play::run(&args),
        Command::Tables(args) => tables::run(&args),
        Command::Completions(args) => completions::run(&args),
    };
    status::conclude(result)
}

/// For a board, a file or a size that stands where the command should.
fn command_meant(error: &clap::Error) -> Option<String> {
    let first =
        std::env::args_os().nth(1).filter(|_| error.kind() == ErrorKind::InvalidSubcommand)?;
    let text = first.to_str().filter(|text| Cli::command().find_subcommand(text).is_none())?;
    let arguments = match source::size_in(&first) {
        Some(size) => format!("--random {size}"),
        None if std::path::Path::new(text).exists()
            || text.contains(|c: char| c.is_ascii_digit()) =>
        {
            format!("{text:?}")
        }
        None => return None,
    };
    Some(format!("a command comes first: to solve this, run `taquin solve {arguments}`"))
}
