//! Many boards at once, answered in order.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::{Options, Outcome, Solver};
use crate::pool::{Pool, lock};
use crate::tables::MAX_COMPLETE_CELLS;
use crate::{Board, Cancel, Error, Method, Move};

/// Up to this many cells, a board is too quick to share among threads, so each thread takes its own.
const MAX_LIGHT_CELLS: usize = 16;
/// Boards that are answered from a complete table go to a thread this many at a time.
const TINY_BOARDS_PER_JOB: usize = 256;

impl Solver {
    /// Does [`solve`](Self::solve) on all threads, and hands `sink` each board's index and outcome,
    /// in order and as soon as it can. After a cancellation, boards not yet begun are left out.
    pub fn solve_each(
        &self,
        boards: &[Board],
        options: &Options,
        sink: impl FnMut(usize, Result<Outcome, Error>) + Send,
    ) {
        self.each(boards, options, |pool, board| self.solve_on(pool, board, options), sink);
    }

    /// Does [`distance`](Self::distance) as [`solve_each`](Self::solve_each) does `solve`.
    pub fn distance_each(
        &self,
        boards: &[Board],
        options: &Options,
        sink: impl FnMut(usize, Result<Outcome<usize>, Error>) + Send,
    ) {
        self.each(boards, options, |pool, board| self.distance_on(pool, board, options), sink);
    }

    /// Does [`optimal_moves`](Self::optimal_moves) as [`solve_each`](Self::solve_each) does `solve`.
    pub fn optimal_moves_each(
        &self,
        boards: &[Board],
        options: &Options,
        sink: impl FnMut(usize, Result<Outcome<Vec<Move>>, Error>) + Send,
    ) {
        self.each(boards, options, |pool, board| self.optimal_moves_on(pool, board, options), sink);
    }

    fn each<T: Send>(
        &self,
        boards: &[Board],
        options: &Options,
        answer: impl Fn(Pool, &Board) -> T + Sync,
        sink: impl FnMut(usize, T) + Send,
    ) {
        let cells = |board: &Board| board.size().cells();
        // A breadth-first search may take all the memory, so it runs alone.
        let is_light =
            |board: &Board| cells(board) <= MAX_LIGHT_CELLS && options.method != Method::Bfs;
        let is_cancelled = || options.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        let output = Mutex::new(InOrder { next: 0, early: BTreeMap::new(), sink });
        let mut start = 0;
        for run in boards.chunk_by(|a, b| is_light(a) && is_light(b)) {
            let tiny = run.iter().all(|board| cells(board) <= MAX_COMPLETE_CELLS);
            let per_job = if tiny { TINY_BOARDS_PER_JOB } else { 1 };
            let jobs = run.chunks(per_job).zip((start..).step_by(per_job));
            let end = start + run.len();
            self.pool.for_each(jobs.take_while(|_| !is_cancelled()), |(job, first)| {
                // The last boards get every thread, since the others are about to fall idle.
                let is_late = first + self.pool.threads() > end;
                let pool = if is_late { self.pool } else { Pool::new(1) };
                let answers = job.iter().map(|board| answer(pool, board)).collect();
                lock(&output).add(first, answers);
            });
            start = end;
        }
    }
}

struct InOrder<T, F> {
    next: usize,
    /// Answers that wait for an earlier board, by their first index.
    early: BTreeMap<usize, Vec<T>>,
    sink: F,
}

impl<T, F: FnMut(usize, T)> InOrder<T, F> {
    fn add(&mut self, first: usize, answers: Vec<T>) {
        self.early.insert(first, answers);
        while let Some(answers) = self.early.remove(&self.next) {
            for answer in answers {
                (self.sink)(self.next, answer);
                self.next += 1;
            }
        }
    }
}
