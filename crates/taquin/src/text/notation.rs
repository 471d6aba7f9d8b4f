//! Writing moves.

use std::fmt::{self, Write};

use crate::error::Error;
use crate::puzzle::{Board, Labels, Metric, Move};

/// A way to write moves. The examples are the same six moves.
///
/// With several blanks, each move is a tile and its letter: `7D 4L`. Where like tiles could make the
/// same move, `7@2D` is that of the second in reading order.
///
/// It prints as, and parses from, its name in lower case.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase", parse_err_ty = Error, parse_err_fn = unknown)]
#[non_exhaustive]
pub enum Notation {
    /// The way each tile slides: `DLDLUU`.
    #[default]
    Tile,
    /// The same, with a count for repeats: `DLDLU2`.
    Compact,
    /// The way the blank goes: `URURDD`.
    Blank,
    /// The tile to tap: `7 4 5 2 3 6`. Like tiles also get their way: `1-D 2-L`.
    Numbers,
}

fn unknown(text: &str) -> Error {
    Error::unknown(text, "notation", <Notation as strum::VariantNames>::VARIANTS)
}

impl Notation {
    /// Writes `moves`, made from `board`. Numbers end at the first illegal move.
    pub fn display<'a>(self, board: &'a Board, moves: &'a [Move]) -> WrittenMoves<'a> {
        WrittenMoves { notation: self, board, moves, labels: Labels::default() }
    }
}

/// Moves in a [`Notation`], to be printed without first building their text.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct WrittenMoves<'a> {
    notation: Notation,
    board: &'a Board,
    moves: &'a [Move],
    labels: Labels,
}

impl WrittenMoves<'_> {
    /// Calls the tiles by these names.
    pub fn labels(self, labels: Labels) -> Self {
        Self { labels, ..self }
    }

    fn with_tiles(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut board = self.board.clone();
        for (index, &mv) in self.moves.iter().enumerate() {
            let Some(cell) = board.source(mv) else { break };
            let is_rival = |&it: &usize| board.tiles()[it] == board.tiles()[cell];
            let alike =
                board.legal_moves().filter(|it| board.has_like_tiles() && it.index() == mv.index());
            let rivals = Vec::from_iter(alike.filter_map(|it| board.source(it)).filter(is_rival));
            let name = self.labels.name(board.tiles()[cell]).to_string();
            write!(f, "{}{name}", if index == 0 { "" } else { " " })?;
            if rivals.len() > 1 {
                write!(f, "@{}", rivals.iter().filter(|&&it| it <= cell).count())?;
            } else if name.starts_with(char::is_alphabetic) {
                f.write_char('-')?;
            }
            f.write_char(
                if self.notation == Notation::Blank { mv.opposite() } else { mv }.letter(),
            )?;
            board.slide(mv);
        }
        Ok(())
    }
}

impl fmt::Display for WrittenMoves<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.notation {
            _ if self.board.has_several_blanks() => self.with_tiles(f),
            Notation::Tile | Notation::Blank => self.moves.chunks(4096).try_for_each(|moves| {
                let named =
                    |&mv: &Move| if self.notation == Notation::Blank { mv.opposite() } else { mv };
                f.write_str(&moves.iter().map(named).map(Move::letter).collect::<String>())
            }),
            Notation::Compact => Metric::Multi.slides(self.moves).try_for_each(|slide| {
                f.write_char(slide.direction.letter())?;
                if slide.tiles > 1 { write!(f, "{}", slide.tiles) } else { Ok(()) }
            }),
            Notation::Numbers => {
                let mut board = self.board.clone();
                let mut tiles =
                    self.moves.iter().map_while(|&mv| Some((board.slide(mv)?, mv))).enumerate();
                tiles.try_for_each(|(index, (tile, mv))| {
                    let label = self.labels.name(tile);
                    write!(f, "{}{label}", if index == 0 { "" } else { " " })?;
                    if self.board.has_like_tiles() { write!(f, "-{}", mv.letter()) } else { Ok(()) }
                })
            }
        }
    }
}
