//! The move of one tile.

use crate::error::Error;

/// The direction in which one tile slides into the blank. The blank goes the opposite way.
///
/// It prints as, and parses from, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", parse_err_ty = Error, parse_err_fn = unknown)]
#[repr(u8)]
pub enum Move {
    /// The tile below the blank slides up.
    Up,
    /// The tile above the blank slides down.
    Down,
    /// The tile right of the blank slides left.
    Left,
    /// The tile left of the blank slides right.
    Right,
}

fn unknown(text: &str) -> Error {
    Error::unknown(text, "direction", &Move::ALL)
}

impl Move {
    /// The moves that take `moves` back.
    pub(crate) fn undoing(moves: &[Move]) -> impl Iterator<Item = Move> {
        moves.iter().rev().map(|mv| mv.opposite())
    }

    /// The four moves: up, down, left, right.
    pub const ALL: [Move; 4] = [Move::Up, Move::Down, Move::Left, Move::Right];

    /// The move that undoes this one, which is also the way the blank goes.
    pub fn opposite(self) -> Move {
        Move::from_bits(self as usize ^ 1)
    }

    /// Reads the lowest two bits.
    #[inline(always)]
    pub(crate) fn from_bits(bits: usize) -> Move {
        match bits & 3 {
            0 => Move::Up,
            1 => Move::Down,
            2 => Move::Left,
            _ => Move::Right,
        }
    }

    /// 0 for vertical moves, 1 for horizontal ones.
    pub(crate) fn axis(self) -> usize {
        self as usize >> 1
    }

    /// How the blank's index changes on a grid whose rows are `stride` apart.
    #[inline(always)]
    pub(crate) fn blank_offset(self, stride: usize) -> isize {
        [stride as isize, -(stride as isize), 1, -1][self as usize]
    }

    /// How the blank's row and column change.
    #[inline(always)]
    pub(crate) fn blank_step(self) -> (isize, isize) {
        [(1, 0), (-1, 0), (0, 1), (0, -1)][self as usize]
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
