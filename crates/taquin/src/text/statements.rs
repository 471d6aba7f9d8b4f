//! Lines become statements: a line, or as many as it takes to close its brackets. Each item of a
//! list of boards or objects is a statement of its own, so that such a list may be of any length.

use std::mem::take;

use super::error::ReadError;
use super::forms::plain;
use super::forms::tokens::Statement;
use super::lines::{Line, MAX_RECORD_BYTES, TOO_LONG};
use crate::puzzle::Size;

const MAX_DEPTH: usize = 16;
pub(super) const NEVER_CLOSED: &str = "a bracket is never closed";

pub(super) type Sink<'a> = &'a mut dyn FnMut(Result<Statement, ReadError>);

#[derive(Debug, Default)]
pub(super) struct Statements {
    text: String,
    /// The line and the column where `text` starts.
    start: (usize, usize),
    scan: Scan,
    /// The line of the bracket that opens the list whose items are being read.
    list: Option<usize>,
    /// The rest of the line belongs to a record that was refused.
    is_skipping: bool,
}

/// What is known of the bytes of a statement so far.
#[derive(Debug, Default)]
struct Scan {
    done: usize,
    /// Where each open bracket is.
    open: Vec<usize>,
    /// How many brackets were opened directly within the outermost.
    items: usize,
    is_quoted: bool,
    is_comment: bool,
}

enum Event {
    /// The bracket at this offset opens a list of records.
    List(usize),
    /// The byte at this offset ends an item, and the list too if it is a bracket.
    Item(usize),
    TooDeep,
}

impl Statements {
    pub fn is_idle(&self) -> bool {
        self.text.is_empty() && !self.is_skipping
    }

    pub fn read(&mut self, line: Line, sink: Sink) {
        if self.is_skipping {
            self.is_skipping = !line.is_ended;
            return;
        }
        if self.text.ends_with('\n') && self.is_begun_again_by(line.text) {
            self.emit_all(sink);
        }
        if self.text.is_empty() {
            self.start = (line.number, 0);
        }
        self.text.push_str(line.text);
        let (text, mut from) = (take(&mut self.text), 0);
        while let Some(event) = self.scan.next(&text.as_bytes()[from..], self.list.is_some()) {
            let (Event::List(at) | Event::Item(at)) = event else {
                (self.is_skipping, self.list) = (!line.is_ended, None);
                return self.refuse("brackets are nested more than 16 deep", sink);
            };
            self.emit(&text[from..from + at], sink);
            self.start.1 += 1;
            match text.as_bytes()[from + at] {
                b'[' => self.list = Some(self.start.0),
                b']' => self.list = None,
                _ => {}
            }
            from += at + 1;
        }
        self.text = text;
        self.text.drain(..from);
        if self.text.len() > MAX_RECORD_BYTES {
            self.is_skipping = !line.is_ended;
            self.refuse(TOO_LONG, sink);
        } else if line.is_ended && self.scan.open.first().is_none_or(|&at| self.is_among_cells(at))
        {
            self.emit_all(sink);
        } else if line.is_ended {
            self.text.push('\n');
        }
    }

    pub fn finish(&mut self, sink: Sink) {
        match self.list.take() {
            _ if !self.text.is_empty() => self.emit_all(sink),
            Some(line) => sink(Err(ReadError::on_line(line, NEVER_CLOSED))),
            None => {}
        }
    }

    /// A line that opens just as the unfinished statement did, or that is a board with slashes,
    /// shows that one to be cut short.
    fn is_begun_again_by(&self, line: &str) -> bool {
        let opening = |text: &str| text.bytes().take_while(|it| b"[{(".contains(it)).count();
        let length = opening(line);
        length == 0 && plain::read(line).is_some_and(|it| it.1 > 1)
            || length > 0
                && opening(&self.text) == length
                && self.text[..length] == line[..length]
                && !self.text[length..].starts_with(char::is_whitespace)
    }

    /// A bracket with nothing but a row's cells before it opens no list.
    fn is_among_cells(&self, bracket: usize) -> bool {
        let before = &self.text[..bracket];
        before.contains(|c: char| c.is_ascii_digit())
            && !before.contains(['=', ':', '.', ')'])
            && before.trim_start().starts_with(|c: char| !c.is_alphabetic())
    }

    fn emit_all(&mut self, sink: Sink) {
        let text = take(&mut self.text);
        self.emit(&text, sink);
        self.text = text;
        self.text.clear();
    }

    fn emit(&mut self, text: &str, sink: Sink) {
        let (line, column) = self.start;
        // Between the items of a list, nothing is no empty line.
        if self.list.is_none() || !text.trim().is_empty() {
            sink(Ok(Statement { text, line, column }));
        }
        self.start = match text.rsplit_once('\n') {
            Some((_, last)) => (line + text.matches('\n').count(), last.chars().count()),
            None => (line, column + text.chars().count()),
        };
        self.scan.open.clear();
        self.scan = Scan { open: take(&mut self.scan.open), ..Scan::default() };
    }

    fn refuse(&mut self, cause: &str, sink: Sink) {
        let first = self.text.lines().next().unwrap_or_default();
        sink(Err(ReadError::new(self.start.0, self.start.1 + 1, cause.into(), "", first)));
        (self.text, self.scan) = Default::default();
    }
}

impl Scan {
    fn next(&mut self, text: &[u8], is_in_list: bool) -> Option<Event> {
        while let Some(&byte) = text.get(self.done) {
            let (at, before) = (self.done, text[self.done.saturating_sub(1)]);
            self.done += 1;
            match byte {
                b'\n' => (self.is_quoted, self.is_comment) = (false, false),
                _ if self.is_comment => {}
                b'\\' if self.is_quoted => self.done += 1,
                b'"' => self.is_quoted = !self.is_quoted,
                _ if self.is_quoted => {}
                // A `#` among cells may be one of them, or a spreadsheet's error value.
                b'#' => {
                    self.is_comment = at == 0
                        || before == b'\n'
                        || matches!(text[at + 1..], [b' ', next, ..] if next.is_ascii_alphabetic())
                }
                b',' | b']' if self.open.is_empty() && is_in_list => return Some(Event::Item(at)),
                b'/' => self.is_comment = at > 0 && before == b'/' && !text[..at].ends_with(b":/"),
                b'[' | b'{' | b'(' if self.open.len() == MAX_DEPTH => return Some(Event::TooDeep),
                b'[' | b'{' | b'(' => {
                    let is_call = byte == b'(' && before.is_ascii_alphanumeric();
                    self.items = match self.open.len() {
                        0 => 0,
                        depth => self.items + usize::from(depth == 1 && !is_call),
                    };
                    self.open.push(at);
                    if !is_in_list && self.opens_list(text) {
                        return Some(Event::List(self.open[0]));
                    }
                }
                b']' | b'}' | b')' => drop(self.open.pop()),
                _ => {}
            }
        }
        None
    }

    /// Objects, rows of rows, and more rows than any board has, are not the rows of one board.
    fn opens_list(&self, text: &[u8]) -> bool {
        let brackets = || self.open.iter().map(|&at| text[at]);
        text[self.open[0]] == b'['
            && (self.items > Size::MAX_SIDE
                || self.items == 1 && (brackets().eq(*b"[{") || brackets().eq(*b"[[[")))
    }
}
