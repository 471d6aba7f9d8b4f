//! Lines become records: the rows of a table, or statements.

use std::mem::take;
use std::sync::Arc;

use super::draft::Draft;
use super::error::ReadError;
use super::forms::tokens::Statement;
use super::lines::{Line, MAX_RECORD_BYTES};
use super::named;
use super::page::Page;
use super::pairing::Form;
use super::settings::Settings;
use super::statements::Statements;
use super::table::csv::Csv;
use super::table::sniff::{Dialect, sniff};
use super::table::{SAMPLE_BYTES, SAMPLE_ROWS, Table, json};

#[derive(Debug)]
enum Mode {
    /// The first lines, with their numbers and whether each is ended, until they show the mode.
    Head {
        lines: Vec<(String, usize, bool)>,
        bytes: usize,
        is_quoted: bool,
    },
    /// With whether the table has a header, until its first record has come.
    Csv(Csv, Option<bool>),
    Text(Statements),
    /// The input was refused as a whole.
    Stopped,
}

#[derive(Debug)]
pub(super) struct Records {
    mode: Mode,
    contents: Contents,
}

#[derive(Debug)]
struct Contents {
    page: Page,
    table: Table,
    /// The text, line and column of the first object, while it is the only one.
    first_object: Option<(String, usize, usize)>,
}

impl Records {
    pub fn new(settings: Arc<Settings>) -> Self {
        let contents =
            Contents { page: Page::new(settings), table: Table::default(), first_object: None };
        Self { mode: Mode::Head { lines: Vec::new(), bytes: 0, is_quoted: false }, contents }
    }

    pub fn page(&mut self) -> &mut Page {
        &mut self.contents.page
    }

    pub fn has_stopped(&self) -> bool {
        matches!(self.mode, Mode::Stopped) || self.contents.table.is_refused
    }

    pub fn read(&mut self, line: Line) {
        let contents = &mut self.contents;
        match &mut self.mode {
            _ if contents.table.is_refused => {}
            Mode::Stopped => {}
            Mode::Head { lines, bytes, is_quoted } => {
                if let Some(cause) = named::unsupported(line.text) {
                    contents
                        .page
                        .add(Draft::bad(ReadError::on_line(line.number, cause)), Form::Other);
                    contents.page.pairing.finish();
                    self.mode = Mode::Stopped;
                    return;
                }
                lines.push((line.text.to_owned(), line.number, line.is_ended));
                *bytes += line.text.len() + size_of::<String>();
                *is_quoted ^= line.text.matches('"').count() % 2 == 1;
                let is_enough = line.is_ended
                    && !*is_quoted
                    && (lines.len() > SAMPLE_ROWS || *bytes > SAMPLE_BYTES);
                if is_enough || *bytes > SAMPLE_BYTES + MAX_RECORD_BYTES / 2 {
                    self.choose_mode(true);
                }
            }
            Mode::Csv(csv, has_header) => {
                csv.read(line, &mut |fields, number| match (has_header.take(), fields) {
                    (Some(has_header), Ok(fields)) => {
                        contents.table.begin(fields, has_header);
                        if !has_header {
                            contents.table.add_record(Ok(fields), number, &mut contents.page);
                        }
                    }
                    (_, fields) => contents.table.add_record(fields, number, &mut contents.page),
                })
            }
            Mode::Text(statements) => {
                let is_whole = statements.is_idle() && line.is_ended;
                if !(is_whole && contents.read_whole(line.text, line.number)) {
                    statements.read(line, &mut |statement| contents.read(statement));
                }
            }
        }
    }

    /// Unless `is_final`, lines that may be a header wait for a row.
    fn choose_mode(&mut self, is_final: bool) {
        let Mode::Head { lines: head, .. } = &mut self.mode else { return };
        let line = |it: &'_ (String, usize, bool)| (it.1, it.2);
        let lines = Vec::from_iter(head.iter().map(|it| Line {
            text: &it.0,
            number: line(it).0,
            is_ended: line(it).1,
        }));
        let is_json = lines
            .iter()
            .find(|it| !it.text.trim().is_empty())
            .is_some_and(|it| it.text.trim_start().starts_with('{'));
        let heading = named::devquiz::heading(lines.iter().map(|it| it.text));
        let dialect =
            (!is_json && heading.is_none()).then(|| sniff(&lines, &self.contents.page)).flatten();
        let has_cells = |it: &Line| {
            self.contents.page.field(it.text, 1).board.len() > 0
                || !it.text.contains(char::is_alphabetic) && !it.text.trim().is_empty()
        };
        if !is_final && !is_json && dialect.is_none() && !lines.iter().any(has_cells) {
            return;
        }
        let head = take(head);
        self.mode = Mode::Text(Statements::default());
        for (index, (text, number, is_ended)) in
            head.into_iter().enumerate().skip(heading.unwrap_or(0))
        {
            if let Some(Dialect { delimiter, has_header, .. }) =
                dialect.as_ref().filter(|it| it.title_lines == index)
            {
                self.end_statements();
                self.contents.page.end_text();
                self.mode = Mode::Csv(Csv::new(*delimiter), Some(*has_header));
            }
            self.read(Line { text: &text, number, is_ended });
        }
    }

    fn end_statements(&mut self) {
        let contents = &mut self.contents;
        match &mut self.mode {
            _ if contents.table.is_refused => {}
            Mode::Text(statements) => statements.finish(&mut |statement| contents.read(statement)),
            Mode::Csv(csv, _) => {
                csv.finish(&mut |fields, line| contents.table.add(fields, line, &mut contents.page))
            }
            _ => {}
        }
    }

    pub fn pause(&mut self) {
        self.choose_mode(false);
        if !matches!(&self.mode, Mode::Text(statements) if !statements.is_idle()) {
            self.contents.end_sample();
            self.contents.page.pause();
        }
    }

    /// Ends the text, but not yet the pairing.
    pub fn end_text(&mut self) {
        self.choose_mode(true);
        self.end_statements();
        self.contents.end_sample();
        self.contents.page.end_text();
    }
}

impl Contents {
    /// Takes a line that is plainly a whole record.
    fn read_whole(&mut self, text: &str, line: usize) -> bool {
        match self.table.has_rows() {
            true => {
                json::parse(text).map(|it| self.table.add_object(it, line, &mut self.page)).is_ok()
            }
            false => self.page.settings.columns.board.is_none() && self.page.read_plain(text, line),
        }
    }

    fn read(&mut self, statement: Result<Statement, ReadError>) {
        let is_table = self.table.has_rows() || self.page.settings.columns.names().next().is_some();
        let statement = match statement {
            _ if self.table.is_refused => return,
            Ok(statement) if statement.text.trim().is_empty() => {
                return self.page.read(Ok(statement));
            }
            Ok(statement) => statement,
            Err(error) if is_table => {
                return self.table.add(Err(error.clone()), error.line(), &mut self.page);
            }
            Err(error) => return self.page.read(Err(error)),
        };
        let Statement { text, line, column } = statement;
        match json::is_object(text).then(|| json::parse(text)) {
            Some(Ok(object)) => {
                self.first_object =
                    (!self.table.has_rows()).then(|| (text.to_owned(), line, column));
                self.table.add_object(object, line, &mut self.page);
            }
            Some(Err(why)) if is_table => {
                let cause = why.to_string();
                let cause = format!(
                    "this row is not JSON: {}",
                    cause.split(" at line").next().unwrap_or_default()
                );
                self.table.add(
                    Err(ReadError::new(
                        line + why.line().max(1) - 1,
                        why.column().max(1),
                        cause,
                        "",
                        "",
                    )),
                    line,
                    &mut self.page,
                );
            }
            _ => {
                self.end_sample();
                let asked = self.page.settings.columns.names().next().map(str::to_owned);
                match asked.filter(|_| self.page.field(text, line).board.len() > 0) {
                    Some(name) => {
                        let cause = format!(
                            "the column {name:?} was asked for, but this is no row of a table that has it"
                        );
                        self.page.add(Draft::bad(ReadError::on_line(line, cause)), Form::Listed);
                    }
                    None => self.page.read(Ok(statement)),
                }
            }
        }
    }

    fn end_sample(&mut self) {
        match self.first_object.take().filter(|_| self.table.take_lone_object(&self.page)) {
            Some((text, line, column)) => {
                self.page.read(Ok(Statement { text: &text, line, column }))
            }
            None => self.table.answer_sample_if(true, &mut self.page),
        }
    }
}
