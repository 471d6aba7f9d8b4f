//! `taquin compare`.

use std::io::{self, Write};

use clap::ValueEnum;
use indicatif::HumanCount;
use taquin::{Effort, Method, Notation, Options, Outcome, Stopped};
use taquin_front::compare::{Contender, Row, contenders};

use crate::args::Common;
use crate::output::{self, Report, Stdout, json, table, text};
use crate::source::{self, Source};
use crate::status::{OutputError, Status};
use crate::{interrupt, progress};
use taquin_front::options::Tracing;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    source: Source,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    format: Format,
    #[command(flatten)]
    tracing: Tracing,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Format {
    /// A table for a person
    Text,
    /// A table for a spreadsheet
    Csv,
    /// One object per method
    Json,
}

pub fn run(args: &Args) -> anyhow::Result<Status> {
    let trace = args.tracing.trace.unwrap_or(0);
    anyhow::ensure!(
        trace == 0 || args.format != Format::Csv,
        "a trace needs --format text or json"
    );
    let record = args.source.only("compare", &args.common)?;
    let (solver, metric) = (args.common.solver(), args.common.metric());
    let options = args.common.options(Some(Options::DEFAULT_TIME_LIMIT)).goal(record.goal.clone());
    if let Outcome::Unsolvable(why) =
        solver.solve(&record.board, &options.clone().method(Method::Reduce))?
    {
        return Ok(output::refuse_unsolvable(&why, record.labels));
    } else if args.format != Format::Text {
        source::tell_shuffle(&record.board, record.seed);
    }
    let mut rows = Vec::new();
    for contender in
        contenders(&record.board, metric).into_iter().take_while(|_| !interrupt::happened())
    {
        rows.push(contender.run(&solver, &record.board, &options, trace)?);
        progress::clear();
    }
    let mut out = output::stdout();
    match args.format {
        Format::Text => for_a_person(&mut out, &record.report(metric, Notation::Tile), &rows),
        Format::Csv => csv(&mut out, &rows),
        Format::Json => rows.iter().try_for_each(|row| json::line(&mut out, row)),
    }
    .and_then(|()| out.flush())
    .map_err(OutputError)?;
    Ok(Status::Done)
}

fn name(Contender { method, heuristic, weight }: Contender) -> String {
    let heuristic = heuristic.map_or(String::new(), |it| format!(" {it}"));
    format!("{method}{heuristic}{}", weight.map_or(String::new(), |it| format!(" x{it}")))
}

fn for_a_person(out: &mut Stdout, report: &Report, rows: &[Row]) -> io::Result<()> {
    let count = |count: Option<u64>| count.map_or("-".to_owned(), |it| HumanCount(it).to_string());
    let cells = |row: &Row| {
        let result = match (row.length, row.stopped) {
            (Some(length), _) if length == row.lower_bound => "shortest",
            (Some(_), _) => "no proof",
            (None, Stopped::TimeLimit) => "out of time",
            (None, Stopped::MemoryLimit) => "out of memory",
            (None, _) => "interrupted",
        };
        let effort = row.effort.as_ref();
        [
            name(row.contender),
            count(row.length.map(|it| it as u64)),
            count(effort.map(Effort::expanded)),
            count(Some(row.generated).filter(|&it| it > 0)),
            count(effort.map(Effort::peak_frontier)),
            text::duration(row.seconds),
            result.to_owned(),
        ]
    };
    text::heading(out, report)?;
    writeln!(out)?;
    let headings =
        ["Method", ">Length", ">Expanded", ">Generated", ">Peak frontier", ">Time", "Result"];
    table::write(out, headings, rows.iter().map(cells))?;
    for row in rows {
        if let Some(effort) = row.effort.as_ref().filter(|effort| !effort.trace().is_empty()) {
            write!(out, "\n{}", console::style(name(row.contender)).bold())?;
            text::trace(out, report, effort)?;
        }
    }
    Ok(())
}

fn csv(out: &mut Stdout, rows: &[Row]) -> io::Result<()> {
    fn cell(value: Option<impl ToString>) -> String {
        value.map_or(String::new(), |value| value.to_string())
    }
    writeln!(
        out,
        "method,heuristic,weight,length,expanded,generated,peak_frontier,seconds,status"
    )?;
    rows.iter().try_for_each(|row| {
        let (Contender { method, heuristic, weight }, effort) =
            (row.contender, row.effort.as_ref());
        let cells = [
            method.to_string(),
            cell(heuristic),
            cell(weight),
            cell(row.length),
            cell(effort.map(Effort::expanded)),
            row.generated.to_string(),
            cell(effort.map(Effort::peak_frontier)),
            row.seconds.to_string(),
            row.status(),
        ];
        writeln!(out, "{}", cells.join(","))
    })
}
