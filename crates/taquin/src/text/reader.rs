//! Reading boards from a stream of bytes.

use std::mem::take;
use std::str::FromStr;
use std::sync::Arc;

use super::decode::Decoder;
use super::draft::{Draft, Written, WrittenGoal};
use super::entry::Entry;
use super::error::{Notice, ReadError, Remedy};
use super::forms::cells::Cells;
use super::lines::{LONG_LINE_BYTES, Lines};
use super::page::SECOND_BOARD;
use super::records::Records;
use super::settings::{Columns, Goals, Settings};
use super::validate::{Validator, lone_goal};
use super::vocabulary::standard_goal;
use crate::puzzle::{Board, Goal, Size};

/// Reads boards as people and programs write them, from bytes that arrive in pieces.
///
/// It guesses nothing: text that could be two puzzles is an error, whose
/// [`remedy`](ReadError::remedy) settles it. A bad record is one error, and reading goes on. Memory
/// does not grow with the input. Give the settings before the first bytes.
///
/// ```
/// let mut reader = taquin::Reader::new(None);
/// let mut boards = reader.feed(b"[[1,2,3],[4,0,5]]\n1 2\n3 _");
/// boards.extend(reader.finish());
/// assert_eq!(boards[1].clone()?.board().to_string(), "1 2/3 0");
/// # Ok::<(), taquin::ReadError>(())
/// ```
#[derive(Debug)]
pub struct Reader {
    settings: Arc<Settings>,
    decoder: Decoder,
    lines: Lines,
    records: Records,
    validator: Validator,
}

impl Default for Reader {
    fn default() -> Self {
        Self::new(None)
    }
}

type Found = Vec<Result<Entry, ReadError>>;

impl Reader {
    /// `size` shapes flat lists; without it they must be square.
    pub fn new(size: Option<Size>) -> Self {
        Self::of(Settings { size, ..Settings::default() }, Validator::default())
    }

    fn of(settings: Settings, validator: Validator) -> Self {
        let settings = Arc::new(settings);
        Self {
            records: Records::new(settings.clone()),
            settings,
            decoder: Decoder::default(),
            lines: Lines::default(),
            validator,
        }
    }

    fn with(self, change: impl FnOnce(&mut Settings)) -> Self {
        let mut settings = Settings::clone(&self.settings);
        change(&mut settings);
        Self::of(settings, self.validator)
    }

    /// Says which label is the blank, such as `999`, `X` or `-1`.
    #[must_use]
    pub fn blank(self, label: &str) -> Self {
        self.with(|it| it.blank = Some(label.trim().to_owned()))
    }

    /// Sets what is done about goals in the input.
    #[must_use]
    pub fn goals(self, goals: Goals) -> Self {
        self.with(|it| it.goals = goals)
    }

    /// Chooses the columns of a table.
    #[must_use]
    pub fn columns(self, columns: Columns) -> Self {
        self.with(|it| it.columns = columns)
    }

    /// Gives each entry and error its [row](Entry::row), and each entry the moves in it.
    #[must_use]
    pub fn keep_rows(self) -> Self {
        self.with(|it| it.keeps_rows = true)
    }

    /// Gives every board this goal, in place of any in the input: a name such as `last`, or the
    /// text of a board, whose labels mean what each board's do. `next` is [`Goals::Next`]. It comes
    /// after [`blank`](Self::blank).
    ///
    /// ```
    /// let entry = taquin::Reader::new(None).toward("N O/O _")?.only("O N/O _")?;
    /// assert_eq!(entry.board().tiles(), [2, 1, 2, 0]);
    /// # Ok::<(), taquin::ReadError>(())
    /// ```
    pub fn toward(mut self, goal: impl AsRef<[u8]>) -> Result<Self, ReadError> {
        let text = Decoder::default().decode(goal.as_ref(), true);
        if text.trim().eq_ignore_ascii_case("next") {
            return Ok(self.goals(Goals::Next));
        }
        let goal = standard_goal(&text)
            .map_or_else(|| self.written_goal(&text), |it| Ok(WrittenGoal::Named(it.into())))?;
        let cells = if let WrittenGoal::Board(board) = &goal { board.0.len() } else { 0 };
        // A flat list gets its shape from each board, so any shape serves to check its tiles.
        let is_flat = matches!(&goal, WrittenGoal::Board(board) if board.0.sides().is_none());
        let rows = (1..=cells.isqrt()).rfind(|rows| is_flat && cells % rows == 0);
        let shape = rows.and_then(|rows| Size::new(rows, cells / rows).ok());
        let lone = lone_goal(&goal, shape, &self.settings)?;
        let is_wide = !lone.is_named() && (lone.is_wide() || lone.is_shaped());
        self.validator.asked = Some(goal);
        Ok(self.with(|it| (it.goals, it.wide_cells) = (Goals::Ignored, is_wide.then_some(cells))))
    }

    fn written_goal(&self, text: &str) -> Result<WrittenGoal, ReadError> {
        let mut reader = Self::of(
            Settings { blank: self.settings.blank.clone(), ..Settings::default() },
            Validator::default(),
        );
        reader.take(text, true);
        let pairing = &mut reader.records.page().pairing;
        if let Some(goal) = pairing.take_lone_goal() {
            return Ok(goal);
        }
        pairing.finish();
        match &pairing.ready[..] {
            [_, second, ..] => Err(ReadError::on_line(second.line, SECOND_BOARD)),
            _ => Ok(pairing.ready.swap_remove(0).into_goal()),
        }
    }

    /// The goal that [`toward`](Self::toward) gave, in its own labels. `size` shapes a flat list.
    pub fn goal(&self, size: Option<Size>) -> Result<Option<Goal>, ReadError> {
        self.validator.asked.as_ref().map(|goal| lone_goal(goal, size, &self.settings)).transpose()
    }

    /// Takes more input, and returns the puzzles that nothing after it can change.
    pub fn feed(&mut self, bytes: &[u8]) -> Found {
        let mut found = Found::new();
        for chunk in bytes.chunks(LONG_LINE_BYTES) {
            let text = self.decoder.decode(chunk, false);
            self.take(&text, false);
            self.validate(&mut found);
        }
        found
    }

    /// For when whoever writes the input is waiting for an answer. Returns the boards that are
    /// whole, although a goal might follow them; one that then does is an error. A board under a
    /// title such as `Start:` still waits.
    pub fn pause(&mut self) -> Found {
        let mut found = Found::new();
        self.records.pause();
        self.validate(&mut found);
        found
    }

    /// Ends the input, and returns the last puzzles. Input without any board is an error.
    pub fn finish(&mut self) -> Found {
        let text = self.decoder.decode(&[], true);
        self.finish_with(&text)
    }

    /// Takes all the input, which must hold exactly one board, with or without its goal.
    pub fn only(&mut self, text: &str) -> Result<Entry, ReadError> {
        let mut entries = self.finish_with(text.trim_start_matches('\u{feff}')).into_iter();
        let first =
            entries.next().unwrap_or_else(|| Err(ReadError::on_line(1, "the input has ended")))?;
        entries.next().transpose()?.map_or(Ok(first), |second| Err(second.as_second_board()))
    }

    /// Takes the cells of an array in reading order, each as its text, and its size unless it is
    /// flat. Only the blank and the numbering are worked out. An error's line and column count cells.
    pub fn cells(
        &mut self,
        size: impl Into<Option<Size>>,
        cells: &[impl AsRef<str>],
    ) -> Result<Entry, ReadError> {
        let size = size.into();
        if cells.is_empty() || size.is_some_and(|it| it.cells() != cells.len()) {
            return Err(ReadError::on_line(1, "these cells fill no board"));
        }
        let (cols, blank) = (size.map(|it| it.cols()), self.settings.blank.as_deref());
        let place = |at: usize| cols.map_or((1, at), |cols| (at / cols + 1, at % cols));
        let draft = Draft::new(Written::Cells(Cells::of_texts(cells, cols, blank, place)), 1);
        self.records.page().add(draft, Default::default());
        self.only("")
    }

    /// Whether the input was refused as a whole, so that there is no need to feed the rest.
    pub fn has_stopped(&self) -> bool {
        self.records.has_stopped()
    }

    /// What the user should hear about how the input was read, since the last call.
    pub fn drain_notices(&mut self) -> Vec<Notice> {
        // Until there is a board, skipped text may yet turn out to be the error.
        let pairing = &mut self.records.page().pairing;
        if pairing.puzzles == 0 { Vec::new() } else { take(&mut pairing.notices.untold) }
    }

    fn take(&mut self, text: &str, is_last: bool) {
        self.lines.feed(text, is_last, |line| self.records.read(line));
        if is_last || self.records.has_stopped() {
            self.records.end_text();
        }
    }

    fn finish_with(&mut self, text: &str) -> Found {
        let mut found = Found::new();
        self.take(text, true);
        self.records.page().pairing.finish();
        self.validate(&mut found);
        found
    }

    fn validate(&mut self, found: &mut Found) {
        let has_stopped = self.has_stopped();
        let pairing = &mut self.records.page().pairing;
        if has_stopped {
            pairing.finish();
        }
        found.extend(
            pairing
                .ready
                .drain(..)
                .map(|draft| self.validator.entry(draft, &self.settings, &mut pairing.notices)),
        );
    }
}

impl Entry {
    /// The error for this entry where only one is wanted.
    pub fn as_second_board(&self) -> ReadError {
        ReadError::on_line(self.line, SECOND_BOARD).with_remedy(Remedy::GoalNext)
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
    /// Reads `last`, `first`, `snail`, `rows`, `fringe`, or a board that may have `?`, like tiles, walls and several
    /// blanks. `size` shapes a flat list.
    pub fn read(text: &str, size: Option<Size>) -> Result<Self, ReadError> {
        let goal = Reader::new(None).toward(text)?.goal(size)?;
        goal.ok_or_else(|| {
            ReadError::on_line(1, "\"next\" is no goal, but says where the goals are")
        })
    }
}
