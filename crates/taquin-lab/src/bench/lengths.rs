//! The lengths that `taquin solve` reaches within a time limit.

use anyhow::Context;
use serde_json::Value;
use taquin::Goal;
use tempfile::NamedTempFile;

use super::programs::{Boards, Selection, Taquin, time};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Options for `taquin solve`, such as --time-limit 1s
    #[arg(last = true)]
    options: Vec<String>,
}

pub struct Lengths {
    pub mean: f64,
    /// The total length over the total Manhattan sum.
    pub ratio: f64,
    pub proven: usize,
    pub longest_seconds: f64,
}

pub fn measure(taquin: &Taquin, boards: &Boards, options: &str) -> anyhow::Result<Lengths> {
    let (mut command, goal_file) =
        (taquin.command(&format!("solve --format json {options}")), NamedTempFile::new()?);
    if let Goal::Board(goal) = &boards.goal {
        std::fs::write(&goal_file, goal.to_string())?;
        command.arg("--goal").arg(goal_file.path());
    }
    let run = time(&mut command, boards)?;
    let lines: Vec<Value> =
        run.output.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    let field = |name| {
        lines
            .iter()
            .map(|line| line[name].as_f64())
            .collect::<Option<Vec<_>>>()
            .context("a board has no solution")
    };
    let total: f64 = field("length")?.iter().sum();
    let manhattan: usize =
        boards.boards.iter().flat_map(|board| board.manhattan(&boards.goal)).sum();
    Ok(Lengths {
        mean: total / lines.len() as f64,
        ratio: total / manhattan as f64,
        proven: lines.iter().filter(|line| line["status"] == "optimal").count(),
        longest_seconds: field("seconds")?.into_iter().fold(0.0, f64::max),
    })
}

pub fn run(taquin: &Taquin, args: &Args) -> anyhow::Result<()> {
    let (boards, options) = (args.selection.load()?, args.options.join(" "));
    let Lengths { mean, ratio, proven, longest_seconds } = measure(taquin, &boards, &options)?;
    println!(
        "{} boards of {} [{options}]: mean length {mean:.2}, {ratio:.3} x Manhattan, {proven} proven, slowest {longest_seconds:.3} s",
        boards.boards.len(),
        boards.boards[0].size(),
    );
    Ok(())
}
