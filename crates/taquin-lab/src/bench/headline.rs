//! The headline figures, all in one run, and beside another build if one is given.

use std::path::PathBuf;

use anyhow::ensure;
use taquin::Size;

use super::kinds::Kind;
use super::lengths;
use super::programs::{Boards, Selection, Taquin, time};

#[derive(clap::Args)]
pub struct Args {
    /// Another build, which takes turns with this one
    #[arg(long, value_name = "FILE")]
    beside: Option<PathBuf>,
    /// Each time is the median of so many runs
    #[arg(long, default_value_t = 3)]
    runs: usize,
    /// Only the rows whose names have this in them
    #[arg(long, default_value = "")]
    only: String,
}

/// A name, the side and the count of the boards, and options for `taquin distance`.
const PROOFS: [(&str, usize, usize, &str); 7] = [
    ("A million 3x3", 3, 1_000_000, ""),
    ("10,000 4x4, 1 thread", 4, 10_000, "--threads 1"),
    ("10,000 4x4", 4, 10_000, ""),
    ("100 4x4, with an empty cache", 4, 100, ""),
    ("100 4x4, multi-tile", 4, 100, "--metric multi"),
    (
        "1,000 4x4, to their first row and column",
        4,
        1_000,
        "--goal 1,2,3,4/5,?,?,?/9,?,?,?/13,?,?,?",
    ),
    ("One 5x5", 5, 1, ""),
];

/// The size, the kind, the amount and the count of the boards, and options for `taquin solve`.
const LENGTHS: [(&str, Kind, usize, usize, &str); 12] = [
    ("7x7", Kind::Random, 0, 5, ""),
    ("20x20", Kind::Random, 0, 2, ""),
    ("100x100", Kind::Random, 0, 1, ""),
    ("10x30", Kind::Random, 0, 2, ""),
    ("3x256", Kind::Random, 0, 2, ""),
    ("40x40", Kind::Middle, 0, 2, ""),
    ("200x200", Kind::Scramble, 300, 3, ""),
    ("100x100", Kind::Scramble, 5_000, 1, ""),
    ("50x50", Kind::Swaps, 1, 3, ""),
    ("50x50", Kind::Patch, 4, 2, ""),
    ("20x20", Kind::Random, 0, 2, "--metric multi"),
    ("50x50", Kind::Random, 0, 1, "--metric multi"),
];

pub fn run(taquin: &Taquin, args: &Args) -> anyhow::Result<()> {
    let other = args.beside.as_deref().map(|program| taquin.with_program(program));
    let builds = Vec::from_iter([taquin].into_iter().chain(&other));
    let columns = |figure: &str| {
        format!("{figure} |{}", if other.is_some() { " The other build |" } else { "" })
    };
    let rule = "|---".repeat(builds.len() + 1) + "|";

    println!("| Random boards, proven | {}\n{rule}", columns("Seconds"));
    for (name, side, count, options) in PROOFS.into_iter().filter(|it| it.0.contains(&args.only)) {
        let boards = Selection::random(Size::new(side, side)?, count).load()?;
        let seconds = prove(&builds, &boards, (options, name.contains("empty cache")), args.runs)?;
        println!(
            "| {name} | {} |",
            Vec::from_iter(seconds.iter().map(|it| format!("{it:.2}"))).join(" | ")
        );
    }

    println!(
        "\n| Boards, at the default limit | {}\n{rule}",
        columns("Mean length, and over the Manhattan sum")
    );
    for (size, kind, amount, count, options) in LENGTHS {
        let name = format!("{count} of {size}, {} {options}", kind.describe(amount));
        if name.contains(&args.only) {
            let boards =
                Selection { kind, amount, ..Selection::random(size.parse()?, count) }.load()?;
            let cell = |build: &&Taquin| {
                lengths::measure(build, &boards, options)
                    .map(|it| format!("{:.0}, {:.2}", it.mean, it.ratio))
            };
            let cells = builds.iter().map(cell).collect::<anyhow::Result<Vec<_>>>()?;
            println!("| {} | {} |", name.trim_end(), cells.join(" | "));
        }
    }
    Ok(())
}

/// Each build's median seconds. They must all give the same answers.
fn prove(
    builds: &[&Taquin],
    boards: &Boards,
    (options, is_cold): (&str, bool),
    runs: usize,
) -> anyhow::Result<Vec<f64>> {
    let (size, mut answers) = (boards.boards[0].size(), None);
    if !is_cold {
        time(&mut builds[0].command(&format!("tables build {size} {}", options)), boards)?;
    }
    let mut seconds = vec![Vec::new(); builds.len()];
    for _ in 0..runs.max(1) {
        for (build, seconds) in builds.iter().zip(&mut seconds) {
            let (mut command, empty) =
                (build.command(&format!("distance {options}")), tempfile::tempdir()?);
            command.envs(is_cold.then_some(("TAQUIN_CACHE_DIR", empty.path())));
            let run = time(&mut command, boards)?;
            ensure!(
                *answers.get_or_insert_with(|| run.output.clone()) == run.output,
                "the answers differ"
            );
            seconds.push(run.seconds);
        }
    }
    seconds.iter_mut().for_each(|all| all.sort_by(f64::total_cmp));
    Ok(seconds.iter().map(|all| all[all.len() / 2]).collect())
}
