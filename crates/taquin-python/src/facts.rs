//! What can be told of a batch of boards without a search, on all cores.

use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::prelude::*;
use taquin::{Cancel, Error, Goal, Move, Options, Stopped};
use taquin_front::refusal::Refusal;
use taquin_front::request::Request;

use crate::errors::Answer;
use crate::moves::{Made, Moves, code_count, pack_mask};
use crate::packed::{pack, pack_numbers};
use crate::puzzles::{Columns, Puzzle};
use crate::request::Arguments;
use crate::session::{Session, interruptible};

/// Fewer cells than this are not worth a thread.
const CELLS_PER_THREAD: usize = 1 << 14;

/// The bytes that `answer` writes for each board, in order. It takes no solver, since one with
/// other settings than the last search's would close the tables.
fn each(
    py: Python,
    request: &Request,
    columns: &Columns,
    answer: impl Fn(usize, Puzzle, &mut Vec<u8>) -> Result<(), Error> + Sync,
) -> Answer<Vec<u8>> {
    each_within(py, request, columns, None, answer)
}

/// With the `session` of an `answer` that may take long for even one board.
fn each_within(
    py: Python,
    request: &Request,
    columns: &Columns,
    session: Option<&Session>,
    answer: impl Fn(usize, Puzzle, &mut Vec<u8>) -> Result<(), Error> + Sync,
) -> Answer<Vec<u8>> {
    let cancel = session.map_or_else(Cancel::new, |session| session.cancel.clone());
    let puzzles = columns.puzzles(request)?;
    let part = |start: usize, count: usize| -> Result<Vec<u8>, Refusal> {
        let mut bytes = Vec::new();
        for index in (start..puzzles.len()).take(count).take_while(|_| !cancel.is_cancelled()) {
            answer(index, puzzles.get(index)?, &mut bytes)
                .map_err(|it| puzzles.blame(index, it))?;
        }
        Ok(bytes)
    };
    let worthwhile = puzzles.boards.bulk().div_ceil(CELLS_PER_THREAD);
    let work = || -> Result<Vec<Vec<u8>>, Refusal> {
        let threads = request.limits.threads.or_else(|| std::thread::available_parallelism().ok());
        let share = puzzles
            .len()
            .div_ceil(threads.map_or(1, NonZeroUsize::get).min(worthwhile.max(1)))
            .max(1);
        std::thread::scope(|scope| {
            let starts = (0..puzzles.len()).step_by(share);
            let parts: Vec<_> =
                starts.map(|start| scope.spawn(move || part(start, share))).collect();
            parts
                .into_iter()
                .map(|part| part.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        })
    };
    let bytes = match (session, worthwhile) {
        (Some(session), _) => session.run(py, |_| work())??.concat(),
        (None, ..=1) => py.detach(|| part(0, puzzles.len()))?,
        _ => interruptible(py, &cancel, work, |_| Ok(()))??.concat(),
    };
    puzzles.log_notices(py)?;
    Ok(bytes)
}

/// Raises for a bad option, or for the first bad board. Gives the most codes that a board's moves have.
#[pyfunction]
pub fn check(py: Python, request: Arguments, columns: Columns) -> Answer<usize> {
    request.options(Goal::Last).validate()?;
    let most = AtomicUsize::new(Move::ALL.len());
    each(py, &request, &columns, |_, Puzzle { board, .. }, _| {
        if board.has_several_blanks() {
            most.fetch_max(code_count(&board), Ordering::Relaxed);
        }
        Ok(())
    })?;
    Ok(most.into_inner())
}

/// A number for each board.
#[pyfunction]
pub fn table_bounds(py: Python, request: Arguments, columns: Columns) -> Answer<Vec<u8>> {
    let call = Session::new(&request, Options::new(), None);
    each_within(py, &request, &columns, Some(&call), |_, Puzzle { board, goal, .. }, bytes| {
        let options = call.options.clone().goal(goal.into_owned());
        let bound = call.table_bounds.of(&call.solver, &board, &options)?;
        let fault =
            |why: Stopped| Error::InvalidOptions(format!("the tables were not built ({why})"));
        pack_numbers([Some(bound.map_err(fault)?)], bytes);
        Ok(())
    })
}

/// Two numbers for each board: its rows and its columns.
#[pyfunction]
pub fn sizes(py: Python, request: Arguments, columns: Columns) -> Answer<Vec<u8>> {
    each(py, &request, &columns, |_, Puzzle { board, .. }, bytes| {
        pack_numbers([board.size().rows(), board.size().cols()].map(Some), bytes);
        Ok(())
    })
}

/// Four numbers for each board: inversions, misplaced tiles, Manhattan distance, and conflict.
#[pyfunction]
pub fn estimates(py: Python, request: Arguments, columns: Columns) -> Answer<Vec<u8>> {
    each(py, &request, &columns, |_, Puzzle { board, goal, .. }, bytes| {
        let it = board.estimates(&goal)?;
        pack_numbers(
            [it.inversions as usize, it.misplaced, it.manhattan, it.conflict].map(Some),
            bytes,
        );
        Ok(())
    })
}

/// A byte for each board.
#[pyfunction]
pub fn solvable(py: Python, request: Arguments, columns: Columns) -> Answer<Vec<u8>> {
    each(py, &request, &columns, |_, Puzzle { board, goal, .. }, bytes| {
        board.is_solvable(&goal).map(|it| bytes.push(it.into()))
    })
}

/// Each board gets a byte for each of so many codes.
#[pyfunction]
pub fn legal_moves(
    py: Python,
    request: Arguments,
    columns: Columns,
    width: usize,
) -> Answer<Vec<u8>> {
    each(py, &request, &columns, |_, Puzzle { board, .. }, bytes| {
        pack_mask(&board, board.legal_moves(), width, bytes);
        Ok(())
    })
}

/// The boards after their moves. It raises for the first that cannot be made, unless it is `skipping` them.
#[pyfunction]
pub fn apply(
    py: Python,
    request: Arguments,
    columns: Columns,
    moves: Moves,
    skipping: bool,
) -> Answer<Vec<u8>> {
    each(py, &request, &columns, |index, Puzzle { mut board, labels, .. }, bytes| {
        let made = moves.make(index, (&mut board, labels), &request, skipping);
        pack(&board, bytes);
        made.fault.map_or(Ok(()), |fault| Err(Error::InvalidMoves(fault)))
    })
}

/// Three numbers for each board: whether its moves are legal, whether they solve it, and how many
/// could be made.
#[pyfunction]
pub fn scores(py: Python, request: Arguments, columns: Columns, moves: Moves) -> Answer<Vec<u8>> {
    each(py, &request, &columns, |index, Puzzle { mut board, goal, labels }, bytes| {
        let Made { length, fault } = moves.make(index, (&mut board, labels), &request, false);
        let solves = fault.is_none() && goal.pattern_for(&board)?.matches(&board);
        pack_numbers([fault.is_none().into(), solves.into(), length].map(Some), bytes);
        Ok(())
    })
}
