//! Searching arrays of boards, and reading them from files.

use std::io::Read;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::prelude::*;
use taquin::{Board, Error, Goal, Move, Outcome, Solution};
use taquin_front::refusal::Refusal;
use taquin_front::request::Request;
use taquin_front::wording::Voice;

use crate::errors::{Answer, limit_error};
use crate::packed::{Boards, Packed, pack, pack_numbers};
use crate::request::Arguments;
use crate::session::{Flag, Session, log};

/// Boards are unpacked this many at a time, which bounds the memory.
const BOARDS_PER_STEP: usize = 1 << 16;

/// The answers up to the first board that ran into a limit, and the exception for that one.
type Labels = (Vec<u8>, Option<PyErr>);
type Sink<'a, T> = &'a mut (dyn FnMut(usize, Result<Outcome<T>, Error>) + Send);

/// Raises for the first bad board, and gives the goal's cells for this size, with 65536 for `?`.
#[pyfunction]
pub fn check(py: Python, request: Arguments, boards: Boards) -> Answer<Vec<u32>> {
    let batch = boards.batch(&request)?;
    request.options(batch.goal.clone()).validate()?;
    py.detach(|| (0..batch.len()).try_for_each(|index| batch.board(index).map(drop)))?;
    Ok(batch
        .goal
        .pattern(batch.size)?
        .cells()
        .iter()
        .map(|cell| cell.map_or(1 << 16, u32::from))
        .collect())
}

/// A number for each board. `progress` hears how many boards are done.
#[pyfunction]
pub fn distances(
    py: Python,
    request: Arguments,
    boards: Boards,
    progress: Option<Py<PyAny>>,
    flag: Option<&Flag>,
) -> Answer<Labels> {
    let each = |call: &Session, boards: &[Board], sink: Sink<usize>| {
        call.solver.distance_each(boards, &call.options, sink)
    };
    label(py, &request, &boards, (progress, flag), each, |distance, bytes| {
        pack_numbers([distance], bytes)
    })
}

/// Each board gets a byte for each of [`Move::ALL`].
#[pyfunction]
pub fn optimal_moves(
    py: Python,
    request: Arguments,
    boards: Boards,
    progress: Option<Py<PyAny>>,
    flag: Option<&Flag>,
) -> Answer<Labels> {
    let each = |call: &Session, boards: &[Board], sink: Sink<Vec<Move>>| {
        call.solver.optimal_moves_each(boards, &call.options, sink)
    };
    let encode = |moves: Option<Vec<Move>>, bytes: &mut Vec<u8>| {
        bytes.extend(
            Move::ALL.map(|mv| u8::from(moves.as_ref().is_some_and(|moves| moves.contains(&mv)))),
        );
    };
    label(py, &request, &boards, (progress, flag), each, encode)
}

/// Three numbers for each board: the length, the lower bound and the tiles moved. Apart from them,
/// all the moves, each as its index in [`Move::ALL`].
#[pyfunction]
pub fn solutions(
    py: Python,
    request: Arguments,
    boards: Boards,
    progress: Option<Py<PyAny>>,
) -> Answer<(Labels, Vec<u8>)> {
    let each = |call: &Session, boards: &[Board], sink: Sink<Solution>| {
        call.solver.solve_each(boards, &call.options, sink)
    };
    let mut all_moves = Vec::new();
    let encode = |solution: Option<Solution>, bytes: &mut Vec<u8>| {
        let (solution, moves) =
            (solution.as_ref(), solution.as_ref().map_or(&[][..], Solution::moves));
        pack_numbers(
            [
                solution.map(Solution::length),
                solution.map(Solution::lower_bound),
                Some(moves.len()),
            ],
            bytes,
        );
        all_moves.extend(moves.iter().map(|&mv| mv as u8));
    };
    Ok((label(py, &request, &boards, (progress, None), each, encode)?, all_moves))
}

/// `encode` gets `None` for an unsolvable board.
fn label<T>(
    py: Python,
    request: &Request,
    boards: &Boards,
    (progress, flag): (Option<Py<PyAny>>, Option<&Flag>),
    each: impl Fn(&Session, &[Board], Sink<T>) + Sync,
    mut encode: impl FnMut(Option<T>, &mut Vec<u8>) + Send,
) -> Answer<Labels> {
    let (batch, done) = (boards.batch(request)?, AtomicUsize::new(0));
    let work = |call: &Session| -> Answer<Labels> {
        let (mut labels, mut failure) = (Vec::new(), None);
        for start in
            (0..batch.len()).step_by(BOARDS_PER_STEP).take_while(|_| !call.cancel.is_cancelled())
        {
            let step = (start..batch.len()).take(BOARDS_PER_STEP).map(|index| batch.board(index));
            each(call, &step.collect::<Result<Vec<_>, _>>()?, &mut |index, answer| {
                match answer {
                    _ if failure.is_some() => return,
                    Ok(Outcome::Limit(limit)) => failure = Some(Ok(limit)),
                    Ok(outcome) => encode(outcome.solved(), &mut labels),
                    Err(error) => failure = Some(Err(error)),
                }
                done.store(start + index + usize::from(failure.is_none()), Ordering::Relaxed);
                if failure.is_some() {
                    call.cancel.cancel();
                }
            });
        }
        let index = batch.first + done.load(Ordering::Relaxed);
        Ok((labels, failure.transpose()?.map(|limit| limit_error(&limit, Some(index)))))
    };
    let tell = |py: Python| match &progress {
        Some(progress) => progress.call1(py, (done.load(Ordering::Relaxed),)).map(drop),
        None => Ok(()),
    };
    Session::new(request, request.options(batch.goal.clone()), flag).run_polling(py, work, tell)?
}

/// Every board of a text file, in runs of one size.
#[pyfunction]
pub fn read_file(py: Python, path: PathBuf, request: Arguments) -> Answer<Vec<Packed>> {
    let mut reader = request.reader()?;
    let mut file = std::fs::File::open(path).map_err(PyErr::from)?;
    let (mut runs, mut buffer) = (Vec::<Packed>::new(), vec![0; 1 << 16]);
    loop {
        let length = file.read(&mut buffer).map_err(PyErr::from)?;
        let entries = py
            .detach(|| if length == 0 { reader.finish() } else { reader.feed(&buffer[..length]) });
        for entry in entries {
            let entry = entry.map_err(|error| Refusal::unreadable(&error, Voice::Python))?;
            let size = entry.board().size();
            if request
                .own_goal(&entry)
                .is_some_and(|goal| goal.pattern(size) != Goal::Last.pattern(size))
            {
                let cause = "the file gives this board a goal, but a batch has one for all: pass it as goal=";
                return Err(Refusal::new(format!("line {}: {cause}", entry.line())).into());
            }
            let board = entry.into_board();
            let (rows, cols) = (board.size().rows(), board.size().cols());
            if runs.last().is_none_or(|run| (run.0, run.1) != (rows, cols)) {
                runs.push((rows, cols, Vec::new()));
            }
            runs.last_mut().into_iter().for_each(|run| pack(&board, &mut run.2));
        }
        log(py, request.notices(&mut reader))?;
        py.check_signals()?;
        if length == 0 || reader.has_stopped() {
            return Ok(runs);
        }
    }
}
