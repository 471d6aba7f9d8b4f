//! Answers as a table: each row's own columns, and then the answer's.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;
use serde_json::Value;
use taquin::TableRow;

use super::Report;
use super::text::one_line;
use crate::progress;

/// The columns of input that is no table.
const PUZZLE: [&str; 2] = ["board", "goal"];
/// So many faults may come before the first row that shows the columns.
const MOST_WAITING: usize = 1024;

pub struct Csv {
    answer_names: Vec<&'static str>,
    /// The input's, once the header is written.
    names: Option<Vec<String>>,
    /// The answers for records that had no row, before the header.
    waiting: Vec<Vec<String>>,
    has_told_of_loss: bool,
    line: Vec<u8>,
}

impl Csv {
    pub fn new(answer_names: &[&'static str]) -> Self {
        Self {
            answer_names: answer_names.into(),
            names: None,
            waiting: Vec::new(),
            has_told_of_loss: false,
            line: Vec::new(),
        }
    }

    /// Writes those fields of a JSON answer that are this table's columns.
    pub fn fields_of(
        &mut self,
        out: &mut impl Write,
        row: Option<&TableRow>,
        report: Option<&Report>,
        answer: &impl Serialize,
    ) -> io::Result<()> {
        let answer = serde_json::to_value(answer)?;
        let text = |name: &&str| match &answer[name] {
            Value::Null => String::new(),
            Value::String(text) => text.clone(),
            other => other.to_string(),
        };
        self.write(out, row, report, &Vec::from_iter(self.answer_names.iter().map(text)))
    }

    pub fn write(
        &mut self,
        out: &mut impl Write,
        row: Option<&TableRow>,
        report: Option<&Report>,
        answer: &[impl AsRef<str>],
    ) -> io::Result<()> {
        if self.names.is_none()
            && row.is_none()
            && report.is_none()
            && self.waiting.len() < MOST_WAITING
        {
            self.waiting.push(answer.iter().map(|it| it.as_ref().to_owned()).collect());
            return Ok(());
        }
        self.begin(out, row)?;
        let names = self.names.as_deref().unwrap_or_default();
        let mut own: Vec<Cow<str>> = match (row, report) {
            (Some(row), _) if row.names() == names => row.texts().collect(),
            (Some(row), _) => {
                let lost = row.names().iter().find(|name| !names.contains(name));
                if let Some(name) =
                    lost.filter(|_| !std::mem::replace(&mut self.has_told_of_loss, true))
                {
                    progress::notice(&format!(
                        "the first row has no column {name:?}, so it is left out; --format json keeps every field"
                    ));
                }
                let text = |name| {
                    row.texts()
                        .zip(row.names())
                        .find(|it| it.1 == name)
                        .map_or(Cow::default(), |it| it.0)
                };
                names.iter().map(text).collect()
            }
            (None, Some(report)) if names == PUZZLE => {
                let goal = if report.goal.is_named() {
                    report.goal.to_string()
                } else {
                    one_line(&report.pattern(), report.labels)
                };
                vec![one_line(&report.board.into(), report.labels).into(), goal.into()]
            }
            (None, _) => Vec::new(),
        };
        own.resize(names.len(), Cow::default());
        write_line(
            out,
            &mut self.line,
            own.iter().map(|it| &**it).chain(answer.iter().map(AsRef::as_ref)),
        )
    }

    /// Writes the header, unless that was done.
    pub fn begin(&mut self, out: &mut impl Write, row: Option<&TableRow>) -> io::Result<()> {
        if self.names.is_some() {
            return Ok(());
        }
        let names = self
            .names
            .insert(row.map_or(PUZZLE.map(String::from).into(), |row| row.names().into()));
        write_line(
            out,
            &mut self.line,
            names.iter().map(String::as_str).chain(self.answer_names.iter().copied()),
        )?;
        std::mem::take(&mut self.waiting)
            .iter()
            .try_for_each(|answer| self.write(out, None, None, answer))
    }
}

fn write_line<'a>(
    out: &mut impl Write,
    line: &mut Vec<u8>,
    fields: impl Iterator<Item = &'a str>,
) -> io::Result<()> {
    line.clear();
    for field in fields {
        // A spreadsheet runs what starts so as a formula, unless an apostrophe comes first.
        let is_formula =
            field.trim_start_matches(' ').starts_with(['=', '+', '-', '@', '\t', '\r'])
                && field.parse::<f64>().is_err();
        let field = if is_formula { Cow::Owned(format!("'{field}")) } else { field.into() };
        if field.contains([',', '"', '\n', '\r', ';', '\t']) {
            write!(line, "\"{}\"", field.replace('"', "\"\""))?;
        } else {
            line.extend(field.as_bytes());
        }
        line.push(b',');
    }
    line.pop();
    line.push(b'\n');
    out.write_all(line)
}
