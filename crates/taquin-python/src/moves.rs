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
                    let mv = Move::ALL[code];
                    if board.slide(mv).is_some() {
                        moves.push(mv);
                    } else if !skipping {
                        let number = moves.len() + 1;
                        let fault = format!("move {number} is illegal: no tile can slide {mv}");
                        return made(&moves, Some(fault));
                    }
                }
                return made(&moves, None);
            }
        };
        let Some(text) = text else { return made(&[], Some(MISSING.to_owned())) };
        let mut reader = request.move_reader(board).labels(labels);
        match reader.feed(text.as_bytes()).and_then(|()| reader.finish()) {
            Ok(replay) => {
                board.clone_from(replay.end());
                made(replay.moves(), replay.illegal().map(|it| it.cause().to_string()))
            }
            Err(error) => made(&[], Some(error.to_string())),
        }
    }
}
