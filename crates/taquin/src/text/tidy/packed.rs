//! Cells of one character with nothing between them, as in `152743086` or `9AB8`.

use super::rows;
use crate::text::grammar::FIRST_LETTER;
use crate::text::source::Source;
use crate::text::tokens::{Kind, Row, Token, kind_of};

/// Digits and letters go no further.
const MOST_CELLS: usize = 36;

pub fn spell(word: &Token, source: &Source) -> Option<Row> {
    let text = source.text(word.at, word.len);
    let cell = |(offset, c): (usize, char)| {
        let (at, len) = (word.at + offset, c.len_utf8());
        Token { kind: kind_of(&text[offset..][..len]), at, len }
    };
    let characters = text.char_indices().filter(|&(_, c)| c != '"' && c != '\'');
    let cells: Row = characters.take(MOST_CELLS + 1).map(cell).collect();
    let are_cells = cells.iter().all(|cell| cell.kind != Kind::Word);
    (are_cells && word.kind != Kind::Marker && cells.len() <= MOST_CELLS).then_some(cells)
}

/// Tiles are written in one case, as most titles are not.
pub fn may_be(word: &Token, source: &Source) -> bool {
    let text = source.text(word.at, word.len);
    spell(word, source).is_some()
        && (text.contains(char::is_numeric)
            || !text.contains(char::is_lowercase)
            || !text.contains(char::is_uppercase))
}

/// A line of one word that is a whole board, most likely of `usual` cells.  Other short words may be
/// rows or counts.
pub fn spell_board(row: &Row, usual: usize, source: &Source) -> Option<Row> {
    let word = Some(rows::first(row)).filter(|word| word.len >= 4 && rows::width(row) == 1)?;
    let cells = spell(word, source)?;
    let is_usual = cells.len() == usual;
    let is_long = cells.len() == 8 || cells.len() > 10;
    (is_usual && word.number().is_some() || (is_usual || is_long) && is_nearly_a_board(&cells))
        .then_some(cells)
}

/// Words that are each a row. Numbers that could be tiles themselves are not.
pub fn spell_rows(words: &[Token], source: &Source) -> Option<Vec<Row>> {
    let is_no_tile = |word: &Token| word.kind == Kind::Word || word.number() > Some(words.len());
    let may_be = words.len() <= MOST_CELLS && words.iter().any(is_no_tile);
    let rows = words.iter().map(|word| spell(word, source).filter(|row| row.len() > 1));
    may_be.then(|| rows.collect::<Option<Vec<Row>>>())?.filter(|it| it.concat().len() <= MOST_CELLS)
}

/// Whether most cells are different tiles of a board of their number, as a word's letters are not.
pub fn is_nearly_a_board(cells: &[Token]) -> bool {
    let has_digits = cells.iter().filter(|cell| cell.number().is_some()).count() > 1;
    let tile = |cell: &Token| match cell.place() {
        _ if cell.is_blank() => Some(0),
        Some(place) => Some(place + if has_digits { FIRST_LETTER } else { 1 }),
        None => cell.number(),
    };
    let tiles = cells.iter().filter_map(tile).filter(|&tile| tile <= cells.len().min(MOST_CELLS));
    let open = cells.iter().filter(|cell| cell.kind == Kind::Any).count();
    let different = open + tiles.fold(0u64, |seen, tile| seen | 1 << tile).count_ones() as usize;
    cells.len() >= 4 && 4 * different >= 3 * cells.len()
}

/// Whether rows that slashes part are a board, though its letters may be a phrase with repeats.
pub fn is_a_phrase(cells: &[Token]) -> bool {
    cells.iter().filter(|cell| cell.kind == Kind::Marker).count() == 1
        && cells.iter().all(|it| it.number().is_none())
        || cells.iter().any(|cell| cell.kind == Kind::Any)
}

/// The cells of a row, which may be one word.
pub fn cells(row: &Row, source: &Source) -> Row {
    let spelt = (rows::width(row) == 1).then(|| spell(rows::first(row), source));
    spelt.flatten().unwrap_or_else(|| rows::filled(row).copied().collect())
}

/// Whether letters are a row with `other`: it is written alike, and has letters too or leaves
/// room for these in a board that is about square.
pub fn are_alike(letters: &Row, other: &Row, source: &Source) -> bool {
    let (own, others) = (cells(letters, source), cells(other, source));
    let room = (own.len() * (own.len() + 1)).max(16) - FIRST_LETTER;
    let fits =
        |cell: &Token| cell.is_blank() || cell.kind != Kind::Word && cell.place() < Some(room);
    let is_digits = 2 * own.iter().filter(|cell| cell.number().is_some()).count() > own.len();
    (own.len() == others.len()
        || is_digits && others.len() > 1
        || letters.len() == other.len() && letters.len() > 1)
        && (rows::width(letters) == 1) == (rows::width(other) == 1)
        && (own.iter().all(fits)
            || others.iter().any(Token::is_letter)
            || others.iter().all(|cell| cell.is_blank() || cell.kind == Kind::Any))
}
