//! Tables, with a puzzle in each row. The first rows show what the columns hold, and each field's
//! text is then read as any other.

mod columns;
pub mod csv;
pub mod json;
pub mod sniff;

use std::borrow::Cow;
use std::sync::Arc;

use columns::{Choice, Column, Grade, Tallies};

use super::account::{Place, Remark, account};
use super::draft::{Claim, Claims, Draft, Written, WrittenGoal};
use super::error::{ReadError, Remedy, counted, quoted};
use super::forms::cells::Cells;
use super::forms::plain;
use super::forms::tokens::{Source, Statement, tokenize};
use super::page::Page;
use super::pairing::Form;
use super::table_row::{TableRow, text_of};
use crate::puzzle::Size;

/// So many rows are seen before the first is answered, unless the input pauses.
pub const SAMPLE_ROWS: usize = 64;
/// Or as many as have so many bytes.
pub const SAMPLE_BYTES: usize = 1 << 20;

#[derive(Debug, Default)]
pub(super) struct Table {
    /// Those of the current row.
    names: Arc<[String]>,
    columns: Vec<Column>,
    is_json: bool,
    tallies: Tallies,
    /// For the current names and tallies, with the columns that could still change it.
    choice: Option<(Result<Choice, String>, Vec<Column>)>,
    /// The first rows with their lines, until they are answered.
    sample: Vec<(Result<TableRow, ReadError>, usize)>,
    is_sampled: bool,
    /// The last remark among a row's fields, with its text.
    remark: (String, Claims),
    /// No row can be read, since the columns cannot be told.
    pub is_refused: bool,
}

fn remark_on(text: &str, line: usize) -> Remark {
    let source = Source { text: text.to_owned(), blank: None };
    account(&tokenize(Statement { text, line, column: 0 }, &source), &source, Place::Alone)
}

impl Table {
    /// Takes the header, or else the first row only for its width.
    pub fn begin(&mut self, fields: &[impl AsRef<str>], has_header: bool) {
        let name = |(at, name): (usize, &_)| {
            if has_header { str::to_owned(AsRef::as_ref(name)) } else { (at + 1).to_string() }
        };
        self.rename(fields.iter().enumerate().map(name).collect());
        // These numbers are no run of cells.
        self.columns.truncate(if has_header { usize::MAX } else { fields.len() });
    }

    fn rename(&mut self, names: Arc<[String]>) {
        (self.columns, self.names, self.choice) = (columns::columns(&names), names, None);
    }

    pub fn has_rows(&self) -> bool {
        self.is_sampled || !self.sample.is_empty()
    }

    pub fn add_object(
        &mut self,
        json::Object(names, values): json::Object,
        line: usize,
        page: &mut Page,
    ) {
        self.is_json = true;
        if !self.names.iter().eq(&names) {
            self.rename(names.into_iter().map(Cow::into_owned).collect());
        }
        self.add(Ok(&values), line, page);
    }

    /// Lines that are no rows are passed over: an empty one, the header again, a comment or a note.
    pub fn add_record(&mut self, fields: Result<&[&str], ReadError>, line: usize, page: &mut Page) {
        let Ok(fields) = fields else { return self.add(fields, line, page) };
        let length = fields.iter().rposition(|it| !it.trim().is_empty()).map_or(0, |at| at + 1);
        let is_note = |text: &str| {
            let is_alone = fields.len() == 1
                && self.names.len() > 1
                && text.trim().contains(' ')
                && text.contains(char::is_alphabetic)
                && page.field(text, line).board.len() == 0;
            text.starts_with("# ") || is_alone
        };
        if length == 0 || self.names.iter().eq(fields) {
        } else if is_note(fields[0]) {
            self.answer_sample_if(true, page);
            page.pairing.remark(remark_on(&fields.join(" "), line));
        } else if length > self.names.len() {
            let cause = format!(
                "this row has {}, but the table has {}: put quotes around a field that has the separator in it",
                counted(length, "field"),
                counted(self.names.len(), "column")
            );
            self.add(Err(ReadError::on_line(line, cause)), line, page);
        } else {
            self.add(Ok(fields), line, page);
        }
    }

    pub fn add(&mut self, values: Result<&[&str], ReadError>, line: usize, page: &mut Page) {
        if let Ok(values) = values {
            self.count(values, page, !self.is_sampled);
        }
        if self.is_sampled {
            let draft = values.map_or_else(Draft::bad, |values| self.draft(values, line, page));
            return page.add(draft, Form::Listed);
        }
        self.sample.push((values.map(|it| self.row(it)), line));
        let bytes: usize = self
            .sample
            .iter()
            .flat_map(|it| &it.0)
            .flat_map(|row| &row.values)
            .map(String::len)
            .sum();
        self.answer_sample_if(self.sample.len() == SAMPLE_ROWS || bytes > SAMPLE_BYTES, page);
    }

    fn row(&self, values: &[&str]) -> TableRow {
        let value = |at| values.get(at).map_or(String::new(), |it: &&str| it.to_string());
        TableRow {
            names: self.names.clone(),
            values: (0..self.names.len()).map(value).collect(),
            is_json: self.is_json,
        }
    }

    fn text<'a>(&self, values: &[&'a str], at: usize) -> Cow<'a, str> {
        text_of(values.get(at).copied().unwrap_or_default(), self.is_json)
    }

    fn grade_of(text: &str, page: &Page) -> Grade {
        columns::grade(text.trim(), || page.field(text, 1), page.settings.cells())
    }

    /// Tallies all of a row's fields, or only those that may still change the choice.
    fn count(&mut self, values: &[&str], page: &Page, is_whole: bool) {
        let unsettled =
            self.choice.as_ref().filter(|_| !is_whole).map_or(&self.columns, |it| &it.1);
        let mut grades = Vec::new();
        for column in unsettled
            .iter()
            .filter(|it| is_whole || self.choice.is_some() || self.tallies.is_unsettled(it))
        {
            let text = match column.fields.len() {
                1 => self.text(values, column.fields.start),
                _ => Vec::from_iter(column.fields.clone().map(|at| self.text(values, at)))
                    .join(" ")
                    .into(),
            };
            if !text.trim().is_empty() {
                let read = || self.read(column, values, 1, page);
                grades.push((
                    column.clone(),
                    columns::grade(text.trim(), read, page.settings.cells()),
                ));
            }
        }
        for (column, grade) in grades {
            self.tallies.count(&column, grade);
            self.choice.take_if(|_| !self.tallies.is_unsettled(&column));
        }
    }

    fn read(&self, column: &Column, values: &[&str], line: usize, page: &Page) -> Draft {
        let mut texts = column.fields.clone().map(|at| self.text(values, at));
        if column.fields.len() == 1 {
            return match texts.next().filter(|it| !it.trim().is_empty()) {
                Some(text) => page.field(&text, line),
                None => Draft::bad(ReadError::on_line(
                    line,
                    format!("this row has nothing in its column {}", quoted(&column.name)),
                )),
            };
        }
        let blank = page.settings.blank.as_deref();
        let is_flat = blank.is_none() && column.cols.is_none();
        let written = match plain::of_cells(texts.clone()).filter(|_| is_flat) {
            Some(tiles) => Written::Plain(tiles, 1),
            None => {
                let place = |at| (line, column.fields.start + at);
                Written::Cells(Cells::of_texts(Vec::from_iter(texts), column.cols, blank, place))
            }
        };
        Draft::new(written, line)
    }

    fn choose(&mut self, page: &Page) {
        self.choice.get_or_insert_with(|| {
            let unsettled = self.columns.iter().filter(|it| self.tallies.is_unsettled(it));
            (
                self.tallies.choose(&self.names, &self.columns, &page.settings),
                unsettled.cloned().collect(),
            )
        });
    }

    fn draft(&mut self, values: &[&str], line: usize, page: &Page) -> Draft {
        self.choose(page);
        let row = page.settings.keeps_rows.then(|| Arc::new(self.row(values)));
        let choice = match self.choice.as_ref().map(|it| &it.0) {
            Some(Ok(choice)) => choice,
            why => {
                let cause = why.and_then(|it| it.as_ref().err()).cloned().unwrap_or_default();
                return Draft {
                    row,
                    ..Draft::bad(ReadError::on_line(line, cause).with_remedy(Remedy::Column))
                };
            }
        };
        let mut draft = Draft { row, line, ..self.read(&choice.board, values, line, page) };
        if let Some(column) = &choice.goal {
            if draft.goal.is_some() {
                draft.claims.push((
                    Claim::Fault,
                    ReadError::on_line(
                        line,
                        "this row has a goal beside its board, and another in a column",
                    ),
                ));
            }
            let text = self.text(values, column.fields.start);
            draft.goal = Some(match column.fields.len() == 1 && !text.trim().is_empty() {
                true => page.goal_field(&text, line),
                false => WrittenGoal::Board(Arc::new((
                    self.read(column, values, line, page).board,
                    line,
                ))),
            });
        }
        if page.settings.keeps_rows || page.settings.columns.moves.is_some() || self.is_json {
            let moves = choice
                .moves
                .map(|at| self.text(values, at))
                .or(choice.lacks_moves.then(Cow::default));
            draft.timing.take_if(|_| moves.is_some());
            draft.moves = moves.map(Into::into).or(draft.moves);
        }
        let side = |at| self.text(values, at).trim().parse().ok();
        draft.size = draft
            .size
            .or(choice.sides.and_then(|(rows, cols)| Size::new(side(rows)?, side(cols)?).ok()));
        if !choice.remarks.is_empty() {
            let text: String = choice
                .remarks
                .iter()
                .map(|&at| format!("{}: {}; ", self.names[at], self.text(values, at)))
                .collect();
            if text != self.remark.0 {
                self.remark = (text.clone(), remark_on(&text, line).claims);
            }
            draft.claims.extend_from_slice(&self.remark.1);
        }
        draft
    }

    /// One object without a column of boards may still have boards somewhere within it.
    pub fn take_lone_object(&mut self, page: &Page) -> bool {
        let is_lone = self.is_json
            && !self.is_sampled
            && self.sample.len() == 1
            && page.settings.columns.names().next().is_none();
        let has_none = is_lone && !self.tallies.has_any_board();
        let is_nested = |row: &TableRow| row.values.iter().any(|it| it.starts_with(['[', '{']));
        has_none && self.sample.pop_if(|it| it.0.as_ref().is_ok_and(is_nested)).is_some()
    }

    pub fn answer_sample_if(&mut self, is_due: bool, page: &mut Page) {
        if !is_due || self.sample.is_empty() {
            return;
        }
        self.is_sampled = true;
        let (mut drafts, mut has_choice) = (Vec::new(), false);
        for (row, line) in std::mem::take(&mut self.sample) {
            drafts.push(row.map_or_else(Draft::bad, |TableRow { names, values, .. }| {
                if names != self.names {
                    self.rename(names);
                }
                self.draft(&Vec::from_iter(values.iter().map(String::as_str)), line, page)
            }));
            has_choice |= self.choice.as_ref().is_none_or(|it| it.0.is_ok());
        }
        // The fault is then the table's, and is said once.
        self.is_refused = !has_choice;
        drafts.truncate(if has_choice { usize::MAX } else { 1 });
        drafts.into_iter().for_each(|draft| page.add(draft, Form::Listed));
    }
}
