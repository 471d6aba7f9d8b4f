//! Bringing tiles to the cells of an ear, or to one cell.

use super::Work;
use super::ears::Ear;
use super::swap::swap;
use crate::puzzle::shaped::{Block, Tray};

/// One blank at work among some cells that no one of them cuts. It takes other blanks for tiles.
pub(super) struct Carrier<'t, 'a> {
    pub tray: &'t mut Tray<'a>,
    pub blank: usize,
    pub is_open: &'t [bool],
}

impl Carrier<'_, '_> {
    /// Walks the blank to `cell`, around any `tile`.
    fn go(&mut self, cell: usize, tile: Option<usize>) {
        let tray = &*self.tray;
        let is_open = |it: usize| self.is_open[it] && Some(tray.tiles[it]) != tile;
        let path = tray.shape.path(&[tray.cells[self.blank]], is_open, |it| it == cell);
        self.tray.walk(&path.expect("no one cell cuts the others"));
    }

    /// Brings `tile` to `cell`, and then the blank to `end`.
    fn carry(&mut self, tile: usize, cell: usize, end: usize) {
        let path =
            self.tray.shape.path(&[self.tray.cells[tile]], |it| self.is_open[it], |it| it == cell);
        for pair in path.expect("the cells hang together").windows(2) {
            self.go(pair[1], Some(tile));
            self.tray.slide(pair[0], pair[1]);
        }
        self.go(end, Some(tile));
    }

    /// Pushes `tile`, or else any, in at the first end of a path, and so another out at the last.
    pub fn push(&mut self, tile: Option<usize>, path: &[usize]) {
        let (first, last) = (path[0], path[path.len() - 1]);
        match tile {
            Some(tile) => self.carry(tile, first, last),
            None => self.go(last, None),
        }
        path.windows(2).rev().for_each(|pair| self.tray.slide(pair[0], pair[1]));
    }
}

impl Work<'_, '_> {
    /// Pushes the ear's tiles in one after another, the farthest first. They come from the *core*:
    /// what is left of its block.
    pub(super) fn fill_ear(&mut self, ear: &Ear, block: &Block) {
        let (cells, (first, last), shape) = (ear.cells(), ear.ends(), self.tray.shape);
        let mut is_core = shape.marked(block.all_cells().filter(|&cell| self.is_free[cell]));
        cells.iter().for_each(|&cell| is_core[cell] = false);
        let backward = Vec::from_iter(ear.0.iter().rev().copied());
        for (pushed, &home) in cells.iter().rev().enumerate() {
            let tile = self.goal.tiles[home];
            let blank = self.gather(tile, &is_core, &cells[pushed..]);
            let mut carrier = Carrier { tray: &mut self.tray, blank, is_open: &is_core };
            // A tile that is in the ear is pushed out, and stands aside while the others go back.
            if let Some(at) = cells.iter().position(|&it| it == carrier.tray.cells[tile]) {
                (at..cells.len()).for_each(|_| carrier.push(None, &ear.0));
                let aside = shape.neighbours(last).find(|&it| is_core[it] && it != first);
                carrier.carry(tile, aside.expect("each cell is on a ring"), first);
                for _ in at..cells.len() {
                    carrier.go(first, Some(tile));
                    carrier.push(None, &backward);
                }
            }
            carrier.push(Some(tile), &ear.0);
            self.is_free[cells[pushed]] = false;
        }
    }

    /// Brings `tile` into the core, unless it is in the `ear`, and a blank too. Returns that blank.
    fn gather(&mut self, tile: usize, is_core: &[bool], ear: &[usize]) -> usize {
        let shape = self.tray.shape;
        if !ear.contains(&self.tray.cells[tile]) {
            self.bring(tile, |cell| is_core[cell]);
        }
        loop {
            let at = self.tray.cells[tile];
            let is_open = |cell: usize| self.is_free[cell] && !(cell == at && is_core[at]);
            let nearest = shape.spread(&[at], |cell| self.is_free[cell]).into_iter();
            let core = Vec::from_iter(nearest.filter(|&cell| is_core[cell] && cell != at));
            match shape.path(&core, is_open, |cell| self.tray.is_blank(cell)) {
                Some(mut path) => {
                    path.reverse();
                    self.tray.walk(&path);
                    return self.tray.tiles[path[path.len() - 1]];
                }
                // The tile stands in the door, and all the blanks are behind it.
                None => swap(&mut self.tray, at, core[0]),
            }
        }
    }

    pub(super) fn fill_cell(&mut self, cell: usize) {
        self.bring(self.goal.tiles[cell], |it| it == cell);
    }

    /// Where no blank can get ahead of the tile, it swaps with the next.
    fn bring(&mut self, tile: usize, is_end: impl Fn(usize) -> bool) {
        let (tray, is_free) = (&mut self.tray, &self.is_free);
        let path = tray.shape.path(&[tray.cells[tile]], |it| is_free[it], is_end);
        for pair in path.expect("the free cells hang together").windows(2) {
            let is_open = |cell: usize| is_free[cell] && cell != pair[0];
            if tray.shape.path(&[pair[1]], is_open, |it| tray.is_blank(it)).is_some() {
                tray.clear(&[pair[1]], is_open);
                tray.slide(pair[0], pair[1]);
            } else {
                swap(tray, pair[0], pair[1]);
            }
        }
    }
}
