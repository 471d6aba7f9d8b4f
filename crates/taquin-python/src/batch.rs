//! Arrays of boards.

use std::io::Read;
use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::prelude::*;
use taquin::{Board, Error, Generator, Move, Outcome, Size, Stopped};
use taquin_front::refusal::Refusal;
use taquin_front::request::Request;
use taquin_front::wording::Voice;

use crate::errors::{Answer, LimitError, limit_error};
use crate::request::Arguments;
use crate::session::{Flag, Session, log};

/// Boards are unpacked this many at a time, which bounds the memory.
const BOARDS_PER_STEP: usize = 1 << 16;

/// Rows, columns and tiles.
type Packed = (usize, usize, Vec<u8>);
/// Four bytes a board, up to the first board that ran into a limit, and the exception for that one.
type Labels = (Vec<u8>, Option<PyErr>);
type Sink<'a, T> = &'a mut (dyn FnMut(usize, Result<Outcome<T>, Error>) + Send);

/// Boards of one size, the first of which has index `first` in the caller's array.
#[derive(FromPyObject)]
pub struct Boards<'py>(usize, usize, Bound<'py, pyo3::types::PyBytes>, usize);

fn unpack(size: Size, tiles: &[u8], first: usize) -> impl Iterator<Item = Result<Board, Error>> {
    (first..).zip(tiles.chunks(2 * size.cells())).map(move |(index, bytes)| {
        let tiles: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
        Board::new(size, tiles)
            .map_err(|error| Error::InvalidBoard(format!("board {index}: {error}")))
    })
}

fn pack(board: &Board, bytes: &mut Vec<u8>) {
    bytes.extend(board.tiles().iter().flat_map(|tile| tile.to_le_bytes()));
}

/// Raises for the first bad board, and gives the goal for this size.
#[pyfunction]
pub fn check(py: Python, request: Arguments, boards: Boards) -> Answer<Vec<u16>> {
    let (size, tiles, first) = (Size::new(boards.0, boards.1)?, boards.2.as_bytes(), boards.3);

    request.options(request.goal(size)?).optimal(true).validate()?;
    py.detach(|| unpack(size, tiles, first).try_for_each(|board| board.map(drop)))?;
    Ok(request.goal(size)?.board(size)?.tiles().to_vec())
}

/// Each distance is a little-endian 32-bit integer. `progress` hears how many boards are done.
#[pyfunction]
pub fn distances(
    py: Python,
    request: Arguments,
    boards: Boards,
    progress: Option<Py<PyAny>>,
    flag: Option<&Flag>,
) -> Answer<Labels> {
    let each = |call: &Session, boards: &[Board], sink: Sink<usize>| {
        call.solver.distance_each(boards, &call.options, sink);
    };
    let encode = |distance: Option<usize>| distance.map_or(-1, |moves| moves as i32).to_le_bytes();
    label(py, &request, &boards, (progress, flag), each, encode)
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
        call.solver.optimal_moves_each(boards, &call.options, sink);
    };
    let encode = |moves: Option<Vec<Move>>| {
        Move::ALL.map(|mv| moves.as_ref().is_some_and(|moves| moves.contains(&mv)).into())
    };
    label(py, &request, &boards, (progress, flag), each, encode)
}

/// `encode` gets `None` for an unsolvable board.
fn label<T>(
    py: Python,
    request: &Request,
    boards: &Boards,
    (progress, flag): (Option<Py<PyAny>>, Option<&Flag>),
    each: impl Fn(&Session, &[Board], Sink<T>) + Sync,
    encode: impl Fn(Option<T>) -> [u8; 4] + Sync,
) -> Answer<Labels> {
    let (size, tiles, first) = (Size::new(boards.0, boards.1)?, boards.2.as_bytes(), boards.3);
    let done = AtomicUsize::new(0);
    let work = |call: &Session| -> Answer<Labels> {
        let (mut labels, mut failure) = (Vec::new(), None);
        let mut unpacked = unpack(size, tiles, first).peekable();
        while failure.is_none() && unpacked.peek().is_some() && !call.cancel.is_cancelled() {
            let step = unpacked.by_ref().take(BOARDS_PER_STEP).collect::<Result<Vec<_>, _>>()?;
            each(call, &step, &mut |_, answer| {
                match answer {
                    _ if failure.is_some() => return,
                    Ok(Outcome::Limit(limit)) => failure = Some(Ok(limit)),
                    Ok(outcome) => labels.extend(encode(outcome.solved())),
                    Err(error) => failure = Some(Err(error)),
                }
                done.store(labels.len() / 4, Ordering::Relaxed);
                if failure.is_some() {
                    call.cancel.cancel();
                }
            });
        }
        let index = first + labels.len() / 4;
        Ok((labels, failure.transpose()?.map(|limit| limit_error(&limit, Some(index)))))
    };
    let tell = |py: Python| match &progress {
        Some(progress) => progress.call1(py, (done.load(Ordering::Relaxed),)).map(drop),
        None => Ok(()),
    };
    Session::new(request, request.options(request.goal(size)?), flag).run_polling(py, work, tell)?
}

/// `count` boards of a seed.
#[pyfunction]
pub fn generate(py: Python, request: Arguments) -> Answer<Packed> {
    let size = request.size.ok_or_else(|| Error::InvalidSize("a size is needed".to_owned()))?;
    let mut generator = Generator::new(size, &request.goal(size)?, request.seed)?;
    let (count, distance) = (request.count, request.distance);
    let work = |call: &Session| -> Answer<Packed> {
        let mut tiles = Vec::new();
        for index in (0..count).take_while(|_| !call.cancel.is_cancelled()) {
            let board = match distance {
                None => generator.random(),
                Some(distance) => generator
                    .at_distance(distance, &call.solver, &call.options)?
                    .map_err(|stopped| not_generated(distance, stopped, index))?,
            };
            pack(&board, &mut tiles);
        }
        Ok((size.rows(), size.cols(), tiles))
    };
    Session::new(&request, request.options(request.goal(size)?), None).run(py, work)?
}

fn not_generated(distance: usize, stopped: Stopped, index: usize) -> PyErr {
    let message = format!("none was proven to be {distance} moves from the goal ({stopped})");
    LimitError::new_err((message, stopped.to_string(), 0, None::<usize>, index))
}

/// Every board of a text file, in runs of one size.
#[pyfunction]
pub fn read_file(py: Python, path: PathBuf, request: Arguments) -> Answer<Vec<Packed>> {
    let mut reader = request.reader();
    reader.look_ahead(true);
    let mut file = std::fs::File::open(path).map_err(PyErr::from)?;
    let (mut runs, mut buffer) = (Vec::<Packed>::new(), vec![0; 1 << 16]);
    loop {
        let length = file.read(&mut buffer).map_err(PyErr::from)?;
        let entries = py
            .detach(|| if length == 0 { reader.finish() } else { reader.feed(&buffer[..length]) });
        for entry in entries {
            let entry = entry.map_err(|error| Refusal::unreadable(&error, Voice::Python))?;
            if entry.goal().is_some() {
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
