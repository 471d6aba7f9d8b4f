//! Reading boards from a stream of bytes.

use std::str::FromStr;

use super::brackets::Brackets;
use super::decode::Decoder;
use super::error::{ReadError, quoted};
use super::line::{self, Line};
use super::shape::{Ending, Shaper};
use super::source::{Fault, Source};
use super::tokens::{self, Token};
use crate::board::{Board, Goal, Labels, Size};

const MAX_BOARD_BYTES: usize = 4 << 20;
/// A line this long is read up to its last bracket, so that one line can hold any number of boards.
const LONG_LINE_BYTES: usize = 1 << 16;
const REPORT_START: &str = "Board    ";
const MOST_SKIPPED_LINES_NAMED: usize = 3;

/// A board as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub(super) board: Board,
    pub(super) first_label: u16,
    pub(super) line: usize,
}

impl Entry {
    /// The board, with tiles from 1 and the blank as 0.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The board by value.
    pub fn into_board(self) -> Board {
        self.board
    }

    /// What the text calls tile 1: 1, or 0 where its tiles count from 0.
    pub fn first_label(&self) -> u16 {
        self.first_label
    }

    /// What the text calls the tiles.
    pub fn labels(&self) -> Labels {
        Labels::counting_from(self.first_label)
    }

    /// The line where the board starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// Reads boards as people and programs write them, from bytes that arrive in pieces.
///
/// It holds one board's text at most, and yields each board as soon as it is known to be whole.
/// A bad board is one error, and reading goes on.
///
/// ```
/// let mut reader = taquin::Reader::new(None);
/// let mut boards = reader.feed(b"[[1,2,3],[4,0,5]]\n1 2\n3 _");
/// assert_eq!(boards.len(), 1);
/// boards.extend(reader.finish());
/// assert_eq!(boards[1].clone()?.board().to_string(), "1 2/3 0");
/// # Ok::<(), taquin::ReadError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    decoder: Decoder,
    /// The start of a line whose end has not arrived.
    unfinished: String,
    lines_done: usize,
    /// The characters of the current line that were read already.
    columns_done: usize,
    after_carriage_return: bool,
    /// The rest of the line belongs to a board that was refused.
    is_discarding: bool,
    /// The last board began a report of `taquin solve`.
    is_in_report: bool,
    skipped_lines: usize,
    first_skipped: Option<ReadError>,
    tokens: Vec<Token>,
    source: Source,
    brackets: Brackets,
    shaper: Shaper,
}

impl Reader {
    /// `size` shapes flat lists; without it they must be square.
    pub fn new(size: Option<Size>) -> Self {
        Self { shaper: Shaper::new(size), ..Self::default() }
    }

    /// Takes more input, and returns the boards that it completes.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Result<Entry, ReadError>> {
        bytes.chunks(LONG_LINE_BYTES).for_each(|chunk| self.take(chunk, false));
        std::mem::take(&mut self.shaper.ready)
    }

    /// Ends the input, and returns the last boards. Input without any board is an error.
    pub fn finish(&mut self) -> Vec<Result<Entry, ReadError>> {
        self.take(&[], true);
        if self.brackets.is_open() {
            let at = self.first_offset().unwrap_or(self.source.end() - 1);
            self.brackets.abandon();
            self.shaper.refuse(Fault::new(at, "a bracket is never closed"), &self.source);
        }
        self.shaper.finish(&self.source);
        if self.shaper.answers() == 0 {
            self.shaper.notices.clear();
            let empty =
                || ReadError::new(1, 1, "the input is empty: it holds no board".to_owned(), "", "");
            self.shaper.ready.push(Err(self.first_skipped.take().unwrap_or_else(empty)));
        }
        std::mem::take(&mut self.shaper.ready)
    }

    /// Takes all the input, which must hold exactly one board.
    pub fn only(&mut self, text: &str) -> Result<Entry, ReadError> {
        let mut entries = self.feed(text.as_bytes()).into_iter().chain(self.finish());
        let first = entries.next().expect("a reader yields a board or an error")?;
        let cause = "this is a second board, where one is wanted".to_owned();
        match entries.next().transpose()? {
            None => Ok(first),
            Some(second) => Err(ReadError::new(second.line, 1, cause, "", "")),
        }
    }

    /// What the user should hear about how the input was read, since the last call.
    pub fn take_notices(&mut self) -> Vec<String> {
        std::mem::take(&mut self.shaper.notices)
    }

    fn take(&mut self, bytes: &[u8], last: bool) {
        let mut text = std::mem::take(&mut self.unfinished);
        let mut searched = text.trim_end_matches('\r').len();
        self.decoder.decode(bytes, last, &mut text);
        let mut start = 0;
        while let Some(length) =
            text.as_bytes()[searched..].iter().position(|byte| b"\r\n".contains(byte))
        {
            let end = searched + length;
            let is_return = text.as_bytes()[end] == b'\r';
            // The LF of a CRLF ends nothing, and neither does the second CR of a CR CR LF.
            let (follows_return, next) =
                (self.after_carriage_return && start == end, text.as_bytes().get(end + 1));
            if follows_return && is_return && next.is_none() && !last {
                break;
            } else if !follows_return || is_return && next != Some(&b'\n') {
                self.piece(&text[start..end], true);
            }
            self.after_carriage_return = is_return;
            (start, searched) = (end + 1, end + 1);
        }
        let rest = &text[start..];
        if last && !rest.is_empty() {
            self.piece(rest, true);
            start = text.len();
        } else if rest.len() > LONG_LINE_BYTES {
            let is_list = self.brackets.is_open()
                || rest.trim_start_matches(['\u{feff}', ' ']).starts_with('[');
            let cut = rest.rfind(']').filter(|_| is_list).map(|bracket| bracket + 1);
            if let Some(cut) =
                cut.or((rest.len() > MAX_BOARD_BYTES || self.is_discarding).then_some(rest.len()))
            {
                self.piece(&rest[..cut], false);
                start += cut;
            }
        }
        text.drain(..start);
        self.unfinished = text;
    }

    fn first_offset(&self) -> Option<usize> {
        self.shaper.first_offset().into_iter().chain(self.brackets.first_offset()).min()
    }

    /// Reads a line, or a part of a long one.
    fn piece(&mut self, text: &str, ends_line: bool) {
        if !self.is_discarding {
            let held_from = self.first_offset();
            self.source.forget_before(held_from);
            let at = self.source.push(text, self.lines_done + 1, self.columns_done);
            let start = held_from.unwrap_or(at);
            if self.source.end() - start > MAX_BOARD_BYTES {
                self.brackets.abandon();
                let fault = Fault::new(start, "this board's text is longer than 4 MiB");
                self.shaper.refuse_and_skip(fault, &self.source);
                self.is_discarding = true;
            } else {
                self.is_discarding = !self.read_line(text, at);
            }
        }
        if ends_line {
            (self.lines_done, self.columns_done) = (self.lines_done + 1, 0);
            self.is_discarding = false;
        } else {
            self.columns_done += text.chars().count();
        }
    }

    /// Returns whether the rest of the line, if there is any, should be read.
    fn read_line(&mut self, text: &str, at: usize) -> bool {
        if let Some(board) =
            text.strip_prefix(REPORT_START).filter(|board| !board.starts_with(REPORT_START))
        {
            self.is_in_report = false;
            self.read_line(board, at + REPORT_START.len());
            self.shaper.notice("of a solution's report, only the board is read");
            self.is_in_report = true;
            return false;
        } else if self.is_in_report && is_report_line(text) {
            return false;
        }
        self.is_in_report = false;
        let Self { tokens, source, shaper, brackets, .. } = self;
        let has_comment = tokens::tokenize(text, at, tokens);
        let line = match () {
            () if brackets.is_open() => Line::Brackets(tokens),
            () if line::is_rule(text) => Line::Decoration,
            () => line::classify(tokens, has_comment),
        };
        match line {
            Line::Empty => shaper.end(Ending::Gap, source),
            Line::Decoration => shaper.decoration(),
            Line::Row(row) => shaper.row(row, source),
            Line::Grid(rows) => shaper.grid(rows, source),
            Line::Brackets(tokens) => return brackets.read(tokens, shaper, source) && !has_comment,
            Line::Text => self.skip_text(text, at),
        }
        false
    }

    fn skip_text(&mut self, text: &str, at: usize) {
        self.shaper.end(Ending::Gap, &self.source);
        self.skipped_lines += 1;
        let shown = quoted(text.trim());
        if self.skipped_lines == 1 {
            let fault =
                Fault::new(at, format!("the input holds no board, only text such as {shown}"));
            self.first_skipped = Some(self.source.locate(fault));
        }
        if self.skipped_lines <= MOST_SKIPPED_LINES_NAMED {
            self.shaper
                .notices
                .push(format!("line {}: skipped the text {shown}", self.lines_done + 1));
        } else {
            self.shaper.notice("skipped more lines of text");
        }
    }
}

/// Every line of a report is empty, indented, boxed, or has a word or an arrow and no bracket.
fn is_report_line(text: &str) -> bool {
    let has_word =
        text.contains(|c: char| c.is_alphabetic() && c != 'x' || ('←'..='↓').contains(&c));
    text.is_empty()
        || text.starts_with(['╭', '│', '╰'])
        || text.starts_with("         ")
        || has_word && !text.contains('[')
}

impl Board {
    /// Reads text that holds exactly one board. `size` shapes a flat list.
    pub fn read(text: &str, size: Option<Size>) -> Result<Self, ReadError> {
        Reader::new(size).only(text).map(Entry::into_board)
    }
}

impl FromStr for Board {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        Self::read(text, None)
    }
}

impl Goal {
    /// Reads `last`, `first`, `snail` or a board. `size` shapes a flat list.
    pub fn read(text: &str, size: Option<Size>) -> Result<Self, ReadError> {
        let named = |goal: &Goal| goal.to_string().eq_ignore_ascii_case(text);
        let standard = [Goal::Last, Goal::First, Goal::Snail].into_iter().find(named);
        standard.map_or_else(|| Board::read(text, size).map(Goal::Board), Ok)
    }
}
