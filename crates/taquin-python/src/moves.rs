//! The moves that a batch gives each of its boards.

use pyo3::prelude::*;
use pyo3::pybacked::{PyBackedBytes, PyBackedStr};
use taquin::{Board, Labels, Move};
use taquin_front::request::Request;

const MISSING: &str = "its moves are missing";
const PADDING: i16 = -1;

/// Text, or rows of so many 16-bit codes. A row that has a code below the padding is missing.
#[derive(FromPyObject)]
pub enum Moves {
    Rows(usize, PyBackedBytes),
    Texts(Vec<Option<PyBackedStr>>),
}

/// What came of one board's moves.
pub struct Made {
    /// Of those that were made, in the metric.
    pub length: usize,
    /// What is wrong with the next.
    pub fault: Option<String>,
}

/// How many codes the moves of this board have.
pub fn code_count(board: &Board) -> usize {
    Move::ALL.len() * if board.has_several_blanks() { board.size().cells() } else { 1 }
}

/// A legal move's place in [`Move::ALL`], and with several blanks 4 more for each cell before its tile.
pub fn code(board: &Board, mv: Move) -> usize {
    let cell = board.has_several_blanks().then(|| board.source(mv)).flatten();
    Move::ALL.len() * cell.unwrap_or(0) + mv.index()
}

/// Those of legal `moves`, made one after another.
pub fn codes(board: &Board, moves: &[Move]) -> impl Iterator<Item = usize> {
    let mut board = board.has_several_blanks().then(|| board.clone());
    moves.iter().map(move |&mv| {
        board.as_mut().map_or(mv.index(), |board| (code(board, mv), board.slide(mv)).0)
    })
}

/// Writes a byte for each of so many codes, which is 1 for those of legal `moves`.
pub fn pack_mask(
    board: &Board,
    moves: impl Iterator<Item = Move>,
    width: usize,
    bytes: &mut Vec<u8>,
) {
    let start = bytes.len();
    bytes.resize(start + width, 0);
    moves.for_each(|mv| bytes[start + code(board, mv)] = 1);
}

/// `None` if it is illegal.
fn decoded(board: &Board, wanted: usize) -> Option<Move> {
    match board.has_several_blanks() {
        true => board.legal_moves().find(|&mv| code(board, mv) == wanted),
        false => Move::ALL.get(wanted).copied().filter(|&mv| board.source(mv).is_some()),
    }
}

fn obstacle(board: &Board, code: usize) -> String {
    let (cell, mv, cols) =
        (code / Move::ALL.len(), Move::ALL[code % Move::ALL.len()], board.size().cols());
    match board.has_several_blanks() {
        false if cell > 0 => {
            format!("with one blank a move is an index in taquin.MOVES, not {code}")
        }
        false => format!("no tile can slide {mv}"),
        true => format!("no tile at [{}, {}] can slide {mv}", cell / cols, cell % cols),
    }
}

impl Moves {
    /// Makes those of the board at `index`, up to the first that is illegal, or else `skipping` such.
    pub fn make(
        &self,
        index: usize,
        (board, labels): (&mut Board, Labels),
        request: &Request,
        skipping: bool,
    ) -> Made {
        let made = |moves: &[Move], fault| Made { length: request.metric().length(moves), fault };
        let text = match self {
            Moves::Texts(texts) => &texts[index],
            Moves::Rows(width, rows) => {
                let codes = rows.as_chunks().0[index * width..][..*width].iter();
                let mut moves = Vec::with_capacity(*width);
                for code in codes.copied().map(i16::from_le_bytes).filter(|&it| it != PADDING) {
                    let Ok(code) = usize::try_from(code) else {
                        return made(&[], Some(MISSING.to_owned()));
                    };
                    if let Some(mv) = decoded(board, code) {
                        board.slide(mv);
                        moves.push(mv);
                    } else if !skipping {
                        let (number, cause) = (moves.len() + 1, obstacle(board, code));
                        let fault = format!("move {number} is illegal: {cause}");
                        return made(&moves, Some(fault));
                    }
                }
                return made(&moves, None);
            }
        };
        let Some(text) = text else { return made(&[], Some(MISSING.to_owned())) };
        let mut reader = request.move_reader(board).labels(labels).skip_illegal(skipping);
        match reader.feed(text.as_bytes()).and_then(|()| reader.finish()) {
            Ok(replay) => {
                board.clone_from(replay.end());
                made(replay.moves(), replay.illegal().map(|it| it.cause().to_string()))
            }
            Err(error) => made(&[], Some(error.to_string())),
        }
    }
}
