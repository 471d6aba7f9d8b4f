//! What `taquin check` makes of some moves, for a person.

use std::io::{self, Write};
use std::ops::Range;

use console::style;
use indicatif::HumanCount;
use taquin::{Detour, Metric, Move, Outlook, Phase, Review};
use taquin_front::verdict::Verdict;
use taquin_front::wording::Voice;

use super::frames::{self, Painter};
use super::text::{field, heading, list_moves};
use super::{Report, count_moves, table};

const MOST_DETOURS_LISTED: usize = 12;

pub fn text(
    out: &mut impl Write,
    report: &Report,
    verdict: &Verdict,
    shorten: bool,
) -> io::Result<()> {
    let moves = verdict.replay.moves();
    heading(out, report)?;
    if !moves.is_empty() {
        list_moves(
            out,
            if verdict.replay.illegal().is_some() { "Legal" } else { "Moves" },
            report,
            moves,
        )?;
    }
    let [tiles, slides] =
        [Metric::Single, Metric::Multi].map(|metric| count_moves(metric.length(moves), metric));
    field(out, "Length", format!("{tiles} (single-tile), {slides} (multi-tile)"))?;
    if let Some(timing) = verdict.timing {
        let (seconds, tps) = (timing.time().as_secs_f64(), timing.tps());
        field(out, "Time", format!("{seconds:.3} s, at {tps:.3} tiles a second"))?;
    }
    let Some(review) = &verdict.review else { return failure(out, report, verdict) };

    let (best, metric) = (review.best(), report.metric);
    let (excess, shortest) =
        (metric.length(moves) - best.length(), HumanCount(best.length() as u64));
    let (more, least) = (count_moves(excess, metric), HumanCount(best.lower_bound() as u64));
    let standing = match (excess, best.is_optimal()) {
        (0, true) => "shortest possible".to_owned(),
        (0, false) => format!("nothing shorter was found, and at least {least} are needed"),
        (_, true) => format!("{more} more than the shortest, which takes {shortest}"),
        (_, false) => format!(
            "{more} more than the best found, which takes {shortest}; at least {least} are needed"
        ),
    };
    field(out, "Result", format!("{}: {standing}", style("solved").green().bold()))?;
    for (index, line) in waste(report, verdict, review).iter().enumerate() {
        field(out, if index == 0 { "Wasted" } else { "" }, line)?;
    }
    if shorten && excess > 0 {
        list_moves(out, "Shorter", report, best.moves())?;
    }
    verdict
        .phases
        .iter()
        .filter(|it| !it.is_empty())
        .try_for_each(|it| phases(out, report, verdict, it))
}

fn failure(out: &mut impl Write, report: &Report, verdict: &Verdict) -> io::Result<()> {
    for (index, fault) in verdict.faults(Voice::Command).iter().enumerate() {
        match index {
            0 => field(out, "Result", format!("{}: {fault}", style("not solved").red().bold()))?,
            _ => field(out, "", fault)?,
        }
    }
    verdict.outlook.iter().try_for_each(|it| field(out, "Outlook", outlook(it, report.metric)))?;
    let (painter, goal) = (Painter::new(report), report.pattern());
    if !painter.fits() {
        return Ok(());
    }
    let caption = format!(" After {}", verdict.replay.moves().len());
    let end = painter.still(caption, &verdict.replay.end().into(), &goal);
    frames::write_rows(out, &[end, painter.still(" Goal".into(), &goal, &goal)])
}

fn outlook(outlook: &Outlook, metric: Metric) -> String {
    let (total, best) = (count_moves(outlook.length(), metric), outlook.best());
    let (found, least) = (HumanCount(best.length() as u64), HumanCount(best.lower_bound() as u64));
    match outlook.can_be_shortest() {
        Some(true) => format!("it can still be shortest, with {total} in all"),
        Some(false) => format!(
            "it can no longer be shortest: the best finish found makes {total} in all, and {found} will do"
        ),
        None => format!(
            "it is not known whether it can still be shortest: the best finish found makes {total} in all, and at least {least} are needed"
        ),
    }
}

fn place(moves: Range<usize>) -> String {
    if moves.len() == 1 {
        format!("move {}", moves.end)
    } else {
        format!("moves {} to {}", moves.start + 1, moves.end)
    }
}

/// `moves` as they are written when made before the user's move of this index.
fn written(report: &Report, verdict: &Verdict, index: usize, moves: &[Move]) -> String {
    report.notation.display(&verdict.board_at(index), moves).labels(report.labels).to_string()
}

/// The worst detours in order, and then what is left of the excess, so that the lines add up.
fn waste(report: &Report, verdict: &Verdict, review: &Review) -> Vec<String> {
    let count = |moves| count_moves(moves, report.metric);
    let mut worst: Vec<&Detour> = review.detours().iter().collect();
    worst.sort_by_key(|detour| std::cmp::Reverse(detour.wasted()));
    let others = worst.split_off(worst.len().min(MOST_DETOURS_LISTED));
    worst.sort_by_key(|detour| detour.moves().start);
    let line = |detour: &&Detour| {
        let (replaced, better) = (detour.replaces(), detour.replacement());
        let way = written(report, verdict, replaced.start, better);
        let remedy = match () {
            () if better.is_empty() => format!("leave out {}", place(replaced)),
            () if replaced == detour.moves() => format!("play {way} instead"),
            () if replaced.end == verdict.replay.moves().len() => {
                format!("from there, finish with {way}")
            }
            () => format!("play {way} instead of {}", place(replaced)),
        };
        format!("{} at {}: {remedy}", count(detour.wasted()), place(detour.moves()))
    };
    let mut lines: Vec<String> = worst.iter().map(line).collect();
    if worst.windows(2).any(|pair| pair[0].replaces().end > pair[1].moves().start) {
        lines.push(
            "(a better way also spares the later waste among the moves that it replaces)"
                .to_owned(),
        );
    }
    if !others.is_empty() {
        let (lost, places) = (count(others.iter().map(|it| it.wasted()).sum()), others.len());
        let places =
            if places == 1 { "one more place".to_owned() } else { format!("{places} more places") };
        lines.push(format!("{lost} in {places}; --format json lists them all"));
    }
    if review.unplaced() > 0 {
        lines.push(format!(
            "{} by the route as a whole, and in no short stretch; --shorten gives the better route",
            count(review.unplaced())
        ));
    }
    lines
}

fn phases(
    out: &mut impl Write,
    report: &Report,
    verdict: &Verdict,
    phases: &[Phase],
) -> io::Result<()> {
    let length = |phase: &Phase| report.metric.length(&verdict.replay.moves()[phase.moves()]);
    let row = |phase: &Phase| {
        let (made, best) = (length(phase), phase.best());
        let proof = if best.is_optimal() {
            "shortest".to_owned()
        } else {
            format!("at least {}", best.lower_bound())
        };
        [
            phase.title().to_owned(),
            made.to_string(),
            best.length().to_string(),
            (made - best.length()).to_string(),
            proof,
        ]
    };
    writeln!(out)?;
    table::write(out, ["Phase", ">Made", ">Best", ">Lost", "The best is"], phases.iter().map(row))?;
    for phase in phases {
        let (at, best) = (phase.moves(), phase.best());
        writeln!(out, "\n{}, {}", style(phase.title()).bold(), place(at.clone()))?;
        field(out, "Made", written(report, verdict, at.start, &verdict.replay.moves()[at]))?;
        if best.length() < length(phase) {
            field(out, "Better", written(report, verdict, phase.moves().start, best.moves()))?;
        }
    }
    Ok(())
}
