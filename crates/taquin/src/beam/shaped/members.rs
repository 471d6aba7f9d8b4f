//! A beam whose members are whole shaped boards, under any score.

use std::sync::Arc;

use crate::beam::draft::Attempt;
use crate::beam::select::{Candidate, Selector, tile_hash};
use crate::beam::small::levels::{self, Found, Members};
use crate::beam::width::Width;
use crate::control::Control;
use crate::puzzle::shaped::{Shaped, Step};
use crate::puzzle::{Metric, Move};
use crate::tables::shaped::Partition;

/// A link has 18 bits for the parent, 6 for the tiles that slide and 8 for their move.
const MAX_WIDTH: u64 = 200_000;
const MAX_TILES: usize = 63;
/// These bits of a hash count the cells that lack what they want. The selector reads the others.
const UNMET_SHIFT: u32 = 21;
const UNMET: u64 = 0x7ff << UNMET_SHIFT;

pub(super) trait Score: Sync {
    /// What `step` adds to the score of `board`. Lower is better.
    fn change(&self, board: &[u16], step: Step) -> i32;
}

/// The sum over several partitions, each of which sees other conflicts. A table counts only its own
/// tiles' moves, though others must make way for them, so conflicts weigh more than distances.
pub(super) struct Conflicts {
    pub partitions: Vec<Arc<Partition>>,
    /// Of single tiles.
    pub distances: Arc<Partition>,
    /// What a step of distance weighs, in tenths of a move of conflict.
    pub distance_weight: i32,
}

impl Score for Conflicts {
    #[inline(always)]
    fn change(&self, board: &[u16], step: Step) -> i32 {
        let distance = self.distances.change(board, step);
        let mut change = 0;
        for partition in &self.partitions {
            let conflict = partition.change(board, step) - distance;
            change += 10 * conflict + self.distance_weight * distance;
        }
        change
    }
}

pub(super) struct Beam<'a, S> {
    /// Boards that have the same kinds count as one.
    pub puzzle: &'a Shaped,
    pub metric: Metric,
    pub score: S,
    pub patience: usize,
    pub expected_levels: usize,
}

impl<S: Score> Beam<'_, S> {
    /// The moves to the goal, or as near to it as the beam gets.
    pub fn search(&self, width: Width, control: &Control) -> Attempt {
        let board = self.puzzle.board();
        let hash = (self.puzzle.refused(&board).count() as u64) << UNMET_SHIFT;
        if hash == 0 {
            return Attempt::default();
        }
        // An earlier solution may be far longer than this one will be.
        let expected =
            width.expected_levels.unwrap_or(usize::MAX).min(self.expected_levels * 5 / 4);
        let most_levels = 4 * self.expected_levels + self.patience;
        let slides =
            if self.metric == Metric::Single { 2 } else { self.puzzle.shape.longest_slide() };
        let children = 2 * slides * self.puzzle.blanks.len();
        let each = 4 * (board.len() + most_levels) + size_of::<Candidate>() * (2 * children + 1);
        let widest = MAX_WIDTH.min(control.memory / (each + Selector::BYTES) as u64);
        let width = Width { expected_levels: Some(expected), ..width }.at_most(widest as usize);
        let root = Candidate { hash, score: 0, link: 0 };
        let Found { moves, nodes, .. } =
            levels::search(self, (root, board), (width, most_levels), control, |_, _| ());
        Attempt { moves, nodes }
    }

    #[inline(always)]
    fn stepped(&self, before: Candidate, board: &[u16], step: Step) -> Candidate {
        let (puzzle, Step { tile, from, to, .. }) = (self.puzzle, step);
        let (kind, unmet) =
            (puzzle.kinds[tile], |cell, kind| i64::from(puzzle.refuses(cell, kind)));
        let change = unmet(to, kind) + unmet(from, 0) - unmet(from, kind) - unmet(to, 0);
        let moved = (tile_hash(from, kind.into()) ^ tile_hash(to, kind.into())) & !UNMET;
        Candidate {
            hash: (before.hash ^ moved).wrapping_add_signed(change << UNMET_SHIFT),
            score: before.score + self.score.change(board, step),
            link: before.link + (1 << 8),
        }
    }
}

impl<S: Score> Members for Beam<'_, S> {
    type Item = u16;

    #[inline(always)]
    fn expand(
        &self,
        first: usize,
        members: &[Candidate],
        parents: &[u16],
        records: &mut [u16],
        children: &mut Vec<Candidate>,
    ) {
        let (puzzle, length) = (self.puzzle, 2 * self.puzzle.cells.len());
        for (member, board) in members.iter().zip(records.chunks_exact_mut(length)) {
            let (parent, mv, tiles) = Self::unlink(member.link);
            board.copy_from_slice(&parents[parent * length..][..length]);
            (0..tiles).for_each(|_| puzzle.slide(board, mv));
        }
        for (index, (member, board)) in
            (first..).zip(members.iter().zip(records.chunks_exact_mut(length)))
        {
            let (_, last, last_tiles) = Self::unlink(member.link);
            for mv in Move::all(puzzle.blanks.len()) {
                if last_tiles > 0 && self.metric.is_needless(last, mv) {
                    continue;
                }
                let link = (index << 14 | mv.blank() << 2 | mv.index()) as u32;
                let (mut child, mut made) = (Candidate { link, ..*member }, 0);
                while let Some(step) = puzzle.step(board, mv).filter(|_| made < MAX_TILES) {
                    child = self.stepped(child, board, step);
                    children.push(child);
                    if self.looks_solved(&child) {
                        return;
                    } else if self.metric == Metric::Single {
                        break;
                    }
                    puzzle.make(board, step);
                    made += 1;
                }
                (0..made).for_each(|_| puzzle.slide(board, mv.opposite()));
            }
        }
    }

    #[inline(always)]
    fn unlink(link: u32) -> (usize, Move, usize) {
        let link = link as usize;
        (link >> 14, Move::from_bits(link).of_blank(link >> 2 & 63), link >> 8 & MAX_TILES)
    }

    #[inline(always)]
    fn looks_solved(&self, child: &Candidate) -> bool {
        child.hash & UNMET == 0
    }

    /// The count is exact.
    fn is_solved_by(&self, _: &[Move]) -> bool {
        true
    }

    fn patience(&self) -> usize {
        self.patience
    }

    fn levels_to_plan_for(&self, left: usize) -> usize {
        left + self.patience / 8
    }
}
