//! Lines of cells become records. A board has each tile once, so the next may start at a row whose
//! tiles mostly come again. It does if the rows on both sides are boards, and together are none.
//! A slip spoils one tile, and so never parts a board.

use std::mem::take;
use std::slice::from_ref;

use rustc_hash::FxHashSet;

use super::account::Remark;
use super::draft::{Claim, Draft, Written};
use super::error::ReadError;
use super::forms::cells::{Cells, FEWEST_FLAT_CELLS, is_square};
use super::forms::layout::{self, HEADINGS_OR_TILES, Layout, Preface, Reading};
use super::forms::row::Row;
use super::forms::shape;
use super::forms::tokens::Kind;
use super::pairing::{Form, Pairing, Setting};
use crate::puzzle::Size;

/// No record has more rows than the largest board with a cell on each line, or more cells.
const MOST_CELLS: usize = Size::MAX_SIDE * (Size::MAX_SIDE + 2) + 3;
/// Rows that failed so often to start a board have like tiles or no tiles, and are tried no more.
const MOST_FALSE_STARTS: usize = 8;
/// So many lines of one word wait to see whether they are rows.
const MOST_DOUBTFUL_LINES: usize = 36;

#[derive(Debug, Default)]
pub(super) struct Paragraph {
    /// The cells of every board, if that is known.
    wanted: Option<usize>,
    /// Whether tiles may repeat, so that only `wanted` ends a board.
    is_wide: bool,
    rows: Vec<Row>,
    /// For each row, the text beside it and whether a gap is above it.
    settings: Vec<(Setting, bool)>,
    cells: usize,
    /// The row at which the next board may start, or 0, and the labels from there on.
    seam: usize,
    labels: FxHashSet<Kind>,
    /// The cells of the rows that were taken for a board and then were not, or 0 if they were none.
    false_starts: Vec<usize>,
    /// Lines with a word or a `#`, which are text unless they look like the row after them.
    doubtful: Vec<(Row, Remark)>,
    /// The comments since the last row, if there was a gap.
    gap: Option<Remark>,
    /// The layout of the record before, and its cells if it was a flat list.
    last: (Layout, Option<usize>),
    /// Its cells, if it was a bare grid.
    grid_cells: Option<usize>,
}

/// The characters of a lone token that may be a packed row, and else the cells. Walls may repeat,
/// and are left out.
fn labels(row: &Row) -> Vec<Kind> {
    match row.filled() {
        [only] if only.len > 1 && !only.kind.is_marker() => {
            row.source.unpack(only).map(|it| it.kind).collect()
        }
        cells => cells.iter().map(|it| it.kind).filter(|&it| it != Kind::Wall).collect(),
    }
}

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
            row.separator.is_some() && !line.source.is_name(&line.cells[0])
        }
        _ => false,
    }
}

impl Paragraph {
    pub fn new(wanted: Option<usize>, is_wide: bool) -> Self {
        Self { wanted, is_wide, ..Self::default() }
    }

    /// Whether a flat list of so many cells can only be a board here.
    pub fn takes_flat(&mut self, cells: usize, pairing: &mut Pairing) -> bool {
        if self.is_one_line_each() && self.doubtful.is_empty() {
            self.emit(1, pairing);
        }
        self.is_empty() && self.last.1.or(self.wanted) == Some(cells)
    }

    /// The cells of the grids so far, if another may start here.
    pub fn next_grid(&self) -> Option<usize> {
        let is_parted = self.rows.is_empty() || self.gap.is_some() && !self.is_spaced();
        self.grid_cells.filter(|_| is_parted && self.doubtful.is_empty())
    }

    pub fn is_empty(&self) -> bool {
        self.rows.is_empty() && self.doubtful.is_empty() && self.gap.is_none()
    }

    /// Whether a line of directions could instead be the next row, with letters for tiles.
    pub fn may_go_on_with(&self, text: &str) -> bool {
        let items = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        let is_as_wide = |row: &Row| match row.filled() {
            [only] => only.len as usize == text.len(),
            cells => !row.has_slashes() && cells.len() == items.count(),
        };
        self.rows.iter().flat_map(labels).any(Kind::is_letter_tile)
            || (self.gap.is_none() || self.is_spaced()) && self.rows.last().is_some_and(is_as_wide)
    }

    /// Of the rows that are not yet a record, if there are any.
    pub fn cells(&self) -> Option<usize> {
        (!self.rows.is_empty())
            .then(|| self.rows[self.seam..].iter().map(|it| labels(it).len()).sum())
    }

    /// An empty line, a rule or a comment, any of which may also stand between a board's rows.
    pub fn gap(&mut self, comment: Remark, pairing: &mut Pairing) {
        self.take_doubtful_as_text(pairing);
        match self.rows.is_empty() {
            true if comment.line == 0 => {}
            true => pairing.remark(comment),
            false => self.gap.get_or_insert_default().add(comment),
        }
    }

    /// A word ends the record, but a comment may stand between its rows.
    fn take_doubtful_as_text(&mut self, pairing: &mut Pairing) {
        if self.doubtful.iter().any(|it| !it.0.may_be_title()) {
            self.close(pairing);
        }
        take(&mut self.doubtful).into_iter().for_each(|it| self.gap(it.1, pairing));
    }

    /// Among packed rows, a line of strokes may be walls.
    pub fn rule(&mut self, text: &str, line: usize, pairing: &mut Pairing) {
        let is_alike =
            |row: &Row| matches!(row.filled(), [only] if only.len as usize == text.len());
        let is_walls = self.gap.is_none()
            && text.bytes().all(|it| b"#=".contains(&it))
            && self.rows.last().is_some_and(is_alike);
        if let Some((setting, _)) = self.settings.last_mut().filter(|_| is_walls) {
            let error = ReadError::on_line(
                line,
                "this may be a rule or a row of walls: write a board with walls with spaces between its cells",
            );
            setting.remark.claims.push((Claim::Fault, error));
        }
        self.gap(Remark::default(), pairing);
    }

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

    pub fn push(&mut self, row: Row, mut setting: Setting, pairing: &mut Pairing) {
        let alike = self.doubtful.iter().rev().take_while(|it| looks_like(&it.0, &row)).count();
        let words = self.doubtful.split_off(self.doubtful.len() - alike);
        self.take_doubtful_as_text(pairing);
        words.into_iter().for_each(|it| self.push(it.0, Setting::default(), pairing));

        let labels = labels(&row);
        if !self.rows.is_empty() && self.may_start_at(&row, &labels) {
            self.settle_seam(pairing);
            if self.is_over_before(&row) {
                self.emit(self.rows.len(), pairing);
            }
            self.seam = self.rows.len();
            self.labels.clear();
        }
        let gap = self.gap.take();
        let is_after_gap = gap.is_some() && !self.rows.is_empty();
        if let Some(mut remark) = gap {
            self.last.1 = None;
            remark.add(setting.remark);
            setting.remark = remark;
        }
        self.cells += row.cells.len();
        self.labels.extend(labels);
        self.rows.push(row);
        self.settings.push((setting, is_after_gap));
    }

    fn is_spaced(&self) -> bool {
        self.settings.last().is_some_and(|it| it.1) && self.rows.len() > self.seam + 1
    }

    fn is_one_line_each(&self) -> bool {
        self.rows.len() == 1 && self.last.1.is_some() && self.gap.is_none()
    }

    fn may_start_at(&self, row: &Row, labels: &[Kind]) -> bool {
        let (rows, last) = (&self.rows[self.seam..], &self.rows[self.rows.len() - 1]);
        let is_repeat =
            2 * labels.iter().filter(|it| self.labels.contains(it)).count() > labels.len();
        let is_preface = Preface::of(row).is_some()
            && row.cells.len() < last.cells.len()
            && (self.gap.is_some() && !self.is_spaced()
                || Preface::of(&rows[0]).is_some_and(|_| rows[0].cells.len() < last.cells.len()));
        match () {
            () if self.cells > MOST_CELLS || self.is_one_line_each() => true,
            () if rows.len() <= 2
                && rows.iter().all(|it| Preface::of(it).is_some())
                && !(rows.len() == 2 && is_repeat) =>
            {
                false
            }
            () if self.is_wide => self.read(rows).is_ok_and(|it| Some(it.cells()) >= self.wanted),
            () if self.false_starts.len() > MOST_FALSE_STARTS && self.gap.is_none() => false,
            () => {
                is_repeat
                    || is_preface
                    || self.gap.is_some() && !self.is_spaced() && self.looks_ended(rows)
                    || row.cells.len() > last.cells.len() + 2
                    || last.has_slashes() && row.has_slashes()
            }
        }
    }

    /// Whether the rows above a gap are a grid, or a line with a fault of its own.
    fn looks_ended(&self, rows: &[Row]) -> bool {
        match rows {
            [_] => self.has_fault(self.seam),
            _ => self.read(rows).is_ok_and(|it| it.misfits == 0),
        }
    }

    fn has_fault(&self, row: usize) -> bool {
        self.settings[row].0.remark.claims.iter().any(|it| it.0 == Claim::Fault)
    }

    /// Whether the rows so far are a record, whatever follows `next`.
    fn is_over_before(&self, next: &Row) -> bool {
        let is_list = |row: &Row| {
            let is_board = |it: Reading| {
                it.misfits == 0
                    && it.layout == Layout::default()
                    && (row.has_slashes()
                        || self.has_shape(it.cells())
                            && row.parts.is_empty()
                            && (it.cells() > FEWEST_FLAT_CELLS || row.is_bracketed))
            };
            !row.is_numbering() && self.read(from_ref(row)).is_ok_and(is_board)
        };
        self.is_wide
            || self.cells > MOST_CELLS
            || self.is_one_line_each()
            || matches!(&self.rows[..], [row] if row.has_slashes() && next.has_slashes() || is_list(row))
    }

    /// Whether a flat list of so many cells is a board.
    fn has_shape(&self, cells: usize) -> bool {
        self.wanted.map_or(is_square(cells), |it| it == cells)
    }

    fn read(&self, rows: &[Row]) -> Result<Reading, ReadError> {
        layout::read(rows, self.wanted, self.last.0)
    }

    /// Decides whether a board starts at the seam, now that its rows have come.
    fn settle_seam(&mut self, pairing: &mut Pairing) {
        let seam = take(&mut self.seam);
        if seam == 0 {
            return;
        }
        let (upper, lower) = self.rows.split_at(seam);
        let first = self.read(upper);
        let layout = first.as_ref().map_or(self.last.0, |it| Layout { prefaces: 0, ..it.layout });
        let second = layout::read(lower, self.wanted, layout);
        let is_parted = match (&first, &second) {
            (Ok(first), Ok(second)) => self.is_parted(seam, first, second),
            // Lists that could be read in two ways.
            _ => upper.len() == 1 && lower.len() == 1,
        };
        if !is_parted {
            self.false_starts
                .push(second.map_or(0, |it| if it.misfits == 0 { it.cells() } else { 0 }));
            self.labels = self.rows.iter().flat_map(labels).collect();
            return;
        }
        // A data frame heads flat lists with the very numbers of a solved board.
        if let ([top], [_]) = (upper, lower)
            && top.separator.is_some()
            && top.is_numbering()
            && top.cells[0].kind == Kind::Number(0)
        {
            self.settings[0].0.remark.claims.push((Claim::Fault, top.error(HEADINGS_OR_TILES)));
        }
        self.emit(seam, pairing);
    }

    fn is_parted(&self, seam: usize, first: &Reading, second: &Reading) -> bool {
        let (upper, lower) = self.rows.split_at(seam);
        let (is_first, is_second) = (first.misfits == 0, second.misfits == 0);
        let is_headed = matches!(upper, [top] if top.is_numbering());
        if is_first && is_second && first.cells() == second.cells() {
            // But for the headings and the first index of a frame, which look like small boards.
            return !(is_headed
                && first.cells() == FEWEST_FLAT_CELLS
                && lower[0].filled()[0].kind == Kind::Number(0));
        }
        let is_sized = |rows: &[Row]| matches!(rows, [top, next, ..] if Preface::of(top).is_some() && top.cells.len() < next.cells.len());
        let is_unspaced = upper.len() > 1 && !self.settings[seam - 1].1;
        let reasons = [
            // Each is a board, and the first is not just one row above a grid.
            is_first && is_second && !is_headed && (upper.len() > 1 || lower.len() == 1),
            // There is a gap, and the rows above it have none between them.
            self.settings[seam].1 && (is_first && !is_headed || is_unspaced),
            // There is a gap, and a faulty line stands alone above a grid that has none.
            matches!(self.settings[seam..], [(_, true), (_, false), ..])
                && is_second
                && !is_headed
                && self.has_fault(0),
            // They are of one size, and one has a slip.
            first.cells().abs_diff(second.cells()) <= 1
                && first.cells() > FEWEST_FLAT_CELLS
                && first.is_nearly_valid()
                && second.is_nearly_valid(),
            // Each has its size above it, or a 0 ends such input.
            (is_first || is_second)
                && is_sized(upper)
                && (is_sized(lower)
                    || second.boards.is_empty() && lower[0].cells[0].kind == Kind::Number(0)),
            // The rows above are no board, but boards of one size go on below them.
            is_second
                && (self.false_starts.last() == Some(&second.cells())
                    || upper[0].has_slashes() && lower[0].has_slashes()),
        ];
        reasons.contains(&true) && self.read(&self.rows).is_ok_and(|whole| whole.misfits > 0)
    }

    /// The size that stands on the last line, for a format that starts with it.
    pub fn take_size(&mut self) -> Option<(usize, usize)> {
        let [first, second] = self.rows.last()?.filled() else { return None };
        let sides = first.kind.number().zip(second.kind.number())?;
        self.seam = if self.seam + 1 == self.rows.len() { 0 } else { self.seam };
        self.settings.pop().and(self.rows.pop()).map(|_| sides)
    }

    pub fn close(&mut self, pairing: &mut Pairing) {
        self.settle_seam(pairing);
        self.emit(self.rows.len(), pairing);
        let texts = self
            .gap
            .take()
            .filter(|it| it.line > 0)
            .into_iter()
            .chain(self.doubtful.drain(..).map(|it| it.1));
        texts.for_each(|text| pairing.remark(text));
        self.last = Default::default();
    }

    /// Ends the record if more lines could not change it.
    pub fn pause(&mut self, pairing: &mut Pairing) {
        let rows = &self.rows[self.seam..];
        let Some(Ok(reading)) = rows.first().map(|_| self.read(rows)) else { return };
        let (cells, is_valid) = (reading.cells(), reading.misfits == 0);
        let is_stated = |row: &Row| match Preface::of(row) {
            Some(Preface::Number(side)) => side * side == cells,
            Some(Preface::Size(rows, cols)) => rows * cols == cells,
            None => false,
        };
        let is_ended = self.gap.is_some() && !self.is_spaced() || !self.doubtful.is_empty();
        let is_whole = match rows {
            [row] => {
                !row.parts.is_empty()
                    || self.last.1.is_some()
                    || is_valid
                        && is_square(cells)
                        && (is_ended || row.is_bracketed || self.seam > 0)
            }
            _ => is_ended && cells > 0 || rows[..reading.layout.prefaces].iter().any(is_stated),
        };
        if is_whole || self.wanted.is_some_and(|it| cells >= it) {
            self.settle_seam(pairing);
            self.emit(self.rows.len(), pairing);
            self.gap.take().filter(|it| it.line > 0).into_iter().for_each(|it| pairing.remark(it));
        }
    }

    /// A first or last row that may be a title, since the others are a board without it.
    fn title_or_row<'a>(&self, rows: &'a [Row]) -> Option<&'a Row> {
        let is_board = |rest| self.read(rest).is_ok_and(|it| it.misfits == 0);
        let mut ends = [rows.split_first()?, rows.split_last()?].into_iter();
        ends.find(|&(end, rest)| end.may_be_title() && rest.len() > 1 && is_board(rest))
            .map(|it| it.0)
    }

    /// Hands on the first rows as one record.
    fn emit(&mut self, count: usize, pairing: &mut Pairing) {
        if count == 0 {
            return;
        }
        let rows = Vec::from_iter(self.rows.drain(..count));
        let mut setting =
            Setting { twin: self.settings[0].0.twin.filter(|_| count == 1), ..Setting::default() };
        self.settings.drain(..count).for_each(|it| setting.remark.add(it.0.remark));
        self.cells = self.rows.iter().map(|it| it.cells.len()).sum();
        self.false_starts.clear();
        self.labels = self.rows.iter().flat_map(labels).collect();
        if let Some(title) = self.title_or_row(&rows) {
            let cause = "this may be a numbered title or a row with a wall: write the title as #1, or the wall as =";
            return pairing.add(Draft::bad(title.error(cause)), setting);
        }
        let was_list = self.last.1.take();
        let reading = match self.read(&rows) {
            // Among boards of one line each, a short line is a record like the others.
            Ok(it)
                if it.boards.is_empty()
                    && was_list.is_some()
                    && rows[0].cells[0].kind != Kind::Number(0) =>
            {
                Layout::default().read(&rows, self.wanted)
            }
            Ok(reading) => reading,
            Err(error) => {
                self.last.1 = was_list;
                return pairing.add(Draft::bad(error), setting);
            }
        };
        let (layout, is_valid) = (reading.layout, reading.misfits == 0);
        let (prefaces, body) = rows.split_at(layout.prefaces);
        let is_bare_grid = is_valid && layout == Layout::default() && body.len() > 1;
        self.grid_cells = is_bare_grid.then(|| reading.cells());
        prefaces.iter().for_each(|row| pairing.preface(row));
        if let [row] = body {
            let flat_cells = reading
                .boards
                .iter()
                .find(|it| it.is_flat)
                .map(Cells::len)
                .filter(|&it| self.has_shape(it));
            self.last = if is_valid {
                (Layout { prefaces: 0, ..layout }, flat_cells)
            } else {
                (self.last.0, was_list)
            };
            let name = layout
                .has_index
                .then(|| (String::new(), row.source.of(&row.filled()[0]).to_owned()));
            setting.remark.title = name.or(setting.remark.title);
            setting.form = match () {
                () if layout.results > 0 => Form::Listed,
                () if row.has_slashes() && !row.is_bracketed => Form::Own,
                () => Form::Other,
            };
        } else if let Some(odd) = body.iter().find(|it| !it.parts.is_empty()) {
            setting.remark.claims.insert(
                0,
                (
                    Claim::Fault,
                    odd.error("the cells of this row are not all parted in the same way"),
                ),
            );
        }
        // Like tiles cannot show that a row or a column is none of them.
        if !is_valid && !reading.notices.is_empty() {
            let error = body[0]
                .error("it is not clear which of these cells are tiles: write only the tiles");
            setting.remark.claims.push((Claim::Unsure, error));
        }
        for notice in reading.notices.iter().filter(|_| is_valid) {
            pairing.notices.add(body[0].cells[0].line, notice);
        }
        add_all(reading.boards, setting, pairing);
    }

    /// A nested list is the rows of one board, or flat lists if most rows are the same whole board's tiles.
    pub fn push_nested(&mut self, rows: Vec<Row>, setting: Setting, pairing: &mut Pairing) {
        self.close(pairing);
        let is_list = |row: &&Row| {
            layout::read(from_ref(row), None, Layout::default()).is_ok_and(|it| it.misfits == 0)
        };
        let has_blank = |row: &&Row| {
            row.cells.iter().any(|it| it.kind.is_marker() || it.kind == Kind::Number(0))
        };
        let are_lists = match self.wanted {
            Some(wanted) => rows[0].cells.len() == wanted,
            None => {
                rows.iter().filter(has_blank).count() > 1
                    && 2 * rows.iter().filter(is_list).count() > rows.len()
            }
        };
        let cells = |rows| shape::cells(rows, self.wanted, !are_lists).0;
        add_all(
            rows.chunks(if are_lists { 1 } else { rows.len() }).map(cells).collect(),
            setting,
            pairing,
        );
    }
}

/// What is said of several boards is said of each, but a title is only the first one's.
fn add_all(boards: Vec<Cells>, mut setting: Setting, pairing: &mut Pairing) {
    let count = boards.len();
    if count == 0 {
        return pairing.remark(setting.remark);
    }
    for (index, cells) in boards.into_iter().enumerate() {
        let shared = Remark {
            claims: setting.remark.claims.clone(),
            goal: setting.remark.goal.clone(),
            ..Remark::default()
        };
        let remark = std::mem::replace(&mut setting.remark, shared);
        let twin = if count == 2 { Some(index) } else { setting.twin };
        let line = cells.line();
        pairing.add(
            Draft::new(Written::Cells(cells), line),
            Setting { remark, twin, form: setting.form },
        );
    }
}
