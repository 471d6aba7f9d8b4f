//! Numbers and sizes on lines of their own above a board. Each has to be accounted for.

use super::packed;
use super::rows::{is_doubtful, lone_number, shared, size_line, width};
use crate::board::Size;
use crate::text::error::ReadError;
use crate::text::source::{Fault, Source};
use crate::text::tokens::{Row, Token};

pub enum Head {
    Number,
    Size(Size),
    Text,
}

/// What `top` is, if it cannot be a row with those `below`, which are `cols` wide: it is too
/// narrow, or its numbers come again.
pub fn head(top: &Row, below: &[Row], cols: usize, source: &Source) -> Option<Head> {
    let (number, sides) = (lone_number(top), size_line(top, source));
    let Some((a, b)) = sides.or(number.zip(number)) else {
        let is_title = match &top[..] {
            [_] => is_doubtful(top, source),
            [name, value] => name.is_filled() && !name.is_tile() && value.number().is_some(),
            _ => false,
        };
        return (is_title && cols > top.len()).then_some(Head::Text);
    };
    let (cells, again) = (a.saturating_mul(b), || shared(top, below.iter().flatten()));
    let spelt = (cols == 1).then(|| packed::spell_rows(&below.concat(), source)).flatten();
    let has_blank = || below.iter().flatten().any(Token::is_blank);
    let is_head = match (cols, &spelt) {
        (1, Some(rows)) if number.is_some() => top[0].len < rows[0].len(),
        (1, Some(rows)) => {
            [(a, b), (1, cells)].contains(&(rows.len(), rows[0].len()))
                && shared(&packed::cells(top, source), rows.iter().flatten()) > 0
        }
        (1, None) => below.len() == cells && (sides.is_some() || again() > 0),
        // Beside an empty cell or a cell's worth of spaces, a number may be a row of two.
        _ if number.is_some() => {
            let is_padded = source.rest_of_line(top[0].at).ends_with("  ") && !has_blank();
            cols > 2 || top.len() == 1 && source.column(top[0].at) == 0 && !is_padded || again() > 0
        }
        _ if width(top) == 1 => true,
        _ if cols != a && cols != b && (cols.abs_diff(cells) > 1 || below.len() > 1) => false,
        (2, _) => again() == 2 && below.len() <= cells / 2 + 1 || a == b,
        _ => cols > 3 || again() > 0 || has_blank(),
    };

    match number {
        _ if !is_head => None,
        Some(_) if cols > 1 || below.len() != cells => Some(Head::Number),
        _ => Size::new(a, b).ok().map(Head::Size),
    }
}

/// A number above boards: the side, the tiles or the number of the next, or how many follow.
#[derive(Clone, Debug)]
pub struct Preface {
    pub number: usize,
    /// How many boards came before it, and how many puzzles they made.
    before: [usize; 2],
    is_explained: bool,
    mismatch: ReadError,
}

impl Preface {
    pub fn new(cell: &Token, before: [usize; 2], source: &Source) -> Self {
        let number = cell.number().unwrap_or(0);
        let cause = format!(
            "{number} is neither the side of the next board (1 to 256) nor the number of boards that follow"
        );
        let mismatch = source.locate(Fault(cell.at, cause.into()));
        Self {
            number,
            before,
            is_explained: number == before[1] + 1 || number == before[1],
            mismatch,
        }
    }

    /// Tells it of a board that follows `boards` others. A bad one has had its error.
    pub fn meet(&mut self, boards: usize, size: Option<Size>) {
        let fits = |size: Size| [size.rows(), size.cells() - 1].contains(&self.number);
        self.is_explained |= boards == self.before[0] && size.is_none_or(fits);
    }

    pub fn has_met(&self, boards: usize) -> bool {
        boards > self.before[0]
    }

    pub fn mismatch(self, after: [usize; 2]) -> Option<ReadError> {
        let is_count = (0..2).any(|index| after[index] - self.before[index] == self.number);
        (!self.is_explained && !is_count).then_some(self.mismatch)
    }
}
