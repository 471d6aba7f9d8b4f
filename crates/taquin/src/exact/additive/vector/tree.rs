//! The search tree for single-tile moves, bounded by sums of pattern distances.

use super::batch::WIDTH;
use super::kernel::{KEYS, Kernel};
use super::lookup::Lookups;
use super::moves::cell_rule;
use super::node::{Node, PLACE, SLACK_BIAS, STANDING, STATE, Shape, packed_cell, place, standing};
use super::walk::{Feed, Stretch, Walk};
use crate::exact::additive::sweep::Sweep;
use crate::exact::batched::{Fringe, Report, Roots, Tree};
use crate::exact::filter::Role;
use crate::exact::grid::Grid;
use crate::exact::iteration::{Finished, NODES_PER_REPORT, Searched};
use crate::puzzle::Move;
use crate::simd::InstructionSet;

pub(in crate::exact::additive) struct VectorTree<'a> {
    sweep: Sweep<'a>,
    instructions: InstructionSet,
    pub(super) kernel: Kernel<'a>,
    /// Without its bound.
    root: Node,
}

impl<'a> VectorTree<'a> {
    pub fn new(sweep: Sweep<'a>, instructions: InstructionSet) -> Self {
        let Sweep { tables, ends, from, .. } = sweep;
        let (size, views) = (tables.size, Vec::from_iter(sweep.views()));
        let groups = views.iter().map(|view| view.len()).max().unwrap_or(0);
        let directory =
            tables.directory.as_ref().expect("where there are vectors, tables have one");
        let shape =
            Shape::new(size, directory, views.len(), groups, !matches!(sweep.role, Role::Alone));

        let (mut root, Grid { tiles, blank }) = (Node::EMPTY, ends[from]);
        (root.0[PLACE], root.0[STATE]) = (packed_cell(size, blank), sweep.automaton.starts[blank]);
        for cell in (0..size.cells()).filter(|&cell| cell != blank) {
            root.set_byte(&shape.board, cell, tiles[cell]);
            for (sum, keys) in root.0[shape.hash.clone()].iter_mut().zip(&KEYS) {
                *sum = sum.wrapping_add(keys[usize::from(tiles[cell])].wrapping_mul(cell as u32));
            }
        }
        for (view, terms) in views.iter().enumerate() {
            for (group, term) in terms.iter().enumerate() {
                root.set_placement(&shape, view, group, term.placements[from]);
            }
        }

        let lookups = Lookups::new(&sweep, directory, shape);
        let kernel = Kernel {
            lookups,
            rules: sweep.rules(),
            role: sweep.role,
            automaton: sweep.automaton,
            cell_rule: cell_rule(0, size.cols() as u8, 1),
        };
        Self { sweep, instructions, kernel, root }
    }

    pub(super) fn shape(&self) -> &Shape {
        &self.kernel.lookups.shape
    }

    /// What to add to a node's words for a bound that is higher by so many `moves`. There must be no
    /// views behind.
    pub(super) fn loosening(&self, moves: usize) -> Node {
        let (mut change, more) = (Node::EMPTY, (moves / 2) as u8);
        change.0[PLACE] = (2 * u32::from(more)) << place::MOVES_LEFT_SHIFT;
        change.0[STANDING] = u32::from(more) << standing::AHEAD_SHIFT;
        (0..self.sweep.ahead().len())
            .for_each(|view| change.set_byte(&self.shape().slack, view, more));
        change
    }

    /// Searches below the nodes of `feed`, `width` at a time. `report` hears of each stretch.
    pub(super) fn walk(
        &self,
        walk: &mut Walk,
        (mut feed, width): (Feed, usize),
        mut report: impl FnMut(u64, &mut Walk) -> Searched,
    ) -> Searched {
        loop {
            let stretch = Stretch {
                kernel: &self.kernel,
                walk,
                feed: &mut feed,
                width,
                nodes: NODES_PER_REPORT,
            };
            let (nodes, is_done) = self.instructions.run(stretch);
            let finished = report(nodes, walk)?;
            if is_done {
                return Ok(finished);
            }
        }
    }

    fn is_target(&self, node: &Node) -> bool {
        let (size, board) = (self.sweep.tables.size, &self.shape().board);
        let Grid { tiles, blank } = self.sweep.ends[self.sweep.from.other()];
        let is_right = |cell| cell == blank || node.byte(board, cell) == tiles[cell];
        node.blank(size) == blank && (0..size.cells()).all(is_right)
    }
}

impl<'a> Tree for VectorTree<'a> {
    type Node = Node;
    type Scratch = Option<Walk>;

    const BATCH: usize = WIDTH;

    fn roots(&self, bound: usize) -> Vec<Node> {
        let Some((slack, least, most)) = self.sweep.slack(bound) else { return Vec::new() };
        let (mut root, ahead) = (self.root, self.sweep.ahead());
        root.0[PLACE] |= (bound as u32) << place::MOVES_LEFT_SHIFT;
        root.0[STANDING] =
            (least as u32) << standing::AHEAD_SHIFT | (most as u32) << standing::BEHIND_SHIFT;
        for (view, &slack) in slack.iter().enumerate() {
            root.set_byte(&self.shape().slack, view, (slack + SLACK_BIAS as i32) as u8);
            let is_leading = slack == if view < ahead.len() { least } else { most };
            root.0[STANDING] |= (1 << standing::LIVE_SHIFT
                | u32::from(is_leading) << standing::LEADING_SHIFT)
                << view;
        }
        vec![root]
    }

    fn expand(&self, parents: &[Node], fringe: &mut Fringe<Node>, walk: &mut Self::Scratch) -> u64 {
        let walk = walk.get_or_insert_with(|| Walk::new(&self.kernel));
        walk.batch.len = 0;
        parents.iter().for_each(|parent| walk.batch.push(parent.0.iter().copied()));
        let once = Stretch {
            kernel: &self.kernel,
            walk,
            feed: &mut Feed::Roots(&mut std::iter::empty()),
            width: WIDTH,
            nodes: 0,
        };
        let (nodes, _) = self.instructions.run(once);
        let open = (0..walk.batch.len).filter(|&at| walk.batch.rows[STATE].0[at] != 0);
        fringe.open.extend(open.map(|at| walk.batch.node(at)));
        fringe.ends.append(&mut walk.ends);
        nodes
    }

    fn explore(&self, roots: Roots<Node>, report: Report<Node>) -> Searched {
        self.walk(&mut Walk::new(&self.kernel), (Feed::Roots(roots), WIDTH), |nodes, walk| {
            report(nodes, &mut walk.ends).map(|()| Finished)
        })
    }

    fn recall(&self, node: &mut Node, moves: &mut Vec<Move>) -> Option<Vec<Move>> {
        let path = node.path();
        moves.extend(
            (0..node.forget(0)).rev().map(|age| Move::from_bits((path >> (2 * age)) as usize)),
        );
        if node.moves_left() == 0 {
            node.0[STATE] = 0;
        }
        self.sweep.solution(moves, self.is_target(node), 2 * node.ahead() == node.moves_left())
    }

    fn promise(&self, node: &Node) -> i32 {
        node.spare()
    }
}
