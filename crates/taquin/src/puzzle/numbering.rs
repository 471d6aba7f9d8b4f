//! Numberings: the ways to give each tile of a [`Puzzle`] a home of its own.

use super::kinds::Puzzle;
use super::position::Position;
use super::shaped::Shaped;

impl Puzzle {
    /// The same as the classic puzzle, if it can reach only one board that meets the goal. This is
    /// the one gate to the searches that are made for that.
    pub fn classic(&self) -> Option<Position> {
        if self.is_shaped() {
            return None;
        } else if !self.has_one_goal() {
            return self.numberings(1).filter(|all| all.len() == 1)?.pop();
        }
        let mut cells = vec![0; self.size.cells()];
        // An open cell is then the blank's.
        (0..cells.len()).for_each(|cell| cells[self.wants(cell).unwrap_or(0)] = cell as u16);
        let homes = self.kinds.iter().map(|&kind| cells[usize::from(kind)]).collect();
        Some(Position { size: self.size, homes, blank: self.blank })
    }

    /// The cells of each kind's tiles.
    pub fn tiles_by_kind(&self) -> Vec<Vec<usize>> {
        let mut tiles = vec![Vec::new(); self.other() + 1];
        (0..self.size.cells()).for_each(|cell| tiles[self.kind(cell)].push(cell));
        tiles
    }

    /// A numbering, which need not be solvable. `choose` picks one of so many tiles for each cell.
    pub fn numbering(&self, mut choose: impl FnMut(usize) -> usize) -> Position {
        let mut position = Position::solved(self.size, self.blank);
        let mut give = |home: usize, tiles: &mut Vec<usize>| {
            position.homes[tiles.swap_remove(choose(tiles.len()))] = home as u16;
        };
        let mut tiles = self.tiles_by_kind();
        for home in 0..self.size.cells() {
            self.wants(home).into_iter().for_each(|kind| give(home, &mut tiles[kind]));
        }
        let mut rest = tiles.concat();
        self.open_cells().for_each(|home| give(home, &mut rest));
        position
    }

    /// Every solvable numbering, or `None` if there are more than about `most`. On a line, always all.
    pub fn numberings(&self, most: usize) -> Option<Vec<Position>> {
        if self.size.is_line() {
            return Some(
                self.blank_homes().into_iter().filter_map(|it| self.shifted(it)).collect(),
            );
        }
        let mut count = 1usize;
        self.numbering(|choices| {
            count = count.saturating_mul(choices);
            0
        });
        let nth = |mut index: usize| {
            self.numbering(|choices| {
                let choice = index % choices;
                index /= choices;
                choice
            })
        };
        (count / 2 <= most).then(|| (0..count).map(nth).filter(Position::is_solvable).collect())
    }

    /// On a line, the numbering in which the blank walks to `home`, if that meets the goal.
    fn shifted(&self, home: usize) -> Option<Position> {
        let mut position = Position::solved(self.size, self.blank);
        position.homes.remove(home);
        position.homes.insert(self.blank, home as u16);
        let is_met = |(cell, home): (usize, usize)| !self.refuses(home, self.kinds[cell]);
        let is_met = position.tiles().all(is_met);
        is_met.then_some(position)
    }

    /// On a rectangle with more than two numberings, two tiles can swap homes, which makes either parity.
    pub fn is_solvable(&self) -> bool {
        match self.classic() {
            Some(position) => position.is_solvable(),
            None if self.is_shaped() => Shaped::new(self).homes().is_ok(),
            None => self.numberings(1).is_none_or(|solvable| !solvable.is_empty()),
        }
    }
}
