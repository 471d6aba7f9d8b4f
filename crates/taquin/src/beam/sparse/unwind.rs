//! Following the trail of long slides, a whole slide at a time.
//!
//! Such slides cross and overlap, and only the right order undoes them all. Distances do not show it,
//! but the way in which they change from tile to tile does, so each slide has a learned cost.

use std::ops::Range;

use rustc_hash::FxHashSet;

use super::prospects::{Costs, FEATURES, Prospect, prospects};
use crate::beam::draft::Attempt;
use crate::beam::width::Width;
use crate::control::Control;
use crate::puzzle::{Move, Position, Slide};

const LEARNED: &[u8; FEATURES] = include_bytes!("../../../weights/slides.bin");
/// A beam that has gained no more than a step a slide for this many levels has lost the trail.
const PATIENCE: usize = 15;
/// A trail is one of long slides if a beam of this width gains so many steps a level in so many levels.
const PROBE: (usize, usize, usize) = (8, 5, 8);
/// Wider beams gain little, and would take much memory.
const MAX_WIDTH: usize = 4096;

#[derive(Clone, Copy)]
struct Node {
    parent: usize,
    slide: Slide,
    cost: i32,
    manhattan: usize,
    hash: u64,
}

/// A beam whose members share one board, which walks their tree.
pub(in crate::beam) struct Unwinding {
    board: Position,
    /// The node that the board stands at.
    standing: usize,
    /// Level after level, each in the order of its parents.
    nodes: Vec<Node>,
    pub members: Range<usize>,
    seen: FxHashSet<u64>,
    generated: u64,
}

impl Unwinding {
    pub fn new(board: Position) -> Self {
        let slide = Slide { direction: Move::Up, tiles: 0 };
        let root = Node { parent: 0, slide, cost: 0, manhattan: board.manhattan(), hash: 0 };
        let (nodes, seen) = (vec![root], FxHashSet::from_iter([0]));
        Self { board, standing: 0, nodes, members: 0..1, seen, generated: 0 }
    }

    /// The slides that lead to a node.
    pub fn path(&self, node: usize) -> Vec<Slide> {
        let lineage = std::iter::successors(Some(node), |&it| Some(self.nodes[it].parent));
        let mut slides =
            Vec::from_iter(lineage.take_while(|&it| it > 0).map(|it| self.nodes[it].slide));
        slides.reverse();
        slides
    }

    /// The member that is nearest the goal, after its Manhattan sum.
    fn nearest(&self) -> Option<(usize, usize)> {
        self.members.clone().map(|node| (self.nodes[node].manhattan, node)).min()
    }

    fn walk_to(&mut self, node: usize) {
        let (mut from, mut to, mut way_on) = (self.standing, node, Vec::new());
        while from != to {
            let Node { parent, slide, .. } = self.nodes[from.max(to)];
            if from > to {
                self.board.push(slide.opposite());
                from = parent;
            } else {
                way_on.push(slide);
                to = parent;
            }
        }
        way_on.into_iter().rev().for_each(|slide| self.board.push(slide));
        self.standing = node;
    }

    pub fn advance(&mut self, costs: &Costs, width: usize) {
        let mut children: Vec<Node> = Vec::new();
        let mut cut_off = i32::MAX;
        let sum = |features: &[usize]| features.iter().map(|&it| i32::from(costs[it])).sum::<i32>();
        for parent in self.members.clone() {
            self.walk_to(parent);
            let node = self.nodes[parent];
            let last = node.slide.direction;
            let turns = |&mv: &Move| parent == 0 || mv != last && mv != last.opposite();
            for direction in Move::ALL.into_iter().filter(turns) {
                let (mut within, mut manhattan) = (node.cost, node.manhattan);
                for Prospect { slide, of_tile, of_end, is_nearer, hash } in
                    prospects(&self.board, direction)
                {
                    within += sum(&of_tile);
                    manhattan = if is_nearer { manhattan - 1 } else { manhattan + 1 };
                    let cost = if manhattan == 0 { i32::MIN } else { within + sum(&of_end) };
                    if cost < cut_off {
                        children.push(Node {
                            parent,
                            slide,
                            cost,
                            manhattan,
                            hash: node.hash ^ hash,
                        });
                    }
                    self.generated += 1;
                }
            }
            // Twice the width leaves room for repeats.
            if children.len() > 4 * width {
                cut_off = children.select_nth_unstable_by_key(2 * width, |it| it.cost).1.cost;
                children.truncate(2 * width);
            }
        }
        children.sort_unstable_by_key(|child| child.cost);
        let first = self.nodes.len();
        self.nodes.extend(children.into_iter().filter(|it| self.seen.insert(it.hash)).take(width));
        self.nodes[first..].sort_unstable_by_key(|node| node.parent);
        self.members = first..self.nodes.len();
    }
}

/// Undoes slides for as long as that pays, or gives `None` if the trail is not one of long slides.
pub(super) fn follow(start: Position, width: Width, control: &Control) -> Option<Attempt> {
    let (costs, manhattan) = (LEARNED.map(u8::cast_signed), start.manhattan());
    let (probe_width, least_gain, probe_levels) = PROBE;
    let mut probe = Unwinding::new(start.clone());
    let mut gains = (1..=probe_levels).map_while(|level| {
        probe.advance(&costs, probe_width);
        let left = probe.nearest().filter(|_| manhattan > 0)?.0;
        Some((left, manhattan.saturating_sub(left) / level))
    });
    let at_end = gains.by_ref().take(probe_levels - 1).find(|&(left, _)| left == 0);
    let (_, gain) = at_end.or_else(|| gains.next()).filter(|&(_, gain)| gain >= least_gain)?;

    let (mut beam, mut width) = (Unwinding::new(start), width.afresh().at_most(MAX_WIDTH));
    let (mut levels, mut best_levels, mut best) = (0, 0, 0);
    while levels < best_levels + PATIENCE && beam.nodes[best].manhattan > 0 {
        // The other end and the errands need their time too.
        let levels_left = 3 * (beam.nodes[best].manhattan / gain + 2 * PATIENCE);
        let has_room = (2 * size_of_val(&beam.nodes[..])) as u64 <= control.memory;
        let next = width.next(beam.members.len(), 1, levels_left, control).filter(|_| has_room);
        let Some(next) = next else { break };
        beam.advance(&costs, next);
        levels += 1;
        let Some((left, node)) = beam.nearest() else { break };
        if left == 0 || left + levels < beam.nodes[best].manhattan + best_levels {
            (best_levels, best) = (levels, node);
        }
    }
    let moves = beam.path(best).into_iter().flat_map(Slide::moves).collect();
    Some(Attempt { moves, nodes: beam.generated })
}
