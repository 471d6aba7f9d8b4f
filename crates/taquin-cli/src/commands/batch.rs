//! Answering a stream of boards in order, bad ones included.

use std::io::{self, Write};
use std::sync::Arc;

use taquin::{Board, Error, Goal, Labels, Metric, Notation, Outcome, TableRow};
use taquin_front::image::Seen;

use crate::args::Common;
use crate::entries::{self, BadText, Entries};
use crate::opening::Opened;
use crate::output::data::Data;
use crate::output::{self, Report, Stdout};
use crate::source::{Record, Source};
use crate::status::{OutputError, Status};
use crate::{interrupt, progress};

/// Up to this many cells an answer is instant, so it can wait in the buffer for the next.
const INSTANT_CELLS: usize = 10;

/// Writes one command's answers.
pub trait Printer<T>: Send {
    fn answer(
        &mut self,
        out: &mut Stdout,
        report: &Report,
        outcome: Outcome<T>,
    ) -> io::Result<Status>;
    fn invalid(&mut self, out: &mut Stdout, bad: &BadText) -> io::Result<()>;
    fn data(&mut self) -> &mut Data;
}

pub type Sink<'a, T> = &'a mut (dyn FnMut(usize, Result<Outcome<T>, Error>) + Send);
/// It must give the sink each board's outcome in order.
pub type Solve<'a, T> = &'a (dyn Fn(&[Board], &Goal, Sink<T>) + Sync);

/// Boards in a row that have one goal, with the line, the labels and the row of each.
struct Group {
    goal: Goal,
    boards: Vec<Board>,
    origins: Vec<(usize, Labels, Option<Arc<TableRow>>)>,
}

pub struct Batch<'a, P, T> {
    printer: P,
    metric: Metric,
    notation: Notation,
    seed: Option<u64>,
    /// By line, if the input is an image.
    seen: Vec<Arc<Seen>>,
    solve: Solve<'a, T>,
    out: Stdout,
    status: Status,
}

impl<'a, P: Printer<T>, T> Batch<'a, P, T> {
    pub fn new(printer: P, solve: Solve<'a, T>, metric: Metric, notation: Notation) -> Self {
        Self {
            printer,
            metric,
            notation,
            seed: None,
            seen: Vec::new(),
            solve,
            out: output::stdout(),
            status: Status::Done,
        }
    }

    pub fn answer_one(mut self, record: Record) -> anyhow::Result<Status> {
        let Record { board, goal, labels, line, seed, seen, row, .. } = record;
        (self.seed, self.seen) = (seed, Vec::from_iter(seen));
        let mut group = Group { goal, boards: vec![board], origins: vec![(line, labels, row)] };
        self.answer_group(&mut group).map_err(OutputError)?;
        self.finish()
    }

    fn finish(mut self) -> anyhow::Result<Status> {
        self.printer
            .data()
            .finish(&mut self.out)
            .and_then(|()| self.out.flush())
            .map_err(OutputError)?;
        Ok(self.status)
    }

    /// `command` is named in advice.
    pub fn answer_all(
        mut self,
        command: &str,
        source: &Source,
        common: &Common,
    ) -> anyhow::Result<Status> {
        if source.random.is_some() {
            return self.answer_one(source.only(command, common)?);
        }
        let Opened { text, reader, seen } = match source.open(command, common, None) {
            Ok(opened) => opened,
            Err(error) => {
                self.invalid(&error.downcast()?).map_err(OutputError)?;
                return self.finish();
            }
        };
        self.seen = seen;
        let reader = if self.printer.data().is_wanted() { reader.keep_rows() } else { reader };
        let name = text.name.clone();
        entries::batches(text, reader, |entries| self.answer(entries, &name))?;
        self.finish()
    }

    fn answer(&mut self, entries: Entries, file: &str) -> anyhow::Result<()> {
        let mut group = Group { goal: Goal::Last, boards: Vec::new(), origins: Vec::new() };
        let written = entries.into_iter().try_for_each(|entry| match entry {
            Ok(entry) => {
                let goal = entry.goal().unwrap_or(&Goal::Last);
                if *goal != group.goal {
                    self.answer_group(&mut group)?;
                    group.goal = goal.clone();
                }
                group.origins.push((entry.line(), entry.labels(), entry.row().cloned()));
                group.boards.push(entry.into_board());
                Ok(())
            }
            // After Ctrl-C, a line for this one would stand in the place of an earlier board's.
            Err(error) => self.answer_group(&mut group).and_then(|()| {
                if interrupt::happened() {
                    Ok(())
                } else {
                    self.invalid(&BadText::new(file, &error))
                }
            }),
        });
        Ok(written
            .and_then(|()| self.answer_group(&mut group))
            .and_then(|()| self.out.flush())
            .map_err(OutputError)?)
    }

    /// Leaves the group empty.
    fn answer_group(&mut self, group: &mut Group) -> io::Result<()> {
        let is_slow = |index| {
            group.boards.get(index).is_some_and(|it: &Board| it.size().cells() > INSTANT_CELLS)
        };
        let seen = self.seen.clone();
        let mut written = if is_slow(0) { self.out.flush() } else { Ok(()) };
        (self.solve)(&group.boards, &group.goal, &mut |index, outcome| {
            if written.is_ok() {
                let (line, labels, ref row) = group.origins[index];
                progress::clear();
                written = self.outcome(
                    &Report {
                        metric: self.metric,
                        notation: self.notation,
                        board: &group.boards[index],
                        goal: &group.goal,
                        line,
                        labels,
                        seed: self.seed,
                        seen: seen.get(line - 1).map(|it| &**it),
                        row: row.as_deref(),
                    },
                    outcome,
                );
            }
            if written.is_ok() && is_slow(index + 1) {
                written = self.out.flush();
            }
            if written.is_err() {
                interrupt::cancel().cancel();
            }
        });
        group.boards.clear();
        group.origins.clear();
        written
    }

    fn outcome(&mut self, report: &Report, outcome: Result<Outcome<T>, Error>) -> io::Result<()> {
        match outcome {
            Ok(outcome) => {
                self.status =
                    self.status.max(self.printer.answer(&mut self.out, report, outcome)?);
                Ok(())
            }
            Err(error) => {
                let reason = format!("line {}: {error}", report.line);
                self.invalid(&BadText {
                    row: report.row.cloned().map(Arc::new),
                    ..BadText::plain("", reason)
                })
            }
        }
    }

    fn invalid(&mut self, text: &BadText) -> io::Result<()> {
        self.status = self.status.max(Status::BadInput);
        self.out.flush()?;
        progress::error(&text.shown);
        self.printer.invalid(&mut self.out, text)
    }
}
