//! Lines of cells wait here until it can be told how they make boards.

use std::mem::take;

use super::account::Remark;
use super::draft::{Claim, Draft, Written};
use super::forms::cells::{FEWEST_FLAT_CELLS, Row, is_square};
use super::forms::layout::{FEWEST_SURE_CELLS, Item, Known, Layout, Placed};
use super::forms::tokens::{Kind, SLASH};
use super::lines::MAX_RECORD_BYTES;
use super::pairing::{Fit, Form, Pairing, Setting};
use crate::board::Size;

/// So many lines are laid out together: enough for the tallest board to be seen twice.
const WINDOW: usize = 2 * Size::MAX_SIDE + 8;
/// The same for the largest board with a cell on each line.
const LONGEST_WINDOW: usize = 2 * Size::MAX_SIDE * Size::MAX_SIDE + 8;

/// A row with the text beside it, or a line of text.
#[derive(Debug, Default)]
pub(super) struct Line {
    pub row: Option<Row>,
    /// Whether it is text, unless its neighbours show it to be a row.
    pub is_doubtful: bool,
    pub setting: Setting,
    pub is_after_gap: bool,
}

impl Line {
    fn row(&self) -> Option<&Row> {
        self.row.as_ref().filter(|_| !self.is_doubtful)
    }
}

#[derive(Debug, Default)]
pub(super) struct Block {
    pub known: Known,
    lines: Vec<Line>,
    is_after_gap: bool,
    bytes: usize,
    /// How many times the window has been doubled.
    growth: u32,
    /// The cells of the flat lists that the lines so far have turned out to be.
    flat_cells: Option<usize>,
    /// The cells of the last board that was each tile once, and how many such came in a row.
    series: (usize, usize),
}

impl Block {
    pub fn new(known: Known) -> Self {
        Self { known, ..Self::default() }
    }

    /// Whether a flat list of so many cells can only be a board here.
    pub fn takes_flat(&self, cells: usize) -> bool {
        self.lines.is_empty() && self.flat_cells.or(self.known.cells) == Some(cells)
    }

    pub fn gap(&mut self) {
        self.is_after_gap = true;
    }

    /// Closes the block before a start or a goal, which is in no series with the boards above it.
    pub fn close_at_title(&mut self, pairing: &mut Pairing) {
        self.close(pairing);
        self.series = (0, 0);
    }

    /// Closes the block before a record that is not of its lines. Returns whether that touches them.
    pub fn close_before(&mut self, pairing: &mut Pairing) -> bool {
        let is_spaced = self.lines.iter().skip(1).all(|line| line.is_after_gap);
        let is_touching = self.lines.last().is_some_and(|it| it.row().is_some())
            && (!self.is_after_gap || is_spaced);
        self.close(pairing);
        self.is_after_gap = false;
        is_touching
    }

    pub fn push(&mut self, line: Line, pairing: &mut Pairing) {
        self.bytes += line.row.as_ref().map_or(0, |row| row.source.span(&row.cells).len());
        self.lines.push(Line { is_after_gap: take(&mut self.is_after_gap), ..line });
        if self.lines.len() < WINDOW << self.growth && self.bytes <= 2 * MAX_RECORD_BYTES {
            return;
        }
        let mut plan = self.plan();
        let is_flat = plan.iter().all(|it| it.rows.len() == 1);
        if !is_flat && plan.len() > 2 {
            // The last board may be cut off, and the one before it shows their height.
            let kept = plan[plan.len() - 2].rows.start;
            plan.retain(|it| it.rows.end <= kept);
        } else if !is_flat
            && self.lines.len() < LONGEST_WINDOW
            && self.bytes <= 2 * MAX_RECORD_BYTES
        {
            self.growth += 1;
            return;
        }
        self.hand_over(plan, pairing);
    }

    /// The size that stands on the last line, for a format that starts with it.
    pub fn take_size(&mut self) -> Option<(usize, usize)> {
        let [first, second] = self.lines.last()?.row()?.filled() else { return None };
        let sides = first.kind.number().zip(second.kind.number())?;
        self.lines.pop().map(|_| sides)
    }

    pub fn close(&mut self, pairing: &mut Pairing) {
        if !self.lines.is_empty() {
            let plan = self.plan();
            self.hand_over(plan, pairing);
            self.lines.drain(..).for_each(|line| pairing.remark(line.setting.remark));
        }
        (self.known.is_continued, self.flat_cells, self.bytes) = (false, None, 0);
    }

    /// The rows of a nested list, which are all of its boards.
    pub fn nested(&mut self, rows: Vec<Row>, mut setting: Option<Setting>, pairing: &mut Pairing) {
        self.close(pairing);
        let line = |row| Line {
            row: Some(row),
            setting: setting.take().unwrap_or_default(),
            ..Line::default()
        };
        self.lines.extend(rows.into_iter().map(line));
        self.known.is_nested = true;
        self.close(pairing);
        self.known.is_nested = false;
    }

    /// Hands over the boards that more lines could not change.
    pub fn pause(&mut self, pairing: &mut Pairing) {
        let plan = self.plan();
        let Some((last, line)) = plan.last().zip(self.lines.iter().rfind(|it| it.row().is_some()))
        else {
            return;
        };
        let cells = if let Item::Board(cells) = &last.item { cells.len() } else { 0 };
        let stated = |placed: &Placed| match placed.item {
            Item::Number(side) => side * side == cells,
            Item::Size(rows, cols) => rows * cols == cells,
            _ => false,
        };
        let is_ended = self.is_after_gap || self.lines.last().is_some_and(|it| it.row().is_none());
        let is_one_line = last.rows.len() == 1 && cells > 0;
        let is_whole = line.row().is_some_and(|row| {
            !row.parts.is_empty()
                || row.is_bracketed && is_square(cells) && is_one_line && last.misfits == 0
        }) || self.known.cells.is_some_and(|it| cells >= it)
            || plan.iter().rev().nth(1).is_some_and(|it| {
                stated(it)
                    || it.misfits == 0
                        && it.rows.len() == last.rows.len()
                        && matches!(it.item, Item::Board(_))
            })
            || is_one_line && self.flat_cells.is_some()
            || is_ended
                && cells > 0
                && if is_one_line { last.misfits == 0 } else { !line.is_after_gap };
        if is_whole {
            self.hand_over(plan, pairing);
        }
    }

    fn plan(&mut self) -> Vec<Placed> {
        self.settle_doubts();
        let (mut rows, mut gaps, mut is_after_text) = (Vec::new(), Vec::new(), false);
        for line in &self.lines {
            rows.extend(line.row().cloned());
            gaps.extend(line.row().map(|_| line.is_after_gap || is_after_text));
            is_after_text = line.row().is_none();
        }
        if rows.is_empty() {
            Vec::new()
        } else {
            Layout { rows: &rows, gaps: &gaps, known: self.known }.plan()
        }
    }

    /// A lone word is a row of letters if it is as long as its neighbours, and nearly all its
    /// letters continue theirs. So is a line of walls.
    fn settle_doubts(&mut self) {
        let word = |line: &Line| {
            line.row.as_ref().and_then(|row| match row.filled() {
                [only] => Some(Vec::from_iter(row.source.unpack(only).map(|it| it.kind))),
                _ => None,
            })
        };
        if self.lines.iter().all(|line| !line.is_doubtful) {
            return;
        }
        let mut words = Vec::from_iter(
            self.lines.iter_mut().map(|line| (word(line).unwrap_or_default(), line)),
        );
        for run in words.chunk_by_mut(|a, b| a.0.len() == b.0.len()).filter(|run| run.len() > 1) {
            let all =
                rustc_hash::FxHashSet::from_iter(run.iter().flat_map(|it| it.0.iter().copied()));
            let letters = all.iter().filter(|it| it.place().is_some()).count();
            let has_blank = all.iter().any(|it| it.place().is_none() && *it != Kind::Wall);
            for (cells, line) in run.iter_mut().filter(|it| it.1.is_doubtful && has_blank) {
                let fits =
                    |kind: &&Kind| kind.place().map_or(kind.is_cell(), |place| place <= letters);
                if cells.iter().filter(fits).count() + 1 >= cells.len() {
                    (line.is_doubtful, line.setting) = Default::default();
                }
            }
        }
    }

    /// Passes on the lines that `plan` covers, and those above them.
    fn hand_over(&mut self, plan: Vec<Placed>, pairing: &mut Pairing) {
        let (mut lines, mut rows_done) = (take(&mut self.lines).into_iter(), 0);
        let is_pair = self.known.is_nested && plan.len() == 2;
        let mut first_setting = Setting::default();
        let whole = |placed: &Placed| {
            if let (Item::Board(cells), 0) = (&placed.item, placed.misfits) {
                cells.len()
            } else {
                0
            }
        };
        let mut sizes = Vec::from_iter(plan.iter().map(whole));
        sizes.sort_unstable();
        let is_repeated = |cells: usize| {
            sizes.get(
                sizes.partition_point(|&it| it < cells)
                    + (FEWEST_SURE_CELLS.div_ceil(cells) - 1).max(1),
            ) == Some(&cells)
        };
        let (mut stated, mut is_spaced, mut first_row) = (None, false, None);
        if plan.is_empty() {
            lines.by_ref().for_each(|line| pairing.remark(line.setting.remark));
        }
        for (index, Placed { item, rows, notices, twin, name, is_listed, misfits }) in
            plan.into_iter().enumerate()
        {
            let (mut setting, mut top, mut is_titled) = (Setting::default(), None, false);
            while rows_done < rows.end
                && let Some(line) = lines.next()
            {
                match line.row.filter(|_| !line.is_doubtful) {
                    None if top.is_none() => {
                        is_titled = true;
                        pairing.remark(line.setting.remark);
                    }
                    // Between two rows of a board, any cells are left over.
                    None => {
                        let mut remark = line.setting.remark;
                        remark
                            .claims
                            .iter_mut()
                            .filter(|it| matches!(it.0, Claim::Loose(..)))
                            .for_each(|it| it.0 = Claim::Fault);
                        setting.remark.add(remark);
                    }
                    Some(row) => {
                        rows_done += 1;
                        setting.twin = if rows.len() == 1 || self.known.is_nested {
                            setting.twin.or(line.setting.twin)
                        } else {
                            None
                        };
                        setting.remark.add(line.setting.remark);
                        setting.is_touching |= top.is_none() && (!line.is_after_gap || is_spaced);
                        is_spaced =
                            top.is_some() && line.is_after_gap || is_spaced && rows.len() == 1;
                        top.get_or_insert(row);
                    }
                }
            }
            // What is said of a list is said of each board in it.
            if self.known.is_nested || twin.is_some() {
                if index == 0 || twin == Some(0) {
                    first_setting.remark = Remark {
                        claims: setting.remark.claims.clone(),
                        goal: setting.remark.goal.clone(),
                        ..Remark::default()
                    };
                } else {
                    setting.remark = first_setting.remark.clone();
                }
            }
            setting.remark.title = name.map(|name| (String::new(), name)).or(setting.remark.title);
            setting.twin = twin.or(is_pair.then_some(index)).or(setting.twin);
            setting.form = match &top {
                _ if is_listed => Form::Listed,
                Some(row) if row.separator == Some(SLASH) && !row.is_bracketed => Form::Own,
                _ => Form::Other,
            };
            first_row = top.clone().or(first_row);
            setting.is_touching &= !is_titled && !self.known.is_nested && twin != Some(1);
            setting.fit = match &item {
                _ if misfits > 0 || setting.remark.claims.iter().any(|it| it.0 == Claim::Fault) => {
                    Fit::Faulty
                }
                Item::Board(cells)
                    if cells.is_flat
                        && !is_square(cells.len())
                        && self.known.cells.or(stated).is_none() =>
                {
                    Fit::Faulty
                }
                Item::Board(cells) => {
                    let count = cells.len();
                    self.series =
                        (count, if self.series.0 == count { self.series.1 + 1 } else { 1 });
                    let is_in_series =
                        self.series.1 > 1 && self.series.1 * count >= FEWEST_SURE_CELLS;
                    let is_known = [self.known.cells, stated].contains(&Some(count))
                        || is_in_series
                        || is_repeated(count);
                    match is_known || self.known.is_nested || setting.form == Form::Own {
                        true => Fit::Whole,
                        false
                            if count <= FEWEST_FLAT_CELLS
                                || top.as_ref().is_some_and(|row| !row.parts.is_empty()) =>
                        {
                            Fit::Slight
                        }
                        false => Fit::Open,
                    }
                }
                _ => Fit::Whole,
            };
            stated = match item {
                Item::Number(side) => Some(side * side),
                Item::Size(rows, cols) => Some(rows * cols),
                _ => stated,
            };
            let error = |cause: String| {
                first_row.as_ref().expect("the plan starts with a row").error(cause)
            };
            match item {
                Item::Number(number) => {
                    pairing.remark(setting.remark);
                    pairing.number(number, error(format!("{number} is neither the side of a board below it, nor a count of the boards")))
                }
                Item::Size(rows, cols) => {
                    pairing.remark(setting.remark);
                    pairing.size(
                        (rows, cols),
                        error(format!(
                            "this line gives the size {rows}x{cols}, but no such board follows it"
                        )),
                    )
                }
                Item::Fault(error) => pairing.add(Draft::bad(error), setting),
                Item::Board(cells) => {
                    let (line, is_plain) =
                        (cells.line(), rows.len() == 1 && notices.is_empty() && twin.is_none());
                    if misfits == 0 {
                        self.flat_cells = (cells.is_flat && is_plain).then(|| cells.len());
                        notices.iter().for_each(|notice| pairing.notices.add(line, notice));
                    }
                    let mut draft = Draft::new(Written::Cells(cells), line);
                    // Like tiles cannot show that a row or a column is none of them.
                    if misfits > 0 && !notices.is_empty() {
                        draft.claims.push((Claim::Part, error("it is not clear which of these cells are tiles: write only the tiles".to_owned())));
                    }
                    pairing.add(draft, setting);
                }
            }
        }
        self.lines = lines.collect();
        (self.known.is_continued, self.growth) = (true, 0);
        self.bytes = self
            .lines
            .iter()
            .filter_map(Line::row)
            .map(|row| row.source.span(&row.cells).len())
            .sum();
    }
}
