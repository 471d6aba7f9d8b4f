//! Answering a stream of boards in order, bad ones included.

use std::io::{self, Write};

use taquin::{Board, Entry, Error, Labels, Outcome};

use crate::input::BadText;
use crate::output::{self, Stdout};
use crate::status::{OutputError, Status};
use crate::{interrupt, progress};

/// Up to this many cells an answer is instant, so it can wait in the buffer for the next.
const INSTANT_CELLS: usize = 10;

/// A board, and how its owner wrote it.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub board: &'a Board,
    pub line: usize,
    pub labels: Labels,
}

/// Writes one command's answers.
pub trait Printer<T>: Send {
    fn answer(
        &mut self,
        out: &mut Stdout,
        subject: Subject,
        outcome: Outcome<T>,
    ) -> io::Result<Status>;
    fn invalid(&mut self, out: &mut Stdout, reason: &str) -> io::Result<()>;
}

pub type Sink<'a, T> = &'a mut (dyn FnMut(usize, Result<Outcome<T>, Error>) + Send);

pub struct Batch<P> {
    printer: P,
    out: Stdout,
    pub status: Status,
}

impl<P> Batch<P> {
    pub fn new(printer: P) -> Self {
        Self { printer, out: output::stdout(), status: Status::Done }
    }

    /// `solve` must give the sink each board's outcome in order.
    pub fn answer<T>(
        &mut self,
        entries: Vec<Result<Entry, BadText>>,
        solve: impl Fn(&[Board], Sink<T>),
    ) -> Result<(), OutputError>
    where
        P: Printer<T>,
    {
        let (mut boards, mut origins, mut bad) = (Vec::new(), Vec::new(), Vec::new());
        for entry in entries {
            match entry {
                Ok(entry) => {
                    origins.push((entry.line(), entry.labels()));
                    boards.push(entry.into_board());
                }
                Err(text) => bad.push((boards.len(), text)),
            }
        }
        self.answer_boards(&boards, &origins, bad, solve).map_err(OutputError)
    }

    /// `origins` has each board's line and first label; `bad` has each error after as many boards.
    pub fn answer_boards<T>(
        &mut self,
        boards: &[Board],
        origins: &[(usize, Labels)],
        bad: Vec<(usize, BadText)>,
        solve: impl Fn(&[Board], Sink<T>),
    ) -> io::Result<()>
    where
        P: Printer<T>,
    {
        let mut bad = bad.into_iter().peekable();
        let mut catch_up = |batch: &mut Self, boards_done: usize| {
            while let Some((_, text)) = bad.next_if(|(before, _)| *before <= boards_done) {
                batch.invalid(&text)?;
            }
            let is_slow = |board: &Board| board.size().cells() > INSTANT_CELLS;
            if boards.get(boards_done).is_none_or(is_slow) { batch.out.flush() } else { Ok(()) }
        };
        let mut written = catch_up(self, 0);
        solve(boards, &mut |index, outcome| {
            if written.is_ok() {
                let (line, labels) = origins[index];
                let subject = Subject { board: &boards[index], line, labels };
                written = self.outcome(subject, outcome).and_then(|()| catch_up(self, index + 1));
            }
            if written.is_err() {
                interrupt::cancel().cancel();
            }
        });
        written.and_then(|()| self.out.flush())
    }

    fn outcome<T>(&mut self, subject: Subject, outcome: Result<Outcome<T>, Error>) -> io::Result<()>
    where
        P: Printer<T>,
    {
        progress::clear();
        match outcome {
            Ok(outcome) => {
                self.status =
                    self.status.max(self.printer.answer(&mut self.out, subject, outcome)?);
                Ok(())
            }
            Err(error) => {
                let reason = format!("line {}: {error}", subject.line);
                self.invalid(&BadText { shown: reason.clone(), reason })
            }
        }
    }

    fn invalid<T>(&mut self, text: &BadText) -> io::Result<()>
    where
        P: Printer<T>,
    {
        self.status = self.status.max(Status::BadInput);
        self.out.flush()?;
        progress::error(&text.shown);
        self.printer.invalid(&mut self.out, &text.reason)
    }
}
