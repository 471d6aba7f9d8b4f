//! The rows of one record as a board. They may have a size or a count above them, headings, an
//! index or results, or be two boards side by side. Only a layout that leaves each tile once is a
//! reading, and two readings that disagree are an error.

use super::cells::{CELLS_PER_SLIP, Cells, FEWEST_FLAT_CELLS, is_square, misfits};
use super::row::{Row, is_numbering};
use super::shape;
use super::tokens::{Kind, Token};
use crate::puzzle::Size;
use crate::text::error::ReadError;

/// Results such as a length may follow a flat list, up to so many.
const MOST_RESULTS: usize = 3;
/// Two narrower grids side by side look just like flat lists.
const NARROWEST_PAIR: usize = 6;
/// A longer number is a packed board.
const MOST_COUNT_DIGITS: u32 = 8;
const HEADINGS: &str = "the first row is read as headings, not as tiles";
const INDEX: &str = "the first cell of a row is read as its name or number, not as a tile";
const RESULTS: &str = "the numbers after a whole board are not read as tiles";
pub const HEADINGS_OR_TILES: &str = "this row may be headings or tiles: remove it if it is headings, else write the board like 1 2 3/4 0 5";

/// A line of its own above a board.
#[derive(Clone, Copy, Debug)]
pub enum Preface {
    /// A side, a count, or the number of the board.
    Number(usize),
    Size(usize, usize),
}

impl Preface {
    /// `3`, `2 3` or `2x3`.
    pub fn of(row: &Row) -> Option<Self> {
        let is_plain = |cell: &Token| cell.len == 1 || !row.source.of(cell).starts_with('0');
        let number = |cell: &Token| {
            cell.kind.number().filter(|_| is_plain(cell) && cell.len <= MOST_COUNT_DIGITS)
        };
        match row.filled() {
            _ if row.is_bracketed || !row.parts.is_empty() => None,
            [only] if only.kind.number().is_some() => number(only).map(Self::Number),
            [only] => {
                row.source.of(only).parse().ok().map(|it: Size| Self::Size(it.rows(), it.cols()))
            }
            [rows, cols] => match (number(rows)?, number(cols)?) {
                (0, 0) => Some(Self::Number(0)),
                (rows, cols) => Size::new(rows, cols)
                    .is_ok_and(|it| it.cells() >= FEWEST_FLAT_CELLS)
                    .then_some(Self::Size(rows, cols)),
            },
            _ => None,
        }
    }
}

/// What is left out of the rows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Layout {
    pub prefaces: usize,
    pub has_headings: bool,
    pub has_index: bool,
    pub results: usize,
    pub is_pair: bool,
}

#[derive(Debug)]
pub struct Reading {
    pub layout: Layout,
    /// None under a preface that stands alone, and two side by side.
    pub boards: Vec<Cells>,
    pub notices: Vec<&'static str>,
    pub misfits: usize,
}

impl Reading {
    pub fn cells(&self) -> usize {
        self.boards.iter().map(Cells::len).sum()
    }

    /// Whether it is whole boards, but for a slip.
    pub fn is_nearly_valid(&self) -> bool {
        self.cells() >= FEWEST_FLAT_CELLS && self.misfits <= self.cells().div_ceil(CELLS_PER_SLIP)
    }
}

/// `wanted` is the number of cells, if that is known. Where nothing is valid, the nearest reading
/// is given, since it shows the true fault.
pub fn read(rows: &[Row], wanted: Option<usize>, last: Layout) -> Result<Reading, ReadError> {
    let plain = Layout::default().read(rows, wanted);
    // Letters that head the columns may also be the tiles after 9.
    if plain.misfits == 0 && rows[0].filled()[0].kind.place() != Some(0) {
        return Ok(plain);
    }
    let mut readings = Vec::from_iter(layouts(rows).into_iter().map(|it| it.read(rows, wanted)));
    readings.retain(|it| {
        it.is_nearly_valid()
            || it.layout == Layout { prefaces: it.layout.prefaces, ..Layout::default() }
    });
    readings.push(plain);
    // A tie goes to the layout of the record before.
    readings.sort_by_key(|it| (it.misfits, it.layout != last || it.misfits > 0));
    let kinds = |reading: &Reading| Vec::from_iter(reading.boards.iter().flat_map(Cells::kinds));
    match &readings[..] {
        [best, rival, ..] if rival.misfits == 0 && (best.layout != last || last == Layout::default()) && kinds(best) != kinds(rival) => {
            Err(rows[0].error(match best.layout.has_headings || rival.layout.has_headings {
                true => HEADINGS_OR_TILES,
                false => "there is a number too many here, and it may be the first or the last: remove it",
            }))
        }
        [best, ..] if best.layout != last && best.layout.may_drop_a_tile(rows) => Ok(Layout::default().read(rows, wanted)),
        _ => Ok(readings.swap_remove(0)),
    }
}

/// Those that the rows could have, but for the plainest.
fn layouts(rows: &[Row]) -> Vec<Layout> {
    let most_prefaces = match (Preface::of(&rows[0]), rows.get(1).and_then(Preface::of)) {
        (Some(Preface::Number(_)), Some(_)) => 2,
        (first, _) => usize::from(first.is_some()),
    };
    let mut layouts = Vec::new();
    for prefaces in (0..=most_prefaces).rev() {
        let layout = Layout { prefaces, ..Layout::default() };
        layouts.extend((prefaces > 0).then_some(layout));
        let rows = &rows[prefaces..];
        if rows.is_empty() || rows.iter().any(|row| row.is_bracketed || !row.parts.is_empty()) {
            continue;
        }
        let has_digits = rows[rows.len() - 1].cells.iter().any(|it| it.kind.number() > Some(0));
        let top = rows[0].filled();
        let top = &top[usize::from(top[0].kind == Kind::Word)..];
        let may_head = has_digits && rows.len() > 1 && top.len() > 1 && is_numbering(top.iter());
        for has_headings in [false, true].into_iter().filter(|&it| may_head || !it) {
            let (layout, body) =
                (Layout { has_headings, ..layout }, &rows[usize::from(has_headings)..]);
            let names = || body.iter().map(|row| &row.filled()[0]);
            let is_indexed =
                has_digits && is_numbering(names()) || names().all(|it| it.kind == Kind::Word);
            let is_list = body.len() == 1;
            for has_index in [true, false].into_iter().filter(|&it| {
                !it || is_indexed
                    || is_list && !has_headings && names().all(|it| it.kind.number().is_some())
            }) {
                let is_headed = body.iter().any(|row| {
                    row.filled().len() == top.len() + usize::from(has_index)
                        || row.cells.len() == top.len()
                });
                let results = 0..=if is_list && !has_headings { MOST_RESULTS } else { 0 };
                let all = results.map(|results| Layout { has_index, results, ..layout });
                layouts.extend(all.filter(|it| {
                    (is_headed || !has_headings) && (has_headings || has_index || it.results > 0)
                }));
            }
        }
        layouts.extend((top.len() >= NARROWEST_PAIR).then_some(Layout { is_pair: true, ..layout }));
    }
    layouts
}

impl Layout {
    pub fn read(self, rows: &[Row], wanted: Option<usize>) -> Reading {
        let wanted = match self.prefaces.checked_sub(1).and_then(|it| Preface::of(&rows[it])) {
            Some(Preface::Size(rows, cols)) => wanted.or(Some(rows * cols)),
            _ => wanted,
        };
        let notices =
            [(self.has_headings, HEADINGS), (self.has_index, INDEX), (self.results > 0, RESULTS)];
        let notices = notices.into_iter().filter(|it| it.0).map(|it| it.1).collect();
        let body = &rows[self.prefaces + usize::from(self.has_headings)..];
        let mut reading = Reading {
            layout: self,
            boards: Vec::new(),
            notices,
            misfits: usize::from(body.is_empty()),
        };
        for half in (0..=usize::from(self.is_pair)).filter(|_| !body.is_empty()) {
            let is_trimmed = self.has_index || self.results > 0 || self.is_pair;
            let trimmed =
                Vec::from_iter(body.iter().filter(|_| is_trimmed).map(|row| self.trim(row, half)));
            let (cells, notice) =
                shape::cells(if is_trimmed { &trimmed } else { body }, wanted, false);
            let (count, faults) = (cells.len(), misfits(cells.kinds()));
            let misshapen = match wanted {
                Some(wanted) => count != wanted,
                // As it stands, a list that is whole but for its shape is a rival to every other reading.
                None if !is_trimmed && faults == 0 => {
                    cells.is_flat && (2..=count.isqrt()).all(|side| count % side != 0)
                }
                None => cells.is_flat && !is_square(count),
            };
            let is_unpacked = is_trimmed
                && body.len() == 1
                && (!cells.is_flat || count <= FEWEST_FLAT_CELLS && trimmed[0].cells.len() == 1);
            // Of many numbers, a few are a small board too often by chance.
            let is_slight = self.results > 0
                && wanted.is_none()
                && count <= FEWEST_FLAT_CELLS
                && (self.has_index || self.results > 1)
                || self.results > 0 && cells.kinds().any(|it| it == Kind::Empty);
            reading.misfits +=
                faults + usize::from(misshapen || is_unpacked || is_slight || cells.is_ragged());
            reading.notices.extend(notice);
            reading.boards.push(cells);
        }
        reading
    }

    fn trim(self, row: &Row, half: usize) -> Row {
        let (leading, filled) = (row.leading_empties(), row.filled().len());
        let start = if self.has_index { leading + 1 } else { 0 };
        let end = if self.results > 0 {
            (leading + filled).saturating_sub(self.results)
        } else {
            row.cells.len()
        };
        let middle = row.cells.len() / 2;
        let range = if self.is_pair { [0..middle, middle..end][half].clone() } else { start..end };
        let has_results =
            row.cells[end..].iter().all(|it| it.kind == Kind::Empty || !it.kind.is_marker());
        let trimmed = row.with(row.cells.get(range).unwrap_or_default().iter().copied());
        if trimmed.filled().is_empty() || !has_results { row.clone() } else { trimmed }
    }

    /// Among spaces, a last number that could be a tile is more likely a slip than a result.
    fn may_drop_a_tile(self, rows: &[Row]) -> bool {
        let row = &rows[rows.len() - 1];
        let is_small = |cell: &Token| cell.kind.number().is_some_and(|it| it <= row.cells.len());
        self.results > 0
            && row.separator.is_none()
            && row.cells.len() > FEWEST_FLAT_CELLS
            && row.cells.iter().rev().take(self.results).any(is_small)
    }
}
