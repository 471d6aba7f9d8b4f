//! Moves made on a board, up to the first that cannot be.

use crate::puzzle::{Board, Move, Slide};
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
    pub(super) fn make(&mut self, way: Option<Move>, tile: Option<Named>) -> Result<(), String> {
        let is_blank = self.notation == Notation::Blank;
        let mv = way.map(|way| if is_blank { way.opposite() } else { way });
        let slide = match (mv, tile) {
            (_, Some(tile)) => self.slide_of(tile, way.zip(mv))?,
            (Some(direction), None) if !self.end.has_several_blanks() => {
                self.end.source(direction).ok_or_else(|| self.obstacle(direction))?;
                Slide { direction, tiles: 1 }
            }
            _ => {
                return Err(
                    "with several blanks a direction is no move: name the tile too, as in 7D"
                        .to_owned(),
                );
            }
        };
        for mv in slide.moves() {
            self.end.slide(mv);
            self.moves.push(mv);
        }
        Ok(())
    }

    fn obstacle(&self, mv: Move) -> String {
        let (what, way) = match self.notation {
            Notation::Blank => ("the blank cannot move", mv.opposite()),
            _ => ("no tile can slide", mv),
        };
        match self.end.size().source(self.end.blank(), mv) {
            Some(_) => format!(
                "{what} {way}, as a wall is {} the blank",
                ["below", "above", "right of", "left of"][mv.index()]
            ),
            None => format!(
                "{what} {way}, as the blank is at the {} edge",
                ["bottom", "top", "right", "left"][mv.index()]
            ),
        }
    }

    /// `ways` are the direction as it was written, and the tile's.
    fn slide_of(
        &self,
        Named { tile, name, choice }: Named,
        ways: Option<(Move, Move)>,
    ) -> Result<Slide, String> {
        let (board, mut found) = (&self.end, Vec::new());
        for direction in
            board.legal_moves().filter(|it| ways.is_none_or(|ways| ways.1.index() == it.index()))
        {
            let next = |&cell: &usize| {
                board
                    .size()
                    .source(cell, direction)
                    .filter(|&it| ways.is_some() && board.is_tile(it))
            };
            let mut cells = (1..).zip(std::iter::successors(board.source(direction), next));
            let reached = cells.find(|it| u32::from(board.tiles()[it.1]) == tile);
            found.extend(reached.map(|(tiles, cell)| (cell, Slide { direction, tiles })));
        }
        let fewest = found.iter().map(|it| it.1.tiles).min();
        found.retain(|it| Some(it.1.tiles) == fewest || fewest > Some(1));
        found.sort_by_key(|it| it.0);
        let chosen = choice.map_or(Some(0).filter(|_| found.len() == 1), |it| it.checked_sub(1));
        chosen.and_then(|at| found.get(at)).map(|it| it.1).ok_or_else(|| match (ways, &found[..]) {
            (Some((way, _)), []) if self.notation == Notation::Blank => format!("the blank cannot move {way} to tile {name}"),
            (Some((way, _)), []) => format!("tile {name} cannot slide {way}"),
            (Some((way, mv)), _) => {
                let (count, letter) = (found.len(), way.letter());
                format!("{count} of tile {name} can slide {mv}: write {name}@1{letter} for the first in reading order")
            }
            (None, []) => format!("there is no tile {name} next to the blank"),
            (None, [first, second, ..]) if first.0 == second.0 => {
                format!("tile {name} is next to more than one blank: write each move with its direction")
            }
            (None, _) => format!("more than one tile {name} is next to the blank: write each move with its direction"),
        })
    }
}

/// The tile of a move.
#[derive(Clone, Copy)]
pub(super) struct Named<'a> {
    pub tile: u32,
    pub name: &'a str,
    /// Which of the like tiles that can make the move, from 1 in reading order.
    pub choice: Option<usize>,
}
