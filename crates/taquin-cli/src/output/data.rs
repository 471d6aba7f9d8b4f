//! Answers for programs, in JSON or CSV, each beside the row that it is for.

use std::io::{self, Write};

use serde::Serialize;
use taquin::TableRow;
use taquin_front::answer;

use super::csv::Csv;
use super::{Report, json};
use crate::entries::BadText;

pub enum Data {
    /// The format is one for people.
    None,
    Json,
    Csv(Csv),
}

impl Data {
    pub fn is_wanted(&self) -> bool {
        !matches!(self, Data::None)
    }

    pub fn write(
        &mut self,
        out: &mut impl Write,
        report: &Report,
        answer: &impl Serialize,
    ) -> io::Result<()> {
        self.write_for(out, report.row, Some(report), answer)
    }

    pub fn invalid(&mut self, out: &mut impl Write, bad: &BadText) -> io::Result<()> {
        self.write_for(out, bad.row.as_deref(), None, &answer::invalid(&bad.reason))
    }

    fn write_for(
        &mut self,
        out: &mut impl Write,
        row: Option<&TableRow>,
        report: Option<&Report>,
        answer: &impl Serialize,
    ) -> io::Result<()> {
        match self {
            Data::None => Ok(()),
            Data::Json => json::line(out, &answer::with_row(answer, row)),
            Data::Csv(csv) => csv.fields_of(out, row, report, answer),
        }
    }

    pub fn finish(&mut self, out: &mut impl Write) -> io::Result<()> {
        if let Data::Csv(csv) = self { csv.begin(out, None) } else { Ok(()) }
    }
}
