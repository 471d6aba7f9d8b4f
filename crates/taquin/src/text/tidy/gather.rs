//! Rows go in, and each board is handed on when it ends.

use std::mem::take;

use super::block::{Block, SURE_LIST, Seam};
use super::ledger::Ledger;
use super::rows::{self, counts_up, filled, is_doubtful, width};
use super::table::{self, Form};
use super::{packed, preface};
use crate::board::Size;
use crate::text::goals::Role;
use crate::text::notice::Guess;
use crate::text::source::Fault;
use crate::text::tokens::{Row, Token};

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
pub struct Gatherer {
    pub block: Block,
    pub known: Ledger,
    run: Run,
    /// Since the last row.
    seam: Option<Seam>,
    /// Whether a pause has found the block unfinished, since the last row.
    is_waiting: bool,
}

impl Gatherer {
    pub fn seam(&mut self, seam: Seam) {
        self.seam = self.seam.max(Some(seam));
        self.run = if seam == Seam::Gap { Run::Grids } else { self.run };
    }

    pub fn title(&mut self, role: Role) {
        self.end_member();
        self.known.out.role = Some(role);
    }

    /// Whether a plain line with a board of `size` is that board, whatever follows.
    pub fn is_ready_for(&self, size: Size, is_flat: bool) -> bool {
        let is_known = self.run == if is_flat { Run::Lists } else { Run::Grids };
        self.known.announced.is_none() && self.known.size.map_or(is_known, |given| given == size)
    }

    /// Rows parted by slashes or the like.
    pub fn grid(&mut self, rows: Vec<Row>) {
        self.begin_board(&rows[0]);
        self.block = Block { cols: rows[0].len(), rows, form: Form::Slashed, spacing: None };
        self.close();
    }

    /// A list inside another, whose end will end the board.
    pub fn member(&mut self, row: Row) {
        if self.block.form != Form::Nested {
            self.begin_board(&row);
        }
        self.push(row, Form::Nested);
    }

    /// A list that no other list holds: a board, or a row printed by itself.
    pub fn list(&mut self, row: Row) {
        let is_wrapped =
            self.known.source.line(row[0].at) < self.known.source.line(row[row.len() - 1].at);
        let is_first = || {
            self.block.rows.is_empty()
                || self.block.is_preface(&self.known)
                || self.block.is_whole(&self.known)
        };
        if is_wrapped && self.known.size.is_none() && is_first() {
            self.begin_board(&row);
            return self.known.answer(table::wrapped(row, &self.known.source));
        }
        // Among lists that are rows, even one that could be a board waits for the next.
        let is_among_rows = self.block.form == Form::Lists && self.seam != Some(Seam::Gap);
        let is_whole = !is_among_rows && !rows::may_be_row(&row);
        self.add(row, Form::Lists);
        self.seam = is_whole.then_some(Seam::Gap);
    }

    /// Whether text with a number in it has the fields of the rows right above, and so is one.
    pub fn has_room_for(&self, row: &Row) -> bool {
        let is_like = |last: &Row| last.len() == row.len() && self.block.cols > 1;
        self.seam.is_none()
            && self.block.rows.last().is_some_and(is_like)
            && row.iter().any(Token::is_tile)
    }

    pub fn row(&mut self, row: Row) {
        let cells = self.known.size.map_or(SURE_LIST, Size::cells);
        self.add(packed::spell_board(&row, cells, &self.known.source).unwrap_or(row), Form::Lines);
    }

    fn add(&mut self, row: Row, form: Form) {
        self.part_from_text(&row, form);
        let seam = take(&mut self.seam);
        if let Some(top) = seam.and_then(|_| self.block.pop_top_of_next(&row, &self.known)) {
            let form = self.block.form;
            self.close();
            self.push(top, form);
        }
        let Self { block, known, .. } = &*self;
        if block.ends_before(&row, known)
            || seam.is_some_and(|seam| block.ends_at(seam, &row, known))
        {
            self.close();
        }
        if self.known.size.is_some_and(|size| self.is_flat(&row, size)) {
            self.begin_board(&row);
            return self.answer_list(row, form);
        }
        self.push(row, form);
        let block = &mut self.block;
        block.spacing =
            if block.rows.len() <= 1 { Some(Seam::Gap) } else { block.spacing.min(seam) };
        if block.is_complete(&self.known) {
            self.close();
        }
    }

    /// Letters that are no row with their neighbour are text, and part boards as text does.
    fn part_from_text(&mut self, row: &Row, form: Form) {
        let Self { block, known, .. } = self;
        let is_cell = |row: &Row| packed::cells(row, &known.source).len() == 1;
        let is_in_column = block.cols == 1
            && is_cell(row)
            && (block.rows.len() > 1 || block.rows.iter().all(is_cell))
            && !(block.is_packed(known) && block.is_whole(known));
        let Some(last) = block.rows.last().filter(|_| !is_in_column) else { return };
        let is_text =
            |a: &Row, b| is_doubtful(a, &known.source) && !packed::are_alike(a, b, &known.source);
        let model = block.rows.iter().rfind(|row| row.len() >= block.cols).unwrap_or(last);
        let is_head = |row: &Row| width(row) == 1 || is_doubtful(row, &known.source);
        if is_text(last, row) && block.rows.iter().all(is_head) && !block.is_whole(known) {
            while let Some(text) = block.rows.pop_if(|row| is_doubtful(row, &known.source)) {
                known.skip(&text);
            }
        } else if form == Form::Lines && is_text(row, model) && !block.is_preface(known) {
            self.close();
        }
    }

    /// Whether `row` is too wide for a grid of `size`, even with an index.
    fn is_flat(&self, row: &Row, size: Size) -> bool {
        let is_size = rows::size_line(row, &self.known.source) == Some((size.rows(), size.cols()));
        let is_first = || self.block.rows.is_empty() || self.block.is_preface(&self.known);
        let is_long = row.len() >= size.cells() || width(row) > size.cols() + 1 && is_first();
        width(row) > size.cols() && is_long && !is_size && !table::is_over_an_index(row)
    }

    fn push(&mut self, row: Row, form: Form) {
        if self.block.is_list_with(&row, &self.known) {
            self.close_lists();
            self.run = Run::Lists;
        }
        match self.run {
            Run::Refused => return,
            Run::Lists if width(&row) >= 4 => return self.answer_list(row, form),
            _ => (self.run, self.is_waiting) = (Run::Grids, false),
        }
        let block = &mut self.block;
        block.cols = width(&row).max(if block.rows.is_empty() { 0 } else { block.cols });
        // A row of headings may stand above the rows, and a list may stand in a column.
        if block.rows.len() > Size::MAX_SIDE.pow(if block.cols == 1 { 2 } else { 1 }) {
            let cause = format!("more than {} rows: each side must be 1 to {0}", Size::MAX_SIDE);
            return self.refuse_and_skip(Fault(row[0].at, cause.into()));
        }
        block.rows.push(row);
        block.form = form;
        if block.cols > 1 && form < Form::Slashed {
            self.take_heads(1, false);
        }
    }

    /// Ends what came before a board that begins with `row`, or takes it as that board's head.
    fn begin_board(&mut self, row: &Row) {
        if self.block.is_preface(&self.known) {
            self.block.rows.push(row.clone());
            self.take_heads(2, true);
            self.block.rows.pop();
        } else if let [top] = &self.block.rows[..]
            && table::is_over_an_index(top)
        {
            self.known.note(top[0].at, Guess::Heading);
            self.block.rows.clear();
        }
        self.close();
    }

    /// A column is not known to be one until it `has_ended`.
    fn take_heads(&mut self, least_cols: usize, has_ended: bool) {
        while let [top, below @ ..] = &self.block.rows[..]
            && width(top) <= 2
            && !self.known.takes_as_like_tiles(top)
            && let Some(cols) = below.iter().map(|row| width(row).max(least_cols)).max()
            && (cols > 1 || has_ended)
            && let Some(head) = preface::head(top, below, cols, &self.known.source)
        {
            self.known.take_head(head, &self.block.rows.remove(0));
            self.block.cols = cols;
        }
    }

    /// No more is coming for now, so a gap ends the board.
    pub fn pause(&mut self) {
        if self.seam == Some(Seam::Gap) && !self.block.rows.is_empty() && !self.is_waiting {
            self.is_waiting =
                self.block.is_preface(&self.known) || self.block.is_unfinished(&self.known);
            if !self.is_waiting {
                self.close();
            }
        }
    }

    /// At a title, a key or the end of a call. A single list there is flat, and a preface stays.
    pub fn end_member(&mut self) {
        if self.block.form == Form::Nested && self.block.rows.len() == 1 {
            self.block.form = Form::Lists;
        } else if self.block.is_preface(&self.known) {
            return;
        }
        self.close();
    }

    pub fn close(&mut self) {
        if self.block.form < Form::Slashed {
            self.take_heads(1, true);
        }
        self.run = Run::Grids;
        let Self { block, known, .. } = self;
        let Some(top) = block.rows.first() else { return };
        if block.holds_lists(known) {
            return self.close_lists();
        } else if block.is_text(known) {
            return take(&mut block.rows).iter().for_each(|row| known.skip(row));
        }
        let (count, is_loose) = (block.rows.len(), block.form < Form::Slashed);
        let size =
            block.expected(known).or(known.size_of_list(top).filter(|_| count == 1 && is_loose));
        let may_be_stack = is_loose && count > 3 && (block.cols > 1 || block.is_packed(known));
        let rows = take(&mut block.rows);
        let spare = may_be_stack.then(|| rows.clone());
        let reading = table::read(rows, block.form, size, &known.source);
        match spare
            .filter(|_| reading.is_err())
            .and_then(|rows| table::stack(&rows, size, &known.source))
        {
            Some(boards) => boards.into_iter().for_each(|board| known.answer(board)),
            None => known.answer(reading),
        }
    }

    /// Each held row is a flat list, but for a heading.
    fn close_lists(&mut self) {
        let Block { form, cols, .. } = self.block;
        for (index, row) in take(&mut self.block.rows).into_iter().enumerate() {
            let may_head = index == 0 && form == Form::Lines && counts_up(filled(&row));
            if may_head && (width(&row) < cols || is_doubtful(&row, &self.known.source)) {
                self.known.note(row[0].at, Guess::Heading);
                continue;
            } else if may_head
                && row[0].number() == Some(0)
                && self
                    .known
                    .source
                    .text(row[0].at, row[1].at - row[0].at)
                    .contains([',', ';', '\t'])
            {
                self.known.note(row[0].at, Guess::NoHeading);
            }
            self.answer_list(row, form);
        }
    }

    fn answer_list(&mut self, row: Row, form: Form) {
        let size = self.known.size_of_list(&row);
        self.known.answer(table::read(vec![row], form.min(Form::Lists), size, &self.known.source));
    }

    /// For a fault among brackets. Rows that had ended before them are another board.
    pub fn refuse(&mut self, fault: Fault) {
        if self.block.form == Form::Lines
            || self.block.form == Form::Lists && self.seam == Some(Seam::Gap)
        {
            self.end_member();
        }
        self.block.rows.clear();
        self.known.answer(Err(fault));
    }

    /// Drops the held rows, and those that follow up to the next gap.
    pub fn refuse_and_skip(&mut self, fault: Fault) {
        self.block.rows.clear();
        self.refuse(fault);
        self.run = Run::Refused;
    }
}
