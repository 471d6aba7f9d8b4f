//! `taquin render`.

use std::cell::OnceCell;
use std::path::PathBuf;

use anyhow::{Context, anyhow, bail, ensure};
use taquin::{Metric, Move, Notation, Options, Outcome};
use taquin_front::options::{Rules, Study, Tracing, Writing};
use taquin_front::sheet::Sheet;
use taquin_front::steps::after;
use taquin_front::tree::Tree;

use crate::args::Common;
use crate::moves::Shown;
use crate::output::{self, Report, count_moves};
use crate::source::{self, Record, Source};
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
    /// The picture to write: .gif is animated, .svg is a sheet of steps to print; a tree is .dot or .svg
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    shown: Shown,
    /// Draw the tree of a textbook search, up to --trace expansions [default: 50, of astar]
    #[arg(long, conflicts_with = "moves")]
    tree: bool,
    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    study: Study,
    #[command(flatten)]
    rules: Rules,
    #[command(flatten)]
    writing: Writing,
    #[command(flatten)]
    tracing: Tracing,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Picture {
    Gif,
    Sheet,
    TreeAsDot,
    TreeAsSvg,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let extension = args.output.extension().unwrap_or_default().to_ascii_lowercase();
    let picture = match (extension.to_str(), args.tree) {
        (Some("gif"), false) => Picture::Gif,
        (Some("svg"), false) => Picture::Sheet,
        (Some("dot"), true) => Picture::TreeAsDot,
        (Some("svg"), true) => Picture::TreeAsSvg,
        (Some("dot"), false) => bail!("a .dot file is for the tree of a search: add --tree"),
        (_, false) => bail!("--output must end in .gif or .svg, not {:?}", args.output),
        (_, true) => bail!("with --tree, --output must end in .dot or .svg, not {:?}", args.output),
    };
    ensure!(
        args.tree || args.tracing.trace.is_none(),
        "--trace is for the tree of a search: add --tree"
    );
    let record = args.source.only("render", &args.common)?;
    source::tell_shuffle(&record.board, record.seed);
    let (report, size) = (record.report(args.common.metric(), Notation::Tile), record.board.size());
    if size.rows().max(size.cols()) > LONGEST_SIDE {
        bail!(
            "a {size} board is too large to draw: sides go up to {LONGEST_SIDE}; \
             `taquin solve --format steps` prints every step"
        );
    }

    let notation = args.writing.notation.unwrap_or_default();
    let options = args.common.options(args.rules.default_limit()).goal(record.goal.clone());
    let options = args.rules.apply(options, notation);
    if args.tree {
        return tree(args, &record, picture, &options);
    }

    let own = args.shown.own_moves(&record, args.study.method, args.writing.notation)?;
    let solution = OnceCell::new();
    let (moves, stages, remark) = match &own {
        Some(own) if report.pattern().matches(&after(&record.board, own)) => {
            (&own[..], &[][..], ", as played")
        }
        Some(own) => (&own[..], &[][..], ", as played and not solved"),
        None => {
            let outcome = args.common.solver().solve(&record.board, &args.study.apply(options))?;
            progress::clear();
            let solution = match outcome {
                Outcome::Solved(found) => solution.get_or_init(|| found),
                Outcome::Unsolvable(why) => {
                    return Ok(output::refuse_unsolvable(&why, record.labels));
                }
                Outcome::Limit(limit) => {
                    progress::error(&limit.to_string());
                    return Ok(Status::Limit);
                }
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
        _ => Sheet { walk, labels, faces, title: &title }.to_string().into(),
    };
    write(args, &bytes, &title)
}

fn tree(
    args: &Args,
    record: &Record,
    picture: Picture,
    options: &Options,
) -> anyhow::Result<Status> {
    let asked = (&args.study, &args.tracing, args.writing.notation.unwrap_or_default());
    let grown = Tree::grow(&args.common.solver(), (&record.board, record.labels), asked, options);
    progress::clear();
    match grown.map_err(|refusal| anyhow!(refusal.message))? {
        Ok(tree) => {
            let text = if picture == Picture::TreeAsDot { tree.dot() } else { tree.svg() };
            write(args, text.as_bytes(), &tree.title)
        }
        Err(why) => Ok(output::refuse_unsolvable(&why, record.labels)),
    }
}

fn write(args: &Args, bytes: &[u8], title: &str) -> anyhow::Result<Status> {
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
