//! IDA* on one board that moves are made on and taken back, for puzzles of any size.

use super::iteration::{Finished, Iteration, NODES_PER_REPORT, Search, Searched};
use crate::cpu;
use crate::puzzle::{Metric, Move};

/// A tree that is still narrow so far down is hardly worth sharing.
const DEEPEST_SPLIT: usize = 200;

/// A board, with a heuristic that follows its moves.
pub(crate) trait Walker: Clone + Send + Sync {
    /// The time of a node beside one of the usual search.
    const NODE_COST: f64;

    fn metric(&self) -> Metric;

    fn lower_bound(&self) -> usize;

    fn is_solved(&self) -> bool;

    /// `mv` must be legal.
    fn slide(&mut self, mv: Move);

    /// A bit for each move that may lead to the goal within `moves_left`. The slide of the `last`
    /// one goes on for free.
    fn onward(&self, last: Option<Move>, moves_left: usize, wants_all: bool) -> u8;
}

/// A bit for each move that has room, and does not undo the `last`.
#[inline(always)]
pub(super) fn open_moves(rooms: [usize; 4], last: Option<Move>) -> u8 {
    let legal = (0..4).fold(0, |moves, mv| moves | u8::from(rooms[mv] > 0) << mv);
    legal & !last.map_or(0, |last| 1 << last.opposite().index())
}

pub(crate) struct DepthFirst<W>(pub W);

impl<W: Walker> Search for DepthFirst<W> {
    fn lower_bound(&self) -> usize {
        self.0.lower_bound()
    }

    fn iterate(&self, iteration: &Iteration) -> Searched {
        iteration.weigh(W::NODE_COST);
        let start = self.after(iteration.prefix);
        if start.is_solved() && start.metric().length(iteration.prefix) <= iteration.bound {
            return iteration.found(iteration.prefix.to_vec()).map(|()| Finished);
        }
        share_subtrees(iteration, iteration.prefix, |prefix, children| {
            self.search(prefix, children, iteration)
        })
    }
}

/// Has the threads `search` below `root`. Given children, `search` only lists the prefixes that are
/// one move longer.
pub(super) fn share_subtrees(
    iteration: &Iteration,
    root: &[Move],
    search: impl Fn(&[Move], Option<&mut Vec<Vec<Move>>>) -> Searched + Sync,
) -> Searched {
    let mut prefixes = vec![root.to_vec()];
    for _ in 0..DEEPEST_SPLIT {
        if !(1..iteration.subtrees_wanted()).contains(&prefixes.len()) {
            break;
        }
        for prefix in std::mem::take(&mut prefixes) {
            search(&prefix, Some(&mut prefixes))?;
        }
    }
    iteration.share_sampling(prefixes, |prefixes| {
        for prefix in prefixes {
            search(&prefix, None)?;
        }
        Ok(Finished)
    })
}

impl<W: Walker> DepthFirst<W> {
    fn after(&self, moves: &[Move]) -> W {
        let mut board = self.0.clone();
        moves.iter().for_each(|&mv| board.slide(mv));
        board
    }

    /// Searches below `prefix`; or, given `children`, only lists the prefixes one move longer.
    fn search(
        &self,
        prefix: &[Move],
        children: Option<&mut Vec<Vec<Move>>>,
        iteration: &Iteration,
    ) -> Searched {
        let board = self.after(prefix);
        cpu::accelerated(
            #[inline(always)]
            || walk(board, prefix.to_vec(), children, iteration),
        )
    }
}

/// It keeps its own stack, since a solution can be very long.
#[inline(always)]
fn walk(
    mut board: impl Walker,
    mut path: Vec<Move>,
    mut children: Option<&mut Vec<Vec<Move>>>,
    iteration: &Iteration,
) -> Searched {
    let (metric, wants_all) = (board.metric(), iteration.wants_all);
    let Some(mut left) = iteration.bound.checked_sub(metric.length(&path)) else {
        return Ok(Finished);
    };
    let mut untried = board.onward(path.last().copied(), left, wants_all);
    let (mut stack, mut nodes) = (Vec::new(), 0);
    loop {
        // 1. With no move left to try here, go back one.
        if untried == 0 {
            let Some((earlier, last)) = stack.pop().zip(path.pop()) else {
                return iteration.count(nodes).map(|()| Finished);
            };
            board.slide(last.opposite());
            (untried, left) = earlier;
            continue;
        }
        // 2. Make the next move, and go deeper if the goal is still in reach.
        let mv = Move::from_bits(untried.trailing_zeros() as usize);
        untried &= untried - 1;
        if nodes == NODES_PER_REPORT {
            iteration.count(std::mem::take(&mut nodes))?;
        }
        nodes += 1;
        board.slide(mv);
        let cost = usize::from(metric == Metric::Single || path.last() != Some(&mv));
        if let Some(still_left) = left.checked_sub(cost) {
            if board.is_solved() {
                let found = iteration.found([&path[..], &[mv]].concat());
                iteration.count(std::mem::take(&mut nodes)).and(found)?;
            }
            match (board.onward(Some(mv), still_left, wants_all), &mut children) {
                (0, _) => {}
                (_, Some(children)) => children.push([&path[..], &[mv]].concat()),
                (onward, None) => {
                    path.push(mv);
                    stack.push((untried, left));
                    (untried, left) = (onward, still_left);
                    continue;
                }
            }
        }
        board.slide(mv.opposite());
    }
}
