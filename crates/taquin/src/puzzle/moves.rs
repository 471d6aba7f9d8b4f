//! The move of one tile.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

const NAMES: [&str; 4] = ["up", "down", "left", "right"];

/// One tile's slide into the blank: its direction and, among several blanks, which of them. The
/// blank goes the opposite way.
///
/// It prints as, and parses from, the name of its direction in lower case.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(u8);

#[expect(non_upper_case_globals, reason = "they are used and matched like variants")]
impl Move {
    /// The tile below the blank slides up.
    pub const Up: Self = Self(0);
    /// The tile above the blank slides down.
    pub const Down: Self = Self(1);
    /// The tile right of the blank slides left.
    pub const Left: Self = Self(2);
    /// The tile left of the blank slides right.
    pub const Right: Self = Self(3);
}

impl Move {
    /// The four moves: up, down, left, right.
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    /// So many can be told apart in the one byte that a move takes.
    pub(crate) const MAX_BLANKS: usize = 64;

    /// The moves that take `moves` back.
    pub(crate) fn undoing(moves: &[Move]) -> impl Iterator<Item = Move> {
        moves.iter().rev().map(|mv| mv.opposite())
    }

    /// The move that undoes this one, which is also the way the blank goes.
    #[inline(always)]
    pub fn opposite(self) -> Move {
        Self(self.0 ^ 1)
    }

    /// The place of its direction in [`ALL`](Self::ALL).
    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0 & 3)
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        b"UDLR"[self.index()].into()
    }

    /// The place of its blank in [`Board::blanks`](crate::Board::blanks).
    #[inline(always)]
    pub fn blank(self) -> usize {
        usize::from(self.0 >> 2)
    }

    /// The same direction, into the blank of this number.
    #[inline(always)]
    pub(crate) fn of_blank(self, blank: usize) -> Move {
        Self((blank << 2 | self.index()) as u8)
    }

    /// Each direction for each of so many blanks.
    pub(crate) fn all(blanks: usize) -> impl Iterator<Item = Move> + Clone {
        (0..4 * blanks).map(|bits| Self(bits as u8))
    }

    /// The direction in the lowest two bits.
    #[inline(always)]
    pub(crate) fn from_bits(bits: usize) -> Move {
        Self(bits as u8 & 3)
    }

    /// 0 for vertical moves, 1 for horizontal ones.
    #[inline(always)]
    pub(crate) fn axis(self) -> usize {
        self.index() >> 1
    }

    /// How the blank's index changes on a grid whose rows are `stride` apart.
    #[inline(always)]
    pub(crate) fn blank_offset(self, stride: usize) -> isize {
        [stride as isize, -(stride as isize), 1, -1][self.index()]
    }

    /// How the blank's row and column change.
    #[inline(always)]
    pub(crate) fn blank_step(self) -> (isize, isize) {
        [(1, 0), (-1, 0), (0, 1), (0, -1)][self.index()]
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(NAMES[self.index()])
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["Up", "Down", "Left", "Right"][self.index()])?;
        if self.blank() > 0 { write!(f, "({})", self.blank()) } else { Ok(()) }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let index = NAMES.iter().position(|&name| name == text);
        index.map(Self::from_bits).ok_or_else(|| Error::unknown(text, "direction", &NAMES))
    }
}

/// Appends `mv`, or drops the last move if `mv` undoes it.
#[inline]
pub(crate) fn push_cancelling(moves: &mut Vec<Move>, mv: Move) {
    if moves.last() == Some(&mv.opposite()) {
        moves.pop();
    } else {
        moves.push(mv);
    }
}
