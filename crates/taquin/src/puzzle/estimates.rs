//! The textbook estimates, worked out from scratch so that they can be read as definitions.

use super::board::Board;
use super::goal::Goal;
use super::kinds::{Puzzle, Tally};
use super::position::Rect;
use crate::error::Error;

/// What can be told of a board without a search. None of the figures counts the blank, and all but
/// the inversions are lower bounds on single-tile moves.
///
/// Under a wide goal, a like tile counts its steps to the rectangle around the cells that want it,
/// and only tiles with one possible home have conflicts or inversions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Estimates {
    /// The pairs of tiles that come in the other order at the goal, read row by row.
    pub inversions: u64,
    /// The cells that lack their tile.
    pub misplaced: usize,
    /// The sum of each tile's rows and columns from home.
    pub manhattan: usize,
    /// Manhattan distance, plus two for each tile that must leave its own row or column to let the
    /// others of that line get into order.
    pub conflict: usize,
}

impl Board {
    /// The sum of each tile's rows and columns from home: a lower bound on single-tile moves.
    pub fn manhattan(&self, goal: &Goal) -> Result<usize, Error> {
        let puzzle = Puzzle::new(self, goal)?;
        Ok(Heuristics::new(&puzzle).manhattan(&puzzle.kinds))
    }

    /// The textbook estimates of the way to `goal`.
    pub fn estimates(&self, goal: &Goal) -> Result<Estimates, Error> {
        let puzzle = Puzzle::new(self, goal)?;
        let (heuristics, board) = (Heuristics::new(&puzzle), &puzzle.kinds);
        Ok(Estimates {
            inversions: heuristics.inversions(board),
            misplaced: heuristics.misplaced(board),
            manhattan: heuristics.manhattan(board),
            conflict: heuristics.conflict(board),
        })
    }
}

/// Measures boards against one goal. A board is the kind of tile on each cell.
pub(crate) struct Heuristics<'a> {
    goal: &'a Puzzle,
    /// By kind, the cells in which its tiles must end. The blank and spare tiles have none.
    homes: Vec<Option<Rect>>,
}

impl<'a> Heuristics<'a> {
    pub fn new(goal: &'a Puzzle) -> Self {
        let (tallies, mut homes) = (goal.tallies(), vec![None::<Rect>; goal.other() + 1]);
        for cell in (0..goal.size.cells()).filter(|&cell| goal.wants_a_tile(cell)) {
            let (kind, place) = (usize::from(goal.wanted[cell]), goal.size.row_col(cell));
            let Tally { tiles, cells } = tallies[kind];
            let grown = homes[kind].unwrap_or(Rect::at(place)).including(place);
            homes[kind] = (tiles == cells).then_some(grown);
        }
        Self { goal, homes }
    }

    /// The row and column of a kind that has one home.
    fn only_home(&self, kind: u16) -> Option<(usize, usize)> {
        let home = self.homes[usize::from(kind)]?;
        (home.rows * home.cols == 1).then_some((home.top, home.left))
    }

    pub fn misplaced(&self, board: &[u16]) -> usize {
        let lacks =
            |&cell: &usize| self.goal.wanted[cell] != 0 && self.goal.refuses(cell, board[cell]);
        (0..board.len()).filter(lacks).count()
    }

    pub fn manhattan(&self, board: &[u16]) -> usize {
        let mut steps = 0;
        for (row, kinds) in board.chunks(self.goal.size.cols()).enumerate() {
            for (col, &kind) in kinds.iter().enumerate() {
                steps += self.homes[usize::from(kind)].map_or(0, |home| home.distance((row, col)));
            }
        }
        steps
    }

    pub fn conflict(&self, board: &[u16]) -> usize {
        let (rows, cols) = (self.goal.size.rows(), self.goal.size.cols());
        let home = |row: usize, col: usize| self.only_home(board[row * cols + col]);
        let (mut leavers, mut ends) = (0, Vec::new());
        for row in 0..rows {
            let own = (0..cols).filter_map(|col| home(row, col)).filter(|home| home.0 == row);
            leavers += out_of_order(own.map(|home| home.1), &mut ends);
        }
        for col in 0..cols {
            let own = (0..rows).filter_map(|row| home(row, col)).filter(|home| home.1 == col);
            leavers += out_of_order(own.map(|home| home.0), &mut ends);
        }
        self.manhattan(board) + 2 * leavers
    }

    fn inversions(&self, board: &[u16]) -> u64 {
        let size = self.goal.size;
        let (mut in_row, mut is_seen) = (vec![0u64; size.rows()], vec![false; size.cells()]);
        let mut inversions = 0;
        for (row, col) in board.iter().filter_map(|&kind| self.only_home(kind)) {
            let rest_of_row = &mut is_seen[row * size.cols()..][col..size.cols()];
            inversions += rest_of_row.iter().filter(|&&is_seen| is_seen).count() as u64;
            inversions += in_row[row + 1..].iter().sum::<u64>();
            (rest_of_row[0], in_row[row]) = (true, in_row[row] + 1);
        }
        inversions
    }
}

/// How many numbers are left once a longest rising run is picked out. `ends` is scratch space for
/// the lowest end of a run of each length.
fn out_of_order(numbers: impl Iterator<Item = usize>, ends: &mut Vec<usize>) -> usize {
    ends.clear();
    let mut left = 0;
    for number in numbers {
        match ends.iter_mut().find(|end| **end > number) {
            Some(end) => (*end, left) = (number, left + 1),
            None => ends.push(number),
        }
    }
    left
}
