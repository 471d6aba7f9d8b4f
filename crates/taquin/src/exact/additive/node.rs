//! A board in the search for single-tile moves.

use super::slack::Slack;
use crate::tables::additive::pattern::Placement;
use crate::tables::cells::CellMap;

pub(super) const REMEMBERED_MOVES: u8 = 64;
pub(super) const EVERY_MOVE: u8 = 0b1111;

#[derive(Clone, Copy)]
pub(super) struct Node<const GROUPS: usize> {
    /// Two bits per move, the latest lowest.
    pub path: u128,
    pub placements: [Placement; GROUPS],
    pub slack: Slack,
    /// The blank's entry is stale.
    pub tiles: CellMap,
    pub hash: u64,
    pub automaton: u32,
    pub moves_left: i16,
    pub remembered: u8,
    pub blank: u8,
    /// A bit for each move that is still to be tried.
    pub moves: u8,
    /// Whether those moves lead to boards that the other end has reached.
    pub is_vouched_for: bool,
}
