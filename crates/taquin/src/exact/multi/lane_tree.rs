//! The search tree for multi-tile moves, bounded by distances between coloured lanes.
//!
//! Slides alternate between the axes, so the first slide's axis and the length fix the last one's.
//! Each root therefore looks only in the tables for that last axis.

use std::sync::Arc;

use super::path;
use crate::cpu;
use crate::exact::batched::{BATCH, Batched, Fringe, Tree};
use crate::exact::iteration::{Iteration, Search, Searched};
use crate::puzzle::{Move, Position};
use crate::tables::damage::Damage;
use crate::tables::lanes::Colours;
use crate::tables::lanes::space::{self, Coloured, LaneSlide, Lanes};

const MAX_VIEWS: usize = 8;

pub(crate) fn search(
    tables: &Arc<Colours>,
    position: &Position,
) -> Result<Arc<dyn Search>, Damage> {
    // Smaller nodes copy faster.
    Ok(match tables.views.len() {
        0..=2 => Arc::new(LaneSearch::<2>::new(tables, position)?),
        3..=4 => Arc::new(LaneSearch::<4>::new(tables, position)?),
        _ => Arc::new(LaneSearch::<MAX_VIEWS>::new(tables, position)?),
    })
}

#[derive(Clone, Copy)]
struct Node<const VIEWS: usize> {
    /// Four bits per slide for the row or column where the blank stopped, the latest lowest.
    path: u128,
    boards: [Coloured; VIEWS],
    /// Per view, the slides left less its estimate. A node is cut once any is negative.
    slack: [i16; VIEWS],
    slides_left: i16,
    remembered: u8,
    blank: u8,
    /// Of the next slide.
    axis: u8,
    last_axis: u8,
}

struct LaneSearch<const VIEWS: usize> {
    tables: Arc<Colours>,
    position: Position,
    /// By first and last axis. They have no slides left, so their slack is minus the estimate.
    roots: [Node<VIEWS>; 4],
}

struct LaneTree<'a, const VIEWS: usize> {
    search: &'a LaneSearch<VIEWS>,
    lanes: &'a Lanes,
    /// Per view, by axis and last axis.
    bits: Vec<[[&'a [u8]; 2]; 2]>,
}

/// A slide that has not been cut yet.
#[derive(Clone, Copy)]
struct Child<'a, const VIEWS: usize> {
    slide: &'a LaneSlide,
    byte: &'a u8,
    bit: u8,
    parent: u8,
    slack: [i16; VIEWS],
}

impl<const VIEWS: usize> LaneSearch<VIEWS> {
    fn new(tables: &Arc<Colours>, position: &Position) -> Result<Self, Damage> {
        let mut boards = [[0; 2]; VIEWS];
        for (board, view) in boards.iter_mut().zip(&tables.views) {
            *board = space::coloured(
                position.size,
                position.tiles().map(|(cell, home)| (cell, view.colouring[home])),
            );
        }
        let root = |axes: usize| {
            let (axis, last_axis, blank) = (axes / 2, axes % 2, position.blank);
            let mut slack = [0; VIEWS];
            for ((slack, view), &board) in slack.iter_mut().zip(&tables.views).zip(&boards) {
                *slack = -1
                    - tables.distance(view, board, blank, position.blank_home(), axis, last_axis)?
                        as i16;
            }
            Ok(Node {
                path: 0,
                boards,
                slack,
                slides_left: 0,
                remembered: 0,
                blank: blank as u8,
                axis: axis as u8,
                last_axis: last_axis as u8,
            })
        };
        let roots = [root(0)?, root(1)?, root(2)?, root(3)?];
        Ok(Self { tables: tables.clone(), position: position.clone(), roots })
    }
}

impl<const VIEWS: usize> Search for LaneSearch<VIEWS> {
    fn lower_bound(&self) -> usize {
        if self.position.is_solved() {
            0
        } else {
            self.roots.iter().map(estimate).min().unwrap_or(0)
        }
    }

    fn iterate(&self, iteration: &Iteration) -> Searched {
        let tables = &self.tables;
        let bits = |view| [0, 1].map(|axis| [0, 1].map(|last| tables.bits(view, axis, last)));
        let bits = tables.views.iter().map(bits).collect();
        Batched(LaneTree { search: self, lanes: &tables.lanes, bits })
            .search(iteration.prefix, iteration)
    }
}

fn estimate<const VIEWS: usize>(root: &Node<VIEWS>) -> usize {
    root.slack.iter().map(|slack| slack.unsigned_abs().into()).max().unwrap_or(0)
}

impl<'a, const VIEWS: usize> Tree for LaneTree<'a, VIEWS> {
    type Node = Node<VIEWS>;
    type Scratch = Vec<Child<'a, VIEWS>>;

    fn roots(&self, bound: usize) -> Vec<Self::Node> {
        if bound == 0 {
            return vec![self.search.roots[0]];
        }
        let slides_left = bound as i16;
        let fits = |root: &&Node<VIEWS>| {
            usize::from(root.axis ^ root.last_axis) != bound % 2 && estimate(root) <= bound
        };
        let start = |root: &Node<VIEWS>| Node {
            slides_left,
            slack: root.slack.map(|slack| slack + slides_left),
            ..*root
        };
        self.search.roots.iter().filter(fits).map(start).collect()
    }

    #[inline(always)]
    fn expand(
        &self,
        parents: &[Self::Node],
        fringe: &mut Fringe<Self::Node>,
        children: &mut Self::Scratch,
    ) -> u64 {
        // 1. List the slides.
        children.clear();
        for (index, parent) in parents.iter().enumerate().take(BATCH) {
            for slide in &self.lanes.slides(parent.axis.into(), parent.blank.into())[1..] {
                children.push(Child {
                    slide,
                    byte: &0,
                    bit: 0,
                    parent: index as u8,
                    slack: parent.slack,
                });
            }
        }
        let generated = children.len() as u64;

        for (view, bits) in self.bits.iter().enumerate().take(VIEWS) {
            // 2. Find each child's table byte and start loading it.
            for child in children.iter_mut() {
                let parent = &parents[usize::from(child.parent)];
                let axis = usize::from(!parent.axis & 1);
                let bits = bits[axis][usize::from(parent.last_axis & 1)];
                let lane = child.slide.crossing_lane(&parent.boards[view], axis, &self.lanes.words);
                cpu::prefetch(bits, lane / 8);
                // One farther than the parent's lane is the parent's estimate.
                let if_farther = (parent.slides_left - child.slack[view]) as u8 >> 1 & 1;
                (child.byte, child.bit) = (&bits[lane / 8], (lane % 8) as u8 | if_farther << 3);
            }
            // 3. Keep the children that are still within the bound, by counting, not branching.
            let mut kept = 0;
            for index in 0..children.len() {
                let mut child = children[index];
                let farther = !(*child.byte >> (child.bit % 8) ^ child.bit >> 3) & 1;
                child.slack[view] -= 2 * i16::from(farther);
                children[kept] = child;
                kept += usize::from(child.slack[view] >= 0);
            }
            children.truncate(kept);
        }

        // 4. Only the survivors become nodes.
        for child in children.iter() {
            let parent = &parents[usize::from(child.parent)];
            let mut boards = parent.boards;
            for board in &mut boards {
                *board = child.slide.applied(board);
            }
            let is_end =
                parent.slides_left == 2 || parent.remembered == path::REMEMBERED_SLIDES - 1;
            if is_end { &mut fringe.ends } else { &mut fringe.open }.push(Node {
                path: parent.path << 4 | u128::from(child.slide.stop),
                boards,
                slack: child.slack,
                slides_left: parent.slides_left - 1,
                remembered: parent.remembered + 1,
                blank: child.slide.blank,
                axis: parent.axis ^ 1,
                last_axis: parent.last_axis,
            });
        }
        generated
    }

    fn recall(&self, node: &mut Self::Node, moves: &mut Vec<Move>) -> Option<Vec<Move>> {
        let (axis, slides) = (usize::from(node.axis), std::mem::take(&mut node.remembered));
        let position = path::follow(&self.search.position, moves, node.path, slides, axis);
        // Colours do not prove that the last slide solves.
        path::finished(position, moves, (node.slides_left == 1).then_some(axis))
    }

    fn promise(&self, node: &Self::Node) -> i32 {
        node.slack[..self.bits.len()].iter().map(|&slack| i32::from(slack)).sum()
    }
}
