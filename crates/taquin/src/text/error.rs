//! Errors in text, with their place.

use std::fmt;

/// Characters shown on each side of the place.
const CONTEXT: usize = 36;

/// Text that is not a board, or not moves. It prints the line, the column and the cause.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReadError {
    line: usize,
    column: usize,
    cause: String,
    excerpt: String,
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
        let end = after.char_indices().nth(CONTEXT).map_or(after.len(), |(at, _)| at);
        let dots = |cut: bool| if cut { "..." } else { "" };
        let before = dots(start > 0).to_owned() + &escaped(&before[start..]);
        let after = escaped(&after[..end]) + dots(end < after.len());
        let excerpt = if before.is_empty() && after.is_empty() {
            String::new()
        } else {
            let width = before.chars().map(|c| 1 + usize::from(is_wide(c))).sum();
            format!("{before}{after}\n{:width$}^", "")
        };
        Self { line, column, cause, excerpt }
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
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.line, self.column, self.cause)
    }
}

impl std::error::Error for ReadError {}

/// Makes input safe to show on a terminal.
fn escaped(text: &str) -> String {
    let mut safe = String::new();
    for c in text.chars() {
        match c {
            '\t' => safe.push(' '),
            '\u{feff}' => {}
            '\u{200b}'..='\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
                safe.extend(c.escape_unicode());
            }
            _ if c.is_control() => safe.extend(c.escape_unicode()),
            _ => safe.push(c),
        }
    }
    safe
}

/// A piece of input for a message: quoted, escaped and cut short.
pub(super) fn quoted(text: &str) -> String {
    let end = text.char_indices().nth(CONTEXT).map_or(text.len(), |(at, _)| at);
    format!("\"{}{}\"", escaped(&text[..end]), if end < text.len() { "..." } else { "" })
}

fn is_wide(c: char) -> bool {
    matches!(c, '\u{2e80}'..='\u{d7a3}' | '\u{ff01}'..='\u{ff60}')
}
