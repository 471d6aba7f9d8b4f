//! Boards drawn in boxes, several across the terminal.

use std::io::{self, Write};

use console::{Term, measure_text_width, style};
use taquin::{Board, Labels, Move};

const GAP: &str = "  ";

/// A captioned board, as lines of text.
pub type Frame = Vec<String>;

/// The terminal's width; for other output `COLUMNS`, or 80.
pub fn page_width() -> usize {
    let terminal = Term::stdout().size_checked().map(|(_, columns)| usize::from(columns));
    terminal.or_else(|| std::env::var("COLUMNS").ok()?.parse().ok()).unwrap_or(80).clamp(20, 400)
}

pub struct Painter {
    goal: Board,
    labels: Labels,
    digits: usize,
}

impl Painter {
    pub fn new(goal: Board, labels: Labels) -> Self {
        let digits = (goal.size().cells() - 1).to_string().len();
        Self { goal, labels, digits }
    }

    pub fn width(&self) -> usize {
        self.goal.size().cols() * (self.digits + 1) + 3
    }

    pub fn fits(&self) -> bool {
        self.width() <= page_width() && self.goal.size().rows() <= 64
    }

    /// `moved` are the tiles that just slid. They are bracketed as
    /// well as coloured, so that they stand out in plain text too.
    pub fn frame(&self, caption: String, board: &Board, moved: &[u16]) -> Frame {
        let digits = self.digits;
        let rule = "─".repeat(self.width() - 2);
        let (edge, bracket) = (style("│").dim(), |sign| style(sign).yellow().bold().to_string());
        let mut lines = vec![caption, style(format!("╭{rule}╮")).dim().to_string()];
        for (row, goal_row) in board.rows().zip(self.goal.rows()) {
            let mut line = edge.to_string();
            let mut is_open = false;
            for (&tile, &goal_tile) in row.iter().zip(goal_row) {
                let is_moved = moved.contains(&tile);
                line += &match (std::mem::replace(&mut is_open, is_moved), is_moved) {
                    (false, true) => bracket("["),
                    (true, false) => bracket("]"),
                    _ => " ".to_owned(),
                };
                let name =
                    if tile == 0 { "·".to_owned() } else { self.labels.name(tile).to_string() };
                let name = style(format!("{name:>digits$}"));
                let name = match () {
                    () if is_moved => name.yellow().bold(),
                    () if tile == 0 => name.dim(),
                    () if tile == goal_tile => name.green(),
                    () => name,
                };
                line += &name.to_string();
            }
            lines.push(format!(
                "{line}{}{edge}",
                if is_open { bracket("]") } else { " ".to_owned() }
            ));
        }
        lines.push(style(format!("╰{rule}╯")).dim().to_string());
        lines
    }
}

/// The way a tile slides.
pub fn arrow(mv: Move) -> char {
    match mv {
        Move::Up => '↑',
        Move::Down => '↓',
        Move::Left => '←',
        Move::Right => '→',
    }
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
