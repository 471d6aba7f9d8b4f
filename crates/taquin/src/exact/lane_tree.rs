//! The search tree for multi-tile moves, bounded by distances between coloured lanes.
//!
//! Slides alternate between the axes, so the first slide's axis and the length fix the last one's.
//! Each root therefore looks only in the tables for that last axis.

use super::batched::{BATCH, Batched, Fringe, Tree};
use super::iteration::Search;
use crate::board::{Move, Position, Slide};
use crate::cpu;
use crate::tables::damage::Damage;
use crate::tables::lanes::Colours;
use crate::tables::lanes::space::{self, Coloured, LaneSlide, Lanes};

const MAX_VIEWS: usize = 8;
const REMEMBERED_SLIDES: u8 = 32;

pub(crate) fn search<'a>(
    tables: &'a Colours,
    position: &'a Position,
) -> Result<Box<dyn Search + 'a>, Damage> {
    // Smaller nodes copy faster.
    Ok(match tables.views.len() {
        0..=2 => Box::new(Batched(LaneTree::<2>::new(tables, position)?)),
        3..=4 => Box::new(Batched(LaneTree::<4>::new(tables, position)?)),
        _ => Box::new(Batched(LaneTree::<MAX_VIEWS>::new(tables, position)?)),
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

struct LaneTree<'a, const VIEWS: usize> {
    position: &'a Position,
    lanes: &'a Lanes,
    /// Per view, by axis and last axis.
    bits: Vec<[[&'a [u8]; 2]; 2]>,
    /// By first and last axis. They have no slides left, so their slack is minus the estimate.
    roots: [Node<VIEWS>; 4],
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

impl<'a, const VIEWS: usize> LaneTree<'a, VIEWS> {
    fn new(tables: &'a Colours, position: &'a Position) -> Result<Self, Damage> {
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
        let bits = tables
            .views
            .iter()
            .map(|view| [0, 1].map(|axis| [0, 1].map(|last| tables.bits(view, axis, last))));
        let roots = [root(0)?, root(1)?, root(2)?, root(3)?];
        Ok(Self { position, lanes: &tables.lanes, bits: bits.collect(), roots })
    }
}

fn estimate<const VIEWS: usize>(root: &Node<VIEWS>) -> usize {
    root.slack.iter().map(|slack| slack.unsigned_abs().into()).max().unwrap_or(0)
}

/// Slides the blank along `axis` to row or column `stop`.
fn slide_to(position: &mut Position, axis: usize, stop: usize, moves: &mut Vec<Move>) {
    let start = <[usize; 2]>::from(position.size.row_col(position.blank))[axis];
    for mv in Slide::between(axis, start, stop).moves() {
        position.slide(mv);
        moves.push(mv);
    }
}

impl<'a, const VIEWS: usize> Tree for LaneTree<'a, VIEWS> {
    type Node = Node<VIEWS>;
    type Scratch = Vec<Child<'a, VIEWS>>;

    fn lower_bound(&self) -> usize {
        if self.position.is_solved() {
            0
        } else {
            self.roots.iter().map(estimate).min().unwrap_or(0)
        }
    }

    fn roots(&self, bound: usize) -> Vec<Self::Node> {
        if bound == 0 {
            return vec![self.roots[0]];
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
        self.roots.iter().filter(fits).map(start).collect()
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
            let is_end = parent.slides_left == 2 || parent.remembered == REMEMBERED_SLIDES - 1;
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

    fn recall(&self, node: &mut Self::Node, moves: &mut Vec<Move>) -> bool {
        let mut position = self.position.clone();
        position.play(moves);
        for age in (0..usize::from(std::mem::take(&mut node.remembered))).rev() {
            let axis = (usize::from(node.axis) + age + 1) % 2;
            slide_to(&mut position, axis, (node.path >> (4 * age)) as usize % 16, moves);
        }
        // The last slide can only take the blank home. Colours do not prove that it solves.
        let (axis, before) = (usize::from(node.axis), moves.len());
        if node.slides_left == 1 {
            let home = <[usize; 2]>::from(position.size.row_col(position.blank_home()));
            slide_to(&mut position, axis, home[axis], moves);
        }
        let is_solved = position.is_solved();
        moves.truncate(if is_solved { moves.len() } else { before });
        is_solved
    }

    fn promise(&self, node: &Self::Node) -> i32 {
        node.slack[..self.bits.len()].iter().map(|&slack| i32::from(slack)).sum()
    }
}
