//! The rows of one board, without their headings, frames and packing.

use super::packed;
use super::rows::{self, counts_up, filled, shared, width};
use crate::board::{Board, Size};
use crate::text::error::Cause;
use crate::text::grammar::{self, Reading};
use crate::text::notice::Guess;
use crate::text::source::{Fault, Source};
use crate::text::tokens::{Kind, Row, Token};

/// How rows were written. The more their text says of their shape, the less is guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Form {
    /// A line each. Only these have headings.
    #[default]
    Lines,
    /// A list in brackets each.
    Lists,
    /// Parted by slashes, so that even one row is a grid.
    Slashed,
    /// Lists in a list, whose cells are as they stand.
    Nested,
}

fn guessing(guesses: Vec<Guess>, reading: Reading) -> Reading {
    match reading {
        Ok((entry, more)) => {
            Ok((entry, if guesses.is_empty() { more } else { [guesses, more].concat() }))
        }
        Err(mut fault) => {
            fault.wide().into_iter().for_each(|wide| wide.guesses.extend(guesses.clone()));
            Err(fault)
        }
    }
}

pub fn read(rows: Vec<Row>, form: Form, size: Option<Size>, source: &Source) -> Reading {
    let may_have_headings = (form == Form::Lines || is_over_an_index(&rows[0])) && rows.len() > 1;
    let Some((inner, guesses)) = may_have_headings.then(|| without_headings(&rows, size)).flatten()
    else {
        return read_cells(rows, form, size, source);
    };
    guessing(guesses, read_cells(inner, form, size, source)).map_err(|fault| {
        // Among like tiles, numbers that come again are no sign of a heading.
        match read_cells(rows, form, size, source).err().and_then(|mut it| it.wide().cloned()) {
            Some(whole) => fault.with_wide(Some(whole)),
            None => fault,
        }
    })
}

fn read_cells(mut rows: Vec<Row>, form: Form, size: Option<Size>, source: &Source) -> Reading {
    let mut guesses = Vec::new();
    if let [row] = &rows[..] {
        let cells = trim_ends(row);
        let is_list = size.is_some_and(|size| size.cells() == cells.len());
        if matches!(form, Form::Lines | Form::Lists) || is_list && form == Form::Nested {
            return guessing(guesses, flat(cells, form, size, source));
        } else if let Some(square) =
            square(cells.len()).filter(|it| it.rows() > 2 && form == Form::Nested)
        {
            guesses.extend(Size::new(1, cells.len()).map(|line| Guess::Shape(line, Some(square))));
        }
        rows = vec![cells.to_vec()];
    }
    guesses.extend(drop_empty_columns(&mut rows));
    if rows.iter().all(|row| row.len() == 1) {
        let column = rows.concat();
        let is_list = form == Form::Lines || size.is_some_and(|size| size.cells() == column.len());
        match packed::spell_rows(&column, source).filter(|_| form != Form::Nested) {
            Some(spelt) => rows = spelt,
            None if is_list => return guessing(guesses, one_per_line(&column, size, source)),
            None => {}
        }
    }
    guesses.extend(restore_blank(&mut rows, source));
    // With a given size a board ends at its last row, before any tile could come again.
    let repeats_size = |size: Size| rows::size_line(&rows[0], source) == Some((size.rows(), 2));
    if form < Form::Slashed && size.is_some_and(repeats_size) {
        guesses.push(Guess::SizeIsTiles);
    }
    guessing(guesses, grammar::grid(&rows, size, source))
}

fn square(cells: usize) -> Option<Size> {
    Size::new(cells.isqrt(), cells.isqrt()).ok().filter(|size| size.cells() == cells)
}

/// A list, after an optional name or number.
fn flat(cells: &[Token], form: Form, size: Option<Size>, source: &Source) -> Reading {
    let (at, count) = (cells[0].at, cells.len());
    let announced = rows::size_line(cells, source).or(rows::lone_number(cells).map(|n| (n, n)));
    if let Some((rows, cols)) = announced.filter(|it| {
        it.0.min(it.1) > 1 && cells[0].len < 4 && size.is_none_or(|size| size.cells() > 3)
    }) {
        let cause = Size::new(rows, cols)
            .map(|it| format!("this announces a {it} board, but no rows follow"));
        return Err(Fault(at, cause.unwrap_or_else(|error| error.to_string()).into()));
    }
    let shape = |cells| size.or(square(cells)).filter(|size| size.cells() == cells);
    let misfit = |count| {
        Fault(at, size.map_or(Cause::NotSquare(count), |size| Cause::OtherCount(count, size)))
    };
    match packed::spell_rows(cells, source).as_deref() {
        Some([spelt]) if cells[0].number().is_some() || packed::is_nearly_a_board(spelt) => {
            return grammar::board(shape(spelt.len()).ok_or(misfit(spelt.len()))?, spelt, source);
        }
        Some(rows) if count > 1 && packed::is_nearly_a_board(&rows.concat()) => {
            return grammar::grid(rows, size, source);
        }
        _ => {}
    }
    if let Some(shape) = shape(count) {
        let alone = (count == 1 && size.is_none()).then_some(Guess::Alone);
        return guessing(Vec::from_iter(alone), grammar::board(shape, cells, source));
    }
    // If every number is needed for a whole set of tiles, the first is one too, except in the
    // numbered lines of a benchmark.
    let is_whole_set =
        || shared(cells, []) == 0 && cells.iter().all(|it| it.number() <= Some(count));
    let is_name = matches!(cells[0].kind, Kind::Number(_) | Kind::Word) && count > 4;
    match shape(count - 1).filter(|_| is_name).map(|it| grammar::board(it, &cells[1..], source)) {
        Some(Ok(read)) if form == Form::Lines || !is_whole_set() => {
            guessing(vec![Guess::Index], Ok(read))
        }
        // Without a size, a list of like tiles or of open cells has no number before it.
        Some(Err(fault)) if size.is_some() && !is_whole_set() => {
            guessing(vec![Guess::Index], Err(fault))
        }
        Some(Err(fault)) if !is_whole_set() && !rows::seems_wide(&cells[1..]) => {
            Err(fault.with_wide(None))
        }
        _ => grammar::refuse_words(cells, source).and(Err(misfit(count))),
    }
}

/// A square count is a square, unless its tiles are in order, which a column needs to be solved.
fn one_per_line(cells: &[Token], size: Option<Size>, source: &Source) -> Reading {
    let (at, count) = (cells[0].at, cells.len());
    let (column, square) = (Size::new(count, 1), square(count));
    if let Some(size) = size {
        let misfit = Fault(at, Cause::OtherCount(count, size));
        return if size.cells() == count {
            grammar::board(size, cells, source)
        } else {
            Err(misfit)
        };
    }
    let shape = square.map_or(column.clone(), Ok).map_err(|it| Fault(at, it.to_string().into()))?;
    let (mut entry, mut guesses) = grammar::board(shape, cells, source)
        .or_else(|fault| guessing(vec![Guess::Shape(shape, None)], Err(fault)))?;
    let is_in_order = entry.board.tiles().iter().filter(|&&tile| tile != 0).is_sorted();
    guesses.push(match column {
        Ok(column) if is_in_order || square.is_none() => {
            entry.board = Board::of(column, entry.board.tiles().to_vec());
            Guess::Shape(column, square)
        }
        _ => Guess::Shape(shape, column.ok()),
    });
    Ok((entry, guesses))
}

/// A first row or column is a heading if it cannot be tiles: it counts up through numbers that
/// come again, or it has the only letters or words.
fn without_headings(mut rows: &[Row], size: Option<Size>) -> Option<(Vec<Row>, Vec<Guess>)> {
    fn is_heading<'a>(line: &[Token], rest: impl Iterator<Item = &'a Token> + Clone) -> bool {
        let is_word = |cell: &Token| cell.kind == Kind::Word || cell.is_letter();
        let tiles = || Row::from_iter(line.iter().filter(|cell| !cell.is_blank()).copied());
        counts_up(line.iter()) && shared(&tiles(), rest.clone()) == tiles().len()
            || line.len() > 1
                && line.iter().all(is_word)
                && !rest.clone().any(is_word)
                && rest.clone().any(|cell| cell.number() > Some(0))
    }
    let (top, mut guesses) = (&rows[0], Vec::new());
    let may_be = top[0].number() <= Some(1) && size.is_none_or(|size| size.rows() != rows.len());
    if may_be && is_heading(&Row::from_iter(filled(top).copied()), rows[1..].iter().flatten()) {
        rows = &rows[1..];
        guesses.push(Guess::Heading);
    }
    let start = |row: &Row| 1 + row.iter().take_while(|cell| !cell.is_filled()).count();
    let column: Row = rows.iter().map(|row| *rows::first(row)).collect();
    if rows.iter().all(|row| width(row) > 1)
        && is_heading(&column, rows.iter().flat_map(|row| &row[start(row)..]))
    {
        guesses.push(Guess::Index);
        return Some((rows.iter().map(|row| row[start(row)..].to_vec()).collect(), guesses));
    }
    (!guesses.is_empty()).then(|| (rows.to_vec(), guesses))
}

/// Drops empty cells at the ends, but for one that must be the blank.
fn trim_ends(row: &[Token]) -> &[Token] {
    let start = row.iter().position(Token::is_filled).unwrap_or(0);
    let end = row.iter().rposition(Token::is_filled).map_or(row.len(), |last| last + 1);
    let inner = &row[start..end];
    let has_blank = inner.iter().any(|cell| cell.is_blank() || !cell.is_filled());
    match start.cmp(&(row.len() - end)) {
        _ if has_blank || square(inner.len()).is_some() => inner,
        std::cmp::Ordering::Greater => &row[start - 1..end],
        std::cmp::Ordering::Less => &row[start..=end],
        std::cmp::Ordering::Equal => inner,
    }
}

/// Columns with nothing in them come from frames, indents and closing separators.
fn drop_empty_columns(rows: &mut [Row]) -> Option<Guess> {
    if rows.len() == 1 || rows.iter().flatten().all(Token::is_filled) {
        return None;
    }
    let mut is_used = vec![false; rows.iter().map(Vec::len).max().unwrap_or(0)];
    for (col, cell) in rows.iter().flat_map(|row| row.iter().enumerate()) {
        is_used[col] |= cell.is_filled();
    }
    let is_uneven =
        rows.iter().any(|row| row.len() < is_used.len()) && is_used.last() == Some(&false);
    for row in rows {
        // The closing separator of a short row is no cell.
        let (mut is_used, first) = (is_used.iter(), row[0]);
        if row.len() < is_used.len() {
            row.pop_if(|cell| !cell.is_filled());
        }
        row.retain(|_| is_used.next() == Some(&true));
        row.resize(row.len().max(1), first);
    }
    is_uneven.then_some(Guess::EmptyIsNoCell)
}

/// Puts back a blank that was left out, where the other cells line up with the columns around it.
fn restore_blank(rows: &mut [Row], source: &Source) -> Option<Guess> {
    let cols = rows.iter().map(Vec::len).max().filter(|&cols| cols <= Size::MAX_SIDE)?;
    let short = rows.iter().position(|row| row.len() + 1 == cols)?;
    let (model, row) = (&rows[if short == 0 { 1 } else { short - 1 }], &rows[short]);
    if rows.iter().filter(|row| row.len() != cols).count() > 1
        || rows.iter().flatten().any(|cell| cell.is_blank() || !cell.is_filled())
        || source.line(model[0].at) == source.line(row[0].at)
    {
        return None;
    }
    let span = |cell: &Token| (source.column(cell.at), source.column(cell.at + cell.len));
    let [model, cells] = [model, row].map(|row| row.iter().map(span).collect::<Vec<_>>());
    let gap = (0..cols).find(|&gap| {
        let columns = model[..gap].iter().chain(&model[gap + 1..]);
        columns.zip(&cells).all(|(column, cell)| column.0 == cell.0 || column.1 == cell.1)
    })?;
    let blank = Token { kind: Kind::Empty, len: 0, ..row[gap.saturating_sub(1)] };
    rows[short].insert(gap, blank);
    Some(Guess::GapIsBlank)
}

/// A list over several lines is a flat list that was wrapped, or a grid with a row on each line.
pub fn wrapped(list: Row, source: &Source) -> Reading {
    let lines = list.chunk_by(|a, b| source.line(a.at) == source.line(b.at));
    let lines: Vec<Row> = lines.filter(|line| width(line) > 0).map(<[_]>::to_vec).collect();
    let (at, is_grid) = (list[0].at, lines.len() > 1 && lines.iter().any(|line| width(line) > 1));
    let grid = is_grid.then(|| read(lines, Form::Nested, None, source));
    match (read(vec![list], Form::Lists, None, source), grid) {
        (Ok((flat, _)), Some(Ok((grid, _)))) if flat.board != grid.board => {
            Err(Fault(at, Cause::TwoShapes(flat.board.size(), grid.board.size())))
        }
        (_, Some(Ok(grid))) => Ok(grid),
        (flat, _) => flat,
    }
}

/// Boards one under another with nothing between them. Each is as tall as it can be, unless the
/// second's top row only happens to continue the first.
pub fn stack(rows: &[Row], size: Option<Size>, source: &Source) -> Option<Vec<Reading>> {
    // In a frame, the free corner is only the border.
    let is_heading = |row: &Row| is_over_an_index(row) && row.last().is_some_and(Token::is_filled);
    let boards_from = |start: usize| {
        let rest = &rows[start..];
        let may_be = matches!(rest, [a, b, ..] if a.len() == b.len() && !is_heading(a));
        let ends = Vec::from_iter((start + 2..=rows.len()).filter(|_| may_be));
        // A mark and a tile 0 count as one repeat.
        let fresh = ends.partition_point(|&end| shared(&rows[start..end].concat(), []) <= 1);
        ends.into_iter().take(fresh).rev().filter_map(move |end| {
            Some((end, read(rows[start..end].to_vec(), Form::Slashed, size, source).ok()?))
        })
    };
    let mut ways = boards_from(0).take(2).filter_map(|(mut end, top)| {
        let mut boards = vec![Ok(top)];
        while end < rows.len() {
            let board;
            (end, board) = boards_from(end).next()?;
            boards.push(Ok(board));
        }
        Some(boards)
    });
    let mut boards = ways.next().filter(|boards| boards.len() > 1)?;
    if let Ok((_, guesses)) = &mut boards[0] {
        guesses.extend(ways.next().map(|_| Guess::Parting));
    }
    Some(boards)
}

/// As a data frame leaves a corner free above its index.
pub fn is_over_an_index(row: &Row) -> bool {
    !row[0].is_filled() && rows::first(row).number() == Some(0) && counts_up(filled(row))
}
