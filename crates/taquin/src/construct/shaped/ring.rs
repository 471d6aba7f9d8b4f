//! The last ring: putting its tiles in order, and turning them home.

use pathfinding::directed::bfs::bfs;

use super::Work;
use super::ears::{Ear, SQUARE};
use super::fill::Carrier;
use crate::puzzle::shaped::Tray;

impl Work<'_, '_> {
    /// The tiles must be in the goal's order, and the blanks home.
    pub(super) fn turn(&mut self, ring: &[usize]) {
        let (tiles, wanted) = (tiles_on(&self.tray, ring), tiles_on(&self.goal, ring));
        let ahead = wanted.iter().position(|tile| Some(tile) == tiles.first()).unwrap_or(0);
        let mut ring = ring.to_vec();
        if 2 * ahead > tiles.len() {
            ring.reverse();
        }
        // With the blanks home, the first tile is just before one.
        let is_gap = |at: usize| self.tray.is_blank(ring[at % ring.len()]);
        let first = (0..ring.len()).find(|&at| !is_gap(at) && is_gap(at + 1)).unwrap_or(0);
        ring.rotate_left(first);
        let places = Vec::from_iter((0..ring.len()).filter(|&at| !self.tray.is_blank(ring[at])));
        let mut advance = |from: usize, to: usize| {
            (from..to).for_each(|at| self.tray.slide(ring[at], ring[(at + 1) % ring.len()]));
        };
        for _ in 0..ahead.min(tiles.len() - ahead) {
            advance(0, 1);
            advance(places[places.len() - 1], ring.len());
            places[1..].windows(2).rev().for_each(|pair| advance(pair[0], pair[1]));
            advance(1, places[1]);
        }
    }

    /// With one blank, puts the tiles of `ring` in the goal's order, and leaves its finished `ear`
    /// as it is. The ring begins at the ear's first end. On a square, parity has done that already.
    pub(super) fn sort_ring(&mut self, ring: &[usize], ear: &Ear) {
        if ring.len() == SQUARE {
            return;
        }
        let (tiles, wanted) = (tiles_on(&self.tray, ring), tiles_on(&self.goal, ring));
        let is_open = &self.tray.shape.marked(ring.iter().copied());
        let blank = ring.iter().find(|&&it| self.tray.is_blank(it)).expect("it is on the ring");
        let (blank, spare) = (self.tray.tiles[*blank], self.tray.tiles[ear.0[ear.0.len() - 2]]);
        let gap = ring.iter().position(|&cell| cell == ear.ends().1).expect("it is on the ring");
        let swaps = swaps_with_spare(&tiles, &wanted, spare);
        let carrier = Carrier { tray: &mut self.tray, blank, is_open };
        let mut sorter = Sorter { carrier, ear, gap, tiles, spare };
        swaps.as_chunks().0.iter().for_each(|&[first, second]| sorter.swap_twice(first, second));
    }
}

fn tiles_on(tray: &Tray, ring: &[usize]) -> Vec<usize> {
    ring.iter().filter(|&&cell| !tray.is_blank(cell)).map(|&cell| tray.tiles[cell]).collect()
}

/// The places with which the `spare` tile's must swap, in turn, to make `tiles` the `wanted` ones.
/// A ring has an odd number of tiles, so an even permutation stays even however it is turned.
fn swaps_with_spare(tiles: &[usize], wanted: &[usize], mut spare: usize) -> Vec<usize> {
    let agreeing = |turn: &usize| {
        (0..tiles.len()).filter(|at| tiles[*at] == wanted[(at + turn) % tiles.len()]).count()
    };
    let (mut tiles, mut wanted, turn) =
        (tiles.to_vec(), wanted.to_vec(), (0..tiles.len()).max_by_key(agreeing).unwrap_or(0));
    wanted.rotate_left(turn);
    let next = || {
        let home = wanted.iter().position(|&tile| tile == spare);
        let place = home.or_else(|| (0..tiles.len()).find(|&at| tiles[at] != wanted[at]))?;
        std::mem::swap(&mut tiles[place], &mut spare);
        Some(place)
    };
    std::iter::from_fn(next).collect()
}

/// A ring's tiles in their order, however they are turned, and the *spare* one on its ear's last cell.
struct Sorter<'t, 'a> {
    carrier: Carrier<'t, 'a>,
    ear: &'t Ear,
    /// The steps between the ear's ends.
    gap: usize,
    tiles: Vec<usize>,
    spare: usize,
}

impl Sorter<'_, '_> {
    /// Swaps the spare tile with one place, and then with another, and changes nothing else.
    fn swap_twice(&mut self, first: usize, second: usize) {
        let (count, gap) = (self.tiles.len(), self.gap);
        if gap == 1 {
            self.in_and_out(first, second);
            return [first, second].into_iter().for_each(|at| self.swap_spare(at));
        }
        // Two exchanges that share no place undo each other's side effects when they are repeated.
        let are_apart = |a: usize, b: usize| {
            let touched =
                |at: usize| [at, at + count - gap, at + count - gap + 1].map(|it| it % count);
            touched(a).iter().all(|it| !touched(b).contains(it))
        };
        let apart = |&a: &usize| Vec::from_iter((0..count).filter(|&b| are_apart(a, b)));
        let places = bfs(&first, apart, |&it| it == second).expect("the ring is long enough");
        for pair in places.windows(2) {
            [pair[1], pair[0], pair[1], pair[0]].into_iter().for_each(|at| self.exchange(at));
        }
    }

    /// Swaps the spare tile with a place. As a side effect, two neighbours swap.
    fn exchange(&mut self, place: usize) {
        let count = self.tiles.len();
        let first = (place + count - self.gap) % count;
        self.in_and_out(first, place);
        self.tiles.swap(first, (first + 1) % count);
        self.swap_spare(place);
    }

    /// Pushes one tile into the ear, and then another into its other end.
    fn in_and_out(&mut self, first: usize, second: usize) {
        self.carrier.push(Some(self.tiles[first]), &self.ear.0);
        self.carrier
            .push(Some(self.tiles[second]), &Vec::from_iter(self.ear.0.iter().rev().copied()));
    }

    fn swap_spare(&mut self, place: usize) {
        std::mem::swap(&mut self.tiles[place], &mut self.spare);
    }
}
