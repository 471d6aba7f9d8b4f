//! IDA* without tables, for boards of any size.

use super::estimate::Estimate;
use super::iteration::{Iteration, NODES_PER_REPORT, Search};
use crate::board::{Metric, Move};

pub(crate) struct Plain(pub Estimate);

impl Search for Plain {
    fn lower_bound(&self) -> usize {
        self.0.moves_needed(None)
    }

    fn iterate(&self, iteration: &Iteration) {
        let mut start = self.0.clone();
        iteration.prefix.iter().for_each(|&mv| start.slide(mv));
        if start.is_solved() && start.metric().length(iteration.prefix) <= iteration.bound {
            iteration.found(iteration.prefix.to_vec());
            return;
        }
        let mut prefixes = vec![iteration.prefix.to_vec()];
        while (1..iteration.subtrees_wanted()).contains(&prefixes.len()) {
            let mut longer = Vec::new();
            if !prefixes.iter().all(|prefix| self.walk(prefix, Some(&mut longer), iteration)) {
                return;
            }
            prefixes = longer;
        }
        iteration.share(prefixes, |prefix| {
            self.walk(&prefix, None, iteration);
        });
    }
}

impl Plain {
    /// Searches below `prefix`; or, given `children`, only lists the prefixes one move longer.
    /// Says whether to go on. It keeps its own stack, since a solution can be very long.
    fn walk(
        &self,
        prefix: &[Move],
        mut children: Option<&mut Vec<Vec<Move>>>,
        iteration: &Iteration,
    ) -> bool {
        let mut board = self.0.clone();
        prefix.iter().for_each(|&mv| board.slide(mv));
        let single = board.metric() == Metric::Single;
        let cost = |last: Option<&Move>, mv: Move| usize::from(single || last != Some(&mv));
        let mut path = prefix.to_vec();
        let mut spent = board.metric().length(prefix);
        let (mut untried, mut nodes) = (0, 0);
        loop {
            // 1. With no move left to try here, go back one.
            let Some(&mv) = Move::ALL.get(untried) else {
                if path.len() == prefix.len() {
                    return iteration.count(nodes);
                }
                let last = path.pop().expect("the path is longer than the prefix");
                board.slide(last.opposite());
                spent -= cost(path.last(), last);
                untried = last as usize + 1;
                continue;
            };
            untried += 1;
            if path.last() == Some(&mv.opposite()) || board.room(mv) == 0 {
                continue;
            }
            // 2. Make the move, and go deeper if the goal is still in reach.
            if nodes == NODES_PER_REPORT && !iteration.count(std::mem::take(&mut nodes)) {
                return false;
            }
            nodes += 1;
            board.slide(mv);
            let total = spent + cost(path.last(), mv);
            if total + board.moves_needed(Some(mv)) <= iteration.bound {
                path.push(mv);
                if board.is_solved() {
                    if !iteration.found(path.clone()) {
                        iteration.count(nodes);
                        return false;
                    }
                } else if let Some(children) = &mut children {
                    children.push(path.clone());
                } else {
                    (spent, untried) = (total, 0);
                    continue;
                }
                path.pop();
            }
            board.slide(mv.opposite());
        }
    }
}
