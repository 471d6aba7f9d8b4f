//! Moves, and the two ways to count them.

use super::Size;
use crate::names::named;

/// The direction in which one tile slides into the blank. The blank goes the opposite way.
///
/// It prints as, and parses from, its name in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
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

named!(Move, "direction": Up "up", Down "down", Left "left", Right "right");

impl Move {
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

    /// The moves that take the blank `from` one row (axis 0) or column (axis 1) `to` another.
    pub(crate) fn slide(axis: usize, from: usize, to: usize) -> impl Iterator<Item = Move> {
        std::iter::repeat_n(Move::from_bits(2 * axis + usize::from(to < from)), from.abs_diff(to))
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

/// What counts as one move. It prints as, and parses from, its name in lower case.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile moved counts.
    #[default]
    Single,
    /// Each slide of a run of tiles in one direction counts.
    Multi,
}

named!(Metric, "metric": Single "single", Multi "multi");

impl Metric {
    /// The length of `moves` in this metric.
    pub fn length(self, moves: &[Move]) -> usize {
        match self {
            Metric::Single => moves.len(),
            Metric::Multi => moves.chunk_by(|a, b| a == b).count(),
        }
    }

    /// Each move open to the blank, as its direction and the tiles that slide.
    pub(crate) fn steps(self, size: Size, blank: usize) -> impl Iterator<Item = (Move, usize)> {
        let most = if self == Metric::Single { 1 } else { usize::MAX };
        let steps = move |mv| (1..=size.room(blank, mv).min(most)).map(move |tiles| (mv, tiles));
        Move::ALL.into_iter().flat_map(steps)
    }

    /// The least gap between two solution lengths of one board: single-tile lengths share a parity.
    pub(crate) fn stride(self) -> usize {
        match self {
            Metric::Single => 2,
            Metric::Multi => 1,
        }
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
