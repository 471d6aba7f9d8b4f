//! Errors and notices, with their place in the text.

use std::fmt;
use std::sync::Arc;

use unicode_width::UnicodeWidthStr;

use super::table_row::TableRow;

/// Characters shown on each side of the place.
const CONTEXT: usize = 36;
/// For text of no known form.
pub(super) const EXAMPLE: &str = "a board is written like 1 2 3/4 0 5, with 0 or _ for the blank";

/// The option that settles an error, for a front end to name in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Remedy {
    /// The size of [`Reader::new`](crate::Reader::new).
    Size,
    /// [`Reader::blank`](crate::Reader::blank).
    Blank,
    /// [`Reader::toward`](crate::Reader::toward).
    Goal,
    /// [`Goals::Next`](crate::Goals::Next) for a board and its goal, or any goal for two puzzles.
    GoalNext,
    /// [`Reader::columns`](crate::Reader::columns).
    Column,
}

/// Text that is not a board, or not moves. It prints the line, the column and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    line: usize,
    column: usize,
    cause: String,
    excerpt: String,
    remedy: Option<Remedy>,
    row: Option<Arc<TableRow>>,
}

impl ReadError {
    /// `before` and `after` are the line's text on each side of the place.
    pub(super) fn new(
        line: usize,
        column: usize,
        cause: String,
        before: &str,
        after: &str,
    ) -> Self {
        let start = before.char_indices().rev().nth(CONTEXT).map_or(0, |(at, _)| at);
        let before = if start > 0 { "..." } else { "" }.to_owned() + &escaped(&before[start..]);
        let excerpt = format!("{before}{}\n{:2$}^", shortened(after), "", before.width());
        let excerpt = if excerpt == "\n^" { String::new() } else { excerpt };
        Self(Box::new(Details { line, column, cause, excerpt, remedy: None, row: None }))
    }

    pub(super) fn on_line(line: usize, cause: impl Into<String>) -> Self {
        Self::new(line, 1, cause.into(), "", "")
    }

    pub(super) fn with_remedy(mut self, remedy: Remedy) -> Self {
        self.0.remedy = Some(remedy);
        self
    }

    pub(super) fn in_row(mut self, row: Option<Arc<TableRow>>) -> Self {
        self.0.row = row;
        self
    }

    /// The line, from 1.
    pub fn line(&self) -> usize {
        self.0.line
    }

    /// The column in characters, from 1. In a table, it counts from the start of the field.
    pub fn column(&self) -> usize {
        self.0.column
    }

    /// What is wrong, without the place.
    pub fn cause(&self) -> &str {
        &self.0.cause
    }

    /// Two lines: the text around the place, and a caret under it. Empty if there is no text.
    pub fn excerpt(&self) -> &str {
        &self.0.excerpt
    }

    /// The option that may make the text readable.
    pub fn remedy(&self) -> Option<Remedy> {
        self.0.remedy
    }

    /// The row of a table that it is about, if the reader [keeps rows](crate::Reader::keep_rows).
    pub fn row(&self) -> Option<&Arc<TableRow>> {
        self.0.row.as_ref()
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line(), self.column(), self.cause())
    }
}

impl std::error::Error for ReadError {}

/// What was passed over, or the one valid reading where it is not the plainest. It prints the line
/// and what was done there.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notice {
    /// 0 for an array.
    line: usize,
    message: String,
}

impl fmt::Display for Notice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            0 => f.write_str(&self.message),
            line => write!(f, "line {line}: {}", self.message),
        }
    }
}

/// Each kind is told where it first applies, so that a long batch is not drowned.
#[derive(Debug, Default)]
pub(super) struct Notices {
    pub untold: Vec<Notice>,
    kinds: Vec<&'static str>,
}

impl Notices {
    pub fn add(&mut self, line: usize, message: &'static str) {
        self.add_about(line, message, "");
    }

    pub fn add_about(&mut self, line: usize, kind: &'static str, detail: &str) {
        if !self.kinds.contains(&kind) {
            self.kinds.push(kind);
            self.untold.push(Notice { line, message: format!("{kind}{detail}") });
        }
    }
}

/// Makes input safe to show on a terminal.
fn escaped(text: &str) -> String {
    let safe = |c: char| match c {
        '\t' | '\n' => " ".to_owned(),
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
