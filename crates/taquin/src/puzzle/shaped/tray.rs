//! A shaped board that is worked on by hand, and the moves that this makes.

use super::Shaped;
use super::shape::Shape;
use crate::puzzle::moves::{Move, push_cancelling};

#[derive(Clone)]
pub(crate) struct Tray<'a> {
    pub shape: &'a Shape,
    /// The tile on each cell, and the cell of each tile. Blanks are tiles too.
    pub tiles: Vec<usize>,
    pub cells: Vec<usize>,
    /// By cell, the number that moves give the blank there.
    numbers: Vec<Option<u8>>,
    pub moves: Vec<Move>,
    /// What [`Self::recording`] is gathering.
    trail: Option<Vec<(usize, usize)>>,
}

impl<'a> Tray<'a> {
    pub fn new(puzzle: &'a Shaped) -> Self {
        Self::with_cells(puzzle, &puzzle.cells)
    }

    /// With each tile on its cell of `cells`.
    pub fn with_cells(puzzle: &'a Shaped, cells: &[usize]) -> Self {
        let (mut tiles, mut numbers) = (vec![0; cells.len()], vec![None; cells.len()]);
        cells.iter().enumerate().for_each(|(tile, &cell)| tiles[cell] = tile);
        (0..).zip(&puzzle.blanks).for_each(|(number, &it)| numbers[cells[it]] = Some(number));
        let (shape, cells) = (&*puzzle.shape, cells.to_vec());
        Self { shape, tiles, cells, numbers, moves: Vec::new(), trail: None }
    }

    pub fn is_blank(&self, cell: usize) -> bool {
        self.numbers[cell].is_some()
    }

    /// `to` must be blank. Another blank trades places with it at no cost.
    pub fn slide(&mut self, from: usize, to: usize) {
        self.tiles.swap(from, to);
        (self.cells[self.tiles[from]], self.cells[self.tiles[to]]) = (from, to);
        if !self.is_blank(from) {
            let number = self.numbers[to].expect("a tile slides into a blank");
            self.numbers.swap(from, to);
            push_cancelling(
                &mut self.moves,
                self.shape.direction(from, to).of_blank(number.into()),
            );
            self.trail.iter_mut().for_each(|trail| trail.push((from, to)));
        }
    }

    /// The blank on the first cell goes to the last.
    pub fn walk(&mut self, path: &[usize]) {
        path.windows(2).for_each(|pair| self.slide(pair[1], pair[0]));
    }

    /// Makes all of `cells` blank, with the nearest other blanks, over open cells.
    pub fn clear(&mut self, cells: &[usize], is_open: impl Fn(usize) -> bool) {
        for &cell in cells {
            if self.is_blank(cell) {
                continue;
            }
            let is_spare = |it: usize| self.is_blank(it) && !cells.contains(&it);
            let mut path = self.shape.path(&[cell], &is_open, is_spare).expect("there are enough");
            path.reverse();
            // Each blank on the way goes on to the next one's cell.
            while let Some(last) = path[..path.len() - 1].iter().rposition(|&it| self.is_blank(it))
            {
                self.walk(&path[last..]);
                path.truncate(last + 1);
            }
        }
    }

    /// Does `work`, and returns its slides.
    pub fn recording(&mut self, work: impl FnOnce(&mut Self)) -> Vec<(usize, usize)> {
        self.trail = Some(Vec::new());
        work(self);
        self.trail.take().unwrap_or_default()
    }

    /// Makes `slides` backward, whatever tiles are now on their cells.
    pub fn undo(&mut self, slides: &[(usize, usize)]) {
        slides.iter().rev().for_each(|&(from, to)| self.slide(to, from));
    }
}
