//! Searching batches of boards, and reading them from files.

use std::io::Read;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::prelude::*;
use taquin::{Board, Error, Goal, Move, Options, Outcome, Size, Solution, Solver};
use taquin_front::ask;
use taquin_front::means::means;
use taquin_front::refusal::Refusal;
use taquin_front::request::Request;
use taquin_front::wording::Voice;

use crate::errors::{Answer, limit_error};
use crate::groups::{Group, groups};
use crate::moves::{codes, pack_mask};
use crate::packed::{Packed, pack, pack_numbers};
use crate::puzzles::{Columns, Puzzle};
use crate::request::Arguments;
use crate::session::{Session, log};

/// Boards are unpacked this many at a time, which bounds the memory.
const BOARDS_PER_STEP: usize = 1 << 16;

/// The answers up to the first board that ran into a limit, and the exception for that one.
type Labels = (Vec<u8>, Option<PyErr>);
type Sink<'a, T> = &'a mut (dyn FnMut(usize, Result<Outcome<T>, Error>) + Send);

/// The cells of the request's goal for this size, with 65536 for `?`. Where they do not tell it
/// apart, its name follows.
#[pyfunction]
pub fn goal_cells(request: Arguments, rows: usize, cols: usize) -> Answer<Vec<u32>> {
    let size = Size::new(rows, cols)?;
    let goal = request.goal(size)?;
    let name = if goal.is_named() && goal.is_wide() { goal.to_string() } else { String::new() };
    let pattern = goal.pattern(size)?;
    let cells = pattern.cells().iter().map(|cell| cell.map_or(1 << 16, u32::from));
    Ok(cells.chain(name.chars().map(u32::from)).collect())
}

/// A number for each board. `progress` hears how many boards are done.
#[pyfunction]
pub fn distances(
    py: Python,
    request: Arguments,
    columns: Columns,
    progress: Option<Py<PyAny>>,
) -> Answer<Labels> {
    let each = |solver: &Solver, boards: &[Board], options: &Options, sink: Sink<usize>| {
        solver.distance_each(boards, options, sink)
    };
    let encode = |_: &Board, distance, bytes: &mut Vec<u8>| pack_numbers([distance], bytes);
    label(py, &request, &columns, progress, each, encode)
}

/// Each board gets a byte for each of so many codes.
#[pyfunction]
pub fn optimal_moves(
    py: Python,
    request: Arguments,
    columns: Columns,
    progress: Option<Py<PyAny>>,
    width: usize,
) -> Answer<Labels> {
    let each = |solver: &Solver, boards: &[Board], options: &Options, sink: Sink<Vec<Move>>| {
        solver.optimal_moves_each(boards, options, sink)
    };
    let encode = |board: &Board, moves: Option<Vec<Move>>, bytes: &mut Vec<u8>| {
        pack_mask(board, moves.into_iter().flatten(), width, bytes);
    };
    label(py, &request, &columns, progress, each, encode)
}

/// Three numbers for each board: the length, the lower bound and the tiles moved. Apart from them,
/// the codes of all the moves, in 16 bits each.
#[pyfunction]
pub fn solutions(
    py: Python,
    request: Arguments,
    columns: Columns,
    progress: Option<Py<PyAny>>,
) -> Answer<(Labels, Vec<u8>)> {
    let each = |solver: &Solver, boards: &[Board], options: &Options, sink: Sink<Solution>| {
        solver.solve_each(boards, options, sink)
    };
    let mut all_moves = Vec::new();
    let encode = |board: &Board, solution: Option<Solution>, bytes: &mut Vec<u8>| {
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
        all_moves.extend(codes(board, moves).flat_map(|code| (code as u16).to_le_bytes()));
    };
    Ok((label(py, &request, &columns, progress, each, encode)?, all_moves))
}

/// The means of every method, in JSON.
#[pyfunction]
pub fn compare(py: Python, request: Arguments, columns: Columns) -> Answer<String> {
    let puzzles = columns.puzzles(&request)?;
    let solvable = |index| {
        let Puzzle { board, goal, .. } = puzzles.get(index)?;
        match board.is_solvable(&goal)? {
            true => Ok((board, goal.into_owned())),
            false => {
                Err(puzzles.blame(index, "it is unsolvable, and means need boards that are not"))
            }
        }
    };
    let all = py.detach(|| (0..puzzles.len()).map(solvable).collect::<Result<Vec<_>, _>>())?;
    puzzles.log_notices(py)?;
    let work = |call: &Session| means(&call.solver, &all, request.metric(), &call.options);
    Ok(ask::text(&Session::new(&request, request.options(Goal::Last), None).run(py, work)??))
}

/// `encode` gets `None` for an unsolvable board.
fn label<T: Send>(
    py: Python,
    request: &Request,
    columns: &Columns,
    progress: Option<Py<PyAny>>,
    each: impl Fn(&Solver, &[Board], &Options, Sink<T>) + Sync,
    mut encode: impl FnMut(&Board, Option<T>, &mut Vec<u8>),
) -> Answer<Labels> {
    let (puzzles, done, mut labels) = (columns.puzzles(request)?, AtomicUsize::new(0), Vec::new());
    let tell = |py: Python| match &progress {
        Some(progress) => progress.call1(py, (done.load(Ordering::Relaxed),)).map(drop),
        None => Ok(()),
    };
    for start in (0..puzzles.len()).step_by(BOARDS_PER_STEP) {
        let step = start..puzzles.len().min(start + BOARDS_PER_STEP);
        let mut answers = Vec::from_iter(step.clone().map(|_| None));
        let groups = py.detach(|| groups(&puzzles, step))?;
        let (mut waiting, mut failure) = (groups.iter(), None);
        // A failure cancels its session. Other groups may still hold boards that come before it.
        while waiting.len() > 0 {
            let work = |call: &Session| {
                while !call.cancel.is_cancelled()
                    && let Some(Group { goal, boards, places }) = waiting.next()
                {
                    let boards = &boards[..places.partition_point(|&it| it < answers.len())];
                    each(
                        &call.solver,
                        boards,
                        &call.options.clone().goal(goal.clone()),
                        &mut |at, got| {
                            let Some(answer) = answers.get_mut(places[at]) else { return };
                            failure = Some(match got {
                                Ok(Outcome::Limit(limit)) => Ok(limit),
                                Err(error) => Err(error),
                                Ok(outcome) => {
                                    // One thread at a time is in a sink.
                                    done.store(done.load(Ordering::Relaxed) + 1, Ordering::Relaxed);
                                    return *answer = Some((&boards[at], outcome.solved()));
                                }
                            });
                            answers.truncate(places[at]);
                            call.cancel.cancel();
                        },
                    );
                }
            };
            Session::new(request, request.options(Goal::Last), None).run_polling(py, work, tell)?;
        }
        let index = start + answers.len();
        answers
            .into_iter()
            .flatten()
            .for_each(|(board, answer)| encode(board, answer, &mut labels));
        if let Some(limit) = failure.transpose().map_err(|why| puzzles.blame(index, why))? {
            return Ok((labels, Some(limit_error(&limit, Some(puzzles.first + index)))));
        }
    }
    Ok((labels, None))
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
            if request.own_goal(&entry).is_some_and(|goal| {
                goal.pattern_for(entry.board()) != Goal::Last.pattern_for(entry.board())
            }) {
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
