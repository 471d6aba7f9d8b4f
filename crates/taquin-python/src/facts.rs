//! What can be told of arrays of boards without a search, on all cores.

use std::num::NonZeroUsize;

use pyo3::prelude::*;
use taquin::{Board, Cancel, Error, Move};
use taquin_front::request::Request;

use crate::errors::Answer;
use crate::packed::{Batch, Boards, pack, pack_numbers};
use crate::request::Arguments;
use crate::session::interruptible;

/// Fewer cells than this are not worth a thread.
const CELLS_PER_THREAD: usize = 1 << 14;

/// Moves for each board: text, or rows of indices in [`Move::ALL`] that are padded with -1.
#[derive(FromPyObject)]
pub enum Moves {
    Rows(usize, Vec<u8>),
    Texts(Vec<String>),
}

/// The bytes that `answer` writes for each board, in order. It takes no solver, since one with
/// other settings than the last search's would close the tables.
fn each(
    py: Python,
    request: &Request,
    batch: &Batch,
    answer: impl Fn(usize, Board, &mut Vec<u8>) -> Result<(), Error> + Sync,
) -> Answer<Vec<u8>> {
    let cancel = Cancel::new();
    let part = |start: usize, count: usize| -> Result<Vec<u8>, Error> {
        let mut bytes = Vec::new();
        for index in (start..batch.len()).take(count).take_while(|_| !cancel.is_cancelled()) {
            answer(index, batch.board(index)?, &mut bytes)?;
        }
        Ok(bytes)
    };
    let least_share = CELLS_PER_THREAD.div_ceil(batch.size.cells());
    if batch.len() <= least_share {
        return Ok(py.detach(|| part(0, batch.len()))?);
    }
    let threads = request.limits.threads.or_else(|| std::thread::available_parallelism().ok());
    let threads = threads.map_or(1, NonZeroUsize::get);
    let share = batch.len().div_ceil(threads).max(least_share);
    let work = || -> Result<Vec<Vec<u8>>, Error> {
        std::thread::scope(|scope| {
            let starts = (0..batch.len()).step_by(share);
            let parts: Vec<_> =
                starts.map(|start| scope.spawn(move || part(start, share))).collect();
            parts
                .into_iter()
                .map(|part| part.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    };
    Ok(interruptible(py, &cancel, work, |_| Ok(()))??.concat())
}

/// Four numbers for each board: inversions, misplaced tiles, Manhattan distance, and conflict.
#[pyfunction]
pub fn estimates(py: Python, request: Arguments, boards: Boards) -> Answer<Vec<u8>> {
    let batch = boards.batch(&request)?;
    each(py, &request, &batch, |_, board, bytes| {
        let it = board.estimates(&batch.goal)?;
        pack_numbers(
            [it.inversions as usize, it.misplaced, it.manhattan, it.conflict].map(Some),
            bytes,
        );
        Ok(())
    })
}

/// A byte for each board.
#[pyfunction]
pub fn solvable(py: Python, request: Arguments, boards: Boards) -> Answer<Vec<u8>> {
    let batch = boards.batch(&request)?;
    each(py, &request, &batch, |_, board, bytes| {
        board.is_solvable(&batch.goal).map(|it| bytes.push(it.into()))
    })
}

/// Each board gets a byte for each of [`Move::ALL`].
#[pyfunction]
pub fn legal_moves(py: Python, request: Arguments, boards: Boards) -> Answer<Vec<u8>> {
    each(py, &request, &boards.batch(&request)?, |_, mut board, bytes| {
        bytes.extend(Move::ALL.map(|mv| {
            u8::from(board.slide(mv).and_then(|_| board.slide(mv.opposite())).is_some())
        }));
        Ok(())
    })
}

/// The boards after their moves. It raises for the first that cannot be made.
#[pyfunction]
pub fn apply(py: Python, request: Arguments, boards: Boards, moves: Moves) -> Answer<Vec<u8>> {
    each(py, &request, &boards.batch(&request)?, |index, mut board, bytes| {
        if let (_, Some(fault)) = moves.make(index, &mut board, &request) {
            return Err(Error::InvalidMoves(format!("board {index}: {fault}")));
        }
        pack(&board, bytes);
        Ok(())
    })
}

/// Three numbers for each board: whether its moves are legal, whether they solve it, and how many
/// could be made.
#[pyfunction]
pub fn scores(py: Python, request: Arguments, boards: Boards, moves: Moves) -> Answer<Vec<u8>> {
    let batch = boards.batch(&request)?;
    let goal = batch.goal.pattern(batch.size)?;
    each(py, &request, &batch, |index, mut board, bytes| {
        let (length, fault) = moves.make(index, &mut board, &request);
        let (is_legal, solves) = (fault.is_none(), fault.is_none() && goal.matches(&board));
        pack_numbers([is_legal.into(), solves.into(), length].map(Some), bytes);
        Ok(())
    })
}

impl Moves {
    /// Returns the length of those that could be made, and what is wrong with the next.
    fn make(&self, index: usize, board: &mut Board, request: &Request) -> (usize, Option<String>) {
        let mut reader = request.move_reader(board);
        let fed = match self {
            Moves::Texts(texts) => reader.feed(texts[index].as_bytes()),
            Moves::Rows(width, rows) => {
                let given = rows[index * width..][..*width]
                    .iter()
                    .filter_map(|&code| Move::ALL.get(usize::from(code)));
                let made: Vec<Move> =
                    given.clone().copied().take_while(|&mv| board.slide(mv).is_some()).collect();
                let fault = given.clone().nth(made.len()).map(|mv| {
                    format!("move {} is illegal: no tile can slide {mv}", made.len() + 1)
                });
                return (request.metric().length(&made), fault);
            }
        };
        match fed.and_then(|()| reader.finish()) {
            Ok(replay) => {
                board.clone_from(replay.end());
                (
                    request.metric().length(replay.moves()),
                    replay.illegal().map(|it| it.cause().to_string()),
                )
            }
            Err(error) => (0, Some(error.to_string())),
        }
    }
}
