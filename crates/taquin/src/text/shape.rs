//! Step three: which rows make one board. A board is handed on as soon as it is known to be whole.

use super::grid;
use super::line::Row;
use super::numbering::{self, Numbered};
use super::source::{Fault, Source};
use super::tokens::Value;
use super::{Entry, ReadError};
use crate::Size;

/// What ended some rows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ending {
    /// An empty line or a title. It does not end a board that is known to be unfinished.
    Gap,
    /// Brackets or slashes, which make even one row a grid.
    Shaped,
    /// The end of the input, or the start of another board.
    Final,
}

/// A line with one number: the side of the next board, or how many boards follow.
#[derive(Clone, Debug)]
struct Announcement {
    number: usize,
    boards: usize,
    was_side: bool,
    mismatch: ReadError,
}

#[derive(Clone, Debug, Default)]
enum Mode {
    #[default]
    Grids,
    /// Each row is a board, as two rows with the same tiles have shown.
    Lists,
    /// The rest of a refused board.
    Skipping,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Shaper {
    /// From the caller: it holds for every board.
    size: Option<Size>,
    mode: Mode,
    rows: Vec<Row>,
    announcement: Option<Announcement>,
    /// Whether a comment or a rule stands after the last row.
    after_decoration: bool,
    /// Whether a gap stands after rows that are only the top of a grid.
    after_gap: bool,
    answers: usize,
    pub ready: Vec<Result<Entry, ReadError>>,
    pub notices: Vec<String>,
    noticed: Vec<&'static str>,
}

impl Shaper {
    pub fn new(size: Option<Size>) -> Self {
        Self { size, ..Self::default() }
    }

    pub fn first_offset(&self) -> Option<usize> {
        Some(self.rows.first()?[0].at)
    }

    pub fn held_rows(&self) -> usize {
        self.rows.len()
    }

    /// How many boards and errors there have been.
    pub fn answers(&self) -> usize {
        self.answers
    }

    /// Each notice is given once.
    pub fn notice(&mut self, notice: &'static str) {
        if !self.noticed.contains(&notice) {
            self.noticed.push(notice);
            self.notices.push(notice.to_owned());
        }
    }

    pub fn decoration(&mut self) {
        self.after_decoration = true;
    }

    /// Drops the held rows for an error.
    pub fn refuse(&mut self, fault: Fault, source: &Source) {
        self.rows.clear();
        self.answer(Err(fault), source);
    }

    /// Also drops the rows that follow, up to the next gap.
    pub fn refuse_and_skip(&mut self, fault: Fault, source: &Source) {
        self.refuse(fault, source);
        self.mode = Mode::Skipping;
    }

    /// A whole board.
    pub fn grid(&mut self, rows: Vec<Row>, source: &Source) {
        self.take_announcements(source);
        self.end(Ending::Final, source);
        self.rows = rows;
        self.end(Ending::Shaped, source);
    }

    /// A list that no other list holds: a board, unless it may be a row printed by itself.
    pub fn list(&mut self, row: Row, source: &Source) {
        if grid::filled(&row) > 1 {
            self.take_announcements(source);
        }
        let lines = grid::by_line(&row, source);
        if self.rows.is_empty() && lines.len() > 1 && self.size.is_none() {
            let answer = grid::read_wrapped(row, lines, source);
            return self.answer(answer, source);
        }
        let is_whole = self.rows.is_empty() && !grid::may_be_row(&row);
        self.row(row, source);
        if is_whole {
            self.end(Ending::Gap, source);
        }
    }

    /// A list inside another, whose end will end the board.
    pub fn nested_row(&mut self, row: Row, is_first: bool, source: &Source) {
        self.end_unless_continued(None, source);
        if is_first {
            self.take_announcements(source);
        }
        self.push(row, source);
    }

    /// A line of cells.
    pub fn row(&mut self, mut row: Row, source: &Source) {
        grid::spell_out(&mut row, self.size, source);
        self.end_unless_continued(Some(&row), source);
        let width = grid::filled(&row);
        if std::mem::take(&mut self.after_decoration) && self.is_followed_by_another(&row, source) {
            self.end(Ending::Final, source);
        }
        if width > 1 {
            self.take_announcements(source);
        } else if self.known_size().is_some_and(|size| size.cols() > 2) && grid::is_number(&row) {
            // The board was cut short, and this line announces the next.
            self.end(Ending::Final, source);
        }
        if let Some(size) = self.size
            && width > size.cols().max(2).min(size.cells() - 1)
            && (size.cols() > 1 || width > 1)
            && !(self.rows.is_empty()
                && grid::size_line(&row, source) == Some((size.rows(), size.cols())))
            && (self.rows.is_empty()
                || width + 1 >= size.cells()
                || self.is_size_line_alone(source))
        {
            if self.is_size_line_alone(source) {
                self.rows.clear();
            }
            self.end(Ending::Final, source);
            let answer = grid::read_flat(row, self.size, source);
            return self.answer(answer, source);
        }
        self.push(row, source);
        if self.is_complete(source) {
            self.end(Ending::Final, source);
        }
    }

    fn push(&mut self, row: Row, source: &Source) {
        match self.mode {
            Mode::Skipping => return,
            Mode::Lists if grid::filled(&row) < 4 => self.mode = Mode::Grids,
            Mode::Lists => {}
            Mode::Grids => {
                let is_list = |last: &mut Row| grid::share_tiles(last, &row);
                if (self.rows.len() == 1 || row.len() >= 9)
                    && let Some(last) = self.rows.pop_if(is_list)
                {
                    self.end(Ending::Final, source);
                    self.answer(grid::read_flat(last, self.size, source), source);
                    self.mode = Mode::Lists;
                }
            }
        }
        if matches!(self.mode, Mode::Lists) {
            return self.answer(grid::read_flat(row, self.size, source), source);
        }
        // A size line and a row of headings may stand above the rows.
        if self.rows.len() > Size::MAX_SIDE + 1 {
            let cause = format!("more than {} rows: each side must be 1 to {0}", Size::MAX_SIDE);
            return self.refuse_and_skip(Fault::new(row[0].at, cause), source);
        }
        self.rows.push(row);
    }

    /// Only a row that fits carries the top of a grid on across a gap.
    fn end_unless_continued(&mut self, row: Option<&Row>, source: &Source) {
        if std::mem::take(&mut self.after_gap)
            && !row.is_some_and(|row| grid::continues(&self.rows, row))
        {
            self.end(Ending::Final, source);
        }
    }

    fn is_followed_by_another(&self, row: &Row, source: &Source) -> bool {
        let cells = self.rows.iter().flatten().count() as u32;
        self.rows.len() > 1
            && row
                .iter()
                .any(|cell| matches!(cell.value, Value::Number(tile) if (1..cells).contains(&tile)))
            && grid::read(self.rows.clone(), None, source).is_ok()
    }

    fn is_size_line_alone(&self, source: &Source) -> bool {
        matches!(&self.rows[..], [row] if grid::size_line(row, source).is_some())
    }

    /// Lone numbers above a wider row are no part of its board.
    fn take_announcements(&mut self, source: &Source) {
        let is_alone = |row: &Row| grid::is_number(row);
        let may_be_first_row = |rows: &[Row]| source.column(rows[0][0].at) > 0 && rows[0].len() > 1;
        if !(1..=2).contains(&self.rows.len())
            || !self.rows.iter().all(is_alone)
            || may_be_first_row(&self.rows)
        {
            return;
        }
        let row = self.rows.pop().expect("there is a row");
        self.rows.clear();
        self.close_announcement();
        if let Some(&super::line::Cell { value: Value::Number(number), at, .. }) =
            grid::first_filled(&row)
        {
            let limit = if number as usize > Size::MAX_SIDE {
                ", and each side must be 1 to 256"
            } else {
                ""
            };
            let cause = format!(
                "{number} is neither the side of the next board nor the number of boards that follow{limit}"
            );
            let mismatch = source.locate(Fault::new(at, cause));
            self.announcement = Some(Announcement {
                number: number as usize,
                boards: 0,
                was_side: false,
                mismatch,
            });
        }
    }

    fn close_announcement(&mut self) {
        if let Some(Announcement { number, boards, was_side: false, mismatch }) =
            self.announcement.take()
            && number != boards
        {
            self.answers += 1;
            self.ready.push(Err(mismatch));
        }
    }

    /// The size of the held rows' board, if the caller or an announcement gave it.
    fn known_size(&self) -> Option<Size> {
        let width = self.rows.iter().map(grid::filled).max()?;
        let side = self.announcement.as_ref().map(|announcement| announcement.number);
        let side = side.filter(|&side| side == width || side == width + 1 && self.rows.len() == 1);
        self.size.filter(|_| width > 1).or_else(|| Size::new(side?, side?).ok())
    }

    fn is_complete(&mut self, source: &Source) -> bool {
        if let [first, body @ ..] = &self.rows[..]
            && let Some(size) = grid::size_line(first, source)
            && grid::is_body_of(size, body, source)
        {
            self.rows.remove(0);
            return true;
        }
        let headings = usize::from(grid::has_headings(&self.rows));
        if let Some(size) = self.size {
            let may_be_size_line = self.rows.first().is_some_and(|row| {
                grid::size_line(row, source) == Some((size.rows(), size.cols()))
            });
            let is_lone_number = size.cols() > 1 && self.rows.iter().all(grid::is_number);
            return self.rows.len() >= size.rows() + headings
                && !is_lone_number
                && (!may_be_size_line
                    || self.rows.len() > size.rows()
                    || grid::read(self.rows.clone(), self.size, source).is_ok());
        }
        let width = self.rows.iter().map(grid::filled).max().unwrap_or(0);
        self.announcement.is_some()
            && width > 1
            && self.rows.len() == width
            && headings == 0
            && (self.known_size().is_some() || grid::highest(&self.rows) <= width * width)
            || self.known_size().is_some_and(|size| self.rows.len() == size.rows() && headings == 0)
    }

    pub fn end(&mut self, ending: Ending, source: &Source) {
        (self.mode, self.after_gap) = (Mode::Grids, false);
        let Some(first) = self.rows.first() else { return };
        let size_line = grid::size_line(first, source);
        if ending == Ending::Gap {
            let is_heading =
                self.rows.len() == 1 && (grid::is_number(first) || size_line.is_some());
            let is_sized = size_line.is_some_and(|(rows, cols)| {
                self.rows.len() <= rows
                    && cols > 2
                    && self.rows.get(1).is_some_and(|row| grid::filled(row) == cols)
            });
            let is_announced = self.size.is_none() && self.known_size().is_some();
            if is_heading && grid::read_flat(first.clone(), self.size, source).is_err()
                || is_sized
                || is_announced
            {
                return;
            } else if grid::is_unfinished(&self.rows, self.size, source) {
                self.after_gap = true;
                return;
            }
        }
        let size =
            if ending == Ending::Shaped { self.size } else { self.known_size().or(self.size) };
        let mut rows = std::mem::take(&mut self.rows);
        if ending != Ending::Shaped && grid::are_lists(&rows, source) {
            return rows
                .into_iter()
                .for_each(|row| self.answer(grid::read_flat(row, self.size, source), source));
        }
        let answer = match rows.len() {
            1 if ending != Ending::Shaped && size == self.size => {
                grid::read_flat(rows.remove(0), size, source)
            }
            _ if ending == Ending::Shaped => grid::read(rows, size, source),
            _ => grid::read_below_size_line(rows, size, source),
        };
        self.answer(answer, source);
    }

    pub fn finish(&mut self, source: &Source) {
        self.end(Ending::Final, source);
        self.close_announcement();
    }

    fn answer(&mut self, answer: Result<Numbered, Fault>, source: &Source) {
        self.answers += 1;
        if let Some(announcement) = &mut self.announcement {
            announcement.boards += 1;
            let is_side = |numbered: &Numbered| numbered.board.size().rows() == announcement.number;
            // A bad board has had its error.
            announcement.was_side |=
                announcement.boards == 1 && answer.as_ref().map_or(true, is_side);
        }
        let entry = answer.map(|numbering::Numbered { board, first_label, at, notice }| {
            notice.into_iter().for_each(|notice| self.notice(notice));
            Entry { board, first_label, line: source.line(at) }
        });
        self.ready.push(entry.map_err(|fault| source.locate(fault)));
    }
}
