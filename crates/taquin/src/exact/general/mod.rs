//! The heuristics for partial goals and like tiles. The goal itself is tested, so tables only ever
//! cut the search.

mod flow;

use std::sync::Arc;

use super::depth_first::{Walker, open_moves};
use crate::puzzle::{Metric, Move, Puzzle};
use crate::tables::projection::Tokens;
use crate::tables::projection::plan::Table;
use flow::Flow;

#[derive(Clone)]
pub(crate) struct General {
    board: Puzzle,
    metric: Metric,
    unmet: isize,
    flow: Flow,
    tables: Arc<[Table]>,
    /// For each table.
    tokens: Vec<Tokens>,
}

impl General {
    pub fn new(puzzle: &Puzzle, metric: Metric, tables: Arc<[Table]>) -> Self {
        let tokens = tables.iter().map(|table| table.projection.tokens(puzzle)).collect();
        let (unmet, flow) = (puzzle.unmet() as isize, Flow::new(puzzle));
        Self { board: puzzle.clone(), metric, unmet, flow, tables, tokens }
    }

    #[inline(always)]
    fn is_within(&self, moves: usize) -> bool {
        if self.flow.moves_needed(self.metric) > moves {
            return false;
        }
        for (table, tokens) in self.tables.iter().zip(&self.tokens) {
            if table.distance(tokens) > moves {
                return false;
            }
        }
        true
    }

    /// Among three like tiles, both ways round a corner make the same board.
    #[inline(always)]
    fn is_repeat(&self, last: Move, mv: Move) -> bool {
        let Puzzle { size, kinds, blank, .. } = &self.board;
        let next = |from: usize, mv: Move| from.wrapping_add_signed(mv.blank_offset(size.cols()));
        let before = next(*blank, last.opposite());
        [kinds[next(*blank, mv)], kinds[next(before, mv)]] == [kinds[before]; 2]
    }
}

impl Walker for General {
    const NODE_COST: f64 = 3.0;

    fn metric(&self) -> Metric {
        self.metric
    }

    fn lower_bound(&self) -> usize {
        let distances =
            self.tables.iter().zip(&self.tokens).map(|(it, tokens)| it.distance(tokens));
        let bound = distances.fold(self.flow.moves_needed(self.metric), usize::max);
        self.board.rounded_up(bound, self.metric)
    }

    #[inline(always)]
    fn is_solved(&self) -> bool {
        self.unmet == 0
    }

    #[inline(always)]
    fn slide(&mut self, mv: Move) {
        let to = self.board.blank;
        self.unmet += self.board.slide(mv);
        self.flow.slide(mv, self.board.kind(to));
        for tokens in &mut self.tokens {
            *tokens = tokens.slid(self.board.blank);
        }
    }

    #[inline(always)]
    fn onward(&self, last: Option<Move>, moves_left: usize, wants_all: bool) -> u8 {
        let free =
            last.filter(|_| self.metric == Metric::Multi).map_or(0, |last| 1 << last.index());
        let mut moves = if moves_left > 0 && self.is_within(moves_left) { u8::MAX } else { free };
        if moves != 0 {
            moves &= open_moves(self.board.size.rooms(self.board.blank), last);
        }
        if let Some(last) = last.filter(|it| it.axis() == 1 && free == 0 && !wants_all) {
            for mv in [Move::Up, Move::Down] {
                if moves >> mv.index() & 1 == 1 && self.is_repeat(last, mv) {
                    moves ^= 1 << mv.index();
                }
            }
        }
        moves
    }
}
