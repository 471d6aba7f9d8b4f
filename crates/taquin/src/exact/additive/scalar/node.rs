//! A board in the search for single-tile moves.

use super::slack::Slack;
use crate::tables::additive::pattern::Placement;
use crate::tables::cells::CellMap;

#[derive(Clone, Copy)]
pub(in crate::exact::additive) struct Node<const GROUPS: usize> {
    /// Two bits per move, the latest lowest.
    pub path: u128,
    pub placements: [Placement; GROUPS],
    pub slack: Slack,
    /// The blank's entry is stale.
    pub tiles: CellMap,
    pub hash: u64,
    /// A word of the automaton, whose moves are those that are still to be tried.
    pub state: u32,
    pub moves_left: i16,
    pub remembered: u8,
    pub blank: u8,
    /// Whether those moves lead to boards that the other end has reached.
    pub is_vouched_for: bool,
}

impl<const GROUPS: usize> Node<GROUPS> {
    /// Only those of these `moves` are to be tried: a bit for each.
    #[inline(always)]
    pub fn with_moves(self, moves: u8) -> Self {
        Self { state: self.state & (!15 | u32::from(moves)), ..self }
    }
}
