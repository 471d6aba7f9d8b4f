//! Answers for a person.

use std::fmt::Display;
use std::io::{self, Write};

use console::style;
use indicatif::HumanCount;
use taquin::{Board, Goal, Labels, Move, Notation, Solution, Stopped, Unsolvable};

use super::frames::{self, Frame, Painter};
use super::{Report, count_moves, legend, remedies};

/// A solution with more steps, or more cells over all its steps, is summarised.
const MOST_STEPS_DRAWN: usize = 300;
const MOST_CELLS_DRAWN: usize = 16_000;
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

/// A board on one line, in its owner's labels.
pub fn one_line(board: &Board, labels: Labels) -> String {
    if labels == Labels::default() {
        return board.to_string();
    }
    let label =
        |&tile: &u16| if tile == 0 { "_".to_owned() } else { labels.name(tile).to_string() };
    let rows = board.rows().map(|row| row.iter().map(label).collect::<Vec<_>>().join(" "));
    rows.collect::<Vec<_>>().join("/") + if board.size().rows() == 1 { "/" } else { "" }
}

/// The board and the goal.
pub fn heading(out: &mut impl Write, report: &Report) -> io::Result<()> {
    let size = report.board.size();
    let is_short = size.cells() <= MOST_CELLS_LISTED;
    let name = |name| style(format!("{name:INDENT$}")).dim();
    let board = if is_short { one_line(report.board, report.labels) } else { size.to_string() };
    writeln!(out, "{}{board}", name("Board"))?;
    if let Some(seed) = report.seed {
        field(out, "Shuffle", format!("--random {size} --seed {seed}"))?;
    }
    let goal = match report.goal {
        Goal::Last => "last (tiles in order, then the blank)".to_owned(),
        Goal::First => "first (the blank, then tiles in order)".to_owned(),
        Goal::Snail => "snail (tiles clockwise and inward, then the blank)".to_owned(),
        _ if is_short => one_line(&report.goal_board(), report.labels),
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
    let milliseconds = solution.elapsed().as_secs_f64() * 1e3;
    let time = if milliseconds < 1e3 {
        format!("{milliseconds:.1} ms")
    } else {
        format!("{:.1} s", milliseconds / 1e3)
    };
    let plural = if solution.nodes() == 1 { "" } else { "s" };
    field(out, "Search", format!("{} node{plural} in {time}", HumanCount(solution.nodes())))?;
    steps(out, report, solution.moves())?;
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
        return field(out, "", format!("({})", legend(report.notation)));
    }
    let shown = if report.notation == Notation::Numbers { 12 } else { 60 };
    field(out, name, format!("{} ...", report.moves(&moves[..shown])))?;
    field(out, "", format!("({}; --format moves prints them all)", legend(report.notation)))
}

fn steps(out: &mut impl Write, report: &Report, moves: &[Move]) -> io::Result<()> {
    let painter = Painter::new(report.goal_board(), report.labels);
    let count = report.metric.length(moves);
    if !painter.fits() {
        return writeln!(
            out,
            "\nThe board is too large to draw here; --format steps prints every step."
        );
    }
    let is_whole =
        count <= MOST_STEPS_DRAWN && count * report.board.size().cells() <= MOST_CELLS_DRAWN;
    let drawn = if is_whole { count } else { count.min(STEPS_IN_SUMMARY) };
    let mut board = report.board.clone();
    let mut frames: Vec<Frame> =
        vec![painter.frame(style(" Start").bold().to_string(), &board, &[])];

    for (step, slide) in (1..=drawn).zip(report.metric.slides(moves)) {
        let tiles = board.push(slide);
        let (word, arrow) = (slide.direction.to_string(), frames::arrow(slide.direction));
        let pushed = report.labels.name(tiles[tiles.len() - 1]);
        // The longest caption decides for all, so that they read alike.
        let longest = format!("{drawn}. {} right", report.board.size().cells() - 1);
        let way = if longest.len() <= painter.width() + 2 { word } else { arrow.to_string() };
        let caption = format!(
            "{} {}",
            style(format!("{step}.")).dim(),
            style(format!("{pushed} {way}")).yellow().bold()
        );
        frames.push(painter.frame(caption, &board, &tiles));
    }
    if count > 0 {
        writeln!(out, "\nEach step names the tile to slide, and shows the board after it.")?;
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

pub fn unsolvable(out: &mut impl Write, report: &Report, why: &Unsolvable) -> io::Result<()> {
    heading(out, report)?;
    field(out, "Result", format!("{}: {why}.", style("unsolvable").red().bold()))?;
    remedies(why, report.labels).iter().try_for_each(|remedy| field(out, "", remedy))
}

pub fn limit(out: &mut impl Write, report: &Report) -> io::Result<()> {
    heading(out, report)?;
    field(out, "Result", "a limit ended the search before the answer")
}
