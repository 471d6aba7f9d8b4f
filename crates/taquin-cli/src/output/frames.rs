//! Boards drawn in boxes, several across the terminal.

use std::io::{self, Write};

use console::{Term, measure_text_width, style};
use taquin::{Board, Labels, Move, Pattern, Size};
use taquin_front::steps::{Look, Walk, label_width};

use super::Report;

const MOST_STEPS_DRAWN: usize = 300;
pub const MOST_CELLS_DRAWN: usize = 16_000;
const GAP: &str = "  ";

/// A captioned board, as lines of text.
pub type Frame = Vec<String>;

/// The terminal's width; for other output `COLUMNS`, or 80.
pub fn page_width() -> usize {
    let terminal = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80).clamp(20, 400)
}

/// Whether so many steps of this board are few enough to draw.
pub fn may_draw(steps: usize, report: &Report) -> bool {
    steps <= MOST_STEPS_DRAWN && steps * report.board.size().cells() <= MOST_CELLS_DRAWN
}

pub struct Painter {
    size: Size,
    labels: Labels,
    digits: usize,
    is_picture: bool,
    is_shaped: bool,
}

impl Painter {
    pub fn new(report: &Report) -> Self {
        Self {
            size: report.board.size(),
            labels: report.labels,
            digits: label_width(report.board, report.labels),
            is_picture: report.faces().is_some(),
            is_shaped: report.board.is_shaped(),
        }
    }

    pub fn width(&self) -> usize {
        self.size.cols() * (self.digits + 1) + 3
    }

    pub fn fits(&self) -> bool {
        self.width() <= page_width() && self.size.rows() <= 64
    }

    /// The board after a walk's last step.
    pub fn step(&self, caption: String, walk: &Walk) -> Frame {
        self.frame(
            caption,
            |cell| (Some(walk.board.tiles()[cell]), walk.look(cell)),
            walk.is_lesson(),
        )
    }

    /// A board, with the tiles coloured that meet `goal`.
    pub fn still(&self, caption: String, shown: &Pattern, goal: &Pattern) -> Frame {
        let look = |cell: usize| match shown.cells()[cell] {
            None | Some(0) => Look::Empty,
            Some(Board::WALL) if self.is_shaped => Look::Wall,
            Some(tile) if goal.is_home(cell, tile) => Look::Home,
            _ => Look::Plain,
        };
        self.frame(caption, |cell| (shown.cells()[cell], look(cell)), false)
    }

    /// Tiles that just slid are bracketed, and with `ticks` those at home are ticked, so that
    /// they stand out without colour too.
    pub fn frame(
        &self,
        caption: String,
        at: impl Fn(usize) -> (Option<u16>, Look),
        ticks: bool,
    ) -> Frame {
        let (digits, cols) = (self.digits, self.size.cols());
        let (rule, edge) = ("─".repeat(self.width() - 2), style("│").dim());
        let between = |before: Look, after: Look| match (before, after) {
            (Look::Moved, Look::Moved) => style(" "),
            (_, Look::Moved) => style("[").yellow().bold(),
            (Look::Moved, _) => style("]").yellow().bold(),
            (Look::Home, _) if ticks => style("✓").green(),
            _ => style(" "),
        };
        let mut lines = vec![caption, style(format!("╭{rule}╮")).dim().to_string()];
        for row in 0..self.size.rows() {
            let (mut line, mut before) = (edge.to_string(), Look::Empty);
            for (tile, look) in (row * cols..).take(cols).map(&at) {
                let name = match tile {
                    None => "?".to_owned(),
                    Some(0) => "·".to_owned(),
                    Some(_) if look == Look::Wall => "█".repeat(digits),
                    Some(tile) => self.labels.name(tile).to_string(),
                };
                let name = style(format!("{name:>digits$}"));
                let name = match look {
                    Look::Moved => name.yellow().bold(),
                    Look::Empty | Look::Wall => name.dim(),
                    Look::Home => name.green(),
                    Look::Plain => name,
                };
                line += &format!("{}{name}", between(std::mem::replace(&mut before, look), look));
            }
            lines.push(format!("{line}{}{edge}", between(before, Look::Empty)));
        }
        lines.push(style(format!("╰{rule}╯")).dim().to_string());
        lines
    }

    /// Makes a step and draws it. The longest caption, that of step `last`, decides whether there
    /// is room for words, so that all read alike.
    pub fn next(&self, walk: &mut Walk, last: usize) -> Option<Frame> {
        let (direction, tile) = (walk.step()?.direction, walk.pushed()?);
        let tile =
            if self.is_picture { walk.pushed_from() } else { self.labels.name(tile).to_string() };
        let has_room =
            self.is_picture || format!("{last}.  right").len() + self.digits <= self.width() + 2;
        let way = if has_room { direction.to_string() } else { arrow(direction).to_string() };
        let (number, what) =
            (style(format!("{}.", walk.steps)).dim(), style(format!("{tile} {way}")));
        Some(self.step(format!("{number} {}", what.yellow().bold()), walk))
    }
}

/// The way a tile slides.
pub fn arrow(mv: Move) -> char {
    ['↑', '↓', '←', '→'][mv.index()]
}

/// Lays frames of equal height in rows that fit the page.
pub fn write_rows(out: &mut impl Write, frames: &[Frame]) -> io::Result<()> {
    let width = frames.iter().flatten().map(|line| measure_text_width(line)).max().unwrap_or(0);
    let across = ((page_width() + GAP.len()) / (width + GAP.len())).max(1);
    for row in frames.chunks(across) {
        writeln!(out)?;
        for line in 0..row[0].len() {
            let padded = |frame: &Frame| {
                format!("{}{}", frame[line], " ".repeat(width - measure_text_width(&frame[line])))
            };
            writeln!(out, "{}", row.iter().map(padded).collect::<Vec<_>>().join(GAP).trim_end())?;
        }
    }
    Ok(())
}
