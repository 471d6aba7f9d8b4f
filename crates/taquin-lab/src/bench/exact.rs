//! Proven answers, side by side with slidy.

use std::path::PathBuf;
use std::process::Command;

use anyhow::ensure;
use taquin::Metric;

use super::programs::{Boards, Selection, Taquin, Timed, time};

/// A short run is repeated until this many seconds are spent, and the median counts.
const SECONDS_PER_ROW: f64 = 3.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Count slides instead of tiles
    #[arg(long)]
    multi: bool,
    /// The peer: `cargo install slidy-cli@0.4.0`
    #[arg(long, default_value = "slidy")]
    slidy: PathBuf,
    /// Time slidy on these boards instead, as a yardstick for work that it cannot do
    #[arg(long, value_name = "FILE")]
    yardstick: Option<PathBuf>,
    /// Leave out the run with an empty cache
    #[arg(long)]
    cached_only: bool,
}

pub fn run(taquin: &Taquin, args: &Args) -> anyhow::Result<()> {
    let boards = args.selection.load()?;
    let size = boards.boards[0].size();
    let metric = if args.multi { "multi" } else { "single" };
    println!("{} boards of {size}, {metric}-tile moves\n", boards.boards.len());
    println!("| Run | Seconds | slidy's time over it |\n|---|---|---|");

    let peer = time_peer(args, &boards)?;
    let row = |name: &str, seconds: f64| {
        let ratio =
            peer.as_ref().map_or("-".into(), |peer| format!("{:.2}", peer.seconds / seconds));
        println!("| {name} | {seconds:.3} | {ratio} |");
    };
    peer.iter().for_each(|peer| row("slidy", peer.seconds));
    let mut answers = peer
        .as_ref()
        .filter(|_| args.yardstick.is_none())
        .map(|peer| lengths(&peer.output, args.multi));
    let mut check = |run: &Timed| {
        ensure!(
            *answers.get_or_insert_with(|| run.output.clone()) == run.output,
            "the answers differ"
        );
        Ok(())
    };

    let distance = format!("distance --metric {metric}");
    if !args.cached_only {
        let empty = tempfile::tempdir()?;
        let run = time(taquin.command(&distance).env("TAQUIN_CACHE_DIR", empty.path()), &boards)?;
        check(&run)?;
        row("taquin, empty cache", run.seconds);
    }
    let build = format!("tables build {size} --metric {metric}");
    row("taquin, building the best tables", time(&mut taquin.command(&build), &boards)?.seconds);
    let mut threads = vec![1, std::thread::available_parallelism()?.get()];
    threads.dedup();
    let mut seconds = vec![Vec::new(); threads.len()];
    // Taking turns spreads the machine's noise over both.
    while seconds[0].iter().sum::<f64>() < SECONDS_PER_ROW {
        for (threads, seconds) in threads.iter().zip(&mut seconds) {
            let run =
                time(&mut taquin.command(&format!("{distance} --threads {threads}")), &boards)?;
            check(&run)?;
            seconds.push(run.seconds);
        }
    }
    for (threads, seconds) in threads.iter().zip(&mut seconds) {
        seconds.sort_by(f64::total_cmp);
        row(&format!("taquin, tables cached, --threads {threads}"), seconds[seconds.len() / 2]);
    }
    let total: i64 =
        answers.iter().flat_map(|answers| answers.lines()).flat_map(str::parse::<i64>).sum();
    println!("\nAll runs agree, and the lengths sum to {total}.");
    Ok(())
}

fn time_peer(args: &Args, boards: &Boards) -> anyhow::Result<Option<Timed>> {
    if Command::new(&args.slidy).arg("--version").output().is_err() {
        eprintln!("slidy is not installed, so there is nothing to compare with");
        return Ok(None);
    }
    let mut slidy = Command::new(&args.slidy);
    slidy.arg("solve");
    Ok(Some(match &args.yardstick {
        Some(file) => time(
            &mut slidy,
            &Selection { boards: Some(file.clone()), count: None, ..args.selection }.load()?,
        )?,
        None => time(slidy.args(["--metric", if args.multi { "mtm" } else { "stm" }]), boards)?,
    }))
}

/// The length of each of slidy's solutions, which are written like `DLU2`.
fn lengths(solutions: &str, multi: bool) -> String {
    let metric = if multi { Metric::Multi } else { Metric::Single };
    let length = |line: &str| {
        let counts = line.split(char::is_alphabetic).skip(1);
        counts
            .map(|count| if metric == Metric::Multi { 1 } else { count.parse().unwrap_or(1) })
            .sum::<usize>()
    };
    solutions.lines().map(|line| format!("{}\n", length(line))).collect()
}
