//! `taquin compare`.

use std::io::{self, Write};

use clap::ValueEnum;
use indicatif::HumanCount;
use taquin::{Effort, Method, Notation, Outcome, Stopped};
use taquin_front::compare::{Contender, Row, contenders};
use taquin_front::means::{Means, means};
use taquin_front::options::{Rules, Tracing, Writing};

use crate::args::Common;
use crate::output::{self, Report, Stdout, json, table, text};
use crate::source::{self, Record, Source};
use crate::status::{OutputError, Status};
use crate::{interrupt, progress};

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
    rules: Rules,
    #[command(flatten)]
    writing: Writing,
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
    let records = args.source.all("compare", &args.common)?;
    anyhow::ensure!(trace == 0 || records.len() == 1, "a trace is for one board, not for means");
    let (solver, metric) = (args.common.solver(), args.common.metric());
    let options = args.common.options(args.rules.default_limit());
    for Record { board, goal, labels, line, .. } in &records {
        let quickest = options.clone().goal(goal.clone()).method(Method::Reduce);
        if let Outcome::Unsolvable(why) = solver.solve(board, &quickest)? {
            if records.len() > 1 {
                progress::notice(&format!("line {line}: means need boards that can all be solved"));
            }
            return Ok(output::refuse_unsolvable(&why, *labels));
        }
    }
    let options = args.rules.apply(options, args.writing.notation.unwrap_or_default());
    let mut out = output::stdout();
    let written = if let [record] = &records[..] {
        if args.format != Format::Text {
            source::tell_shuffle(&record.board, record.seed);
        }
        let (options, mut rows) = (options.goal(record.goal.clone()), Vec::new());
        let all = contenders(&record.board, metric);
        for contender in all.into_iter().take_while(|_| !interrupt::happened()) {
            rows.push(contender.run(&solver, &record.board, &options, trace)?);
            progress::clear();
        }
        match args.format {
            Format::Text => for_a_person(&mut out, &record.report(metric, Notation::Tile), &rows),
            Format::Csv => csv(&mut out, &rows),
            Format::Json => rows.iter().try_for_each(|row| json::line(&mut out, row)),
        }
    } else {
        let puzzles = Vec::from_iter(records.into_iter().map(|it| (it.board, it.goal)));
        let rows = means(&solver, &puzzles, metric, &options)?;
        progress::clear();
        match args.format {
            Format::Text => means_for_a_person(&mut out, puzzles.len(), &rows),
            Format::Csv => means_csv(&mut out, &rows),
            Format::Json => rows.iter().try_for_each(|row| json::line(&mut out, row)),
        }
    };
    written.and_then(|()| out.flush()).map_err(OutputError)?;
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
            (None, Stopped::NodeLimit) => "out of nodes",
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

fn cell(value: Option<impl ToString>) -> String {
    value.map_or(String::new(), |value| value.to_string())
}

fn csv(out: &mut Stdout, rows: &[Row]) -> io::Result<()> {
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

fn means_for_a_person(out: &mut Stdout, boards: usize, rows: &[Means]) -> io::Result<()> {
    let figure = |mean: Option<f64>| {
        let tenths = mean.filter(|&it| it > 0.0).map(|it| (it * 10.0).round() as u64);
        tenths.map_or("-".to_owned(), |it| format!("{}.{}", HumanCount(it / 10), it % 10))
    };
    let cells = |row: &Means| {
        [
            name(row.contender),
            row.solved.to_string(),
            row.optimal.to_string(),
            row.length.map_or("-".to_owned(), |it| format!("{it:.2}")),
            figure(row.expanded),
            figure(row.generated),
            figure(row.peak_frontier),
            row.seconds.map_or("-".to_owned(), text::duration),
        ]
    };
    writeln!(out, "{boards} boards. Each mean is over those that the method solved.\n")?;
    let headings = [
        "Method",
        ">Solved",
        ">Proven",
        ">Length",
        ">Expanded",
        ">Generated",
        ">Peak frontier",
        ">Time",
    ];
    table::write(out, headings, rows.iter().map(cells))
}

fn means_csv(out: &mut Stdout, rows: &[Means]) -> io::Result<()> {
    writeln!(
        out,
        "method,heuristic,weight,length,expanded,generated,peak_frontier,seconds,boards,solved,optimal"
    )?;
    rows.iter().try_for_each(|row| {
        let Contender { method, heuristic, weight } = row.contender;
        let figures =
            [weight, row.length, row.expanded, row.generated, row.peak_frontier, row.seconds];
        let (heuristic, figures) = (cell(heuristic), figures.map(cell).join(","));
        writeln!(
            out,
            "{method},{heuristic},{figures},{},{},{}",
            row.boards, row.solved, row.optimal
        )
    })
}
