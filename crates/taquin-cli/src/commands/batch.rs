//! Answering a stream of boards in order, bad ones included.

use std::io::{self, Write};
use std::sync::Arc;

use taquin::{Board, Error, Goal, Labels, Metric, Notation, Outcome, TableRow};
use taquin_front::image::Seen;

use crate::args::Common;
use crate::entries::{self, BadText, Entries};
use crate::output::data::Data;
use crate::output::{self, Report, Stdout};
use crate::status::{OutputError, Status};
use crate::subject::{Puzzle, Source};
use crate::{interrupt, progress};

/// Up to this many cells an answer is instant, so it can wait in the buffer for the next.
const INSTANT_CELLS: usize = 10;

/// A board with its goal, and how its owner wrote it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub board: &'a Board,
    pub goal: &'a Goal,
    pub line: usize,
    pub labels: Labels,
    /// The seed that shuffled it.
    pub seed: Option<u64>,
    pub seen: Option<&'a Seen>,
    pub row: Option<&'a TableRow>,
}

impl<'a> Subject<'a> {
    pub fn report(self, metric: Metric, notation: Notation) -> Report<'a> {
        Report {
            board: self.board,
            labels: self.labels,
            goal: self.goal,
            metric,
            notation,
            seed: self.seed,
            seen: self.seen,
            row: self.row,
        }
    }
}

/// Writes one command's answers.
pub trait Printer<T>: Send {
    fn answer(
        &mut self,
        out: &mut Stdout,
        subject: Subject,
        outcome: Outcome<T>,
    ) -> io::Result<Status>;
    fn invalid(&mut self, out: &mut Stdout, bad: &BadText) -> io::Result<()>;
    fn data(&mut self) -> &mut Data;
}

pub type Sink<'a, T> = &'a mut (dyn FnMut(usize, Result<Outcome<T>, Error>) + Send);
/// It must give the sink each board's outcome in order.
pub type Solve<'a, T> = &'a (dyn Fn(&[Board], &Goal, Sink<T>) + Sync);

/// Boards in a row that have one goal, with the line, the labels and the row of each.
struct Run {
    goal: Goal,
    boards: Vec<Board>,
    origins: Vec<(usize, Labels, Option<Arc<TableRow>>)>,
}

pub struct Batch<'a, P, T> {
    printer: P,
    seed: Option<u64>,
    /// By line, if the input is an image.
    seen: Vec<Arc<Seen>>,
    solve: Solve<'a, T>,
    out: Stdout,
    status: Status,
}

impl<'a, P: Printer<T>, T> Batch<'a, P, T> {
    pub fn new(printer: P, solve: Solve<'a, T>) -> Self {
        Self {
            printer,
            seed: None,
            seen: Vec::new(),
            solve,
            out: output::stdout(),
            status: Status::Done,
        }
    }

    pub fn answer_one(mut self, puzzle: Puzzle) -> anyhow::Result<Status> {
        let Puzzle { board, goal, labels, line, seed, seen, row, .. } = puzzle;
        (self.seed, self.seen) = (seed, Vec::from_iter(seen));
        let mut run = Run { goal, boards: vec![board], origins: vec![(line, labels, row)] };
        self.answer_run(&mut run).map_err(OutputError)?;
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
        let input = match source.open(command, common) {
            Ok(input) => input,
            Err(error) => {
                self.invalid(&error.downcast()?).map_err(OutputError)?;
                return self.finish();
            }
        };
        self.seen = common.seen().into();
        let reader = source.reader(common, None)?;
        let reader = if self.printer.data().is_wanted() { reader.keep_rows() } else { reader };
        let name = input.name.clone();
        entries::batches(input, reader, |entries| self.answer(entries, &name))?;
        self.finish()
    }

    fn answer(&mut self, entries: Entries, file: &str) -> anyhow::Result<()> {
        let mut run = Run { goal: Goal::Last, boards: Vec::new(), origins: Vec::new() };
        let written = entries.into_iter().try_for_each(|entry| match entry {
            Ok(entry) => {
                let goal = entry.goal().unwrap_or(&Goal::Last);
                if *goal != run.goal {
                    self.answer_run(&mut run)?;
                    run.goal = goal.clone();
                }
                run.origins.push((entry.line(), entry.labels(), entry.row().cloned()));
                run.boards.push(entry.into_board());
                Ok(())
            }
            // After Ctrl-C, a line for this one would stand in the place of an earlier board's.
            Err(error) => self.answer_run(&mut run).and_then(|()| {
                if interrupt::happened() {
                    Ok(())
                } else {
                    self.invalid(&BadText::new(file, &error))
                }
            }),
        });
        Ok(written
            .and_then(|()| self.answer_run(&mut run))
            .and_then(|()| self.out.flush())
            .map_err(OutputError)?)
    }

    /// Leaves the run empty.
    fn answer_run(&mut self, run: &mut Run) -> io::Result<()> {
        let is_slow = |index| {
            run.boards.get(index).is_some_and(|it: &Board| it.size().cells() > INSTANT_CELLS)
        };
        let seen = self.seen.clone();
        let mut written = if is_slow(0) { self.out.flush() } else { Ok(()) };
        (self.solve)(&run.boards, &run.goal, &mut |index, outcome| {
            if written.is_ok() {
                let (line, labels, ref row) = run.origins[index];
                progress::clear();
                written = self.outcome(
                    Subject {
                        board: &run.boards[index],
                        goal: &run.goal,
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
        run.boards.clear();
        run.origins.clear();
        written
    }

    fn outcome(&mut self, subject: Subject, outcome: Result<Outcome<T>, Error>) -> io::Result<()> {
        match outcome {
            Ok(outcome) => {
                self.status =
                    self.status.max(self.printer.answer(&mut self.out, subject, outcome)?);
                Ok(())
            }
            Err(error) => {
                let reason = format!("line {}: {error}", subject.line);
                self.invalid(&BadText {
                    row: subject.row.cloned().map(Arc::new),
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
