//! Many boards at once, answered in order.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::head_start::head_starts;
use super::kinds::classic::complete_table;
use super::options::{Heuristic, Method, Options};
use super::outcome::Outcome;
use super::schedule::Aim;
use super::{Job, Solver, aim_of};
use crate::control::Cancel;
use crate::error::Error;
use crate::pool::{Pool, lock};
use crate::puzzle::{Board, Metric, Move, Size, Symmetry};
use crate::simd::InstructionSet;
use crate::tables::complete::{MAX_COMPLETE_CELLS, Packed};
use crate::tables::purpose::Geometry;

/// Up to this many cells, a board is too quick to share among threads, so each thread takes its own.
const MAX_LIGHT_CELLS: usize = 16;
/// Boards that are answered from a complete table go to a thread this many at a time.
const TINY_BOARDS_PER_LOT: usize = 256;
/// A lot's last boards leave lanes empty, and its first answer waits for all.
const MOST_SIDE_BY_SIDE: usize = 512;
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
        self.each(
            boards,
            (options, aim_of(options)),
            |_| |pool, job| self.solve_on(pool, job, options),
            sink,
        );
    }

    /// Does [`distance`](Self::distance) as [`solve_each`](Self::solve_each) does `solve`.
    pub fn distance_each(
        &self,
        boards: &[Board],
        options: &Options,
        sink: impl FnMut(usize, Result<Outcome<usize>, Error>) + Send,
    ) {
        let answer_for = |size| {
            let look_up = self.look_up(size, options);
            move |pool, job: Job| match look_up.as_ref().and_then(|look_up| look_up(job.0)) {
                Some(distance) => Ok(Outcome::Solved(distance)),
                None => self.distance_on(pool, job, options),
            }
        };
        self.each(boards, (options, Aim::Distance), answer_for, sink);
    }

    /// Does [`optimal_moves`](Self::optimal_moves) as [`solve_each`](Self::solve_each) does `solve`.
    pub fn optimal_moves_each(
        &self,
        boards: &[Board],
        options: &Options,
        sink: impl FnMut(usize, Result<Outcome<Vec<Move>>, Error>) + Send,
    ) {
        self.each(
            boards,
            (options, Aim::Distance),
            |_| |pool, job| self.optimal_moves_on(pool, job, options),
            sink,
        );
    }

    /// Where a complete table answers, what reads a solvable board's distance off it. Posing each
    /// such board as a puzzle would take many times longer than answering it.
    fn look_up(&self, size: Size, options: &Options) -> Option<impl Fn(&Board) -> Option<usize>> {
        options.validate_for(true).ok().filter(|()| size.cells() <= MAX_COMPLETE_CELLS)?;
        let goal = Some(&options.goal).filter(|goal| !goal.is_wide() && !goal.is_shaped())?;
        let homes = Vec::from_iter(goal.homes(size).ok()?.into_iter().map(usize::from));
        let terms = self.terms(options, Aim::Distance, &self.limited_control(options));
        let table = complete_table(Geometry::upright(size, homes[0], options.metric), &terms)?;
        let turn = Symmetry::upright(size, homes[0]);
        let cells: Vec<usize> = (0..size.cells()).map(|cell| turn.cell(size, cell)).collect();
        Some(move |board: &Board| {
            let board =
                Some(board).filter(|board| !board.has_like_tiles() && !board.is_shaped())?;
            let tiles = cells.iter().zip(board.tiles()).filter(|&(_, &tile)| tile != 0);
            let tiles = tiles.map(|(&cell, &tile)| (cell, cells[homes[usize::from(tile)]]));
            table.distance_if_solvable(Packed::of(tiles, cells[board.blank()]))
        })
    }

    /// `answer_for` a size gives what answers its boards.
    fn each<'a, T: Send, A: Fn(Pool, Job<'a>) -> T>(
        &self,
        boards: &'a [Board],
        (options, aim): (&Options, Aim),
        answer_for: impl Fn(Size) -> A + Sync,
        sink: impl FnMut(usize, T) + Send,
    ) {
        // A textbook search may take all the memory, so it runs alone.
        let is_light =
            |board: &Board| board.size().cells() <= MAX_LIGHT_CELLS && !options.is_textbook();
        let is_cancelled = || options.cancel.as_ref().is_some_and(Cancel::is_cancelled);
        let output = Mutex::new(InOrder { next: 0, early: BTreeMap::new(), sink });
        if boards.len() >= BOARDS_WORTH_HASHING {
            self.shared.store.expect_batches();
        }
        let mut end = 0;
        for run in boards.chunk_by(|a, b| is_light(a) && is_light(b)) {
            end += run.len();
            let lots = lots(run, end, self.pool.threads(), options);
            self.pool.for_each(lots.into_iter().take_while(|_| !is_cancelled()), |(first, lot)| {
                let (size, answer) = (lot[0].size(), answer_for(lot[0].size()));
                // The last boards get every thread, since the others are about to fall idle.
                let pool = if first + self.pool.threads() > end { self.pool } else { Pool::new(1) };
                if size.cells() <= MAX_COMPLETE_CELLS {
                    let answers = lot.iter().map(|board| answer(pool, (board, None))).collect();
                    return lock(&output).add(first, answers);
                }
                let control = self.control(pool, options, aim);
                let mut starts =
                    head_starts(lot, &options.goal, &self.terms(options, aim, &control), &control)
                        .unwrap_or_default()
                        .into_iter();
                for (index, board) in
                    (first..).zip(lot).take_while(|&(index, _)| index == first || !is_cancelled())
                {
                    let answer = answer(pool, (board, starts.next().flatten()));
                    lock(&output).add(index, vec![answer]);
                }
            });
        }
    }
}

/// Cuts boards that `end` before an index into lots of one size, each with its first index.
fn lots<'a>(
    boards: &'a [Board],
    end: usize,
    threads: usize,
    options: &Options,
) -> Vec<(usize, &'a [Board])> {
    let (mut lots, mut rest) = (Vec::new(), boards);
    while let Some(size) = rest.first().map(Board::size) {
        let most = match size.cells() {
            ..=MAX_COMPLETE_CELLS => TINY_BOARDS_PER_LOT,
            // Lots grow as tables are opened, and shrink again so that the threads end together.
            _ if gains_side_by_side(size, options) => (2 * (boards.len() - rest.len()))
                .min(rest.len() / threads)
                .clamp(1, MOST_SIDE_BY_SIDE),
            _ => 1,
        };
        let (lot, later) =
            rest.split_at(rest.iter().take(most).take_while(|it| it.size() == size).count());
        lots.push((end - rest.len(), lot));
        rest = later;
    }
    lots
}

fn gains_side_by_side(size: Size, options: &Options) -> bool {
    size.cells() <= MAX_LIGHT_CELLS
        && (options.metric, options.method) == (Metric::Single, Method::Auto)
        && matches!(options.heuristic, Heuristic::Auto | Heuristic::Tables)
        && !options.goal.is_wide()
        && InstructionSet::best().is_some()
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
