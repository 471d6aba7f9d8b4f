//! Facts about rows, none of which needs them to be a board.

use rustc_hash::FxHashSet;

use crate::board::Size;
use crate::text::grammar::FIRST_LETTER;
use crate::text::source::Source;
use crate::text::tokens::{Kind, Row, Token};

pub fn filled(row: &[Token]) -> impl Iterator<Item = &Token> + Clone {
    row.iter().filter(|cell| cell.is_filled())
}

pub fn width(row: &[Token]) -> usize {
    filled(row).count()
}

pub fn first(row: &[Token]) -> &Token {
    filled(row).next().unwrap_or(&row[0])
}

pub fn lone_number(row: &[Token]) -> Option<usize> {
    first(row).number().filter(|_| width(row) == 1)
}

pub fn highest(rows: &[Row]) -> usize {
    rows.iter().flatten().filter_map(tile).max().unwrap_or(0)
}

/// As it would be among digits.
fn tile(cell: &Token) -> Option<usize> {
    let letter = cell.place().map(|place| FIRST_LETTER + place);
    if cell.is_blank() { Some(0) } else { cell.number().or(letter) }
}

/// Whether cells count up from 0, 1 or A, as headings do.
pub fn counts_up<'a>(cells: impl Iterator<Item = &'a Token> + Clone) -> bool {
    let from = |start, value: fn(&Token) -> Option<usize>| {
        cells.clone().zip(start..).all(|(cell, expected)| value(cell) == Some(expected))
    };
    cells.clone().nth(1).is_some()
        && (from(0, Token::number) || from(1, Token::number) || from(0, Token::place))
}

/// The rows and columns that `3 2` or `3x2` may announce.
pub fn size_line(row: &[Token], source: &Source) -> Option<(usize, usize)> {
    let mut cells = filled(row);
    let (rows, cols) = match (cells.next()?, cells.next(), cells.next()) {
        (&Token { kind: Kind::Word, at, len }, None, _) => {
            let (rows, cols) = source.text(at, len).split_once(['x', 'X'])?;
            (rows.parse().ok()?, cols.parse().ok()?)
        }
        (rows, Some(cols), None) => (rows.number()?, cols.number()?),
        _ => return None,
    };
    (rows > 0 && cols > 0).then_some((rows, cols))
}

/// How many tiles of `a` are among `b`, or earlier in `a`. A board has each tile once, so those
/// that come again show that another board has begun, or that a row is a heading.
pub fn shared<'a>(a: &[Token], b: impl IntoIterator<Item = &'a Token>) -> usize {
    let mut seen: FxHashSet<usize> = b.into_iter().filter_map(tile).collect();
    a.iter().filter_map(tile).filter(|&tile| !seen.insert(tile)).count()
}

/// One repeated tile may be a slip, but more, or a `?`, belong to a wide goal.
pub fn seems_wide(cells: &[Token]) -> bool {
    shared(cells, []) > 1 || cells.iter().any(|cell| cell.kind == Kind::Any)
}

/// Rows of one grid have no tile in common, so two that have most in common are two flat lists.
pub fn are_two_lists(a: &[Token], b: &[Token]) -> bool {
    let (short, long) = if width(a) < width(b) { (a, b) } else { (b, a) };
    width(short) >= 4 && 4 * shared(short, long) >= 3 * width(short)
}

/// Whether a list by itself could be the first row of a larger board.
pub fn may_be_row(row: &[Token]) -> bool {
    let has_high_tile = row.iter().any(|cell| tile(cell) > Some(row.len()));
    row.len() <= Size::MAX_SIDE
        && (row.len() <= 4 || has_high_tile || !row.iter().any(Token::is_blank))
}

/// Whether a row is letters or a word, with no number to show that it is part of a board.
pub fn is_doubtful(row: &[Token], source: &Source) -> bool {
    let is_word = width(row) == 1 && first(row).kind == Kind::Word;
    filled(row).all(Token::is_letter) || is_word && size_line(row, source).is_none()
}
