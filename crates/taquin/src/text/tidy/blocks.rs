//! Which rows make one board. A board has each tile once, so it ends where tiles come again, where
//! rows stop fitting, or where a size that was announced says so.

use std::mem::take;

use super::packed;
use super::preface::{self, Head, Preface};
use super::rows::{self, counts_up, filled, is_doubtful, shared, width};
use super::table::{self, Form};
use crate::board::Size;
use crate::text::entry::Entry;
use crate::text::error::{Cause, ReadError, quoted};
use crate::text::goals::{Pairs, Role};
use crate::text::grammar::Reading;
use crate::text::notice::Guess;
use crate::text::source::{Fault, Source};
use crate::text::tokens::{Row, Token};

/// One repeated tile is a slip; two are the start of another board.
const REPEATS_OF_ANOTHER_BOARD: usize = 2;
/// A shorter list that is a board by itself is as likely the top of a grid.
const SURE_LIST: usize = 9;

/// What stands between two rows. It may end a board, or only space it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seam {
    /// A comment, or a line of a frame.
    Rule,
    /// An empty line, or text.
    Gap,
}

/// What the rows since the last gap have shown of the next.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Run {
    #[default]
    Grids,
    Lists,
    /// The rest of a board that was refused.
    Refused,
}

#[derive(Clone, Debug, Default)]
pub struct Blocks {
    /// From the caller: it holds for every board.
    pub size: Option<Size>,
    /// From a size line, with the boards before it. It holds for the next, and for flat lists that fit.
    pub announced: Option<(Size, usize)>,
    pub source: Source,
    pub out: Pairs,
    /// How many there have been, good and bad.
    pub boards: usize,
    /// A `#` among the rows that may be no comment.
    pub wall: Option<usize>,
    pub rows: Vec<Row>,
    form: Form,
    /// Of the widest row.
    cols: usize,
    /// The least that stands between any two rows.
    spacing: Option<Seam>,
    run: Run,
    seam: Option<Seam>,
    /// The latest number above a board, and one above that.
    prefaces: [Option<Preface>; 2],
}

impl Blocks {
    pub fn note(&mut self, at: usize, guess: Guess) {
        self.out.note(self.source.line(at), guess);
    }

    pub fn seam(&mut self, seam: Seam) {
        self.seam = self.seam.max(Some(seam));
        self.run = if seam == Seam::Gap { Run::Grids } else { self.run };
    }

    pub fn title(&mut self, role: Role) {
        if !self.is_preface() {
            self.close();
        }
        self.out.role = Some(role);
    }

    /// Whether a plain line with a board of `size` is that board, whatever follows.
    pub fn is_ready_for(&self, size: Size, is_flat: bool) -> bool {
        let is_known = !is_flat || self.run == Run::Lists;
        self.announced.is_none() && self.size.map_or(is_known, |given| given == size)
    }

    /// Rows parted by slashes or the like.
    pub fn grid(&mut self, rows: Vec<Row>) {
        self.begin_board(&rows[0]);
        (self.cols, self.rows, self.form) = (rows[0].len(), rows, Form::Slashed);
        self.close();
    }

    /// A list inside another, whose end will end the board.
    pub fn member(&mut self, row: Row) {
        if self.form != Form::Nested {
            self.begin_board(&row);
        }
        self.push(row, Form::Nested);
    }

    /// A list that no other list holds: a board, or a row printed by itself.
    pub fn list(&mut self, row: Row) {
        let is_wrapped = self.source.line(row[0].at) < self.source.line(row[row.len() - 1].at);
        if is_wrapped && self.size.is_none() {
            self.begin_board(&row);
            return self.answer(table::wrapped(row, &self.source));
        }
        let is_whole = !rows::may_be_row(&row);
        self.add(row, Form::Lists);
        self.seam = is_whole.then_some(Seam::Gap);
    }

    pub fn row(&mut self, mut row: Row) {
        if width(&row) == 1 {
            let cells = packed::cells(&row, &self.source);
            let is_sized = cells.len() == self.size.map_or(SURE_LIST, Size::cells).max(4);
            let is_long = cells.len() > SURE_LIST + 1 || cells.len() == SURE_LIST - 1;
            let is_number = rows::lone_number(&row).is_some();
            if is_sized && is_number || (is_sized || is_long) && packed::is_nearly_a_board(&cells) {
                row = cells;
            }
        }
        self.add(row, Form::Lines);
    }

    fn add(&mut self, row: Row, form: Form) {
        // Letters that are no row with their neighbour are text, and part boards as text does.
        let is_in_column =
            self.rows.len() > 1 && self.cols == 1 && packed::cells(&row, &self.source).len() == 1;
        if let Some(last) = self.rows.last().filter(|_| !is_in_column) {
            let is_text =
                |a: &Row, b| is_doubtful(a, &self.source) && !packed::are_alike(a, b, &self.source);
            if is_text(last, &row)
                && self.rows.iter().all(|row| width(row) == 1 || is_doubtful(row, &self.source))
                && !self.is_whole(&self.rows)
            {
                while let Some(text) = self.rows.pop_if(|row| is_doubtful(row, &self.source)) {
                    self.skip(&text);
                }
            } else if form == Form::Lines && is_text(&row, last) && !self.is_preface() {
                self.close();
            }
        }

        let seam = take(&mut self.seam);
        let is_cut_short =
            self.cols > 2 && rows::lone_number(&row).is_some() && self.expected().is_some();
        if is_cut_short || seam.is_some_and(|seam| self.ends_at(seam, &row)) {
            self.close();
        }

        let (cells, sides) = (width(&row), rows::size_line(&row, &self.source));
        let is_flat = |size: &Size| {
            let is_head =
                sides == Some((size.rows(), size.cols())) || table::is_over_an_index(&row);
            let is_too_wide =
                cells > size.cols() + 1 && (self.rows.is_empty() || self.is_preface());
            !is_head && (is_too_wide || cells > size.cols() && row.len() >= size.cells())
        };
        if self.size.filter(is_flat).is_some() {
            self.begin_board(&row);
            return self.answer_list(row, form);
        }
        self.push(row, form);
        self.spacing = if self.rows.len() <= 1 { Some(Seam::Gap) } else { self.spacing.min(seam) };
        if self.is_complete() {
            self.close();
        }
    }

    /// Only the top of a square, or rows that are all spaced out, go on across a gap.
    fn ends_at(&self, seam: Seam, row: &Row) -> bool {
        let Some(top) = self.rows.first().filter(|_| !self.is_preface()) else { return false };
        let height =
            self.expected().map_or(self.cols, Size::rows) + usize::from(may_head_frame(top));
        let is_usual = self.spacing >= Some(seam);
        let is_open = seam == Seam::Rule || is_usual || self.rows.len() < height;
        if !is_open || self.cols.abs_diff(width(row)).min(top.len().abs_diff(row.len())) > 1 {
            return seam == Seam::Gap || self.is_whole(&self.rows);
        }
        let is_first = self.rows.len() == 1;
        let may_head = counts_up(filled(top)) || width(top) < self.cols;
        let has_heading = may_head && (is_first || !self.is_whole(&self.rows));
        let repeats = shared(row, self.rows[usize::from(has_heading)..].iter().flatten());
        let is_another = repeats >= REPEATS_OF_ANOTHER_BOARD;
        // After a whole board and a seam unlike its own, less is enough.
        let is_new = if is_usual {
            is_first && self.cols < 4
        } else {
            repeats > 0 || row.len() == 1 && self.cols > 1
        };
        is_another && seam == Seam::Gap || (is_another || is_new) && self.is_whole(&self.rows)
    }

    /// No more is coming for now: a gap ends the board, unless it is plainly the top of one.
    pub fn pause(&mut self) {
        if self.seam != Some(Seam::Gap) || self.rows.is_empty() || self.is_preface() {
            return;
        }
        let is_top = self.rows.len() < self.expected().map_or(self.cols, Size::rows)
            && (rows::may_be_row(&self.rows[0]) || self.expected().is_some())
            && shared(&self.rows.concat(), []) == 0;
        if !is_top
            || (self.spacing < Some(Seam::Gap) || self.rows.len() == 1) && self.is_whole(&self.rows)
        {
            self.close();
        }
    }

    pub fn is_whole(&self, rows: &[Row]) -> bool {
        table::read(rows.to_vec(), self.form, self.expected(), &self.source).is_ok()
    }

    /// Whether the rows so far can only say something about a board that follows.
    fn is_preface(&self) -> bool {
        let is_number =
            |row: &Row| rows::lone_number(row).is_some() && rows::first(row).len < SURE_LIST - 1;
        let is_small = |row: &Row| rows::first(row).len < 4;
        match &self.rows[..] {
            [row] if is_number(row) && is_small(row) && self.size.is_none() => true,
            [row] if rows::size_line(row, &self.source).is_some() => !self.is_whole(&self.rows),
            rows @ ([_] | [_, _]) => rows.iter().all(is_number) && !self.is_whole(rows),
            _ => false,
        }
    }

    /// Ends what came before a board that begins with `row`, or takes it as that board's head.
    pub fn begin_board(&mut self, row: &Row) {
        if self.is_preface() {
            self.rows.push(row.clone());
            self.take_heads(2, true);
            self.rows.pop();
        } else if let [top] = &self.rows[..]
            && table::is_over_an_index(top)
        {
            self.note(top[0].at, Guess::Heading);
            self.rows.clear();
        }
        self.close();
    }

    /// A column is not known to be one until it `has_ended`.
    fn take_heads(&mut self, least_cols: usize, has_ended: bool) {
        while let [top, below @ ..] = &self.rows[..]
            && width(top) <= 2
            && let Some(cols) = below.iter().map(|row| width(row).max(least_cols)).max()
            && (cols > 1 || has_ended)
            && let Some(head) = preface::head(top, below, cols, &self.source)
        {
            let top = self.rows.remove(0);
            self.cols = cols;
            match head {
                Head::Size(size) => {
                    self.announced = Some((size, self.boards));
                    if size.rows() == 1 {
                        self.note(top[0].at, Guess::Heading);
                    }
                }
                Head::Text => self.skip(&top),
                Head::Number => self.add_preface(&top),
            }
        }
    }

    fn add_preface(&mut self, row: &Row) {
        if self.prefaces[0].as_ref().is_some_and(|outer| !outer.has_met(self.boards)) {
            self.end_preface(1);
            self.prefaces.swap(0, 1);
        }
        self.end_preface(0);
        let before = [self.boards, self.out.puzzles];
        self.prefaces[0] = Some(Preface::new(rows::first(row), before, &self.source));
    }

    fn end_preface(&mut self, slot: usize) {
        let after = [self.boards, self.out.puzzles];
        match self.prefaces[slot].take().and_then(|preface| preface.mismatch(after)) {
            Some(error) if slot == 0 => self.out.refuse(error),
            Some(error) => self.out.note(error.line(), Guess::Tiles("a number".to_owned())),
            None => {}
        }
    }

    fn push(&mut self, row: Row, form: Form) {
        let is_list = |last: &Row| {
            let may_head = self.rows.len() == 1 && form == Form::Lines && counts_up(filled(last));
            let is_sure = || row.len() >= SURE_LIST || self.rows.len() <= 2 && self.is_list(last);
            !may_head && rows::are_two_lists(last, &row) && is_sure()
        };
        if self.rows.last().is_some_and(is_list) {
            self.close_lists();
            self.run = Run::Lists;
        }
        match self.run {
            Run::Refused => return,
            Run::Lists if width(&row) >= 4 => return self.answer_list(row, form),
            _ => self.run = Run::Grids,
        }
        self.cols = if self.rows.is_empty() { width(&row) } else { self.cols.max(width(&row)) };
        // A row of headings may stand above the rows, and a list may stand in a column.
        if self.rows.len() > Size::MAX_SIDE.pow(if self.cols == 1 { 2 } else { 1 }) {
            let cause = format!("more than {} rows: each side must be 1 to {0}", Size::MAX_SIDE);
            return self.refuse_and_skip(Fault(row[0].at, cause.into()));
        }
        self.rows.push(row);
        self.form = form;
        if self.cols > 1 && form < Form::Slashed {
            self.take_heads(1, false);
        }
    }

    /// The size of the held rows' board, if the caller, a size line or a side gave it.
    fn expected(&self) -> Option<Size> {
        let side = self.prefaces[0].as_ref().map(|preface| preface.number);
        let side = side.filter(|&side| side == self.cols && side > 1 && self.form < Form::Slashed);
        // A size line may have the width first.
        let is_turned =
            |size: &Size| size.rows() == self.cols && self.cols > 1 && !self.has_index();
        let announced = self.announced.filter(|it| it.1 == self.boards).map(|it| it.0);
        let turned = announced.filter(is_turned).map(|size| Size::of(size.cols(), size.rows()));
        self.size.or(turned).or(announced).or_else(|| Size::new(side?, side?).ok())
    }

    fn has_index(&self) -> bool {
        self.rows.first().is_some_and(|top| width(top) < self.cols && counts_up(filled(top)))
    }

    fn is_counted(&self) -> bool {
        let has_blank = || self.rows.iter().flatten().any(Token::is_blank);
        self.cols > 1
            && self.prefaces[0].as_ref().is_some_and(|count| count.number > 1 || has_blank())
    }

    fn is_complete(&self) -> bool {
        let (count, Some(top)) = (self.rows.len(), self.rows.first()) else { return false };
        let height = match self.expected() {
            Some(size) if self.cols >= size.cells() => 1,
            Some(size) if self.cols > 1 || size.cols() == 1 => size.rows(),
            // Counted boards may stand one under another, and are then squares.
            None if self.is_counted()
                && !self.has_index()
                && rows::highest(&self.rows) <= self.cols.pow(2) =>
            {
                self.cols
            }
            _ => return false,
        };
        let sides = self.size.map(|size| (size.rows(), size.cols()));
        let may_head = may_head_frame(top)
            || sides.is_some() && rows::size_line(top, &self.source) == sides
            || width(top) == 1 && self.cols > 1;
        let has_letters = || {
            self.rows[1..].iter().flatten().any(|cell| cell.place().is_some() && !cell.is_blank())
        };
        let is_board =
            || self.is_whole(&self.rows) && (!is_doubtful(top, &self.source) || has_letters());
        count > height || count == height && (!may_head || is_board())
    }

    pub fn close(&mut self) {
        if self.form < Form::Slashed {
            self.take_heads(1, true);
        }
        self.run = Run::Grids;
        let (count, Some(top)) = (self.rows.len(), self.rows.first()) else { return };
        let is_pair = count == 2
            && width(top) == width(&self.rows[1])
            && rows::are_two_lists(top, &self.rows[1]);
        let has_list =
            || self.rows.iter().any(|row| (is_pair || row.len() >= SURE_LIST) && self.is_list(row));
        if count > 1
            && self.form < Form::Slashed
            && has_list()
            && rows::highest(&self.rows) <= self.cols
        {
            return self.close_lists();
        }
        let is_stray =
            count == 1 && self.cols == 1 && rows::first(top).is_blank() && self.boards > 0;
        let is_text = self.rows.iter().all(|row| is_doubtful(row, &self.source))
            && !self.is_whole(&self.rows);
        if self.form == Form::Lines && (is_text || is_stray && self.size.is_none()) {
            return take(&mut self.rows).iter().for_each(|row| self.skip(row));
        }
        let listed = self.size_of_list(top).filter(|_| count == 1 && self.form < Form::Slashed);
        let (size, rows) = (self.expected().or(listed), take(&mut self.rows));
        let spare = (count > 3 && self.cols > 1 && self.form < Form::Slashed).then(|| rows.clone());
        let reading = table::read(rows, self.form, size, &self.source);

        match spare
            .filter(|_| reading.is_err())
            .and_then(|rows| table::stack(&rows, size, &self.source))
        {
            Some(boards) => boards.into_iter().for_each(|board| self.answer(board)),
            None => self.answer(reading),
        }
    }

    /// Under a key or in a call, a single list is flat.
    pub fn close_as_list(&mut self) {
        if self.form != Form::Nested && self.is_preface() {
            return;
        }
        self.form =
            if self.rows.len() == 1 && self.form == Form::Nested { Form::Lists } else { self.form };
        self.close();
    }

    fn is_list(&self, row: &Row) -> bool {
        table::read(vec![row.clone()], Form::Lists, self.size, &self.source).is_ok()
    }

    /// Each held row is a flat list, but for a heading.
    fn close_lists(&mut self) {
        for (index, row) in take(&mut self.rows).into_iter().enumerate() {
            let may_head = index == 0 && self.form == Form::Lines && counts_up(filled(&row));
            if may_head && (width(&row) < self.cols || is_doubtful(&row, &self.source)) {
                self.note(row[0].at, Guess::Heading);
                continue;
            } else if may_head && matches!(self.source.text(row[0].at, 2), "0," | "0;" | "0\t") {
                self.note(row[0].at, Guess::NoHeading);
            }
            self.answer_list(row, self.form);
        }
    }

    fn size_of_list(&self, row: &Row) -> Option<Size> {
        self.size.or(self.announced.map(|it| it.0).filter(|size| size.cells() == row.len()))
    }

    fn answer_list(&mut self, row: Row, form: Form) {
        let size = self.size_of_list(&row);
        self.answer(table::read(vec![row], form.min(Form::Lists), size, &self.source));
    }

    fn skip(&mut self, row: &Row) {
        let (at, last) = (row[0].at, row[row.len() - 1]);
        self.note(at, Guess::Text(quoted(self.source.text(at, last.at + last.len - at))));
    }

    /// Drops the held rows for an error.
    pub fn refuse(&mut self, fault: Fault) {
        self.rows.clear();
        self.answer(Err(fault));
    }

    /// Also drops the rows that follow, up to the next gap.
    pub fn refuse_and_skip(&mut self, fault: Fault) {
        self.refuse(fault);
        self.run = Run::Refused;
    }

    fn answer(&mut self, reading: Reading) {
        let wall = self.wall.take().filter(|&wall| wall >= self.source.start());
        let found = match (reading, wall) {
            (Ok((entry, guesses)), _) => {
                guesses.into_iter().for_each(|guess| self.out.note(entry.line, guess));
                Ok(entry)
            }
            (Err(Fault(_, Cause::Ragged { .. } | Cause::Other(_))), Some(wall)) => {
                Err(Fault(wall, Cause::Wall))
            }
            (Err(fault), _) => Err(fault),
        };
        self.accept(found.map_err(|fault| self.source.locate(fault)));
    }

    pub fn accept(&mut self, found: Result<Entry, ReadError>) {
        let size = found.as_ref().ok().map(|entry| entry.board.size());
        self.prefaces.iter_mut().flatten().for_each(|preface| preface.meet(self.boards, size));
        self.boards += 1;
        self.out.add(found);
    }

    pub fn finish(&mut self) {
        self.close();
        (0..2).for_each(|slot| self.end_preface(slot));
        self.out.finish();
    }
}

/// Programs count columns from 0 or from A, while many a board begins with `1 2 3`.
fn may_head_frame(top: &Row) -> bool {
    counts_up(filled(top)) && rows::first(top).number() != Some(1)
}
