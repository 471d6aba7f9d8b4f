//! The first part of a textbook search's tree.

use crate::puzzle::{Pattern, Slide};

/// A board that a search generated.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Node {
    /// Tiles that the goal does not name are left open, since the search does not tell them apart.
    pub board: Pattern,
    /// Its parent's index among the nodes, and the slide that leads from there. The start has none,
    /// and begins each iteration of a deepening search.
    pub origin: Option<(usize, Slide)>,
    /// The moves made to reach it.
    pub g: usize,
    /// The estimate of the moves left, or 0 for a search without one.
    pub h: usize,
    /// What the search ranks it by.
    pub f: f64,
    /// Its place in the order of expansion, from 1, unless it was still waiting.
    pub expansion: Option<usize>,
    /// Whether the solution passes through it.
    pub is_on_solution: bool,
}

/// `f` is never NaN.
impl Eq for Node {}

/// Marks a solution, which is `boards` after that of `root`, for as far as the `nodes` go.
pub(super) fn mark(nodes: &mut [Node], root: usize, mut boards: impl Iterator<Item = Pattern>) {
    let mut next = Some(root).filter(|&root| root < nodes.len());
    while let Some(here) = next {
        nodes[here].is_on_solution = true;
        let Some(board) = boards.next() else { return };
        let is_next =
            |node: &Node| node.origin.is_some_and(|it| it.0 == here) && node.board == board;
        next = nodes[here..].iter().position(is_next).map(|offset| here + offset);
    }
}
