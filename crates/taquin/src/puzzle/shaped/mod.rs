//! Puzzles with walls or several blanks, as tiles on the vertices of a graph.

mod blank_homes;
mod blocks;
mod rooms;
mod shape;
mod tray;
mod verdict;

use std::sync::Arc;

pub(crate) use blocks::{Block, Blocks};
pub(crate) use rooms::{Freedom, Part};
pub(crate) use shape::Shape;
pub(crate) use tray::Tray;
pub(crate) use verdict::{Obstacle, is_odd};

use super::kinds::Puzzle;
use super::moves::Move;

/// A puzzle without its walls. Each tile has a number of its own, and so has each blank: it is
/// a tile of kind 0.
#[derive(Clone)]
pub(crate) struct Shaped {
    pub shape: Arc<Shape>,
    /// By tile.
    pub kinds: Vec<u16>,
    /// Where each tile starts.
    pub cells: Vec<usize>,
    /// The kind that each cell wants.
    pub wanted: Vec<Option<u16>>,
    /// Their tiles, by the numbers that moves give them.
    pub blanks: Vec<usize>,
}

/// One tile's move.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub tile: usize,
    pub from: usize,
    pub to: usize,
    pub mv: Move,
}

impl Shaped {
    pub fn new(puzzle: &Puzzle) -> Self {
        let open = (0..puzzle.size.cells()).filter(|&cell| !puzzle.is_wall(cell));
        let shape = Shape::new(puzzle.size, open.collect());
        let squares = shape.squares.iter();
        Self {
            kinds: squares.clone().map(|&it| puzzle.kinds[it]).collect(),
            cells: (0..shape.cells()).collect(),
            wanted: squares.map(|&it| puzzle.wants(it).map(|kind| kind as u16)).collect(),
            blanks: puzzle.blanks().filter_map(|it| shape.cell_on(it)).collect(),
            shape: shape.into(),
        }
    }

    /// From a goal with each tile on its cell of `homes`, to the start.
    pub fn reversed(&self, homes: &[usize]) -> Self {
        let mut reversed = Self { cells: homes.to_vec(), ..self.clone() };
        self.cells
            .iter()
            .zip(&self.kinds)
            .for_each(|(&it, &kind)| reversed.wanted[it] = Some(kind));
        reversed
    }

    /// Turns a solution of `reversed` into one of this puzzle.
    pub fn undoing(&self, reversed: &Self, moves: &[Move]) -> Vec<Move> {
        let end = reversed.after(moves);
        let number = |&blank: &usize| {
            let own = self.blanks.iter().position(|&it| self.cells[it] == end.cells[blank]);
            own.expect("the moves end at the start")
        };
        let numbers = Vec::from_iter(end.blanks.iter().map(number));
        Move::undoing(moves).map(|mv| mv.of_blank(numbers[mv.blank()])).collect()
    }

    /// `moves` must be legal.
    pub fn after(&self, moves: &[Move]) -> Self {
        let mut board = self.board();
        moves.iter().for_each(|&mv| self.slide(&mut board, mv));
        Self {
            cells: board[..self.cells.len()].iter().map(|&it| it.into()).collect(),
            ..self.clone()
        }
    }

    /// Whether one board alone meets the goal, if like tiles are not told apart.
    pub fn is_whole(&self) -> bool {
        self.wanted.iter().all(Option::is_some)
    }

    /// By kind, the cells that want it.
    pub fn homes_by_kind(&self) -> Vec<Vec<usize>> {
        let highest = self.kinds.iter().max().map_or(0, |&kind| usize::from(kind));
        let mut homes = vec![Vec::new(); highest + 1];
        for (cell, kind) in self.wanted.iter().enumerate() {
            kind.iter().for_each(|&kind| homes[usize::from(kind)].push(cell));
        }
        homes
    }

    /// The tiles, other than blanks, that must end on a cell which wants their kind.
    pub fn bound_tiles(&self) -> Vec<usize> {
        let (homes, kind) = (self.homes_by_kind(), |tile: usize| usize::from(self.kinds[tile]));
        let mut counts = vec![0; homes.len()];
        (0..self.kinds.len()).for_each(|tile| counts[kind(tile)] += 1);
        let is_bound =
            |&tile: &usize| kind(tile) > 0 && counts[kind(tile)] == homes[kind(tile)].len();
        (0..self.kinds.len()).filter(is_bound).collect()
    }

    /// The sum of those tiles' steps to their nearest homes: a lower bound on single-tile moves.
    pub fn distance_sum(&self) -> usize {
        let steps = |tile: usize| {
            let is_home = |cell: usize| self.wanted[cell] == Some(self.kinds[tile]);
            self.shape.path(&[self.cells[tile]], |_| true, is_home).map_or(0, |it| it.len() - 1)
        };
        self.bound_tiles().into_iter().map(steps).sum()
    }

    /// The start as searches hold it: the cell of each tile, and then the tile on each cell.
    pub fn board(&self) -> Vec<u16> {
        let mut board = vec![0; 2 * self.cells.len()];
        for (tile, &cell) in self.cells.iter().enumerate() {
            (board[tile], board[self.cells.len() + cell]) = (cell as u16, tile as u16);
        }
        board
    }

    /// What `mv` would do on `board`, if it is legal.
    #[inline(always)]
    pub fn step(&self, board: &[u16], mv: Move) -> Option<Step> {
        let to = usize::from(board[self.blanks[mv.blank()]]);
        let from = self.shape.source(to, mv)?;
        let tile = usize::from(board[self.cells.len() + from]);
        (self.kinds[tile] != 0).then_some(Step { tile, from, to, mv })
    }

    /// `mv` must be legal.
    #[inline(always)]
    pub fn slide(&self, board: &mut [u16], mv: Move) {
        self.make(board, self.step(board, mv).expect("the move is legal"));
    }

    #[inline(always)]
    pub fn make(&self, board: &mut [u16], Step { tile, from, to, mv }: Step) {
        let (blank, cells) = (self.blanks[mv.blank()], self.cells.len());
        (board[tile], board[blank]) = (to as u16, from as u16);
        (board[cells + to], board[cells + from]) = (tile as u16, blank as u16);
    }

    /// Whether `cell` wants another kind than `kind`.
    #[inline(always)]
    pub fn refuses(&self, cell: usize, kind: u16) -> bool {
        self.wanted[cell].is_some_and(|wanted| wanted != kind)
    }

    /// The tiles of `board` that are on a cell which wants another kind.
    pub fn refused(&self, board: &[u16]) -> impl Iterator<Item = usize> {
        (0..self.kinds.len()).filter(|&tile| self.refuses(board[tile].into(), self.kinds[tile]))
    }
}
