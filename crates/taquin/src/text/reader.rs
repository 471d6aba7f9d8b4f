//! Reading boards from a stream of bytes.

use std::mem::take;
use std::str::FromStr;

use super::decode::Decoder;
use super::entry::Entry;
use super::error::{Cause, ReadError};
use super::goals::Goals;
use super::grammar;
use super::lines::{LONG_LINE_BYTES, Lines};
use super::notice::{Guess, Notice};
use super::page::Page;
use super::source::Source;
use super::tidy::title::standard_goal;
use super::tokens::{Kind, Row, Token, kind_of};
use crate::board::{Board, Goal, Size};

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
    lines: Lines,
    page: Page,
    looks_ahead: bool,
}

impl Reader {
    /// `size` shapes flat lists; without it they must be square.
    pub fn new(size: Option<Size>) -> Self {
        let mut reader = Self::default();
        reader.page.gatherer.known.size = size;
        reader
    }

    /// Reads a goal, which may have `?` and like tiles. Such an entry has it as its
    /// [`goal`](Entry::goal).
    pub fn of_goal(size: Option<Size>) -> Self {
        let mut reader = Self::new(size);
        reader.page.gatherer.known.out.is_goal = true;
        reader
    }

    /// Gives every board the goal that [`of_goal`](Self::of_goal) has read, in place of any in the
    /// input. If that is wide, it is put in each board's labels, and boards may have like tiles.
    ///
    /// ```
    /// use taquin::Reader;
    ///
    /// let goal = Reader::of_goal(None).only("N O/O _")?;
    /// let entry = Reader::new(None).toward(&goal).only("O N/O _")?;
    /// assert_eq!(entry.board().tiles(), [2, 1, 2, 0]);
    /// # Ok::<(), taquin::ReadError>(())
    /// ```
    #[must_use]
    pub fn toward(mut self, goal: &Entry) -> Self {
        let known = &mut self.page.gatherer.known;
        known.size = known.size.or(goal.wide_goal.as_ref().map(|_| goal.board.size()));
        known.out.asked = Some(goal.clone());
        self.goals(Goals::Ignored)
    }

    /// Sets what is done about goals in the input.
    #[must_use]
    pub fn goals(mut self, goals: Goals) -> Self {
        self.page.gatherer.known.out.goals = goals;
        self
    }

    /// With `true`, a board waits for the next, since its goal may follow it: this is for input
    /// that is all there. Otherwise it waits only under a title such as `Start:`, and a goal that
    /// comes too late is an error. Turning it off frees the waiting board at the next `feed`.
    pub fn look_ahead(&mut self, looks_ahead: bool) {
        self.looks_ahead = looks_ahead;
        if !looks_ahead {
            self.page.pause();
        }
    }

    /// Takes more input, and returns the boards that it completes.
    pub fn feed(&mut self, bytes: &[u8]) -> Vec<Result<Entry, ReadError>> {
        for chunk in bytes.chunks(LONG_LINE_BYTES) {
            let text = self.decoder.decode(chunk, false);
            self.take(&text, false);
        }
        // An open object may still give its board moves.
        let held = usize::from(self.page.brackets.is_open() && !self.has_stopped());
        let ready = &mut self.page.gatherer.known.out.ready;
        let held = ready.split_off(ready.len().saturating_sub(held));
        std::mem::replace(ready, held)
    }

    /// Ends the input, and returns the last boards. Input without any board is an error.
    pub fn finish(&mut self) -> Vec<Result<Entry, ReadError>> {
        let text = self.decoder.decode(&[], true);
        self.finish_with(&text)
    }

    /// Takes all the input, which must hold exactly one board, with or without its goal.
    pub fn only(&mut self, text: &str) -> Result<Entry, ReadError> {
        self.looks_ahead = true;
        let mut entries = self.finish_with(text).into_iter();
        self.page.gatherer.known.out.notices.retain(|notice| notice.guess != Guess::TwoBoards);
        let first =
            entries.next().unwrap_or_else(|| Err(ReadError::on_line(1, "the input has ended")))?;
        match entries.next().transpose()? {
            None => Ok(first),
            Some(second) => Err(ReadError::on_line(second.line, Cause::SecondBoard)),
        }
    }

    /// Takes the cells of an array in reading order, each as its text. Their shape is known, so only
    /// the blank and the numbering are worked out. An error's line and column count cells.
    pub fn cells(&mut self, size: Size, cells: &[impl AsRef<str>]) -> Result<Entry, ReadError> {
        if cells.len() != size.cells() {
            return Err(ReadError::on_line(1, Cause::OtherCount(cells.len(), size)));
        }
        let mut source = Source::default();
        let token = |(index, text): (usize, &str)| {
            let at = source.push(text, index / size.cols() + 1, index % size.cols(), Some(0));
            Token {
                kind: if text.is_empty() { Kind::Empty } else { kind_of(text) },
                at,
                len: text.len(),
            }
        };
        let tokens: Row =
            cells.iter().map(|cell| cell.as_ref().trim()).enumerate().map(token).collect();
        let reading = grammar::board(size, &tokens, &source).map_err(|it| source.locate(it));
        let out = &mut self.page.gatherer.known.out;
        out.puzzles += 1;
        let found = reading.map(|(entry, guesses)| {
            guesses.into_iter().for_each(|guess| out.note(0, guess));
            entry
        });
        out.without_own_goal(found)
    }

    /// Whether the input was refused as a whole, so that there is no need to feed the rest.
    pub fn has_stopped(&self) -> bool {
        self.page.has_stopped
    }

    /// What the user should hear about how the input was read, since the last call.
    pub fn drain_notices(&mut self) -> Vec<Notice> {
        // Until there is a board, skipped text may yet turn out to be the error.
        let out = &mut self.page.gatherer.known.out;
        if out.puzzles == 0 || self.page.has_stopped { Vec::new() } else { take(&mut out.notices) }
    }

    /// The same notices as text, without their remedies.
    pub fn take_notices(&mut self) -> Vec<String> {
        self.drain_notices().iter().map(Notice::to_string).collect()
    }

    fn take(&mut self, text: &str, is_last: bool) {
        self.lines.feed(text, is_last, |line, ends_line| {
            self.page.read(line, ends_line);
            if !self.looks_ahead {
                self.page.pause();
            }
        });
    }

    fn finish_with(&mut self, text: &str) -> Vec<Result<Entry, ReadError>> {
        self.take(text, true);
        self.page.finish();
        let out = &mut self.page.gatherer.known.out;
        if out.puzzles == 0 {
            let error = match take(&mut out.notices)
                .into_iter()
                .find(|it| matches!(it.guess, Guess::Text(_)))
            {
                Some(Notice { line, guess: Guess::Text(text) }) => ReadError::on_line(
                    line,
                    format!("the input holds no board, only text such as {text}"),
                ),
                _ => ReadError::on_line(1, "the input is empty: it holds no board"),
            };
            out.refuse(error);
        }
        take(&mut out.ready)
    }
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
    /// Reads `last`, `first`, `snail`, or a board that may have `?` and like tiles. `size` shapes a flat list.
    pub fn read(text: &str, size: Option<Size>) -> Result<Self, ReadError> {
        let written = |entry: Entry| match entry.goal().filter(|goal| goal.is_wide()) {
            Some(wide) => wide.clone(),
            None => Goal::Board(entry.board),
        };
        standard_goal(text).map_or_else(|| Reader::of_goal(size).only(text).map(written), Ok)
    }
}
