//! Lines with a word or a `#`, which are text unless they look like the rows around them.

use std::mem::take;

use super::{Paragraph, labels};
use crate::text::account::Remark;
use crate::text::forms::layout::Preface;
use crate::text::forms::row::Row;
use crate::text::forms::tokens::Kind;
use crate::text::pairing::{Pairing, Setting};

/// So many lines of one word wait to see whether they are rows.
const MOST_DOUBTFUL_LINES: usize = 36;

/// Whether a line with a word is as wide as a row, give or take a slip.
fn looks_like(line: &Row, row: &Row) -> bool {
    let length = line.source.span(line.filled()).len();
    match (line.filled().len(), row.filled()) {
        (_, [only]) if only.len > 1 => {
            length.abs_diff(only.len as usize) <= 1 + only.len as usize / 3
        }
        _ if line.cells.iter().filter(|it| it.kind == Kind::Word).count() > 1 => false,
        (1, [_]) => Preface::of(row).is_none(),
        (2, [_, _]) => row.parts.is_empty(),
        (1 | 2, [_, _] | [_, _, _]) => {
            row.separator.is_some() && !line.may_be_title() && !line.source.is_name(&line.cells[0])
        }
        _ => false,
    }
}

impl Paragraph {
    /// Takes a line that has one word or `#`, and at most one cell.
    pub fn push_doubtful(&mut self, row: Row, remark: Remark, pairing: &mut Pairing) {
        let is_near = self.doubtful.is_empty() && (self.gap.is_none() || self.is_spaced());
        let has_cell =
            |row: &Row| labels(row).iter().any(|it| it.is_cell() && it.place().is_none());
        let is_next_word = |(last, _): &(Row, Remark)| {
            row.cells.len() == 1
                && labels(last).len() == labels(&row).len()
                && (has_cell(last) || has_cell(&row))
        };
        // In a list with a cell on each line, its number may be the next cell.
        let is_in_list = |last: &Row| row.may_be_title() && last.cells.len() == 1;
        if is_near && self.rows.last().is_some_and(|it| looks_like(&row, it) || is_in_list(it))
            || self.doubtful.last().is_some_and(is_next_word)
        {
            return self.push(row, Setting::default(), pairing);
        } else if self.doubtful.len() == MOST_DOUBTFUL_LINES {
            self.close(pairing);
        }
        self.doubtful.push((row, remark));
    }

    /// Those just above a `row` that look like it are rows too.
    pub(super) fn settle_doubtful(&mut self, row: &Row, pairing: &mut Pairing) {
        let alike = self.doubtful.iter().rev().take_while(|it| looks_like(&it.0, row)).count();
        let words = self.doubtful.split_off(self.doubtful.len() - alike);
        self.take_doubtful_as_text(pairing);
        words.into_iter().for_each(|it| self.push(it.0, Setting::default(), pairing));
    }

    /// A word ends the record, but a comment may stand between its rows.
    pub(super) fn take_doubtful_as_text(&mut self, pairing: &mut Pairing) {
        if self.doubtful.iter().any(|it| !it.0.may_be_title()) {
            self.close(pairing);
        }
        take(&mut self.doubtful).into_iter().for_each(|it| self.gap(it.1, pairing));
    }

    /// A first or last row that may be a title, since the others are a board without it.
    pub(super) fn title_or_row<'a>(&self, rows: &'a [Row]) -> Option<&'a Row> {
        let is_board = |rest| self.read(rest).is_ok_and(|it| it.misfits == 0);
        let mut ends = [rows.split_first()?, rows.split_last()?].into_iter();
        ends.find(|&(end, rest)| end.may_be_title() && rest.len() > 1 && is_board(rest))
            .map(|it| it.0)
    }
}
