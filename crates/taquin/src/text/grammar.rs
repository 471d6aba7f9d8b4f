//! What a board is: rows of one length, with one blank and each tile once.

use super::entry::Entry;
use super::error::{Cause, quoted};
use super::notice::Guess;
use super::source::{Fault, Source};
use super::tokens::{Kind, Row, Token};
use super::wide::WideCells;
use crate::board::{Board, Labels, Size, TileFault};

/// A board, with the guesses that led to it.
pub(super) type Reading = Result<(Entry, Vec<Guess>), Fault>;

/// Among digits, the number of `A`.
pub(super) const FIRST_LETTER: usize = 10;
/// Only a board with more cells can have `x` as a tile.
const CELLS_WITHOUT_X: usize = 24;

fn not_a_tile(cell: &Token, source: &Source) -> Fault {
    Fault(cell.at, Cause::NotATile(quoted(source.text(cell.at, cell.len))))
}

/// A word explains a wrong shape better than a count of cells does.
pub(super) fn refuse_words(cells: &[Token], source: &Source) -> Result<(), Fault> {
    let is_word =
        |cell: &&Token| matches!(cell.kind, Kind::Word | Kind::Broken | Kind::Number(u32::MAX));
    cells.iter().find(is_word).map_or(Ok(()), |word| Err(not_a_tile(word, source)))
}

/// No row may be empty.
pub(super) fn grid(rows: &[Row], size: Option<Size>, source: &Source) -> Reading {
    let (cells, cols) = (rows.concat(), rows[0].len());
    refuse_words(&cells, source)?;
    if rows.iter().any(|row| row.len() != cols) {
        let alike = |row: &&Row| rows.iter().filter(|other| other.len() == row.len()).count();
        let usual = rows.iter().rev().max_by_key(alike).map_or(0, Vec::len);
        let number = |same| 1 + rows.iter().take_while(|it| (it.len() == usual) != same).count();
        let (row, model, odd) = (number(false), number(true), &rows[number(false) - 1]);
        let cause = Cause::Ragged { row, cells: odd.len(), model, usual };
        return Err(Fault(odd[usual.min(odd.len() - 1)].at, cause));
    }
    let (at, rows) = (cells[0].at, rows.len());
    let shape = Size::new(rows, cols).map_err(|error| Fault(at, error.to_string().into()))?;
    match size {
        Some(size) if size != shape => Err(Fault(at, Cause::OtherSize { rows, cols, size })),
        _ => board(shape, &cells, source),
    }
}

pub(super) fn board(size: Size, cells: &[Token], source: &Source) -> Reading {
    refuse_words(cells, source)?;
    let reading = match cells.iter().find(|cell| cell.kind == Kind::Any) {
        Some(open) => Err(Fault(open.at, Cause::OpenCell)),
        None => each_tile_once(size, cells, source),
    };
    reading.map_err(|fault| {
        let kinds = cells.iter().map(|cell| cell.kind).collect();
        fault.with_wide(WideCells::new(size, kinds, source.line(cells[0].at)))
    })
}

/// The blank is a marker, else a letter that is no tile, else 0, else the highest number.
fn each_tile_once(size: Size, cells: &[Token], source: &Source) -> Reading {
    let count = cells.len();
    let has = |number| cells.iter().any(|cell| cell.number() == Some(number));
    let is_marker = |cell: &Token| matches!(cell.kind, Kind::Marker | Kind::Empty);
    let letters: Vec<&Token> = cells.iter().filter(|cell| cell.place().is_some()).collect();
    let has_digits = cells.iter().any(|cell| cell.number() > Some(0));
    let is_spare = |cell: &Token| cell.place().is_some_and(|place| FIRST_LETTER + place >= count);
    let has_blank = has(0) || cells.iter().any(is_marker);
    let is_x_tile = has_blank && count > CELLS_WITHOUT_X && letters.len() > 1;
    let spares = letters.iter().filter(|letter| is_spare(letter)).count();
    let is_mark = |cell: &Token| match cell.kind {
        Kind::Letter(_) if cell.is_blank() => !is_x_tile,
        Kind::Letter(_) if has_blank || !has_digits => false,
        Kind::Letter(_) => letters.len() == 1 || spares == 1 && is_spare(cell),
        _ => is_marker(cell),
    };
    let sample = letters.iter().find(|letter| !is_mark(letter)).map(|letter| letter.kind);
    let is_alphabet = sample.is_some() && !has_digits;
    let marks = cells.iter().filter(|cell| is_mark(cell)).count();
    let is_from_zero = marks == 1 && has(0) && !has(count - 1) && !is_alphabet;
    let mut blanks =
        cells.iter().filter(|it| is_mark(it) || it.number() == Some(0) && !is_from_zero);
    let (blank, second) = (blanks.next(), blanks.next());
    if let Some(second) = second {
        return Err(Fault(second.at, Cause::SecondBlank));
    }

    let first = u16::from(!is_from_zero);
    let places = letters.iter().filter(|it| !is_mark(it)).filter_map(|letter| letter.place());
    let used = places.fold(0u32, |used, place| used | 1 << place);
    let labels = match sample {
        Some(Kind::Letter(sample)) if is_alphabet => Labels::letters(used, sample),
        Some(Kind::Letter(sample)) => Labels::digits(first, sample),
        _ => Labels::counting_from(first),
    };
    // Numbers are checked as they were written, so that an error names them so.
    let number = |cell: &Token| match cell.kind {
        _ if is_mark(cell) => None,
        Kind::Letter(letter) => Some(labels.tile_of(letter)? + u32::from(first) - 1),
        _ => cell.number().map(|number| number as u32),
    };
    let (numbered, end) = (cells.iter().filter(|cell| !is_mark(cell)), count as u32);
    let is_highest_blank = blank.is_none() && numbered.clone().any(|it| number(it) == Some(end));
    let start = u32::from(is_highest_blank || marks == 1 && !is_from_zero);
    let range = start..start + end - marks as u32;
    if let Some(fault) = TileFault::find(cells.iter().filter_map(number), range) {
        let culprit = numbered.clone().nth(fault.index).unwrap_or(&cells[0]);
        let letter = quoted(source.text(culprit.at, culprit.len));
        return Err(match culprit.place() {
            Some(_) if is_alphabet => {
                Fault(culprit.at, format!("tile {letter} is repeated").into())
            }
            _ if is_spare(culprit) => not_a_tile(culprit, source),
            _ => Fault(culprit.at, fault.message.into()),
        });
    } else if is_alphabet && is_highest_blank {
        return Err(Fault(cells[0].at, "these letters have no blank: write _ for it".into()));
    }
    let tile = |cell| number(cell).map_or(0, |number| (number + 1 - u32::from(first)) % end) as u16;
    let board = Board::of(size, cells.iter().map(tile).collect());
    let guess = match () {
        () if is_from_zero => Some(Guess::ZeroIsTile),
        () if is_highest_blank => Some(Guess::HighestIsBlank),
        () if blank.is_some_and(Token::is_letter) => Some(Guess::LetterIsBlank),
        () => (is_alphabet && used & (used + 1) != 0).then_some(Guess::OddLetters),
    };
    Ok((Entry { labels, ..Entry::new(board, source.line(cells[0].at)) }, Vec::from_iter(guess)))
}

/// Reads `1 2/3 0`, `1,2,3,0` or `[[1, 2], [3, 0]]` without tokens, as a large batch needs. Gives
/// the cells and the number of rows, or `None` for any other spelling and for any fault.
pub(super) fn plainest(line: &[u8]) -> Option<(Vec<u16>, usize)> {
    let nested = line.strip_prefix(b"[[").and_then(|line| line.strip_suffix(b"]]"));
    let (mut rest, is_nested) = (nested.unwrap_or(line), nested.is_some());
    let gap = *rest.iter().find(|byte| !byte.is_ascii_digit()).filter(|gap| b" ,".contains(gap))?;
    let (mut tiles, mut count, mut seen, mut cols, mut rows) = ([0; 64], 0, 0u64, 0, 0);
    loop {
        let tile;
        (tile, rest) = match rest {
            [ten @ b'1'..=b'6', one @ b'0'..=b'9', rest @ ..] => (ten % 16 * 10 + one % 16, rest),
            [one @ b'0'..=b'9', rest @ ..] => (one % 16, rest),
            _ => return None,
        };
        *tiles.get_mut(count)? = u16::from(tile);
        (count, seen) = (count + 1, seen | 1u64.checked_shl(tile.into())?);
        let ends_row;
        (ends_row, rest) = match rest {
            [b',', b' ', rest @ ..] if gap == b',' => (false, rest),
            [next, rest @ ..] if *next == gap => (false, rest),
            [b'/', rest @ ..] if !is_nested => (true, rest),
            [b']', b',', b'[', rest @ ..] | [b']', b',', b' ', b'[', rest @ ..] if is_nested => {
                (true, rest)
            }
            [] => break,
            _ => return None,
        };
        if ends_row {
            (cols, rows) = (if rows == 0 { count } else { cols }, rows + 1);
            (count == rows * cols).then_some(())?;
        }
    }
    let is_even = if rows == 0 { !is_nested } else { count == (rows + 1) * cols };
    (is_even && seen == u64::MAX >> (64 - count)).then(|| (tiles[..count].to_vec(), rows + 1))
}
