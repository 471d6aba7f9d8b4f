//! Where the board being read ends. A board has each tile once, so it ends where tiles come again,
//! where rows stop fitting, or where a size that was announced says so.

use super::ledger::Ledger;
use super::packed;
use super::rows::{self, counts_up, filled, is_doubtful, shared, width};
use super::table::{self, Form};
use crate::board::Size;
use crate::text::tokens::{Row, Token};

/// One repeated tile is a slip; two are the start of another board.
const REPEATS_OF_ANOTHER_BOARD: usize = 2;
/// A shorter list that is a board by itself is as likely the top of a grid.
pub const SURE_LIST: usize = 9;
/// A longer number may be a whole board of single digits.
const DIGITS_OF_A_SIDE: usize = 3;

/// What stands between two rows. It may end a board, or only space it out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Seam {
    /// A line of a frame.
    Rule,
    Comment,
    /// An empty line, or text.
    Gap,
}

#[derive(Clone, Debug, Default)]
pub struct Block {
    pub rows: Vec<Row>,
    pub form: Form,
    /// Of the widest row.
    pub cols: usize,
    /// The least that stands between any two rows.
    pub spacing: Option<Seam>,
}

/// Programs count columns from 0 or from A, while many a board begins with `1 2 3`.
fn may_head_frame(top: &Row) -> bool {
    counts_up(filled(top)) && rows::first(top).number() != Some(1)
}

impl Block {
    /// Its size, if the caller, a size line or a side gave it.
    pub fn expected(&self, known: &Ledger) -> Option<Size> {
        let side = known
            .number()
            .filter(|&side| side == self.cols && side > 1 && self.form < Form::Slashed);
        let announced = known.announced.filter(|it| it.1 == known.boards).map(|(size, _)| {
            let has_width_first = size.rows() == self.cols && self.cols > 1 && !self.has_index();
            if has_width_first { Size::of(size.cols(), size.rows()) } else { size }
        });
        known.size.or(announced).or_else(|| Size::new(side?, side?).ok())
    }

    /// The rows below its top, if that is a size line and not a row whose blank is left out.
    fn may_announce(&self, known: &Ledger) -> Option<usize> {
        let (rows, cols) = rows::size_line(&self.rows[0], &known.source)?;
        (cols == self.cols && cols > 2).then_some(rows)
    }

    /// The rows that may be due.
    fn height(&self, known: &Ledger) -> usize {
        let announced = self.may_announce(known).map_or(0, |rows| rows.saturating_add(1));
        self.expected(known).map_or(self.cols, Size::rows).max(announced)
    }

    /// Whether each of its rows is one word of several cells.
    pub fn is_packed(&self, known: &Ledger) -> bool {
        let mut words = self.rows.iter().map(|row| rows::first(row));
        self.cols == 1
            && (1..=Size::MAX_SIDE).contains(&self.rows.len())
            && words.all(|word| packed::spell(word, &known.source).is_some_and(|it| it.len() > 1))
    }

    /// Two columns are seldom a square, and high tiles show that more rows are due.
    fn is_tall(&self) -> bool {
        self.cols == 2 && rows::highest(&self.rows) > 2 * self.rows.len()
    }

    fn has_index(&self) -> bool {
        self.rows.first().is_some_and(|top| width(top) < self.cols && counts_up(filled(top)))
    }

    pub fn is_whole(&self, known: &Ledger) -> bool {
        table::read(self.rows.clone(), self.form, self.expected(known), &known.source).is_ok()
    }

    /// Whether it is whole but for like tiles or open cells, where those may be meant.
    fn is_wide(&self, known: &Ledger) -> bool {
        let reading =
            || table::read(self.rows.clone(), self.form, self.expected(known), &known.source);
        known.out.may_be_wide() && reading().is_err_and(|mut fault| fault.wide().is_some())
    }

    /// Whether its rows can only say something about a board that follows.
    pub fn is_preface(&self, known: &Ledger) -> bool {
        let is_number = |row: &Row| rows::lone_number(row).is_some();
        match &self.rows[..] {
            [row]
                if is_number(row)
                    && rows::first(row).len <= DIGITS_OF_A_SIDE
                    && known.size.is_none() =>
            {
                true
            }
            [row] if rows::size_line(row, &known.source).is_some() => !self.is_whole(known),
            rows @ ([_] | [_, _]) => rows.iter().all(is_number) && !self.is_whole(known),
            _ => false,
        }
    }

    /// Only the top of a square, or rows that are all spaced out, go on across a gap.
    pub fn ends_at(&self, seam: Seam, row: &Row, known: &Ledger) -> bool {
        let Some(top) = self.rows.first().filter(|_| !self.is_preface(known)) else { return false };
        let (count, is_usual) = (self.rows.len(), self.spacing >= Some(seam));

        let is_open = seam < Seam::Gap
            || is_usual
            || self.is_tall()
            || count < self.height(known) + usize::from(may_head_frame(top));
        if count > Size::MAX_SIDE {
            // Looking back at every row of so long a column would take too long.
            return !is_open;
        } else if !is_open || self.cols.abs_diff(width(row)).min(top.len().abs_diff(row.len())) > 1
        {
            return seam == Seam::Gap || self.is_whole(known);
        }
        let may_head = counts_up(filled(top)) || width(top) < self.cols;
        let is_last_announced = || {
            self.may_announce(known) == Some(count)
                && shared(row, self.rows[1..].iter().flatten()) == 0
        };
        let has_heading = may_head && (count == 1 || is_last_announced() || !self.is_whole(known));
        let repeats = shared(row, self.rows[usize::from(has_heading)..].iter().flatten());
        let is_another = repeats >= REPEATS_OF_ANOTHER_BOARD && !known.out.has_wide_goal();
        // A whole board needs less to end it, if it is one line of packed digits or the seam is new.
        let is_spelt =
            matches!(&top[..], [a, b, ..] if a.len > 0 && a.at + a.len == b.at && b.is_filled());
        let is_packed = self.cols < 4 && top[0].len > 2 || is_spelt && self.cols >= SURE_LIST;
        let is_head = row.len() == 1 && self.cols > 1 || is_doubtful(row, &known.source);
        let line = |row: &Row| known.source.line(row[0].at);
        let is_set_apart = matches!(&self.rows[..], [.., above, last]
            if (line(row) - line(last) > line(last) - line(above) || self.spacing != Some(seam)) && (repeats > 0 || row.len() != top.len()));
        let is_new = match is_usual {
            true => count == 1 && is_packed || is_set_apart,
            false => repeats > 0 || is_head || is_packed,
        };
        is_another && seam == Seam::Gap || (is_another || is_new) && self.is_whole(known)
    }

    /// Whether `row` cannot go on with it, whatever stands between them.
    pub fn ends_before(&self, row: &Row, known: &Ledger) -> bool {
        let [top, below @ ..] = &self.rows[..] else { return false };
        if self.cols == 1 {
            return width(row) > 2
                && !below.is_empty()
                && self.is_packed(known)
                && self.is_whole(known);
        } else if self.expected(known).is_some() {
            return self.cols > 2 && rows::lone_number(row).is_some();
        }
        // Counted boards may stand one under another, and are then squares.
        let has_blank = || self.rows.iter().flatten().any(Token::is_blank);
        self.rows.len() == self.cols
            && known.number().is_some_and(|count| count > 1 || has_blank())
            && rows::highest(&self.rows) <= self.cols.pow(2)
            && (!self.has_index() && !may_head_frame(top) || shared(&self.rows.concat(), []) == 0)
            && (!(self.cols - 1..=self.cols).contains(&width(row))
                || shared(row, self.rows.iter().flatten()) > 0)
    }

    /// The last of rows that are all spaced out, if it is not as wide as the one above.
    fn odd_end(&self) -> Option<&Row> {
        let [_, .., above, last] = &self.rows[..] else { return None };
        (self.spacing == Some(Seam::Gap) && above.len() != last.len()).then_some(last)
    }

    /// One row of another width may be a slip, but two under a whole board begin the next.
    pub fn pop_top_of_next(&mut self, row: &Row, known: &Ledger) -> Option<Row> {
        self.odd_end().filter(|last| last.len() == row.len() && !self.is_whole(known))?;
        let rows = self.rows[..self.rows.len() - 1].to_vec();
        let board = Self { cols: rows.iter().map(|row| width(row)).max()?, rows, ..*self };
        board.is_whole(known).then(|| std::mem::replace(self, board).rows.pop())?
    }

    /// Whether it is plainly the top of a board, for whose other rows to wait after a gap.
    pub fn is_unfinished(&self, known: &Ledger) -> bool {
        let is_spaced = self.rows.len() > 1 && self.spacing == Some(Seam::Gap);
        let may_lack_one = self.may_announce(known) == Some(self.rows.len());
        // Its empty cell hides that the top row is as long as the side above it.
        if matches!(&self.rows[..], [top] if top.len() > self.cols && known.number() == Some(top.len()))
        {
            return true;
        }
        self.odd_end().is_some() && !self.is_whole(known)
            || (self.rows.len() < self.height(known) || self.is_tall())
                && (rows::may_be_row(&self.rows[0]) || self.expected(known).is_some())
                && shared(&self.rows.concat(), []) == 0
                && (is_spaced || may_lack_one || !self.is_whole(known))
    }

    /// Whether it has all the rows that were announced.
    pub fn is_complete(&self, known: &Ledger) -> bool {
        let [top, below @ ..] = &self.rows[..] else { return false };
        let sides = rows::size_line(top, &known.source);
        // A word such as `2x3` may be packed tiles, until the words below it make that board.
        if let Some((rows, cols)) = sides.filter(|it| it.0 == below.len())
            && below.iter().all(|row| width(row) == 1)
            && table::read(below.to_vec(), Form::Slashed, Size::new(rows, cols).ok(), &known.source)
                .is_ok()
        {
            return true;
        }
        let height = match self.expected(known) {
            Some(size) if self.cols >= size.cells() => 1,
            Some(size) if self.cols > 1 || size.cols() == 1 => size.rows(),
            _ => return false,
        };
        let is_size = |size: Size| sides == Some((size.rows(), size.cols()));
        let may_head = may_head_frame(top)
            || known.size.is_some_and(is_size)
            || width(top) == 1 && self.cols > 1;
        let is_lettered =
            || is_doubtful(top, &known.source) && !below.iter().flatten().any(Token::is_letter);
        below.len() >= height
            || below.len() + 1 == height && (!may_head || !is_lettered() && self.is_whole(known))
    }

    /// Whether `row` shows the last row, and so those above it, to be flat lists.
    pub fn is_list_with(&self, row: &Row, known: &Ledger) -> bool {
        let [above @ .., last] = &self.rows[..] else { return false };
        let may_head = above.is_empty() && self.form == Form::Lines && counts_up(filled(last));
        // Rows of like tiles share tiles too, but not blanks.
        let is_own_board = || {
            [last, row].iter().all(|row| row.iter().any(Token::is_blank))
                || row.len() >= SURE_LIST && is_list(last, known)
        };
        !may_head
            && rows::are_two_lists(last, row)
            && (!known.out.may_be_wide() || is_own_board())
            && (row.len() >= SURE_LIST || above.len() <= 1 && is_list(last, known))
    }

    /// Whether its rows are flat lists with a bad one among them: one is a whole board, and none
    /// has the higher tiles that a grid of such rows would.
    pub fn holds_lists(&self, known: &Ledger) -> bool {
        let is_pair = matches!(&self.rows[..], [a, b] if width(a) == width(b)
            && (rows::are_two_lists(a, b) || width(a) > 1 && is_list(a, known) && is_list(b, known)));
        self.rows.len() > 1
            && self.form < Form::Slashed
            && self
                .rows
                .iter()
                .any(|row| (is_pair || row.len() >= SURE_LIST) && is_list(row, known))
            && rows::highest(&self.rows) <= self.cols
    }

    /// Whether it is only words, or a lone blank after the boards, as judges end their input.
    pub fn is_text(&self, known: &Ledger) -> bool {
        let is_end =
            matches!(&self.rows[..], [row] if width(row) == 1 && rows::first(row).is_blank());
        let is_words = || {
            self.rows.iter().all(|row| is_doubtful(row, &known.source))
                && !self.is_whole(known)
                && !self.is_wide(known)
        };
        self.form == Form::Lines
            && (is_end && known.boards > 0 && known.size.is_none() || is_words())
    }
}

fn is_list(row: &Row, known: &Ledger) -> bool {
    table::read(vec![row.clone()], Form::Lists, known.size, &known.source).is_ok()
}
