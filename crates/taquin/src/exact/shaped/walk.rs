//! One end's depth-first search.

use super::seen::Slots;
use crate::cpu;
use crate::exact::filter::{Role, Writer};
use crate::exact::iteration::{Finished, Halted, Iteration, NODES_PER_REPORT, Searched};
use crate::puzzle::shaped::{Shaped, Step};
use crate::puzzle::{Metric, Move};
use crate::random::Random;
use crate::tables::shaped::Partition;

/// With one blank, repeats are few, and worth looking for only with this much cost to spare.
const LEAST_SPARE_FOR_REPEATS: i32 = 4;
/// So many boards wait for the filter's memory together.
const NOTES_AT_ONCE: usize = 64;

#[derive(Clone, Copy)]
struct Node {
    /// The sum of each tile's key times its cell's. Like tiles share a key.
    hash: u128,
    depth: u32,
    /// The estimate to the other end.
    far: i32,
    cost: i32,
    /// The slide that leads to it.
    mv: Move,
    tiles: u8,
}

pub(super) struct Walk<'a> {
    puzzle: &'a Shaped,
    metric: Metric,
    far: &'a Partition,
    /// The estimate back, if costs follow the estimates.
    near: Option<&'a Partition>,
    /// The cost up to which boards are this end's own.
    part: i32,
    role: Role<'a>,
    seen: Slots<'a>,
    /// The cost up to which repeats are looked for.
    checked: i32,
    /// By how much one move can lower the estimate.
    reach: i64,
    /// By tile, and by cell.
    keys: [Vec<u128>; 2],
    iteration: &'a Iteration<'a>,
}

impl<'a> Walk<'a> {
    pub fn new(
        (puzzle, metric): (&'a Shaped, Metric),
        (far, near): (&'a Partition, Option<&'a Partition>),
        (part, role): (usize, Role<'a>),
        seen: Slots<'a>,
        iteration: &'a Iteration<'a>,
    ) -> Self {
        let mut random = Random::new(0);
        let mut key = || u128::from(random.bits()) << 64 | u128::from(random.bits());
        let by_kind = Vec::from_iter(puzzle.homes_by_kind().iter().map(|_| key() | 1));
        let by_tile =
            puzzle.kinds.iter().map(|&it| if it == 0 { 0 } else { by_kind[usize::from(it)] });
        let keys = [by_tile.collect(), puzzle.cells.iter().map(|_| key()).collect()];
        let part = part.try_into().unwrap_or(i32::MAX);
        let has_few_repeats = near.is_some() && puzzle.blanks.len() == 1;
        let checked = if has_few_repeats { part - LEAST_SPARE_FOR_REPEATS } else { i32::MAX };
        let reach = if metric == Metric::Single { 1 } else { puzzle.shape.longest_slide() as i64 };
        Self { puzzle, metric, far, near, part, role, seen, checked, reach, keys, iteration }
    }

    /// Searches below `prefix`; or, given `children`, only lists the prefixes one move longer.
    pub fn search(&self, prefix: &[Move], children: Option<&mut Vec<Vec<Move>>>) -> Searched {
        let (mut board, [by_tile, by_cell]) = (self.puzzle.board(), &self.keys);
        let terms =
            by_tile.iter().zip(&self.puzzle.cells).map(|(key, &it)| key.wrapping_mul(by_cell[it]));
        let hash = terms.fold(0, u128::wrapping_add);
        let mut node =
            Node { hash, depth: 0, far: self.far.start as i32, cost: 0, mv: Move::Up, tiles: 0 };
        for slide in self.metric.slides(prefix) {
            node = Self::begun(node, slide.direction);
            for mv in slide.moves() {
                let step = self.puzzle.step(&board, mv).expect("a prefix is legal");
                node = self.stepped(node, &board, step);
                self.puzzle.make(&mut board, step);
            }
        }
        let mut notes = Vec::new();
        let searched = cpu::accelerated(
            #[inline(always)]
            || self.descend((node, prefix), &mut board, &mut notes, children),
        );
        if let Role::Noting(filter) = self.role {
            flush(&mut notes, filter);
        }
        searched
    }

    #[inline(always)]
    fn descend(
        &self,
        (root, prefix): (Node, &[Move]),
        board: &mut [u16],
        notes: &mut Vec<u64>,
        mut children: Option<&mut Vec<Vec<Move>>>,
    ) -> Searched {
        let (mut waiting, mut path) = (Vec::new(), Vec::<Node>::new());
        let moves = |path: &[Node]| {
            let slides = path.iter().flat_map(|it| std::iter::repeat_n(it.mv, it.tiles.into()));
            Vec::from_iter(prefix.iter().copied().chain(slides))
        };
        let (mut node, mut nodes) = (root, 0);
        loop {
            // 1. Note the board or test it, and list its children.
            match self.role {
                Role::Noting(filter) => note(node.hash, notes, filter),
                _ if node.far == 0 && self.puzzle.refused(board).next().is_none() => {
                    self.found(moves(&path), &path, std::mem::take(&mut nodes))?;
                }
                _ => {}
            }
            nodes += self.expand(node, board, &mut waiting);
            if nodes >= NODES_PER_REPORT {
                self.iteration.count(std::mem::take(&mut nodes))?;
            }
            // 2. Go to the next board that is worth it.
            node = loop {
                match (waiting.pop(), &mut children) {
                    (None, _) => return self.iteration.count(nodes).map(|()| Finished),
                    (Some(next), _) if self.is_cut(next) => {}
                    (Some(next), Some(children)) => children.push(moves(&[next])),
                    (Some(next), None) => break next,
                }
            };
            while let Some(last) = path.pop_if(|last| last.depth >= node.depth) {
                (0..last.tiles).for_each(|_| self.puzzle.slide(board, last.mv.opposite()));
            }
            (0..node.tiles).for_each(|_| self.puzzle.slide(board, node.mv));
            path.push(node);
        }
    }

    #[cold]
    fn found(&self, moves: Vec<Move>, path: &[Node], nodes: u64) -> Result<(), Halted> {
        path.iter().for_each(|node| self.seen.reopen(node.hash, node.depth as usize));
        self.iteration.count(nodes).and(self.iteration.found(moves))
    }

    #[inline(always)]
    fn is_cut(&self, node: Node) -> bool {
        matches!(self.role, Role::Meeting(filter) if node.cost > self.part && !filter.claims(short(node.hash)))
            || (node.cost <= self.checked || node.cost > self.part)
                && self.seen.is_repeat(node.hash, node.depth as usize)
    }

    /// Returns how many children it generated.
    #[inline(always)]
    fn expand(&self, node: Node, board: &mut [u16], waiting: &mut Vec<Node>) -> u64 {
        let (left, mut nodes) = (self.iteration.bound as i64 - i64::from(node.depth) - 1, 0);
        for mv in Move::all(self.puzzle.blanks.len()) {
            if node.tiles > 0 && self.metric.is_needless(node.mv, mv) {
                continue;
            }
            let mut child = Self::begun(node, mv);
            while let Some(step) = self.puzzle.step(board, mv) {
                (child, nodes) = (self.stepped(child, board, step), nodes + 1);
                if i64::from(child.far) <= left * self.reach {
                    self.keep(child, waiting);
                }
                if self.metric == Metric::Single {
                    break;
                }
                self.puzzle.make(board, step);
            }
            if self.metric != Metric::Single {
                (0..child.tiles).for_each(|_| self.puzzle.slide(board, mv.opposite()));
            }
        }
        nodes
    }

    #[inline(always)]
    fn keep(&self, child: Node, waiting: &mut Vec<Node>) {
        match self.role {
            _ if child.cost <= self.part.min(self.checked) => self.seen.prefetch(child.hash),
            _ if child.cost <= self.part => {}
            Role::Meeting(filter) => filter.prefetch(short(child.hash)),
            _ => return,
        }
        waiting.push(child);
    }

    /// With a slide begun, of no tiles yet.
    #[inline(always)]
    fn begun(node: Node, mv: Move) -> Node {
        Node { depth: node.depth + 1, cost: node.cost + 2, mv, tiles: 0, ..node }
    }

    /// With one more tile in its slide.
    #[inline(always)]
    fn stepped(&self, node: Node, board: &[u16], step: Step) -> Node {
        let ([by_tile, by_cell], change) = (&self.keys, self.far.change(board, step));
        let moved =
            by_tile[step.tile].wrapping_mul(by_cell[step.to].wrapping_sub(by_cell[step.from]));
        Node {
            hash: node.hash.wrapping_add(moved),
            far: node.far + change,
            cost: node.cost + self.near.map_or(0, |near| change - near.change(board, step)),
            tiles: node.tiles + 1,
            ..node
        }
    }
}

#[inline(always)]
fn short(hash: u128) -> u64 {
    (hash >> 64) as u64
}

#[inline(always)]
fn note(hash: u128, notes: &mut Vec<u64>, filter: Writer) {
    filter.prefetch(short(hash));
    notes.push(short(hash));
    if notes.len() == NOTES_AT_ONCE {
        flush(notes, filter);
    }
}

fn flush(notes: &mut Vec<u64>, filter: Writer) {
    notes.drain(..).for_each(|hash| filter.insert(hash));
}
