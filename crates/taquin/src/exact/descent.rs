//! Solving a small board by walking down its complete distance table.

use std::sync::Arc;

use super::iteration::{Finished, Iteration, Search, Searched};
use crate::puzzle::Move;
use crate::tables::complete::{Complete, Packed};

pub(crate) struct Descent {
    pub table: Arc<Complete>,
    pub start: Packed,
}

impl Search for Descent {
    fn lower_bound(&self) -> usize {
        self.table.distance(self.start)
    }

    fn iterate(&self, iteration: &Iteration) -> Searched {
        if iteration.bound < self.lower_bound() {
            return Ok(Finished);
        }
        self.descend(self.start, &mut Vec::new(), iteration)
    }
}

impl Descent {
    fn descend(&self, board: Packed, moves: &mut Vec<Move>, iteration: &Iteration) -> Searched {
        let distance = self.table.distance(board);
        let mut searched =
            if distance == 0 { iteration.found(moves.clone()) } else { iteration.count(1) };
        self.table.for_each_move(board, |next, mv, tiles| {
            if searched.is_ok() && self.table.distance(next) < distance {
                moves.extend(std::iter::repeat_n(mv, tiles));
                searched = self.descend(next, moves, iteration).map(drop);
                moves.truncate(moves.len() - tiles);
            }
        });
        searched.map(|()| Finished)
    }
}
