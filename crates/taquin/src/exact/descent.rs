//! Solving a small board by walking down its complete distance table.

use super::iteration::{Iteration, Search};
use crate::board::Move;
use crate::tables::complete::{Complete, Packed};

pub(crate) struct Descent<'a> {
    pub table: &'a Complete,
    pub start: Packed,
}

impl Search for Descent<'_> {
    fn lower_bound(&self) -> usize {
        self.table.distance(self.start)
    }

    fn iterate(&self, iteration: &Iteration) {
        if iteration.bound >= self.lower_bound() {
            self.descend(self.start, &mut Vec::new(), iteration);
        }
    }
}

impl Descent<'_> {
    /// Says whether to go on.
    fn descend(&self, board: Packed, moves: &mut Vec<Move>, iteration: &Iteration) -> bool {
        let distance = self.table.distance(board);
        if distance == 0 {
            return iteration.found(moves.clone());
        }
        let mut go_on = iteration.count(1);
        self.table.for_each_neighbour(board, |next, mv, tiles| {
            if go_on && self.table.distance(next) < distance {
                moves.extend(std::iter::repeat_n(mv, tiles));
                go_on = self.descend(next, moves, iteration);
                moves.truncate(moves.len() - tiles);
            }
        });
        go_on
    }
}
