//! How a beam that keeps every level finds the way back from a member.

use crate::puzzle::Move;

/// A link has 24 bits for the parent, 6 for the tiles that slide and 2 for their direction.
pub(in crate::beam) const MAX_WIDTH: usize = 1 << 23;
pub(in crate::beam) const MAX_TILES: usize = 63;

pub(in crate::beam) fn link(parent: usize, mv: Move, tiles: usize) -> u32 {
    (parent << 8 | tiles << 2 | mv.index()) as u32
}

pub(in crate::beam) fn unlink(link: u32) -> (usize, Move, usize) {
    let link = link as usize;
    (link >> 8, Move::from_bits(link), link >> 2 & 63)
}

/// The moves to a board whose parent is in the last level of `history`.
pub(in crate::beam) fn trace(
    history: &[Vec<u32>],
    mut link: u32,
    unlink: fn(u32) -> (usize, Move, usize),
) -> Vec<Move> {
    let mut moves = Vec::new();
    for level in history.iter().rev() {
        let (parent, mv, tiles) = unlink(link);
        moves.extend(std::iter::repeat_n(mv, tiles));
        link = level[parent];
    }
    moves.reverse();
    moves
}
