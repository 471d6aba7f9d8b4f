//! IDA* toward a wide goal. It tests the goal itself, so tables only ever cut the search.

mod flow;

use super::iteration::{Iteration, NODES_PER_REPORT, Search};
use crate::board::{Metric, Move, Slide, Sorting};
use crate::cpu;
use crate::tables::projection::Tokens;
use crate::tables::projection::stock::Table;
pub(crate) use flow::Flow;

pub(crate) struct WideTree<'a> {
    pub start: &'a Sorting,
    pub flow: &'a Flow,
    pub metric: Metric,
    pub tables: &'a [Table],
}

/// A board on its way through the tree.
struct Walker<'a> {
    tree: &'a WideTree<'a>,
    board: Sorting,
    unmet: isize,
    flow: Flow,
    /// For each table.
    tokens: Vec<Tokens>,
    path: Vec<Slide>,
}

impl Search for WideTree<'_> {
    fn lower_bound(&self) -> usize {
        let distance = |table: &Table| table.distance(&table.projection.tokens(self.start));
        self.tables.iter().map(distance).fold(self.flow.moves_needed(self.metric), usize::max)
    }

    fn iterate(&self, iteration: &Iteration) {
        if self.start.unmet() == 0 {
            iteration.found(Vec::new());
            return;
        }
        let mut prefixes = vec![Vec::new()];
        while (1..iteration.subtrees_wanted()).contains(&prefixes.len()) && !iteration.is_halted() {
            let mut longer = Vec::new();
            prefixes.iter().for_each(|prefix| self.walk(prefix, Some(&mut longer), iteration));
            prefixes = longer;
        }
        iteration.share(prefixes, |prefix| self.walk(&prefix, None, iteration));
    }
}

impl WideTree<'_> {
    /// Searches below `prefix`; or, given `children`, only lists the prefixes one move longer.
    fn walk(
        &self,
        prefix: &[Slide],
        children: Option<&mut Vec<Vec<Slide>>>,
        iteration: &Iteration,
    ) {
        let mut walker = Walker {
            tree: self,
            board: self.start.clone(),
            unmet: self.start.unmet() as isize,
            flow: self.flow.clone(),
            tokens: self.tables.iter().map(|table| table.projection.tokens(self.start)).collect(),
            path: prefix.to_vec(),
        };
        prefix.iter().flat_map(|slide| slide.moves()).for_each(|mv| walker.slide(mv));
        cpu::accelerated(
            #[inline(always)]
            || walker.search(children, iteration),
        );
    }
}

impl Walker<'_> {
    /// It keeps its own stack, since a solution can be very long.
    #[inline(always)]
    fn search(&mut self, mut children: Option<&mut Vec<Vec<Slide>>>, iteration: &Iteration) {
        let (floor, mut nodes, mut untried) = (self.path.len(), 0, 0);
        loop {
            // 1. Begin a slide in the next direction, or else go on from the last move made.
            if let Some(&direction) = Move::ALL.get(untried) {
                untried += 1;
                if self.path.len() >= iteration.bound || !self.may_begin(direction, iteration) {
                    continue;
                }
                self.path.push(Slide { direction, tiles: 0 });
            } else if self.path.len() == floor {
                iteration.count(nodes);
                return;
            }
            let Slide { direction, tiles } = self.path[self.path.len() - 1];
            let has_room = self.board.size.room(self.board.blank, direction) > 0;
            if !has_room || tiles > 0 && self.tree.metric == Metric::Single {
                (0..tiles).for_each(|_| self.slide(direction.opposite()));
                self.path.pop();
                untried = direction as usize + 1;
                continue;
            }

            // 2. Slide one more tile, and go deeper if the goal is still in reach.
            if nodes == NODES_PER_REPORT && !iteration.count(std::mem::take(&mut nodes)) {
                return;
            }
            nodes += 1;
            self.slide(direction);
            *self.path.last_mut().expect("a slide was begun") =
                Slide { direction, tiles: tiles + 1 };
            untried = Move::ALL.len();
            if self.unmet == 0 {
                if !iteration.found(self.path.iter().flat_map(|slide| slide.moves()).collect()) {
                    iteration.count(nodes);
                    return;
                }
            } else if self.is_within(iteration.bound - self.path.len()) {
                match &mut children {
                    Some(children) => children.push(self.path.clone()),
                    None => untried = 0,
                }
            }
        }
    }

    #[inline(always)]
    fn may_begin(&self, mv: Move, iteration: &Iteration) -> bool {
        let Some(last) = self.path.last().map(|slide| slide.direction) else { return true };
        let metric = self.tree.metric;
        if metric.is_needless(last, mv) {
            return false;
        } else if iteration.wants_all || metric != Metric::Single || last.axis() <= mv.axis() {
            return true;
        }
        // Among three like tiles, both ways round a corner make the same board: take only one.
        let Sorting { size, kinds, blank, .. } = &self.board;
        let kind =
            |from: usize, mv: Move| kinds[from.wrapping_add_signed(mv.blank_offset(size.cols()))];
        let before = blank.wrapping_add_signed(last.opposite().blank_offset(size.cols()));
        size.room(*blank, mv) > 0 && [kind(*blank, mv), kind(before, mv)] != [kinds[before]; 2]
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
    fn is_within(&self, moves: usize) -> bool {
        if self.flow.moves_needed(self.tree.metric) > moves {
            return false;
        }
        for (table, tokens) in self.tree.tables.iter().zip(&self.tokens) {
            if table.distance(tokens) > moves {
                return false;
            }
        }
        true
    }
}
