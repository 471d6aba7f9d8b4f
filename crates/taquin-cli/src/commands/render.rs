//! `taquin render`.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::{Context, bail};
use taquin::{Metric, Move, Notation, Options, Outcome};
use taquin_front::sheet::Sheet;
use taquin_front::steps::after;

use crate::args::Common;
use crate::moves::Shown;
use crate::output::{self, Report, count_moves};
use crate::source::{self, Source};
use crate::status::{OutputError, Status};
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
    shown: Shown,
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
    let record = args.source.only("render", &args.common)?;
    source::tell_shuffle(&record.board, record.seed);
    let (report, size) = (record.report(args.common.metric(), Notation::Tile), record.board.size());
    if size.rows().max(size.cols()) > LONGEST_SIDE {
        bail!(
            "a {size} board is too large to draw: sides go up to {LONGEST_SIDE}; \
             `taquin solve --format steps` prints every step"
        );
    }

    let (own, solution) = (args.shown.own_moves(&record)?, OnceCell::new());
    let (moves, stages, remark) = match &own {
        Some(own) if report.pattern().matches(&after(&record.board, own)) => {
            (&own[..], &[][..], ", as played")
        }
        Some(own) => (&own[..], &[][..], ", as played and not solved"),
        None => {
            let options = args.common.options(Some(Options::DEFAULT_TIME_LIMIT));
            let options = options.goal(record.goal.clone()).method(args.shown.method());
            let outcome = args.common.solver().solve(&record.board, &options)?;
            progress::clear();
            let solution = match outcome {
                Outcome::Solved(found) => solution.get_or_init(|| found),
                Outcome::Unsolvable(why) => {
                    return Ok(output::refuse_unsolvable(&why, record.labels));
                }
                Outcome::Limit(_) => unreachable!("these methods always find a solution"),
            };
            (
                solution.moves(),
                solution.stages(),
                if solution.is_optimal() { ", shortest possible" } else { "" },
            )
        }
    };
    refuse_if_long(picture, &report, moves)?;

    let title =
        format!("{size} in {}{remark}", count_moves(report.metric.length(moves), report.metric));
    let (walk, labels, faces) = (report.walk(moves, stages), record.labels, report.faces());
    let bytes = match picture {
        Picture::Gif => animation::gif(walk, labels, faces)?,
        Picture::Sheet => Sheet { walk, labels, faces, title: &title }.to_string().into(),
    };
    let name = args.output.display();
    std::fs::write(&args.output, bytes).map_err(OutputError).with_context(|| name.to_string())?;
    progress::notice(&format!("wrote {name}: {title}"));
    Ok(Status::Done)
}

fn refuse_if_long(picture: Picture, report: &Report, moves: &[Move]) -> anyhow::Result<()> {
    let (size, metric, length) = (report.board.size(), report.metric, report.metric.length(moves));
    let most =
        if picture == Picture::Gif { MOST_GIF_STEPS } else { MOST_SHEET_CELLS / size.cells() };
    if length <= most {
        return Ok(());
    }
    let advice = match metric {
        _ if length <= MOST_GIF_STEPS => "write a .gif instead",
        Metric::Single if Metric::Multi.length(moves) <= most => {
            "--metric multi makes a run of tiles one step"
        }
        _ => "`taquin play` can show the solution, and `taquin solve --format steps` prints it",
    };
    let length = count_moves(length, metric);
    bail!("a solution of {length} is too long to draw, as this picture holds {most}: {advice}")
}
