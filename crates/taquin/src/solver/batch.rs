//! Many boards at once, answered in order.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::Solver;
use super::kinds::classic::complete_table;
use super::options::Options;
use super::outcome::Outcome;
use super::schedule::Aim;
use crate::control::Cancel;
use crate::error::Error;
use crate::pool::{Pool, lock};
use crate::puzzle::{Board, Move, Size, Symmetry};
use crate::tables::complete::{MAX_COMPLETE_CELLS, Packed};
use crate::tables::purpose::Geometry;

/// Up to this many cells, a board is too quick to share among threads, so each thread takes its own.
const MAX_LIGHT_CELLS: usize = 16;
/// Boards that are answered from a complete table go to a thread this many at a time.
const TINY_BOARDS_PER_JOB: usize = 256;
/// So many answers are worth hashing even the largest tables first.
const BOARDS_WORTH_HASHING: usize = 10;

impl Solver {
    /// Does [`solve`](Self::solve) on all threads, and hands `sink` each board's index and outcome,
    /// in order and as soon as it can. After a cancellation, boards not yet begun are left out.
    pub fn solve_each(
        &self,
        boards: &[Board],
        options: &Options,
        sink: impl FnMut(usize, Result<Outcome, Error>) + Send,
    ) {
        let answer = |pool, job: &[Board]| {
            job.iter().map(|board| self.solve_on(pool, board, options)).collect()
        };
        self.each(boards, options, answer, sink);
    }

    /// Does [`distance`](Self::distance) as [`solve_each`](Self::solve_each) does `solve`.
    pub fn distance_each(
        &self,
        boards: &[Board],
        options: &Options,
        sink: impl FnMut(usize, Result<Outcome<usize>, Error>) + Send,
    ) {
        let answer = |pool, job: &[Board]| {
            let mut answers = Vec::with_capacity(job.len());
            for alike in job.chunk_by(|a, b| a.size() == b.size()) {
                let look_up = self.look_up(alike[0].size(), options);
                answers.extend(alike.iter().map(|board| {
                    match look_up.as_ref().and_then(|look_up| look_up(board)) {
                        Some(distance) => Ok(Outcome::Solved(distance)),
                        None => self.distance_on(pool, board, options),
                    }
                }));
            }
            answers
        };
        self.each(boards, options, answer, sink);
    }

    /// Does [`optimal_moves`](Self::optimal_moves) as [`solve_each`](Self::solve_each) does `solve`.
    pub fn optimal_moves_each(
        &self,
        boards: &[Board],
        options: &Options,
        sink: impl FnMut(usize, Result<Outcome<Vec<Move>>, Error>) + Send,
    ) {
        let answer = |pool, job: &[Board]| {
            job.iter().map(|board| self.optimal_moves_on(pool, board, options)).collect()
        };
        self.each(boards, options, answer, sink);
    }

    /// Where a complete table answers, what reads a solvable board's distance off it. Posing each
    /// such board as a puzzle would take many times longer than answering it.
    fn look_up(&self, size: Size, options: &Options) -> Option<impl Fn(&Board) -> Option<usize>> {
        options.validate_for(true).ok().filter(|()| size.cells() <= MAX_COMPLETE_CELLS)?;
        let goal = Some(&options.goal).filter(|goal| !goal.is_wide())?;
        let homes = Vec::from_iter(goal.homes(size).ok()?.into_iter().map(usize::from));
        let terms = self.terms(options, Aim::Distance, &self.limited_control(options));
        let table = complete_table(Geometry::upright(size, homes[0], options.metric), &terms)?;
        let turn = Symmetry::upright(size, homes[0]);
        let cells: Vec<usize> = (0..size.cells()).map(|cell| turn.cell(size, cell)).collect();
        Some(move |board: &Board| {
            let board = Some(board).filter(|board| !board.has_like_tiles())?;
            let tiles = cells.iter().zip(board.tiles()).filter(|&(_, &tile)| tile != 0);
            let tiles = tiles.map(|(&cell, &tile)| (cell, cells[homes[usize::from(tile)]]));
            table.distance_if_solvable(Packed::of(tiles, cells[board.blank()]))
        })
    }

    fn each<T: Send>(
        &self,
        boards: &[Board],
        options: &Options,
        answer: impl Fn(Pool, &[Board]) -> Vec<T> + Sync,
        sink: impl FnMut(usize, T) + Send,
    ) {
        let cells = |board: &Board| board.size().cells();
        // A textbook search may take all the memory, so it runs alone.
        let is_light = |board: &Board| cells(board) <= MAX_LIGHT_CELLS && !options.is_textbook();
        let is_cancelled = || options.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        let output = Mutex::new(InOrder { next: 0, early: BTreeMap::new(), sink });
        if boards.len() >= BOARDS_WORTH_HASHING {
            self.shared.store.expect_batches();
        }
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
                let answers = answer(pool, job);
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
