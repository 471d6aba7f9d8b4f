//! Moves made on a board, up to the first that cannot be.

use crate::puzzle::{Board, Move};
use crate::text::error::ReadError;
use crate::text::notation::Notation;

/// Moves that were read and replayed on a board.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    pub(super) moves: Vec<Move>,
    pub(super) end: Board,
    pub(super) illegal: Option<ReadError>,
    pub(super) notation: Notation,
    pub(super) end_if_reversed: Option<Board>,
}

impl Replay {
    /// For moves that could not be read, where that is a verdict on them: the first is illegal.
    pub fn unreadable(board: &Board, error: ReadError) -> Self {
        let (end, illegal) = (board.clone(), Some(error));
        Self {
            moves: Vec::new(),
            end,
            illegal,
            notation: Notation::default(),
            end_if_reversed: None,
        }
    }

    /// The moves up to the first illegal one.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The board after [`moves`](Self::moves).
    pub fn end(&self) -> &Board {
        &self.end
    }

    /// The first illegal move: its place in the text, and why it cannot be made.
    pub fn illegal(&self) -> Option<&ReadError> {
        self.illegal.as_ref()
    }

    /// The notation that the text was read in.
    pub fn notation(&self) -> Notation {
        self.notation
    }

    /// Where the moves end if their directions are the blank's instead of the tile's, or the other
    /// way round. `None` if they are numbers, or illegal that way.
    pub fn end_if_reversed(&self) -> Option<&Board> {
        self.end_if_reversed.as_ref()
    }

    /// Makes a move that names its direction, its tile or both, or says why it is illegal. With
    /// both, the tile may push others, as in a step of the multi-tile metric.
    pub(super) fn make(
        &mut self,
        way: Option<Move>,
        tile: Option<(u32, &str)>,
    ) -> Result<(), String> {
        let is_blank = self.notation == Notation::Blank;
        let (mv, board) = (way.map(|way| if is_blank { way.opposite() } else { way }), &self.end);
        let reach = |mv: Move| {
            let source = |cell: &usize| board.size().source(*cell, mv);
            let mut cells = std::iter::successors(source(&board.blank()), source);
            cells
                .position(|cell| tile.is_none_or(|it| it.0 == u32::from(board.tiles()[cell])))
                .map(|at| (mv, at + 1))
        };
        let found = match mv {
            Some(mv) => reach(mv),
            None => {
                let mut beside =
                    Move::ALL.into_iter().filter_map(reach).filter(|&(_, tiles)| tiles == 1);
                let first = beside.next();
                if let Some((_, name)) = tile.filter(|_| beside.next().is_some()) {
                    return Err(format!(
                        "more than one tile {name} is next to the blank: write each move with its direction"
                    ));
                }
                first
            }
        };
        let Some((mv, tiles)) = found else {
            return Err(match (tile, way.zip(mv)) {
                (Some((_, name)), Some((way, _))) if is_blank => {
                    format!("the blank cannot move {way} to tile {name}")
                }
                (Some((_, name)), Some((way, _))) => format!("tile {name} cannot slide {way}"),
                (_, Some((way, mv))) => {
                    let what = if is_blank { "the blank cannot move" } else { "no tile can slide" };
                    let edge = ["bottom", "top", "right", "left"][mv as usize];
                    format!("{what} {way}, as the blank is at the {edge} edge")
                }
                _ => format!("there is no tile {} next to the blank", tile.unwrap_or_default().1),
            });
        };
        for _ in 0..tiles {
            self.end.slide(mv);
            self.moves.push(mv);
        }
        Ok(())
    }
}
