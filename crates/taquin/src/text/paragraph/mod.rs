//! Lines of cells become records.

mod doubtful;
mod seam;

use std::slice::from_ref;

use rustc_hash::FxHashSet;

use super::account::Remark;
use super::draft::{Claim, Draft, Written};
use super::error::ReadError;
use super::forms::cells::{Cells, is_square};
use super::forms::layout::{self, Layout, Preface, Reading};
use super::forms::row::Row;
use super::forms::shape;
use super::forms::tokens::Kind;
use super::pairing::{Form, Pairing, Setting};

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
    /// Lines that wait to see whether they look like the next row.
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

    pub fn push(&mut self, row: Row, mut setting: Setting, pairing: &mut Pairing) {
        self.settle_doubtful(&row, pairing);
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

    /// Whether a flat list of so many cells is a board.
    fn has_shape(&self, cells: usize) -> bool {
        self.wanted.map_or(is_square(cells), |it| it == cells)
    }

    fn read(&self, rows: &[Row]) -> Result<Reading, ReadError> {
        layout::read(rows, self.wanted, self.last.0)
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
