//! The rows of one board as its cells: a grid, a flat list, or either of them packed.

use super::cells::{CELLS_PER_SLIP, Cells, is_square, misfits};
use super::row::Row;
use super::tokens::{FRAME, Kind, Source, Token};

pub const GAP_IS_BLANK: &str = "a row is one cell short, and the gap in it is read as the blank";

/// `wanted` is the number of cells, if that is known. The rows of a nested list are never a flat one.
pub fn cells(
    rows: &[Row],
    wanted: Option<usize>,
    is_nested: bool,
) -> (Cells, Option<&'static str>) {
    let parted = if let [row] = rows { parts_of(row) } else { Vec::new() };
    let rows = if parted.is_empty() { rows } else { &parted };
    let is_shaped = is_nested || !parted.is_empty();
    let is_column = rows.iter().all(|row| row.filled().len() == 1);
    let (spaced, notice) = match rows {
        [row] if parted.is_empty() => (flat(row, wanted, is_nested), None),
        _ if is_column && !is_shaped && !rows[0].is_bracketed => (
            Cells::flat(rows.iter().map(|row| row.with(row.filled().iter().copied())).collect()),
            None,
        ),
        _ => grid(rows),
    };
    let amiss = |cells: &Cells| (misfits(cells.kinds()), cells.len());
    let is_better = |packed: &Cells| {
        let ((faults, count), (rival_faults, rival_count)) = (amiss(packed), amiss(&spaced));
        let has_words = spaced.kinds().any(|kind| matches!(kind, Kind::Word | Kind::Packed));
        faults * rival_count < rival_faults * count
            && (is_column || faults * CELLS_PER_SLIP <= count)
            || has_words && (is_column || !packed.is_ragged())
    };
    packed(&spaced).filter(is_better).map_or((spaced, notice), |packed| (packed, None))
}

fn parts_of(row: &Row) -> Vec<Row> {
    let mut cells = row.cells.iter().copied();
    row.parts.iter().map(|&length| row.with(cells.by_ref().take(length))).collect()
}

/// Each token as a row of single characters, or a lone one as a flat list of them.
fn packed(spaced: &Cells) -> Option<Cells> {
    let is_line = spaced.rows.len() == 1 || spaced.rows.iter().all(|row| row.cells.len() == 1);
    let is_packable = |(source, cell): (&Source, &Token)| {
        source.of(cell).chars().nth(1).is_some() && source.unpack(cell).all(|it| it.kind.is_cell())
    };
    (is_line && spaced.iter().all(is_packable)).then_some(())?;
    let rows = spaced
        .rows
        .iter()
        .flat_map(|row| row.cells.iter().map(|cell| row.with(row.source.unpack(cell))));
    let rows: Vec<Row> = rows.collect();
    Some(if rows.len() == 1 { Cells::flat(rows) } else { Cells::grid(rows) })
}

fn flat(row: &Row, wanted: Option<usize>, is_nested: bool) -> Cells {
    let fits = |count: usize| wanted.map_or(is_square(count), |it| it == count);
    let (all, filled) = (&row.cells[..], row.filled());
    let (first, last) = (all[0], all[all.len() - 1]);
    // An empty cell at one end is the blank if a cell is missing, and else only a border.
    let lacks_one = !fits(filled.len()) && fits(filled.len() + 1);
    let mut cells = match (first.kind == Kind::Empty, last.kind == Kind::Empty) {
        (true, false) if lacks_one => [&[first], filled].concat(),
        (false, true) if lacks_one => [filled, &[last]].concat(),
        _ if filled.is_empty() => all.to_vec(),
        _ => filled.to_vec(),
    };
    // A word at either end is a name, if the cells are whole without it.
    let is_name = |cell: &Token| row.source.is_name(cell) && !row.is_bracketed;
    if cells.len() > 1 && !fits(cells.len()) && (fits(cells.len() - 1) || cells.len() == 2) {
        if is_name(&cells[0]) {
            cells.remove(0);
        } else {
            cells.pop_if(|cell| is_name(cell));
        }
    }
    let lines: Vec<usize> = cells.chunk_by(|a, b| a.line == b.line).map(<[Token]>::len).collect();
    let is_wrapped = lines.len() > 1 && lines[0] > 1 && lines.iter().all(|&it| it == lines[0]);
    let rival = if is_nested { Some(cells.len()) } else { is_wrapped.then(|| lines[0]) };
    Cells { rival, ..Cells::flat(vec![row.with(cells)]) }
}

fn grid(rows: &[Row]) -> (Cells, Option<&'static str>) {
    // In a frame, a bar that has lost its partner is still no empty cell.
    let is_framed = rows.iter().any(|row| row.separator == Some(FRAME));
    let unframed = Vec::from_iter(
        rows.iter().filter(|_| is_framed).map(|row| row.with(row.filled().iter().copied())),
    );
    let rows = if is_framed { &unframed } else { rows };
    let leading = Row::leading_empties;
    let margin = rows.iter().map(leading).min().unwrap_or(0);
    let end = |row: &Row| (leading(row) + row.filled().len()).min(row.cells.len());
    let width = rows.iter().map(end).max().unwrap_or(0);
    // Of the empty cells that end a row, one may be needed to fill it.
    let trimmed = |row: &Row| {
        let end = if end(row) + 1 == width { width.min(row.cells.len()) } else { end(row) };
        row.with(row.cells[margin.min(end - 1)..end].iter().copied())
    };
    let mut cells = Cells::grid(rows.iter().map(trimmed).collect());
    let Some((row, col, gap)) = gap_in(&cells) else { return (cells, None) };
    cells.rows[row].cells.insert(col, gap);
    (cells, Some(GAP_IS_BLANK))
}

/// The one place where a grid without a blank shows a gap under a column. The spaces must be there:
/// a row that merely ends early may as well have lost those at its start.
fn gap_in(cells: &Cells) -> Option<(usize, usize, Token)> {
    let model = cells.rows.iter().max_by_key(|row| row.cells.len())?;
    let mut short =
        cells.rows.iter().enumerate().filter(|(_, row)| row.cells.len() != model.cells.len());
    let (index, row) = short.next().filter(|(_, row)| row.cells.len() + 1 == model.cells.len())?;
    let has_blank = cells.kinds().any(|kind| kind.is_marker() || kind == Kind::Number(0));
    (short.next().is_none() && !has_blank && row.separator.is_none() && !row.is_bracketed)
        .then_some(())?;
    let end = |cell: &Token| cell.column + cell.len as usize;
    let is_under =
        |(cell, above): (&Token, &Token)| cell.column == above.column || end(cell) == end(above);
    let col = row.cells.iter().zip(&model.cells).take_while(|&pair| is_under(pair)).count();
    let last = row.cells.last()?;
    let after = &row.source.text[(last.at + last.len) as usize..];
    let reach = end(last) + after.bytes().take_while(|&byte| byte == b' ').count();
    let (from, to) = (
        col.checked_sub(1).map_or(0, |it| end(&row.cells[it]) + 1),
        row.cells.get(col).map_or(reach + 1, |it| it.column),
    );
    let is_shown = (from..to.saturating_sub(1)).contains(&(end(&model.cells[col]) - 1))
        || (from..to.saturating_sub(1)).contains(&model.cells[col].column);
    let is_aligned = row.cells[col..].iter().zip(&model.cells[col + 1..]).all(is_under);
    (is_shown && is_aligned).then_some((index, col, Token { kind: Kind::Blank, len: 0, ..*last }))
}
