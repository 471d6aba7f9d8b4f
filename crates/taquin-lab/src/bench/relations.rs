//! Lengths that must stand in a known order, which needs no known answer.

use std::time::Duration;

use anyhow::{Context, ensure};
use taquin::{Board, Goal, Metric, Options, Pattern, Solution, Solver};
use taquin_front::units::parse_time;

use super::kinds::{Kind, Maker};

/// Beams differ by about this much from run to run.
const TOLERANCE: f64 = 1.05;

/// The size, the kind and the amount.
const BOARDS: [(&str, Kind, usize); 15] = [
    ("6x6", Kind::Random, 0),
    ("12x12", Kind::Random, 0),
    ("48x48", Kind::Random, 0),
    ("3x100", Kind::Random, 0),
    ("24x24", Kind::Middle, 0),
    ("128x128", Kind::Scramble, 30),
    ("128x128", Kind::Scramble, 100),
    ("128x128", Kind::Scramble, 2_000),
    ("16x16", Kind::Scramble, 1_000),
    ("40x40", Kind::Swaps, 1),
    ("40x40", Kind::Patch, 5),
    ("40x40", Kind::Corner, 6),
    ("6x6", Kind::Walls, 4),
    ("14x14", Kind::Walls, 16),
    ("6x6", Kind::Blanks, 3),
];

#[derive(clap::Args)]
pub struct Args {
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "500ms", value_parser = parse_time)]
    time_limit: Duration,
    /// Only the boards whose names have this in them
    #[arg(long, default_value = "")]
    only: String,
}

/// Goals that the `whole` one meets.
fn parts(whole: &Board) -> anyhow::Result<Vec<(&'static str, Goal)>> {
    let (rows, cols) = (whole.size().rows(), whole.size().cols());
    let part = |is_named: &dyn Fn(usize) -> bool| {
        let tiles = whole.tiles().iter().enumerate();
        let cells = tiles.map(|(cell, &it)| (whole.is_wall(cell) || is_named(cell)).then_some(it));
        Pattern::new(whole.size(), Vec::from_iter(cells)).map(Goal::Partial)
    };
    Ok(vec![
        ("the first row", part(&|cell| cell < cols)?),
        ("the lower half", part(&|cell| cell / cols >= rows / 2)?),
        ("every other cell", part(&|cell| (cell / cols + cell % cols) % 2 == 0)?),
    ])
}

/// What is claimed, the length that must be no greater, and the other.
type Relation = (String, usize, usize);

fn relations(board: &Board, goal: &Goal, limit: Duration) -> anyhow::Result<Vec<Relation>> {
    let solver = Solver::builder().cache(None).build();
    let solve = |goal: &Goal, metric, limit| -> anyhow::Result<Solution> {
        let options = Options::new().goal(goal.clone()).metric(metric).time_limit(limit);
        solver.solve(board, &options)?.solved().context("a board has no solution")
    };
    let [single, multi] = [solve(goal, Metric::Single, limit)?, solve(goal, Metric::Multi, limit)?];
    let slides = Metric::Multi.length(single.moves());
    let mut all = vec![("multi-tile, beside single-tile".to_owned(), multi.length(), slides)];
    for (metric, whole) in [(Metric::Single, single.length()), (Metric::Multi, multi.length())] {
        let longer = solve(goal, metric, 3 * limit)?.length();
        all.push((format!("three times the limit, {metric}"), longer, whole));
        for (name, part) in parts(&goal.board_for(board)?)? {
            all.push((format!("{name}, {metric}"), solve(&part, metric, limit)?.length(), whole));
        }
    }
    Ok(all)
}

pub fn run(args: &Args) -> anyhow::Result<()> {
    let (mut count, mut failures) = (0, 0);
    for (size, kind, amount) in BOARDS {
        let name = format!("{size}, {}", kind.describe(amount));
        if !name.contains(&args.only) {
            continue;
        }
        let mut maker = Maker::new(kind, size.parse()?, amount, args.seed)?;
        for (claim, length, other) in relations(&maker.next()?, &maker.goal, args.time_limit)? {
            count += 1;
            if length as f64 > TOLERANCE * other as f64 {
                failures += 1;
                println!("{name}: {claim}: {length} against {other}");
            }
        }
    }
    ensure!(failures == 0, "{failures} of {count} relations fail");
    println!("All {count} relations hold.");
    Ok(())
}
