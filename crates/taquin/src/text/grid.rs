//! Step three, within one board: its rows and columns, without frames and headings.

use std::collections::HashSet;

use super::line::{Cell, Row};
use super::numbering::{self, Numbered};
use super::source::{Fault, Source};
use super::tokens::{self, Value};
use crate::Size;

/// One digit per cell goes no further.
const MAX_DIGIT_CELLS: usize = 10;

pub(super) fn filled(row: &Row) -> usize {
    row.iter().filter(|cell| cell.value != Value::Empty).count()
}

pub(super) fn first_filled(row: &Row) -> Option<&Cell> {
    row.iter().find(|cell| cell.value != Value::Empty)
}

fn numbers(row: &[Cell]) -> impl Iterator<Item = usize> + Clone {
    row.iter()
        .filter_map(|cell| if let Value::Number(n) = cell.value { Some(n as usize) } else { None })
}

pub(super) fn is_number(row: &Row) -> bool {
    filled(row) == 1 && numbers(row).count() == 1
}

pub(super) fn highest(rows: &[Row]) -> usize {
    rows.iter().flat_map(|row| numbers(row)).max().unwrap_or(0)
}

/// Rows of one grid have no tile in common, so two that have most in common are two boards.
pub(super) fn share_tiles(a: &Row, b: &Row) -> bool {
    let shorter = filled(a).min(filled(b));
    if shorter < 4 {
        return false;
    }
    let mut tiles: Vec<usize> = numbers(a).collect();
    tiles.sort_unstable();
    let mut shared: Vec<usize> =
        numbers(b).filter(|tile| tiles.binary_search(tile).is_ok()).collect();
    shared.sort_unstable();
    shared.dedup();
    4 * shared.len() >= 3 * shorter
}

/// Whether rows are flat lists with a bad one among them: one is a whole board, and none has
/// the higher numbers that a grid of such rows would.
pub(super) fn are_lists(rows: &[Row], source: &Source) -> bool {
    let is_board = |row: &Row| row.len() >= 9 && read_flat(row.clone(), None, source).is_ok();
    let longest = rows.iter().map(Vec::len).max().unwrap_or(0);
    rows.len() > 1
        && size_line(&rows[0], source).is_none()
        && highest(rows) <= longest
        && rows.iter().any(is_board)
}

/// Whether a list by itself could be the first row of a larger board.
pub(super) fn may_be_row(row: &Row) -> bool {
    let has_blank = row.iter().any(|cell| matches!(cell.value, Value::Number(0) | Value::Marker));
    row.len() <= Size::MAX_SIDE
        && (row.len() <= 4 || !has_blank || numbers(row).any(|tile| tile > row.len()))
}

/// Whether rows are no board as they stand, but could be the top of a square one.
pub(super) fn is_unfinished(rows: &[Row], size: Option<Size>, source: &Source) -> bool {
    let width = rows.iter().map(filled).max().unwrap_or(0);
    let is_no_board = || match rows {
        [row] => may_be_row(row) && read_flat(row.clone(), size, source).is_err(),
        _ => read(rows.to_vec(), size, source).is_err(),
    };
    rows.len() < width
        && highest(rows) <= width * width
        && are_distinct(rows.iter())
        && is_no_board()
}

/// Whether `row` is as wide as `rows`, but for a blank, and repeats none of their tiles.
pub(super) fn continues(rows: &[Row], row: &Row) -> bool {
    rows.iter().all(|other| filled(other).abs_diff(filled(row)) <= 1)
        && are_distinct(rows.iter().chain([row]))
}

fn are_distinct<'a>(rows: impl Iterator<Item = &'a Row>) -> bool {
    let mut seen = HashSet::new();
    rows.flat_map(|row| numbers(row)).all(|tile| seen.insert(tile))
}

/// The rows and columns that `3 2` or `3x2` may announce.
pub(super) fn size_line(row: &Row, source: &Source) -> Option<(usize, usize)> {
    let mut cells = row.iter().filter(|cell| cell.value != Value::Empty);
    match (cells.next()?, cells.next(), cells.next()) {
        (&Cell { value: Value::Run, at, len }, None, _) => {
            let (rows, cols) = source.text(at, len).split_once(['x', 'X'])?;
            Some((rows.parse().ok()?, cols.parse().ok()?))
        }
        (_, Some(_), None) => numbers(row).next().zip(numbers(row).nth(1)),
        _ => None,
    }
    .filter(|&(rows, cols)| rows > 0 && cols > 0)
}

/// Whether `body` is the whole board that a size line announced. The line's numbers come again
/// among the tiles, so it cannot also be read as the first row.
pub(super) fn is_body_of((rows, cols): (usize, usize), body: &[Row], source: &Source) -> bool {
    let width = body.iter().map(filled).max().unwrap_or(0);
    if ![(rows, cols), (cols, rows)].contains(&(body.len(), width)) {
        return false;
    }
    let has_blank =
        body.iter().flatten().any(|cell| matches!(cell.value, Value::Number(0) | Value::Marker));
    let is_plain = width > 3 && (body.len(), width) == (rows, cols);
    is_plain
        || width == 3 && has_blank && body.len() == rows
        || read(body.to_vec(), None, source).is_ok()
}

/// Whether the first row numbers the columns and the first column the rows, as data frames print.
pub(super) fn has_headings(rows: &[Row]) -> bool {
    let counts_up = |mut numbers: std::iter::Peekable<&mut dyn Iterator<Item = usize>>| {
        numbers
            .peek()
            .copied()
            .is_some_and(|first| first <= 1 && numbers.zip(first..).all(|(a, b)| a == b))
    };
    let [top, body @ ..] = rows else { return false };
    let labels = &mut body.iter().map(|row| numbers(row).next().unwrap_or(usize::MAX));
    filled(top) > 1
        && numbers(top).count() == filled(top)
        && body.iter().map(filled).max() == Some(filled(top) + 1)
        && counts_up((&mut numbers(top) as &mut dyn Iterator<Item = usize>).peekable())
        && counts_up((labels as &mut dyn Iterator<Item = usize>).peekable())
        && (body.len() > 1 || numbers(top).next() == numbers(&body[0]).next())
}

/// Turns a whole board of single digits, such as `152743086`, into its cells.
pub(super) fn spell_out(row: &mut Row, size: Option<Size>, source: &Source) {
    let cells = size.map_or(9, Size::cells);
    if (4..=MAX_DIGIT_CELLS).contains(&cells)
        && let Some(digits) = digits(row, source).filter(|digits| digits.len() == cells)
    {
        *row = digits;
    }
}

/// The characters of a row that is one word, each as a cell.
fn digits(row: &Row, source: &Source) -> Option<Row> {
    let &[Cell { value: Value::Number(_) | Value::Run, at, len }] = &row[..] else { return None };
    let text = source.text(at, len);
    let cell = |(offset, c): (usize, char)| {
        let value = tokens::value(&text[offset..][..c.len_utf8()]);
        (value != Value::Word).then_some(Cell { value, at: at + offset, len: c.len_utf8() })
    };
    let digits: Option<Row> = text.char_indices().take(MAX_DIGIT_CELLS + 1).map(cell).collect();
    digits.filter(|digits| (2..=MAX_DIGIT_CELLS).contains(&digits.len()))
}

/// The cells of a list, line by line.
pub(super) fn by_line(row: &Row, source: &Source) -> Vec<Row> {
    row.chunk_by(|a, b| source.line(a.at) == source.line(b.at)).map(<[Cell]>::to_vec).collect()
}

/// A list over several lines is a flat list that was wrapped, or a grid with a row on each line.
pub(super) fn read_wrapped(row: Row, lines: Vec<Row>, source: &Source) -> Result<Numbered, Fault> {
    let at = row[0].at;
    let lines: Vec<Row> = lines.into_iter().filter(|line| filled(line) > 0).collect();
    let as_grid = (lines.len() > 1 && lines.iter().any(|line| filled(line) > 1))
        .then(|| read(lines, None, source));
    match (read_flat(row, None, source), as_grid) {
        (Ok(flat), Some(Ok(grid))) if flat.board != grid.board => {
            let (flat, grid) = (flat.board.size(), grid.board.size());
            Err(Fault::new(
                at,
                format!("this is a flat {flat} board or a {grid} grid: say which with --size"),
            ))
        }
        (_, Some(Ok(grid))) => Ok(grid),
        (flat, _) => flat,
    }
}

/// A board on one line, after an optional instance number.
pub(super) fn read_flat(
    mut row: Row,
    size: Option<Size>,
    source: &Source,
) -> Result<Numbered, Fault> {
    let at = row[0].at;
    if let Some((rows, cols)) =
        size_line(&row, source).or(numbers(&row).next().filter(|_| is_number(&row)).map(|n| (n, n)))
        && row.iter().all(|cell| cell.len < 4)
        && (rows.max(cols) > 2 || rows == 2 && cols == 2)
    {
        Size::new(rows, cols).map_err(|error| Fault::new(at, error.to_string()))?;
        return Err(Fault::new(
            at,
            format!("this announces a {rows}x{cols} board, but no rows follow"),
        ));
    }
    row = digits(&row, source).unwrap_or(row);
    let shape = |cells: usize| match size {
        Some(size) => (size.cells() == cells).then_some((size.rows(), size.cols())),
        None => {
            (cells > 0 && cells.isqrt().pow(2) == cells).then(|| (cells.isqrt(), cells.isqrt()))
        }
    };
    let cells = trim_ends(&row);
    if let Some((rows, cols)) = shape(cells.len()) {
        return numbering::number(rows, cols, cells, source);
    }
    let count = cells.len();
    let unshaped = || {
        Fault::new(
            at,
            match size {
                Some(size) => {
                    format!("{count} cells on this row, but a {size} board has {}", size.cells())
                }
                None => format!(
                    "a flat list of {count} cells is not a square: give its shape with --size ROWSxCOLS, or end each row with a slash"
                ),
            },
        )
    };
    match (shape(count.saturating_sub(1)), cells) {
        (Some((rows, cols)), [Cell { value: Value::Number(_), .. }, tiles @ ..]) if count > 4 => {
            let is_whole_set = || numbering::number(1, count, cells, source).is_ok();
            // With a size given, a whole set of one more tile is a wrong size, not an instance.
            numbering::number(rows, cols, tiles, source)
                .map_err(|fault| if is_whole_set() { unshaped() } else { fault })
        }
        // Each word may be a row of single digits, as in `413 725 086`.
        _ => (count > 1)
            .then(|| read(cells.iter().map(|&cell| vec![cell]).collect(), size, source).ok())
            .flatten()
            .filter(|spelt| spelt.board.size().cols() > 1)
            .ok_or_else(|| numbering::first_word(cells, source).unwrap_or_else(unshaped)),
    }
}

/// Drops empty cells at the ends, but for one that must be the blank.
fn trim_ends(row: &[Cell]) -> &[Cell] {
    let is_filled = |cell: &Cell| cell.value != Value::Empty;
    let start = row.iter().position(is_filled).unwrap_or(0);
    let end = row.iter().rposition(is_filled).map_or(row.len(), |last| last + 1);
    let inner = &row[start..end];
    let has_blank = inner
        .iter()
        .any(|cell| matches!(cell.value, Value::Number(0) | Value::Marker | Value::Empty));
    let is_square = inner.len().isqrt().pow(2) == inner.len();
    match start.cmp(&(row.len() - end)) {
        _ if has_blank || is_square => inner,
        std::cmp::Ordering::Greater => &row[start - 1..end],
        std::cmp::Ordering::Less => &row[start..=end],
        std::cmp::Ordering::Equal => inner,
    }
}

/// Like [`read`], but a first row that can only be a size line is taken as one.
pub(super) fn read_below_size_line(
    mut rows: Vec<Row>,
    size: Option<Size>,
    source: &Source,
) -> Result<Numbered, Fault> {
    let whole = read(rows.clone(), size, source);
    let announced = size_line(&rows[0], source).filter(|_| whole.is_err() && rows.len() > 1);
    let Some((height, width)) = announced else { return whole };
    let is_run = filled(&rows[0]) == 1;
    let at = rows.remove(0)[0].at;
    let is_flat = rows.len() == 1 && filled(&rows[0]) == height.saturating_mul(width);
    if !is_flat && !is_run && (width <= 2 || filled(&rows[0]) != width) {
        return whole;
    }
    let size = Size::new(height, width).map_err(|error| Fault::new(at, error.to_string()))?;
    if is_flat {
        read_flat(rows.remove(0), Some(size), source)
    } else {
        read(rows, Some(size), source)
    }
}

/// A board with one row for each of `rows`.
pub(super) fn read(
    mut rows: Vec<Row>,
    size: Option<Size>,
    source: &Source,
) -> Result<Numbered, Fault> {
    let at = rows[0][0].at;
    if rows.iter().all(|row| row.len() == 1)
        && let Some(spelt) =
            rows.iter().map(|row| digits(row, source)).collect::<Option<Vec<Row>>>()
        && spelt.iter().flatten().count() <= MAX_DIGIT_CELLS
        && (rows.len() == 1
            || highest(&rows) > rows.len()
            || spelt.iter().flatten().any(|cell| cell.value == Value::Marker))
    {
        rows = spelt;
    }
    if has_headings(&rows) && rows.len() > 2 {
        rows.remove(0);
        for row in &mut rows {
            row.drain(..=row.iter().position(|cell| cell.value != Value::Empty).unwrap_or(0));
        }
    }
    drop_empty_columns(&mut rows);
    let notice = restore_blank(&mut rows, source);

    let width = rows[0].len();
    if rows.iter().any(|row| row.len() != width) {
        let cells = rows.concat();
        return Err(numbering::first_word(&cells, source).unwrap_or_else(|| ragged(&rows, at)));
    }
    let (mut height, mut width) = (rows.len(), width);
    match size {
        // A flat list may also stand in a column.
        Some(size) if width == 1 && height == size.cells() => {
            (height, width) = (size.rows(), size.cols())
        }
        Some(size) if (size.rows(), size.cols()) != (height, width) => {
            let cause = format!(
                "this board has {height} rows of {width} cells, but its size was given as {size}"
            );
            return Err(Fault::new(at, cause));
        }
        _ => {}
    }
    let numbered = numbering::number(height, width, &rows.concat(), source)?;
    Ok(Numbered { notice: notice.or(numbered.notice), ..numbered })
}

/// Blames the first row whose length is not the usual one.
fn ragged(rows: &[Row], start: usize) -> Fault {
    let alike = |row: &&Row| rows.iter().filter(|other| other.len() == row.len()).count();
    let usual = rows.iter().rev().max_by_key(alike).map_or(0, Vec::len);
    let position =
        |same: bool| rows.iter().position(|row| (row.len() == usual) == same).unwrap_or(0);
    let (odd, model) = (&rows[position(false)], position(true) + 1);
    let at = odd.get(usual).or(odd.last()).map_or(start, |cell| cell.at);
    let (row, cells) = (position(false) + 1, odd.len());
    let plural = if cells == 1 { "" } else { "s" };
    Fault::new(at, format!("row {row} has {cells} cell{plural}, but row {model} has {usual}"))
}

/// Columns with nothing in them come from frames, indents and closing separators.
fn drop_empty_columns(rows: &mut [Row]) {
    if let [row] = rows {
        return *row = trim_ends(row).to_vec();
    } else if rows.iter().flatten().all(|cell| cell.value != Value::Empty) {
        return;
    }
    let mut is_used = vec![false; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (col, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        is_used[col] |= cell.value != Value::Empty;
    }
    for row in rows {
        let mut is_used = is_used.iter();
        row.retain(|_| is_used.next() == Some(&true));
    }
}

/// Puts back a blank that was left out, where the other cells line up with the columns around it.
fn restore_blank(rows: &mut [Row], source: &Source) -> Option<&'static str> {
    let width = rows.iter().map(Vec::len).max()?;
    let short = rows.iter().position(|row| row.len() + 1 == width && !row.is_empty())?;
    let is_blank =
        |cell: &Cell| matches!(cell.value, Value::Number(0) | Value::Marker | Value::Empty);
    let full = rows.iter().filter(|row| row.len() == width);
    let line = |row: &Row| source.line(row[0].at);
    if full.clone().count() + 1 != rows.len()
        || rows.iter().flatten().any(is_blank)
        || width > Size::MAX_SIDE
        || full.clone().any(|row| line(row) == line(&rows[short]))
    {
        return None;
    }
    let span = |cell: &Cell| (source.column(cell.at), source.column(cell.at + cell.len));
    let model: Vec<_> = rows[if short == 0 { 1 } else { short - 1 }].iter().map(span).collect();
    let cells: Vec<_> = rows[short].iter().map(span).collect();
    let lines_up = |&gap: &usize| {
        let columns = model[..gap].iter().chain(&model[gap + 1..]);
        columns.zip(&cells).all(|(column, cell)| column.0 == cell.0 || column.1 == cell.1)
    };
    let gap = (0..width).find(lines_up)?;
    let at = rows[short][gap.saturating_sub(1)].at;
    rows[short].insert(gap, Cell { value: Value::Empty, at, len: 0 });
    Some("a row is one cell short, so its gap is taken as the blank")
}
