//! Answers for a person.

use std::fmt::Display;
use std::io::{self, Write};

use console::style;
use indicatif::HumanCount;
use taquin::{
    Board, Effort, Goal, Iteration, Labels, Limit, Move, Notation, Pattern, Solution, Stopped,
    Unsolvable,
};
use taquin_front::steps::captions;

use super::frames::{self, Painter, may_draw};
use super::{Report, count_moves, legend, lesson, remedies, table};

/// A solution with more steps, or more cells over all its steps, is summarised.
const STEPS_IN_SUMMARY: usize = 5;
const MOST_MOVES_LISTED: usize = 2_000;
const MOST_CELLS_LISTED: usize = 100;
const INDENT: usize = 9;

/// A name and its value, wrapped to the page at spaces, or anywhere in a long word.
pub fn field(out: &mut impl Write, name: &str, value: impl Display) -> io::Result<()> {
    let (value, room) = (value.to_string(), frames::page_width() - INDENT);
    let wrapping =
        textwrap::Options::new(room).word_splitter(textwrap::WordSplitter::NoHyphenation);
    for (index, line) in textwrap::wrap(&value, wrapping).iter().enumerate() {
        let name = if index == 0 { name } else { "" };
        writeln!(out, "{}{line}", style(format!("{name:INDENT$}")).dim())?;
    }
    Ok(())
}

/// A board or a goal on one line, in its owner's labels.
pub fn one_line(cells: &Pattern, labels: Labels) -> String {
    if labels == Labels::default() {
        return cells.to_string();
    }
    let label = |&tile: &Option<u16>| match tile {
        None => "?".to_owned(),
        Some(0) => "_".to_owned(),
        Some(Board::WALL) if cells.size().cells() <= Board::MAX_SHAPED_CELLS => "=".to_owned(),
        Some(tile) => labels.name(tile).to_string(),
    };
    let size = cells.size();
    let rows = cells
        .cells()
        .chunks(size.cols())
        .map(|row| row.iter().map(label).collect::<Vec<_>>().join(" "));
    rows.collect::<Vec<_>>().join("/") + if size.rows() == 1 { "/" } else { "" }
}

/// The board and the goal.
pub fn heading(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let size = report.board.size();
    let is_short = size.cells() <= MOST_CELLS_LISTED;
    let name = |name| style(format!("{name:INDENT$}")).dim();
    let board =
        if is_short { one_line(&report.board.into(), report.labels) } else { size.to_string() };
    writeln!(out, "{}{board}", name("Board"))?;
    if let Some(seed) = report.seed {
        field(out, "Shuffle", format!("--random {size} --seed {seed}"))?;
    }
    let goal = match report.goal {
        Goal::Last => "last (tiles in order, then the blank)".to_owned(),
        Goal::First => "first (the blank, then tiles in order)".to_owned(),
        Goal::Snail => "snail (tiles clockwise and inward, then the blank)".to_owned(),
        Goal::Rows => "rows (each tile anywhere in its row)".to_owned(),
        Goal::Fringe => "fringe (each tile anywhere in its fringe)".to_owned(),
        _ if is_short => one_line(&report.pattern(), report.labels),
        _ => "as given".to_owned(),
    };
    writeln!(out, "{}{goal}", name("Goal"))
}

pub fn solution(out: &mut impl Write, report: &Report, solution: &Solution) -> io::Result<()> {
    heading(out, report)?;
    let length = style(count_moves(solution.length(), report.metric)).bold();
    let least = HumanCount(solution.lower_bound() as u64);
    let verdict = match solution.stopped() {
        _ if solution.length() == 0 => "shortest possible: the board is already solved".to_owned(),
        _ if solution.is_optimal() => "shortest possible".to_owned(),
        Stopped::TimeLimit => {
            format!("at least {least} needed (a longer --time-limit may find fewer)")
        }
        Stopped::Interrupted => format!("at least {least} needed (interrupted)"),
        _ => format!("at least {least} needed"),
    };
    let length = format!("{length}, {verdict}");
    field(out, "Length", &length)?;
    if !solution.moves().is_empty() {
        list_moves(out, "Moves", report, solution.moves())?;
    }
    let time = duration(solution.elapsed().as_secs_f64());
    let plural = if solution.nodes() == 1 { "" } else { "s" };
    if solution.stages().is_empty() {
        field(out, "Search", format!("{} node{plural} in {time}", HumanCount(solution.nodes())))?;
        iterations(out, solution.iterations())?;
        solution.effort().iter().try_for_each(|it| effort(out, report, solution.nodes(), it))?;
        steps(out, report, solution.moves())?;
    } else {
        lesson::write(out, report, solution)?;
    }
    // The steps push the heading off a terminal's screen.
    writeln!(out)?;
    field(out, "Length", length)
}

pub fn list_moves(
    out: &mut impl Write,
    name: &str,
    report: &Report,
    moves: &[Move],
) -> io::Result<()> {
    if moves.len() <= MOST_MOVES_LISTED {
        field(out, name, report.moves(moves))?;
        return field(out, "", format!("({})", legend(report)));
    }
    let shown = if report.notation == Notation::Numbers { 12 } else { 60 };
    field(out, name, format!("{} ...", report.moves(&moves[..shown])))?;
    field(out, "", format!("({}; --format moves prints them all)", legend(report)))
}

fn steps(out: &mut impl Write, report: &Report, moves: &[Move]) -> io::Result<()> {
    let (painter, mut walk) = (Painter::new(report), report.walk(moves, &[]));
    if !painter.fits() {
        return writeln!(
            out,
            "\nThe board is too large to draw here; --format steps prints every step."
        );
    }
    let count = walk.length();
    let drawn = if may_draw(count, report) { count } else { count.min(STEPS_IN_SUMMARY) };
    let mut frames = vec![painter.step(style(" Start").bold().to_string(), &walk)];
    frames.extend(std::iter::from_fn(|| painter.next(&mut walk, drawn)).take(drawn));
    if count > 0 {
        let captions = captions(report.faces().is_some());
        writeln!(out, "\n{}", textwrap::fill(captions, frames::page_width()))?;
    }
    frames::write_rows(out, &frames)?;
    if drawn < count {
        writeln!(
            out,
            "\n... and {} more steps; --format steps prints every one.",
            HumanCount((count - drawn) as u64)
        )?;
    }
    Ok(())
}

fn iterations(out: &mut impl Write, iterations: &[Iteration]) -> io::Result<()> {
    (0..).zip(iterations).try_for_each(|(index, Iteration { bound, nodes, .. })| {
        let plural = if *nodes == 1 { "" } else { "s" };
        let name = if index == 0 { "Bounds" } else { "" };
        field(out, name, format!("{bound}: {} node{plural}", HumanCount(*nodes)))
    })
}

/// A textbook search's counts, and its trace.
fn effort(
    out: &mut impl Write,
    report: &Report,
    generated: u64,
    effort: &Effort,
) -> io::Result<()> {
    let [generated, expanded, peak] =
        [generated, effort.expanded(), effort.peak_frontier()].map(HumanCount);
    field(
        out,
        "Counts",
        format!("{generated} generated, {expanded} expanded, at most {peak} on the frontier"),
    )?;
    trace(out, report, effort)
}

pub fn trace(out: &mut impl Write, report: &Report, effort: &Effort) -> io::Result<()> {
    if effort.trace().is_empty() {
        return Ok(());
    }
    let rows = (1..).zip(effort.trace()).map(|(number, it): (usize, _)| {
        [
            number.to_string(),
            it.g().to_string(),
            it.h().to_string(),
            it.f().to_string(),
            one_line(it.board(), report.labels),
        ]
    });
    writeln!(out)?;
    table::write(out, [">Expansion", ">g", ">h", ">f", "Board"], rows)
}

pub fn duration(seconds: f64) -> String {
    if seconds < 1.0 { format!("{:.1} ms", seconds * 1e3) } else { format!("{seconds:.1} s") }
}

pub fn unsolvable(out: &mut impl Write, report: &Report, why: &Unsolvable) -> io::Result<()> {
    heading(out, report)?;
    field(out, "Result", format!("{}: {why}.", style("unsolvable").red().bold()))?;
    remedies(why, report.labels).iter().try_for_each(|remedy| field(out, "", remedy))
}

pub fn limit(out: &mut impl Write, report: &Report, limit: &Limit) -> io::Result<()> {
    heading(out, report)?;
    field(out, "Result", "a limit ended the search before the answer")?;
    iterations(out, limit.iterations())?;
    limit.effort().iter().try_for_each(|it| effort(out, report, limit.nodes(), it))
}
