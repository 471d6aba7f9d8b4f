//! What guides a beam on a shaped board.

use std::sync::Arc;

use super::members::Score;
use crate::puzzle::shaped::{Shape, Step};
use crate::tables::shaped::Partition;

/// For each step of a tile that is being fetched, and of the blank toward the nearest such tile.
/// They were tuned on random boards of 10x10 to 32x32.
const FETCHED_STEP: i32 = 14;
const PULL: i32 = 4;

/// The sum over several partitions, each of which sees other conflicts.
pub(super) struct Partitions(pub Vec<Arc<Partition>>);

impl Score for Partitions {
    #[inline(always)]
    fn change(&self, board: &[u16], step: Step) -> i32 {
        let mut change = 0;
        for partition in &self.0 {
            change += partition.change(board, step);
        }
        change
    }
}

/// The steps round the walls between any two squares.
pub(super) struct Distances {
    squares: usize,
    steps: Vec<u16>,
}

impl Distances {
    pub fn new(shape: &Shape) -> Self {
        let squares = shape.size.cells();
        let mut steps = vec![0; squares * squares];
        for (cell, &from) in shape.squares.iter().enumerate() {
            for (&to, distance) in shape.squares.iter().zip(shape.distances(&[cell])) {
                steps[from * squares + to] = distance;
            }
        }
        Self { squares, steps }
    }

    pub fn from(&self, square: usize) -> &[u16] {
        &self.steps[square * self.squares..][..self.squares]
    }
}

/// The squares of the tiles' distances, so that the farthest come first and all drift home together.
/// Some tiles may be fetched before the others.
pub(super) struct Drift<'a> {
    pub squares: &'a [usize],
    pub distances: &'a Distances,
    /// By tile, the distances from its home, unless it may end anywhere.
    pub from_homes: Vec<Option<&'a [u16]>>,
    /// By tile, for those that are fetched: the same over the cells that are still free.
    pub fetched: Vec<Option<Vec<u16>>>,
    /// Each such tile, with its home.
    pub errands: Vec<(usize, usize)>,
    /// The tile of the blank that is drawn to them.
    pub blank: usize,
}

impl Score for Drift<'_> {
    #[inline(always)]
    fn change(&self, board: &[u16], Step { tile, from, to, .. }: Step) -> i32 {
        let mut change = self.from_homes[tile].map_or(0, |steps| {
            i32::from(steps[self.squares[to]]).pow(2) - i32::from(steps[self.squares[from]]).pow(2)
        });
        if let Some(steps) = &self.fetched[tile] {
            change += FETCHED_STEP * (i32::from(steps[to]) - i32::from(steps[from]));
        }
        let blank = usize::from(board[self.blank]);
        let blanks = [blank, if blank == to { from } else { blank }];
        let [before, after] = blanks.map(|cell| self.distances.from(self.squares[cell]));
        let mut nearest = [u16::MAX; 2];
        for &(errand, home) in &self.errands {
            let cell = usize::from(board[errand]);
            let moved = if errand == tile { to } else { cell };
            nearest[0] =
                nearest[0].min(if cell == home { u16::MAX } else { before[self.squares[cell]] });
            nearest[1] =
                nearest[1].min(if moved == home { u16::MAX } else { after[self.squares[moved]] });
        }
        let [before, after] = nearest.map(|it| if it == u16::MAX { 0 } else { i32::from(it) });
        change + PULL * (after - before)
    }
}
