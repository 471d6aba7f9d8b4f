//! Errors in text, with their place.

use std::fmt;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::wide::WideCells;
use crate::board::Size;

/// Characters shown on each side of the place.
const CONTEXT: usize = 36;

/// The option that settles an error or a notice, for a front end to name in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// A size: the one that gives the other reading, where there is just one.
    Size(Option<Size>),
    /// [`Goals::Next`](crate::Goals::Next).
    GoalNext,
}

#[derive(Clone, Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error("{0} is not a tile: a tile is a whole number or a letter, and the blank is 0 or _")]
    NotATile(String),
    #[error("this is a second blank: several blanks and walls are not supported")]
    SecondBlank,
    #[error("this looks like a wall, and walls are not supported")]
    Wall,
    #[error("row {row} has {}, but row {model} has {usual}", counted(*.cells, "cell"))]
    Ragged { row: usize, cells: usize, model: usize, usual: usize },
    #[error("this board has {} of {}, but its size was given as {size}", counted(*.rows, "row"), counted(*.cols, "cell"))]
    OtherSize { rows: usize, cols: usize, size: Size },
    #[error("{} here, but a {size} board has {}", counted(*.0, "cell"), .1.cells(), size = .1)]
    OtherCount(usize, Size),
    #[error("a flat list of {} is not a square", counted(*.0, "cell"))]
    NotSquare(usize),
    #[error("this is a flat {0} board or a {1} grid")]
    TwoShapes(Size, Size),
    #[error("this is a second board, where one board is wanted")]
    SecondBoard,
    #[error("? stands for any tile, which only a goal can have")]
    OpenCell,
    /// A fault that a goal may mend.
    #[error("{0}")]
    Wide(Box<Cause>, Box<WideCells>),
    #[error("{0}")]
    Other(String),
}

impl<T: Into<String>> From<T> for Cause {
    fn from(cause: T) -> Self {
        Self::Other(cause.into())
    }
}

/// Text that is not a board, or not moves. It prints the line, the column and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: usize,
    column: usize,
    cause: Box<str>,
    excerpt: Box<str>,
    remedy: Option<Remedy>,
    pub(super) wide: Option<Arc<WideCells>>,
}

impl ReadError {
    /// `before` and `after` are the line's text on each side of the place.
    pub(super) fn new(line: usize, column: usize, cause: Cause, before: &str, after: &str) -> Self {
        let start = before.char_indices().rev().nth(CONTEXT).map_or(0, |(at, _)| at);
        let before = if start > 0 { "..." } else { "" }.to_owned() + &escaped(&before[start..]);
        let excerpt = format!("{before}{}\n{:2$}^", shortened(after), "", before.width());
        let excerpt = if excerpt == "\n^" { "" } else { &excerpt }.into();
        let remedy = match cause {
            Cause::NotSquare(_) | Cause::TwoShapes(..) => Some(Remedy::Size(None)),
            Cause::SecondBoard => Some(Remedy::GoalNext),
            _ => None,
        };
        let message = cause.to_string().into();
        let wide = if let Cause::Wide(_, cells) = cause { Some(cells.into()) } else { None };
        Self { line, column, cause: message, excerpt, remedy, wide }
    }

    pub(super) fn on_line(line: usize, cause: impl Into<Cause>) -> Self {
        Self::new(line, 1, cause.into(), "", "")
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.cause
    }

    /// Two lines: the text around the place, and a caret under it. Empty if there is no text.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// The option that may make the text readable.
    pub fn remedy(&self) -> Option<Remedy> {
        self.remedy
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for ReadError {}

/// Makes input safe to show on a terminal.
fn escaped(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' => " ".to_owned(),
        '\u{feff}' => String::new(),
        '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            c.escape_unicode().to_string()
        }
        _ if c.is_control() => c.escape_unicode().to_string(),
        _ => c.to_string(),
    };
    text.chars().map(safe).collect()
}

fn shortened(text: &str) -> String {
    let end = text.char_indices().nth(CONTEXT).map_or(text.len(), |(at, _)| at);
    escaped(&text[..end]) + if end < text.len() { "..." } else { "" }
}

/// A piece of input for a message.
pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", shortened(text.trim()))
}

pub(super) fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
