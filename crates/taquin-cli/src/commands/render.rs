//! `taquin render`.

use std::path::PathBuf;

use anyhow::{Context, bail};
use taquin::{Metric, Notation, Options, Outcome, Size, Solution};
use taquin_front::sheet::Sheet;

use crate::args::Common;
use crate::output::{self, Report, count_moves};
use crate::status::{OutputError, Status};
use crate::subject::{self, Puzzle, Source};
use crate::{animation, progress};

/// Past this side, tiles get too small to read.
const LONGEST_SIDE: usize = 24;
const MOST_GIF_STEPS: usize = 2_000;
const MOST_SHEET_CELLS: usize = 30_000;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// The picture to write: .gif is animated, .svg is a sheet of steps to print
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Picture {
    Gif,
    Sheet,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    let picture = match extension.to_str() {
        Some("gif") => Picture::Gif,
        Some("svg") => Picture::Sheet,
        _ => bail!("--output must end in .gif or .svg, not {:?}", args.output),
    };
    let Puzzle { ref board, goal, labels, .. } =
        args.source.only("render", &args.common).inspect(subject::tell_shuffle)?;
    let metric = args.common.metric();
    let size = board.size();
    if size.rows().max(size.cols()) > LONGEST_SIDE {
        bail!(
            "a {size} board is too large to draw: sides go up to {LONGEST_SIDE}; \
             `taquin solve --format steps` prints every step"
        );
    }

    let options = args.common.options(Some(Options::DEFAULT_TIME_LIMIT)).goal(goal.clone());
    let outcome = args.common.solver().solve(board, &options)?;
    progress::clear();
    let solution = match outcome {
        Outcome::Solved(solution) => solution,
        Outcome::Unsolvable(why) => return Ok(output::refuse_unsolvable(&why, labels)),
        Outcome::Limit(_) => unreachable!("the automatic method always finds a solution"),
    };
    refuse_if_long(picture, size, &solution)?;

    let proof = if solution.is_optimal() { ", shortest possible" } else { "" };
    let title = format!("{size} in {}{proof}", count_moves(solution.length(), metric));
    let moves = solution.moves();
    let report =
        Report { board, labels, goal: &goal, metric, notation: Notation::Tile, seed: None };
    let bytes = match picture {
        Picture::Gif => animation::gif(&report, moves)?,
        Picture::Sheet => {
            let goal = &report.goal_board();
            Sheet { board, goal, moves, metric, labels, title: &title }.to_string().into()
        }
    };
    let name = args.output.display();
    std::fs::write(&args.output, bytes).map_err(OutputError).with_context(|| name.to_string())?;
    progress::notice(&format!("wrote {name}: {title}"));
    Ok(Status::Done)
}

fn refuse_if_long(picture: Picture, size: Size, solution: &Solution) -> anyhow::Result<()> {
    let most =
        if picture == Picture::Gif { MOST_GIF_STEPS } else { MOST_SHEET_CELLS / size.cells() };
    if solution.length() <= most {
        return Ok(());
    }
    let advice = match solution.metric() {
        _ if solution.length() <= MOST_GIF_STEPS => "write a .gif instead",
        Metric::Single if Metric::Multi.length(solution.moves()) <= most => {
            "--metric multi makes a run of tiles one step"
        }
        _ => "`taquin play` can show the solution, and `taquin solve --format steps` prints it",
    };
    let length = count_moves(solution.length(), solution.metric());
    bail!("a solution of {length} is too long to draw, as this picture holds {most}: {advice}")
}
